"""Words from syllables, by pyvi."""

import os
import re
import threading
import unicodedata
import warnings
from functools import cache, lru_cache
from typing import Any

# Text is cut at punctuation and at function words that belong to no compound. The pieces between repeat
# from question to question, so most are segmented only once.
_CUT = re.compile(r"[^\w ]+|\b(ở|và|hay|một|của|nào|đều|tất cả)\b")
_EARLY_TONE = re.compile(r"(?i)(o(?=.[ae])|u(?=.y))([\u0300\u0301\u0303\u0309\u0323])(.)$")
# pyvi shares one CRF tagger, which is not safe across threads.
PYVI_LOCK = threading.Lock()
if hasattr(os, "register_at_fork"):  # a child forked while another thread held the lock would wait for ever
    os.register_at_fork(before=PYVI_LOCK.acquire, after_in_parent=PYVI_LOCK.release, after_in_child=PYVI_LOCK.release)


@cache
def tokenizer() -> Any:
    """pyvi's tokenizer, imported late because that takes seconds. Hold `PYVI_LOCK` while using it."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # SyntaxWarnings on Python 3.12 and later
        from pyvi import ViTokenizer

        # Opens pyvi's temporary model now: a forked child that exits would delete the file.
        ViTokenizer.tokenize("hình vuông")
    return ViTokenizer


@lru_cache(maxsize=50_000)
def as_pyvi_spells(syllable: str) -> str:
    """Cleaned text has "hòa bình", but pyvi's dictionary knows only "hoà bình"."""
    return unicodedata.normalize("NFC", _EARLY_TONE.sub(r"\1\3\2", unicodedata.normalize("NFD", syllable)))


@lru_cache(maxsize=100_000)
def _segment(piece: str, respelt: bool) -> tuple[str, ...]:
    if " " not in piece:
        return (piece,) if piece else ()
    ours = {as_pyvi_spells(syllable) if respelt else syllable: syllable for syllable in piece.split()}
    with PYVI_LOCK:
        found = tokenizer().tokenize(" ".join(map(as_pyvi_spells, piece.split())) if respelt else piece).split()
    return tuple("_".join(ours.get(syllable, syllable) for syllable in word.split("_")) for word in found)


def words(text: str, respelt: bool = True) -> list[str]:
    """The lower-case words of cleaned text: "Hình tam giác ở trên" -> hình, tam_giác, ở, trên.

    If `respelt`, pyvi sees its own spelling. The words keep the text's, since features are named after them.
    """
    return [word for piece in _CUT.split(text.lower()) if piece for word in _segment(piece.strip(), respelt)]
