"""The order of a stack, worked out from whatever the story says of its members."""

from collections.abc import Mapping
from itertools import pairwise, permutations

from vsqa_ml.reading.scene import Entity, Fact

_SEARCHED = 6  # members; a taller stack is ordered only where the story leaves no choice at any step


def stack_facts(members: list[Entity], facts: list[Fact], sentence: int) -> list[Fact]:
    """Each object touches the one under it. Where several orders fit, only what all of them share is stated."""
    indices = {member.index for member in members}
    told = [f for f in facts if f.subject in indices and (f.anchor in indices or f.relation.startswith("edge"))]
    tried = permutations(members) if len(members) <= _SEARCHED else [_by_height(members, told)]
    orders = [order for order in tried if _allows(order, told)]
    if not orders:
        return []
    if len({tuple((member.shape, member.colour, member.size) for member in order) for order in orders}) == 1:
        orders = orders[:1]  # they differ only in which of two like objects is which
    for level, member in enumerate(orders[0], 1):
        member.level = level if all(order[level - 1] is member for order in orders) else 0
    neighbours = set.intersection(*({frozenset(pair) for pair in pairwise(order)} for order in orders))
    found = []
    for position, lower in enumerate(orders[0]):
        for upper in orders[0][position + 1 :]:
            if frozenset((lower, upper)) in neighbours:
                found.append(Fact("touching", upper.index, lower.index, sentence))
            is_next = len(orders) > 1 or upper is orders[0][position + 1]
            if is_next and all(order.index(upper) > order.index(lower) for order in orders):
                found.append(Fact("above", upper.index, lower.index, sentence))
    return found


def _by_height(members: list[Entity], told: list[Fact]) -> tuple[Entity, ...]:
    under: dict[int, set[int]] = {member.index: set() for member in members}
    for fact in told:
        if fact.relation in ("above", "below") and not fact.negated:
            upper, lower = (fact.subject, fact.anchor) if fact.relation == "above" else (fact.anchor, fact.subject)
            under[upper].add(lower)
    for middle in under:
        for lowers in under.values():
            lowers |= under[middle] if middle in lowers else set()
    is_total = len({len(lowers) for lowers in under.values()}) == len(members)
    return tuple(sorted(members, key=lambda member: len(under[member.index]))) if is_total else ()


def _allows(order: tuple[Entity, ...], told: list[Fact]) -> bool:
    levels = {member.index: level for level, member in enumerate(order, 1)}
    placed = all(member.level in (0, level, level - len(order) - 1) for level, member in enumerate(order, 1))
    return bool(order) and placed and all(_holds(fact, levels) in (None, not fact.negated) for fact in told)


def _holds(fact: Fact, levels: Mapping[int, int]) -> bool | None:
    """None where the fact has no bearing on the order."""
    own, other = levels[fact.subject], levels.get(fact.anchor, 0)
    if fact.relation == "between" and fact.second_anchor in levels:
        return (own - other) * (own - levels[fact.second_anchor]) < 0
    if fact.relation.startswith("edge"):
        return None if fact.negated else {"edge below": own == 1, "edge above": own == len(levels)}.get(fact.relation)
    return {"above": own > other, "below": own < other, "touching": abs(own - other) == 1}.get(fact.relation)
