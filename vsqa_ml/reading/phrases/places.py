"""Place phrases, such as "ở gần và bên trái", "chạm vào cạnh dưới" and "trên cùng"."""

from typing import NamedTuple

from vsqa_ml.reading.lexicon import Token
from vsqa_ml.reading.scene import OPPOSITE

STARTS = {"at", "side", "towards", "direction", "distance", "apart", "edge", "corner", "middle", "inside", "among"}
STARTS |= {"level_with", "arrangement", "level", "order", "next", "same", "position_word", "most", "ends"}
_INNER = STARTS | {"of", "compared", "most", "than", "each_other", "extra"}
_OBJECT_STARTS = ("thing", "classifier", "shape", "number", "pronoun", "pointer", "quantifier", "colour", "is")
_ALONE = ("order", "next", "same")
_MEANINGFUL = {"direction", "distance", "apart", "edge", "corner", "middle", "inside", "among", "level", "arrangement"}
_MEANINGFUL |= {"ends"}


class Place(NamedTuple):
    """A predicate. `form` says how to take its `relations`:

    relation     left, near, ...; with no anchor, the anchor is implied
    edge         touches the edges in `relations` (any edge if there is none)
    corner       lies in the corner that `relations` name
    extreme      furthest in one direction
    middle       the middle, or between two anchors
    ends         the two ends of a row
    inside, has  an object and its block
    is           the same thing, described again
    arrangement  forms a stack, column or row
    level        number `relations[0]` in a stack or row, counted in the direction `relations[1]`
    order        the list that goes with it runs in one direction
    next         follows in the order under way
    same         shares the traits in `relations`, or a block
    vague        says nothing that the reasoner can use
    """

    form: str
    relations: tuple[str, ...] = ()
    negated: bool = False
    mutual: bool = False  # "gần nhau"
    at: int = 0
    loose: bool = False  # a word with a second sense: a bare "trên" (on), "ở đáy" (lowest), "cạnh" (adjoining)
    kind: str = "place"


def read_place(tokens: list[Token], start: int, negated: bool) -> tuple[Place, int]:
    """The place at `start`, and where it ends. Parts that share an anchor are one place: "gần và bên trái"."""
    place, at = _part(tokens, start, negated)
    if negated and tokens[at].kind in ("that", "contrast") and tokens[at + 1].kind in STARTS:
        return read_place(tokens, at + 1, False)  # "không gần mà cách xa X"
    while tokens[at].kind in ("and", "comma"):
        resumed = at + 1 + (tokens[at + 1].kind == "and")
        if tokens[resumed].kind not in STARTS:
            break
        following, end = _part(tokens, resumed, negated)
        is_bare_side = tokens[resumed].kind in ("direction", "side") and tokens[end].kind not in _OBJECT_STARTS
        if place.form == "edge" and following.form == "relation" and is_bare_side and tokens[at].kind == "and":
            following = following._replace(form="edge")  # "hai cạnh dưới và phải"
        if not _share_anchor(place, following, tokens[at], tokens[end]):
            break
        place = place._replace(relations=place.relations + following.relations, mutual=following.mutual)
        at = end
    return place, at


def _share_anchor(first: Place, second: Place, joiner: Token, after: Token) -> bool:
    if first.form != second.form or first.form not in ("relation", "edge") or first.mutual:
        return False
    if first.form == "edge":
        return bool(first.relations and second.relations) and after.kind not in ("is", "have")
    if any(OPPOSITE.get(relation) in first.relations for relation in second.relations):
        return False
    return joiner.kind == "and" or (after.kind not in ("is", "have") and not second.mutual)


def _part(tokens: list[Token], start: int, negated: bool) -> tuple[Place, int]:
    if tokens[start].kind in _ALONE:
        return _alone(tokens, start, negated)
    end, kinds = start, set[str]()
    while _continues(tokens, end, kinds):
        kinds.add(tokens[end].kind)
        end += 1
    words = tokens[start:end]
    form, relations = _meaning(words, kinds)
    return Place(form, relations, negated, "each_other" in kinds, start, _is_loose(form, relations, words)), end


def _is_loose(form: str, relations: tuple[str, ...], words: list[Token]) -> bool:
    if form == "inside":
        return words[0].text not in ("nằm", "nằm ở", "đặt")  # a bare "trong A" is no predicate
    if form == "extreme":
        return words[-1].kind == "of"
    if form == "edge":
        return all(word.kind != "distance" for word in words)
    if "near" in relations:
        return not any("gần" in word.text for word in words)
    return form == "relation" and relations == ("above",) and all(word.kind != "side" for word in words)


def _continues(tokens: list[Token], at: int, kinds: set[str]) -> bool:
    kind = tokens[at].kind
    if kind == "ordinal":
        return "level" in kinds
    if kind in ("quantifier", "number"):  # "chạm cả hai cạnh", "chạm bất kỳ cạnh nào"
        return bool(kinds) and any(token.kind in ("edge", "corner") for token in tokens[at + 1 : at + 3])
    if kind in ("which", "pointer"):
        return tokens[at - 1].kind in ("edge", "which") and (kind == "which" or tokens[at - 1].kind == "which")
    if kind not in _INNER or (kinds and kind in _ALONE):
        return False
    if kind == "level" and kinds & _MEANINGFUL:
        return False  # "chạm tầng hai": the level is the anchor
    if not kinds & _MEANINGFUL:
        return True
    if "each_other" in kinds:
        return kind == "distance" and "apart" in kinds
    if kind in ("inside", "among"):  # "bên trái trong khối A"
        return False
    closed = bool(kinds & {"edge", "corner", "most", "middle", "inside", "arrangement", "level", "ends"})
    return not (closed and kind in ("at", "distance", "apart") and tokens[at - 1].kind not in ("at", "distance"))


def _meaning(words: list[Token], kinds: set[str]) -> tuple[str, tuple[str, ...]]:
    directions = _values(words, "direction")
    distances = _values(words, "distance")
    if "ends" in kinds:
        return "ends", ()
    if "corner" in kinds:
        return "edge" if {"touching", "close"} & set(distances) else "corner", directions
    if "edge" in kinds:
        return _edge(words, directions, distances)
    if directions and ("most" in kinds or "level" in kinds) and "extra" not in kinds:
        return "extreme", directions[-1:]
    if "middle" in kinds:
        return "middle", ()
    if "level" in kinds and "ordinal" in kinds and "-2" not in _values(words, "ordinal"):
        number = _values(words, "ordinal")[0]
        return ("extreme", ("above",)) if number == "-1" else ("level", (number, "above"))
    if "arrangement" in kinds:
        return "arrangement", _values(words, "arrangement")[:1]
    if words[0].text in ("lên", "lên trên") and len(words) == 1:  # "đặt X lên Y"
        return "relation", ("touching", "above")
    if directions or distances or "apart" in kinds:
        close = "near" if "touching" not in distances else "touching"
        return "relation", tuple(dict.fromkeys(close if r == "close" else r for r in distances + directions))
    return "vague" if kinds & {"level_with", "level", "most"} else "inside", ()


def _edge(words: list[Token], directions: tuple[str, ...], distances: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    """ "chạm đáy" and "sát cạnh trái" touch an edge; "gần đáy" does not; "nằm cạnh X" is near X."""
    values = _values(words, "edge")
    first = next(index for index, word in enumerate(words) if word.kind == "edge")
    sides = tuple(value for value in values if value in OPPOSITE) or _values(words[first:], "direction")
    if values == ("side",) and not sides and "touching" not in distances and words[-1].kind != "which":
        if "close" not in distances or words[-1].kind == "each_other":
            return "relation", ("near", *directions)
    if {"near", "far"} & set(distances) or words[0].kind == "apart":
        return "vague", ()
    is_pair = not sides and any(word.value == "2" for word in words)  # "chạm hai cạnh"
    return "corner" if is_pair else "edge", sides


def _alone(tokens: list[Token], start: int, negated: bool) -> tuple[Place, int]:
    """ "từ trái sang phải", "tiếp theo", "cùng màu với"."""
    kind, value, _ = tokens[start]
    if kind != "same":
        return Place(kind, (value,) if value else (), at=start), start + 1
    at, shared = start + 1, list[str]()
    while tokens[at].kind in ("attribute", "block", "number", "each_other") or tokens[at].text in ("với", "hình"):
        if tokens[at].kind == "block" or tokens[at].text == "hình" or tokens[at].kind == "number":
            if shared:
                break
            shared += {"block": ["block"], "thing": ["shape"]}.get(tokens[at].kind, [])
        elif tokens[at].kind == "attribute":
            shared.append(tokens[at].value)
        at += 1
    return Place("same", tuple(shared) or ("shape", "colour", "size"), negated != (value == "not"), at=start), at


def _values(words: list[Token], kind: str) -> tuple[str, ...]:
    return tuple(word.value for word in words if word.kind == kind)
