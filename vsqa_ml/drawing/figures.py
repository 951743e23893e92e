"""Figures for a paper: sized for its columns, untitled, and legible in grey."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from vsqa_ml.data.reading import PathLike
from vsqa_ml.drawing.formats import require_matplotlib, write_figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_COLUMN, _PAGE = 3.2, 6.4  # inches
_FONT = 8
_BLUE = "#0072b2"
_LINES = (("#0072b2", "^"), ("#d55e00", "s"), ("#009e73", "D"), ("#cc79a7", "v"))  # Okabe and Ito's colours
_LONGEST_NAME = 40


def learning_curve(
    sizes: Sequence[float],
    mean: Sequence[float],
    intervals: Sequence[Sequence[float]],
    by_type: Mapping[str, Sequence[float]],
    path: PathLike | None,
) -> "Figure":
    figure, [axes] = _blank(_COLUMN, 2.5)
    axes.fill_between(sizes, *zip(*intervals, strict=True), color="0.88", linewidth=0)
    axes.plot(sizes, mean, "o-", color="black", markersize=3.5, linewidth=1.5, label="Mean", zorder=3)
    for (q_type, scores), (colour, marker) in zip(by_type.items(), _LINES, strict=False):
        axes.plot(sizes, scores, "--", color=colour, marker=marker, markersize=3, linewidth=0.8, label=q_type)
    axes.set_xlim(left=0)
    axes.set_ylim(top=min(axes.get_ylim()[1], 1.01))
    _label(axes, "Training questions", "Held-out score (%)", in_percent="y")
    figure.legend(loc="outside upper center", ncols=5, frameon=False, fontsize=_FONT - 1, columnspacing=0.9)
    return _saved(figure, path)


def calibration(bins: Sequence[Mapping[str, float]], error: float, path: PathLike | None) -> "Figure":
    """A reliability diagram, over the number of answers in each bin."""
    figure, (above, below) = _blank(_COLUMN, 3.4, nrows=2, sharex=True, height_ratios=(3, 1))
    confidence, accuracy, lows, counts = (
        [each[key] for each in bins] for key in ("confidence", "accuracy", "low", "questions")
    )
    above.plot((0, 1), (0, 1), ":", color="0.4", linewidth=0.8)
    above.plot(confidence, accuracy, "o-", color=_BLUE, markersize=3.5, linewidth=1.2, clip_on=False)
    above.text(0.03, 0.97, f"ECE {100 * error:.1f}%", verticalalignment="top", size=_FONT)
    above.set(xlim=(0, 1), ylim=(0, 1))
    bars = below.bar(lows, counts, bins[0]["high"] - bins[0]["low"], align="edge", color="0.7", edgecolor="white")
    below.bar_label(bars, fontsize=_FONT - 2)
    below.set(yticks=[], ylim=(0, 1.3 * max(counts)))
    _label(above, "", "Right answers (%)", in_percent="y")
    _label(below, "Confidence (%)", "Answers", in_percent="x")
    return _saved(figure, path)


def importances(by_type: Mapping[str, Sequence[tuple[str, float]]], path: PathLike | None) -> "Figure":
    figure, panels = _blank(_PAGE, 4.2, nrows=2, ncols=2)
    longest = max(map(len, by_type.values()))
    for axes, (q_type, shares) in zip(panels, by_type.items(), strict=True):
        axes.set_title(q_type, size=_FONT + 1)
        if not shares:
            axes.set_axis_off()
            axes.text(0.5, 0.5, "No trees: the starting score decides", horizontalalignment="center", size=_FONT)
            continue
        names = [name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…" for name, _ in shares]
        axes.barh(range(len(shares)), [share for _, share in shares], color=_BLUE)
        axes.set_ylim(longest - 0.5, -0.5)
        _label(axes, "Share of gain (%)", "", in_percent="x")
        axes.set_yticks(range(len(shares)), names, parse_math=False, size=_FONT - 1)
    return _saved(figure, path)


def _blank(width: float, height: float, **grid: Any) -> "tuple[Figure, list[Any]]":
    require_matplotlib("a figure")
    from matplotlib.figure import Figure  # not pyplot, which keeps every figure and may open windows

    figure = Figure((width, height), layout="constrained")
    return figure, list(figure.subplots(squeeze=False, **grid).flat)


def _label(axes: Any, across: str, upright: str, in_percent: str) -> None:
    axes.set_xlabel(across, size=_FONT)
    axes.set_ylabel(upright, size=_FONT)
    axes.tick_params(labelsize=_FONT - 1)
    axes.spines[["top", "right"]].set_visible(False)
    getattr(axes, f"{in_percent}axis").set_major_formatter(lambda share, _: f"{100 * share:.3g}")


def _saved(figure: "Figure", path: PathLike | None) -> "Figure":
    if path is not None:
        write_figure(path, figure)
    return figure
