"""Places with no anchor ("ở giữa", "trên cùng", "tiếp theo"), rows and stacks become plain facts."""

from dataclasses import dataclass, field
from itertools import combinations, pairwise
from typing import NamedTuple

from vsqa_ml.reading.facts.stacks import stack_facts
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
    is_whole: bool = False  # "mỗi khối có một tháp": announced before any member, it is all that the block has
    on_floor: bool = False  # the stack stands on its block's bottom edge
    heading: str = ""  # the direction in which "tiếp theo" goes
    sentence: int = 0
    stances: list[Stance] = field(default_factory=list)


def sequence_facts(entities: list[Entity], direction: str, sentence: int) -> list[Fact]:
    """ "từ trái sang phải là X, Y, Z"."""
    return [Fact(direction, later.index, earlier.index, sentence) for earlier, later in pairwise(entities)]


def at_position(members: list[Entity], direction: str, facts: list[Fact]) -> list[Entity]:
    """Of a row or stack already ordered, the member at one end or, with no direction, those in the middle."""
    indices = {member.index for member in members}
    passes: dict[int, set[str]] = {index: set() for index in indices}
    for fact in facts:
        if fact.relation in OPPOSITE and {fact.subject, fact.anchor} <= indices and not fact.negated:
            passes[fact.subject].add(fact.relation)
            passes[fact.anchor].add(OPPOSITE[fact.relation])
    if not direction:
        return [
            member for member in members if any(OPPOSITE[way] in passes[member.index] for way in passes[member.index])
        ]
    return [m for m in members if direction in passes[m.index] and OPPOSITE[direction] not in passes[m.index]]


def extreme_facts(layout: Layout) -> list[Fact]:
    """What "ngoài cùng bên trái" says of the members known so far."""
    extremes = [stance for stance in layout.stances if stance.form == "extreme"]
    return [fact for stance in extremes for fact in _stance_facts(stance, layout, layout.members)]


def layout_facts(layout: Layout, fellows: list[Entity], stated: list[Fact]) -> list[Fact]:
    """`fellows` are the objects of the layout's block, or all blocks."""
    if layout.kind == "stack" and fellows and fellows[0].is_block:
        layout.kind = "column"  # stacked blocks need not touch, and their objects do not
    if layout.kind == "stack":
        layout.members = _stack_members(layout, fellows, stated)
    facts = [fact for stance in layout.stances for fact in _stance_facts(stance, layout, fellows)]
    facts += [fact for pair in combinations(layout.stances, 2) for fact in _contrast_facts(*pair, layout)]
    said = {(fact.relation, fact.subject, fact.anchor) for fact in stated}
    said |= {(OPPOSITE[way], anchor, subject) for way, subject, anchor in said if way in OPPOSITE}
    facts = [fact for fact in facts if (OPPOSITE.get(fact.relation), fact.subject, fact.anchor) not in said]
    if layout.kind == "stack":
        facts += stack_facts(layout.members, stated + facts, layout.sentence)
        lowest = [member for member in layout.members if layout.on_floor and member.level == 1]
        facts += [Fact("edge below", member.index, member.block, layout.sentence) for member in lowest]
    return facts + [Fact(f"in {layout.kind}", m.index, m.block, layout.sentence) for m in layout.members if layout.kind]


def _stack_members(layout: Layout, fellows: list[Entity], stated: list[Fact]) -> list[Entity]:
    """Those announced as the stack; else those placed in it one by one; else the whole block."""
    indices = {entity.index for entity in fellows}
    if len(layout.members) > 1 and not layout.is_whole:
        return layout.members
    if layout.is_whole and not any(f.relation in ("left", "right", "far") and f.subject in indices for f in stated):
        return fellows
    placed = {stance.entity.index for stance in layout.stances if stance.direction in ("", *_VERTICAL)}
    placed |= {end for fact in stated if fact.relation in _VERTICAL for end in (fact.subject, fact.anchor)}
    members = [entity for entity in fellows if entity.index in placed or entity.level or entity in layout.members]
    return members if len(members) > 1 else fellows


def _stance_facts(stance: Stance, layout: Layout, fellows: list[Entity]) -> list[Fact]:
    entity, direction, sentence = stance.entity, stance.direction, stance.sentence
    circle = layout.members if entity in layout.members and len(layout.members) > 1 else fellows
    others = [other for other in circle if other is not entity]
    if stance.form == "middle":
        facts = [Fact("middle", entity.index, entity.block, sentence)]
        if len(others) == 2 and (entity in layout.members or entity.is_block):
            facts.append(Fact("between", entity.index, others[0].index, sentence, second_anchor=others[1].index))
        return facts
    facts = [Fact(f"at {direction}", entity.index, entity.block, sentence)] if direction in OPPOSITE else []
    if stance.form == "extreme":
        level = [old.entity for old in layout.stances if (old.form, old.direction) == ("extreme", direction)]
        return facts + [Fact(direction, entity.index, other.index, sentence) for other in others if other not in level]
    if stance.form == "region":
        return facts
    opposed = [old for old in layout.stances if old.direction == OPPOSITE.get(direction)]
    previous = next((old.previous for old in opposed if old.entity is stance.previous), stance.previous)
    flanks = previous is not None and previous.sentence == sentence and not entity.is_block  # "X, với Y ở bên trái"
    if not stance.fronted and not flanks and any(old.sentence == sentence for old in opposed):
        return facts  # "một cái ở trên, một cái ở dưới" only sets the two against each other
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
