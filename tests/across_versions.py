"""`make test-versions`: a model trained under the oldest dependencies answers alike under the newest, and back.

Builds two virtual environments, so it needs the package index and a few minutes.
"""

import configparser
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import click

ROOT = Path(__file__).resolve().parent.parent
FROZEN = ROOT / "tests" / "models" / "frozen"
# With the rules, trees only correct; on surface groups they give every answer, so a change in them shows.
RECIPES = {"default": None, "surface": 'groups = ["lexical", "keywords", "tfidf"]'}
TOLERANCE = 1e-9  # numpy's exp may differ in the last digit

PREDICT = """
import json, sys, warnings
import joblib, vsqa_ml
warnings.simplefilter("error", UserWarning)  # scikit-learn only warns when it unpickles another version's state
results = {}
for path in sys.argv[2:]:
    model = joblib.load(path)
    chances = [chance for row in model.predict_proba(sys.argv[1]) for chance in row.values()]
    results[path] = {"answers": vsqa_ml.load(path).predict(sys.argv[1]), "chances": chances}
print(json.dumps(results))
"""


def oldest_requirements() -> list[str]:
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg", encoding="utf-8")
    return setup["options"]["install_requires"].replace(">=", "==").split()


def run(*command: object, folder: Path) -> str:
    result = subprocess.run(list(map(str, command)), cwd=folder, capture_output=True, encoding="utf-8")
    if result.returncode:
        raise click.ClickException(f"{' '.join(map(str, command))[:200]} failed:\n{result.stderr}")
    return result.stdout


def built_wheel(folder: Path) -> Path:
    source = folder / "source"
    shutil.copytree(ROOT / "vsqa_ml", source / "vsqa_ml")
    for name in ("setup.cfg", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", source, folder=folder)
    return next(folder.glob("*.whl"))


def environment(name: str, interpreter: str, requirements: list[object], folder: Path) -> Path:
    run(interpreter, "-m", "venv", name, folder=folder)
    python = folder / name / ("Scripts" if os.name == "nt" else "bin") / "python"
    run(python, "-m", "pip", "install", "--no-compile", *requirements, folder=folder)
    wanted = {requirement.partition("==")[0] for requirement in oldest_requirements()}
    listed = json.loads(run(python, "-m", "pip", "list", "--format", "json", folder=folder))
    versions = [f"{package['name']} {package['version']}" for package in listed if package["name"] in wanted]
    click.echo(f"{name}: {run(python, '--version', folder=folder).strip()}, {', '.join(versions)}")
    return python


def trained_models(name: str, python: Path, folder: Path) -> list[str]:
    for recipe, text in RECIPES.items():
        (folder / "recipe.toml").write_text(text or "", encoding="utf-8")
        options = ["-o", f"{name}-{recipe}.joblib", "--jobs", 2, *(["--features", "recipe.toml"] if text else [])]
        run(python, "-m", "vsqa_ml", "train", "train.json", *options, folder=folder)
    return [f"{name}-{recipe}.joblib" for recipe in RECIPES]


def agree(model: str, old: dict[str, Any], new: dict[str, Any]) -> bool:
    changed = sum(first != second for first, second in zip(old["answers"], new["answers"], strict=True))
    gap = max(abs(first - second) for first, second in zip(old["chances"], new["chances"], strict=True))
    click.echo(f"{model}: {changed} of {len(old['answers']):,} answers differ; largest gap in probability {gap:.1e}")
    return not changed and gap <= TOLERANCE


@click.command()
@click.option("--oldest-python", default=sys.executable, help="Python 3.11: the oldest libraries have no later wheels.")
@click.option("--newest-python", default=sys.executable, help="The interpreter for the newest libraries.")
def main(oldest_python: str, newest_python: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        wheel = built_wheel(folder)
        floors = ["--only-binary", ":all:", *oldest_requirements()]
        oldest = environment("oldest", oldest_python, [wheel, *floors], folder)
        newest = environment("newest", newest_python, [wheel], folder)
        for python, name, stories, seed in ((oldest, "train.json", 300, 1), (newest, "test.json", 100, 2)):
            run(python, "-m", "vsqa_ml", "generate", "-o", name, "--stories", stories, "--seed", seed, folder=folder)
        shutil.copy(FROZEN / "format1.joblib", folder)
        shutil.copy(ROOT / "vsqa_ml" / "models" / "bundled.joblib", folder)
        models = [*trained_models("oldest", oldest, folder), *trained_models("newest", newest, folder)]
        models += ["format1.joblib", "bundled.joblib"]
        old, new = (
            json.loads(run(each, "-c", PREDICT, "test.json", *models, folder=folder)) for each in (oldest, newest)
        )
    if differing := [model for model in models if not agree(model, old[model], new[model])]:
        raise click.ClickException(f"answers depend on the versions installed: {', '.join(differing)}")


if __name__ == "__main__":
    main()
