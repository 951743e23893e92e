import copy
import json
from random import Random

import pytest

import vsqa_ml
from vsqa_ml.data.task import load_task
from vsqa_ml.evaluation.leaks import find_leaks

GENERATED = vsqa_ml.generate(60, seed=11)
SLANG = {
    "story": "Khối A có một hình tròn và một hình vuông. Hình tròn ở zụt hình vuông. Zụt thật.",
    "questions": [{"q_type": "FR", "question": "Hình tròn ở đâu so với hình vuông?", "answer": [0]}],
}


def records(document):
    return [record for entry in document["data"] for record in entry["questions"]]


def with_field(name, value_of, q_type=None):
    document = copy.deepcopy(GENERATED)
    for record in records(document):
        del record["reasoning_type"]
        if q_type in (None, record["q_type"]):
            record[name] = value_of(record)
    return document


def leaks_in(document):
    task = load_task(document)
    return {(leak["field"], leak["q_type"]): leak for leak in find_leaks(task, task.answers())}


@pytest.fixture
def run(vsqa, saved):
    return lambda document, *arguments: vsqa("check", saved(document), *arguments)


def test_clean_data_is_counted_and_raises_no_alarm():
    found = vsqa_ml.check(GENERATED)
    assert (found["stories"], found["questions"], found["answered"]) == (60, 480, 480)
    assert found["types"] == {"YN": 120, "FR": 120, "FB": 120, "CO": 120}
    assert found["labels"]["YN"]["DK"] == sum(record["answer"] == ["DK"] for record in records(GENERATED)) / 120
    assert found["leaks"] == found["duplicate_stories"] == found["irregular_answers"] == []
    assert found["questions_read"] > 0.95


def test_the_known_leak_is_named_for_each_type_that_has_it(run):
    document = with_field("indifinite", lambda record: record["answer"] in (["DK"], [7]))
    leaks = leaks_in(document)
    assert set(leaks) == {("indifinite", "YN"), ("indifinite", "FR")}
    assert leaks["indifinite", "FR"]["reveals"] == ["DK"]
    assert leaks["indifinite", "FR"]["accuracy"] == 1
    assert "'indifinite' tells whether FR answers hold DK" in run(document).stdout


@pytest.mark.parametrize(
    ("q_type", "value_of"),
    [
        ("FB", lambda record: bool(record["answer"])),
        ("FB", lambda record: len(record["answer"])),
        ("FR", lambda record: record["answer"]),
        ("CO", lambda record: {"score": record["answer"][0] + Random(record["question"]).random()}),
        ("YN", lambda record: f"{Random(record['question']).random()}_{record['answer'][0]}.png"),
    ],
)
def test_any_field_that_tells_the_answer_is_found(q_type, value_of):
    assert set(leaks_in(with_field("extra", value_of, q_type))) == {("extra", q_type)}


def test_a_field_leaks_by_being_there():
    document = with_field("note", lambda record: "x")
    for record in records(document):
        if record["answer"] != ["No"]:
            del record["note"]
    assert "No" in leaks_in(document)["note", "YN"]["reveals"]


def test_ids_and_noise_are_no_leak():
    numbers, random = iter(range(10_000)), Random(0)
    document = with_field("q_id", lambda record: next(numbers))
    for number, entry in enumerate(document["data"]):
        entry["image"] = f"images/{number}.png"
        for record in entry["questions"]:
            record["noise"] = random.choice([True, None, float("nan"), 10**400, "x", [random.random()]])
    assert leaks_in(document) == {}


def test_a_habitual_order_of_questions_is_a_hint_and_no_leak(run):
    document = with_field("q_id", lambda record: ["Yes", "No", "DK"].index(record["answer"][0]), "YN")
    found = vsqa_ml.check(document)
    assert (found["leaks"], [hint["field"] for hint in found["hints"]]) == ([], ["q_id"])
    assert "q_id (YN)" in run(document).stdout


def test_a_test_file_needs_no_answers(run):
    document = with_field("indifinite", lambda record: record["answer"] == ["DK"])
    for record in records(document):
        record["answer"] = []
    found = json.loads(run(document, "--json").stdout)
    assert (found["answered"], found["leaks"], found["extra_fields"]) == (0, [], ["indifinite"])
    assert "cannot be tested without answers" in run(document).stdout


def test_duplicates_overlaps_and_conflicts():
    first, second = GENERATED["data"][:2]
    again = copy.deepcopy(first)
    again["questions"][0]["answer"] = ["Yes" if first["questions"][0]["answer"] != ["Yes"] else "No"]
    longer = {**second, "story": [*second["story"], "Khối A có một hình tròn."]}
    found = vsqa_ml.check({"data": [first, second, again, longer]})
    assert found["duplicate_stories"] == [[1, 3]]
    assert found["overlapping_stories"] == [{"stories": [2, 4], "shared": 1.0}]
    assert (found["repeated_questions"], found["conflicting_answers"]) == (8, ["document: story 3, question 1"])


def test_unknown_words_have_an_example_and_the_lexicon_teaches_them(run, tmp_path):
    found = vsqa_ml.check({"data": [SLANG]})
    assert found["unknown_words"][0] == {"word": "zụt", "count": 2, "example": "Zụt thật."}
    assert "Zụt thật." in found["unread_sentences"]
    assert found["sentences_read"] < 1
    (tmp_path / "words.txt").write_text("zụt = bên trái\n", encoding="utf-8")
    taught = json.loads(run({"data": [SLANG]}, "--json", "--lexicon", tmp_path / "words.txt").stdout)
    assert "zụt" not in [row["word"] for row in taught["unknown_words"]]


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ([], "not a ViSpatialQA file"),
        ({"data": []}, "has no questions"),
        ({"data": [{**SLANG, "questions": [{**SLANG["questions"][0], "answer": [9]}]}]}, "story 1, question 1"),
    ],
)
def test_a_bad_file_gets_one_line(run, document, message):
    result = run(document)
    assert (result.exit_code, result.output.count("\n")) == (1, 1)
    assert message in result.output
