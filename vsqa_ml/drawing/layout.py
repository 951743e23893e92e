"""Boxes for a scene's blocks and objects that agree with its facts."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from vsqa_ml.drawing import frames as f
from vsqa_ml.drawing.bounds import Bounds
from vsqa_ml.drawing.frames import PAGE, Frame, Option, Side, X, Y
from vsqa_ml.drawing.wishes import Wish, Wishes
from vsqa_ml.reading.scene import DIRECTIONS, Fact
from vsqa_ml.reasoning.world import World

_SMALLEST_BLOCK = (150, 130)
_TALLNESS_COST = 1.3  # screens are wider than tall
_TRIES = 8
_CROWD = 40  # entities; a larger scene gets one try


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
    """Wishes are granted greedily. A needed one that is refused goes ahead of the other choices in the next try."""
    if not world.scene.entities:
        return Layout([], 0, 0, [])
    wishes = Wishes(world)
    stated = list(wishes.stated())
    definite = [wish for wish in stated if len(wish.options) == 1]
    choices = [*wishes.formations(), *(wish for wish in stated if len(wish.options) > 1)]
    choices += [*wishes.margins(), *wishes.inferred(), *wishes.emphasis()]
    choices += [*wishes.grids(), *wishes.separation(of_blocks=False), *wishes.alignment(of_blocks=False)]
    between_blocks = [*wishes.separation(of_blocks=True)]
    urgent: list[Wish] = []
    tries = []
    for _ in range(_TRIES if world.size <= _CROWD else 1):
        bounds = Bounds(wishes.coordinates)
        bounds.add(wishes.containment())
        contradicted = _grant(bounds, definite)
        refused = _grant(bounds, [*urgent, *choices])
        _size_blocks(bounds, wishes)
        refused += _grant(bounds, [*wishes.alignment(of_blocks=True), *between_blocks])
        refused = list(dict.fromkeys(refused))
        tries.append((refused, bounds))
        if not refused:
            break
        urgent = list(dict.fromkeys([*refused, *urgent]))
    refused, bounds = min(tries, key=lambda tried: len(tried[0]))
    _grant(bounds, _regions(bounds, wishes))
    return _placed(bounds, wishes.frames, [wish.fact for wish in contradicted + refused if wish.fact])


def _grant(bounds: Bounds, wishes: Iterable[Wish]) -> list[Wish]:
    """Returns the needed wishes that were refused."""
    refused = []
    for wish in wishes:
        options, room = wish.options, wish.room
        if any(map(bounds.imply, options)):
            continue
        if room:
            options = sorted(options, key=lambda option: _cost(bounds, option, room))
        if not any(map(bounds.add, options)) and wish.is_needed:
            refused.append(wish)
    return refused


def _cost(bounds: Bounds, option: Option, room: Frame) -> tuple[bool, float]:
    """Keep to an order that is already known; failing that, keep the room small."""
    axis, earlier, later, distance = option[0]
    length = bounds.least(axis, room.low.coordinate, earlier) + distance
    length += bounds.least(axis, later, room.high.coordinate)
    return bounds.least(axis, earlier, later) <= 0, length * (_TALLNESS_COST if axis == Y else 1)


def _length(bounds: Bounds, axis: int, frame: Frame) -> float:
    return bounds.least(axis, frame.low.coordinate, frame.high.coordinate)


def _size_blocks(bounds: Bounds, wishes: Wishes) -> None:
    """All alike, except where a block's contents hold its edges together."""
    blocks = [wishes.frames[block.index] for block in wishes.scene.blocks]
    for axis in f.AXES:
        common = max(_SMALLEST_BLOCK[axis], *(_length(bounds, axis, block) for block in blocks))
        for block in blocks:
            longest = -bounds.least(axis, block.high.coordinate, block.low.coordinate)
            bounds.add(f.exactly(axis, *block, max(min(common, longest), _length(bounds, axis, block))))


def _regions(bounds: Bounds, wishes: Wishes) -> Iterator[Wish]:
    """ "Ở giữa khối" and "ở phía trái khối" can be measured only once the block has a size."""
    for fact in wishes.told:
        frame, block, side = wishes.frames[fact.subject], wishes.home(fact.subject), fact.relation.removeprefix("at ")
        centre = Side(frame.low.coordinate)
        if frame.is_rigid and fact.relation == "middle":
            yield from (Wish([f.exactly(axis, block.low, centre, _length(bounds, axis, block) / 2)]) for axis in f.AXES)
        elif frame.is_rigid and fact.relation.startswith("at ") and side in DIRECTIONS:
            axis, earlier, later = f.wall(side, Frame(centre, centre), block)
            length = _length(bounds, axis, block)
            yield Wish([[f.at_most(axis, earlier, later, length // 3)]])
            yield Wish([[f.at_most(axis, earlier, later, length // 2 - f.STEP)]])


def _placed(bounds: Bounds, frames: list[Frame], broken: list[Fact]) -> Layout:
    xs, ys = (bounds.centred(axis, PAGE.low.coordinate, PAGE.high.coordinate) for axis in f.AXES)
    boxes = [Box(*(at[side.coordinate] + side.offset for side in frame for at in (xs, ys))) for frame in frames]
    return Layout(boxes, _length(bounds, X, PAGE), _length(bounds, Y, PAGE), broken)
