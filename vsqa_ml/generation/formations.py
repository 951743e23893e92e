"""Stacks and rows."""

from itertools import pairwise

from vsqa_ml.generation.arrivals import announce, shared_traits, without
from vsqa_ml.generation.narrator import Narrator
from vsqa_ml.generation.places import at_edge
from vsqa_ml.generation.style import listed
from vsqa_ml.generation.world import ABOVE, BELOW, LEFT, TOUCH, Thing, Traits


def tell_stack(teller: Narrator, stack: list[Thing]) -> None:
    """Khối A có một tháp gồm ba hình vuông xếp chồng lên nhau. Then its levels."""
    style, dice = teller.style, teller.dice
    for lower, upper in pairwise(stack):
        teller.state(upper, (TOUCH, ABOVE), lower)
    shared = _common(stack)
    members = style.some(shared, len(stack))
    tower = dice.one_of(
        f"một tháp gồm {members} xếp chồng lên nhau",
        f"một tòa tháp gồm {members}",
        f"{members} xếp chồng lên nhau",
        f"một chồng gồm {members}",
    )
    announce(teller, stack, tower)
    if any(thing.traits != shared for thing in stack):
        dice.one_of(_in_order, _level_by_level, _one_on_another)(teller, [_member(teller, t, shared) for t in stack])
    if stack[0].edges:
        teller.state_edges(stack[0])
        lowest = f"{style.word('one')} {dice.one_of('dưới cùng', 'ở dưới cùng')}"
        teller.say(f"{lowest} {at_edge(style, BELOW, teller.this_block())}")


def tell_row(teller: Narrator, row: list[Thing]) -> None:
    """Khối A có ba hình xếp thành một hàng ngang. Từ trái sang phải lần lượt là ..."""
    style, dice = teller.style, teller.dice
    for left, right in pairwise(row):
        teller.state(left, (LEFT,), right)
    shared = _common(row)
    members = style.some(shared, len(row))
    announce(teller, row, dice.one_of(f"{members} xếp thành một hàng ngang", f"một hàng ngang gồm {members}"))
    if any(thing.traits != shared for thing in row):
        names = [_member(teller, thing, shared) for thing in row]
        if len(row) == 3 and dice.chance(0.4):
            teller.say(f"bên trái là {names[0]}, ở giữa là {names[1]}, còn bên phải là {names[2]}")
        else:
            way, ordered = dice.one_of(*[("trái sang phải", names)] * 3, ("phải sang trái", names[::-1]))
            teller.say(f"từ {way}{dice.one_of(' lần lượt là', ' là', ', đó là')} {listed(ordered)}")
    if row[0].edges:
        for thing in row:
            teller.state_edges(thing)
        every = dice.one_of("chúng", f"cả {style.number(len(row))}", "tất cả")
        teller.say(f"{every} đều {at_edge(style, BELOW, teller.this_block())}")


def _common(members: list[Thing]) -> Traits:
    """What the announcement says of all members. Without a common shape, each is described in full."""
    shared = shared_traits(members)
    return shared if shared.shape else Traits()


def _member(teller: Narrator, thing: Thing, shared: Traits) -> str:
    """một hình tròn đen; một cái màu vàng"""
    own = without(thing.traits, shared)
    if own.shape or not any(own):
        return teller.style.some(thing.traits)
    return f"{teller.style.number(1)} {teller.style.noun(own, teller.style.habit('one'))}"


def _in_order(teller: Narrator, names: list[str]) -> None:
    """Từ dưới lên trên lần lượt là một hình màu đen, một hình màu vàng và một hình màu xanh."""
    way, ordered = teller.dice.one_of(
        ("dưới lên trên", names), ("dưới lên", names), ("trên xuống dưới", names[::-1]), ("trên xuống", names[::-1])
    )
    teller.say(f"{teller.dice.one_of('từ', 'tính từ')} {way} lần lượt là {listed(ordered)}")


def _level_by_level(teller: Narrator, names: list[str]) -> None:
    """Tầng dưới cùng là một hình màu đen, tầng thứ hai là một hình màu vàng, tầng trên cùng là một hình màu xanh."""
    levels = [f"tầng {teller.style.ordinal(level)}" for level in range(len(names))]
    levels[0] = teller.dice.one_of("tầng dưới cùng", "dưới cùng", "ở đáy tháp")
    levels[-1] = teller.dice.one_of("tầng trên cùng", "trên cùng", levels[-1])
    if len(names) == 3 and teller.dice.chance(0.5):
        levels[1:] = teller.dice.one_of("tầng giữa", "ở giữa"), "trên cùng"
    teller.say(", ".join(f"{level} là {name}" for level, name in zip(levels, names, strict=True)))


def _one_on_another(teller: Narrator, names: list[str]) -> None:
    """Dưới cùng là một hình màu đen, ngay trên nó là một hình màu vàng, và trên cùng là một hình màu xanh."""
    steps = [teller.dice.one_of("ngay trên nó", "chồng lên nó"), "tiếp theo"]
    middle = [f"{step} là {name}" for step, name in zip(steps, names[1:-1], strict=False)]
    teller.say(", ".join([f"dưới cùng là {names[0]}", *middle, f"và trên cùng là {names[-1]}"]))
