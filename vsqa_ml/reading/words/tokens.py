"""Lists of tokens."""

from collections.abc import Container

from vsqa_ml.reading.lexicon import Token

END = Token("end")


def trimmed(tokens: list[Token], kinds: Container[str], left: bool = True, right: bool = True) -> list[Token]:
    """Without tokens of these kinds at its ends."""
    start, end = 0, len(tokens)
    while left and start < end and tokens[start].kind in kinds:
        start += 1
    while right and start < end and tokens[end - 1].kind in kinds:
        end -= 1
    return tokens[start:end]


def first_of(tokens: list[Token], kinds: Container[str]) -> int:
    """The position of the first token of these kinds, or the length if there is none."""
    return next((at for at, token in enumerate(tokens) if token.kind in kinds), len(tokens))
