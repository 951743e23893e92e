import copy
import csv
import json
import pickle
import pickletools
import shutil
from pathlib import Path

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, GroupKFold
from sklearn.pipeline import Pipeline
from sklearn.tree import DecisionTreeClassifier

import vsqa_ml
from vsqa_ml import InputError, ModelError, SpatialFeatures, feature_table, question_rows

DOCUMENT = vsqa_ml.generate(24, seed=5)
SMALL = {"data": DOCUMENT["data"][:3]}
RECIPE = Path(__file__).parents[2] / "features" / "spacing.toml"


def search(features=None, jobs=None):
    pipeline = Pipeline([("features", SpatialFeatures(features)), ("tree", DecisionTreeClassifier(random_state=0))])
    return GridSearchCV(pipeline, {"tree__max_depth": [1, 12]}, cv=GroupKFold(2), n_jobs=jobs, error_score="raise")


def letters(case):
    return {"count": len(case.question)}


def unlabelled(document):
    document = copy.deepcopy(document)
    for entry in document["data"]:
        for record in entry["questions"]:
            del record["answer"], record["reasoning_type"]
    return document


@pytest.mark.parametrize("q_type", ["YN", "FR", "FB", "CO"])
def test_a_search_by_story_learns_each_type(q_type):
    X, y, groups = question_rows(DOCUMENT, q_type)
    assert (len(X), len(y), len(set(groups))) == (48, 48, 24)
    fitted = search().fit(X, y, groups=groups)
    assert fitted.best_params_ == {"tree__max_depth": 12}
    assert fitted.best_score_ > np.unique(y, return_counts=True)[1].max() / len(y)
    assert list(pickle.loads(pickle.dumps(fitted)).predict(X)) == list(fitted.predict(X))


def test_workers_get_custom_groups():
    def length(case):
        return {"letters": len(case.question)}

    X, y, groups = question_rows(DOCUMENT, "FR")
    for features in (RECIPE, ["evidence", length]):
        alone, shared = (search(features, jobs).fit(X[:12], y[:12], groups=groups[:12]) for jobs in (None, 2))
        assert list(alone.cv_results_["mean_test_score"]) == list(shared.cv_results_["mean_test_score"])


def test_classes_spell_the_official_answers():
    records = [record for entry in DOCUMENT["data"] for record in entry["questions"]]
    for q_type in ("YN", "FR", "FB", "CO"):
        y = question_rows(DOCUMENT, q_type)[1].tolist()
        answers = [json.loads(each) if q_type in ("FR", "FB") else [each] for each in y]
        assert answers == [sorted(record["answer"]) for record in records if record["q_type"] == q_type]
    assert question_rows(unlabelled(SMALL), "FB")[1] is None


def test_conventions_come_from_y_whatever_the_order_of_rows():
    X, y, _ = question_rows(DOCUMENT, "YN")
    order = np.random.default_rng(0).permutation(len(X))
    X, y = X.iloc[order], y[order]
    assert SpatialFeatures().fit(X, y).conventions_ == []
    assert "unknown_is_no" in SpatialFeatures().fit(X, np.where(y == "DK", "No", y)).conventions_
    assert SpatialFeatures(conventions=["blocks_far"]).fit(X, y).conventions_ == ["blocks_far"]


@pytest.mark.parametrize(("q_type", "y"), [("YN", [0, 1] * 3), ("FR", [0, 1] * 3), ("FR", np.eye(6, 8, dtype=int))])
def test_encoded_classes_are_not_taken_for_answers(q_type, y):
    with pytest.warns(vsqa_ml.VsqaWarning, match="no convention is learned"):
        assert SpatialFeatures().fit(question_rows(SMALL, q_type)[0], y).conventions_ == []


def test_rows_keep_their_order():
    X = question_rows(DOCUMENT, "FR")[0]
    transformer, order = SpatialFeatures(), np.random.default_rng(0).permutation(len(X))
    matrix = transformer.fit_transform(X)
    assert np.array_equal(transformer.transform(X.iloc[order]), matrix[order])
    assert transformer.transform(X[:0]).shape == (0, len(transformer.get_feature_names_out()))


def test_a_documents_answers_never_reach_a_feature(tmp_path):
    (tmp_path / "test.json").write_text(json.dumps(unlabelled(SMALL)), encoding="utf-8")
    matrix = SpatialFeatures().fit_transform(SMALL)
    assert len(matrix) == 24
    assert np.array_equal(matrix, SpatialFeatures().fit_transform(tmp_path / "test.json"))


def test_a_pickle_is_one_class_and_versioned_builtins():
    transformer = SpatialFeatures(lexicon=["zụt = bên trái"]).set_output(transform="pandas").fit(SMALL)
    content = pickle.dumps(transformer)
    assert sum("GLOBAL" in opcode.name for opcode, _, _ in pickletools.genops(content)) == 1
    restored = pickle.loads(content)
    assert restored.transform(SMALL).equals(transformer.transform(SMALL))
    assert clone(restored).fit_transform(SMALL).equals(transformer.transform(SMALL))
    with pytest.raises(ModelError, match="upgrade"):
        SpatialFeatures().__setstate__({**transformer.__getstate__(), "format": 99})


@pytest.mark.parametrize("features", [RECIPE, ["evidence", letters]])
def test_a_cached_pipeline_works_twice_with_a_custom_group(features, tmp_path):
    X, y, _ = question_rows(SMALL, "FR")
    for _ in range(2):
        steps = [("features", SpatialFeatures(features)), ("tree", DecisionTreeClassifier(random_state=0))]
        assert list(Pipeline(steps, memory=str(tmp_path)).fit(X, y).predict(X)) == list(y)
    assert len(list(tmp_path.rglob("output.pkl"))) == 1


def test_the_cache_notices_an_edited_group(tmp_path):
    X, y, _ = question_rows(SMALL, "YN")
    (tmp_path / "recipe.toml").write_text('groups = ["mine.py:mine"]')
    for name in ("old", "newer"):
        (tmp_path / "mine.py").write_text(f"def mine(case):\n    return {{{name!r}: 1}}")
        steps = [("features", SpatialFeatures(tmp_path / "recipe.toml")), ("tree", DecisionTreeClassifier())]
        pipeline = Pipeline(steps, memory=str(tmp_path / "cache")).fit(X, y)
        assert list(pipeline[0].get_feature_names_out()) == [f"mine.{name}"]


def test_a_pickle_holds_no_code_of_a_custom_group(tmp_path):
    recipe = shutil.copytree(RECIPE.parent, tmp_path / "features") / RECIPE.name
    transformer = SpatialFeatures(recipe).fit(SMALL)
    restored = pickle.loads(pickle.dumps(transformer))
    recipe.unlink()
    with pytest.raises(ModelError, match="'spacing' is missing"):
        restored.transform(SMALL)
    assert np.array_equal(restored.set_params(features=RECIPE).transform(SMALL), transformer.transform(SMALL))


def test_bad_input_is_named():
    with pytest.raises(NotFittedError):
        SpatialFeatures().transform(SMALL)
    with pytest.raises(InputError, match="frame with the columns"):
        SpatialFeatures().fit(np.zeros((2, 2)))
    with pytest.raises(InputError, match="1 answers for 24 questions"):
        SpatialFeatures().fit(SMALL, ["Yes"])
    with pytest.raises(InputError, match="has no questions"):
        feature_table({"data": []})
    with pytest.raises(InputError, match="expected one of YN"):
        question_rows(SMALL, "XY")


def test_the_table_has_a_column_for_each_label():
    story = "Khối A có một hình tròn ở trên một hình vuông."
    questions = [
        {"q_id": 7, "q_type": "FR", "question": "Hình vuông ở đâu so với hình tròn?"},
        {"q_type": "FB", "question": "Khối nào có một hình tròn?", "candidate_answers": [" B", "a"]},
    ]
    table = feature_table({"data": [{"story": story, "questions": questions}]})
    assert [repr(q_id) for q_id in table["q_id"]] == ["7", "None"]
    assert [table[f"evidence.rule.FR_{label}"][0] for label in range(8)] == [0, 0, 0, 1, 0, 0, 0, 0]
    assert (table["evidence.rule.FB_A"][1], table["evidence.rule.FB_B"][1]) == (1, 0)


def test_the_csv_keeps_formulas_as_text_and_numbers_as_numbers(vsqa, saved, tmp_path):
    document = copy.deepcopy(SMALL)
    document["data"][0]["questions"][0] |= {"q_id": "@A1", "question": "=1+1 có hình tròn không?"}
    assert vsqa("features", saved(document), "-o", tmp_path / "table.csv", "--answers").exit_code == 0
    with open(tmp_path / "table.csv", encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    assert header[:6] == ["story", "question", "q_id", "q_type", "text", "answer"]
    assert rows[0][:5] == ["1", "1", "'@A1", "YN", "'=1+1 có hình tròn không?"]
    assert json.loads(rows[0][5]) == document["data"][0]["questions"][0]["answer"]
    numbers = np.array([row[6:] for row in rows], float)
    assert (numbers == -1).any()
    assert np.allclose(numbers, feature_table(document)[header[6:]])
