"""`SpatialQA` among scikit-learn's tools."""

import pickle

import numpy as np
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_predict, cross_val_score, learning_curve
from sklearn.utils import estimator_checks

import vsqa_ml
from vsqa_ml import InputError, ModelError, SpatialFeatures, SpatialQA, question_rows

DOCUMENT = vsqa_ml.generate(24, seed=5)
FOLDS = GroupKFold(2)


def quick(**parameters):
    return SpatialQA(["evidence"], conventions=(), learn_wording=False, **parameters)


@pytest.mark.parametrize("q_type", ["YN", "FR", "FB", "CO"])
def test_x_and_y_go_in_and_come_out_alike(q_type):
    X, y, groups = question_rows(DOCUMENT, q_type)
    model = quick().fit(X, y)
    answers, chances = model.predict(X), model.predict_proba(X)
    assert model.score(X, y) == np.mean(answers == y) > 0.95
    assert list(model.classes_[chances.argmax(axis=1)]) == list(answers) and np.allclose(chances.sum(axis=1), 1)
    assert list(pickle.loads(pickle.dumps(model)).classes_) == list(model.classes_)
    assert cross_val_score(quick(), X, y, groups=groups, cv=FOLDS, error_score="raise").min() > 0.9


def test_scorers_and_curves_work_with_groups():
    X, y, groups = question_rows(DOCUMENT, "YN")
    by_story = {"groups": groups, "cv": FOLDS}
    assert -0.5 < cross_val_score(quick(), X, y, scoring="neg_log_loss", **by_story).mean() < 0
    assert np.mean(cross_val_predict(quick(), X, y, **by_story) == y) > 0.9
    sizes, _, scores = learning_curve(quick(), X, y, train_sizes=[0.5, 1.0], error_score="raise", **by_story)
    assert list(sizes) == [12, 24] and scores[1].min() > 0.9


def test_a_grid_search_tunes_the_trees():
    def parity(case):
        return {"product": [len(case.question) % 2 * sign for sign in (1, -1, 0)]}

    X, _, groups = question_rows(DOCUMENT, "YN")
    y = np.where(X["question"].str.len() % 2, "Yes", "No")
    grid = {"lightgbm": [{"min_child_samples": 500}, {"min_child_samples": 2}]}
    search = GridSearchCV(SpatialQA([parity], learn_wording=False), grid, cv=FOLDS, error_score="raise")
    assert search.fit(X, y, groups=groups).best_score_ == 1
    assert search.best_estimator_.card_["lightgbm"].keys() == {"min_data_in_leaf"}


def test_settings_reach_the_trees_from_python_a_recipe_and_the_command(vsqa, saved, tmp_path):
    (recipe := tmp_path / "recipe.toml").write_text(
        'groups = ["keywords"]\n[lightgbm]\nn_estimators = 3\nmax_depth = 2'
    )
    options = ["--features", recipe, "--lightgbm", "max_depth=1", "--lightgbm", "min_gain_to_split=0"]
    assert vsqa("train", saved(DOCUMENT), "-o", tmp_path / "model.joblib", *options).exit_code == 0
    settings = {"num_iterations": 3, "max_depth": 1, "min_gain_to_split": 0}
    for model in (vsqa_ml.load(tmp_path / "model.joblib"), SpatialQA(["keywords"], lightgbm=settings).fit(DOCUMENT)):
        trees = model._trained().heads["FR"].trees.text
        assert model.lightgbm == settings and trees.count("Tree=") == trees.count("num_leaves=2\n") == 3


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"num_leafs": 8}, "'num_leafs' is not a parameter.*num_lea"),
        ({"num_leaves": 1}, "lightgbm: .*num_leaves"),
        ({"n_estimators": 0}, "n_estimators cannot be 0"),
        ({"eta": 0.1, "learning_rate": 0.2}, "given twice"),
        ("num_leaves=8", "expected a dict"),
    ],
)
def test_a_wrong_setting_gets_one_line(plain, settings, cause):
    with pytest.raises(InputError, match=cause) as caught:
        quick(lightgbm=settings).fit(plain)
    assert "\n" not in str(caught.value)


def test_wrong_shapes_are_named():
    X, y, _ = question_rows(DOCUMENT, "YN")
    for arguments, cause in [
        ((X,), "y: missing"),
        ((X, y[:3]), "3 answers for 48 questions"),
        ((X, np.arange(48) % 2), "row 1: 0 is no answer to this YN question"),
        ((np.zeros((48, 3)), y), "not an array"),
    ]:
        with pytest.raises(InputError, match=cause):
            quick().fit(*arguments)


def test_importances_are_shares_by_name(spatial_model, surface_model):
    assert spatial_model.feature_importances_.index[0] == "evidence.rule"
    shares = surface_model.feature_importances_
    assert shares.sum() == pytest.approx(1) and shares.is_monotonic_decreasing and "evidence.rule" not in shares


def test_an_unfitted_model_raises_our_error_and_scikit_learns(plain):
    for use in (SpatialQA().predict, SpatialQA().predict_proba, SpatialQA().score):
        with pytest.raises(NotFittedError) as caught:
            use(plain)
        assert isinstance(caught.value, ModelError)
    assert not hasattr(SpatialQA(), "feature_importances_")


@pytest.mark.parametrize("estimator", [SpatialQA, SpatialFeatures])
def test_a_pickle_keeps_jobs_and_no_seed(estimator, plain):
    model = estimator(["evidence"], seed=None, jobs=2)
    for _ in ("unfitted", "fitted"):
        twin = pickle.loads(pickle.dumps(model))
        assert (twin.seed, twin.jobs) == (None, 2)
        model.fit(plain)


# The others feed an estimator arrays of random numbers.
@pytest.mark.parametrize("estimator", [SpatialQA, SpatialFeatures])
@pytest.mark.parametrize(
    "check",
    [
        "check_estimator_cloneable",
        "check_estimator_repr",
        "check_estimator_tags_renamed",
        "check_valid_tag_types",
        "check_mixin_order",
        "check_no_attributes_set_in_init",
        "check_do_not_raise_errors_in_init_or_set_params",
        "check_parameters_default_constructible",
        "check_get_params_invariance",
        "check_set_params",
    ],
)
def test_scikit_learns_own_checks(estimator, check):
    if not hasattr(estimator_checks, check):
        pytest.skip("this scikit-learn is older than the check")
    getattr(estimator_checks, check)(estimator.__name__, estimator())


@pytest.mark.parametrize("parameters", [{}, {"conventions": ["nearest_match"]}, {"features": ["keywords"]}])
def test_the_card_counts_unread_questions_as_check_does(plain, parameters):
    questions = plain["data"][0]["questions"]
    for text in ("Ừ nhỉ?", "Hình tròn màu đen ở đâu so với hình vuông màu vàng?"):
        questions.append({"q_type": "FR", "question": text, "answer": [2]})
    unread = round(len(questions) * (1 - vsqa_ml.check(plain)["questions_read"]))
    assert SpatialQA(**parameters).fit(plain).card_["unread_questions"] == unread > 0
