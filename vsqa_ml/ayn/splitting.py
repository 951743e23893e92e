"""Where the three options lie in a transcript. Without punctuation that is a guess, so several are kept."""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from vsqa_ml.ayn.boundaries import break_score, introductions, likeness_score, question_ends
from vsqa_ml.ayn.items import OPTIONS, Item, Speech
from vsqa_ml.ayn.tokens import Token, tokenise
from vsqa_ml.ayn.words import word_set, words

_MOST_SPLITS = 6
_MOST_STARTS = 4
_MOST_WORDS = 90  # more than three options hold: the recogniser was caught in a loop
_LEAST_SHARE = 0.05  # of the best split's weight
_UNEVENNESS = 2.5  # options tend to be about as long as each other

_COUNTS = tuple(
    tuple(word_set(spellings) for spellings in series)
    for series in (
        ("1 one first أولا الأول واحد", "2 two second ثانيا الثاني اثنان", "3 three third ثالثا الثالث ثلاثة"),
        ("a أ ألف", "b ب باء", "c ج جيم"),
    )
)
_OPTION = word_set("option choice الخيار")
_CONJUNCTIONS = word_set("or and أو أم و")


@dataclass(frozen=True)
class Split:
    """One reading of an item's options, as normalised words. An item's weights add up to 1."""

    options: tuple[tuple[str, ...], ...]
    question: tuple[str, ...] = ()
    weight: float = 1.0


def split_item(item: Item) -> list[Split]:
    if item.statements:
        return [Split(tuple(map(words, item.statements)))]
    return split_speech(item.speech) if item.speech else []


def split_speech(speech: Speech) -> list[Split]:
    """The likeliest splits, best first; none when the transcript shows no three options."""
    tokens = tokenise(speech)
    if counted := _counted_options(tokens):
        return [counted]
    starts = introductions(tokens) or question_ends(tokens)
    usable = [start for start in starts if OPTIONS <= len(tokens) - start <= _MOST_WORDS]
    scored = [
        (starts[start] + score, Split(options, _words(tokens[:start])))
        for start in heapq.nlargest(_MOST_STARTS, usable, key=starts.__getitem__)
        for score, options in _cuts(tokens[start:])
    ]
    best = heapq.nlargest(_MOST_SPLITS, scored, key=lambda candidate: candidate[0])
    odds = [(math.exp(score - best[0][0]), split) for score, split in best]
    kept = [(share, split) for share, split in odds if share >= _LEAST_SHARE]
    total = sum(share for share, _ in kept)
    return [replace(split, weight=share / total) for share, split in kept]


def _words(tokens: Sequence[Token]) -> tuple[str, ...]:
    return tuple(token.word for token in tokens)


def _cuts(tokens: Sequence[Token]) -> Iterator[tuple[float, tuple[tuple[str, ...], ...]]]:
    words = _words(tokens)
    breaks = {index: _break_before(tokens, index) for index in range(1, len(tokens))}
    for second, third in combinations(breaks, 2):
        options = (words[:second], _without_conjunction(words[second:third]), _without_conjunction(words[third:]))
        sizes = [math.log(len(option) + 0.5) for option in options]
        mean = sum(sizes) / OPTIONS
        unevenness = sum((size - mean) ** 2 for size in sizes)
        likeness = sum(likeness_score(one[0], other[0]) for one, other in combinations(options, 2))
        yield breaks[second] + breaks[third] + likeness - _UNEVENNESS * unevenness, options


def _break_before(tokens: Sequence[Token], index: int) -> float:
    """In "tea, coffee or milk" the conjunction stands between options; in Arabic it is mostly inside one."""
    if tokens[index].word == "or" and index + 1 < len(tokens):
        return 2 + break_score(tokens[index - 1], tokens[index + 1])
    return break_score(tokens[index - 1], tokens[index])


def _without_conjunction(option: tuple[str, ...]) -> tuple[str, ...]:
    return option[1:] if len(option) > 1 and option[0] in _CONJUNCTIONS else option


def _counted_options(tokens: Sequence[Token]) -> Split | None:
    """As in "Option one, tea. Option two, ..." or "A. tea B. ...". A bare "a" or "one" is too common to count."""

    def counts(index: int) -> bool:
        token = tokens[index]
        return token.is_punctuated or ")" in token.marks or (index > 0 and tokens[index - 1].word in _OPTION)

    for series in _COUNTS:
        places: list[int] = []
        for index in range(len(tokens)):
            if len(places) < OPTIONS and tokens[index].word in series[len(places)] and counts(index):
                places.append(index)
        if len(places) == OPTIONS:
            ends = [place - (tokens[place - 1].word in _OPTION) for place in places[1:]] + [len(tokens)]
            spans = [tokens[place + 1 : end] for place, end in zip(places, ends, strict=True)]
            if all(spans):
                return Split(tuple(map(_words, spans)), _words(tokens[: places[0]]))
    return None
