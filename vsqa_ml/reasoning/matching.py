"""Which entities a noun of a question fits."""

from typing import NamedTuple

from vsqa_ml.reading.phrases.nouns import Noun
from vsqa_ml.reading.scene import SIZES, TRAITS
from vsqa_ml.reasoning.steps import bits
from vsqa_ml.reasoning.world import World


class Fit(NamedTuple):
    """Sets of entities, each within the next."""

    sure: int  # every trait is known to be right
    possible: int  # no trait is known to be wrong
    resized: int  # none is wrong but perhaps the size, on which writers disagree most
    nearest: int  # at most one is wrong


def fit(noun: Noun, world: World) -> Fit:
    if noun.is_block:
        found = _blocks(noun, world)
        return Fit(found, found, found, found)
    sure = possible = nearest = world.marks.get(f"in {noun.arrangement}", 0) if noun.arrangement else world.objects
    for trait, value in zip(TRAITS, (noun.shape, noun.colour, noun.size), strict=True):
        resized = possible  # size is the last trait
        if value:
            right = world.traits.get((trait, value), 0)
            if not right and value == "blue":
                right = world.traits.get((trait, "green"), 0)  # "xanh" is short for "xanh lá" too
            unsaid = world.traits.get((trait, ""), 0)
            nearest = nearest & (right | unsaid) | (possible if trait != "shape" or noun.colour and noun.size else 0)
            sure, possible = sure & right, possible & (right | unsaid)
    if noun.ordinal:
        sure = possible = resized = nearest = _numbered(noun.ordinal, sure or possible, world)
    return Fit(sure, possible, resized, nearest)


def _blocks(noun: Noun, world: World) -> int:
    blocks = world.scene.blocks
    if noun.name:
        return sum(1 << block.index for block in blocks if block.name == noun.name)
    if noun.ordinal:
        return 1 << blocks[noun.ordinal - (noun.ordinal > 0)].index if abs(noun.ordinal) <= len(blocks) else 0
    return world.blocks


def _numbered(ordinal: int, alike: int, world: World) -> int:
    """The number that the story gave, else the order of mention within each block."""
    found = sum(1 << index for index in bits(alike) if world.scene.entities[index].ordinal == ordinal)
    for members in () if found else world.members:
        series = list(bits(members & alike))
        if len(series) >= max(abs(ordinal), 2):
            found |= 1 << series[ordinal - (ordinal > 0)]
    return found


def extreme_size(size: str, among: int, world: World) -> int:
    """ "hình lớn nhất"."""
    sizes = SIZES[::-1] if size == "large" else SIZES
    return next((found for each in sizes if (found := among & world.traits.get(("size", each), 0))), among)
