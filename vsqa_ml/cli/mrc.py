"""`vsqa-ml mrc`: the reading comprehension baseline."""

from collections.abc import Mapping
from typing import Any

import click

from vsqa_ml.cli import options
from vsqa_ml.cli.options import PATH, print_json, say

_GROUPS = ("overall", "answerable", "unanswerable", "answering_nothing")


@click.group()
def mrc() -> None:
    """Vietnamese reading comprehension (ViMRC, UIT-ViQuAD 2.0)."""


@mrc.command()
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE...")
@options.output("the model")
@options.seed
def train(files: tuple[str, ...], output: str, seed: int) -> None:
    """Train a model on SQuAD 2.0 files."""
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
    say(f"Cross-validation in {scores['folds']} folds:\n{_table(scores['abstaining'])}\nWrote {output}")


@mrc.command()
@click.argument("file", type=PATH)
@click.option("--model", "model_path", type=PATH, required=True, help="A model from 'vsqa-ml mrc train'.")
@options.output("the answers: a submission if it ends in .zip, else plain JSON")
@click.option("--no-abstain", is_flag=True, help="Answer every question, for data with no unanswerable ones.")
def predict(file: str, model_path: str, output: str, no_abstain: bool) -> None:
    """Answer every question of a SQuAD 2.0 file."""
    from vsqa_ml.data.writing import check_outputs
    from vsqa_ml.models.files import load_model
    from vsqa_ml.mrc.model import ReadingModel
    from vsqa_ml.mrc.scoring import write_results

    check_outputs([output], [file, model_path])
    results = load_model(model_path, ReadingModel).predict(file, abstain=not no_abstain, progress=True)
    write_results(output, results)
    say(f"Wrote {output}: {len(results):,} questions, {list(results.values()).count(''):,} judged unanswerable")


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
    from vsqa_ml.mrc.scoring import METRICS

    rows = [["", "Questions", "F1", "Exact match", "Character-exact"]]
    for group in _GROUPS:
        scores = report[group]
        cells = ["-" if scores[metric] is None else f"{100 * scores[metric]:.3f}" for metric in METRICS]
        rows.append([group.replace("_", " ").capitalize(), f"{scores['questions']:,}", *cells])
    return "\n".join("{:<18}{:>10}{:>9}{:>13}{:>17}".format(*row) for row in rows)
