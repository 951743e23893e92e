import copy
import csv
import errno
import json
import os
import shutil
from pathlib import Path

import pytest

import vsqa_ml
from vsqa_ml.cli.app import COMMANDS
from vsqa_ml.data.reading import read_json


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch, saved, plain, spatial_model_path):
    """A working folder with gold.json, test.json and model.joblib."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(spatial_model_path, "model.joblib")
    saved(plain, "gold.json")
    test = copy.deepcopy(plain)
    for record in test["data"][0]["questions"]:
        record["answer"] = None
    saved(test, "test.json")


def test_train_predict_evaluate(vsqa, saved, generated):
    saved(generated, "dữ liệu/huấn luyện.json")
    trained = vsqa("train", "dữ liệu/huấn luyện.json", "gold.json", "-o", "mô hình/của tôi.joblib", "--seed", 3)
    predicted = vsqa("predict", "test.json", "--model", "mô hình/của tôi.joblib", "-o", "kết quả.json")
    scores = json.loads(vsqa("evaluate", "gold.json", "kết quả.json", "--json").stdout)
    assert trained.stdout == predicted.stdout == ""
    assert "Trained on 244 questions" in trained.stderr and "Answered 4 questions; 0 could not" in predicted.stderr
    assert scores["YN"]["accuracy"] == scores["FR"]["jaccard"] == scores["FB"]["exact_match"] == scores["mean"] == 1
    assert json.loads(vsqa("info", "mô hình/của tôi.joblib", "--json").stdout)["seed"] == 3


def test_train_takes_a_recipe_and_a_lexicon_and_names_absent_types(vsqa, saved, plain):
    Path("recipe.toml").write_text('groups = ["evidence"]\r\n', encoding="utf-8-sig")
    Path("words.txt").write_text("mé tả = bên trái", encoding="utf-16")
    plain["data"][0]["questions"].pop()
    result = vsqa("train", saved(plain), "-o", "m.joblib", "--features", "recipe.toml", "--lexicon", "words.txt")
    assert "No CO question was among them" in result.stderr
    assert {"features: evidence", "lexicon_lines: 1"} <= set(vsqa("info", "m.joblib").stdout.splitlines())


def test_a_prediction_file_is_its_input_with_only_the_answers_filled(vsqa, saved, plain):
    entry = plain["data"][0]
    entry["story"][0] = "\ufeffCó hai  kho\u0302\u0301i là A và B. "
    entry["questions"][0] = {"z": [1.5, None, 10**20], "answer": ["Yes"], **entry["questions"][0], "q_type": "yn "}
    entry["questions"][2]["candidate_answers"] = ["A", " B"]
    expected = {"version": "hoà", **plain, "after": {"b": 1, "a": 2}}
    given = copy.deepcopy(expected)
    given["data"][0]["questions"][0]["answer"] = {"rubbish": True}
    del given["data"][0]["questions"][1]["answer"]
    vsqa("predict", saved(given), "-o", "out.json", "--model", "model.joblib")
    assert json.dumps(read_json("out.json")) == json.dumps(expected)


def test_predict_counts_what_it_could_not_read_and_warns_of_foreign_text(vsqa, saved, plain):
    plain["data"][0]["questions"][0]["question"] = "Is the square below the circle?"
    result = vsqa("predict", saved(plain), "-o", "out.json", "--model", "model.joblib", "--no-dk")
    assert "Warning: " in result.stderr and "story 1, question 1: not Vietnamese" in result.stderr
    assert "1 could not be read" in result.stderr
    assert read_json("out.json")["data"][0]["questions"][0]["answer"] in (["Yes"], ["No"])


def test_predict_accepts_a_file_without_stories(vsqa, saved):
    vsqa("predict", saved({"data": []}), "-o", "out.json", "--model", "model.joblib")
    assert read_json("out.json") == {"data": []}


def test_probabilities_have_a_row_for_each_label(vsqa, spatial_model):
    for name in ("p.csv", "p.json"):
        vsqa("predict", "test.json", "-o", "out.json", "--model", "model.joblib", "--probabilities", name)
    rows = read_json("p.json")
    expected = [pair for chances in spatial_model.predict_proba("test.json") for pair in chances.items()]
    assert [(row["label"], row["probability"]) for row in rows] == [(label, round(p, 6)) for label, p in expected]
    as_text = [{name: str(value) for name, value in row.items()} for row in rows]
    assert list(csv.DictReader(Path("p.csv").read_text("utf-8-sig").splitlines())) == as_text


def test_evaluate_adds_final_scores_and_reports_missing_answers(vsqa):
    arguments = ["evaluate", "--human", "gold.json", "gold.json", "--auto", "gold.json", "test.json"]
    result = vsqa(*arguments, "--json")
    means = {name: scores["mean"] for name, scores in json.loads(result.stdout).items()}
    assert means == {"human": 1, "auto": 0, "final": 0.5}
    assert result.stderr.startswith("Warning: 4 answers are missing")
    assert vsqa(*arguments).stdout.splitlines()[3].split()[:8] == ["Final", *["50.0"] * 7]


def test_cv_writes_held_out_predictions(vsqa, saved, generated):
    path = saved({"data": generated["data"][:4]})
    scores = json.loads(vsqa("cv", path, "--folds", 2, "--json", "-o", "held.json").stdout)
    assert scores["mean"] == vsqa_ml.evaluate(path, "held.json")["mean"] > 0.8


def test_ask_gives_the_answer_and_its_reasons(vsqa):
    story = "Khối A có một hình tròn ở trên một hình vuông."
    arguments = ["ask", "--model", "model.joblib", "--story", story, "Hình vuông ở đâu so với hình tròn?"]
    lines = vsqa(*arguments).stdout.splitlines()
    assert lines[0] == "[3]  bên dưới" and "Why:" in lines
    assert json.loads(vsqa(*arguments, "--json").stdout)["value"] == [3]


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("train absent.json -o old", "absent.json: cannot be read"),
        ("train gold.json old -o new", "old: broken JSON at line 1"),
        ("train test.json -o old", "test.json: has no gold answers"),
        ("train gold.json -o gold.json", "would overwrite gold.json"),
        ("train gold.json -o old/model.joblib", "cannot be written"),
        ("train gold.json -o new --lexicon old", "old: line 1: "),
        ("train gold.json -o new --features old", "old: not a TOML recipe"),
        ("predict test.json -o ./test.json", "would overwrite test.json"),
        ("predict test.json -o model.joblib --model model.joblib", "would overwrite model.joblib"),
        ("predict test.json -o old --probabilities old", "would overwrite old"),
        ("predict model.joblib -o old --model test.json", "model.joblib: a model, not a text file; are the arguments"),
        ("predict test.json -o old --model gold.json", "gold.json: not a vsqa-ml model but JSON; are the arguments"),
        ("predict test.json -o new --model old", "old: not a vsqa-ml model"),
        (f"predict test.json --model model.joblib -o {'n' * 300}", "cannot be written"),
        ("evaluate test.json gold.json", "are the arguments swapped?"),
        ("cv gold.json -o old", "cannot make 5 folds"),
        ("info absent.joblib", "absent.joblib: cannot be read"),
        ("ask --story= Ai?", "the story is empty"),
    ],
    ids=lambda text: text[:50],
)
def test_bad_input_gets_one_line_and_touches_no_file(vsqa, command, message):
    Path("old").write_text("precious")
    before, result = contents(), vsqa(*command.split())
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert message in result.stderr
    assert contents() == before


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (KeyboardInterrupt(), "Aborted!"),
        (OSError(errno.ENOSPC, "No space left on device"), "Error: old: cannot be written: No space left on device"),
        (MemoryError(), "Error: out of memory; try --jobs 1, or a smaller file"),
    ],
)
def test_a_run_that_is_cut_off_leaves_the_old_output(vsqa, monkeypatch, fault, message):
    def fail(descriptor):
        raise fault

    Path("old").write_text("precious")
    monkeypatch.setattr(os, "fsync", fail)
    before, result = contents(), vsqa("predict", "test.json", "--model", "model.joblib", "-o", "old")
    assert (result.exit_code, result.stderr.strip(), contents()) == (1, message, before)


def test_a_system_error_elsewhere_is_one_line_too(vsqa, monkeypatch):
    def refuse(folder):
        raise PermissionError(errno.EACCES, "Permission denied", "data")

    monkeypatch.setattr(Path, "iterdir", refuse)
    result = vsqa("baseline", ".")
    assert (result.exit_code, result.stderr) == (1, "Error: data: Permission denied\n")


@pytest.mark.parametrize(
    "command",
    [
        "tran",
        "train gold.json",
        "train gold.json -o new --jobs 0",
        "train gold.json -o new --seed -1",
        "evaluate gold.json",
        "evaluate gold.json gold.json --auto gold.json gold.json",
    ],
)
def test_bad_usage_exits_with_2(vsqa, command):
    assert vsqa(*command.split()).exit_code == 2


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(vsqa, command):
    assert vsqa(command, "--help").stdout.startswith("Usage: ")
