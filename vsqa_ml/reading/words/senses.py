"""Words whose sense depends on their neighbours. Each rule gets the token before and the two after."""

from itertools import takewhile

from vsqa_ml.reading.lexicon import Token
from vsqa_ml.reading.scene import OPPOSITE
from vsqa_ml.reading.words.tokens import END, first_of

_ATTRIBUTES = ("shape", "colour", "size")


TRAIT_WORDS = (*_ATTRIBUTES, "attribute")


_SPATIAL = ("direction", "distance", "edge", "corner", "middle", "at", "side")


def disambiguate(tokens: list[Token]) -> list[Token]:
    """Settle the words whose sense depends on their neighbours."""
    settled: list[Token] = []
    padded = [*tokens, END, END]
    paired = False  # the first half of "vừa ... vừa ..." has gone by
    for index, token in enumerate(tokens):
        rule = _SENSES.get(token.text) or _SENSES.get(token.kind)
        sense = rule(settled[-1] if settled else END, token, padded[index + 1 : index + 3]) if rule else token
        if token.text == "vừa" and padded[index + 1].kind in (*_SPATIAL, "have", "is", "not"):
            sized = any(word.kind == "size" for word in takewhile(lambda word: word.kind in TRAIT_WORDS, settled[::-1]))
            sense = Token("contrast", "", token.text) if paired else None if sized else sense
            paired = sense is None
        if token.kind == "also":
            sense = _every_or_also(settled)
        if sense:
            settled.append(sense)
    return settled


def _every_or_also(settled: list[Token]) -> Token | None:
    """ "hình nào ở trên X cũng ..." speaks of every one; any other "cũng" adds nothing."""
    asked = first_of(settled, ("which",))
    if asked == len(settled) or settled[-1].kind in ("that", "and", "contrast") or first_of(settled, ("have",)) < asked:
        return None
    settled[asked] = Token("quantifier", "all", settled[asked].text)
    return Token("each", "", "cũng")


def _shape_or_thing(before: Token, token: Token, after: list[Token]) -> Token:
    """ "có hình dạng tròn" against the translator's "bốn hình dạng"."""
    is_attribute = before.kind == "same" or after[0].kind in ("shape", "thing", "of", "respectively")
    return token if is_attribute else Token("thing", "", token.text)


def _thing_or_which(before: Token, token: Token, after: list[Token]) -> Token:
    """ "thứ màu vàng" against the translator's "hình vuông thứ đang nằm trên X"."""
    is_relative = before.kind in (*_ATTRIBUTES, "which", "ordinal") and after[0].kind in _SPATIAL
    return Token("that", "", token.text) if is_relative else token


def _another_or_unlike(before: Token, token: Token, after: list[Token]) -> Token:
    """ "một hình khác màu xanh" against "khác màu với X"."""
    is_unlike = after[0].kind == "attribute" and after[1].kind not in _ATTRIBUTES
    return Token("same", "not", token.text) if is_unlike else token


def _block_or_solid(before: Token, token: Token, after: list[Token]) -> Token:
    """ "khối vuông màu đen" is an object; "khối chữ nhật A" is still a block."""
    is_object = after[0].kind in ("shape", "colour") and after[1].kind not in ("name", "named")
    is_object &= after[0].value != "rectangle" or after[1].kind in TRAIT_WORDS  # blocks are rectangles too
    return Token("thing", "", token.text) if is_object or after[0].text == "màu" else token


def _medium_or_both(before: Token, token: Token, after: list[Token]) -> Token | None:
    """ "vừa ở trên vừa chạm vào": both at once, not the medium size."""
    if after[0].kind not in (*_SPATIAL, "have", "is"):
        return token
    if before.kind in ("comma", "have", "which", "that", "topic", "pronoun", "at", "end"):
        return None
    return Token("and", "", token.text) if before.kind in ("direction", "distance", "edge", "name") else token


def _same_or_and(before: Token, token: Token, after: list[Token]) -> Token | None:
    """ "cùng màu" (same), "cùng chạm" (both), "cùng một hình tròn" (and)."""
    following = after[1] if after[0].value == "1" else after[0]
    if after[0].kind == "attribute" and after[1].kind == after[0].value:  # "cùng cỡ vừa"
        return Token("each", "", token.text) if before.kind == "comma" else None
    if following.kind in ("attribute", "block", "arrangement", "each_other"):
        return token
    return Token("each" if after[0].kind in (*_SPATIAL, "have", "is", "colour", "size") else "and", "", token.text)


def _with_or_and(before: Token, token: Token, after: list[Token]) -> Token:
    """ "chạm với X" against "hình tròn với hình vuông"."""
    joins = before.kind in (
        *_ATTRIBUTES,
        "name",
        "pointer",
        "ordinal",
        "comma",
        "other",
        "block",
        "thing",
        "each_other",
    )
    return Token("and", "", token.text) if joins else token


def _last_or_finally(before: Token, token: Token, after: list[Token]) -> Token | None:
    """ "hình cuối cùng" against "Cuối cùng, ..."."""
    if before.kind in (*_ATTRIBUTES, "thing", "classifier", "block", "level"):
        return token
    return Token("next", "", token.text) if token.value == "-1" or after[0].kind == "is" else None


def _wall_or_into(before: Token, token: Token, after: list[Token]) -> Token | None:
    """ "chạm thành bên trái" against "chia thành ba khối"."""
    return token if before.kind in ("distance", "of") or after[0].kind in ("direction", "side") else None


def _level_number(before: Token, token: Token, after: list[Token]) -> Token:
    """ "tầng hai" and "khối hai" are ordinals, unless a noun follows: "mỗi tầng một hình"."""
    counts = after[0].kind in ("thing", "classifier", "shape", "block", "level")
    if before.kind in ("level", "block") and not counts and after[0].kind not in ("colour", "size"):
        return Token("ordinal", token.value, token.text)
    return token


def _right_or_tag(before: Token, token: Token, after: list[Token]) -> Token | None:
    """ "ở bên phải không?" against "..., phải không?"."""
    is_tag = after[0].kind == "not" and after[1].kind in ("stop", "end")
    return None if is_tag and before.kind not in ("side", "edge", "corner", "at", "and") else token


def _from_or_at_least(before: Token, token: Token, after: list[Token]) -> Token | None:
    """ "từ hình tròn đi xuống" against "có từ ba vật trở lên"."""
    return None if after[0].kind == "number" and before.kind == "have" else token


def _order_or_side(before: Token, token: Token, after: list[Token]) -> Token:
    """ "thứ hai từ bên trái" counts along; "chạm vào nó từ bên trái" is on the left."""
    is_side = token.text.startswith(("từ bên", "từ phía")) and len(token.text.split()) == 3
    return Token("direction", OPPOSITE[token.value], token.text) if is_side and before.kind != "ordinal" else token


def _which_or_but(before: Token, token: Token, after: list[Token]) -> Token:
    """ "hình vuông mà nằm trên X" against "gần X mà xa Y"."""
    return (
        Token("contrast", "", token.text) if after[0].value in ("near", "far") and after[1].kind != "pronoun" else token
    )


def _all_or_particle(before: Token, token: Token, after: list[Token]) -> Token | None:
    """ "ở trên hết các hình" against "không chạm cạnh nào hết"."""
    return None if after[0].kind in ("end", "comma", "stop", "not") else token


def _next_or_to(before: Token, token: Token, after: list[Token]) -> Token | None:
    """ ", tới cái màu vàng" comes next; "gần tới" and "tới khối B" do not."""
    return token if before.kind == "comma" and after[0].kind not in ("block", "name") else None


def _stack_or_puts(before: Token, token: Token, after: list[Token]) -> Token:
    """ "một chồng hình vuông" against "chồng một hình lên ..."."""
    return Token("have", "", token.text) if after[0].kind == "number" and after[0].value == "1" else token


_SENSES = {
    "chồng": _stack_or_puts,
    "tới": _next_or_to,
    "đến": _next_or_to,
    "hình dạng": _shape_or_thing,
    "thứ": _thing_or_which,
    "khác": _another_or_unlike,
    "mà": _which_or_but,
    "hết": _all_or_particle,
    "hết trơn": _all_or_particle,
    "từ": _from_or_at_least,
    "order": _order_or_side,
    "phải": _right_or_tag,
    "block": _block_or_solid,
    "vừa": _medium_or_both,
    "cùng": _same_or_and,
    "với": _with_or_and,
    "thành": _wall_or_into,
    "number": _level_number,
    **dict.fromkeys(("cuối cùng", "cuối", "sau cùng", "đầu tiên", "đầu"), _last_or_finally),
}
