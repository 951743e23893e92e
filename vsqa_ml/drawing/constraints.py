"""What a picture must show, and what makes it easier to read, as hard and soft constraints on coordinates."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise, product
from math import isqrt
from typing import NamedTuple

import numpy as np

from vsqa_ml.drawing import frames as f
from vsqa_ml.drawing.bounds import Bounds
from vsqa_ml.drawing.frames import PAGE, Frame, Option, X, Y
from vsqa_ml.reading.scene import DIRECTIONS, RELATIONS, Fact
from vsqa_ml.reasoning.world import World

# Gaps between boxes, in pixels.
MARGIN = 14  # from an edge that the object does not touch
GAP = 18  # between things that do not touch
BLOCK_GAP = 26
NEAR = 64  # at most
FAR = 96  # at least

CROWD = 40  # entities; in a larger scene, no work is done pair by pair that the facts do not ask for
_EMPHASISED = 4  # facts of each entity, in a crowd

_PAIRED = (*RELATIONS, "between")
_LEVEL_ON = {"in stack": X, "in column": X, "in row": Y}


class Constraint(NamedTuple):
    """Any one of the options will do. With `container`, the one that stretches that frame least is tried first."""

    options: list[Option]
    container: Frame | None = None
    is_hard: bool = False
    fact: Fact | None = None


class Constraints:
    """Each method yields one kind of constraint; `layout` decides which kind gives way to which."""

    def __init__(self, world: World) -> None:
        self.world, self.scene = world, world.scene
        self.frames, self.coordinates = f.frames_of(world.scene)
        self.is_crowded = world.size > CROWD
        # A fact that is told twice counts once.
        self.facts = list({_content(fact): fact for fact in self.scene.facts}.values())
        self.affirmed = [fact for fact in self.facts if not fact.negated]

    def container(self, index: int) -> Frame:
        entity = self.scene.entities[index]
        return PAGE if entity.is_block else self.frames[entity.block]

    def containment(self) -> Option:
        pairs = [(frame, self.container(index)) for index, frame in enumerate(self.frames)]
        inside = [f.at_least(*f.wall(side, *pair), 0) for pair in pairs for side in DIRECTIONS]
        blocks = [frame for frame in self.frames if not frame.is_rigid]
        return inside + [f.at_least(axis, *frame, f.UNSAID_WIDTH) for frame in blocks for axis in f.AXES]

    def stated(self) -> Iterator[Constraint]:
        for fact in self.facts:
            if options := self._denial(fact) if fact.negated else self._claim(fact):
                yield Constraint(
                    options, self.container(fact.subject) if fact.relation in _PAIRED else None, True, fact
                )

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

    def formations(self) -> Iterator[Constraint]:
        """Stacks and rows are straight."""
        members = defaultdict(list)
        for fact in self.affirmed:
            if fact.relation in _LEVEL_ON and self.frames[fact.subject].is_rigid:
                members[_LEVEL_ON[fact.relation], fact.anchor].append(self.frames[fact.subject])
        for (axis, _), frames in members.items():
            yield from (Constraint([f.in_line(axis, *pair)]) for pair in pairwise(frames))

    def margins(self) -> Iterator[Constraint]:
        for entity, side in product(self.scene.objects, DIRECTIONS):
            yield Constraint(
                [[f.at_least(*f.wall(side, self.frames[entity.index], self.frames[entity.block]), MARGIN)]]
            )

    def inferred(self) -> Iterator[Constraint]:
        """What the reasoner adds from edges and conventions, so that the picture agrees with the reasons."""
        for relation, subject, anchor, rule, _ in self.world.steps:
            one, other = self.frames[subject], self.frames[anchor]
            if rule in ("stated", "block inheritance"):
                continue
            if relation in DIRECTIONS:
                yield Constraint([f.shifted_before(*f.heading(relation, one, other))])
            elif relation == "touching":
                yield Constraint(f.touching(one, other), self.container(subject))

    def emphasis(self) -> Iterator[Constraint]:
        """What touches meets squarely, directions leave no doubt, and near is close."""
        for _, one, other in self._pairs("touching"):
            yield from (Constraint([f.in_line(axis, one, other)]) for axis in f.AXES if one.is_rigid and other.is_rigid)
        for direction, one, other in self._pairs(*DIRECTIONS):
            yield Constraint([f.clear_before(*f.heading(direction, one, other), _gap(one))])
        for _, one, other in self._pairs("near"):
            yield Constraint([f.within(one, other, _gap(one))])

    def grids(self) -> Iterator[Constraint]:
        """Things of which nothing is said fill a grid; parted pair by pair, they would straggle.

        In a crowd, so do things of which the same is said. Along an edge, the grid is one line.
        """
        said: list[set[tuple[str, int, bool]]] = [set() for _ in self.frames]
        for fact in self.facts:
            said[fact.subject].add((fact.relation, fact.anchor, fact.negated))
            for anchor in _anchors(fact) if fact.relation in _PAIRED else ():
                said[anchor].add((f"anchor of {fact.relation}", fact.subject, fact.negated))
        alike = defaultdict(list)
        for index, frame in enumerate(self.frames):
            if self.is_crowded or not said[index]:
                alike[self.container(index), frozenset(said[index])].append(frame)
        for (_, facts), frames in alike.items():
            edges = {relation for relation, _, negated in facts if relation.startswith("edge") and not negated}
            columns = max(3, isqrt(len(frames)) + 1)
            if edges:
                columns = 1 if edges & {"edge left", "edge right"} else len(frames)
            for at, frame in enumerate(frames[1:], 1):
                neighbours = [(X, at - 1)] * bool(at % columns) + [(Y, at - columns)] * (at >= columns)
                for axis, other in neighbours:
                    pair = frames[other], frame
                    level = [] if edges else f.in_line(1 - axis, *pair)
                    yield Constraint([f.clear_before(axis, *pair, _gap(frame)) + level])

    def separation(self, bounds: Bounds, of_blocks: bool) -> Iterator[Constraint]:
        """No two things overlap. In a crowd, each constraint must be imposed on `bounds` before the next is taken."""
        contents = ([e for e in self.scene.objects if e.block == block.index] for block in self.scene.blocks)
        for entities in [self.scene.blocks] if of_blocks else contents:
            frames = [self.frames[entity.index] for entity in entities]
            pairs = _unparted(bounds, frames) if self.is_crowded else combinations(range(len(frames)), 2)
            for one, other in pairs:
                pair, container = (frames[one], frames[other]), self.container(entities[one].index)
                yield Constraint(f.apart(*pair, _gap(pair[0])), container)
                yield Constraint(f.apart(*pair, 0), container, is_hard=True)

    def alignment(self, of_blocks: bool) -> Iterator[Constraint]:
        """What is only left of something is drawn level with it, so as to suggest nothing more."""
        for _, one, other in self._pairs(*_PAIRED):
            if one.is_rigid == other.is_rigid != of_blocks:
                yield from (Constraint([f.in_line(axis, one, other)]) for axis in f.AXES)

    def _pairs(self, *relations: str) -> Iterator[tuple[str, Frame, Frame]]:
        seen: Counter[int] = Counter()
        for fact in self.affirmed:
            if fact.relation in relations:
                seen[fact.subject] += 1
                for anchor in () if self.is_crowded and seen[fact.subject] > _EMPHASISED else _anchors(fact):
                    yield fact.relation, self.frames[fact.subject], self.frames[anchor]


def _unparted(bounds: Bounds, frames: list[Frame]) -> Iterator[tuple[int, int]]:
    """The pairs that may overlap and can still be parted, nearest in the list first: that settles most of the rest."""
    if not frames:
        return
    coordinates, (low_offset, high_offset) = np.array(frames).T
    low, high = coordinates.astype(int)
    for one in range(len(frames)):
        other = one
        while other:
            ways = [(slice(other), one), (one, slice(other))]
            gaps = np.array(
                [
                    np.add(bounds.ranges(axis, high[first], low[second]), low_offset[second] - high_offset[first])
                    for axis, (first, second) in product(f.AXES, ways)
                ]
            )
            is_parted, can_part = gaps.max(axis=0) >= 0
            waiting = np.flatnonzero(can_part & ~is_parted)
            if not len(waiting):
                break
            other = int(waiting[-1])
            yield other, one


def _content(fact: Fact) -> tuple[object, ...]:
    return fact.relation, fact.subject, fact.anchor, fact.negated, fact.second_anchor


def _anchors(fact: Fact) -> list[int]:
    return [anchor for anchor in (fact.anchor, fact.second_anchor) if anchor >= 0]


def _sides(fact: Fact) -> list[str]:
    """The edge that a fact names; for a bare "edge" all four, the floor first."""
    named = fact.relation.removeprefix("edge").strip()
    return [named] if named in DIRECTIONS else list(reversed(DIRECTIONS))


def _gap(frame: Frame) -> int:
    return GAP if frame.is_rigid else BLOCK_GAP
