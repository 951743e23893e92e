"""Which blocks a noun means, and when a letter names one."""

from dataclasses import replace
from string import ascii_uppercase

from vsqa_ml.reading.reference.referents import Mention, Referents
from vsqa_ml.reading.scene import Entity


def blocks_meant(referents: Referents, mention: Mention) -> list[Entity]:
    noun = mention.noun
    known = [entity for entity in referents.entities if entity.is_block]
    others = [entity for entity in known if entity not in mention.distinct]
    if noun.name:
        if (noun.pointer or noun.ordinal) and all(block.name != noun.name for block in known):
            meant = blocks_meant(referents, replace(mention, noun=noun._replace(name="")))[:1]  # "khối này gọi là B"
            if meant and not meant[0].name:
                meant[0].name = noun.name
        return [_named(referents, mention, [entity for entity in referents.entities if entity.is_block])]
    if noun.ordinal:
        if abs(noun.ordinal) > len(known) or (noun.number and not any(g.unclaimed for g in referents.groups)):
            return referents.new(noun)
        return referents.take([known[noun.ordinal - (noun.ordinal > 0)]], noun)
    if noun.other == "rest" or (noun.other and noun.is_plural and not noun.number):
        empty = [block for block in others if not any(entity.block == block.index for entity in referents.entities)]
        found = referents.claim(mention, noun.number or int(not noun.is_plural))
        if not found and noun.number > len(others):
            return others + referents.new(noun, count=noun.number - len(others))
        return found or (others if noun.is_plural else referents.by_recency(empty or others)[:1])
    if noun.is_plural and not noun.other and not noun.extra and known and noun.number <= len(known):
        return referents.pointed_at(mention, is_block=True) if 0 < noun.number < len(others) else others
    if noun.number or noun.other:
        return referents.claim(mention, noun.number or 1) or referents.new(noun, count=noun.number or 1)
    if noun.is_plural:
        return []
    if mention.favoured is not None:  # "khối bên trái"
        favoured = [block for block in mention.favoured if block in others]
        is_new = mention.introduced or not mention.is_anchor
        if found := favoured[-1:] or referents.claim(mention, 1) or (referents.new(noun) if is_new else []):
            return found
    return [block for block in others if block.index == mention.block] or others[-1:] or referents.new(noun)


def _named(referents: Referents, mention: Mention, known: list[Entity]) -> Entity:
    """A letter names the block that has it, else one that waits for a name, else a new one."""
    noun = mention.noun
    for block in known:
        if block.name == noun.name:
            return block
    unnamed = [block for block in known if not block.name]
    unclaimed = [block for group in referents.groups for block in group.unclaimed if block in unnamed]
    singled_out = referents.by_recency([block for block in unnamed if block not in unclaimed])
    by_position = [block for block, letter in zip(known, ascii_uppercase, strict=False) if letter == noun.name]
    in_list = mention.beside and any(each.naming for each in (noun, *mention.beside))
    waiting = unnamed if in_list else singled_out[-1:] if noun.naming else []
    waiting = waiting or [block for block in by_position if block in unnamed and not noun.number] or unclaimed
    block = referents.take(waiting[:1], noun)[0] if waiting else referents.new(noun)[0]
    block.name = noun.name
    return block
