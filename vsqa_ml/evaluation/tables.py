"""Scores as tables: plain, Markdown or LaTeX."""

import re
from collections.abc import Mapping, Sequence

from vsqa_ml.evaluation.metrics import METRICS, Scores

_SHORT = {"accuracy": "acc", "exact_match": "EM", "jaccard": "Jaccard"}
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~&$@]|:(?=\S)|(?<=www)\.")  # the last three would make links and emoji
_LATEX = str.maketrans(
    {sign: "\\" + sign for sign in "%&_#${}"}
    | {sign: f"{{{sign}}}" for sign in "[]*`"}  # after \\ a bracket or a star is an argument
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)


def percent(value: float | None) -> str:
    return "-" if value is None else f"{100 * value:.1f}"


def span(interval: Sequence[float] | None) -> str:
    return f"{percent(interval[0])} to {percent(interval[1])}" if interval else "-"


def score_table(systems: Mapping[str, Scores], style: str = "plain") -> str:
    """One row a system, in percent, with the mean's interval where the scores have one."""
    metrics = [(q_type, name) for q_type, names in METRICS.items() for name in names]
    with_intervals = any("intervals" in scores for scores in systems.values())
    rows = [["", *(f"{q_type} {_SHORT[name]}" for q_type, name in metrics), "Mean", *["95% interval"] * with_intervals]]
    for system, scores in systems.items():
        interval = [span(scores.get("intervals", {}).get("mean"))] * with_intervals
        rows.append(
            [system, *(percent(scores[q_type][name]) for q_type, name in metrics), percent(scores["mean"]), *interval]
        )
    return table(rows, style)


def metric_table(scores: Scores, style: str = "plain") -> str:
    """One row a metric, each with its interval."""
    rows = [["", "Questions", "Score", "95% interval"]]
    for q_type, names in METRICS.items():
        for name in names:
            cells = (
                f"{scores[q_type]['questions']:,}",
                percent(scores[q_type][name]),
                span(scores["intervals"][q_type][name]),
            )
            rows.append([f"{q_type} {name.replace('_', ' ')}", *cells])
    return table([*rows, ["Mean", "", percent(scores["mean"]), span(scores["intervals"]["mean"])]], style)


def table(rows: Sequence[Sequence[str]], style: str = "plain") -> str:
    """The first row is the header, and the first column holds the names. Every cell stays text."""
    from tabulate import tabulate

    cells = [[_escaped(cell, style) for cell in row] for row in rows]
    return tabulate(
        cells,
        headers=() if style == "plain" else "firstrow",  # a header would widen its column
        tablefmt={"markdown": "pipe", "latex": "latex_raw"}.get(style, "plain"),
        colalign=["left", *["right"] * (len(rows[0]) - 1)],
        disable_numparse=True,
        preserve_whitespace=True,
    )


def _escaped(cell: str, style: str) -> str:
    text = "".join(letter if letter.isprintable() else " " for letter in cell)
    if style == "latex":
        return re.sub(r"([-'])(?=\1)", r"\1{}", text.translate(_LATEX))  # -- and '' would be joined into one sign
    return _MARKDOWN.sub(r"\\\g<0>", text) if style == "markdown" else text
