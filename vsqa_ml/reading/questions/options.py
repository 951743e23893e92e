"""Finding a CO question's two options in its text, so that the rest is a claim with a hole in it."""

from collections.abc import Sequence

from vsqa_ml.reading.lexicon import HOLE, Phrase, Table

_BETWEEN = 4  # syllables from one option to the other
_DETERMINERS = ("number", "classifier", "quantifier")


def with_hole(syllables: Sequence[str], options: Sequence[Sequence[str]], table: Table) -> Phrase | None:
    """The question with HOLE for each "first option, or, second option"; None if it does not spell those out."""
    words = [syllable.lower() for syllable in syllables]
    first, second = (_without_determiner([syllable.lower() for syllable in option], table) for option in options)
    kept: list[str] = []
    at = 0
    while at < len(words):
        end = _pair_end(words, at, first, second, table) or _pair_end(words, at, second, first, table)
        while end and kept and _is_determiner(kept[-1].lower(), table):
            kept.pop()
        kept.append(HOLE if end else syllables[at])
        at = end or at + 1
    return tuple(kept) if HOLE in kept else None


def _kinds(word: str, table: Table) -> set[str]:
    return {token.kind for sense in table.senses.get((word,), ()) for token in sense.tokens}


def _is_determiner(word: str, table: Table) -> bool:
    return not _kinds(word, table).isdisjoint(_DETERMINERS)


def _without_determiner(option: list[str], table: Table) -> list[str]:
    return option[1:] if len(option) > 1 and _is_determiner(option[0], table) else option


def _pair_end(words: list[str], start: int, first: list[str], second: list[str], table: Table) -> int:
    if not first or words[start] != first[0] or words[start : start + len(first)] != first:
        return 0
    after = start + len(first)
    for at in range(after + 1, after + _BETWEEN + 1):
        is_joined = any(_kinds(word, table) & {"or", "and", "comma", "with"} for word in words[after:at])
        if is_joined and words[at : at + len(second)] == second:
            return at + len(second)
    return 0
