"""The built wheel is complete, and works away from the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from vsqa_ml.data.reading import read_json

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy, so that the build leaves nothing in the checkout and finds nothing stale there."""
    folder = tmp_path_factory.mktemp("source")
    shutil.copytree(ROOT / "vsqa_ml", folder / "vsqa_ml", ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("setup.cfg", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture(scope="module")
def wheel(source):
    offline = ["--no-build-isolation", "--no-deps", "--no-index", "--disable-pip-version-check"]
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", *offline, "-w", source / "dist", source], check=True)
    with zipfile.ZipFile(next((source / "dist").glob("*.whl"))) as archive:
        yield archive


def test_the_wheel_holds_every_file_of_the_package_and_no_other(source, wheel):
    files = {path.relative_to(source).as_posix() for path in (source / "vsqa_ml").rglob("*") if path.is_file()}
    assert {name for name in wheel.namelist() if ".dist-info/" not in name} == {
        name for name in files if "__pycache__" not in name
    }
    assert {"vsqa_ml/py.typed", "vsqa_ml/reading/lexicon.txt"} <= files
    assert wheel.getinfo("vsqa_ml/models/bundled.joblib").file_size < 2_000_000


def test_its_command_predicts_with_the_bundled_model(wheel, tmp_path, saved, plain, plain_answers):
    installed = tmp_path / "installed"
    wheel.extractall(installed)
    for record in plain["data"][0]["questions"]:
        del record["answer"]
    script = (
        "import vsqa_ml; from importlib.metadata import distribution; print(ascii(vsqa_ml.__file__)); "
        "distribution('vsqa-ml').entry_points['vsqa-ml'].load()()"
    )
    command = [sys.executable, "-c", script, "predict", saved(plain), "-o", "out.json"]
    used = subprocess.check_output(command, text=True, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(installed)})
    assert used.strip() == ascii(str(installed / "vsqa_ml" / "__init__.py"))
    assert [record["answer"] for record in read_json(tmp_path / "out.json")["data"][0]["questions"]] == plain_answers
