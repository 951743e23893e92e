"""What a picture must show, and what makes it easier to read, as choices between bounds."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise, product
from math import isqrt

from vsqa_ml.drawing import frames as f
from vsqa_ml.drawing.frames import PAGE, Frame, Option, X, Y
from vsqa_ml.reading.scene import DIRECTIONS, RELATIONS, Fact
from vsqa_ml.reasoning.world import World

# Gaps between boxes, in pixels.
MARGIN = 14  # from an edge that the object does not touch
GAP = 18  # between things that do not touch
BLOCK_GAP = 26
NEAR = 64  # at most
FAR = 96  # at least

_PAIRED = (*RELATIONS, "between")
_LEVEL_ON = {"in stack": X, "in column": X, "in row": Y}


@dataclass(frozen=True, eq=False)
class Wish:
    """Any one of the options will do. With `room`, the one that stretches that frame least is tried first."""

    options: list[Option]
    room: Frame | None = None
    is_needed: bool = False
    fact: Fact | None = None


class Wishes:
    """Each method yields one kind of wish; `layout` decides which kind gives way to which."""

    def __init__(self, world: World) -> None:
        self.world, self.scene = world, world.scene
        self.frames, self.coordinates = f.frames_of(world.scene)
        self.facts = list({fact._replace(sentence=0): fact for fact in self.scene.facts}.values())
        self.told = [fact for fact in self.facts if not fact.negated]

    def home(self, index: int) -> Frame:
        entity = self.scene.entities[index]
        return PAGE if entity.is_block else self.frames[entity.block]

    def containment(self) -> Option:
        pairs = [(frame, self.home(index)) for index, frame in enumerate(self.frames)]
        inside = [f.at_least(*f.wall(side, *pair), 0) for pair in pairs for side in DIRECTIONS]
        blocks = [frame for frame in self.frames if not frame.is_rigid]
        return inside + [f.at_least(axis, *frame, f.UNSAID_WIDTH) for frame in blocks for axis in f.AXES]

    def stated(self) -> Iterator[Wish]:
        for fact in self.facts:
            if options := self._denial(fact) if fact.negated else self._claim(fact):
                yield Wish(options, self.home(fact.subject) if fact.relation in _PAIRED else None, True, fact)

    def _claim(self, fact: Fact) -> list[Option]:
        relation, subject, anchor = fact.relation, self.frames[fact.subject], self.frames[fact.anchor]
        if relation in DIRECTIONS:
            return [f.shifted_before(*f.heading(relation, subject, anchor))]
        if relation.startswith("edge"):
            return [f.exactly(*f.wall(side, subject, anchor), 0) for side in _sides(fact)]
        match relation:
            case "near":
                return [f.within(subject, anchor, NEAR)]
            case "far":
                return f.apart(subject, anchor, FAR)
            case "touching":
                return f.touching(subject, anchor)
            case "between":
                ways = f.headings(anchor, self.frames[fact.second_anchor])
                return [f.clear_before(axis, a, subject) + f.clear_before(axis, subject, b) for axis, a, b in ways]
            case "corner":
                named = {s for s in DIRECTIONS if self.world.marks.get(f"at {s}", 0) >> fact.subject & 1}
                corners = sorted(product(DIRECTIONS[:2], DIRECTIONS[2:]), key=lambda sides: -len(named & set(sides)))
                return [[f.at_most(*f.wall(side, subject, anchor), MARGIN) for side in sides] for sides in corners]
        return []

    def _denial(self, fact: Fact) -> list[Option]:
        relation, subject, anchor = fact.relation, self.frames[fact.subject], self.frames[fact.anchor]
        if relation in DIRECTIONS:
            return [f.not_before(*f.heading(relation, subject, anchor))]
        if relation.startswith("edge"):
            return [[f.at_least(*f.wall(side, subject, anchor), f.STEP) for side in _sides(fact)]]
        match relation:
            case "near":
                return f.apart(subject, anchor, NEAR + f.STEP)
            case "far":
                return [f.within(subject, anchor, NEAR)]
            case "touching":
                return f.apart(subject, anchor, f.STEP)
            case "between":
                ends = [f.headings(subject, self.frames[end]) for end in (fact.anchor, fact.second_anchor)]
                aside = [f.not_before(*one) + f.not_before(*other) for one, other in zip(*ends, strict=True)]
                return [across + upright for across, upright in product(aside[X::2], aside[Y::2])]
            case "corner":
                pairs = (DIRECTIONS[:2], DIRECTIONS[2:])
                return [[f.at_least(*f.wall(side, subject, anchor), 2 * MARGIN) for side in pair] for pair in pairs]
        return []

    def formations(self) -> Iterator[Wish]:
        """Stacks and rows are straight."""
        members = defaultdict(list)
        for fact in self.told:
            if fact.relation in _LEVEL_ON and self.frames[fact.subject].is_rigid:
                members[_LEVEL_ON[fact.relation], fact.anchor].append(self.frames[fact.subject])
        for (axis, _), frames in members.items():
            yield from (Wish([f.in_line(axis, *pair)]) for pair in pairwise(frames))

    def margins(self) -> Iterator[Wish]:
        for entity, side in product(self.scene.objects, DIRECTIONS):
            yield Wish([[f.at_least(*f.wall(side, self.frames[entity.index], self.frames[entity.block]), MARGIN)]])

    def inferred(self) -> Iterator[Wish]:
        """What the reasoner adds from edges and conventions, so that the picture agrees with the reasons."""
        for relation, subject, anchor, rule, _ in self.world.steps:
            one, other = self.frames[subject], self.frames[anchor]
            if rule in ("stated", "block inheritance"):
                continue
            if relation in DIRECTIONS:
                yield Wish([f.shifted_before(*f.heading(relation, one, other))])
            elif relation == "touching":
                yield Wish(f.touching(one, other), self.home(subject))

    def emphasis(self) -> Iterator[Wish]:
        """What touches meets squarely, directions leave no doubt, and near is close."""
        for _, one, other in self._pairs("touching"):
            yield from (Wish([f.in_line(axis, one, other)]) for axis in f.AXES if one.is_rigid and other.is_rigid)
        for direction, one, other in self._pairs(*DIRECTIONS):
            yield Wish([f.clear_before(*f.heading(direction, one, other), _gap(one))])
        for _, one, other in self._pairs("near"):
            yield Wish([f.within(one, other, _gap(one))])

    def grids(self) -> Iterator[Wish]:
        """Things of which nothing is said fill a grid; parted pair by pair, they would straggle."""
        placed = {fact.subject for fact in self.facts}
        placed |= {e for fact in self.facts if fact.relation in _PAIRED for e in (fact.anchor, fact.second_anchor)}
        loose = defaultdict(list)
        for index, frame in enumerate(self.frames):
            if index not in placed:
                loose[self.home(index)].append(frame)
        for frames in loose.values():
            columns = max(3, isqrt(len(frames)) + 1)
            for at, frame in enumerate(frames[1:], 1):
                neighbours = [(X, at - 1)] * bool(at % columns) + [(Y, at - columns)] * (at >= columns)
                for axis, other in neighbours:
                    pair = frames[other], frame
                    yield Wish([f.clear_before(axis, *pair, _gap(frame)) + f.in_line(1 - axis, *pair)])

    def separation(self, of_blocks: bool) -> Iterator[Wish]:
        for entity in [] if of_blocks else self.scene.blocks:
            yield from self._apart([e.index for e in self.scene.objects if e.block == entity.index])
        yield from self._apart([block.index for block in self.scene.blocks if of_blocks])

    def _apart(self, indices: list[int]) -> Iterator[Wish]:
        for one, other in combinations(indices, 2):
            pair, room = (self.frames[one], self.frames[other]), self.home(one)
            yield Wish(f.apart(*pair, _gap(pair[0])), room)
            yield Wish(f.apart(*pair, 0), room, is_needed=True)

    def alignment(self, of_blocks: bool) -> Iterator[Wish]:
        """What is only left of something is drawn level with it, so as to suggest nothing more."""
        for _, one, other in self._pairs(*_PAIRED):
            if one.is_rigid == other.is_rigid != of_blocks:
                yield from (Wish([f.in_line(axis, one, other)]) for axis in f.AXES)

    def _pairs(self, *relations: str) -> Iterator[tuple[str, Frame, Frame]]:
        for fact in self.told:
            for anchor in (fact.anchor, fact.second_anchor) if fact.relation in relations else ():
                if anchor >= 0:
                    yield fact.relation, self.frames[fact.subject], self.frames[anchor]


def _sides(fact: Fact) -> list[str]:
    """The edge that a fact names; for a bare "edge" all four, the floor first."""
    named = fact.relation.removeprefix("edge").strip()
    return [named] if named in DIRECTIONS else list(reversed(DIRECTIONS))


def _gap(frame: Frame) -> int:
    return GAP if frame.is_rigid else BLOCK_GAP
