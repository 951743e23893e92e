"""`vsqa-ml mrc`: the reading comprehension baseline."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import click

from vsqa_ml.cli import options
from vsqa_ml.cli.options import PATH, print_json, say

_GROUPS = ("overall", "answerable", "unanswerable", "answering_nothing")

_model = click.option("--model", "model_path", type=PATH, required=True, help="A model from 'vsqa-ml mrc train'.")
_no_abstain = click.option("--no-abstain", is_flag=True, help="Always answer, for data with no unanswerable questions.")


@click.group()
def mrc() -> None:
    """Vietnamese reading comprehension (ViMRC, UIT-ViQuAD 2.0)."""


@mrc.command()
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE...")
@options.output("the model")
@options.seed
def train(files: tuple[str, ...], output: str, seed: int) -> None:
    """Train a model on SQuAD 2.0 files, JSON Lines or CSV."""
    from vsqa_ml.data.writing import check_outputs
    from vsqa_ml.mrc.model import ReadingModel

    check_outputs([output], files)
    model = ReadingModel(seed).fit(files, progress=True)
    model.save(output)
    for data in model.card_["data"]:
        say(
            "{file}: {questions:,} questions, {unanswerable:,} unanswerable; "
            "offsets repaired: {offsets_repaired:,}; answers not found: {answers_not_found:,}".format(**data)
        )
    scores = model.card_["scores"]
    say(f"Cross-validation in {scores['folds']} folds:\n{_table(scores['abstaining'])}\n{options.wrote(output)}")


@mrc.command()
@click.argument("file", type=PATH)
@_model
@options.output("the answers: a submission if it ends in .zip, else plain JSON")
@_no_abstain
def predict(file: str, model_path: str, output: str, no_abstain: bool) -> None:
    """Answer every question of a SQuAD 2.0 file, JSON Lines or CSV."""
    from vsqa_ml.data.writing import check_outputs
    from vsqa_ml.models.files import load_model
    from vsqa_ml.mrc.model import ReadingModel
    from vsqa_ml.mrc.scoring import write_results

    check_outputs([output], [file, model_path])
    results = load_model(model_path, ReadingModel).predict(file, abstain=not no_abstain, progress=True)
    write_results(output, results)
    unanswered = list(results.values()).count("")
    say(f"{options.wrote(output)}: {len(results):,} questions, {unanswered:,} judged unanswerable")


@mrc.command()
@click.argument("question")
@click.option("--context", metavar="TEXT", help="The passage.")
@click.option("--context-file", type=PATH, help="A text file that holds the passage; - for stdin.")
@_model
@_no_abstain
@options.as_json
def ask(
    question: str, context: str | None, context_file: str | None, model_path: str, no_abstain: bool, as_json: bool
) -> None:
    """Answer one question about one passage, and show the sentence."""
    from vsqa_ml.data.reading import read_text
    from vsqa_ml.models.files import load_model
    from vsqa_ml.mrc.model import ReadingModel

    if (context is None) == (context_file is None):
        raise click.UsageError("Give the passage with either --context or --context-file.")
    passage = read_text(context_file) if context_file else context or ""
    answer = load_model(model_path, ReadingModel).ask(passage, question, abstain=not no_abstain)
    if as_json:
        print_json(asdict(answer))
    elif answer.text:
        click.echo(f"{_one_line(answer.text)}\nSentence: {_one_line(answer.sentence)}")
    else:
        click.echo(f"No answer: the passage does not seem to say.\nClosest sentence: {_one_line(answer.sentence)}")


@mrc.command()
@click.argument("gold", type=PATH)
@click.argument("pred", type=PATH)
@options.as_json
def evaluate(gold: str, pred: str, as_json: bool) -> None:
    """Score answers (zip or JSON) against a gold file."""
    from vsqa_ml.data.reading import brief
    from vsqa_ml.mrc import scoring
    from vsqa_ml.mrc.documents import load_document

    report = scoring.evaluate(load_document(gold), scoring.read_results(pred))
    faults = {"missing_ids": "ids with no answer, counted as wrong", "unknown_ids": f"ids not in {gold}, ignored"}
    for key, fault in faults.items():
        if ids := report[key]:
            say(f"Warning: {pred}: {fault}: {len(ids):,}, starting with {brief(ids[0])}")
    if as_json:
        print_json(report)
    else:
        click.echo(_table(report))


def _table(report: Mapping[str, Any]) -> str:
    from vsqa_ml.evaluation.tables import table
    from vsqa_ml.mrc.scoring import METRICS

    rows = [["", "Questions", "F1", "Exact match", "Character-exact"]]
    for group in _GROUPS:
        scores = report[group]
        cells = ["-" if scores[metric] is None else f"{100 * scores[metric]:.3f}" for metric in METRICS]
        rows.append([group.replace("_", " ").capitalize(), f"{scores['questions']:,}", *cells])
    return table(rows)


def _one_line(text: str) -> str:
    """Without the control codes that a terminal would obey."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
