"""Which objects a noun means: new ones, ones met before, or members of a group."""

from vsqa_ml.reading.reference.referents import Mention, Referents, clashes, fill_traits, fits, matches
from vsqa_ml.reading.scene import SIZES, Entity


def objects_meant(referents: Referents, mention: Mention) -> list[Entity]:
    noun = mention.noun
    here = [e for e in referents.entities if not e.is_block and e.block == mention.block and e not in mention.distinct]
    if noun.is_pronoun or (noun.pointer and not noun.has_traits and not noun.ordinal and not noun.other):
        found = referents.pointed_at(mention, is_block=False)
    elif noun.arrangement:
        found = _members(referents, mention, here)
    elif noun.ordinal:
        found = _numbered(referents, mention, here)
    elif noun.other == "rest" or (noun.other and noun.quantifier):
        found = _rest(referents, mention, here)
    elif (noun.number or noun.other) and not noun.pointer and noun.quantifier not in ("all", "whole"):
        found = _indefinite(referents, mention, here)
    elif noun.is_plural or noun.quantifier == "any":
        found = _plural(referents, mention, here)
    else:
        found = _definite(referents, mention, here)
    fill_traits(found, noun)
    referents.groups.sort(key=lambda group: group.members == found)  # a group spoken of again is the latest
    return found


def _members(referents: Referents, mention: Mention, here: list[Entity]) -> list[Entity]:
    """ "một tháp bốn tầng" has four objects; "một chồng hình vuông" only says what they will be."""
    noun = mention.noun
    known = [entity for entity in here if fits(entity, noun)]
    if noun.number > 1:
        sums_up = len(known) == noun.number
        return (
            known
            if sums_up
            else referents.claim(mention, noun.number) or referents.new(noun, mention.block, noun.number)
        )
    if noun.has_traits:
        referents.promises.append((mention.block, noun))
    return []


def _numbered(referents: Referents, mention: Mention, here: list[Entity]) -> list[Entity]:
    """ "hình thứ hai", "hình vuông số 1"."""
    noun = mention.noun
    everyone = sorted(here + [e for e in mention.distinct if e.block == mention.block], key=lambda e: e.index)
    found = [entity for entity in here if entity.ordinal == noun.ordinal and matches(entity, noun)][-1:]
    series = [group.members for group in reversed(referents.groups) if referents.same_block(group, mention)]
    alike = [entity for entity in everyone if matches(entity, noun)]
    of_shape = [entity for entity in everyone if entity.shape == noun.shape]
    for members in (alike, of_shape, *series) if noun.shape else (*series, everyone):
        if not found and len(members) >= abs(noun.ordinal) and not (noun.number and mention.introduced):
            member = members[noun.ordinal - (noun.ordinal > 0)]
            found = [member] if fits(member, noun) and member in here else []
    found = referents.take(found, noun) or referents.claim(mention, 1) or referents.new(noun, mention.block)
    found[0].ordinal = found[0].ordinal or max(noun.ordinal, 0)
    return found


def _rest(referents: Referents, mention: Mention, here: list[Entity]) -> list[Entity]:
    """ "cái còn lại", "các hình khác"."""
    noun = mention.noun
    others = [entity for entity in here if matches(entity, noun)]
    if noun.is_plural and mention.is_anchor and others and noun.number in (0, len(others)):
        return others
    if claimed := referents.claim(mention, noun.number or int(bool(noun.head) and not noun.is_plural)):
        return claimed
    if not noun.is_plural and not noun.shape:
        pairs = [g.members for g in referents.groups if any(e in mention.distinct for e in g.members)]
        others = [entity for entity in others if not pairs or entity in pairs[-1]] or others
    others = referents.by_recency(others)
    return others[: noun.number or (max(len(others) - 1, 1) if noun.is_plural else 1)] or _definite(
        referents, mention, here
    )


def _indefinite(referents: Referents, mention: Mention, here: list[Entity]) -> list[Entity]:
    """ "một hình tròn", "hai trong số đó", "một cái khác"."""
    noun, count = mention.noun, mention.noun.number or 1
    known = [entity for entity in here if matches(entity, noun)]
    if count > 1 and len(favoured := [e for e in known if e in (mention.favoured or ())]) == count:
        return favoured
    if noun.extra and (claimed := referents.claim(mention, count)):
        return claimed
    if not noun.extra:
        sums_up = not mention.introduced or not noun.has_traits
        if count > 1 and len(known) == count and sums_up and not noun.other and not noun.part:
            return known
        is_bare = len(known) > count > 1 and not (noun.has_traits or noun.part or noun.other or mention.introduced)
        follows_them = noun.at > 0 and all(len(entities) == 1 for entities in referents.mentioned[-count:])
        if claimed := [] if is_bare and follows_them else referents.claim(mention, count):
            if mention.favoured is not None and count > 1:
                referents.groups.pop()  # "hai hình ở giữa" are placed: the top and the bottom are others
            return claimed
        if is_bare:
            return _plural(referents, mention, here)  # "..., hai hình cách nhau rất xa"
        if noun.part and known:
            return referents.by_recency(known)[:count]
        late = [entity for entity in referents.assumed if entity in here and fits(entity, noun)]
        if late and count == 1 and noun.shape and not noun.other and not referents.doubts.other_way():
            referents.assumed.remove(late[-1])  # spoken of as known, and introduced only now
            return late[-1:]
        restates = len(known) == count and noun.has_traits and not noun.other and not mention.beside
        if restates and referents.doubts.other_way():
            return known
    if mention.block < 0 and not noun.has_traits:
        return []  # "một cái tủ", before any block
    made = referents.new(noun, mention.block, count)
    is_promised = any(block == mention.block for block, _ in referents.promises)
    if (
        not noun.shape and noun.has_traits and noun.head != "thing" and not is_promised
    ):  # "một hình vuông đen và một cái vàng"
        for entity in made:
            entity.shape = next((es[-1].shape for es in reversed(referents.mentioned) if es[-1].shape), "")
    return made


def _plural(referents: Referents, mention: Mention, here: list[Entity]) -> list[Entity]:
    """ "các hình tròn", "cả hai hình này"."""
    noun = mention.noun
    known = [entity for entity in here if matches(entity, noun)]
    if noun.number and len(known) > noun.number:
        together = [es for es in referents.mentioned if len(es) == noun.number and all(e in known for e in es)]
        return together[-1] if together else referents.by_recency(known)[-noun.number :]
    if known or not noun.has_traits:
        return known
    vague = [entity for entity in here if fits(entity, noun)]
    if not mention.introduced and (vague or _elsewhere(referents, mention)):
        return vague or _elsewhere(referents, mention)
    if noun.number:
        return referents.new(noun, mention.block, noun.number)
    referents.promises.append((mention.block, noun))
    return []


def _definite(referents: Referents, mention: Mention, here: list[Entity]) -> list[Entity]:
    """ "hình tròn nhỏ": met before, perhaps in other words; failing that, new."""
    noun = mention.noun
    known = [entity for entity in here if matches(entity, noun)]
    if noun.superlative and (sized := [entity for entity in here if fits(entity, noun) and entity.size in SIZES]):
        groups = [
            group.members for group in referents.groups if not noun.shape and group.sentence >= referents.sentence - 1
        ]
        sized = [entity for entity in sized if groups and entity in groups[-1]] or sized
        return [(max if noun.superlative == "large" else min)(sized, key=lambda e: SIZES.index(e.size))]
    if favoured := [entity for entity in known if entity in (mention.favoured or ())]:
        return referents.take(referents.by_recency(favoured)[-1:], noun)
    unclaimed = {entity for group in referents.groups for entity in group.unclaimed}
    is_vague = (
        not known or not noun.has_traits or mention.by_position or (mention.favoured is not None and len(known) > 1)
    )
    if not noun.shape and referents.groups and referents.groups[-1].sentence >= referents.sentence - 1:
        is_vague |= not any(entity in referents.groups[-1].members for entity in known)  # "hai hình vuông, cái nhỏ ..."
    if (is_vague or unclaimed.issuperset(known)) and not noun.pointer and (claimed := referents.claim(mention, 1)):
        claimed[0].size = claimed[0].size or (noun.superlative if noun.superlative in SIZES else "")
        return claimed
    if not known and noun.colour == "blue":  # "xanh" is short for "xanh lá" too
        known = [entity for entity in here if matches(entity, noun._replace(colour="green"))]
    known = known or [entity for entity in here if fits(entity, noun) and not mention.introduced]
    if known:
        referents.guesses += len(known) > 1 and not noun.pointer
        known = referents.by_recency(known)
        return referents.take([known[-2] if len(known) > 1 and referents.doubts.other_way() else known[-1]], noun)
    if not noun.has_traits or (noun.is_adjective and mention.block < 0):
        return []
    if mention.introduced:
        return referents.new(noun, mention.block)
    if not (found := _loosely(referents, mention, here)):
        found = referents.new(noun, mention.block)
        referents.assumed += found
    return found


def _loosely(referents: Referents, mention: Mention, here: list[Entity]) -> list[Entity]:
    """A mention that fits nothing in its block: it is in another block, or has one trait wrong."""
    noun = mention.noun
    close = [e for e in here if e.shape == noun.shape and clashes(e, noun) == 1]
    found = referents.by_recency(_elsewhere(referents, mention) or close)[-1:]
    referents.guesses += bool(here)
    expected = noun.pointer or mention.block in referents.listed_blocks
    return found if found and expected != referents.doubts.other_way() else []


def _elsewhere(referents: Referents, mention: Mention) -> list[Entity]:
    if mention.block_is_named:
        return []
    return [e for e in referents.entities if not e.is_block and matches(e, mention.noun) and e not in mention.distinct]
