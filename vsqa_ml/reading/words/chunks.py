"""A plain noun such as "hình tròn nhỏ màu đen" becomes one token, so that many more sentences share a shape."""

import re
from collections.abc import Mapping, Sequence

from vsqa_ml.reading.lexicon import Sense, Token
from vsqa_ml.reading.scene import TRAITS

Word = tuple[int, int, tuple[Sense, ...]]  # where it starts and ends, and its senses

_LETTERS = {"thing": "t", "shape": "s", "size": "z", "colour": "c", "attribute": "a", "arrangement": "a"}
_LETTERS |= dict.fromkeys(("unknown", "than", "most", "same", "name", "span"), "u")
_ANNOUNCING = {"colour": "C", "size": "Z"}
# The traits must end with it: a later one may belong to it, or be said of it.
_PLAIN = re.compile(r"(?<!a)t(s|(?=[CZzc]))(Z?zC?c|C?cZ?z|Z?z|C?c)?(?![^t]{0,3}[CZzcas]|u)")


def _letter(senses: tuple[Sense, ...]) -> str:
    tokens, doubt = senses[0]
    if doubt or len(tokens) != 1:
        return "u" if doubt else "-"
    kind, value, _ = tokens[0]
    if len(senses) > 1 and not senses[1].doubt:
        return "u" if kind in _LETTERS else "-"
    return _ANNOUNCING.get(value, "a") if kind == "attribute" else _LETTERS.get(kind, "-")


def chunked(matches: Mapping[int, Sequence[tuple[int, tuple[Sense, ...]]]]) -> list[Word]:
    """The plain nouns among each position's longest phrases. Their value is "shape|colour|size"."""
    words: list[Word] = []
    for start, found in matches.items():
        if found and (not words or start >= words[-1][1]):
            words.append((start, *found[0]))
    runs = [words[slice(*run.span())] for run in _PLAIN.finditer("".join([_letter(senses) for _, _, senses in words]))]
    contested = [word for word in words if _pairs(word) and not any(word in run[:-1] for run in runs)]
    return [_chunk(run) for run in runs if len(contested) < 2 or run[-1] not in contested]


def _pairs(word: Word) -> bool:
    """ "vừa" is a size, unless another answers it: "vừa chạm cạnh vừa ở trên X"."""
    return len(word[2]) > 1 and any(token.kind == "both" for sense in word[2] for token in sense.tokens)


def _chunk(run: list[Word]) -> Word:
    tokens = [senses[0].tokens[0] for _, _, senses in run]
    values = {kind: value for kind, value, _ in tokens}
    noun = Token(
        "plain_noun", "|".join([values.get(trait, "") for trait in TRAITS]), " ".join([t.text for t in tokens])
    )
    return run[0][0], run[-1][1], (Sense((noun,)),)


def spelled_out(token: Token) -> list[Token]:
    """A plain noun's traits as tokens of their own."""
    if token.kind != "plain_noun":
        return [token]
    return [
        Token(trait, value, token.text) for trait, value in zip(TRAITS, token.value.split("|"), strict=True) if value
    ]
