import json
import unicodedata

import pytest

from vsqa_ml.errors import InputError, VsqaWarning
from vsqa_ml.mrc.documents import load_document

PASSAGE = "Năm 1925 có 2 lò gốm. Đến nay làng có 2 lò gốm và\u00a0một chợ."


def answer(text, start):
    return {"answers": [{"text": text, "answer_start": start}]}


@pytest.mark.parametrize(
    ("text", "stated", "span", "repaired"),
    [
        ("2 lò gốm", 12, (12, 20), 0),
        ("2 lò gốm", "12", (12, 20), 0),
        ("2 lò gốm", 35, (38, 46), 1),
        ("2 lò gốm", None, (12, 20), 1),
        ("2", 5, (12, 13), 1),
        ("và một chợ ", 0, (47, 57), 1),
        ("lò_gốm .", 0, (14, 21), 1),
        ("đến nay", 9999, (22, 29), 1),
        (unicodedata.normalize("NFD", "Đến nay"), 0, (22, 29), 1),
    ],
)
def test_an_offset_moves_to_the_nearest_occurrence(document, text, stated, span, repaired):
    [label] = load_document(document(PASSAGE, answer(text, stated))).labels()
    assert (label.span, label.repaired, label.lost) == (span, repaired, 0)


def test_an_answer_that_the_passage_lacks_is_counted_and_still_gold(document):
    [label] = load_document(document(PASSAGE, answer("ba lò", 0))).labels()
    assert (label.answers, label.span, label.lost) == (("ba lò",), None, 1)


@pytest.mark.parametrize(
    "plausible",
    [
        {"plausible_answers": [{"text": "1925", "answer_start": 4}]},
        {"plausible_answer": [{"text": "1925", "answer_start": 4}]},
        {"plausible_answer": {"text": "1925", "answer_start": 4}},
        answer("1925", 4),
    ],
)
def test_a_plausible_answer_gives_a_span_but_is_not_gold(document, plausible):
    [label] = load_document(document(PASSAGE, {"is_impossible": True, **plausible})).labels()
    assert (label.answers, label.span) == ((), (4, 8))


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ({"id": None}, '"id" must be a string'),
        ({"question": " \u200b"}, '"question" must hold text'),
        ({"question": "a" * 2001}, "over the limit of 2,000"),
        ({"is_impossible": "false"}, '"is_impossible" must be true or false'),
        ({"answers": [{"answer_start": 0}]}, 'needs a "text" string'),
        ({"answers": [], "is_impossible": False}, "has no gold answer"),
        ({}, "has no gold answer"),
    ],
)
def test_a_bad_question_is_named_by_its_place(document, second, message):
    with pytest.raises(InputError, match=f"^document: article 1, paragraph 1, question 2: .*{message}"):
        load_document(document(PASSAGE, answer("1925", 4), second)).labels()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"version": 2}, "not a SQuAD file"),
        ([], "has no questions"),
        ({"data": []}, "has no questions"),
        ({"data": [{"story": [], "questions": []}]}, 'article 1: expected an object with a "paragraphs" list'),
        ({"data": [{"paragraphs": ["text"]}]}, 'paragraph 1: expected an object with a "qas" list'),
        ({"data": [{"paragraphs": [{"qas": [{}]}]}]}, 'paragraph 1: "context" must hold text'),
    ],
)
def test_a_malformed_file_is_refused(content, message):
    with pytest.raises(InputError, match=message):
        load_document(content)


@pytest.mark.parametrize("blank", [{}, {"answers": []}, answer("", -1)])
def test_a_test_file_is_not_taken_for_one_with_only_unanswerable_questions(document, blank):
    with pytest.raises(InputError, match="is it a test file"):
        load_document(document(PASSAGE, blank)).labels()


def test_the_digest_follows_the_content_not_the_encoding(sample, sample_path, tmp_path):
    (tmp_path / "wide.json").write_text(json.dumps(sample, indent=4), encoding="utf-16")
    digest = load_document(sample_path).digest()
    assert load_document(tmp_path / "wide.json").digest() == digest
    sample["data"][0]["paragraphs"][0]["qas"][0]["is_impossible"] = True
    assert load_document(sample).digest() != digest


def test_a_repeated_id_gets_a_number_that_no_other_id_has(document):
    content = document(PASSAGE, *({"id": key} for key in ("a", "a", "a#2", "a", 7, "7")))
    with pytest.warns(VsqaWarning, match="question 2: the id 'a' is already used.*renamed: 3"):
        assert [item.id for item in load_document(content).items] == ["a", "a#3", "a#2", "a#4", "7", "7#2"]
