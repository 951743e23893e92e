"""One-letter slips. Most Vietnamese syllables are one letter from another word, so a mend needs support."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise

from vsqa_ml.reading.lexicon import Lexicon

# Words that announce a kind: whatever follows "màu" is very likely a colour.
_ANNOUNCED = {
    "shape": ("hình",),
    "colour": ("màu",),
    "size": ("cỡ", "thước", "vuông", "tròn", "giác", "vật"),
    "direction": ("bên", "phía", "cạnh"),
    "distance": ("ở", "nằm", "đang"),
}
_USUAL_PAIRS = {("chạm", "vào"), ("vào", "cạnh"), ("một", "hình"), ("một", "vật"), ("trong", "khối"), ("khối", "nào")}
_USUAL_PAIRS |= {("khối", letter) for letter in "abcd"}
# A real syllable is taken for a slip only of one of these, or of a word that differs in its accents alone.
_OFTEN_TYPED = frozenset(
    ("hình", "vuông", "tròn", "tam", "giác", "màu", "xanh", "vàng", "đen", "nhỏ", "vừa", "lớn", "trung", "bình")
    + ("bên", "phía", "trái", "phải", "trên", "dưới", "gần", "chạm", "cạnh", "khối")
)
_WELL_FORMED = re.compile(
    r"(ngh?|nh|[ckgpt]h|tr|gi|qu|[bcdđghklmnprstvx])?"
    r"([aeiouy]|a[iouy]|e[ou]|i[aeu]|ieu|o[aeio]|oa[iy]|u[aeiouy]|uo[iu]|uay|uy[aeu]|ye|yeu)"
    r"(ng|nh|ch|[cmnpt])?"
)


@lru_cache(maxsize=8)
def _known(lexicon: Lexicon) -> tuple[frozenset[tuple[str, str]], tuple[str, ...]]:
    """The pairs of syllables that go together, and every syllable worth mending towards."""
    pairs = set(_USUAL_PAIRS)
    for phrase, tokens in lexicon.phrases.items():
        if tokens:
            pairs.update(pairwise(phrase))
            pairs.update((word, phrase[0]) for word in _ANNOUNCED.get(tokens[0].kind, ()))
    meaningful = dict.fromkeys(word for phrase, tokens in lexicon.phrases.items() if tokens for word in phrase)
    return frozenset(pairs), tuple(meaningful)


def _bare(word: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))


def _one_slip_apart(typed: str, word: str) -> bool:
    if abs(len(typed) - len(word)) > 1 or not set(typed) & set(word):
        return False
    if len(typed) == len(word):
        wrong = [index for index in range(len(word)) if typed[index] != word[index]]
        return len(wrong) == 1 or (len(wrong) == 2 and wrong[1] - wrong[0] == 1 and sorted(typed) == sorted(word))
    short, long = sorted((typed, word), key=len)
    return any(long[:index] + long[index + 1 :] == short for index in range(len(long)))


@lru_cache(maxsize=10_000)
def _neighbours(typed: str, lexicon: Lexicon) -> list[str]:
    """Likeliest first: a wrong accent before a wrong letter."""
    close = [word for word in _known(lexicon)[1] if _one_slip_apart(typed, word)]
    return sorted(close, key=lambda word: -SequenceMatcher(None, _bare(typed), _bare(word)).ratio())


def mend(before: str, typed: str, after: str, lexicon: Lexicon) -> str | None:
    """ "hình tròm" -> tròn, by its neighbour; "lớnn" -> lớn, because no syllable is spelled that way."""
    if len(typed) < 2 or not typed.isalpha():
        return None
    pairs = _known(lexicon)[0]
    close = _neighbours(typed, lexicon)
    for word in close:
        is_likely = word in _OFTEN_TYPED or _bare(word) == _bare(typed) or not _WELL_FORMED.fullmatch(_bare(typed))
        if is_likely and ((before, word) in pairs or (word, after) in pairs):
            return word
    return close[0] if close and len(typed) > 2 and not _WELL_FORMED.fullmatch(_bare(typed)) else None
