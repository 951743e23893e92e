"""The order of a row or a stack: what holds in every line-up that fits all that the story says of it."""

from collections.abc import Callable, Iterator
from itertools import combinations, permutations

from vsqa_ml.reading.reference.discourse import Discourse, Entities, Position
from vsqa_ml.reading.scene import AXIS, OPPOSITE

_LONGEST = 6  # members; the line-ups grow as the factorial

Places = dict[int, int]  # each member's place, counted from 0
Constraint = Callable[[Places], bool]


def settle_order(state: Discourse, members: Entities, onward: str, touching: bool) -> None:
    if not 1 < len(members) <= _LONGEST:
        return
    constraints = [*_of_facts(state, members, onward, touching), *_of_positions(state, members, onward)]
    candidates = (dict(zip(members, order, strict=True)) for order in permutations(range(len(members))))
    line_ups = [places for places in candidates if all(holds(places) for holds in constraints)]
    for one, other in combinations(members, 2):
        if _is_twin(state, one, other):  # nothing tells them apart, so either may be called the first
            line_ups = [places for places in line_ups if places[one] < places[other]] or line_ups
    for earlier, later in permutations(members, 2) if line_ups else ():
        if all(places[earlier] < places[later] for places in line_ups):
            state.order(onward, later, earlier)


def _is_twin(state: Discourse, one: int, other: int) -> bool:
    def said_of(index: int) -> set[object]:
        facts = (fact for fact in state.facts if index in fact[1:3] and {one, other} != {*fact[1:3]})
        ends = {(f.relation, f.negated, f.subject == index, f.subject + f.anchor - index) for f in facts}
        return ends | {each[1:3] + (each.level,) for each in state.positions if each.entity == index}

    return state.entities[one][:5] == state.entities[other][:5] and said_of(one) == said_of(other)


def _of_facts(state: Discourse, members: Entities, onward: str, touching: bool) -> Iterator[Constraint]:
    for a, b in permutations(members, 2):
        if state.knows(onward, b, a):
            yield _before(a, b)
        if touching and state.knows("touching", a, b):
            yield _adjacent(a, b)
    for fact in state.facts:
        if fact.relation == "between" and not fact.negated and {*fact[1:3], fact.second_anchor} <= {*members}:
            yield _between(fact.subject, fact.anchor, fact.second_anchor)
        elif fact.relation == "edge below" and touching and not fact.negated and fact.subject in members:
            if sum(each.relation == fact.relation and each.subject in members for each in set(state.facts)) == 1:
                yield _among(fact.subject, range(1))


def _of_positions(state: Discourse, members: Entities, onward: str) -> Iterator[Constraint]:
    own = [e for e in state.positions if e.entity in members and AXIS.get(e.direction, AXIS[onward]) == AXIS[onward]]
    for position in own:
        alike = {each.entity for each in own if each[1:3] == position[1:3]}
        if not position.peers or len(alike) > 1:
            yield _among(position.entity, _places_of(position, len(alike), len(members), onward))


def _places_of(position: Position, sharing: int, length: int, onward: str) -> range:
    """ "hai hình trên cùng" share the last two places."""
    if position.form == "middle":
        return range(1, length - 1)
    if position.form == "level":
        place = position.level - 1 if position.direction == onward else length - position.level
        return range(place, place + 1)
    return range(sharing) if position.direction == OPPOSITE[onward] else range(length - sharing, length)


def _before(one: int, other: int) -> Constraint:
    return lambda places: places[one] < places[other]


def _adjacent(one: int, other: int) -> Constraint:
    return lambda places: abs(places[one] - places[other]) == 1


def _between(inner: int, one: int, other: int) -> Constraint:
    return lambda places: (places[one] < places[inner]) == (places[inner] < places[other])


def _among(index: int, allowed: range) -> Constraint:
    return lambda places: places[index] in allowed
