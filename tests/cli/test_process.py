"""What only a fresh process shows. Speed is asserted by what gets imported, not by a clock."""

import json
import os
import subprocess
import sys

import pytest

from vsqa_ml import limits

SLOW = {"lightgbm", "pandas", "pyvi", "scipy", "sklearn"}
DEEP = "Khối nào có một hình tròn " + "ở trên một hình vuông " * (limits.DESCRIPTION_DEPTH + 2) + "?"
CROWDED = f"Khối A có {limits.ENTITIES + 1} hình vuông."

RUN_EACH = """
import json, sys
from click.testing import CliRunner
from vsqa_ml.cli.app import app

for arguments in json.load(sys.stdin):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    print(json.dumps([result.exit_code, result.stderr, [name for name in sys.modules if "." not in name]]))
"""


def run_each(commands, folder):
    """The exit code, the errors and the packages imported so far, after each command."""
    process = [sys.executable, "-c", RUN_EACH]
    output = subprocess.check_output(process, input=json.dumps(commands), text=True, cwd=folder)
    return [json.loads(line) for line in output.splitlines()]


def test_help_imports_no_large_library(tmp_path):
    [(code, _, imported)] = run_each([["--help"]], tmp_path)
    assert code == 0 and not {*SLOW, "numpy", "joblib", "tqdm"} & set(imported)


def test_input_past_a_limit_is_refused_before_the_slow_imports(tmp_path, saved, generated):
    def ending_with(story, question):
        record = {"q_type": "FB", "question": question, "candidate_answers": ["A"], "answer": []}
        return {"data": [*generated["data"], {"story": story, "questions": [record]}]}

    saved(generated, "good.json")
    saved(ending_with("Có khối A. " * 2000, "Khối nào?"), "long/auto_train.json")
    saved(ending_with(CROWDED, "Khối nào?"), "crowded/auto_train.json")
    saved(ending_with("Có khối A.", DEEP), "deep/auto_train.json")
    for folder in ("large", "nested"):
        saved(json.loads("[" * 70 + "]" * 70), f"{folder}/auto_train.json")
    os.truncate(tmp_path / "large/auto_train.json", limits.FILE_BYTES + 1)
    causes = {
        "large": "larger than the limit of 512 MB",
        "nested": "nested deeper than the limit of 64",
        "long": "story 31: 22,000 characters is over the limit",
        "crowded": "story 31: the story has more blocks and objects than the limit",
        "deep": "story 31, question 1: descriptions are nested deeper than the limit",
    }
    cases = [
        (["predict", "good.json", "-o", "out", "--model", "large/auto_train.json"], "the limit of 256 MB"),
        (["info", "large/auto_train.json"], "the limit of 256 MB"),
        (["ask", "--story", CROWDED, "Khối nào?"], "more blocks and objects"),
        (["ask", "--story", "Có khối A.", DEEP], "nested deeper"),
        (["evaluate", "good.json", "long/auto_train.json"], causes["long"]),
    ]
    for folder, cause in causes.items():
        cases += [([verb, f"{folder}/auto_train.json", "-o", "out"], cause) for verb in ("train", "predict", "cv")]
        cases.append((["baseline", folder], cause))
    results = run_each([command for command, _ in cases], tmp_path)
    for (command, cause), (code, errors, imported) in zip(cases, results, strict=True):
        assert (code, cause in errors, SLOW & set(imported)) == (1, True, set()), (command, errors)


@pytest.mark.parametrize("console", ["cp1252", "cp1258", "ascii"])
def test_vietnamese_reaches_a_console_of_any_encoding(tmp_path, saved, plain, console):
    plain["data"][0]["questions"][0]["reasoning_type"] = "bắc cầu"
    gold = saved(plain)
    plain["data"][0]["questions"][0]["answer"] = None
    command = [sys.executable, "-m", "vsqa_ml", "evaluate", gold, saved(plain, "kết quả.json")]
    result = subprocess.run(
        command, capture_output=True, encoding="utf-8", env=os.environ | {"PYTHONIOENCODING": console}
    )
    assert (result.returncode, "bắc cầu" in result.stdout, "kết quả.json" in result.stderr) == (0, True, True)
