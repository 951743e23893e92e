import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from vsqa_ml.cli.app import app

FROZEN = Path(__file__).with_name("format1.joblib")


def mrc(*arguments):
    return CliRunner().invoke(app, ["mrc", *map(str, arguments)], catch_exceptions=False)


def test_train_predict_evaluate(sample_path, tmp_path):
    model, results = tmp_path / "model.joblib", tmp_path / "results.zip"
    trained = mrc("train", sample_path, "-o", model, "--seed", 3)
    assert "41 questions, 12 unanswerable; offsets repaired: 0" in trained.output
    assert mrc("predict", sample_path, "--model", model, "-o", results).exit_code == 0
    with zipfile.ZipFile(results) as archive:
        assert archive.namelist() == ["results.json"]
    report = json.loads(mrc("evaluate", sample_path, results, "--json").stdout)
    assert report["overall"]["f1"] > 0.8
    assert report["missing_ids"] == []


def test_no_abstain_answers_everything(sample_path, tmp_path):
    mrc("predict", sample_path, "--model", FROZEN, "-o", tmp_path / "out.json", "--no-abstain")
    answers = json.loads((tmp_path / "out.json").read_text(encoding="utf-8"))
    assert len(answers) == 41
    assert all(answers.values())


def test_evaluate_prints_three_decimals_and_reports_missing_ids(sample_path, tmp_path):
    (tmp_path / "out.json").write_text('{"s1-6": ""}', encoding="utf-8")
    lines = [" ".join(line.split()) for line in mrc("evaluate", sample_path, tmp_path / "out.json").output.splitlines()]
    assert "Overall 41 2.439 2.439 2.439" in lines
    assert "Answering nothing 41 29.268 29.268 29.268" in lines
    assert any("counted as wrong: 40, starting with 's1-1'" in line for line in lines)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("train absent.json -o old.zip", "absent.json: cannot be read"),
        ("train gold.json gold.json -o old.zip", "the id 's1-1' is already used"),
        ("train gold.json -o gold.json", "would overwrite gold.json"),
        ("predict cut.json --model model.joblib -o old.zip", "cut.json: broken JSON at line"),
        ("predict gold.json --model gold.json -o old.zip", "gold.json: not a vsqa-ml model"),
        ("predict gold.json --model model.joblib -o model.joblib", "would overwrite model.joblib"),
        ("evaluate gold.json gold.json", "are the arguments swapped"),
    ],
)
def test_bad_input_gets_one_line_and_changes_no_file(sample_path, tmp_path, monkeypatch, command, message):
    gold = sample_path.read_bytes()
    files = {"gold.json": gold, "cut.json": gold[:-9], "model.joblib": FROZEN.read_bytes(), "old.zip": b"old"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    monkeypatch.chdir(tmp_path)
    result = mrc(*command.split())
    [line] = result.output.splitlines()
    assert result.exit_code == 1
    assert message in line
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == files


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "vsqa_ml", "mrc", "--help"]
    finished = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert "evaluate" in finished.stdout
    assert not any(library in finished.stderr for library in ("numpy", "lightgbm", "pyvi"))


ASK = ("ask", "--model", FROZEN)
PASSAGE = "Chợ được xây vào năm 1957. Chợ có 80\ngian hàng."


def test_ask_shows_the_answer_and_its_sentence(tmp_path):
    question = "Chợ có bao nhiêu gian hàng?"
    assert mrc(*ASK, question, "--context", PASSAGE).stdout == "80 gian hàng\nSentence: Chợ có 80 gian hàng.\n"
    (tmp_path / "passage.txt").write_bytes(PASSAGE.encode("utf-16"))
    answer = json.loads(mrc(*ASK, question, "--context-file", tmp_path / "passage.txt", "--json").stdout)
    assert answer == {"text": "80\ngian hàng", "start": 34, "sentence": "Chợ có 80\ngian hàng."}


def test_ask_says_when_the_passage_does_not():
    arguments = (*ASK, "Ai không phá bến phà Cát Vàng vào năm 2001?", "--context", PASSAGE)
    assert mrc(*arguments).stdout.startswith("No answer: the passage does not seem to say.\nClosest sentence: Chợ")
    assert "\nSentence: Chợ" in mrc(*arguments, "--no-abstain").stdout


@pytest.mark.parametrize(
    ("switches", "code", "message"),
    [((), 2, "either --context or"), (("--context", " "), 1, '"context" must hold text')],
)
def test_ask_needs_a_passage(switches, code, message):
    result = mrc(*ASK, "Ai?", *switches)
    assert result.exit_code == code
    assert message in result.output
