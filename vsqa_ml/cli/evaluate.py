from typing import Any

import click

from vsqa_ml.cli import options

Pair = tuple[str, str]


@click.command()
@click.argument("files", nargs=-1, type=options.PATH, metavar="[GOLD PRED]")
@click.option("--human", type=options.PATH, nargs=2, metavar="GOLD PRED", help="The Human dataset's files.")
@click.option("--auto", type=options.PATH, nargs=2, metavar="GOLD PRED", help="The Auto dataset's files.")
@options.table_style
@options.seed
def evaluate(
    files: tuple[str, ...], human: Pair | None, auto: Pair | None, style: str, as_json: bool, seed: int
) -> None:
    """Score predictions by the official metrics. With --human and --auto, add the final scores."""
    if len(files) != (0 if human or auto else 2):
        raise click.UsageError("give GOLD PRED, or --human GOLD PRED --auto GOLD PRED")
    from vsqa_ml.evaluation import scoring
    from vsqa_ml.evaluation.tables import score_table

    if human and auto:
        result = datasets = scoring.evaluate_both(human, auto, seed)
    else:
        gold, predictions = human or auto or files
        scores = scoring.evaluate(gold, predictions, seed)
        datasets = {"human" if human else "auto" if auto else "": scores}
        result = scores if files else datasets
    if as_json or style == "json":
        options.print_json(result)
        return
    parts = [score_table({name.capitalize(): each for name, each in datasets.items()}, style)] * (not files)
    for name, each in datasets.items():
        parts += [name.capitalize()] * (not files) + _details(each, style)
    click.echo("\n\n".join(parts))


def _details(scores: dict[str, Any], style: str) -> list[str]:
    from vsqa_ml.evaluation.tables import metric_table, percent, table

    kinds = scores.get("reasoning_types", {})
    rows = [[name, f"{row['questions']:,}", percent(row["exact_match"])] for name, row in kinds.items()]
    breakdown = [table([["Reasoning type", "Questions", "Exact match"], *rows], style)] * bool(rows)
    return [metric_table(scores, style), *breakdown]
