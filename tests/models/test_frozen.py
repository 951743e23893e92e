"""What was saved in format 1 keeps working. If this fails, mend the code, not the files."""

import pickle
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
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


def test_it_can_be_saved_again_in_the_current_format(tmp_path):
    old = vsqa_ml.load(FROZEN / "format1.joblib")
    old.save(tmp_path / "again.joblib")
    again = vsqa_ml.load(tmp_path / "again.joblib")
    assert again.predict_proba(FROZEN / "questions.json") == old.predict_proba(FROZEN / "questions.json")
    assert (again.lexicon, again.learned_phrases_, again.conventions) == (("mé khuếch = bên trái",), [], [])
    assert again.feature_importances_.sum() == pytest.approx(1)


def test_the_frozen_transformer_gives_its_columns():
    transformer = pickle.loads((FROZEN / "format1_transformer.pickle").read_bytes())
    assert (transformer.conventions_, transformer.seed) == (["blocks_far"], 4)
    assert "mé khuếch = bên trái" in transformer.lexicon
    with pytest.raises(vsqa_ml.ModelError, match="'size' is missing"):
        transformer.transform(FROZEN / "questions.json")
    table = transformer.set_params(features=FROZEN / "recipe.toml").transform(FROZEN / "questions.json")
    stored = pd.read_csv(FROZEN / "features.csv")
    assert list(table) == list(stored)
    settled = [name for name in stored if name.startswith(("tfidf.", "size.", "evidence.rule.", "evidence.support."))]
    assert np.allclose(table[settled], stored[settled], atol=1e-5)


def test_the_frozen_recipe_and_lexicon_train_a_model(generated):
    model = vsqa_ml.SpatialQA(FROZEN / "recipe.toml", FROZEN / "words.txt").fit({"data": generated["data"][:5]})
    assert model.card_["features"] == ["tfidf", "evidence", "size"]
    assert model.predict(FROZEN / "questions.json") == read_json(FROZEN / "answers.json")
