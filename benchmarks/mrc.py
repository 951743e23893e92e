"""Scores, speed and memory of `vsqa-ml mrc`, each taken from a whole process. Needs Linux or macOS."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

import click

from vsqa_ml.data.reading import read_json
from vsqa_ml.data.writing import write_json

SAMPLE = Path(__file__).resolve().parent.parent / "tests" / "mrc" / "sample.json"
TRAIN, DEV, XQUAD = "viquad_train.json", "viquad_dev.json", "xquad_vi.json"
TIMED_QUESTIONS = 4_000  # enough that starting up does not hide the speed


class Run(NamedTuple):
    output: str
    seconds: float
    cpu_seconds: float  # well below `seconds` when the machine is busy with other work
    gigabytes: float


def run(*arguments: object) -> Run:
    command = [sys.executable, "-m", "vsqa_ml", "mrc", *map(str, arguments)]
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)  # unlike getrusage, the peak of this child alone
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            reason = errors.read().decode().strip().rpartition("\n")[2]
            raise click.ClickException(f"'vsqa-ml mrc {arguments[0]}' ended with {process.returncode}: {reason}")
        peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Run(output.read().decode(), seconds, usage.ru_utime + usage.ru_stime, peak_bytes / 1e9)


def enlarged(document: dict[str, Any], questions: int) -> dict[str, Any]:
    """Copies up to that many questions. Each copy's passages differ, so that none is analysed once for all."""
    paragraphs = [
        (article.get("title"), paragraph) for article in document["data"] for paragraph in article["paragraphs"]
    ]
    articles: list[dict[str, Any]] = []
    while questions:
        copy, position = divmod(len(articles), len(paragraphs))
        title, paragraph = paragraphs[position]
        records = [{**record, "id": f"{copy}-{record['id']}"} for record in paragraph["qas"][:questions]]
        changed = {"context": f"{paragraph['context']} Bản {copy}.", "qas": records}
        articles.append({"title": title, "paragraphs": [changed]})
        questions -= len(records)
    return {"data": articles}


def report_training(label: str, source: Path, model: Path) -> None:
    result = run("train", source, "-o", model)
    size = model.stat().st_size / 1e6
    timing = f"{result.seconds:.0f} s (CPU {result.cpu_seconds:.0f} s)"
    click.echo(f"train {label}: {timing}, peak {result.gigabytes:.2f} GB, model {size:.1f} MB")


def report_answering(source: Path, model: Path, *switches: str, scored: bool = True) -> None:
    results = model.with_name("results.zip")
    result = run("predict", source, "--model", model, "-o", results, *switches)
    scores = json.loads(run("evaluate", source, results, "--json").output)
    questions = scores["overall"]["questions"]
    click.echo(
        f"predict {' '.join([source.name, *switches])}: {questions:,} questions in {result.seconds:.1f} s "
        f"(CPU {result.cpu_seconds:.1f} s), {questions / result.seconds:.0f} a second, peak {result.gigabytes:.2f} GB"
    )
    for group in ("overall", "answerable", "unanswerable", "answering_nothing") if scored else ():
        if scores[group]["questions"]:
            click.echo(
                f"  {group:<18} F1 {100 * scores[group]['f1']:5.1f}  EM {100 * scores[group]['exact_match']:5.1f}"
            )


@click.command()
@click.argument("data_folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--questions", type=click.IntRange(0), default=28_000, help="Size of the memory test; 0 skips it.")
def main(data_folder: Path | None, questions: int) -> None:
    """DATA_FOLDER, or its mrc/, holds viquad_train.json, viquad_dev.json and, if you have it, xquad_vi.json."""
    with tempfile.TemporaryDirectory() as scratch:
        model, copies = Path(scratch, "model.joblib"), Path(scratch, "copies.json")
        if data_folder is None:
            click.echo("No data folder: using the tests' sample, whose short passages flatter speed and memory.")
            source = SAMPLE
            report_training(source.name, source, model)
        else:
            folder = data_folder / "mrc" if (data_folder / "mrc").is_dir() else data_folder
            source = folder / TRAIN
            if absent := [name for name in (TRAIN, DEV) if not (folder / name).is_file()]:
                raise click.ClickException(f"{folder}: has no {absent[0]}")
            report_training(source.name, source, model)
            report_answering(folder / DEV, model)
            report_answering(folder / DEV, model, "--no-abstain")
            if (folder / XQUAD).is_file():
                report_answering(folder / XQUAD, model, "--no-abstain")
        write_json(copies, enlarged(read_json(source), TIMED_QUESTIONS))
        report_answering(copies, model, scored=False)
        if questions:
            write_json(copies, enlarged(read_json(source), questions))
            report_training(f"{questions:,} questions (copies of {source.name})", copies, model)


if __name__ == "__main__":
    main()
