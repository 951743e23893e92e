"""A passage as sentences of syllables. pyvi is slow, so a sentence becomes words only once it is wanted."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from vsqa_ml.mrc.words import Words, join, tag_sentence
from vsqa_ml.text.normalise import clean

# Combining and invisible marks stay inside their syllable, so that decomposed text keeps its offsets.
_SYLLABLE = re.compile(r"\d+(?:[.,/]\d+)+|[^\W_](?:[^\W_]|[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff])*|\S")
# A word segmenter joins syllables with underscores, and parts a date: "Hà_Nội , 2 / 9 / 1945".
_SEGMENTED_SYLLABLE = re.compile(rf"\d+(?:(?:[.,/]| / )\d+)+|{_SYLLABLE.pattern}")
_JOINT = re.compile(r"(?<=[^\s_])_(?=[^\s_])")
_BARE_SYLLABLES = re.compile(r"(?:[bcdghklmnpqrstvx]{0,3}[aeiouy]{1,3}(?:ch|ng|nh|[cmnpt])?(?:_|$))+")
_LONGEST_SENTENCE = 250  # syllables; text without full stops is cut, to bound the work on one question
_ABBREVIATIONS = frozenset({"tp", "st", "mr", "mrs", "dr", "ts", "gs", "ths", "jr"})


class Passage:
    """Of text with something visible in it. Offsets are into that text, untouched."""

    def __init__(self, text: str) -> None:
        self._segmented = _is_segmented(text)
        spaced = _JOINT.sub(" ", text) if self._segmented else text
        pattern = _SEGMENTED_SYLLABLE if self._segmented else _SYLLABLE
        spans = [match.span() for match in pattern.finditer(spaced) if _cleaned(match[0])]
        syllables = [_cleaned(text[start:end]) for start, end in spans]
        stretches = pairwise([0, *_sentence_starts(syllables, spans, text), len(syllables)])
        starts = [start for first, end in stretches for start in range(first, end, _LONGEST_SENTENCE)]
        bounds = list(pairwise([*starts, len(syllables)]))
        offsets = np.array(spans, np.int32)
        self.text = text
        self.sentences = [syllables[first:end] for first, end in bounds]
        self.lowered = [phrase(sentence).lower() for sentence in self.sentences]
        self._offsets = [offsets[first:end] for first, end in bounds]
        self._words: dict[int, Words] = {}

    def words(self, numbers: Iterable[int] | None = None) -> Words:
        """The words of the numbered sentences, or of all: "Hà Nội có hồ." -> hà nội, có, hồ, ."""
        numbers = range(len(self.sentences)) if numbers is None else list(numbers)
        for number in numbers:
            if number not in self._words:
                self._words[number] = tag_sentence(self.sentences[number], self._offsets[number])
        return join([self._words[number] for number in numbers])

    def sentence_of(self, start: int, end: int) -> int:
        """The sentence with most of these characters."""
        return int(np.argmax([min(end, own[-1, 1]) - max(start, own[0, 0]) for own in self._offsets]))

    def sentence_text(self, number: int) -> str:
        return self.text[self._offsets[number][0, 0] : self._offsets[number][-1, 1]]

    def whole_words(self, start: int, end: int) -> tuple[int, int]:
        """These characters, widened so as not to cut a word that the user's segmenter has joined."""
        if self._segmented:
            for word in re.finditer(r"[\w\u0300-\u036f]+", self.text):
                start = word.start() if word.start() < start < word.end() else start
                end = word.end() if word.start() < end < word.end() else end
        return start, end


def _is_segmented(text: str) -> bool:
    """True for "thủ_đô", "Ba_Lan" and "tham_gia", but not for "file_name"."""
    joined = [word for word in re.findall(r"[\w\u0300-\u036f]+", text) if "_" in word.strip("_")] if "_" in text else []
    return any(not word.isascii() or word.istitle() or _BARE_SYLLABLES.fullmatch(word.lower()) for word in joined)


def phrase(syllables: Iterable[str]) -> str:
    """Spaced so that `in` finds only whole syllables."""
    return f" {' '.join(syllables)} "


@lru_cache(maxsize=50_000)
def _cleaned(syllable: str) -> str:
    return sys.intern(clean(syllable.replace(" / ", "/")))


def _sentence_starts(syllables: Sequence[str], spans: Sequence[tuple[int, int]], text: str) -> Iterator[int]:
    """Unlike the spatial stories, encyclopedia text has initials: "J. Lawton Collins" is not split."""
    for index in range(2, len(syllables)):
        gap, initial = text[spans[index - 1][1] : spans[index][0]], syllables[index][0]
        if not (initial.isupper() or (gap and (initial.isdigit() or initial in '"“'))):
            continue
        mark = index - 2 if gap and syllables[index - 1] in ('"', "”", ")") else index - 1
        if "\n" in gap or (syllables[mark] in (".", "!", "?", "…") and not _abbreviates(syllables[mark - 1])):
            yield index


def _abbreviates(syllable: str) -> bool:
    # I, V and X more often number a king or a century; Ý and Á are Italy and Asia.
    return (len(syllable) == 1 and syllable.isupper() and syllable not in "IVXÝÁ") or syllable.lower() in _ABBREVIATIONS
