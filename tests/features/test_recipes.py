import pickle
from pathlib import Path

import pytest

import vsqa_ml
from vsqa_ml.features.recipe import BUILT_IN, SURFACE, groups_of

FOLDER = Path(__file__).parents[2] / "features"


@pytest.mark.parametrize(
    ("recipe", "groups"), [("full", [*BUILT_IN]), ("surface", [*SURFACE]), ("spacing", [*BUILT_IN, "spacing"])]
)
def test_a_recipe_lists_what_it_says(recipe, groups):
    assert list(groups_of(FOLDER / f"{recipe}.toml")) == groups


def test_the_worked_group_counts_what_lies_between():
    story = (
        "Khối A có một hình tròn, một hình vuông và một hình tam giác. "
        "Hình tròn ở bên trái hình vuông. Hình vuông ở bên trái hình tam giác."
    )
    questions = [
        {"q_type": "FR", "question": f"Hình tròn ở đâu so với hình {shape}?"} for shape in ("tam giác", "vuông")
    ]
    table = vsqa_ml.feature_table({"data": [{"story": story, "questions": questions}]}, FOLDER / "spacing.toml")
    columns = ["spacing.between", "spacing.suggests.FR_4", "spacing.suggests.FR_5"]
    assert table[columns].to_numpy().tolist() == [[1, 0, 1], [0, 1, 0]]


def test_a_model_trains_with_the_worked_group_and_asks_for_it_again(tmp_path):
    document = vsqa_ml.generate(6)
    model = vsqa_ml.SpatialQA(FOLDER / "spacing.toml").fit(document)
    model.save(tmp_path / "model.joblib")
    with pytest.raises(vsqa_ml.ModelError, match="spacing"):
        vsqa_ml.load(tmp_path / "model.joblib").predict(document)
    assert vsqa_ml.load(tmp_path / "model.joblib", FOLDER / "spacing.toml").predict(document) == model.predict(document)


def test_a_recipes_group_and_an_unfitted_model_survive_plain_pickle(tmp_path):
    (tmp_path / "mine.py").write_text("def odd(case):\n    return {'length': len(case.question) % 2}\n")
    (tmp_path / "mine.toml").write_text('groups = ["mine.py:odd"]')
    document = vsqa_ml.generate(30, seed=5)
    asked = [record for entry in document["data"] for record in entry["questions"]]
    for record in (record for record in asked if record["q_type"] == "YN"):
        record["answer"] = ["Yes" if len(record["question"]) % 2 else "No"]
    model = pickle.loads(pickle.dumps(vsqa_ml.SpatialQA(tmp_path / "mine.toml"))).fit(document)
    answers = zip(asked, model.predict(document), strict=True)
    assert all(answer == record["answer"] for record, answer in answers if record["q_type"] == "YN")
