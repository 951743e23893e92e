"""The nouns of one sentence, resolved in order, each with what its links tell about it."""

from collections.abc import Callable

from vsqa_ml.reading.clauses.links import Clauses, Link
from vsqa_ml.reading.phrases.nouns import Noun
from vsqa_ml.reading.reference.blocks import blocks_meant
from vsqa_ml.reading.reference.focus import (
    choose_block,
    move_focus,
    note_arrangement,
    prefer_undescribed_block,
    turns_to,
)
from vsqa_ml.reading.reference.objects import objects_meant
from vsqa_ml.reading.reference.pronouns import means_block, repeated_anchor
from vsqa_ml.reading.reference.referents import Mention, Referents, matches
from vsqa_ml.reading.scene import TRAITS, Entity

# Given a link and its anchors, the entities that it is already known to hold for.
Known = Callable[[Link, list[Entity]], list[Entity]]


class SentenceMentions:
    def __init__(self, clauses: Clauses, referents: Referents, focus: int, known: Known) -> None:
        self.clauses, self.referents, self.known = clauses, referents, known
        self.focus = focus  # the block being described
        self.found: dict[int, list[Entity]] = {}
        self.arranged: list[tuple[Noun, int]] = []
        self.as_subject: dict[int, list[Link]] = {noun.at: [] for noun in clauses.nouns}
        self.as_anchor: dict[int, Link] = {}
        for link in clauses.links:
            for noun in link.subjects:
                self.as_subject[noun.at].append(link)
            for noun in link.anchors:
                self.as_anchor.setdefault(noun.at, link)

    def resolve(self) -> dict[int, list[Entity]]:
        """The entities of each noun, by its position."""
        choose_block(self)
        for noun in self.clauses.nouns:
            entities = self.entities_of(noun)
            if noun.arrangement:
                note_arrangement(self, noun)
            if not entities:
                if noun.is_plural and not noun.is_block and noun is self.clauses.nouns[0]:
                    self.focus = self.mention_of(noun, None).block  # "Các vật trong C ...", before any is listed
                continue
            link = self.as_anchor.get(noun.at)
            topic = next((nouns for nouns in self.clauses.topics if noun in nouns), None)
            self.referents.mentioned.append(entities)
            if topic:
                self.referents.topics.append(entities)
            whole_list = link.anchors if link else topic or []
            if len(whole_list) > 1 and noun is whole_list[-1]:
                self._remember_list(whole_list, link)
            if topic or (link and link.fronted and turns_to(self, link)):
                move_focus(self, noun, entities, link)
        prefer_undescribed_block(self)
        return self.found

    def _remember_list(self, nouns: list[Noun], link: Link | None) -> None:
        members = list(dict.fromkeys(entity for noun in nouns for entity in self.found.get(noun.at, ())))
        if members:
            self.referents.mentioned.insert(-1, members)
            if link and link.place.form == "has" and not any(self.as_subject[noun.at] for noun in nouns):
                self.referents.listed_blocks.add(members[0].block)

    def entities_of(self, noun: Noun) -> list[Entity]:
        if noun.at not in self.found:
            self.found[noun.at] = []  # a noun that leads back to itself finds nothing
            self.found[noun.at] = self._look_up(noun)
        return self.found[noun.at]

    def _look_up(self, noun: Noun) -> list[Entity]:
        link = self.as_anchor.get(noun.at)
        if noun.head == "picture" or noun.asked or self._is_denied(noun, link):
            return []
        is_general = noun.is_adjective or (noun.is_plural and not noun.number)
        if (
            self.clauses.has_exception
            and is_general
            and noun.has_traits
            and "all" in (n.quantifier for n in self.clauses.nouns)
        ):
            self.referents.promises.append((self.focus, noun))  # holds only for those that are not told otherwise
            return []
        if link and link.place.form == "is" and len(link.subjects) == len(link.anchors):
            return self._restated(noun, self.entities_of(link.subjects[link.anchors.index(noun)]))
        if link and link.place.form == "is" and len(link.anchors) == 1:
            return self._restated(noun, [entity for subject in link.subjects for entity in self.entities_of(subject)])
        if link and link.place.form == "is" and all(each.number < 2 for each in link.anchors):
            described = [entity for subject in link.subjects for entity in self.entities_of(subject)]
            if len(described) == len(link.anchors):  # "chúng lần lượt là ..."
                return self._restated(noun, [described[link.anchors.index(noun)]])
        mention = self.mention_of(self._with_complement(noun), link)
        if noun.is_pronoun and not noun.is_plural and (repeated := repeated_anchor(self, link)):
            return repeated
        if noun.is_pronoun and means_block(self, noun, link):
            in_focus = [block for block in self.referents.entities if block.index == self.focus]
            if noun.is_plural or not in_focus or in_focus[0] in mention.distinct:
                return self.referents.pointed_at(mention, is_block=True)
            return in_focus
        if link and link.subjects and link.subjects[0].is_block and link.place.form != "has" and not noun.head:
            mention.noun = noun._replace(head="block") if noun.number > 1 and not noun.has_traits else mention.noun
        if mention.noun.is_block:
            return blocks_meant(self.referents, mention)
        holders = self.homes_of(noun)
        if len(holders) < 2 or not mention.introduced:
            return objects_meant(self.referents, mention)
        found = []
        for holder in holders:  # "mỗi khối có hai hình"
            mention.block = holder.index
            found += objects_meant(self.referents, mention)
        return found

    def _is_denied(self, noun: Noun, link: Link | None) -> bool:
        """ "không có hình tròn nào ở trên một hình vuông" introduces neither."""
        if link and link.place.form == "has":
            return link.place.negated
        return bool(link and noun.number == 1 and link.subjects and link.subjects[0].asked)

    def _with_complement(self, noun: Noun) -> Noun:
        """ "Hình trên cùng là hình tròn xanh": both halves describe one thing."""
        for link in self.as_subject[noun.at]:
            if link.place.form == "is" and len(link.anchors) == len(link.subjects) == 1 and not link.place.negated:
                other = link.anchors[0]
                if other.name:
                    ordinal_only = noun.ordinal and noun.is_block
                    return noun if ordinal_only else other._replace(at=noun.at, naming=noun.is_pronoun or noun.pointer)
                if not noun.is_block and not other.is_block:
                    traits = {trait: getattr(noun, trait) or getattr(other, trait) for trait in TRAITS}
                    is_new = not noun.has_traits and not noun.pointer and not noun.pronoun
                    return noun._replace(
                        number=noun.number or (min(other.number, 1) if is_new and not noun.ordinal else 0), **traits
                    )
        return noun

    def _restated(self, noun: Noun, entities: list[Entity]) -> list[Entity]:
        if (
            not entities
            and not noun.is_block
            and not noun.number
            and any(each.is_plural for each in self.clauses.nouns)
        ):
            self.referents.promises.append((self.focus, noun))  # "Các vật trong C đều màu đen", before any is listed
            return []
        if not entities:
            return objects_meant(self.referents, self.mention_of(noun, None)) if not noun.is_block else []
        for entity in entities:
            taken = any(block.name == noun.name for block in self.referents.entities)
            for field in ("name",) * (not taken) if entity.is_block else TRAITS:
                setattr(entity, field, getattr(entity, field) or getattr(noun, field))
        return entities

    def homes_of(self, noun: Noun) -> list[Entity]:
        """The blocks that the sentence puts a noun in: by "trong", by "có", or through the stack that has it."""
        link = self.as_anchor.get(noun.at)
        insides = [own for own in self.as_subject[noun.at] if own.place.form == "inside" and not own.place.negated]
        holders = insides[-1].anchors if insides and not noun.is_block else []
        holders = holders or (link.subjects if link and link.place.form == "has" else [])
        found = [
            self.homes_of(each) if each.arrangement and each.at < noun.at else self.entities_of(each)
            for each in holders
        ]
        return list(dict.fromkeys(entity for entities in found for entity in entities if entity.is_block))

    def mention_of(self, noun: Noun, link: Link | None) -> Mention:
        own = self.as_subject[noun.at]
        mention = Mention(noun, self.focus, introduced=bool(link and link.place.form in ("has", "is")))
        mention.is_anchor = bool(link) and not mention.introduced
        fellows = link.anchors if link else next((nouns for nouns in self.clauses.topics if noun in nouns), [])
        mention.beside = [other for other in fellows if other.at != noun.at]
        related = [other for each in own if each.place.form == "relation" for other in each.anchors]
        related += link.subjects if link and link.place.form in ("relation", "middle", "edge", "same") else []
        related += [other for other in mention.beside if not other.is_plural]
        mention.distinct = [entity for other in related for entity in self.found.get(other.at, ())]
        if mention.is_anchor and not noun.is_block and not noun.is_pronoun:
            mention.block = next((entity.block for entity in mention.distinct if not entity.is_block), self.focus)
        if homes := self.homes_of(noun):
            mention.block, mention.block_is_named = homes[0].index, True
        self._favour(mention, own)
        return mention

    def _favour(self, mention: Mention, own: list[Link]) -> None:
        """ "hình tròn chạm đáy", "cái ở giữa": a place straight after a noun may tell which one is meant."""
        place = next((link for link in own if link.place.form not in ("inside", "has", "is")), None)
        if place and place.place.form in ("ends", "middle") and not place.anchors and mention.noun.number > 1:
            mention.favoured = self.known(place, [])
        mention.by_position = bool(place and place.fronted and not place.anchors and mention.noun.is_adjective)
        if place is None or place.fronted or mention.noun.number or mention.noun.name or mention.noun.pointer:
            return
        described = [anchor for anchor in place.anchors if not anchor.is_block or anchor.name]
        anchors = [e for e in self.referents.entities for n in described if matches(e, n) and e.name == n.name]
        anchors = [e for e in anchors if all(noun.ordinal in (0, e.ordinal) for noun in described)]
        nearby = [entity for entity in anchors if entity.block == mention.block and not entity.is_block]
        if len(nearby) == 1 and not described[0].number and described[0].has_traits and not described[0].other:
            mention.distinct += nearby  # "hình vuông ở dưới hình vuông số 2" is not number 2
        says_more = mention.is_anchor or len(own) > 1 or any(link.outer is place for link in self.clauses.links)
        if says_more or mention.noun.is_block or not mention.noun.has_traits:
            mention.favoured = self.known(place, anchors)
            mention.by_position = not place.anchors and not any(
                n.at == mention.noun.at and n.has_traits for n in place.subjects
            )
