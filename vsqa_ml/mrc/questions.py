"""What a question asks for, and where in it the answer would stand."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from vsqa_ml.mrc.passages import Passage
from vsqa_ml.mrc.vocabulary import ANSWER_TYPES, QUESTION_KINDS, TOPICS, TYPE_OF_KIND
from vsqa_ml.mrc.words import Words

_KINDS = [re.compile(rf"\b(?:{phrases})\b") for phrases in QUESTION_KINDS.values()]
_TOPICS = [re.compile(rf"\b(?:{phrases})\b") for phrases in TOPICS.values()]
_TYPE_OF_NOUN = {noun: name for name, nouns in ANSWER_TYPES.items() for noun in nouns}
_MOST_FOCUS_WORDS = 3


@dataclass(frozen=True)
class Question:
    words: Words
    kind: int  # 1 + the position in QUESTION_KINDS, or 0
    topic: int  # 1 + the position in TOPICS, or 0
    asking: slice  # the question words: "nào"
    gap: slice  # those and the nouns that they ask about: "con sông nào"

    def asks(self, *kinds: str) -> bool:
        return self.kind > 0 and list(QUESTION_KINDS)[self.kind - 1] in kinds

    @cached_property
    def head(self) -> int | None:
        """The noun that says what is wanted: "sông" in "Con sông nào ...?", "tên" in "Tên của cầu là gì?"."""
        words = self.words
        if self.asks("definition", "identity") or not self.kind:
            nearby = range(self.gap.stop, len(words)) if self.kind and self.gap.start == 0 else range(len(words))
        elif self.asks("how"):
            nearby = range(self.gap.start - 1, -1, -1)
        else:
            nearby = range(self.gap.start, self.gap.stop)
        nouns = words.tagged("N", "Nu", "Ny") & ~words.classed("deed")
        nouns[self.asking] = False
        return next((index for index in nearby[:4] if nouns[index] or words.forms[index] in _TYPE_OF_NOUN), None)

    @cached_property
    def answer_type(self) -> str:
        """One of ANSWER_TYPES."""
        if self.kind and (evident := TYPE_OF_KIND.get(list(QUESTION_KINDS)[self.kind - 1])):
            return evident
        if self.asks("definition", "what") and self.topic == list(TOPICS).index("name") + 1:
            return "name"
        head = self.head
        return "thing" if head is None else _TYPE_OF_NOUN.get(self.words.forms[head], "thing")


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
