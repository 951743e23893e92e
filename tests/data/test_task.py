import json
import unicodedata

import pytest

from vsqa_ml import InputError, limits
from vsqa_ml.data.task import load_task, story_text

YN, FR, FB, CO = range(4)


def with_field(document, question, /, **fields):
    document["data"][0]["questions"][question].update(fields)
    return document


SAVED_AS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a BOM": lambda text: text.encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "escapes": lambda text: json.dumps(json.loads(text)).encode(),
    "odd spaces": lambda text: text.replace("hình ", "hình\u00a0").replace("màu ", " màu \u200b ").encode(),
    "lower-case types": lambda text: text.replace('"YN"', '" yn"').replace('"FB"', '"Fb "').encode(),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_means_the_same_however_it_was_saved(tmp_path, generated, way):
    path = tmp_path / "dữ liệu mới.json"
    path.write_bytes(SAVED_AS[way](json.dumps(generated, ensure_ascii=False, indent=1)))
    assert load_task(path).digest() == load_task(generated).digest()


def test_the_digest_notices_an_answer(plain):
    assert load_task(plain).digest() != load_task(with_field(plain, YN, answer=["No"])).digest()


@pytest.mark.parametrize(
    "story",
    [
        "Có khối A và B. Nó ở trên C. C rất to.",
        ["Có khối A và B.", "", " Nó ở trên C. C rất to. "],
        ["Có khối A và B", "Nó ở trên C", "C rất to."],
        "Có khối A và B\r\nNó ở trên C.\r\nC rất to.",
        "Có khối A và\nB. Nó ở\ntrên\nC. C rất to.",
    ],
    ids=["string", "list", "list without stops", "lines", "wrapped"],
)
def test_a_story_is_the_same_however_it_is_divided(story):
    assert story_text(story, "") == "Có khối A và B. Nó ở trên C. C rất to."


def test_lines_without_any_full_stop_are_sentences():
    assert story_text("Có hai khối\nA ở trên B", "") == "Có hai khối. A ở trên B"


@pytest.mark.parametrize(
    ("question", "written", "meant"),
    [
        (YN, [" yes"], {"Yes"}),
        (YN, "dk", {"DK"}),
        (YN, ["Yes", "No"], {"Yes", "No"}),
        (FR, ["5", 2.0, " 2 "], {2, 5}),
        (FR, (0, 1, 7), {0, 1, 7}),
        (FB, [" b", "A"], {"A", "B"}),
        (FB, [], set()),
        (CO, 0, {0}),
        (YN, [], None),
        *((question, blank, None) for question in (FR, FB) for blank in (None, " ", [None], [""], float("nan"))),
    ],
)
def test_answers_are_read_as_people_write_them(plain, question, written, meant):
    assert load_task(with_field(plain, question, answer=written)).answers()[question] == meant


@pytest.mark.parametrize(
    ("question", "label"), [(YN, "Maybe"), (YN, 0), (FR, 8), (FR, True), (FR, 1.5), (FR, [1]), (FB, "C"), (CO, -1)]
)
def test_a_label_outside_the_inventory_is_refused_with_its_place(plain, saved, question, label):
    task = load_task(saved(with_field(plain, question, answer=[label])))
    with pytest.raises(InputError, match=rf"task\.json: story 1, question {question + 1}: the label .* is not one of"):
        task.answers()


@pytest.mark.parametrize("candidates", ["", [], None, ["Yes", "No"]])
def test_yn_labels_do_not_come_from_the_candidates(plain, candidates):
    assert load_task(with_field(plain, YN, candidate_answers=candidates)).questions[YN].labels == ("Yes", "No", "DK")


def test_block_names_lose_stray_spaces_and_repeats(plain):
    assert load_task(with_field(plain, FB, candidate_answers=["A", " B", "B "])).questions[FB].labels == ("A", "B")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"q_type": "XY"}, "unknown \"q_type\" 'XY'"),
        ({"q_type": None}, 'unknown "q_type" None'),
        ({"question": ["Ai?"]}, '"question" must be a string'),
        ({"question": "\u200b "}, "the question is empty"),
        ({"question": "a" * (limits.QUESTION_CHARACTERS + 1)}, "2,001 characters is over the limit of 2,000"),
        ({"candidate_answers": "A, B"}, "must list the block names"),
        ({"candidate_answers": []}, "must list the block names"),
        ({"candidate_answers": ["A", " "]}, "is empty"),
        ({"candidate_answers": list(range(limits.CANDIDATES + 1))}, "the limit of 64"),
    ],
)
def test_a_faulty_question_is_refused_with_its_place(plain, fields, cause):
    with pytest.raises(InputError, match=f"^document: story 1, question 3: .*{cause}"):
        load_task(with_field(plain, FB, **fields))


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ([], "not a ViSpatialQA file"),
        ({"data": {}}, "not a ViSpatialQA file"),
        ({"data": [{"paragraphs": []}]}, 'story 1: expected an object with "story"'),
        ({"data": [{"story": [1], "questions": []}]}, 'story 1: "story" must be a string or a list'),
        ({"data": [{"story": [" "], "questions": []}]}, "story 1: the story is empty"),
        ({"data": [{"story": ["a" * 10_001] * 2, "questions": []}]}, "story 1: 20,002 characters is over the limit"),
        ({"data": [{"story": "A.", "questions": ["Ai?"]}]}, "story 1, question 1: expected an object"),
    ],
)
def test_a_wrong_structure_is_refused(document, cause):
    with pytest.raises(InputError, match=f"^document: {cause}"):
        load_task(document)


def test_gold_must_be_complete(plain):
    with pytest.raises(InputError, match="question 2: has no gold answer"):
        load_task(with_field(plain, FR, answer=None)).gold()


def test_a_file_of_empty_answers_is_a_test_file(plain):
    for question in (YN, FR, FB, CO):
        with_field(plain, question, answer=[])
    with pytest.raises(InputError, match="has no gold answers; is it a test file"):
        load_task(plain).gold()
