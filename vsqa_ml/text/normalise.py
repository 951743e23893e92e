"""One spelling for text that looks the same."""

import re
import unicodedata

# Zero-width marks, soft hyphens, direction marks, control codes, and lone surrogates (which crash pyvi).
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2064\ufeff\ud800-\udfff]")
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
_MOVABLE_TONE = re.compile(rf"[ouOU](?<![qQ].)[{_SECOND_VOWELS}](?!\w)")
_SENTENCE_END = re.compile(r"(?<=[.!?…])(?:\s+|(?=[A-ZĐỞ]))")
_VIETNAMESE_LETTER = re.compile("[ăâđêôơưĂÂĐÊÔƠƯìòĩũ\u1ea0-\u1ef9]")


def clean(text: str) -> str:
    """Composed Unicode, one tone placement, single plain spaces and nothing invisible. Letter case is kept."""
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    text = " ".join(text.replace("Ð", "Đ").split())  # the Icelandic eth passes for Đ on old keyboards
    return _MOVABLE_TONE.sub(lambda match: _PLACEMENTS.get(match[0], match[0]), text)


def sentences(text: str) -> list[str]:
    """Split cleaned text after each full stop; "khối A. Nó ..." ends a sentence too."""
    return [sentence for sentence in _SENTENCE_END.split(text) if sentence.strip(".!?… ")]


def looks_vietnamese(text: str) -> bool:
    """False for another language, and for Vietnamese typed without diacritics."""
    words = text.count(" ") + 1
    return words < 4 or len(_VIETNAMESE_LETTER.findall(text)) >= 0.08 * words
