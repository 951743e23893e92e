"""From the text alone: which phrases the reader may have wrong, and what each is likeliest to mean."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import log

from vsqa_ml.models.wording.entries import MEANINGS, ORDINAL, Entry, Phrase, phrases_defined_by
from vsqa_ml.models.wording.usage import (
    BREAK,
    NAME,
    NUMBER,
    UNKNOWN,
    Phrases,
    Sense,
    Usage,
    Word,
    senses_of,
    usual_usage,
    words_of,
)
from vsqa_ml.reading.lexicon import lexicon_with

_LEAST_USES = 4
_NOVELTY = 6  # times as frequent as in generated stories
_BOUND = 0.6  # the share of a word's uses that have one neighbour, for the two to be tried as a phrase
_LONGEST = 5  # syllables
_CONTEXTS = 40
_STRAY_SYLLABLE = -2.5  # what an unknown syllable left beside a phrase costs, in log odds
_HIGHEST_ORDINAL = 9

Use = tuple[list[Word], int]  # a text, and a position in it


@dataclass(frozen=True)
class Suspect:
    """A word or a pair of words, with the longer phrases that it may be part of."""

    core: Phrase
    senses: tuple[Sense, ...]  # as it is read now
    is_novel: bool
    uses: int
    window: Phrase  # the core with the neighbours that it nearly always has
    spans: tuple[tuple[int, int], ...]  # the phrases to try, as slices of the window
    contexts: tuple[tuple[Phrase, Phrase], ...]  # what stands before and after the window
    numerals: tuple[tuple[str, str], ...]  # the numbers that follow, if one usually does

    @property
    def is_unknown(self) -> bool:
        return any(kind == UNKNOWN for kind, _ in self.senses)


class Suspects:
    def __init__(self, texts: Sequence[Phrase], lexicon: tuple[str, ...]) -> None:
        phrases, self._users = lexicon_with(lexicon).phrases, phrases_defined_by(lexicon)
        segmented = [words_of(text, phrases) for text in texts]
        self._usage, self._usual = Usage(segmented), usual_usage()
        uses: dict[tuple[Word, ...], list[Use]] = defaultdict(list)
        for words in segmented:
            for at, word in enumerate(words):
                if self._is_open(word):
                    uses[word,].append((words, at))
                    if at and self._is_open(words[at - 1]) and self._is_novel_pair(words[at - 1], word):
                        uses[words[at - 1], word].append((words, at - 1))
                elif _is_digit(word) and at and not self._is_novel(words[at - 1].phrase):
                    uses[()].append((words, at))  # its marker may be a symbol, which no lexicon line can hold
        found = [self._suspect(core, own) for core, own in uses.items() if len(own) >= _LEAST_USES]
        self.all = sorted(found, key=lambda suspect: (not suspect.is_unknown, not suspect.is_novel, -suspect.uses))

    def _is_open(self, word: Word) -> bool:
        return word.kind not in (BREAK, NAME) and not _is_digit(word) and word.phrase not in self._users

    def _is_novel(self, phrase: Phrase) -> bool:
        usual = (self._usual.phrases[phrase] + 0.5) / self._usual.size
        return self._usage.phrases[phrase] / self._usage.size > _NOVELTY * usual

    def _is_novel_pair(self, first: Word, second: Word) -> bool:
        """A new phrase of everyday words."""
        parts = first.phrase, second.phrase
        return self._is_novel(first.phrase + second.phrase) and not any(map(self._is_novel, parts))

    def _suspect(self, core: tuple[Word, ...], uses: list[Use]) -> Suspect:
        phrase, count = _joined(core), len(uses)
        following = [words[at + len(core)] for words, at in uses if at + len(core) < len(words)]
        numbers = Counter((w.phrase[0], w.senses[0][1]) for w in following if w.kind == NUMBER and len(w.phrase) == 1)
        numerals = sorted(n for n in numbers if n[1] in map(str, range(1, _HIGHEST_ORDINAL + 1)))
        window, start = list(core), 0
        is_novel = not core or self._is_novel(phrase)
        for step in (1, -1) if core and is_novel else ():
            while neighbour := self._bound_neighbour(uses, len(window) - start if step > 0 else -start - 1, count):
                word, having = neighbour
                if len(_joined([*window, word])) > _LONGEST:
                    break
                window, start, uses = (
                    ([*window, word], start, having) if step > 0 else ([word, *window], start + 1, having)
                )
        ends = [len(_joined(window[:at])) for at in range(len(window) + 1)]
        around = [(words, at - start) for words, at in uses[:: len(uses) // _CONTEXTS + 1]]
        return Suspect(
            phrase,
            tuple(sense for word in core for sense in word.senses),
            is_novel,
            count,
            _joined(window),
            tuple((first, last) for first in ends[: start + 1] for last in ends[start + len(core) :]),
            tuple((_joined(w[max(at - 3, 0) : at]), _joined(w[at + len(window) :][:3])) for w, at in around),
            tuple(numerals) if numbers.total() > _BOUND * count else (),
        )

    def _bound_neighbour(self, uses: list[Use], offset: int, count: int) -> tuple[Word, list[Use]] | None:
        having: dict[Word, list[Use]] = defaultdict(list)
        for words, at in uses:
            if 0 <= at + offset < len(words):
                having[words[at + offset]].append((words, at))
        for word, own in having.items():
            is_another_suspect = self._is_novel(word.phrase) and len(own) < _BOUND * self._usage.phrases[word.phrase]
            if len(own) >= _BOUND * count and self._is_open(word) and not is_another_suspect:
                return word, own
        return None

    def guesses(self, suspect: Suspect, phrases: Phrases) -> list[tuple[float, Entry]]:
        """Every phrase with every meaning, likeliest first, with its log odds against the present reading."""
        guesses = []
        present = self._fit(suspect, self._surroundings(suspect, 0, 0, phrases), ())
        for first, last in suspect.spans:
            phrase, around = suspect.window[first:last], self._surroundings(suspect, first, last, phrases)
            for meaning in MEANINGS if phrase else ():
                if meaning != ORDINAL and not (phrase == suspect.core and senses_of(meaning) == suspect.senses):
                    fit = self._fit(suspect, around, senses_of(meaning)) + self._room(senses_of(meaning), suspect.uses)
                    guesses.append((fit - present, Entry(phrase, meaning)))
            if suspect.numerals and phrase == suspect.core:
                around = Counter((before, after[1:]) for before, after in around.elements())
                fit = self._fit(suspect, around, senses_of(ORDINAL))
                guesses.append((fit - present, Entry(phrase, ORDINAL, suspect.numerals)))
        return sorted(guesses, key=lambda guess: -guess[0])

    def _surroundings(
        self, suspect: Suspect, first: int, last: int, phrases: Phrases
    ) -> Counter[tuple[Phrase, Phrase]]:
        """The kinds of the tokens before and after a slice of the window, out to the first beyond it."""

        def kinds(syllables: Phrase) -> Phrase:
            return tuple(kind for word in words_of(syllables, phrases) for kind, _ in word.senses)

        head, tail = kinds(suspect.window[:first]), kinds(suspect.window[last:])
        return Counter(
            ((BREAK, *kinds(before))[-1:] + head, tail + (*kinds(after), BREAK)[: 1 + bool(suspect.numerals)])
            for before, after in suspect.contexts
        )

    def _fit(self, suspect: Suspect, around: Counter[tuple[Phrase, Phrase]], senses: Sequence[Sense]) -> float:
        total = 0.0
        for (before, after), count in around.items():
            kinds = (*before, *(kind for kind, _ in senses), *after)
            total += count * (self._usual.affinity(kinds) + _STRAY_SYLLABLE * kinds[1:-1].count(UNKNOWN))
        return total / len(suspect.contexts)

    def _room(self, senses: Sequence[Sense], uses: int) -> float:
        """A new word is likelier to have a meaning that the text lacks other words for."""
        if not senses:
            return -1.0
        sense = min(senses, key=lambda sense: self._usage.count(sense) / (self._usual.count(sense) + 1))
        taken, expected = self._usage.count(sense), (self._usual.count(sense) + 1) * self._usage.size / self._usual.size
        crowding = taken / uses * log(1 + uses / taken) if taken else 0.0
        return min(log(expected / (uses + taken)), 0.5) - crowding - 2 * (len(senses) - 1)


def _joined(words: Sequence[Word]) -> Phrase:
    return tuple(syllable for word in words for syllable in word.phrase)


def _is_digit(word: Word) -> bool:
    return word.kind == NUMBER and word.phrase[0].isdecimal()
