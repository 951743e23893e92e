"""The truth of places that need no anchor (edges, extremes, levels), and of "between"."""

from vsqa_ml.reading.meaning import Place
from vsqa_ml.reading.scene import DIRECTIONS, OPPOSITE
from vsqa_ml.reasoning.steps import bits
from vsqa_ml.reasoning.world import World


def unanchored(world: World, place: Place, among: int, restrictive: bool) -> tuple[int, int]:
    """A restrictive place ("hình tròn trên cùng") compares within `among`; a claim compares with the whole block."""
    if place.form == "edge":
        yes, no = _on_edges(world, place.relations)
        if "loose" in place.marks and len(place.relations) == 1:  # "ở đỉnh" of a stack
            stacked = among & sum(world.lines("stack").values())
            top, under = _numbered(world, 1, OPPOSITE[place.relations[0]], stacked)
            yes, no = yes | top, no | under
        return yes, no
    if place.form == "corner":
        yes, no = _on_edges(world, place.relations)
        marked = world.marks.get("corner", 0)
        for side in place.relations:
            marked &= world.marks.get(f"at {side}", 0)
        across = _on_edges(world, ("left",))[0] | _on_edges(world, ("right",))[0]
        upright = _on_edges(world, ("above",))[0] | _on_edges(world, ("below",))[0]
        return marked | (yes if len(place.relations) > 1 else yes & across & upright), no
    if place.form == "arrangement":
        yes = world.marks.get(f"in {place.relations[0]}", 0)
        return yes, world.everything & ~yes
    if place.form == "ends":
        left, right = (_numbered(world, 1, direction, among) for direction in ("right", "left"))
        return left[0] | right[0], left[1] & right[1]
    if place.form == "level":
        return _numbered(world, int(place.relations[0]), place.relations[1] or "right", among)
    if place.form == "middle":
        yes = no = 0
        for index in bits(among):
            found = between(world, 1 << index, world.neighbours(index), world.neighbours(index))
            yes, no = yes | found[0], no | found[1]
        marked = world.marks.get("middle", 0)
        return (marked if marked & among else yes), (no | world.marks.get("edge", 0)) & ~marked
    yes, no = world.everything, 0
    for direction in place.relations:
        holds, fails = _furthest(world, direction, among, restrictive) if direction in DIRECTIONS else (0, 0)
        yes, no = yes & holds, no | fails
    return yes, no


def _numbered(world: World, number: int, direction: str, among: int) -> tuple[int, int]:
    """ "tầng hai", "thứ hai từ trái sang"."""
    arranged = world.marks.get("in stack" if direction in ("above", "below") else "in row", 0)
    yes = no = 0
    for index in bits(among):
        line = world.neighbours(index) & arranged or world.neighbours(index)
        before, after = world.holds[OPPOSITE[direction]][index] & line, world.holds[direction][index] & line
        is_settled = before | after == line and (not arranged or bool(arranged >> index & 1))
        yes |= (is_settled and before.bit_count() == number - 1) << index
        no |= (is_settled or before.bit_count() >= number) << index
    return yes, no & ~yes


def _on_edges(world: World, sides: tuple[str, ...]) -> tuple[int, int]:
    yes, no = world.marks.get("edge", 0), world.marks.get("not edge", 0)
    for side in sides:
        yes &= world.marks.get(f"edge {side}", 0)
        no |= world.marks.get(f"not edge {side}", 0) | world.marks.get(f"edge {OPPOSITE[side]}", 0)
        no |= sum(bool(world.holds[side][index] & world.neighbours(index)) << index for index in bits(world.objects))
    no |= world.marks.get("middle", 0) & ~(world.marks.get("in stack", 0) | world.marks.get("in row", 0))
    return yes, no & ~yes


def _furthest(world: World, direction: str, among: int, restrictive: bool) -> tuple[int, int]:
    marked = world.marks.get(f"at {direction}", 0)
    yes = no = 0
    for index in bits(among):
        rivals = world.neighbours(index)
        if restrictive and marked & among & (rivals | 1 << index):  # the story itself calls one of them so
            yes, no = yes | (marked & 1 << index), no | (~marked & 1 << index)
            continue
        if restrictive and among & ~(1 << index):
            rivals = rivals & among or rivals
        yes |= (not rivals & ~world.holds[OPPOSITE[direction]][index]) << index
        no |= bool(rivals & world.holds[direction][index]) << index
    return yes | (marked & ~no), no


def between(world: World, among: int, first: int, second: int) -> tuple[int, int]:
    """Stated so, or with one anchor on either side. It fails where both anchors are known to lie on one side."""
    yes = no = 0
    for fact in world.scene.facts:
        if fact.relation == "between" and not fact.negated:
            one, other = 1 << fact.anchor, 1 << fact.second_anchor
            yes |= bool((one & first and other & second) or (one & second and other & first)) << fact.subject
    for index in bits(among):
        ends = (first | second) & ~(1 << index)
        no |= (ends.bit_count() < 2) << index
        for direction in DIRECTIONS:
            ahead, behind = world.holds[direction][index], world.holds[OPPOSITE[direction]][index]
            yes |= bool(ahead & first and behind & second) << index
            no |= (not ends & ~ahead) << index
    return yes, no & ~yes
