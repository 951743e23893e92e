"""Which block the story is describing. New objects go there, and short mentions are looked up there."""

from typing import TYPE_CHECKING

from vsqa_ml.reading.clauses.links import Link
from vsqa_ml.reading.phrases.nouns import Noun
from vsqa_ml.reading.reference.referents import fits, matches
from vsqa_ml.reading.scene import Entity

if TYPE_CHECKING:
    from vsqa_ml.reading.reference.mentions import SentenceMentions


OF_BLOCK = ("inside", "edge", "corner", "middle", "extreme")


def turns_to(sentence: "SentenceMentions", fronted: Link) -> bool:
    """ "Trong khối B có ...", and "Phía trên khối B có một hình tròn": its upper part."""
    introduces = bool(fronted.subjects) and not fronted.subjects[0].is_block and fronted.subjects[0].number > 0
    return fronted.place.form in OF_BLOCK or (introduces and fronted.anchors[0].is_block)


def note_arrangement(sentence: "SentenceMentions", noun: Noun) -> None:
    """Which blocks hold a stack or a row; "Tháp ở B" also turns the story to B."""
    blocks = [block.index for block in sentence.homes_of(noun)] or [sentence.focus]
    sentence.arranged += [(noun, block) for block in blocks]
    sentence.focus = blocks[0] if len(blocks) == 1 else sentence.focus


def prefer_undescribed_block(sentence: "SentenceMentions") -> None:
    """After a sentence about blocks alone, the story goes on with the one that it has not filled yet."""
    named = [
        entity
        for noun in sentence.clauses.nouns
        for entity in sentence.found[noun.at]
        if len(sentence.found[noun.at]) == 1
    ]
    filled = {entity.block for entity in sentence.referents.entities}
    if all(entity.is_block for entity in named):
        topics = [entity for nouns in sentence.clauses.topics for noun in nouns for entity in sentence.found[noun.at]]
        empty = [block.index for block in topics + named if block in named and block.index not in filled]
        sentence.focus = empty[0] if empty else sentence.focus


def move_focus(sentence: "SentenceMentions", noun: Noun, entities: list[Entity], link: Link | None) -> None:
    if not entities[0].is_block:
        sentence.focus = entities[0].block
    elif len(entities) == 1 and not (link and link.anchors[0] is not noun and not sentence.as_subject[noun.at]):
        sentence.focus = entities[0].index


def choose_block(sentence: "SentenceMentions") -> None:
    """The block of a sentence that names it late, or that speaks only of another block's objects."""
    blocks = [noun for noun in sentence.clauses.nouns if noun.is_block]
    link = sentence.as_anchor.get(blocks[0].at) if len(blocks) == 1 else None
    if link and link.place.form in ("inside", "edge") and (blocks[0].name or blocks[0].number or blocks[0].ordinal):
        first = sentence.clauses.nouns[0]
        introduces = not link.subjects or any(noun.number or noun is first for noun in link.subjects)
        if introduces and not (link.place.form == "edge" and blocks[0].number and sentence.focus >= 0):
            sentence.focus = next((block.index for block in sentence.entities_of(blocks[0])), sentence.focus)
        return
    described = [noun for noun in sentence.clauses.nouns if noun.has_traits]
    singles_out = (
        noun.number == 1 or noun.part or noun.is_pronoun or noun.other or noun.ordinal < 0
        for noun in sentence.clauses.nouns
    )
    is_against_block = bool(link and link.place.form == "relation" and not link.fronted)  # "... ở bên trái khối B"
    if (blocks and not is_against_block) or not described or any(singles_out):
        return
    here = [entity for entity in sentence.referents.entities if entity.block == sentence.focus]
    if all(any(fits(entity, noun) for entity in here) for noun in described):
        return
    if any(link.place.form == "has" and not _is_placed(sentence, link) for link in sentence.clauses.links):
        return
    homes = [{e.block for e in sentence.referents.entities if not e.is_block and matches(e, n)} for n in described]
    shared = set.intersection(*homes)
    is_hardly_new = len(described) > 1 or is_against_block or sentence.focus in sentence.referents.listed_blocks
    if shared and sentence.focus not in shared and is_hardly_new:
        sentence.focus = max(shared)


def _is_placed(sentence: "SentenceMentions", listing: Link) -> bool:
    return any(link.fronted for noun in listing.anchors for link in sentence.as_subject[noun.at])
