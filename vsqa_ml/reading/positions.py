"""Stage 5: places with no anchor ("ở giữa", "trên cùng", "tiếp theo"), rows and stacks become plain facts."""

from dataclasses import dataclass, field
from itertools import combinations, pairwise
from typing import NamedTuple

from vsqa_ml.reading.scene import OPPOSITE, Entity, Fact

_VERTICAL = ("above", "below")


class Stance(NamedTuple):
    """Where an entity lies among its fellows. `previous` is what was spoken of just before."""

    entity: Entity
    form: str  # relation, extreme, middle or region
    direction: str
    sentence: int
    previous: Entity | None = None
    fronted: bool = False


@dataclass
class Layout:
    """What the story says of the arrangement in one block, or (for blocks) in the picture."""

    kind: str = ""  # stack, column or row
    members: list[Entity] = field(default_factory=list)
    heading: str = ""  # the direction in which "tiếp theo" goes
    sentence: int = 0
    stances: list[Stance] = field(default_factory=list)


def sequence_facts(entities: list[Entity], direction: str, sentence: int) -> list[Fact]:
    """ "từ trái sang phải là X, Y, Z"."""
    return [Fact(direction, later.index, earlier.index, sentence) for earlier, later in pairwise(entities)]


def layout_facts(layout: Layout, fellows: list[Entity], stated: list[Fact]) -> list[Fact]:
    """`fellows` are the objects of the layout's block, or all blocks."""
    facts = [fact for stance in layout.stances for fact in _stance_facts(stance, layout, fellows)]
    facts += [fact for pair in combinations(layout.stances, 2) for fact in _contrast_facts(*pair, layout)]
    levelled = sorted((entity for entity in fellows if entity.level), key=lambda entity: entity.level)
    facts += sequence_facts(levelled, "above", layout.sentence)
    if layout.kind == "stack" or levelled:
        placed = [stance.entity for stance in layout.stances if stance.direction in ("", *_VERTICAL)]
        members = list(dict.fromkeys(layout.members + placed + levelled))
        facts += _stack_facts(members if len(members) > 1 else fellows, stated + facts, layout.sentence)
    return facts


def _stance_facts(stance: Stance, layout: Layout, fellows: list[Entity]) -> list[Fact]:
    entity, direction, sentence = stance.entity, stance.direction, stance.sentence
    circle = layout.members if entity in layout.members and len(layout.members) > 1 else fellows
    others = [other for other in circle if other is not entity]
    if stance.form == "middle":
        facts = [Fact("middle", entity.index, entity.block, sentence)]
        if len(others) == 2 and (layout.kind or entity.is_block):
            facts.append(Fact("between", entity.index, others[0].index, sentence, second_anchor=others[1].index))
        return facts
    facts = [Fact(f"at {direction}", entity.index, entity.block, sentence)] if direction in OPPOSITE else []
    if stance.form == "extreme":
        level = [old.entity for old in layout.stances if (old.form, old.direction) == ("extreme", direction)]
        return facts + [Fact(direction, entity.index, other.index, sentence) for other in others if other not in level]
    if stance.form == "region":
        return facts
    opposed = [old for old in layout.stances if old.direction == OPPOSITE.get(direction)]
    if not stance.fronted and any(old.sentence == sentence for old in opposed):
        return facts  # "một cái ở trên, một cái ở dưới" only sets the two against each other
    previous = stance.previous
    previous = next((old.previous for old in opposed if old.entity is previous and old.fronted), previous)
    anchors = [previous] if previous in fellows and previous is not entity else others if len(others) == 1 else []
    return facts + [Fact(direction, entity.index, anchor.index, sentence) for anchor in anchors if anchor]


def _contrast_facts(first: Stance, second: Stance, layout: Layout) -> list[Fact]:
    """What lies on the left is left of what lies in the middle or on the right."""
    if first.entity is second.entity:
        return []
    sentence = max(first.sentence, second.sentence)
    for one, other in ((first, second), (second, first)):
        chained = one.fronted and one.form == "relation" and one.sentence != other.sentence and not layout.kind
        if one.direction in OPPOSITE and (other.form == "middle" or other.direction == OPPOSITE[one.direction]):
            if not (chained and other.form == "relation"):
                return [Fact(one.direction, one.entity.index, other.entity.index, sentence)]
    return []


def _stack_facts(members: list[Entity], facts: list[Fact], sentence: int) -> list[Fact]:
    """Where the order of a stack is known, each object gets its level and touches the one under it."""
    indices = {member.index for member in members}
    under: dict[int, set[int]] = {index: set() for index in indices}
    for fact in facts:
        if fact.relation == "edge below" and fact.subject in indices and not fact.negated:
            for index in indices - {fact.subject}:
                under[index].add(fact.subject)
        elif fact.relation in _VERTICAL and {fact.subject, fact.anchor} <= indices and not fact.negated:
            upper, lower = (fact.subject, fact.anchor) if fact.relation == "above" else (fact.anchor, fact.subject)
            under[upper].add(lower)
    for middle in indices:
        for index in indices:
            if middle in under[index]:
                under[index] |= under[middle]
    order = sorted(members, key=lambda member: len(under[member.index]))
    if [len(under[member.index]) for member in order] != list(range(len(order))):
        pair = [Fact("touching", order[0].index, order[1].index, sentence)] if len(order) == 2 else []
        return pair
    for level, member in enumerate(order, 1):
        member.level = level
    return sequence_facts(order, "above", sentence) + sequence_facts(order, "touching", sentence)
