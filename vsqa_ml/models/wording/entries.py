"""What the search may propose: a phrase with one of the meanings that spatial stories rest on."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from vsqa_ml.reading.lexicon import lexicon_with

Phrase = tuple[str, ...]  # syllables, in lower case

IGNORE = "ignore"
ORDINAL = "ordinal"  # the phrase marks the number after it as one that tells like objects apart
# The heads of lexicon lines. One that starts with "=" is a synonym line, for a meaning of several tokens.
MEANINGS = (
    "block", "thing", "shape square", "shape circle", "shape triangle",
    "colour blue", "colour black", "colour yellow", "colour red", "colour green",
    "size small", "size medium", "size large", "attribute colour", "attribute size",
    "direction left", "direction right", "direction above", "direction below",
    "distance near", "distance far", "distance touching",
    "edge", "= cạnh trái", "= cạnh phải", "= cạnh trên", "= cạnh dưới", "= chạm cạnh",
    "quantifier all", "quantifier any", "quantifier exactly", "quantifier at_least", "only",
    "number 1", "number 2", "number 3", "number 4", ORDINAL, "named",
    "pronoun one", "pronoun many", "pointer", "other another", "other rest", "extra",
    "have", "have contains", "inside", "at", "side", "of", "middle", "is", "that", "and", "or", "not", "= không có",
    "which", "where", "relation_word", "compared", IGNORE,
)  # fmt: skip


class Entry(NamedTuple):
    phrase: Phrase
    meaning: str
    numerals: tuple[tuple[str, str], ...] = ()  # for an ordinal: each number that follows, as written and as a value

    def spellings(self) -> list[str]:
        return [" ".join((*self.phrase, written)) for written, _ in self.numerals] or [" ".join(self.phrase)]

    def lines(self) -> list[str]:
        spellings = self.spellings()
        if self.numerals:
            return [f"{ORDINAL} {value}: {text}" for text, (_, value) in zip(spellings, self.numerals, strict=True)]
        return [f"{spellings[0]} {self.meaning}" if self.meaning[0] == "=" else f"{self.meaning}: {spellings[0]}"]


def lines_of(entries: Iterable[Entry]) -> tuple[str, ...]:
    return tuple(line for entry in entries for line in entry.lines())


def phrases_defined_by(lines: Sequence[str]) -> set[Phrase]:
    """Every phrase that these lines give a meaning, with their brackets spelt out by the lexicon itself."""
    if not lines:
        return set()
    bare = (line.partition("#")[0] for line in lines)
    listed = [line.partition("=")[0] if "=" in line else line.partition(":")[2] for line in bare]
    marked = lexicon_with(tuple(f"shape marked: {phrases}" for phrases in listed if phrases.strip()))
    return {phrase for phrase, tokens in marked.phrases.items() if any(token.value == "marked" for token in tokens)}


def overlaid(lines: Sequence[str], winning: Sequence[str]) -> tuple[str, ...]:
    """Both sets of lines. Order alone does not decide, since a lexicon takes its synonym lines last."""
    taken = phrases_defined_by(winning)
    kept = [line for line in lines if line not in winning]
    if taken & phrases_defined_by(kept):
        kept = [line for line in kept if not phrases_defined_by([line]) <= taken]
    return (*kept, *winning)
