"""One spelling for text that looks the same."""

import re
import unicodedata
from functools import lru_cache

# Zero-width marks, soft hyphens, direction marks, control codes, and lone surrogates (which crash pyvi).
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]")
_TONES = "\u0300\u0301\u0303\u0309\u0323"


def _tone_placements() -> dict[str, str]:
    """hoà -> hòa, khoẻ -> khỏe, thuỷ -> thủy, in every letter case."""
    return {
        unicodedata.normalize("NFC", first + second + tone): unicodedata.normalize("NFC", first + tone + second)
        for pair in ("oa", "oe", "uy")
        for first, second in map(tuple, (pair, pair.upper(), pair.capitalize()))
        for tone in _TONES
    }


_PLACEMENTS = _tone_placements()
_SECOND_VOWELS = "".join(sorted({pair[1] for pair in _PLACEMENTS}))
_MOVABLE_TONE = re.compile(rf"[ouOU](?<![qQ].)[{_SECOND_VOWELS}](?![\w\u0300-\u036f])")
_SENTENCE = re.compile(r"""\S(?:[^.!?…。]|(?<=\d)\.(?=\d))*(?:[.!?…。]+(?:["'”’»*_)\]]+(?!\w))?)?""")
_VIETNAMESE_LETTER = re.compile("[ăâđêôơưĂÂĐÊÔƠƯìòĩũ\u1ea0-\u1ef9]")
# For a short text that happens to have only the accents that other languages have too.
_VIETNAMESE_WORD = re.compile(r"\b(?:có|và|nào|cái|các|màu|trái)\b", re.IGNORECASE)


def clean(text: str) -> str:
    """Composed Unicode, one tone placement, single plain spaces and nothing invisible. Letter case is kept."""
    if not text.isprintable() or "  " in text:  # most text has nothing of the kind
        text = " ".join(_INVISIBLE.sub("", text).split())
    text = unicodedata.normalize("NFC", text.strip())
    text = text.replace("Ð", "Đ").replace("ð", "đ")  # the Icelandic eth passes for Đ
    return _MOVABLE_TONE.sub(lambda match: _PLACEMENTS.get(match[0], match[0]), text)


@lru_cache(maxsize=10_000)
def bare(word: str) -> str:
    """Without diacritics: "đỏ" -> "do"."""
    letters = unicodedata.normalize("NFD", word.replace("đ", "d").replace("Đ", "D"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def has_accents(text: str) -> bool:
    return not text.isascii() and any(letter.isalpha() and not letter.isascii() for letter in text)


def sentences(text: str) -> list[str]:
    """Split cleaned text after each full stop; "khối A. Nó ..." ends a sentence too."""
    return [sentence for sentence in _SENTENCE.findall(text) if any(map(str.isalnum, sentence))]


def looks_vietnamese(text: str) -> bool:
    """False for another language, and for Vietnamese typed without diacritics."""
    words = text.count(" ") + 1
    if words < 4 and text.isascii():
        return True  # too short to tell
    return any(len(sign.findall(text)) >= 0.08 * words for sign in (_VIETNAMESE_LETTER, _VIETNAMESE_WORD))
