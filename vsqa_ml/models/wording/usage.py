"""How words are used: a text as runs of lexicon phrases, and which kinds of word follow which in generated stories."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from math import log
from typing import Any, NamedTuple

from vsqa_ml.data.task import Story, load_task
from vsqa_ml.models.wording.entries import IGNORE, Entry, Phrase
from vsqa_ml.reading.lexicon import lexicon_with

Phrases = Mapping[Phrase, Sequence[Any]]  # a lexicon's table of tokens
Sense = tuple[str, str]  # a token's kind and value

UNKNOWN, BREAK, NAME, NUMBER = "unknown", "break", "name", "number"
_SYLLABLE = re.compile(r"[^\W_]+|[.,;:?!]")
_LONGEST_PHRASE = 5
_REFERENCE_STORIES = 200


class Word(NamedTuple):
    phrase: Phrase
    senses: tuple[Sense, ...]  # none for a word that is ignored

    @property
    def kind(self) -> str:
        return self.senses[0][0] if self.senses else IGNORE


def syllables_of(text: str) -> Phrase:
    return tuple(_SYLLABLE.findall(text.lower()))


def texts_of(story: Story) -> list[Phrase]:
    """The story, then each question."""
    return [syllables_of(text) for text in (story.text, *(question.text for question in story.questions))]


def words_of(syllables: Phrase, phrases: Phrases) -> list[Word]:
    """The longest phrase wins."""
    words, start = [], 0
    while start < len(syllables):
        runs = (syllables[start : start + length] for length in range(_LONGEST_PHRASE, 0, -1))
        if phrase := next((run for run in runs if run in phrases and run[0].isalnum()), None):
            words.append(Word(phrase, tuple((token.kind, token.value) for token in phrases[phrase])))
        else:
            words.append(Word(syllables[start : start + 1], (_sense_by_form(syllables[start]),)))
        start += len(words[-1].phrase)
    return words


def _sense_by_form(syllable: str) -> Sense:
    if syllable.isdecimal():
        return NUMBER, syllable
    if not syllable.isalnum():
        return BREAK, ""
    return NAME if len(syllable) == 1 and syllable.isascii() else UNKNOWN, ""


@cache
def senses_of(meaning: str) -> tuple[Sense, ...]:
    if meaning[0] == "=":
        return tuple(sense for word in words_of(syllables_of(meaning), lexicon_with().phrases) for sense in word.senses)
    kind, _, value = meaning.partition(" ")
    return () if kind == IGNORE else ((kind, value),)


class Usage:
    """Counts over some texts: of words, of pairs of words, of senses, and of pairs of kinds."""

    def __init__(self, texts: Iterable[Sequence[Word]]) -> None:
        self.phrases: Counter[Phrase] = Counter()
        self.senses: Counter[Sense] = Counter()
        self.kind_pairs: Counter[tuple[str, str]] = Counter()
        for words in texts:
            self.phrases.update(word.phrase for word in words)
            self.phrases.update(first.phrase + second.phrase for first, second in pairwise(words))
            senses = [sense for word in words for sense in word.senses]
            self.senses.update(senses)
            self.kind_pairs.update(pairwise([BREAK, *(kind for kind, _ in senses)]))
        self.kinds = Counter(kind for kind, _ in self.senses.elements())
        self.size = max(self.senses.total(), 1)

    def count(self, sense: Sense) -> int:
        """A sense without a value stands for its whole kind."""
        return self.senses[sense] if sense[1] else self.kinds[sense[0]]

    def affinity(self, kinds: Sequence[str]) -> float:
        """How well these kinds go in this order: the sum of neighbours' pointwise mutual information."""
        return sum(
            log((self.kind_pairs[pair] + 1) / (self.kinds[pair[0]] * self.kinds[pair[1]] / self.size + 1))
            for pair in pairwise(kinds)
            if UNKNOWN not in pair
        )


@cache
def usual_usage() -> Usage:
    from vsqa_ml.generation import generate

    phrases, stories = lexicon_with().phrases, load_task(generate(_REFERENCE_STORIES)).stories
    return Usage(words_of(text, phrases) for story in stories for text in texts_of(story))


def compounds_of(entry: Entry) -> list[Entry]:
    """If the phrase replaced the usual word for its meaning, it did so in set phrases too: "từ trái sang phải"."""
    phrases, senses = lexicon_with().phrases, senses_of(entry.meaning)
    alike = (phrase for phrase, tokens in phrases.items() if tuple((t.kind, t.value) for t in tokens) == senses)
    usual = max(alike, key=usual_usage().phrases.__getitem__, default=None)
    return [
        Entry((*phrase[:at], *entry.phrase, *phrase[at + len(usual) :]), f"= {' '.join(phrase)}")
        for phrase in phrases
        for at in range(len(phrase))
        if usual and senses and phrase != usual and phrase[at : at + len(usual)] == usual
    ]
