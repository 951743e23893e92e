import copy
import json

import pytest

from vsqa_ml import InputError, SpatialQA, cross_validate, evaluate
from vsqa_ml.data.task import load_task
from vsqa_ml.evaluation.folds import FULL, story_folds


@pytest.fixture
def few(generated):
    return {"data": generated["data"][:6]}


def test_folds_share_out_the_stories_and_keep_repeats_together(generated):
    generated["data"] += [{**entry, "story": entry["story"][0].upper()} for entry in generated["data"]]
    task = load_task(generated)
    folds = story_folds(task, 5, seed=0)
    assert sorted(at for fold in folds for at in fold) == list(range(60))
    assert all(len(fold) == 12 and {(at + 30) % 60 for at in fold} == set(fold) for fold in folds)
    assert folds == story_folds(task, 5, seed=0) != story_folds(task, 5, seed=1)


def test_too_few_stories_are_refused(few):
    with pytest.raises(InputError, match="6 distinct stories with questions cannot make 7 folds"):
        cross_validate(few, folds=7)


def test_no_story_is_answered_by_a_model_that_saw_it(few, monkeypatch):
    fit, decide, seen, asked = SpatialQA.fit, SpatialQA._decide, {}, []

    def recording_fit(model, task):
        seen[model] = {story.text for story in task.stories}
        return fit(model, task)

    def recording_decide(model, task):
        asked.extend(story.text in seen[model] for story in task.stories)
        return decide(model, task)

    monkeypatch.setattr(SpatialQA, "fit", recording_fit)
    monkeypatch.setattr(SpatialQA, "_decide", recording_decide)
    result = cross_validate(few, folds=3)
    assert asked == [False] * 6
    assert evaluate(few, result["predictions"])["mean"] == result["systems"][FULL]["mean"] > 0.8


def test_ablation_lists_simpler_systems_and_each_group_left_out(few):
    systems = cross_validate(few, ["keywords", "evidence"], folds=2, ablate=True, reworded=few)["systems"]
    simpler = ["most frequent answer", "surface groups only", "rules without LightGBM"]
    assert list(systems) == [*simpler, FULL, "without keywords", "without evidence", f"{FULL}, reworded"]
    assert systems[f"{FULL}, reworded"] == systems[FULL]
    assert systems["without evidence"]["mean"] < 0.6 < systems["rules without LightGBM"]["mean"]


def test_the_learning_curve_ends_in_the_full_score_and_is_drawn(vsqa, saved, generated, tmp_path):
    pytest.importorskip("matplotlib")
    (recipe := tmp_path / "recipe.toml").write_text('groups = ["evidence"]')
    options = ["--features", recipe, "--folds", 2, "--convention", "none", "--no-learn-wording", "--json"]
    result = json.loads(vsqa("cv", saved(generated), *options, "--figure", tmp_path / "curve.pdf").stdout)
    points = result["learning_curve"]
    assert [(point["stories"], point["questions"]) for point in points] == [(n, 8 * n) for n in (1, 2, 4, 8, 15)]
    assert points[-1]["scores"]["mean"] == result["mean"] and points[0]["scores"]["mean"] > 0.5
    assert (tmp_path / "curve.pdf").read_bytes().startswith(b"%PDF")


def test_reworded_stories_must_line_up(few):
    other = copy.deepcopy(few)
    other["data"][3]["questions"].pop()
    with pytest.raises(InputError, match="must hold the stories and questions of"):
        cross_validate(few, reworded=other)
