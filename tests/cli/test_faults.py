"""A fault gets one line and a failing status, loses nothing and leaves nothing running."""

import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from click.testing import CliRunner

from vsqa_ml.cli.app import app

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs signals and /dev/full")

# The real command, with work that lasts until it is interrupted.
WITH_WORKERS = """
import signal, sys, time
import vsqa_ml.generation
from vsqa_ml.cli import main
from vsqa_ml.features.workers import spread

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it as ignored
vsqa_ml.generation.generate = lambda *_, **__: spread(time.sleep, [(60,)] * 4, 2, "")
sys.argv[1:] = ["generate", "--stories", "1", "-o", "-"]
main()
"""


def is_worker(process):
    try:
        return "popen_loky" in " ".join(process.cmdline())
    except psutil.NoSuchProcess:  # joblib and its imports start short-lived children too
        return False


@linux_only
@pytest.mark.parametrize(
    ("strike", "status", "said"),
    [
        (lambda parent, worker: parent.terminate(), 143, "Error: stopped by SIGTERM"),
        (lambda parent, worker: os.killpg(parent.pid, signal.SIGINT), 1, "Aborted!"),
        (lambda parent, worker: worker.kill(), 1, "Error: a worker was killed or crashed"),
        (lambda parent, worker: time.sleep(0.5) or parent.kill(), -9, None),
    ],
    ids=["SIGTERM", "Ctrl-C as workers start", "a killed worker", "a killed parent"],
)
def test_workers_end_with_the_command(strike, status, said):
    parent = psutil.Popen([sys.executable, "-c", WITH_WORKERS], stderr=subprocess.PIPE, start_new_session=True)
    try:
        while not (workers := list(filter(is_worker, parent.children()))):
            assert parent.poll() is None
            time.sleep(0.02)
        strike(parent, workers[0])
        errors = parent.communicate(timeout=30)[1].decode().strip()  # the pipe ends when its last holder does
    except BaseException:
        os.killpg(parent.pid, signal.SIGKILL)
        raise
    assert parent.returncode == status
    assert said is None or (errors.startswith(said) and "\n" not in errors), errors


@linux_only
def test_help_to_a_full_disk():
    with open("/dev/full", "w") as full:
        result = subprocess.run([sys.executable, "-m", "vsqa_ml", "--help"], stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (1, b"Error: No space left on device\n")


@linux_only
@pytest.mark.parametrize("failing", [0, 1])
def test_both_outputs_or_neither(vsqa, saved, plain, tmp_path, failing):
    (tmp_path / "old").write_text("old")
    paths = ["/dev/full" if at == failing else tmp_path / "old" for at in range(2)]
    result = vsqa("predict", saved(plain), "-o", paths[0], "--probabilities", paths[1])
    assert (result.exit_code, result.stderr) == (1, "Error: /dev/full: cannot be written: No space left on device\n")
    assert (tmp_path / "old").read_text() == "old" and len(list(tmp_path.iterdir())) == 2


@pytest.fixture
def recipe(tmp_path):
    def write(code):
        (tmp_path / "mine.py").write_text(code)
        (tmp_path / "mine.toml").write_text('groups = ["mine.py:mine"]')
        return tmp_path / "mine.toml"

    return write


@pytest.mark.parametrize("command", ["features", "train", "predict", "cv", "report"])
def test_a_recipes_code_is_an_input(vsqa, saved, plain, recipe, tmp_path, command):
    result = vsqa(command, saved(plain), "--features", recipe("mine = dict"), "-o", tmp_path / "mine.py")
    assert (result.exit_code, "would overwrite" in result.stderr) == (1, True)
    assert (tmp_path / "mine.py").read_text() == "mine = dict"


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("raise SystemExit(0)", "mine.py cannot be run: SystemExit: 0"),
        ("def mine(case): raise SystemExit(0)", "'mine' failed: SystemExit: 0"),
        ("def mine(case): return {'x': 10**400}", "expected a finite number"),
        ("def mine(case): return {'x': 10**5000}", "gave a huge number"),
        ("def mine(case): return {'x': [1e300] * len(case.labels)}", "expected a finite number"),
        ("def mine(case): return {'x': [[1], [2, 3]]}", "expected a finite number"),
        ("def mien(case): return {}", "did you mean 'mien'?"),
    ],
)
def test_a_feature_group_that_misbehaves(vsqa, saved, plain, recipe, tmp_path, code, cause):
    result = vsqa("features", saved(plain), "--features", recipe(code), "-o", tmp_path / "out.csv")
    assert (result.exit_code, result.stderr.count("\n"), cause in result.stderr) == (1, 1, True), result.stderr


def test_the_nearest_name_is_suggested(vsqa, saved, plain, tmp_path):
    features = ("features", saved(plain), "-o", tmp_path / "out.csv")
    (tmp_path / "r.toml").write_text('groups = ["evidense"]')
    assert "did you mean 'predict'?" in vsqa("perdict").stderr
    assert "did you mean 'evidence'?" in vsqa(*features, "--features", tmp_path / "r.toml").stderr
    assert "did you mean 'blocks_far'?" in vsqa(*features, "--convention", "block-far").stderr
    assert "did you mean" not in vsqa("zzz").stderr


def piped(text, *arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), input=text, catch_exceptions=False)


def test_a_dash_is_standard_input_and_output(saved, plain, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    answered = piped(json.dumps(plain), "predict", "-", "-o", "-").stdout
    assert json.loads(answered) == plain
    assert json.loads(piped(answered, "evaluate", saved(plain), "-", "--json").stdout)["mean"] == 1
    assert piped(answered, "report", "-", "-o", "-", "--json").stdout.endswith("</html>\n")
    assert [path.name for path in tmp_path.iterdir()] == ["task.json"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["evaluate", "-", "-"], "standard input: is closed or was read already"),
        (["predict", "-", "-o", "-", "--probabilities", "-"], "would overwrite standard output"),
    ],
)
def test_a_stream_serves_one_argument(plain, arguments, cause):
    result = piped(json.dumps(plain), *arguments)
    assert (result.exit_code, cause in result.stderr) == (1, True)
