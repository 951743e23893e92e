"""`make benchmark`: the spatial model's speed and memory against its targets, on two cores."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from threading import Event, Thread
from typing import NamedTuple

import click
import psutil

import vsqa_ml
from vsqa_ml.data.task import load_task
from vsqa_ml.evaluation.tables import table

OURS = (sys.executable, "-m", "vsqa_ml")
PLAIN = (sys.executable, Path(__file__).with_name("plain_pipeline.py"))
CORES = 2
TRAIN_STORIES, DEV_STORIES = 6_000, 1_000
OFFICIAL_STORIES = 12_750  # 102,000 questions
TIMED_ANSWERS = 300
SAMPLE_SECONDS = 0.1
BUSY_PERCENT = 20


class Run(NamedTuple):
    output: str
    seconds: float
    gigabytes: float


class Result(NamedTuple):
    name: str
    value: float
    most: float
    detail: str


def run(*command: object) -> Run:
    """A whole process: its time, and the peak of the resident memory of it and its workers together."""
    peak, ended = 0, Event()

    def watch(process: psutil.Process) -> None:
        nonlocal peak
        while not ended.wait(SAMPLE_SECONDS):
            with suppress(psutil.Error):  # a process ended under our eyes
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))

    # Files, not pipes: a worker that lingers would hold a pipe open.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        process = psutil.Popen(list(map(str, command)), stdin=subprocess.DEVNULL, stdout=output, stderr=errors)
        Thread(target=watch, args=(process,), daemon=True).start()
        code = process.wait()
        seconds = time.perf_counter() - started
        ended.set()
        output.seek(0)
        errors.seek(0)
        if code:
            raise click.ClickException(f"{' '.join(map(str, command))} ended with {code}:\n{errors.read().decode()}")
        return Run(output.read().decode(), seconds, peak / 1e9)


@dataclass(frozen=True)
class Bench:
    scratch: Path
    data: Path | None
    scale: float

    def generated(self, stories: float, seed: int) -> Path:
        count = max(1, round(stories * self.scale))
        path = self.scratch / f"generated_{count}_{seed}.json"
        if not path.exists():
            run(*OURS, "generate", "-o", path, "--stories", count, "--seed", seed)
        return path

    @property
    def train(self) -> Path:
        return self.data / "auto_train.json" if self.data else self.generated(TRAIN_STORIES, 1)

    @property
    def dev(self) -> Path:
        return self.data / "auto_dev.json" if self.data else self.generated(DEV_STORIES, 2)

    @property
    def model(self) -> Path:
        return self.scratch / "model.joblib"

    def timed(self, label: str, *command: object) -> Run:
        result = run(*command)
        click.echo(f"{label}: {result.seconds:.1f} s, peak {result.gigabytes:.2f} GB", err=True)
        return result


def against_plain(bench: Bench) -> Iterator[Result]:
    plain_model, answers = bench.scratch / "plain.joblib", bench.scratch / "answers.json"

    def mean_score() -> float:
        return 100 * json.loads(run(*OURS, "evaluate", bench.dev, answers, "--json").output)["mean"]

    ours = bench.timed("train", *OURS, "train", bench.train, "-o", bench.model).seconds
    plain = bench.timed("train, plain pipeline", *PLAIN, "train", bench.train, plain_model).seconds
    yield Result("Training time / plain pipeline's", ours / plain, 0.3, f"{ours:.1f} s / {plain:.1f} s")
    ours = bench.timed("predict", *OURS, "predict", bench.dev, "--model", bench.model, "-o", answers).seconds
    our_score = mean_score()
    plain = bench.timed("predict, plain pipeline", *PLAIN, "predict", bench.dev, plain_model, answers).seconds
    detail = f"{ours:.1f} s / {plain:.1f} s, scoring {our_score:.1f} and {mean_score():.1f}"
    yield Result("Prediction time / plain pipeline's", ours / plain, 0.5, detail)


def growth(bench: Bench) -> Iterator[Result]:
    """Always on generated stories. Both sizes are answered by the same model."""
    files = {"a tenth": bench.generated(OFFICIAL_STORIES / 10, 3), "full size": bench.generated(OFFICIAL_STORIES, 3)}
    model, answers = bench.scratch / "large.joblib", bench.scratch / "answers.json"
    trained = [bench.timed(f"train, {size}", *OURS, "train", file, "-o", model) for size, file in files.items()]
    questions = sum(json.loads(run(*OURS, "info", model, "--json").output)["questions"].values())
    yield Result("Training memory, GB", trained[1].gigabytes, 1.5, f"{questions:,} questions")
    predicted = [
        bench.timed(f"predict, {size}", *OURS, "predict", file, "--model", model, "-o", answers)
        for size, file in files.items()
    ]
    for name, (small, large) in (("Training", trained), ("Prediction", predicted)):
        detail = f"{large.seconds:.1f} s / {small.seconds:.1f} s"
        yield Result(f"{name} time, tenfold questions", large.seconds / small.seconds, 11, detail)


def one_answer(bench: Bench) -> Iterator[Result]:
    """Each call has a story of its own: repeating one would time the caches."""
    model = vsqa_ml.load(bench.model if bench.model.exists() else None)
    stories = [story for story in load_task(bench.dev).stories if story.questions][:TIMED_ANSWERS]
    milliseconds = []
    for number, story in enumerate(stories):
        question = story.questions[number % len(story.questions)]
        started = time.perf_counter()
        model.answer(story.text, question.text)
        milliseconds.append(1000 * (time.perf_counter() - started))
    warm = sorted(milliseconds[len(milliseconds) // 5 :])
    detail = f"median of {len(warm)} new stories; 95% within {warm[len(warm) * 95 // 100]:.1f} ms"
    yield Result("One warm answer, ms", median(warm), 5, detail)


def help_text(bench: Bench) -> Iterator[Result]:
    yield Result("--help, s", median(run(*OURS, "--help").seconds for _ in range(7)), 0.3, "median of 7")


PARTS: dict[str, Callable[[Bench], Iterator[Result]]] = {
    "plain": against_plain,
    "growth": growth,
    "answer": one_answer,
    "help": help_text,
}


def keep_to_two_cores() -> None:
    """Child processes inherit this, and joblib counts only these cores."""
    process = psutil.Process()
    if hasattr(process, "cpu_affinity"):
        process.cpu_affinity(process.cpu_affinity()[:CORES])
    else:
        click.echo("This system cannot pin processes to cores, so all of them are used.", err=True)


@click.command()
@click.argument("data", required=False, type=click.Path(path_type=Path))
@click.option("--only", type=click.Choice(list(PARTS)), multiple=True, help="Run just this part; may be repeated.")
@click.option("--scale", type=click.FloatRange(0.005), default=1.0, help="Multiplies the generated sizes.")
def main(data: Path | None, only: tuple[str, ...], scale: float) -> None:
    """DATA, or its spatial/, holds auto_train.json and auto_dev.json. Without it, generated stories stand in."""
    if data:
        data = data.expanduser() / "spatial" if (data.expanduser() / "spatial").is_dir() else data.expanduser()
        if absent := [name for name in ("auto_train.json", "auto_dev.json") if not (data / name).is_file()]:
            raise click.ClickException(f"{data}: has no {absent[0]}")
    keep_to_two_cores()
    if psutil.cpu_percent(interval=1) > BUSY_PERCENT:
        click.echo("Warning: the machine is busy, which slows the plain pipeline's threads most of all.", err=True)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), data, scale)
        results = [result for name, part in PARTS.items() if name in (only or PARTS) for result in part(bench)]
    rows = [
        [name, f"{value:.2f}", f"{most:g}", "met" if value <= most else "MISSED", detail]
        for name, value, most, detail in results
    ]
    click.echo(table([["", "Measured", "At most", "", ""], *rows]))
    if scale != 1:
        click.echo(f"Generated data was {scale:g} of its size; the targets are for the full size.")


if __name__ == "__main__":
    main()
