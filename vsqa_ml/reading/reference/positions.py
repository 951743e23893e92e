"""Places that name nothing to compare with: edges, "trên cùng", "khối bên trái", rows and stacks."""

from collections.abc import Iterator
from itertools import groupby, pairwise, product

from vsqa_ml.reading.meaning import Place
from vsqa_ml.reading.reference.discourse import Arrangement, Discourse, Entities, Position
from vsqa_ml.reading.scene import DIRECTIONS, OPPOSITE, Fact


def place_alone(state: Discourse, place: Place, figures: Entities, grounds: Entities, use: str) -> Iterator[str]:
    block = state.entities[figures[0]].block
    if grounds and place.form in ("edge", "corner") and block >= 0 and block not in grounds:
        yield "edge of another block"
    home, homes = state.home_of(figures[0]), {index: state.entities[index].block for index in figures}
    if (
        place.form == "edge"
        and _is_stacked(state, home)
        and (figures == (home,) or 1 < len(figures) == len(state.peers(home)))
    ):
        for index, side in product(state.peers(home), place.relations):  # a tower on an edge; `layouts` keeps its foot
            state.state(f"edge {side}", index, home, place.negated)
    elif place.form in ("arrangement", "order"):
        for _, members in groupby(sorted(figures, key=homes.__getitem__), key=homes.get):  # "mỗi khối có một cột ..."
            _arrange(state, place, tuple(members))
    elif place.form == "ends" and len(figures) == 2:
        inner = (index for index in rivals_of(state, figures[0]) if index != figures[1])
        state.facts += tuple(Fact("between", index, figures[0], state.sentence, False, figures[1]) for index in inner)
    elif place.form in ("edge", "corner"):
        yield from (_on_edge(state, place, index, use) for index in figures)
    elif place.form in ("relation", "extreme", "middle", "level"):
        yield from (feature for index in figures for feature in _among_peers(state, place, index, use))


def _arrange(state: Discourse, place: Place, members: Entities) -> None:
    kind, heading = place.relations[0], ""
    if place.form == "order":
        kind, heading = "row" if kind in ("left", "right") else "column", kind
        state.heading = heading
        for earlier, later in pairwise(members):
            state.state(heading, later, earlier)
    is_site = len(members) == 1 and state.entities[members[0]].is_block and not heading  # "Trong B, tôi xếp một tháp"
    block = members[0] if is_site else state.entities[members[0]].block
    state.arrangements += (Arrangement(kind, block, () if is_site else members, state.sentence),)
    if len(members) > 1:
        state.group(members, "list")


def follow_on(state: Discourse, entities: Entities) -> None:
    """ "tiếp theo là X" puts X after the thing named last, in the direction that the telling goes."""
    entity = state.entities[entities[0]]
    last = [
        m.entities[-1]
        for m in state.mentions[-3:]
        if m.sentence >= state.sentence - 1 and m.entities[-1] not in entities
    ]
    last = [index for index in last if state.entities[index][0:6:5] == entity[0:6:5]]
    for earlier, later in pairwise((*last[-1:], *entities)) if state.heading and last else ():
        if not state.refutes(state.heading, later, earlier):
            state.state(state.heading, later, earlier)


def in_position(state: Discourse, place: Place, among: list[int], count: int) -> Entities:
    """ "hai hình ở giữa", "hai hình ở hai đầu", "ba hình phía dưới": members of a line that is already in order."""
    ways = [way for way in place.relations if way in OPPOSITE] or ["left", "above"]
    ranks = ({index: sum(state.knows(way, index, other) for other in among) for index in among} for way in ways)
    rank = max(ranks, key=lambda passed: len(set(passed.values())))
    line = sorted(among, key=lambda index: -rank[index])
    chosen = {"ends": line[:1] + line[-1:], "middle": line[1:-1]}.get(place.form, line[:count])
    is_ordered = len(set(rank.values())) > 1 and place.form in ("ends", "middle", "extreme", "relation")
    return tuple(sorted(chosen)) if is_ordered else ()


def _on_edge(state: Discourse, place: Place, index: int, use: str) -> str:
    block = state.entities[index].block
    if state.entities[index].is_block or ("loose" in place.marks and _is_stacked(state, block)):
        extreme = place._replace(form="extreme")
        return [*_among_peers(state, extreme, index, use), "edge of a block itself"][0]
    own = {fact.relation for fact in state.facts if fact.subject == index and not fact.negated}
    said = [f"edge {side}" for side in place.relations] or [place.form]
    if place.relations == ("below",) and _is_stacked(state, block):
        state.heading = "above"
    if state.is_correcting:
        state.replace_facts(f for f in state.facts if f.subject != index or not f.relation.startswith("edge"))
    for relation in said + ["corner"] * (place.form == "corner" and bool(place.relations)):
        state.state(relation, index, block, place.negated)
    if (
        not place.negated
        and not state.is_correcting
        and any(f"edge {OPPOSITE[side]}" in own for side in place.relations)
    ):
        return "contradiction"
    is_known = all(any(known.startswith(relation) for known in own) for relation in said)
    return f"{'known' if is_known != place.negated else 'new'} fact as a {use}"


def _is_stacked(state: Discourse, block: int) -> bool:
    return any(each.block == block and each.kind == "stack" for each in state.arrangements)


def rivals_of(state: Discourse, index: int) -> list[int]:
    """Those that an entity's position is relative to: its row or stack, its pair, or all its block's objects."""
    entity = state.entities[index]
    peers = [peer for peer in state.peers(entity.block) if state.entities[peer].is_block == entity.is_block]
    lines = [each.members for each in reversed(state.arrangements) if index in each.members and len(each.members) > 1]
    return [peer for peer in (lines[0] if lines else peers) if peer != index]


def _among_peers(state: Discourse, place: Place, index: int, use: str) -> Iterator[str]:
    if place.form == "level":
        direction, level = place.relations[1] or state.heading or "right", int(place.relations[0])
        state.heading = direction
        level = level if level > 0 else len(rivals_of(state, index)) + 2 + level
        taken = {each.entity for each in state.positions if each[1:3] == ("level", direction) and each.level == level}
        taken &= {index, *rivals_of(state, index)}
        state.positions += (Position(index, "level", direction, state.sentence, level),)
        before = sum(state.knows(direction, index, rival) for rival in rivals_of(state, index))
        is_known = index in taken or (before == level - 1 and before > 0)
        yield _verdict(is_known, before >= level or bool(taken - {index}) or _has_other_level(state, index, level), use)
        return
    directions = [way for way in place.relations if way in OPPOSITE] if place.form != "middle" else [""]
    for direction in directions:
        if place.negated:
            direction = OPPOSITE.get(direction, "") if len(rivals_of(state, index)) == 1 else ""
        if direction or not place.negated:
            standing = _standing(state, index, direction, place.form, use)
            yield _verdict(*standing, use)
            yield from [f"{_verdict(*standing, use)} of a block"] * state.entities[index].is_block
            peers = tuple(_compared_with(state, index, place.form, use)) if place.form == "relation" else ()
            state.positions += (Position(index, place.form, direction, state.sentence, peers=peers),)
            state.heading = OPPOSITE.get(direction, state.heading) if place.form == "extreme" else state.heading
            if place.form == "extreme" and direction and state.entities[index].is_block and not standing[1]:
                for rival in rivals_of(state, index):  # later sentences find blocks by their order
                    state.order(direction, index, rival)


def _has_other_level(state: Discourse, index: int, level: int) -> bool:
    return any(each.entity == index and each.level not in (0, level) for each in state.positions)


def _verdict(is_known: bool, is_refuted: bool, use: str) -> str:
    return f"{'known' if is_known else 'wrong' if is_refuted else 'new'} position as a {use}"


def _compared_with(state: Discourse, index: int, form: str, use: str) -> list[int]:
    """ "cái trên" is the upper of a group just spoken of, or of two with one shape; empty if nothing says which."""
    if form != "relation" or state.entities[index].is_block:
        return []
    groups = [group for group in reversed(state.groups) if index in group.members]
    recent = [group.members for group in groups if group.sentence >= state.sentence - 1 and group.origin != "pair"]
    twins = [rival for rival in rivals_of(state, index) if state.entities[rival].shape == state.entities[index].shape]
    pairs = [group.members for group in groups if group.sentence == state.sentence]
    found = recent[0] if recent and len(recent[0]) == 2 else twins * (use == "restriction") or [*pairs, *recent, ()][0]
    return [member for member in found if member != index]


def _standing(state: Discourse, index: int, direction: str, form: str, use: str) -> tuple[bool, bool]:
    """Whether the entity is known to lie that way (with no direction, in the middle), and whether known not to."""
    rivals = _compared_with(state, index, form, use) or rivals_of(state, index)
    passes = {way for way in DIRECTIONS if any(state.knows(way, index, rival) for rival in rivals)}
    edges = {(f.subject, f.relation[5:]) for f in state.facts if f.relation.startswith("edge ") and not f.negated}
    passes |= {way for at, way in edges if at == index} | {
        OPPOSITE[way] for at, way in edges if at in rivals and (index, way) not in edges
    }
    said = {each.direction for each in state.positions if each.entity == index and each.form != "level"}
    is_taken = any(each.entity in rivals and each.direction == direction for each in state.positions)
    if not direction:
        is_known = "" in said or any(OPPOSITE[way] in passes for way in passes)
        is_known |= any(fact.relation == "between" and fact.subject == index for fact in state.facts)
        return is_known, bool(said) or is_taken or len(passes) == 1 and len(rivals) == 2
    is_behind = OPPOSITE[direction] in passes or OPPOSITE[direction] in said or "" in said
    return direction in said or (direction in passes and not is_behind), is_behind or is_taken
