from typing import Any

import click

from vsqa_ml.cli import options

_SIGNIFICANT = 0.05


@click.command()
@click.argument("gold", type=options.PATH)
@click.argument("pred_a", type=options.PATH)
@click.argument("pred_b", type=options.PATH)
@options.table_style
@options.seed
def compare(gold: str, pred_a: str, pred_b: str, style: str, as_json: bool, seed: int) -> None:
    """Test whether two prediction files differ by more than luck, paired by story."""
    from vsqa_ml.evaluation import comparison
    from vsqa_ml.evaluation.metrics import METRICS
    from vsqa_ml.evaluation.tables import table

    result = comparison.compare(gold, pred_a, pred_b, seed)
    if as_json or style == "json":
        options.print_json(result)
        return
    rows = [
        [f"{q_type} {name.replace('_', ' ')}", *_cells(result[q_type][name])]
        for q_type, names in METRICS.items()
        for name in names
    ]
    click.echo(table([["", "A", "B", "B - A", "95% interval", "p"], *rows, ["Mean", *_cells(result["mean"])]], style))
    if style == "plain":
        click.echo(f"\n{result['different_answers']:,} answers differ, over {result['stories']:,} stories.")
        better = pred_b if result["mean"]["difference"] > 0 else pred_a
        is_clear = result["mean"]["p"] < _SIGNIFICANT
        click.echo(f"{better} has the better mean (p < {_SIGNIFICANT})." if is_clear else "The means could be equal.")


def _cells(row: dict[str, Any]) -> list[str]:
    from vsqa_ml.evaluation.tables import percent, span

    if row["p"] is None:
        return ["-"] * 5
    difference = f"{100 * row['difference']:+.1f}"
    return [percent(row["a"]), percent(row["b"]), difference, span(row["interval"]), f"{row['p']:.4f}"]
