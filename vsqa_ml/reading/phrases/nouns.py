"""Noun phrases."""

from typing import Any, NamedTuple

from vsqa_ml.reading.lexicon import Token
from vsqa_ml.reading.scene import TRAITS

Fields = dict[str, Any]

STARTS = {*TRAITS, "quantifier", "number", "classifier", "thing", "attribute", "block", "name", "pronoun", "pointer"}
STARTS |= {"ordinal", "other", "picture", "which", "hole"}
_HEADS = ("thing", "classifier", "block", "picture", "arrangement", "hole")
_BRIDGES = ("have", "is", "topic", "that")


class Noun(NamedTuple):
    at: int  # the first token, which tells equal phrases apart
    head: str = ""  # one of _HEADS, or "" where the head noun is dropped
    name: str = ""
    shape: str = ""
    colour: str = ""
    size: str = ""
    number: int = 0
    quantifier: str = ""
    ordinal: int = 0
    other: str = ""
    pronoun: str = ""
    arrangement: str = ""
    superlative: str = ""  # "hình lớn nhất": a size, or "many" or "few"
    pointer: bool = False
    part: bool = False  # "một trong số đó"
    asked: bool = False
    extra: bool = False
    naming: bool = False  # "gọi là B"
    alternative: bool = False  # "hình tròn vàng hoặc xanh", the second of the two
    predicated: bool = False  # "hình thứ ba có màu đen" is a clause in itself
    kind: str = "noun"

    @property
    def is_block(self) -> bool:
        return self.head == "block"

    @property
    def has_traits(self) -> bool:
        return bool(self.shape or self.colour or self.size)

    @property
    def is_adjective(self) -> bool:
        """ "màu đen", "cỡ vừa": a trait with no noun of its own."""
        return self.has_traits and not (self.head or self.shape or self.number or self.pronoun or self.quantifier)

    @property
    def is_plural(self) -> bool:
        return self.number > 1 or self.quantifier in ("all", "whole", "plural", "many") or self.pronoun == "many"

    @property
    def is_pronoun(self) -> bool:
        """ "nó", "chúng", and the bare "đó" of "gần đó"."""
        return bool(self.pronoun) or (self.pointer and not self.head and not self.has_traits and not self.number)


def read_nouns(tokens: list[Token], start: int) -> tuple[list[Noun], int]:
    """The noun at `start`, or several that share a head, and where they end. `tokens` is padded with END."""
    if tokens[start].kind == "pointer":  # the "đó" of "trong đó" takes nothing after it
        return [Noun(start, pointer=True)], start + 1
    fields: Fields = {}
    at = _modifiers(tokens, _head(tokens, _determiners(tokens, start, fields), fields), fields)
    at = _partitive(tokens, at, fields)
    if fields.get("quantifier") == "exactly" and "number" not in fields and tokens[start].kind == "quantifier":
        del fields["quantifier"]  # "có đúng hình tròn ở trên ... không?"
    if fields.get("quantifier") == "whole" and fields.get("number") == 1:
        del fields["quantifier"]  # "và cả một hình vuông"
    if not fields.keys() - {"quantifier", "extra"} and fields.get("quantifier") != "all":
        return [], max(at, start + 1)
    return _shared_head(tokens, at, Noun(start, **fields))


def _determiners(tokens: list[Token], at: int, fields: Fields) -> int:
    """ "tất cả các", "ít nhất hai", "cả ba", "thêm một"."""
    while True:
        kind, value, _ = tokens[at]
        if kind == "quantifier":
            if fields.get("quantifier") in (None, "plural", "whole", "many"):
                fields["quantifier"] = value
        elif kind == "number" and "number" not in fields:
            fields["number"] = int(value)
        elif kind == "extra":
            fields["extra"] = True
        else:
            return at
        at += 1


def _head(tokens: list[Token], at: int, fields: Fields) -> int:
    """ "cái hình", "khối", "nó", a bare block letter."""
    while tokens[at].kind in _HEADS and fields.get("head") in (None, "classifier"):
        fields["head"] = tokens[at].kind
        at += 1
        if fields["head"] == "arrangement":
            return _members(tokens, at, fields)
    if "head" not in fields and "number" in fields and tokens[at].kind == "level":  # "hai tầng dưới"
        fields["head"] = "thing"
        return at + 1
    if "head" not in fields and tokens[at].kind == "pronoun":
        fields["pronoun"] = tokens[at].value
        return at + 1
    if fields.get("head") in (None, "classifier") and tokens[at].kind == "name":
        fields["head"] = "block"
    return at


def _members(tokens: list[Token], at: int, fields: Fields) -> int:
    """ "một chồng hình vuông", "tháp bốn tầng": the noun stands for the members, and counts them."""
    fields.update(arrangement=tokens[at - 1].value.replace("column", "stack"), number=0)  # a column of objects stands
    while tokens[at].kind in ("quantifier", "number", "level", "classifier", "thing"):
        if tokens[at].kind == "number":
            fields["number"] = int(tokens[at].value)
        at += 1
    return at


def _modifiers(tokens: list[Token], at: int, fields: Fields) -> int:
    """Traits in any order, also as predicates: "hình thứ hai thì lớn và có màu đen"."""
    if fields.get("head") == "block":
        return _block_modifiers(tokens, at, fields)
    while True:
        trait = _next_trait(tokens, at)
        kind, value, _ = tokens[trait]
        if kind in TRAITS and kind not in fields and _may_describe(tokens, at, trait, fields):
            if kind == "size" and tokens[trait + 1].kind in ("most", "than"):
                if tokens[trait + 1].kind == "than" and tokens[trait + 2].kind in STARTS:
                    return at  # "lớn hơn hình vuông" is a predicate
                kind, trait = "superlative", trait + 1
            if any(token.kind in _BRIDGES for token in tokens[at:trait]) and kind == "colour":
                fields["predicated"] = True
            fields[kind], at = value, trait + 1
        elif _mark(tokens, at, fields):
            at += 1
        else:
            return at


def _next_trait(tokens: list[Token], at: int) -> int:
    """Skip what may stand between a noun and a trait: ", có màu", "và", "hình"."""
    at += tokens[at].kind in ("comma", "and")
    at += tokens[at].kind in _BRIDGES
    at += tokens[at].kind == "extra" and tokens[at + 1].kind == "attribute"
    at += tokens[at].kind == "attribute"
    at += tokens[at].kind == "is"
    return at + (tokens[at].kind == "thing" and tokens[at + 1].kind == "shape")


def _may_describe(tokens: list[Token], at: int, trait: int, fields: Fields) -> bool:
    """Whether a trait belongs to the noun so far, rather than to the next noun."""
    between = [token.kind for token in tokens[at:trait]]
    if fields.get("pronoun") == "many":
        return False  # "chúng có màu đỏ và xanh" may give each its own
    if fields.get("pronoun") and tokens[at - 2].kind in ("direction", "distance", "of") and "attribute" in between:
        return False  # "cái ở bên trái nó màu vàng"
    if not between or between == ["attribute"]:
        return not fields.get("pronoun") or tokens[trait].kind != "shape"
    if tokens[trait].kind == "shape":  # "vật màu xanh hình tròn", "vật có dạng hình tròn"
        is_predicate = between == ["have", "thing"] and fields.get("head") == "thing" and not fields.get("asked")
        return (
            is_predicate
            or "attribute" in between
            or (between == ["thing"] and "head" in fields and not fields.get("pointer"))
        )
    joined = between[0] in ("comma", "and")
    return bool(fields) and not (joined and (fields.get("pronoun") or "is" in between))


def _mark(tokens: list[Token], at: int, fields: Fields) -> bool:
    """The words that close a noun: "thứ hai", "khác", "này", "nào", "nữa", "duy nhất"."""
    kind, value, _ = tokens[at]
    if kind == "ordinal" and "ordinal" not in fields:
        fields["ordinal"] = int(value)
    elif kind == "other":
        fields["other"] = value
    elif kind == "pointer":
        fields["pointer"] = not fields.get("asked")  # "nào đó" points at nothing
    elif kind == "which":
        fields["asked"] = True
    elif kind == "extra" and tokens[at + 1].kind not in STARTS:
        fields["extra"] = True
    elif kind == "most" and fields.get("quantifier") in ("many", "few"):
        fields["superlative"] = fields["quantifier"]
    elif kind == "quantifier" and fields and tokens[at + 1].kind not in STARTS:
        if value != "whole":
            fields.setdefault("quantifier", value)
    else:
        return False
    return True


def _block_modifiers(tokens: list[Token], at: int, fields: Fields) -> int:
    """ "khối C khác", "một khối chữ nhật tên là A". A block's own shape and size say nothing of use."""
    while True:
        name = at + (tokens[at].kind == "named")
        if tokens[at].kind == "comma" and tokens[at + 2].kind in ("comma", "end") and fields.get("number", 1) == 1:
            name += bool(fields.keys() & {"ordinal", "number", "other"})  # "Khối cuối cùng, C, ..."
        if tokens[name].kind == "name" and "name" not in fields:
            if fields.get("number", 1) > 1 or "quantifier" in fields:  # "cả hai khối A và B": the letters say it all
                fields.update(number=0, quantifier="", pointer=False, naming=name > at)
            fields["name"], at = tokens[name].value, name + 1
        elif _mark(tokens, at, fields) or "name" not in fields and tokens[at].kind in (*TRAITS, "attribute"):
            at += 1
        elif (
            "name" not in fields and (tokens[at].kind, tokens[at + 1].kind) == ("thing", "shape") and "number" in fields
        ):
            at += 2
        else:
            return at


def _partitive(tokens: list[Token], at: int, fields: Fields) -> int:
    """ "hai trong số đó", "một trong các hình tam giác"."""
    if tokens[at].kind not in ("among", "inside") or "number" not in fields or fields.get("name"):
        return at
    wholes, end = read_nouns(tokens, at + 1) if tokens[at + 1].kind in STARTS else ([], at)
    is_bare = not fields.keys() & {"head", *TRAITS}
    if len(wholes) != 1 or (not is_bare and wholes[0].is_block != (fields.get("head") == "block")):
        return at
    whole = wholes[0]
    end = _modifiers(tokens, end, fields) if whole.is_pronoun else end
    if "head" in fields and tokens[at].kind == "inside" and not (whole.is_plural or whole.is_pronoun):
        return at
    for field in ("head", *TRAITS):
        fields[field] = fields.get(field) or getattr(whole, field)
    fields["part"] = True
    return end


def _shared_head(tokens: list[Token], at: int, first: Noun) -> tuple[list[Noun], int]:
    """ "hai hình tam giác xanh lớn và vừa", "hình tròn số 1 và số 2": one noun for each trait of the list."""
    nouns = [first]
    while not first.is_block and not first.pronoun:
        start = at + (tokens[at].kind in ("comma", "and", "or", "next"))
        start += start > at and tokens[start].kind in ("and", "next")
        kind = tokens[start + (tokens[start].kind == "attribute")].kind
        if kind not in ("colour", "size", "ordinal") or not getattr(first, kind) or (start == at and kind != "colour"):
            break
        fields: Fields = {}
        end = _modifiers(tokens, start, fields)
        if end == start:
            break
        nouns.append(first._replace(at=start, alternative=tokens[at].kind == "or", **fields))
        at = end
    if len(nouns) > 1 and first.number > 1:
        return [
            noun._replace(number=int(not first.pointer and not first.quantifier), quantifier="") for noun in nouns
        ], at
    return nouns, at
