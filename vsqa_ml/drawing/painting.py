"""A scene's SVG as a matplotlib figure, so that every format shows the same. It knows only what `Picture` writes."""

import re
from collections.abc import Mapping
from typing import Any
from xml.etree import ElementTree

from fontTools.pens.basePen import BasePen  # comes with matplotlib
from fontTools.svgLib.path import parse_path
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyBboxPatch, PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

_POINTS_AN_INCH = 72  # a pixel of the SVG becomes a point


class _Outline(BasePen):
    def __init__(self, outline: str) -> None:
        super().__init__()
        self.steps: list[tuple[Any, Any]] = []
        parse_path(outline, self)

    def _moveTo(self, point: Any) -> None:
        self.steps.append((point, Path.MOVETO))

    def _lineTo(self, point: Any) -> None:
        self.steps.append((point, Path.LINETO))

    def _curveToOne(self, *points: Any) -> None:
        self.steps += [(point, Path.CURVE4) for point in points]

    def _closePath(self) -> None:
        self.steps.append(((0, 0), Path.CLOSEPOLY))


def painted(svg: str) -> Figure:
    root = ElementTree.fromstring(svg)
    left, top, width, height = map(float, root.attrib["viewBox"].split())
    figure = Figure((width / _POINTS_AN_INCH, height / _POINTS_AN_INCH))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(left, left + width), ylim=(top + height, top))
    axes.set_axis_off()
    for order, element in enumerate(root.iter()):
        kind, given = element.tag.rpartition("}")[2], root.attrib | element.attrib
        if kind == "text":
            axes.text(
                float(given["x"]),
                float(given["y"]),
                element.text or "",
                color=given["fill"],
                size=0.92 * float(given["font-size"]),  # matplotlib's typeface is wider than a screen's
                weight="bold" if "font-weight" in given else "normal",
                horizontalalignment="left" if given["text-anchor"] == "start" else "center",
                parse_math=False,
                zorder=order,
            )
        elif kind in ("rect", "circle", "path"):
            axes.add_artist(_patch(kind, given, order))
    return figure


def _patch(kind: str, given: Mapping[str, str], order: int) -> Any:
    x, y, scale = map(float, re.findall(r"-?\d[\d.e+-]*", given.get("transform", "0 0 1")))
    stroke = float(given.get("stroke-width", 1))
    style: dict[str, Any] = {
        "facecolor": given["fill"].replace("transparent", "none"),
        "edgecolor": given.get("stroke", "none"),
        "linewidth": stroke * scale,
        "linestyle": (0, [float(given["stroke-dasharray"]) / stroke] * 2) if "stroke-dasharray" in given else "-",
        "joinstyle": "round",
        "zorder": order,
    }
    if kind == "path":
        points, codes = zip(*_Outline(given["d"]).steps, strict=True)
        path = Path(points, codes)
        return PathPatch(path.transformed(Affine2D().scale(scale).translate(x, y)), **style)
    if kind == "circle":
        return Circle((float(given["cx"]), float(given["cy"])), float(given["r"]), **style)
    x, y, width, height = (float(given[name]) for name in ("x", "y", "width", "height"))
    return FancyBboxPatch((x, y), width, height, f"round,pad=0,rounding_size={given.get('rx', 0)}", **style)
