"""A story becomes a Scene: each sentence goes through tokens, phrases, clauses and reference, into facts."""

from collections import defaultdict
from functools import lru_cache, partial
from itertools import count
from string import ascii_uppercase

from vsqa_ml.reading.clauses.linking import link_phrases
from vsqa_ml.reading.clauses.links import Clauses, Link
from vsqa_ml.reading.facts.layouts import Layout, layout_facts
from vsqa_ml.reading.facts.stances import arrange, known_for, listed_after
from vsqa_ml.reading.facts.statements import state_link
from vsqa_ml.reading.lexicon import Lexicon
from vsqa_ml.reading.phrases.nouns import Noun
from vsqa_ml.reading.phrases.sequence import phrases_of
from vsqa_ml.reading.reference.mentions import SentenceMentions
from vsqa_ml.reading.reference.referents import Referents
from vsqa_ml.reading.scene import Doubts, Entity, Fact, Scene
from vsqa_ml.reading.words.tokeniser import tokenise
from vsqa_ml.text.normalise import sentences

_PICTURE = -2  # the key of the blocks' own layout


class Readings:
    """A cleaned story as scenes: `[0]` is the likelier reading and `[1]` the other, made when first asked for."""

    def __init__(self, text: str, lexicon: Lexicon) -> None:
        doubts = Doubts()
        self.text, self.lexicon = text, lexicon
        self.first = StoryReader(lexicon, doubts).read(text)
        self.second = None if doubts.met else self.first

    def __getitem__(self, index: int) -> Scene:
        if index and self.second is None:
            other = StoryReader(self.lexicon, Doubts(second=True)).read(self.text)
            differs = (other.facts, len(other.entities)) != (self.first.facts, len(self.first.entities))
            self.second = other if differs else self.first
        return (self.first, self.second or self.first)[index]


@lru_cache(maxsize=20_000)
def _parse(sentence: str, lexicon: Lexicon, second: bool) -> tuple[Clauses, tuple[str, ...], bool]:
    tokens, unknown = tokenise(sentence, lexicon)
    doubts = Doubts(second)
    return link_phrases(phrases_of(tokens), doubts), unknown, doubts.met


class StoryReader:
    def __init__(self, lexicon: Lexicon, doubts: Doubts) -> None:
        self.lexicon, self.doubts = lexicon, doubts
        self.referents = Referents(doubts)
        self.facts: list[Fact] = []
        self.layouts: dict[int, Layout] = defaultdict(Layout)
        self.resting: list[Fact] = []
        self.focus = -1
        self.sentence = 0

    def read(self, text: str) -> Scene:
        written = sentences(text)
        unread, unknown_words = [], []
        for self.sentence, sentence in enumerate(written):
            self.referents.sentence = self.sentence
            clauses, unknown, doubted = _parse(sentence, self.lexicon, self.doubts.second)
            self.doubts.met |= doubted
            unknown_words += [(word, self.sentence) for word in unknown]
            if not self._read_sentence(clauses):
                unread.append(self.sentence)
        self._finish()
        entities, facts = tuple(self.referents.entities), tuple(dict.fromkeys(self.facts))
        doubtful = self.referents.guesses, tuple(self.resting)
        return Scene(tuple(written), entities, facts, tuple(unread), tuple(unknown_words), *doubtful)

    def _read_sentence(self, clauses: Clauses) -> bool:
        self.previous = self.referents.topics[-1] if self.referents.topics else []
        mentions = SentenceMentions(clauses, self.referents, self.focus, partial(known_for, self))
        self.found, self.clauses = mentions.resolve(), clauses
        self.focus, self.arranged = mentions.focus, mentions.arranged
        for entity in self.referents.entities:  # objects that were listed before any block was named
            entity.block = self.focus if entity.block < 0 and not entity.is_block else entity.block
        self.restrictive: set[Link] = set()
        for noun, block in mentions.arranged:
            arrange(self, noun.arrangement, self.found[noun.at] or listed_after(self, noun.at), block)
        for link in clauses.links:
            state_link(self, link)
        denies = any(link.place.negated for link in clauses.links)
        promises = bool(mentions.arranged or self.referents.promises)
        return any(self.found.values()) or denies or promises or bool(clauses.links and self.previous)

    def entities_of(self, nouns: list[Noun]) -> list[Entity]:
        return list(dict.fromkeys(entity for noun in nouns for entity in self.found[noun.at]))

    def layout_of(self, entity: Entity) -> Layout:
        return self.layouts[_PICTURE if entity.is_block else entity.block]

    def _finish(self) -> None:
        """Give every object a block and every block a letter, then spell out the layouts."""
        self.referents.keep_promises()
        entities = self.referents.entities
        homeless = [entity for entity in entities if not entity.is_block and entity.block < 0]
        if homeless:
            home = next((e for e in entities if e.is_block), None) or self.referents.new(Noun(0, "block"))[0]
            for entity in homeless:
                entity.block = home.index
        shapes = {entity.shape for entity in entities if entity.shape}
        for entity in entities if len(shapes) == 1 else ():  # a story of squares alone says "hình" for a square
            entity.shape = "" if entity.is_block else min(shapes)
        taken = {entity.name for entity in entities}
        letters = (letter + str(lap or "") for lap in count() for letter in ascii_uppercase)
        for entity in entities:
            if entity.is_block and not entity.name:
                entity.name = next(letter for letter in letters if letter not in taken)
        for key, layout in self.layouts.items():
            fellows = (
                homeless if key == -1 else [e for e in entities if (e.is_block if key == _PICTURE else e.block == key)]
            )
            self.facts += layout_facts(layout, fellows, self.facts)
