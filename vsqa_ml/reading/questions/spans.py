"""Finding one's way among a question's tokens."""

from vsqa_ml.reading.lexicon import Token
from vsqa_ml.reading.phrases import nouns
from vsqa_ml.reading.phrases.nouns import read_nouns
from vsqa_ml.reading.query import Description
from vsqa_ml.reading.words.tokens import END, first_of, trimmed

BREAKS = ("comma", "colon", "stop", "topic")


_PADDING = [END] * 6


def leading_block(tokens: list[Token]) -> tuple[Description | None, list[Token]]:
    """ "Trong khối A, ...", "Ở B có ...", "Trong bức tranh, ..."."""
    start = len(tokens) - len(trimmed(tokens, ("at", "side", "inside"), right=False))
    if "picture" in (token.kind for token in tokens[start : start + 2]) and tokens[start].kind in (
        "quantifier",
        "picture",
    ):
        return None, trimmed(tokens[first_of(tokens, ("picture",)) + 1 :], (*BREAKS, "pointer"), right=False)
    if start == len(tokens) or tokens[start].kind not in ("block", "name"):
        return None, tokens
    found, end = read_nouns(tokens + _PADDING, start)
    if not found or (not start and (end >= len(tokens) or tokens[end].kind not in ("comma", "colon"))):
        return None, tokens
    within = Description(found[0]) if found[0].name or found[0].ordinal else None
    return within, trimmed(tokens[end:], BREAKS)


def noun_end(tokens: list[Token], start: int = 0) -> int:
    """Where a list of plain nouns ends, each perhaps with its block: "hình tròn trong A và hình vuông"."""
    padded, at = tokens + _PADDING, start
    while padded[at].kind in nouns.STARTS:
        at = after_block(tokens, read_nouns(padded, at)[1])
        if padded[at].kind not in ("and", "comma") or padded[at + 1].kind not in nouns.STARTS:
            break
        at += 1
    return at


def after_block(tokens: list[Token], at: int) -> int:
    """Skip the "trong khối A" that follows a noun."""
    padded, block = tokens + _PADDING, at
    while padded[block].kind in ("at", "inside", "side", "of"):
        block += 1
    return read_nouns(padded, block)[1] if padded[block].kind in ("block", "name") else at
