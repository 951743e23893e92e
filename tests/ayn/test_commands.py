import json
import subprocess
import sys
import zipfile

import pytest
from ayn.samples import answers, run, spoken_items, statement_items, without, write_items

from vsqa_ml.ayn.model import AynModel
from vsqa_ml.models.files import load_model


@pytest.mark.parametrize(
    ("draw", "header", "metric"),
    [
        (spoken_items, "id,prediction", "accuracy"),
        (statement_items, "id,statement_index,prediction", "combined_accuracy"),
    ],
)
def test_train_predict_evaluate(tmp_path, draw, header, metric):
    model, gold = tmp_path / "model.joblib", write_items(tmp_path / "gold.jsonl", draw(6, seed=1))
    assert run("train", write_items(tmp_path / "train.jsonl", draw(30)), "-o", model).exit_code == 0
    for name in ("prediction.zip", "plain.csv"):
        assert run("predict", gold, "--model", model, "-o", tmp_path / name).exit_code == 0
        report = json.loads(run("evaluate", gold, tmp_path / name, "--json").stdout)
        assert (report[metric], report["missing"], report["unreadable"]) == (1, 0, 0)
    with zipfile.ZipFile(tmp_path / "prediction.zip") as archive:
        assert archive.namelist() == ["prediction.csv"]
        assert archive.read("prediction.csv") == (tmp_path / "plain.csv").read_bytes()
    assert (tmp_path / "plain.csv").read_text().startswith(header + "\n")
    assert "Unreadable" in run("evaluate", gold, tmp_path / "plain.csv").stdout


@pytest.mark.parametrize(("subtask", "draw"), [("1a", spoken_items), ("1c", statement_items)])
def test_predict_ignores_whatever_fills_the_label_column(tmp_path, ayn_models, subtask, draw):
    fillers = [0.0, float("nan"), -1, "", [], [False] * 3, [None] * 3]
    items, output = draw(len(fillers), seed=1), tmp_path / "prediction.zip"
    filled = [{**item, "label": filler, "labels": filler} for item, filler in zip(items, fillers, strict=True)]
    test = write_items(tmp_path / "test.jsonl", filled)
    assert run("predict", test, "--model", ayn_models[subtask], "-o", output).exit_code == 0
    assert load_model(ayn_models[subtask], AynModel).predict(test) == answers(items)


def test_cv_averages_over_fold_seeds(tmp_path):
    path = write_items(tmp_path / "train.jsonl", statement_items(6))
    report = json.loads(run("cv", path, "--folds", 2, "--repeats", 2, "--seed", 4, "--json").stdout)
    assert [each["seed"] for each in report["runs"]] == [4, 5]
    assert report["combined_accuracy"] == pytest.approx(sum(each["combined_accuracy"] for each in report["runs"]) / 2)


def test_bad_input_exits_1_with_one_line_and_leaves_the_output(tmp_path, ayn_models):
    old = tmp_path / "old"
    old.write_text("kept")
    test = write_items(tmp_path / "test.jsonl", without(statement_items(5), "labels"))
    for arguments, message in [
        (["train", test], "line 1: no 'labels'"),
        (["train", old], "would overwrite"),
        (["train", tmp_path / "absent"], "cannot be read"),
        (["predict", test, "--model", ayn_models["1a"]], "the model is for 1a"),
        (["predict", test, "--model", test], "not a vsqa-ml model"),
    ]:
        result = run(*arguments, "-o", old)
        assert (result.exit_code, len(result.output.splitlines()), old.read_text()) == (1, 1, "kept")
        assert message in result.output


def test_the_commands_load_nothing_heavy():
    code = "import sys, vsqa_ml.cli.ayn; print({'numpy', 'sklearn', 'lightgbm', 'torch'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
