"""One-letter slips. Most Vietnamese syllables are one letter from another word, so a mend needs support."""

import re
from functools import lru_cache
from itertools import pairwise

from vsqa_ml.reading.lexicon import Lexicon, Phrase, Sense
from vsqa_ml.text.normalise import bare

_WELL_FORMED = re.compile(
    r"(ngh?|nh|[ckgpt]h|tr|gi|qu|[bcdghklmnprstvx])?"
    r"([aeiouy]|a[iouy]|e[ou]|i[aeu]|ieu|o[aeio]|oa[iy]|u[aeiouy]|uo[iu]|uay|uy[aeu]|ye|yeu)"
    r"(ng|nh|ch|[cmnpt])?"
)
_SHORTEST_REAL = 4  # letters; a shorter real word is one slip from too many others


def _one_slip_apart(typed: str, word: str) -> bool:
    if abs(len(typed) - len(word)) > 1 or not set(typed) & set(word):
        return False
    if len(typed) == len(word):
        wrong = [index for index in range(len(word)) if typed[index] != word[index]]
        return len(wrong) == 1 or (len(wrong) == 2 and wrong[1] - wrong[0] == 1 and sorted(typed) == sorted(word))
    short, long = sorted((typed, word), key=len)
    return any(long[:index] + long[index + 1 :] == short for index in range(len(long)))


@lru_cache(maxsize=16)
def _usual(lexicon: Lexicon) -> tuple[list[str], frozenset[tuple[str, str]]]:
    """The syllables worth mending towards, and the pairs that they form."""
    pairs = frozenset(pair for phrase in lexicon.usual for pair in pairwise(phrase))
    return sorted({syllable for phrase in lexicon.usual for syllable in phrase}), pairs


@lru_cache(maxsize=10_000)
def _meant(typed: str, lexicon: Lexicon) -> list[str]:
    """The usual syllables that this may be a slip for; a wrong accent before a wrong letter."""
    if len(typed) < 2 or not typed.isalpha():
        return []
    close = [word for word in _usual(lexicon)[0] if bare(word) == bare(typed) or _one_slip_apart(typed, word)]
    return sorted(close, key=lambda word: bare(word) != bare(typed))


def mended(syllables: Phrase, unknown: list[int], lexicon: Lexicon) -> Phrase:
    """ "tam gíac" -> tam giác: a slip inside a phrase, which its neighbour gives away."""
    padded, pairs = ["", *syllables, ""], _usual(lexicon)[1]
    for at in unknown:
        before, typed, after = padded[at : at + 3]
        supported = (word for word in _meant(typed, lexicon) if (before, word) in pairs or (word, after) in pairs)
        padded[at + 1] = next(supported, typed)
    return tuple(padded[1:-1])


def slips_of(typed: str, lexicon: Lexicon) -> list[Sense]:
    """The senses of the words that this may be a slip for. "lớnn" is no syllable, so it is surely one."""
    is_real = bool(_WELL_FORMED.fullmatch(bare(typed))) and not typed.isascii()
    if is_real and len(typed) < _SHORTEST_REAL:
        return []
    senses = (lexicon.senses.get((word,), ()) for word in _meant(typed, lexicon)[:2])
    return [Sense(each[0].tokens, "slip for a real word" if is_real else "slip") for each in senses if each]
