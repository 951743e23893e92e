"""Scores, speed and memory of `vsqa-ml mrc`, each taken from a whole process. Needs Linux or macOS."""

import json
import os
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import click

from vsqa_ml.data.reading import read_json
from vsqa_ml.data.writing import write_json
from vsqa_ml.mrc.documents import load_document
from vsqa_ml.mrc.passages import Passage
from vsqa_ml.mrc.scoring import question_scores, read_results
from vsqa_ml.mrc.spans import LONGEST_SPAN
from vsqa_ml.text.segment import tokenizer

SAMPLE = Path(__file__).resolve().parent.parent / "tests" / "mrc" / "sample.json"
TRAIN, DEV = "viquad_train.json", "viquad_dev.json"
ANSWERABLE = ("viquad1_dev.json", "xquad_vi.json")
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


def segmented(value: Any) -> Any:
    """A file with its passages, questions and answers as pyvi writes them: "Hà_Nội là thủ_đô"."""
    if isinstance(value, dict):
        texts = {key: tokenizer().tokenize(value[key]) for key in ("context", "question", "text") if key in value}
        return {key: segmented(child) for key, child in value.items()} | texts
    return list(map(segmented, value)) if isinstance(value, list) else value


def report_losses(source: Path, results: Path) -> None:
    """Where F1 goes on answerable questions: no candidate span fits, the wrong sentence, or the wrong words of it."""
    with warnings.catch_warnings(action="ignore"):
        document, answers = load_document(source), read_results(results)
    rows = []
    for item, label in zip(document.items, document.labels(), strict=True):
        passage, answer = Passage(item.passage), answers[item.id]
        start, end = label.span or (0, len(item.passage))
        gold = passage.sentence_of(start, end)
        words = passage.words([gold])
        touched = (words.ends > start) & (words.starts < end)
        candidate = item.passage[words.starts[touched][0] : words.ends[touched][:LONGEST_SPAN][-1]]
        earned = question_scores(answer, label.answers)[0]
        reachable = max(earned, question_scores(candidate, label.answers)[0])
        right = answer in passage.sentence_text(gold)
        rows.append((1 - reachable, (reachable - earned) * (not right), (reachable - earned) * right, right))
    candidates, sentence, boundaries, right_sentence = (100 * fmean(column) for column in zip(*rows, strict=True))
    click.echo(
        f"  F1 lost to candidates {candidates:.1f}, to the sentence {sentence:.1f}, within it {boundaries:.1f}; "
        f"right sentence {right_sentence:.1f}%"
    )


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
        f"({questions / result.cpu_seconds:.0f} a CPU second), peak {result.gigabytes:.2f} GB"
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
    """DATA_FOLDER, or its mrc/, has viquad_train.json, viquad_dev.json, perhaps viquad1_dev.json and xquad_vi.json."""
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
            for path in filter(Path.is_file, (folder / name for name in ANSWERABLE)):
                report_answering(path, model, "--no-abstain")
                report_losses(path, model.with_name("results.zip"))
                write_json(joined := model.with_name(f"segmented_{path.name}"), segmented(read_json(path)))
                report_answering(joined, model, "--no-abstain")
        write_json(copies, enlarged(read_json(source), TIMED_QUESTIONS))
        report_answering(copies, model, scored=False)
        if questions:
            write_json(copies, enlarged(read_json(source), questions))
            report_training(f"{questions:,} questions (copies of {source.name})", copies, model)


if __name__ == "__main__":
    main()
