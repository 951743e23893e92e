"""Another system's answers as features."""

import csv
import json
from random import Random

import pandas as pd
import pytest

import vsqa_ml
from vsqa_ml import InputError, ModelError, SpatialQA
from vsqa_ml.data.probabilities import load_probabilities, write_probabilities
from vsqa_ml.data.task import load_task

PLAIN = {"features": ["evidence"], "conventions": (), "learn_wording": False}


def half_lost(stories, seed):
    """The rules can answer only every other story."""
    document = vsqa_ml.generate(stories, seed)
    for number, entry in enumerate(document["data"][::2]):
        entry["story"] = [f"Chuyện thứ {seed}{number} đã thất lạc."]
    return load_task(document)


def simulated(task):
    """A system that is right where it is sure, and guesses a third of the time."""
    random, chances = Random(0), []
    for question, gold in zip(task.questions, task.gold(), strict=True):
        is_sure = random.random() > 1 / 3
        own = [(0.97 if label in gold else 0.01) if is_sure else random.uniform(0.2, 0.4) for label in question.labels]
        chances.append(dict(zip(question.labels, own, strict=True)))
    return chances


def its_answers(task, chances):
    return [
        [max(own, key=own.get)] if question.q_type in ("YN", "CO") else [label for label in own if own[label] > 0.5]
        for question, own in zip(task.questions, chances, strict=True)
    ]


TRAIN, TEST = half_lost(50, 1), half_lost(20, 2)


@pytest.fixture(scope="module")
def model():
    return SpatialQA(**PLAIN).fit(TRAIN, blend=simulated(TRAIN))


@pytest.fixture
def table(tmp_path):
    write_probabilities(path := tmp_path / "theirs.csv", TEST, [own.values() for own in simulated(TEST)])
    return path


def test_a_blend_beats_both_its_parts(model):
    ours, theirs = SpatialQA(**PLAIN).fit(TRAIN), vsqa_ml.evaluate(TEST, its_answers(TEST, simulated(TEST)))["mean"]
    assert model.score(TEST, blend=simulated(TEST)) > max(ours.score(TEST), theirs) + 0.05


def test_a_table_gives_what_its_probabilities_give(model, table, tmp_path):
    write_probabilities(tmp_path / "theirs.json", TEST, [own.values() for own in simulated(TEST)])
    expected = model.predict(TEST, blend=simulated(TEST))
    assert model.predict(TEST, blend=table) == model.predict(TEST, blend=[tmp_path / "theirs.json"]) == expected


def test_a_table_from_a_spreadsheet_reads_the_same(table, tmp_path):
    with open(table, encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    lines = [header, *([*row[:-1], row[-1].replace(".", ",")] for row in reversed(rows))]
    (tmp_path / "excel.csv").write_text("\r\n".join(map(";".join, lines)), encoding="utf-16")
    assert load_probabilities(TEST, tmp_path / "excel.csv") == load_probabilities(TEST, table)


def test_the_commands_blend_a_prediction_file_and_a_table(vsqa, saved, table, tmp_path):
    data, path, out = saved(TEST.document), tmp_path / "model.joblib", tmp_path / "out.json"
    both = ["--blend", saved(TEST.document, "oracle.json"), "--blend", table]
    plain = ["--no-learn-wording", "--convention", "none"]
    assert vsqa("train", data, "-o", path, *both, *plain).exit_code == 0
    assert vsqa("predict", data, "--model", path, "-o", out, *both).exit_code == 0
    assert vsqa_ml.evaluate(data, out)["mean"] == 1
    assert json.loads(vsqa("cv", data, "--folds", 2, "--json", *both, *plain).stdout)["mean"] > 0.97
    refused = vsqa("predict", data, "--model", path, "-o", out, "--blend", table)
    assert refused.exit_code == 1 and "trained to blend 2 other systems and got 1" in refused.stderr


def test_cv_writes_held_out_probabilities_that_a_blend_takes(vsqa, saved, generated, tmp_path):
    data, path, out = saved({"data": generated["data"][:6]}), tmp_path / "ours.csv", tmp_path / "ours.json"
    assert vsqa("cv", data, "--folds", 2, "--probabilities", path, "-o", out).exit_code == 0
    task = load_task(out)
    for question, answer, chances in zip(task.questions, task.gold(), load_probabilities(task, path), strict=True):
        if question.q_type in ("YN", "CO"):
            assert answer == {question.labels[chances.index(max(chances))]} and sum(chances) == pytest.approx(1, 1e-4)


def test_a_blend_is_needed_exactly_where_it_was_trained_with(model, spatial_model):
    with pytest.raises(ModelError, match="trained to blend 1 other system and got none"):
        model.predict(TEST)
    with pytest.raises(ModelError, match="trained without a blend"):
        spatial_model.predict(TEST, blend=simulated(TEST))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda rows: rows[:-4], "no row for 1 of its questions, the first being story 20"),
        (lambda rows: [*rows, rows[-1]], "a second row for the label"),
        (lambda rows: [*rows, "21,1,0,YN,Yes,0.5"], "has no question '1' in story '21'"),
        (lambda rows: [rows[0], "1,1,0,XX,Yes,0.5"], "q_type is 'XX'"),
        (lambda rows: [rows[0], "1,1,,,Maybe,0.5"], "'Maybe' is not a label"),
        (lambda rows: [rows[0], rows[1].rpartition(",")[0] + ",86"], "between 0 and 1"),
    ],
)
def test_a_table_that_does_not_line_up_is_named(model, table, change, cause):
    table.write_text("\n".join(change(table.read_text(encoding="utf-8-sig").splitlines())), encoding="utf-8")
    with pytest.raises(InputError, match=f"theirs.csv.*{cause}"):
        model.predict(TEST, blend=table)


def test_answers_to_other_questions_are_refused(model, saved):
    with pytest.raises(InputError, match="other.json.*does not correspond"):
        model.predict(TEST, blend=saved(half_lost(20, 3).document, "other.json"))
    with pytest.raises(InputError, match="400 items for the 160 questions"):
        model.predict(TEST, blend=simulated(TRAIN))


def test_whole_numbers_may_have_become_floats(tmp_path, plain):
    task = load_task(plain)
    chances = [(0.25,) * len(question.labels) for question in task.questions]
    write_probabilities(tmp_path / "p.csv", task, chances)
    table = pd.read_csv(tmp_path / "p.csv", dtype={"story": float, "question": float, "q_id": float})
    table.replace({"label": {"2": "2.0"}}).to_csv(tmp_path / "p.csv", index=False)
    assert load_probabilities(task, tmp_path / "p.csv") == chances
