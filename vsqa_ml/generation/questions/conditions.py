"""Spatial conditions that a question puts on a thing: their truth, their words and the reasoning they take."""

from collections.abc import Sequence
from dataclasses import dataclass

from vsqa_ml.generation.logic import DK, YES
from vsqa_ml.generation.places import denial, predicate
from vsqa_ml.generation.questions.asker import Asker, Kind
from vsqa_ml.generation.world import (
    CONVERSE,
    DIRECTIONS,
    FAR,
    OPPOSITE,
    RELATIONS,
    TOUCH,
    Block,
    Entity,
    Relations,
    Thing,
)

ANCHORINGS = {"the": 10, "any": 5, "all": 2, "both": 1, "block": 1}


@dataclass(frozen=True, slots=True)
class Condition:
    relations: Relations
    anchoring: str  # a key of ANCHORINGS
    anchors: Sequence[Entity]
    kind: Kind | None = None  # what "any" and "all" range over

    def truth(self, asker: Asker, subject: Thing) -> int:
        truth, first, last = asker.knowledge.truth, self.relations[0], self.relations[-1]
        values = [truth(subject, first, anchor) for anchor in self.anchors]
        if last != first:
            values = list(map(min, values, [truth(subject, last, anchor) for anchor in self.anchors]))
        return max(values) if self.anchoring == "any" else min(values)

    def suits(self, asker: Asker, subjects: Sequence[Thing]) -> bool:
        """False where readers could fairly disagree: a subject among its own anchors, or touching against far."""
        if self.anchoring != "any" and any(subject in self.anchors for subject in subjects):
            return False
        if self.anchoring == "block" and any(subject.block in self.anchors for subject in subjects):
            return False
        rival = {TOUCH: FAR, FAR: TOUCH}.get(self.relations[0])
        return not rival or all(asker.knowledge.truth(s, rival, a) != YES for s in subjects for a in self.anchors)

    def words(self, asker: Asker, subjects: Sequence[Thing] = (), negated: bool = False, asked: bool = False) -> str:
        """nằm bên trái tất cả các hình tròn. `asked` is for "có ... không", which allows "nào"."""
        things, first = [anchor for anchor in self.anchors if isinstance(anchor, Thing)], self.anchors[0]
        if isinstance(first, Block):
            anchor = asker.style.block(first)
        elif self.kind is None:
            anchor = "cả {} và {}".format(*asker.names(*things)) if self.anchoring == "both" else asker.name(first)
        elif self.anchoring == "all":
            anchor = f"{asker.style.word('all')} {asker.describe(self.kind)}"
        else:
            anchor = _any_of(asker, self.kind, any(subject in things for subject in subjects), negated, asked)
        if negated:
            return denial(asker.style, self.relations, anchor)
        return predicate(asker.style, self.relations, anchor, self.anchoring == "the" and anchor.count(" ") < 6)

    def reasoning(self, asker: Asker, subjects: Sequence[Thing]) -> list[str]:
        if self.kind or len(subjects) > 1 or len(self.anchors) > 1:
            return ["quantifier"]
        contraries = [OPPOSITE[relation] for relation in self.relations if relation in OPPOSITE]
        return steps(asker, subjects[0], [*self.relations, *contraries], self.anchors[0])


def draw_condition(asker: Asker, subject: Thing, anchor: Thing, lean: int, in_block: float = 0.3) -> Condition:
    """A condition built round `anchor`, whose truth for `subject` leans towards YES, NO or DK."""
    dice = asker.dice
    relations, anchoring = _draw_relations(asker, subject, anchor, lean), dice.weighted(ANCHORINGS)
    if anchoring in ("any", "all"):
        kind = asker.kind_of(anchor, in_block)
        return Condition(relations, anchoring if len(kind.members) > 1 else "any", kind.members, kind)
    if anchoring == "both" and (other := dice.pick(asker.nameable)) is not anchor:
        return Condition(relations, "both", (anchor, other))
    if anchoring == "block" and relations[0] in DIRECTIONS:
        return Condition(relations, "block", (anchor.block,))
    return Condition(relations, "the", (anchor,))


def steps(asker: Asker, subject: Thing, relations: Sequence[str], anchor: Entity) -> list[str]:
    """How those of `relations` that hold come to be known."""
    found = set()
    for relation in relations:
        if asker.knowledge.truth(subject, relation, anchor) != YES:
            continue
        if (subject, relation, anchor, False) in asker.stated:
            found.add("stated")
        elif (anchor, CONVERSE[relation], subject, False) in asker.stated:
            found.add("converse" if relation in DIRECTIONS else "symmetry")
        elif anchor not in subject.block.things:
            found.add("inheritance")
        elif (subject, relation, False) in asker.stated or (anchor, CONVERSE[relation], False) in asker.stated:
            found.add("edge")
        else:
            found.add("transitivity")
    return sorted(found)


def _draw_relations(asker: Asker, subject: Thing, anchor: Thing, lean: int) -> Relations:
    dice = asker.dice
    fitting = [relation for relation in RELATIONS if asker.knowledge.truth(subject, relation, anchor) == lean]
    if lean != YES and subject.block is not anchor.block and dice.chance(0.7):
        # Distances across blocks are easy to settle or to leave open, and would swamp the directions.
        fitting = [relation for relation in fitting if relation in DIRECTIONS]
    first = dice.pick(fitting or DIRECTIONS)
    if dice.chance(0.25 if lean != DK else 0.1):
        known = asker.knowledge.relations(subject, anchor)
        second = dice.pick([relation for relation in known if relation not in (first, OPPOSITE.get(first))] or [first])
        if second != first and (first in DIRECTIONS or second in DIRECTIONS):
            return (first, second) if second in DIRECTIONS else (second, first)
    return (first,)


def _any_of(asker: Asker, kind: Kind, includes_subject: bool, negated: bool, asked: bool) -> str:
    """một hình tròn; bất kỳ hình tròn nào khác trong khối A"""
    noun, where = asker.style.noun(kind.traits), asker.within(kind.block) if kind.block else ""
    other = " khác" if includes_subject else ""
    if negated or (asked and asker.dice.chance(0.4)):
        return f"{asker.dice.one_of('', 'bất kỳ ')}{noun} nào{other}{where}"
    return f"{asker.dice.one_of('một', 'một', 'một', 'ít nhất một')} {noun}{other}{where}"
