"""What a question asks for, and where in it the answer would stand."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

from vsqa_ml.mrc.passages import Passage
from vsqa_ml.mrc.vocabulary import QUESTION_KINDS, TOPICS
from vsqa_ml.mrc.words import Words

_KINDS = [re.compile(rf"\b(?:{phrases})\b") for phrases in QUESTION_KINDS.values()]
_TOPICS = [re.compile(rf"\b(?:{phrases})\b") for phrases in TOPICS.values()]
_MOST_FOCUS_WORDS = 3


@dataclass(frozen=True, slots=True)
class Question:
    words: Words
    kind: int  # 1 + the position in QUESTION_KINDS, or 0
    topic: int  # 1 + the position in TOPICS, or 0
    asking: slice  # the question words: "nào"
    gap: slice  # those and the nouns that they ask about: "con sông nào"

    def asks(self, *kinds: str) -> bool:
        return self.kind > 0 and list(QUESTION_KINDS)[self.kind - 1] in kinds


def read_question(text: str) -> Question:
    """In "Con sông nào chảy qua Huế?" the kind is "which" and the gap is "con sông nào"."""
    words = Passage(text).words()
    joined = " ".join(words.forms)
    topic = next((code for code, pattern in enumerate(_TOPICS, 1) if pattern.search(joined)), 0)
    for kind, pattern in enumerate(_KINDS, 1):
        if match := pattern.search(joined):
            ends = list(accumulate(len(form) + 1 for form in words.forms))
            first, last = (bisect_right(ends, offset) for offset in (match.start(), match.end() - 1))
            # Only the last word asks in "năm nào": the passage may well repeat "năm".
            asking = slice(last if match[0].endswith((" nào", " gì")) and first < last else first, last + 1)
            return Question(words, kind, topic, asking, _gap(words, first, last + 1, list(QUESTION_KINDS)[kind - 1]))
    nowhere = slice(len(words), len(words))
    return Question(words, 0, topic, nowhere, nowhere)


def _gap(words: Words, first: int, end: int, kind: str) -> slice:
    nominal = words.tagged("N", "Nc", "Nu", "Ny", "L", "A")
    if kind in ("which", "what"):
        limit = max(0, first - _MOST_FOCUS_WORDS)
        while first > limit and nominal[first - 1]:
            first -= 1
    elif kind == "amount" and end < len(words) and nominal[end]:
        end += 1
    return slice(first, end)
