"""A model saved in format 1 keeps working. If this fails, mend the code, not the files."""

from pathlib import Path

import joblib
import pytest

import vsqa_ml
from vsqa_ml.data.reading import read_json

FROZEN = Path(__file__).with_name("frozen")


@pytest.mark.parametrize("load", [vsqa_ml.load, joblib.load])
def test_the_frozen_model_gives_its_answers(load):
    assert load(FROZEN / "format1.joblib").predict(FROZEN / "questions.json") == read_json(FROZEN / "answers.json")


def test_its_trees_and_its_lexicon_are_used():
    entry = read_json(FROZEN / "questions.json")["data"][0]
    model = vsqa_ml.load(FROZEN / "format1.joblib")
    answers = [model.answer(entry["story"], record["question"]) for record in entry["questions"]]
    assert not any(answer.unread for answer in answers)
    assert any(not name.startswith("start") for answer in answers for name, _ in answer.features)


def test_its_card_is_shown(vsqa):
    assert {"format: 1", "lexicon_lines: 1"} <= set(vsqa("info", FROZEN / "format1.joblib").stdout.splitlines())
