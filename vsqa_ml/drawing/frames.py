"""Every entity as a box of unknown position, and the bounds that put two boxes in a relation."""

from typing import NamedTuple

from vsqa_ml.drawing.bounds import Bound
from vsqa_ml.reading.scene import Scene

X, Y = AXES = (0, 1)  # as in SVG, y grows downwards
WIDTHS = {"small": 22, "medium": 34, "large": 50}
UNSAID_WIDTH = 34
STEP = 8  # the least shift, or shared length, that the eye notices

Option = list[Bound]  # bounds that must hold together


class Side(NamedTuple):
    coordinate: int
    offset: float = 0


class Frame(NamedTuple):
    """The same on both axes. An object has one coordinate, its centre; a block has two, since it stretches."""

    low: Side
    high: Side

    @property
    def is_rigid(self) -> bool:
        return self.low.coordinate == self.high.coordinate


PAGE = Frame(Side(0), Side(1))


def frames_of(scene: Scene) -> tuple[list[Frame], int]:
    """A frame for each entity, and how many coordinates they and the page take."""
    frames, taken = [], 2
    for entity in scene.entities:
        half = WIDTHS.get(entity.size, UNSAID_WIDTH) / 2
        frames.append(
            Frame(Side(taken), Side(taken + 1)) if entity.is_block else Frame(Side(taken, -half), Side(taken, half))
        )
        taken += 1 + entity.is_block
    return frames, taken


def at_least(axis: int, earlier: Side, later: Side, distance: float) -> Bound:
    return Bound(axis, earlier.coordinate, later.coordinate, distance + earlier.offset - later.offset)


def at_most(axis: int, earlier: Side, later: Side, distance: float) -> Bound:
    return at_least(axis, later, earlier, -distance)


def exactly(axis: int, earlier: Side, later: Side, distance: float) -> Option:
    return [at_least(axis, earlier, later, distance), at_most(axis, earlier, later, distance)]


def heading(direction: str, subject: Frame, anchor: Frame) -> tuple[int, Frame, Frame]:
    """A direction as an axis and the two frames in their order along it."""
    axis = X if direction in ("left", "right") else Y
    return (axis, subject, anchor) if direction in ("left", "above") else (axis, anchor, subject)


def headings(one: Frame, other: Frame) -> list[tuple[int, Frame, Frame]]:
    return [(X, one, other), (Y, one, other), (X, other, one), (Y, other, one)]


def clear_before(axis: int, first: Frame, second: Frame, gap: float = 0) -> Option:
    return [at_least(axis, first.high, second.low, gap)]


def shifted_before(axis: int, first: Frame, second: Frame) -> Option:
    """Objects may share part of the axis, or one could not be left of another, above it and touching it."""
    if not (first.is_rigid and second.is_rigid):
        return clear_before(axis, first, second)
    return [at_least(axis, first.low, second.low, STEP), at_least(axis, first.high, second.high, STEP)]


def not_before(axis: int, first: Frame, second: Frame) -> Option:
    if first.is_rigid and second.is_rigid:
        return [Bound(axis, second.low.coordinate, first.low.coordinate, 0)]
    return [at_least(axis, second.low, first.low, 0), at_least(axis, second.high, first.high, 0)]


def in_line(axis: int, one: Frame, other: Frame) -> Option:
    """Level with each other on this axis."""
    return not_before(axis, one, other) + not_before(axis, other, one)


def apart(one: Frame, other: Frame, gap: float) -> list[Option]:
    return [clear_before(*way, gap) for way in headings(one, other)]


def within(one: Frame, other: Frame, gap: float) -> Option:
    return [at_most(axis, first.high, second.low, gap) for axis, first, second in headings(one, other)]


def touching(one: Frame, other: Frame) -> list[Option]:
    return [
        [
            *exactly(axis, first.high, second.low, 0),
            at_least(1 - axis, first.low, second.high, STEP),
            at_least(1 - axis, second.low, first.high, STEP),
        ]
        for axis, first, second in headings(one, other)
    ]


def wall(side: str, inner: Frame, outer: Frame) -> tuple[int, Side, Side]:
    """The space between a box and one edge of the box around it."""
    axis = X if side in ("left", "right") else Y
    return (axis, outer.low, inner.low) if side in ("left", "above") else (axis, inner.high, outer.high)
