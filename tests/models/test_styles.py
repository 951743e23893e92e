"""Conventions by style: writers who label differently, told apart by their text."""

import json
from random import Random

import pytest

import vsqa_ml
from vsqa_ml import SpatialQA
from vsqa_ml.data.task import load_task
from vsqa_ml.features.case import Setup
from vsqa_ml.features.table import cases_of

HABITS = frozenset(["unknown_is_no", "blocks_far"])
OPENING = "Nào, hãy nghe đây. "


def other_writer(stories, seed, opening=OPENING, habits=HABITS):
    document = vsqa_ml.generate(stories, seed)
    for entry in document["data"]:
        entry["story"] = [opening + " ".join(entry["story"])]
    task = load_task(document)
    cases = cases_of(task.stories, Setup(conventions=habits))
    return task.filled([[case.labels[at] for at in sorted(case.verdict.chosen)] for case in cases])


def mixed(*documents):
    entries = [entry for document in documents for entry in document["data"]]
    Random(0).shuffle(entries)
    return {"data": entries}


@pytest.fixture(scope="module")
def model():
    return SpatialQA(["evidence"]).fit(mixed(other_writer(40, 1, "", frozenset()), other_writer(25, 2)))


def test_each_style_gets_its_conventions(model):
    usual, other = model.card_["styles"]
    assert (usual["stories"], usual["conventions"]) == (40, [])
    assert (other["stories"], set(other["conventions"])) == (25, HABITS)
    assert min(model.score(other_writer(12, 3, "", frozenset())), model.score(other_writer(12, 4))) > 0.98


def test_styles_are_stored_and_listed(model, vsqa, tmp_path):
    model.save(path := tmp_path / "model.joblib")
    unseen = mixed(vsqa_ml.generate(3, 3), other_writer(3, 4))
    assert vsqa_ml.load(path).predict_proba(unseen) == model.predict_proba(unseen)
    assert "  conventions: blocks_far, unknown_is_no" in vsqa("info", path).stdout.splitlines()


def test_files_whose_text_is_alike_are_one_style():
    model = SpatialQA(["evidence"], learn_wording=False).fit([vsqa_ml.generate(30, 1), other_writer(30, 2, "")])
    assert len(model.card_["styles"]) == 1


def test_given_conventions_hold_for_every_story(vsqa, saved, tmp_path):
    path, data = tmp_path / "model.joblib", saved(other_writer(6, 2))
    assert vsqa("train", data, "-o", path, "--convention", "chains_far", "--convention", "on_touches").exit_code == 0
    assert [style["conventions"] for style in vsqa_ml.load(path).card_["styles"]] == [["chains_far", "on_touches"]]
    assert json.loads(vsqa("cv", data, "--folds", 2, "--convention", "none", "--json").stdout)["conventions"] == [
        [],
        [],
    ]
    refused = vsqa("train", data, "-o", path, "--convention", "block_far")
    assert refused.exit_code == 1 and "blocks_far" in refused.stderr


def test_the_ablation_shows_what_each_convention_is_worth():
    systems = vsqa_ml.cross_validate(other_writer(24, 2), ["evidence"], folds=2, ablate_conventions=True)["systems"]
    whole, without = systems["everything"], systems["without unknown_is_no"]
    assert without["YN"]["accuracy"] < whole["YN"]["accuracy"] - 0.1 and without["FR"] == whole["FR"]
    assert systems["without blocks_far"]["FR"]["exact_match"] < whole["FR"]["exact_match"] - 0.1
