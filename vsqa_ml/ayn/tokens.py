"""A transcript as words, each with the punctuation and the silence that follow it."""

import re
from dataclasses import dataclass, replace

from vsqa_ml.ayn.items import Speech
from vsqa_ml.ayn.words import fold, unmarked

# "3.5", "1,000" and "10:30" are one word each: their marks part nothing.
_WORD_AND_MARKS = re.compile(r"((?:[^\W_]|(?<=\d)[.,:](?=\d)|(?<=\w)['’](?=\w))+)([\W_]*)")


@dataclass(frozen=True)
class Token:
    word: str
    marks: str = ""
    pause: float = 0.0
    written: str = ""  # the word before its letters were folded

    @property
    def ends_question(self) -> bool:
        return "?" in self.marks or "؟" in self.marks

    @property
    def is_punctuated(self) -> bool:
        return any(mark in self.marks for mark in ".,;:!?،؛؟")


def tokenise(speech: Speech) -> list[Token]:
    tokens: list[Token] = []
    for run, pause in zip(speech.runs, (*speech.pauses, 0.0), strict=False):
        found = _WORD_AND_MARKS.findall(unmarked(run))
        tokens += [Token(fold(word), marks.strip(), written=word) for word, marks in found]
        if tokens:
            tokens[-1] = replace(tokens[-1], pause=max(pause, tokens[-1].pause))
    return tokens
