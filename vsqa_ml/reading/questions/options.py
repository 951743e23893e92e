"""Finding a CO question's two options in its text, so that the rest is a claim with a hole in it."""

from collections.abc import Sequence

from vsqa_ml.reading.lexicon import HOLE, Phrase, Table
from vsqa_ml.text.normalise import bare

_BETWEEN = 4  # syllables from one option to the other
_DETERMINERS = ("number", "classifier", "quantifier")


def with_hole(syllables: Sequence[str], options: Sequence[Sequence[str]], table: Table) -> Phrase | None:
    """The question with HOLE for each "first option, or, second option"; None if it does not spell those out."""
    words = [bare(syllable.lower()) for syllable in syllables]
    first, second = (list(map(bare, _without_determiner(list(map(str.lower, option)), table))) for option in options)
    joins = [bool(_kinds(syllable.lower(), table) & {"or", "and", "comma", "with"}) for syllable in syllables]
    kept: list[str] = []
    at = 0
    while at < len(words):
        end = _pair_end(words, at, first, second, joins) or _pair_end(words, at, second, first, joins)
        while end and kept and _is_determiner(kept[-1].lower(), table):
            kept.pop()
        kept.append(HOLE if end else syllables[at])
        at = end or at + 1
    return tuple(kept) if HOLE in kept else None


def _kinds(word: str, table: Table) -> set[str]:
    return {token.kind for sense in table.senses.get((word,), ()) for token in sense.tokens}


def _is_determiner(word: str, table: Table) -> bool:
    """In its usual sense: "trái" counts fruit too."""
    usual = (sense for sense in table.senses.get((word,), ()) if not sense.doubt)
    return any(token.kind in _DETERMINERS for sense in usual for token in sense.tokens)


def _without_determiner(option: list[str], table: Table) -> list[str]:
    return option[1:] if len(option) > 1 and _is_determiner(option[0], table) else option


def _pair_end(words: list[str], start: int, first: list[str], second: list[str], joins: list[bool]) -> int:
    if not first or words[start] != first[0] or words[start : start + len(first)] != first:
        return 0
    after = start + len(first)
    for at in range(after + 1, after + _BETWEEN + 1):
        if any(joins[after:at]) and ":" not in words[after:at] and words[at : at + len(second)] == second:
            return at + len(second)
    return 0


def trailing_options(syllables: Phrase, table: Table) -> tuple[Phrase, list[Phrase]] | None:
    """ "Vật nào ...: X hay Y?" as the question with HOLE, and X and Y."""
    kinds = [_kinds(syllable.lower(), table) for syllable in syllables[:-1]]
    choice = max((at for at, own in enumerate(kinds) if "or" in own), default=0)
    breaks = [at for at in range(choice - 1) if kinds[at] & {"colon", "stop"}]
    breaks = breaks or [at for at in range(choice - 1) if "comma" in kinds[at]]
    if not breaks or not any("which" in own or "where" in own for own in kinds[: breaks[-1]]):
        return None
    start = breaks[-1] + 1
    return (*syllables[:start], HOLE, "?"), [syllables[start:choice], syllables[choice + 1 : -1]]


def elaborates(asked: Phrase, candidate: Phrase) -> bool:
    """The question may say more of an option than its candidate does: "hình tròn trong C"."""
    return [*map(str.lower, asked[: len(candidate)])] == [*map(str.lower, candidate)]
