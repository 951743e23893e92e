"""pyvi gets its own spelling ("thuỷ"), except in what was fitted without it."""

import pickle
from pathlib import Path

import pytest

import vsqa_ml
from vsqa_ml.data.task import load_task
from vsqa_ml.features.lexical import lexical

SHIP = [{"story": "Tàu thủy nằm bên trái.", "question": "Tàu thủy nằm bên trái?", "q_type": "YN", "answer": ["Yes"]}]


def test_a_new_transformer_joins_the_compound():
    fitted = vsqa_ml.SpatialFeatures(["lexical", "tfidf"]).set_output(transform="pandas").fit(SHIP * 2)
    row = pickle.loads(pickle.dumps(fitted)).transform(SHIP).iloc[0]
    assert (row["lexical.question_words"], row["lexical.story_words"]) == (4, 4)
    assert row["tfidf.term tàu_thủy"] > 0


@pytest.mark.parametrize("resaved", [False, True])
def test_a_model_of_format_1_counts_the_words_that_it_did(resaved):
    model = vsqa_ml.load(Path(__file__).with_name("frozen") / "format1.joblib")
    model = pickle.loads(pickle.dumps(model)) if resaved else model
    features = lexical(model._fitted.cases(load_task(SHIP).stories)[0])
    assert (features["question_words"], features["story_words"]) == (5, 5)
