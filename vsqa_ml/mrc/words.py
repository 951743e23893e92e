"""Sentences as tagged pyvi words, each with its offsets in the untouched text."""

import re
import sys
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from vsqa_ml.mrc.vocabulary import NUMBER_WORDS, TAGS, WORD_CLASSES
from vsqa_ml.text.segment import PYVI_LOCK, as_pyvi_spells, tokenizer

_DATE = re.compile(r"1\d{3}|20\d\d|\d{1,2}(/\d{1,2})?/\d{2,4}")
_TAG_CODES = {tag: code for code, tag in enumerate(TAGS, 1)}
_CLASS_CODES = {word: code for code, words in enumerate(WORD_CLASSES.values(), 1) for word in words}


@dataclass(frozen=True, slots=True)
class Words:
    """Arrays hold one value per word, except `bounds`."""

    forms: tuple[str, ...]  # cleaned and lower case, with spaces between syllables
    starts: np.ndarray
    ends: np.ndarray
    tags: np.ndarray  # 1 + the position in TAGS, or 0
    classes: np.ndarray  # 1 + the position in WORD_CLASSES, or 0
    sizes: np.ndarray  # syllables; 0 for punctuation
    names: np.ndarray
    numbers: np.ndarray
    dates: np.ndarray
    sentences: np.ndarray  # counted from 0 among the sentences held here
    bounds: np.ndarray  # sentence s is the words from bounds[s] up to bounds[s + 1]

    def __len__(self) -> int:
        return len(self.forms)

    def tagged(self, *tags: str) -> np.ndarray:
        return _table(tuple(_TAG_CODES[tag] for tag in tags))[self.tags]

    def classed(self, *classes: str) -> np.ndarray:
        return _table(_class_codes(classes))[self.classes]

    def sentence(self, number: int) -> slice:
        return slice(self.bounds[number], self.bounds[number + 1])


def tag_sentence(syllables: Sequence[str], offsets: np.ndarray) -> Words:
    """From cleaned syllables, and a row for each with its start and end."""
    cuts = np.array([0, *_word_ends(syllables)])
    written = [" ".join(syllables[first:end]) for first, end in pairwise(cuts)]
    forms = tuple(sys.intern(word.lower()) for word in written)
    tags = _tags(["_".join(map(as_pyvi_spells, word.split())) for word in written])
    names = np.array([word[0].isupper() for word in written])
    # The first word has a capital anyway: only the tagger or a second capital shows it to be a name.
    names[0] &= tags[0] == "Np" or written[0][1:] != forms[0][1:]
    return Words(
        forms=forms,
        starts=offsets[cuts[:-1], 0],
        ends=offsets[cuts[1:] - 1, 1],
        tags=np.array([_TAG_CODES.get(tag, 0) for tag in tags], np.int8),
        classes=np.array([_CLASS_CODES.get(form, 0) for form in forms], np.int8),
        sizes=np.array([form.count(" ") + 1 if form[0].isalnum() else 0 for form in forms], np.int32),
        names=names,
        numbers=np.array([form[0].isdigit() or NUMBER_WORDS.issuperset(form.split()) for form in forms]),
        dates=np.array([_DATE.fullmatch(form) is not None for form in forms]),
        sentences=np.zeros(len(forms), np.int32),
        bounds=np.array([0, len(forms)]),
    )


def join(sentences: Sequence[Words]) -> Words:
    if len(sentences) == 1:
        return sentences[0]
    lengths = [len(sentence) for sentence in sentences]
    names = [field.name for field in fields(Words) if field.name not in ("forms", "sentences", "bounds")]
    return Words(
        forms=tuple(form for sentence in sentences for form in sentence.forms),
        sentences=np.repeat(np.arange(len(lengths)), lengths),
        bounds=np.cumsum([0, *lengths]),
        **{name: np.concatenate([getattr(sentence, name) for sentence in sentences]) for name in names},
    )


def _word_ends(syllables: Sequence[str]) -> list[int]:
    """pyvi splits text its own way, so its words are laid over the syllables by counting characters."""
    plain = [as_pyvi_spells(syllable).replace("_", "-") for syllable in syllables]
    with PYVI_LOCK:
        words = tokenizer().tokenize(" ".join(plain)).split()
    ends = set(accumulate(len(word.replace("_", "")) for word in words))
    return [
        count
        for count, offset in enumerate(accumulate(map(len, plain)), 1)
        if offset in ends or count == len(plain) or not (plain[count - 1].isalnum() and plain[count].isalnum())
    ]


def _tags(words: Sequence[str]) -> Sequence[str]:
    with PYVI_LOCK:
        return _tagger().postagging_tokens(words)[1]


@cache
def _tagger() -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # its pickled model may come from another scikit-learn
        from pyvi import ViPosTagger
    return ViPosTagger


@cache
def _class_codes(classes: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(list(WORD_CLASSES).index(name) + 1 for name in classes)


@cache
def _table(codes: tuple[int, ...]) -> np.ndarray:
    return np.isin(np.arange(128), codes)
