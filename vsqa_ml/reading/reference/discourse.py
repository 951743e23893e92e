"""One reading of the story so far."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from vsqa_ml import limits
from vsqa_ml.errors import InputError
from vsqa_ml.reading.meaning import Noun, Place
from vsqa_ml.reading.scene import CONTRARY, GUESSED, OPPOSITE, SIZES, Fact
from vsqa_ml.reading.weights import score_of

Entities = tuple[int, ...]
_MEMORY = 12  # mentions, groups and statements that a later one can point back to
_SYMMETRIC = ("near", "far", "touching", "level", "plumb")


class Referent(NamedTuple):
    is_block: bool
    shape: str = ""
    colour: str = ""
    size: str = ""
    name: str = ""
    block: int = -1
    ordinal: int = 0
    sentence: int = 0
    is_singled_out: bool = True  # False for a member of "ba hình tròn" until a phrase picks it
    is_assumed: bool = False  # first spoken of as if already known
    is_everyday: bool = False
    narrowed: int = 0  # how often "hai trong số đó" has picked it with others
    is_housed: bool = False  # the story names its block; otherwise it went into the one being described


class Mention(NamedTuple):
    entities: Entities
    is_subject: bool
    sentence: int


class Group(NamedTuple):
    """Things spoken of together, in order: a numeral's members, a list, or the two ends of a relation."""

    members: Entities
    origin: str  # numeral, list or pair
    sentence: int


class Statement(NamedTuple):
    place: Place
    figures: Entities
    grounds: Entities
    sentence: int
    traits: Noun | None = None


class Position(NamedTuple):
    """Where an entity lies among its peers, with nothing named to compare it with."""

    entity: int
    form: str  # relation, extreme, middle or level
    direction: str
    sentence: int
    level: int = 0
    peers: Entities = ()  # those that it is compared with, where a group says which


class Arrangement(NamedTuple):
    kind: str  # stack, column or row
    block: int  # -1 for the blocks themselves
    members: Entities
    sentence: int


class Step(NamedTuple):
    """One choice, with the steps before it."""

    before: "Step | None"
    sentence: int
    features: tuple[str, ...]
    noun: Noun | None = None
    entities: Entities = ()
    rank: int = -1  # of the parse, where that is the choice


class Discourse:
    """Every field but `found` is immutable, so that a copy is cheap and shares its past."""

    def __init__(self, has_shapes: bool) -> None:
        self.has_shapes = has_shapes  # whether the story speaks of geometric shapes anywhere
        self.is_correcting = False
        self.score = self.bonus = 0.0
        self.step: Step | None = None
        self.before: Discourse | None = None  # as it was after the last sentence
        self.sentence = 0
        self.focus = -1  # the block being described
        self.heading = ""  # the direction in which "tiếp theo" goes
        self.entities: tuple[Referent, ...] = ()
        self.facts: tuple[Fact, ...] = ()
        self.beyond: dict[str, tuple[int, ...]] = {"left": (), "above": ()}  # by entity, the set further that way
        self.mentions: tuple[Mention, ...] = ()
        self.groups: tuple[Group, ...] = ()
        self.statements: tuple[Statement, ...] = ()
        self.positions: tuple[Position, ...] = ()
        self.arrangements: tuple[Arrangement, ...] = ()
        self.defaults: tuple[tuple[int, Noun], ...] = ()  # "toàn hình tròn": a block, and what its objects are like
        self.ruled_out: frozenset[tuple[int, int]] = frozenset()  # objects, with blocks that they are not in
        self.may_be_empty: frozenset[int] = frozenset()  # blocks said to be empty, or to lack something
        self.resting: tuple[Fact, ...] = ()
        self.found: dict[int, Entities] = {}  # the nouns of the current sentence

    def copy(self) -> "Discourse":
        twin = Discourse.__new__(Discourse)
        twin.__dict__ = {**self.__dict__, "found": dict(self.found)}
        return twin

    def note(self, features: tuple[str, ...], noun: Noun | None = None, entities: Entities = ()) -> None:
        if features or noun:
            self.score += score_of(features)
            self.step = Step(self.step, self.sentence, features, noun, entities)

    def of(self, nouns: tuple[int, ...]) -> Entities:
        if len(nouns) < 2:
            return self.found.get(nouns[0], ()) if nouns else ()
        return tuple(dict.fromkeys([entity for noun in nouns for entity in self.found.get(noun, ())]))

    def topic(self, others: Entities = ()) -> Entities:
        """A clause without a subject goes on about the last one."""
        subjects = (m.entities for m in reversed(self.mentions) if m.is_subject and set(m.entities).isdisjoint(others))
        return next(subjects, ())

    def peers(self, block: int) -> list[int]:
        """The objects of a block; for -1, the blocks (and objects that have none yet)."""
        return [index for index, entity in enumerate(self.entities) if entity.block == block]

    def empty_blocks(self) -> list[int]:
        filled = {entity.block for entity in self.entities}
        return [index for index, entity in enumerate(self.entities) if entity.is_block and index not in filled]

    def home_of(self, index: int) -> int:
        return index if self.entities[index].is_block else self.entities[index].block

    def add(self, referent: Referent, count: int) -> Entities:
        start = len(self.entities)
        if start + count > limits.ENTITIES:
            raise InputError(f"the story has more blocks and objects than the limit of {limits.ENTITIES}")
        self.entities += (referent,) * count
        self.beyond = {way: (*table, *[0] * count) for way, table in self.beyond.items()}
        return tuple(range(start, start + count))

    def change(self, index: int, **fields: object) -> None:
        changed = self.entities[index]._replace(**fields)  # type: ignore[arg-type]
        self.entities = (*self.entities[:index], changed, *self.entities[index + 1 :])

    def describe(self, index: int, noun: Noun, overwrite: bool = False) -> None:
        """A noun tells the traits that are not known yet."""
        entity = self.entities[index]
        if entity.is_block or entity[1:4] == noun[1:4]:
            return
        pairs = zip(entity[1:4], noun[1:4], strict=True)
        shape, colour, size = (said if said and (overwrite or _is_open(known)) else known for known, said in pairs)
        if (shape, colour, size) != entity[1:4]:
            self.change(index, shape=shape, colour=colour, size=size)

    def deny(self, index: int, noun: Noun) -> None:
        """That an object lacks a colour or a size is a fact, while its own is not known."""
        for trait in ("colour", "size"):
            if getattr(noun, trait) and not getattr(self.entities[index], trait):
                self.state(f"{trait} {getattr(noun, trait)}", index, -1, negated=True)

    def mention(self, entities: Entities, is_subject: bool) -> None:
        self.mentions = (*self.mentions[-_MEMORY:], Mention(entities, is_subject, self.sentence))

    def group(self, members: Entities, origin: str) -> None:
        """A group spoken of again is the latest, and keeps its origin."""
        origin = next((group.origin for group in self.groups if group.members == members), origin)
        others = [group for group in self.groups if group.members != members]
        pairs = [group for group in others if group.origin == "pair"][:-3]
        kept = [group for group in others if group not in pairs]
        self.groups = (*kept[-_MEMORY:], Group(members, origin, self.sentence))

    def say(self, statement: Statement) -> None:
        self.statements = (*self.statements[-_MEMORY:], statement)

    def knows(self, relation: str, subject: int, anchor: int) -> bool:
        if relation in OPPOSITE:
            if relation not in self.beyond:
                relation, subject, anchor = OPPOSITE[relation], anchor, subject
            return bool(self.beyond[relation][anchor] >> subject & 1)
        ends = ((subject, anchor), (anchor, subject)) if relation in _SYMMETRIC else ((subject, anchor),)
        return any(f[0] == relation and (f[1], f[2]) in ends and not f.negated for f in self.facts)

    def refutes(self, relation: str, subject: int, anchor: int) -> bool:
        if relation == "larger":
            first, second = self.entities[subject].size, self.entities[anchor].size
            is_sized = first in SIZES and second in SIZES
            return SIZES.index(first) <= SIZES.index(second) if is_sized else self.knows(relation, anchor, subject)
        return relation in CONTRARY and self.knows(CONTRARY[relation], subject, anchor)

    def state(self, relation: str, subject: int, anchor: int, negated: bool = False) -> None:
        self.facts += (Fact(relation, subject, anchor, self.sentence, negated),)
        if relation in OPPOSITE and not negated:
            self._close(relation, subject, anchor)

    def order(self, direction: str, subject: int, anchor: int) -> None:
        """What a layout implies, unless the story has settled it."""
        if not self.knows(direction, subject, anchor) and not self.refutes(direction, subject, anchor):
            self.state(direction, subject, anchor)

    def _close(self, direction: str, subject: int, anchor: int) -> None:
        if direction not in self.beyond:
            direction, subject, anchor = OPPOSITE[direction], anchor, subject
        table = self.beyond[direction]
        gained = table[subject] | 1 << subject
        closed = [
            further | gained if at == anchor or further >> anchor & 1 else further for at, further in enumerate(table)
        ]
        self.beyond = {**self.beyond, direction: tuple(closed)}

    def replace_facts(self, facts: Iterable[Fact]) -> None:
        self.facts, self.beyond = tuple(facts), dict.fromkeys(self.beyond, (0,) * len(self.entities))
        for fact in self.facts:
            if fact.relation in OPPOSITE and not fact.negated:
                self._close(*fact[:3])


def _is_open(trait: str) -> bool:
    return not trait or trait[0] == GUESSED


def compare(entity: Referent, noun: Noun) -> tuple[int, int, int]:
    """How many of the noun's traits the entity is known to have, is known not to have, and has yet to be given."""
    return _compare(entity[1:4], noun[1:4])


def fits(entity: Referent, noun: Noun) -> bool:
    """It is known to have every trait of the noun."""
    return compare(entity, noun)[1:] == (0, 0)


@lru_cache(maxsize=10_000)
def _compare(own: tuple[str, str, str], wanted: tuple[str, str, str]) -> tuple[int, int, int]:
    shared = clashes = added = 0
    for known, said in zip(own, wanted, strict=True):
        if not said:
            continue
        is_short = f"{known} ".startswith(f"{said} ") or (
            known and f"{said} ".startswith(f"{known} ")
        )  # "túi vải", "túi"
        if is_short or (known, said) == ("green", "blue"):  # "xanh" is short for "xanh lá" too
            shared += 1
        elif said[0] != GUESSED:
            added, clashes = (added + 1, clashes) if _is_open(known) else (added, clashes + 1)
    return shared, clashes, added
