"""Generated documents, through the function and the command."""

import json
import os
import re
import subprocess
import sys
import unicodedata
from collections import Counter

import pytest
from click.testing import CliRunner

from vsqa_ml.cli.app import app
from vsqa_ml.data.task import load_task
from vsqa_ml.errors import InputError
from vsqa_ml.generation import generate


@pytest.fixture(scope="module")
def document():
    return generate(500, seed=3)


def records(document, q_type):
    return [record for entry in document["data"] for record in entry["questions"] if record["q_type"] == q_type]


def shares(document, q_type):
    counts = Counter(tuple(record["answer"]) for record in records(document, q_type))
    return {answer: count / counts.total() for answer, count in counts.items()}


def test_it_is_a_task_file_with_legal_answers(document):
    assert len(load_task(document).gold()) == 8 * 500


def test_each_story_has_two_different_questions_of_each_type(document):
    for entry in document["data"]:
        questions = entry["questions"]
        assert len(entry["story"]) == 1
        assert [record["q_id"] for record in questions] == list(range(8))
        assert Counter(record["q_type"] for record in questions) == {"YN": 2, "FR": 2, "FB": 2, "CO": 2}
        assert len({record["question"] for record in questions}) == 8
        assert all(isinstance(record["reasoning_type"], list) for record in questions)


def test_answers_are_balanced(document):
    assert shares(document, "YN") == pytest.approx({("Yes",): 1 / 3, ("No",): 1 / 3, ("DK",): 1 / 3}, abs=0.06)
    assert shares(document, "CO") == pytest.approx({(label,): 1 / 4 for label in range(4)}, abs=0.06)
    assert 0.05 < shares(document, "FR")[(7,)] < 0.25
    assert 0.05 < shares(document, "FB")[()] < 0.25


def test_relation_answers_never_contradict_themselves(document):
    for answer in map(set, shares(document, "FR")):
        assert not any(pair <= answer for pair in ({0, 1}, {2, 3}, {4, 5}, {5, 6}))
        assert answer == {7} or 7 not in answer


def test_options_differ_and_stand_in_the_question(document):
    for record in records(document, "CO"):
        first, second, _, _ = record["candidate_answers"]
        assert first != second
        assert first.lower() in record["question"].lower() and second in record["question"]


def test_the_story_names_every_candidate_block(document):
    for entry in document["data"]:
        for name in records({"data": [entry]}, "FB")[0]["candidate_answers"]:
            assert re.search(rf"\b{name}\b", entry["story"][0], re.IGNORECASE)


def test_text_is_tidy(document):
    for entry in document["data"]:
        for text in (*entry["story"], *(record["question"] for record in entry["questions"])):
            assert unicodedata.is_normalized("NFC", text)
            assert text[0].isupper() and text[-1] in ".?"
            assert not re.search(r"None|[{}|]|  | [,.;?]|[,.;]{2}|\. [a-zđ\d]|\b(\w+) \1\b", text), text


@pytest.mark.parametrize(
    "phrase",
    ["hai trong số đó", "còn lại", "lần lượt", "xếp chồng", "tầng", "hàng ngang", "giữa chúng", "ở góc", "khá xa",
     "ngoài cùng", "đỉnh", " mà ", "không chạm", "khối thứ hai", " lẫn ", " khác"],
)  # fmt: skip
def test_stories_use_the_construction(document, phrase):
    assert any(phrase in entry["story"][0].lower() for entry in document["data"])


def test_a_story_depends_on_its_seed_but_not_on_the_number_of_stories(document):
    assert generate(5, seed=3)["data"] == document["data"][:5]
    assert not any(entry in document["data"] for entry in generate(5, seed=4)["data"])


def test_a_negative_number_of_stories_is_refused():
    with pytest.raises(InputError, match="must not be negative"):
        generate(-1)


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_another_process_gives_the_same_stories_without_loading_the_reader(document, hash_seed):
    script = (
        "import json, sys; from vsqa_ml.generation import generate;"
        "print(json.dumps([generate(60, 3)['data'], list(sys.modules)]))"
    )
    output = subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": hash_seed})
    entries, modules = json.loads(output)
    assert entries == document["data"][:60]
    assert not [name for name in modules if name.startswith(("vsqa_ml.reading", "vsqa_ml.reasoning"))]


def test_the_command_writes_the_document(tmp_path):
    path = tmp_path / "stories.json"
    result = CliRunner().invoke(app, ["generate", "-o", str(path), "--stories", "4", "--seed", "9"])
    assert result.exit_code == 0
    assert json.loads(path.read_text(encoding="utf-8")) == generate(4, seed=9)


def test_the_command_refuses_a_folder_and_zero_stories(tmp_path):
    folder = CliRunner().invoke(app, ["generate", "-o", str(tmp_path), "--stories", "1"])
    assert folder.exit_code == 1 and "is a folder" in folder.output
    assert CliRunner().invoke(app, ["generate", "-o", str(tmp_path / "none.json"), "--stories", "0"]).exit_code == 2
