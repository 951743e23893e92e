"""Follows the tutorial as a reader would, and checks what it tells the reader to expect."""

import csv
import json
import re
import shlex
import shutil
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

import vsqa_ml
from vsqa_ml.cli.app import app

ROOT = Path(__file__).parents[1]


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.M | re.S)


def run(line):
    program, *arguments = shlex.split(line)
    if program == "cp":
        return shutil.copy(*arguments)
    assert program == "vsqa-ml", line
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, f"{line}\n{result.output}"
    return result.stdout


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    """What each command printed. A block that is not shell is a file, which its first line names."""
    folder, outputs = tmp_path_factory.mktemp("tutorial"), {}
    for part in ("features", "tests/batches"):
        shutil.copytree(ROOT / part, folder / part)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for language, text in blocks("tutorial.md"):
            if language == "sh":
                outputs |= {line: run(line) for line in text.splitlines()}
            else:
                path = Path(text.splitlines()[0].removeprefix("# "))
                path.parent.mkdir(exist_ok=True)
                path.write_text(text, encoding="utf-8")
        yield outputs


def outputs_of(command, printed):
    return [output for line, output in printed.items() if line.startswith(f"vsqa-ml {command} ")]


def test_the_lexicon_teaches_its_words(printed):
    def unknown(lexicon):
        return {row["word"] for row in vsqa_ml.check("data/human_train.json", lexicon=lexicon)["unknown_words"]}

    assert unknown("out/words.txt") < unknown(None)


def test_the_surface_model_makes_the_mistakes_described(printed):
    assert vsqa_ml.report("data/human_train.json", "out/again.html", "out/surface.joblib")["FR"]["exact_match"] < 0.5
    assert "<html" in Path("out/report.html").read_text(encoding="utf-8")
    one_way, other_way = (json.JSONDecoder().raw_decode(output)[0] for output in outputs_of("ask", printed))
    assert one_way == other_way and one_way and set(one_way) <= set(range(8))
    asked = [line.replace("--model out/surface.joblib", "") for line in printed if line.startswith("vsqa-ml ask ")]
    assert [run(line).split()[0] for line in asked] == ["[0]", "[1]"]


def test_the_custom_feature_helps_fr_alone(printed):
    with open("out/features.csv", encoding="utf-8-sig", newline="") as file:
        assert {"direction.holds.FR_0", "direction.holds.FR_7"} <= set(next(csv.reader(file)))
    result = vsqa_ml.compare("data/human_train.json", "out/before.json", "out/after.json")
    assert result["FR"]["exact_match"]["interval"][0] > 0
    assert result["FR"]["exact_match"]["p"] < 0.01
    assert [result["YN"]["accuracy"]["p"], result["FB"]["exact_match"]["p"], result["CO"]["accuracy"]["p"]] == [1, 1, 1]
    assert "out/full.json has the better mean" in outputs_of("compare", printed)[1]


def test_it_ends_in_a_valid_submission(printed):
    with zipfile.ZipFile("out/submission.zip") as archive:
        for name in ("human", "auto"):
            submitted = json.loads(archive.read(f"{name}.json"))
            assert vsqa_ml.check(submitted, against=f"data/{name}_public_test.json")["faults"] == []


def test_the_manuals_example_runs_on_the_tutorials_data(printed):
    [(_, code)], names = blocks("workbench.md"), {}
    exec(code, names)
    assert set(names["answers"]) == {"Yes", "No", "DK"}
