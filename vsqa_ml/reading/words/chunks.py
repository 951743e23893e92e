"""A plain noun ("hình tròn nhỏ màu đen") or place becomes one token, so that many more sentences share a shape."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from vsqa_ml.reading.lexicon import Sense, Token
from vsqa_ml.reading.scene import DIRECTIONS, TRAITS

Word = tuple[int, int, tuple[Sense, ...]]  # where it starts and ends, and its senses

_LETTERS = {"thing": "t", "shape": "s", "size": "z", "colour": "c", "attribute": "a", "arrangement": "a"}
_LETTERS |= dict.fromkeys(("unknown", "than", "most", "same", "name", "span"), "u")
_ANNOUNCING = {"colour": "C", "size": "Z"}
# The traits must end with it: a later one may belong to it, or be said of it.
_PLAIN = re.compile(r"(?<!a)t(s|(?=[CZzc]))(Z?zC?c|C?cZ?z|Z?z|C?c)?(?![^t]{0,3}[CZzcas]|u)")
_WAY_LETTERS = {"at": "a", "side": "s", "direction": "d", "distance": "n", "of": "o", "number": "q", "quantifier": "q"}
_WAY_LETTERS |= dict.fromkeys(("have", "which", "pronoun", "each", "ordinal"), ">")
_PLACE = re.compile(r"(?<=>)(a?ss?d|a?n)o?(?=q?<)")


@lru_cache(maxsize=10_000)
def _letter(senses: tuple[Sense, ...]) -> str:
    tokens, doubt = senses[0]
    if doubt or len(tokens) != 1:
        return "u" if doubt else "-"
    kind, value, _ = tokens[0]
    if len(senses) > 1 and not senses[1].doubt:
        return "u" if kind in _LETTERS else "-"
    return _ANNOUNCING.get(value, "a") if kind == "attribute" else _LETTERS.get(kind, "-")


def chunked(matches: Mapping[int, Sequence[tuple[int, tuple[Sense, ...]]]]) -> list[Word]:
    """The chunks among each position's longest phrases. A noun's value is "shape|colour|size"."""
    words: list[Word] = []
    for start, found in matches.items():
        if found and (not words or start >= words[-1][1]):
            words.append((start, *found[0]))
    runs = [words[slice(*run.span())] for run in _PLAIN.finditer("".join([_letter(senses) for _, _, senses in words]))]
    contested = [word for word in words if pairs(word[2]) and not any(word in run[:-1] for run in runs)]
    nouns = [_chunk(run) for run in runs if len(contested) < 2 or run[-1] not in contested]
    return nouns + _places(words, nouns)


def _places(words: list[Word], nouns: list[Word]) -> list[Word]:
    """One relation between two nouns, as in "X ở bên trái một Y". Its value is "manner|relation"."""
    starts, ends = {noun[0] for noun in nouns}, {noun[1] for noun in nouns}
    letters = "".join(["<" if w[0] in starts else ">" if w[1] in ends else _way_letter(w[2]) for w in words])
    places: list[Word] = []
    for run in (words[slice(*found.span())] for found in _PLACE.finditer(letters)):
        tokens = [senses[0].tokens[0] for _, _, senses in run]
        manner = (tokens[0].value or "at") * (tokens[0].kind == "at")
        way = next(token.value for token in tokens if token.kind in ("direction", "distance"))
        place = Token("plain_place", f"{manner}|{way}", " ".join([token.text for token in tokens]))
        places.append((run[0][0], run[-1][1], (Sense((place,)),)))
    return places


@lru_cache(maxsize=10_000)
def _way_letter(senses: tuple[Sense, ...]) -> str:
    tokens, doubt = senses[0]
    if doubt or len(tokens) != 1 or tokens[0].value == "close" or (len(senses) > 1 and not senses[1].doubt):
        return "-"
    return _WAY_LETTERS.get(tokens[0].kind, "-")


def pairs(senses: tuple[Sense, ...]) -> bool:
    """ "vừa" is a size, unless another answers it: "vừa chạm cạnh vừa ở trên X"."""
    return len(senses) > 1 and any(token.kind == "both" for sense in senses for token in sense.tokens)


def _chunk(run: list[Word]) -> Word:
    tokens = [senses[0].tokens[0] for _, _, senses in run]
    values = {kind: value for kind, value, _ in tokens}
    noun = Token(
        "plain_noun", "|".join([values.get(trait, "") for trait in TRAITS]), " ".join([t.text for t in tokens])
    )
    return run[0][0], run[-1][1], (Sense((noun,)),)


def spelled_out(token: Token) -> list[Token]:
    """A chunk's traits or relation as tokens of their own."""
    if token.kind == "plain_place":
        way = token.value.partition("|")[2]
        return [Token("direction" if way in DIRECTIONS else "distance", way, token.text)]
    if token.kind != "plain_noun":
        return [token]
    return [
        Token(trait, value, token.text) for trait, value in zip(TRAITS, token.value.split("|"), strict=True) if value
    ]
