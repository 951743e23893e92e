"""Boxes for a scene's blocks and objects that agree with its facts."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from vsqa_ml.drawing import frames as f
from vsqa_ml.drawing.bounds import Bounds
from vsqa_ml.drawing.constraints import Constraint, Constraints
from vsqa_ml.drawing.frames import PAGE, Frame, Option, Side, X, Y
from vsqa_ml.reading.scene import DIRECTIONS, Fact
from vsqa_ml.reasoning.world import World

_SMALLEST_BLOCK = (150, 130)
_TALLNESS_COST = 1.3  # screens are wider than tall
_TRIES = 8  # a crowd gets one


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2


class Layout(NamedTuple):
    boxes: list[Box]  # by entity
    width: float
    height: float
    broken: list[Fact]  # facts that found no place beside the others


def lay_out(world: World) -> Layout:
    """Constraints are imposed greedily. A hard one that is refused goes ahead of the other choices in the next try."""
    if not world.scene.entities:
        return Layout([], 0, 0, [])
    constraints = Constraints(world)
    stated = list(constraints.stated())
    definite = [constraint for constraint in stated if len(constraint.options) == 1]
    choices = [*constraints.formations(), *(constraint for constraint in stated if len(constraint.options) > 1)]
    choices += [*constraints.margins(), *constraints.inferred(), *constraints.emphasis()]
    choices += constraints.grids()
    urgent: list[Constraint] = []
    tries = []
    for _ in range(1 if constraints.is_crowded else _TRIES):
        bounds = Bounds(constraints.coordinates)
        bounds.add(constraints.containment())
        contradicted = _impose(bounds, definite)
        refused = _impose(bounds, chain(urgent, choices, constraints.separation(bounds, of_blocks=False)))
        _impose(bounds, constraints.alignment(of_blocks=False))
        _size_blocks(bounds, constraints)
        _impose(bounds, constraints.alignment(of_blocks=True))
        refused = _distinct(refused + _impose(bounds, constraints.separation(bounds, of_blocks=True)))
        tries.append((refused, bounds))
        if not refused:
            break
        urgent = _distinct(refused + urgent)
    refused, bounds = min(tries, key=lambda tried: len(tried[0]))
    _impose(bounds, _regions(bounds, constraints))
    return _placed(
        bounds, constraints.frames, [constraint.fact for constraint in contradicted + refused if constraint.fact]
    )


def _impose(bounds: Bounds, constraints: Iterable[Constraint]) -> list[Constraint]:
    """Returns the hard constraints that were refused."""
    refused = []
    for constraint in constraints:
        options, container = constraint.options, constraint.container
        if any(map(bounds.imply, options)):
            continue
        if container:
            options = sorted(options, key=lambda option: _cost(bounds, option, container))
        if not any(map(bounds.add, options)) and constraint.is_hard:
            refused.append(constraint)
    return refused


def _distinct(constraints: list[Constraint]) -> list[Constraint]:
    return list({(*map(tuple, each.options), each.fact): each for each in constraints}.values())


def _cost(bounds: Bounds, option: Option, container: Frame) -> tuple[bool, float]:
    """Keep to an order that is already known; failing that, keep the container small."""
    axis, earlier, later, distance = option[0]
    length = bounds.least(axis, container.low.coordinate, earlier) + distance
    length += bounds.least(axis, later, container.high.coordinate)
    return bounds.least(axis, earlier, later) <= 0, length * (_TALLNESS_COST if axis == Y else 1)


def _length(bounds: Bounds, axis: int, frame: Frame) -> float:
    return bounds.least(axis, frame.low.coordinate, frame.high.coordinate)


def _size_blocks(bounds: Bounds, constraints: Constraints) -> None:
    """All alike, except where a block's contents hold its edges together."""
    blocks = [constraints.frames[block.index] for block in constraints.scene.blocks]
    for axis in f.AXES:
        common = max(_SMALLEST_BLOCK[axis], *(_length(bounds, axis, block) for block in blocks))
        for block in blocks:
            longest = -bounds.least(axis, block.high.coordinate, block.low.coordinate)
            bounds.add(f.exactly(axis, *block, max(min(common, longest), _length(bounds, axis, block))))


def _regions(bounds: Bounds, constraints: Constraints) -> Iterator[Constraint]:
    """ "Ở giữa khối" and "ở phía trái khối" can be measured only once the block has a size."""
    for fact in constraints.affirmed:
        frame, block, side = (
            constraints.frames[fact.subject],
            constraints.container(fact.subject),
            fact.relation.removeprefix("at "),
        )
        centre = Side(frame.low.coordinate)
        if frame.is_rigid and fact.relation == "middle":
            yield from (
                Constraint([f.exactly(axis, block.low, centre, _length(bounds, axis, block) / 2)]) for axis in f.AXES
            )
        elif frame.is_rigid and fact.relation.startswith("at ") and side in DIRECTIONS:
            axis, earlier, later = f.wall(side, Frame(centre, centre), block)
            length = _length(bounds, axis, block)
            yield Constraint([[f.at_most(axis, earlier, later, length // 3)]])
            yield Constraint([[f.at_most(axis, earlier, later, length // 2 - f.STEP)]])


def _placed(bounds: Bounds, frames: list[Frame], broken: list[Fact]) -> Layout:
    xs, ys = (bounds.centred(axis, PAGE.low.coordinate, PAGE.high.coordinate) for axis in f.AXES)
    boxes = [Box(*(at[side.coordinate] + side.offset for side in frame for at in (xs, ys))) for frame in frames]
    return Layout(boxes, _length(bounds, X, PAGE), _length(bounds, Y, PAGE), broken)
