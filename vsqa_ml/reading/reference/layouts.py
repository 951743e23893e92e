"""Once a story has named everything, its positions, rows and stacks become plain facts."""

from itertools import combinations, pairwise, permutations

from vsqa_ml.reading.reference.discourse import Arrangement, Discourse, Position
from vsqa_ml.reading.reference.lines import settle_order
from vsqa_ml.reading.reference.positions import rivals_of
from vsqa_ml.reading.scene import AXIS, OPPOSITE, Fact

_TALLEST = 10  # stack for which it is spelled out that members with one between them do not touch


def spell_out(state: Discourse) -> None:
    state.arrangements = tuple(_with_members(state, each) for each in _merged(state.arrangements))
    for position in state.positions:
        state.sentence = position.sentence
        _place(state, position)
    for first, second in combinations(dict.fromkeys(state.positions), 2):
        state.sentence = second.sentence
        if second.entity in rivals_of(state, first.entity):
            _contrast(state, first, second)
            _contrast(state, second, first)
    for arrangement in state.arrangements:
        state.sentence = arrangement.sentence
        _line_up(state, arrangement)


def _merged(arrangements: tuple[Arrangement, ...]) -> list[Arrangement]:
    """A block has one arrangement, however many sentences tell of it; a column that is also a stack is a stack."""
    by_block: dict[int, Arrangement] = {}
    for each in arrangements:
        known = by_block.setdefault(each.block, each)
        kind = "stack" if "stack" in (known.kind, each.kind) else known.kind
        by_block[each.block] = known._replace(kind=kind, members=tuple(dict.fromkeys(known.members + each.members)))
    return list(by_block.values())


def _with_members(state: Discourse, arrangement: Arrangement) -> Arrangement:
    """Those announced as the stack; else those placed in it one by one; else the whole block."""
    peers = state.peers(arrangement.block)
    if arrangement.block < 0:  # stacked blocks need not touch, and their objects do not
        arrangement = arrangement._replace(kind="column" if arrangement.kind == "stack" else arrangement.kind)
    if len(arrangement.members) > 1:
        return arrangement
    axis = "across" if arrangement.kind == "row" else "upright"
    placed = {each.entity for each in state.positions if AXIS.get(each.direction, axis) == axis}
    placed.update(end for fact in state.facts if AXIS.get(fact.relation) == axis for end in fact[1:3])
    aside = {f.subject for f in state.facts if f.relation in ("left", "right", "far") and axis == "upright"}
    members = [peer for peer in peers if peer in placed or peer not in aside]
    return arrangement._replace(members=tuple(members if len(members) > 1 else peers))


def _place(state: Discourse, position: Position) -> None:
    index, form, direction = position[:3]
    rivals, block = rivals_of(state, index), state.entities[index].block
    is_in_line = state.entities[index].is_block or any(index in each.members for each in state.arrangements)
    if form == "middle":
        state.state("middle", index, block)
        if len(rivals) == 2 and is_in_line:
            state.facts += (Fact("between", index, rivals[0], state.sentence, False, rivals[1]),)
        return
    if form == "level":
        ends = [OPPOSITE[direction]] * (position.level == 1) + [direction] * (position.level == len(rivals) + 1)
        for end in ends:
            _place(state, Position(index, "extreme", end, position.sentence))
        return
    state.state(f"at {direction}", index, block)
    level = {each.entity for each in state.positions if each[1:3] == (form, direction)}
    rivals = list(position.peers) or rivals
    for rival in rivals if form == "extreme" or len(rivals) == 1 else ():
        if rival not in level:
            state.order(direction, index, rival)


def _contrast(state: Discourse, one: Position, other: Position) -> None:
    """What lies on the left is left of what lies in the middle or on the right."""
    if one.form == "level":
        if other[1:3] == one[1:3] and one.level > other.level:
            state.order(one.direction, one.entity, other.entity)
    elif one.direction and other.form != "level" and other.direction in ("", OPPOSITE[one.direction]):
        state.order(one.direction, one.entity, other.entity)


def _line_up(state: Discourse, arrangement: Arrangement) -> None:
    """In a stack, each object touches the one under it, once their order is known."""
    kind, block, members = arrangement[:3]
    for member in members:
        state.state(f"in {kind}", member, block)
    onward = "right" if kind == "row" else "above"
    settle_order(state, members, onward, kind == "stack")
    for lower, upper in pairwise(sorted(members, key=lambda one: sum(state.knows(onward, one, m) for m in members))):
        others = [member for member in members if member not in (lower, upper)]
        is_settled = all(state.knows(onward, lower, other) or state.knows(onward, other, upper) for other in others)
        if kind == "stack" and is_settled and (state.knows(onward, upper, lower) or not others):
            state.state("touching", upper, lower)
            hidden = {("edge below", upper), ("edge above", lower)}
            state.facts = tuple(fact for fact in state.facts if fact[:2] not in hidden or fact.negated)
    for lower, middle, upper in permutations(members, 3) if kind == "stack" and len(members) < _TALLEST else ():
        if state.knows(onward, upper, middle) and state.knows(onward, middle, lower):
            state.state("touching", upper, lower, negated=True)
