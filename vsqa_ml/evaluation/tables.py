"""Scores as tables: plain, Markdown or LaTeX."""

import re
from collections.abc import Mapping, Sequence

from vsqa_ml.evaluation.metrics import METRICS, Scores

_SHORT = {"accuracy": "acc", "exact_match": "EM", "jaccard": "Jaccard"}
_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}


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
    """The first row is the header, and the first column holds the names."""
    if style == "latex":
        escaped = [
            [re.sub(r"[\\~^%&_#${}]", lambda m: _LATEX.get(m[0], "\\" + m[0]), cell) for cell in row] for row in rows
        ]
        head, *body = (" & ".join(row) + r" \\" for row in escaped)
        columns = "l" + "r" * (len(rows[0]) - 1)
        return "\n".join(
            [rf"\begin{{tabular}}{{{columns}}}", r"\hline", head, r"\hline", *body, r"\hline", r"\end{tabular}"]
        )
    if style == "markdown":
        head, *body = ("| " + " | ".join(re.sub(r"([|<\\\[*])", r"\\\1", cell) for cell in row) + " |" for row in rows)
        return "\n".join([head, "|---|" + "--:|" * (len(rows[0]) - 1), *body])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip() for row in rows
    )
