"""What the sentence around "nó" says about it."""

from typing import TYPE_CHECKING

from vsqa_ml.reading.clauses.links import Link
from vsqa_ml.reading.phrases.nouns import Noun
from vsqa_ml.reading.reference.focus import OF_BLOCK
from vsqa_ml.reading.scene import CONTRARY, Entity

if TYPE_CHECKING:
    from vsqa_ml.reading.reference.mentions import SentenceMentions


def repeated_anchor(sentence: "SentenceMentions", link: Link | None) -> list[Entity]:
    """ "X ở dưới Y và chạm vào nó"."""
    if not link or link.place.form != "relation" or not link.subjects:
        return []
    earlier = [old for old in sentence.clauses.links if old.place.at < link.place.at and old.place.form == "relation"]
    for old in reversed([old for old in earlier if len(old.anchors) == 1 and old.subjects]):
        # "Bên trái nó là X, còn bên phải nó là Y"
        repeats = any(CONTRARY.get(way) in old.place.relations for way in link.place.relations)
        if link.fronted:
            repeats = old.fronted and (repeats or old.subjects == link.subjects)
        else:
            own = set(sentence.entities_of(link.subjects[0]))
            repeats |= not own.isdisjoint(entity for noun in old.subjects for entity in sentence.entities_of(noun))
            repeats &= own.isdisjoint(sentence.entities_of(old.anchors[0]))
        if repeats:
            return sentence.entities_of(old.anchors[0])
    return []


def means_block(sentence: "SentenceMentions", noun: Noun, link: Link | None) -> bool:
    """ "Nó có ...", "cạnh dưới của nó", "bên phải nó là khối B"."""
    topics = sentence.referents.topics
    after_block = not topics or topics[-1][0].is_block
    for own in sentence.as_subject[noun.at]:
        if own.place.form == "has":
            return True
        is_among_blocks = own.place.form == "relation" or (own.place.form == "middle" and len(own.anchors) > 1)
        if is_among_blocks and own.anchors and own.anchors[0].is_block:
            return bool(own.anchors[0].name or own.anchors[0].number or own.anchors[0].other) or after_block
    if not link:
        return after_block and not noun.has_traits
    if link.place.form == "edge":
        in_sentence = any(other.is_block or other.pronoun for other in sentence.clauses.nouns if other.at < noun.at)
        return in_sentence or after_block or not sentence.referents.doubts.other_way()
    is_between = link.place.form == "middle" and noun.is_plural
    return (link.place.form in OF_BLOCK and not is_between) or any(subject.is_block for subject in link.subjects)
