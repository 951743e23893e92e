"""What follows from the stated facts. Nothing here looks at coordinates."""

from collections.abc import Iterable
from typing import NamedTuple

from vsqa_ml.generation.world import (
    CONVERSE,
    DIRECTIONS,
    OPPOSITE,
    RELATIONS,
    TOUCH,
    Block,
    Entity,
    Scene,
    Thing,
    Traits,
)

# Ordered so that "and" is min, "or" is max and "not" is YES minus the value.
NO, DK, YES = 0, 1, 2


class Fact(NamedTuple):
    subject: Entity
    relation: str
    anchor: Entity
    denied: bool = False


class EdgeFact(NamedTuple):
    thing: Thing
    side: str
    denied: bool = False


def verdict(holds: bool) -> int:
    return YES if holds else NO


def fits(thing: Thing, wanted: Traits) -> int:
    """DK where the description names a size and the story gave none."""
    shape, colour, size = thing.traits
    if (wanted.shape and wanted.shape != shape) or (wanted.colour and wanted.colour != colour):
        return NO
    if not wanted.size or wanted.size == size:
        return YES
    return NO if size else DK


def at_least(count: int, values: list[int]) -> int:
    if values.count(YES) >= count:
        return YES
    return NO if len(values) - values.count(NO) < count else DK


def exactly(count: int, values: list[int]) -> int:
    return min(at_least(count, values), YES - at_least(count + 1, values))


class Knowledge:
    """The closure of a story's facts: per relation and subject, a bit set of anchors."""

    def __init__(self, scene: Scene, facts: Iterable[Fact | EdgeFact]) -> None:
        size = len(scene.blocks) + len(scene.things)
        self._holds = {relation: [0] * size for relation in RELATIONS}
        self._denied = {relation: [0] * size for relation in RELATIONS}
        stated = list(facts)
        self._edges = {fact for fact in stated if isinstance(fact, EdgeFact)}
        relations = [fact for fact in stated if isinstance(fact, Fact)]
        for fact in relations:
            if not fact.denied:
                self._add(fact.subject, fact.relation, fact.anchor)
        for thing, side, denied in self._edges:
            for other in () if denied else thing.block.things:
                if (other, side, False) not in self._edges:
                    self._add(thing, side, other)
        denials = [fact[:3] for fact in relations if fact.denied]
        for direction in DIRECTIONS:
            level = [(a, b) for a, way, b in denials if way == direction and (a, OPPOSITE[way], b) in denials]
            for first, second in level * len(level):  # repeated, as one pair may be level with another
                _share(self._holds[direction], first.number, second.number)
            _close(self._holds[direction])
        for fact in relations:
            if fact.denied:
                self._deny(fact.subject, fact.relation, fact.anchor)
                self._deny(fact.anchor, CONVERSE[fact.relation], fact.subject)

    def relations(self, subject: Entity, anchor: Entity) -> list[str]:
        """The relations that follow, in the order of FR's labels."""
        return [relation for relation in RELATIONS if self._holds[relation][subject.number] >> anchor.number & 1]

    def truth(self, subject: Thing, relation: str, anchor: Entity) -> int:
        row, bit = subject.number, 1 << anchor.number
        if self._holds[relation][row] & bit:
            return YES
        if subject is anchor or self._denied[relation][row] & bit:
            return NO
        if relation == TOUCH:
            return NO if isinstance(anchor, Thing) and anchor.block is not subject.block else DK
        return NO if self._holds[OPPOSITE[relation]][row] & bit else DK

    def touches_edge(self, thing: Thing, side: str | None) -> int:
        """A side of None asks about any edge."""
        if side is None:
            return max(self.touches_edge(thing, each) for each in DIRECTIONS)
        if (thing, side, False) in self._edges:
            return YES
        ruled_out = (thing, side, True) in self._edges or (thing, OPPOSITE[side], False) in self._edges
        return NO if ruled_out or any(self.truth(other, side, thing) == YES for other in thing.block.things) else DK

    def _add(self, subject: Entity, relation: str, anchor: Entity) -> None:
        for one in _with_contents(subject):
            for other in _with_contents(anchor):
                self._holds[relation][one.number] |= 1 << other.number
                self._holds[CONVERSE[relation]][other.number] |= 1 << one.number

    def _deny(self, subject: Entity, relation: str, anchor: Entity) -> None:
        """A denied direction also denies every step that would complete a chain from subject to anchor."""
        subjects, anchors = 1 << subject.number, 1 << anchor.number
        if relation in DIRECTIONS:
            subjects |= self._holds[relation][subject.number]
            anchors |= self._holds[CONVERSE[relation]][anchor.number]
        for number in range(subjects.bit_length()):
            if subjects >> number & 1:
                self._denied[relation][number] |= anchors


def _with_contents(entity: Entity) -> list[Entity]:
    return [entity, *entity.things] if isinstance(entity, Block) else [entity]


def _share(rows: list[int], one: int, other: int) -> None:
    """Two things that lie neither way of each other on an axis stand alike to all others on it."""
    both = 1 << one | 1 << other
    rows[one] = rows[other] = rows[one] | rows[other]
    rows[:] = [row | both if row & both else row for row in rows]


def _close(rows: list[int]) -> None:
    for middle, onward in enumerate(rows):
        if onward:
            for number, row in enumerate(rows):
                if row >> middle & 1:
                    rows[number] = row | onward
