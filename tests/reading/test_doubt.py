"""A doubtful reading says so, and the trace shows how it came about."""

import json

import pytest
from scenes import case_of

import vsqa_ml
from vsqa_ml.features.evidence import evidence

STORY = "Khối A có một hình tròn ở trên một hình vuông."
INCOHERENT = STORY + " Hình vuông ở trên hình tròn."
QUESTION = "Hình tròn ở đâu so với hình vuông?"


def task(story, question=QUESTION):
    return {"data": [{"story": [story], "questions": [{"q_type": "FR", "question": question}]}]}


def test_incoherence_is_a_feature_a_warning_and_a_lower_confidence():
    assert [evidence(case_of(story, QUESTION))["incoherence"] for story in (STORY, INCOHERENT)] == [0, 1]
    sure, unsure = (vsqa_ml.load().answer(story, QUESTION) for story in (STORY, INCOHERENT))
    assert sure.unread == [] and "may be misread (contradiction)" in " ".join(unsure.unread)
    assert unsure.confidence < sure.confidence


def test_check_and_predict_count_doubtful_readings(vsqa, saved, tmp_path):
    assert [vsqa_ml.check(task(story))["questions_doubtful"] for story in (STORY, INCOHERENT)] == [0, 1]
    said = [vsqa("predict", saved(task(story)), "-o", tmp_path / "out.json").stderr for story in (STORY, INCOHERENT)]
    assert ["doubtful reading" in each for each in said] == [False, True]


def test_english_is_not_read():
    story = "There are two blocks called A and B. Block A has a small black circle which is above a large square."
    found = vsqa_ml.check(task(story, "What is the relation between the circle and the square in A?"))
    assert (found["sentences_read"], found["questions_read"]) == (0, 0)


def test_the_trace_shows_tokens_rules_references_and_the_runner_up(vsqa):
    lines = json.loads(vsqa("ask", "--story", STORY + " Nó có màu đen.", QUESTION, "--trace", "--json").stdout)["trace"]
    for expected in ("[trên: direction above]", "counted", "(pronoun) -> the black", "Runner-up for the story"):
        assert any(expected in line for line in lines), expected


@pytest.mark.parametrize(("no_dk", "expected"), [(False, ["DK"]), (True, ["Yes"])])
def test_without_dk_a_story_tells_all(no_dk, expected):
    answer = vsqa_ml.load().answer(STORY, "Có phải hình tròn không chạm vào hình vuông không?", no_dk=no_dk)
    assert answer.value == expected
