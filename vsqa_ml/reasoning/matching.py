"""Which entities a noun of a question fits."""

from typing import NamedTuple

from vsqa_ml.reading.meaning import ARRANGEMENTS, EVERYDAY, Noun
from vsqa_ml.reading.scene import GUESSED, TRAITS
from vsqa_ml.reasoning.steps import bits
from vsqa_ml.reasoning.world import World


class Fit(NamedTuple):
    """Sets of entities, each within the next."""

    sure: int  # every trait is known to be right
    possible: int  # no trait is known to be wrong
    resized: int  # none is wrong but perhaps the size, on which writers disagree most
    nearest: int  # at most one is wrong


def is_holder(noun: Noun) -> bool:
    """In a question, a tower or a row stands for the block that has it."""
    return noun.head == "block" or noun.head in ARRANGEMENTS


def fit(noun: Noun, world: World) -> Fit:
    if is_holder(noun):
        found = _blocks(noun, world)
        return Fit(found, found, found, found)
    if noun.variants:
        fits = [fit(noun._replace(variants=()).with_traits_of(variant), world) for variant in noun.variants]
        return Fit(*(_union(tier) for tier in zip(*fits, strict=True)))
    sure = possible = nearest = world.objects
    for trait, value in zip(TRAITS, noun[1:4], strict=False):
        resized = possible  # size is the last trait
        if value and (right := _having(trait, value, noun, world)) is not None:
            unsaid = world.traits.get((trait, ""), 0) & ~world.marks.get(f"not {trait} {value}", 0)
            nearest = nearest & (right | unsaid) | (possible if trait != "shape" or noun.colour and noun.size else 0)
            sure, possible = sure & right, possible & (right | unsaid)
    if noun.ordinal:
        sure = possible = resized = nearest = _numbered(noun.ordinal, sure or possible, world)
    if "denied" in noun.marks:
        sure, possible = world.objects & ~possible, world.objects & ~sure
    return Fit(sure, possible, resized, nearest)


def _union(sets: tuple[int, ...]) -> int:
    return sets[0] | _union(sets[1:]) if sets else 0


def _having(trait: str, value: str, noun: Noun, world: World) -> int | None:
    """None where an unknown word that was taken for a size is one that the story never uses."""
    right = world.traits.get((trait, value), 0)
    if not right and value == "blue":
        return world.traits.get((trait, "green"), 0)  # "xanh" is short for "xanh lá" too
    if not right and trait == "shape" and noun.marks & EVERYDAY:  # "chìa khóa" for "chùm chìa khóa"
        alike = _union(
            tuple(found for (kind, known), found in world.traits.items() if kind == trait and _overlap(known, value))
        )
        return alike or (None if "any thing" in noun.marks else 0)
    return None if not right and value[0] == GUESSED else right


def _overlap(one: str, other: str) -> bool:
    return bool(one) and (f" {one} " in f" {other} " or f" {other} " in f" {one} ")


def _blocks(noun: Noun, world: World) -> int:
    blocks = world.scene.blocks
    if noun.name:
        return sum(1 << block.index for block in blocks if block.name == noun.name)
    if noun.ordinal:
        return 1 << blocks[noun.ordinal - (noun.ordinal > 0)].index if abs(noun.ordinal) <= len(blocks) else 0
    if noun.is_block:
        return world.blocks
    alike = fit(noun._replace(head="thing"), world).sure  # "tháp màu đen" is black throughout
    lines = world.lines(noun.head)
    return sum(1 << block for block, members in lines.items() if not members & ~alike)


def _numbered(ordinal: int, alike: int, world: World) -> int:
    """The number that the story gave, else the order of mention within each block."""
    found = sum(1 << index for index in bits(alike) if world.scene.entities[index].ordinal == ordinal)
    for members in () if found else world.members:
        series = list(bits(members & alike))
        if len(series) >= max(abs(ordinal), 2):
            found |= 1 << series[ordinal - (ordinal > 0)]
    return found


def extreme_size(size: str, among: int, world: World) -> int:
    """ "hình lớn nhất": those that nothing else is known to surpass."""
    surpassing = "larger" if size == "large" else "smaller"
    return sum(1 << index for index in bits(among) if not world.pair(surpassing, index)[0] & among)
