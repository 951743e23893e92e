"""Stage 1: a sentence becomes tokens. Unknown words are counted and skipped."""

from collections.abc import Container
from itertools import takewhile

from vsqa_ml.reading.lexicon import SYLLABLE, Lexicon, Token
from vsqa_ml.reading.scene import OPPOSITE
from vsqa_ml.reading.slips import mend

END = Token("end")
_ATTRIBUTES = ("shape", "colour", "size")
_TRAIT_WORDS = (*_ATTRIBUTES, "attribute")
_SPATIAL = ("direction", "distance", "edge", "corner", "middle", "at", "side")


def tokenise(sentence: str, lexicon: Lexicon) -> tuple[list[Token], tuple[str, ...]]:
    """The tokens of a cleaned sentence, and the words that the lexicon lacks."""
    written = SYLLABLE.findall(sentence)
    syllables = [syllable.lower() for syllable in written]
    tokens, unknown = _match(written, syllables, lexicon)
    if unknown:
        padded = ["", *syllables, ""]
        for index in unknown:
            syllables[index] = mend(padded[index], syllables[index], padded[index + 2], lexicon) or syllables[index]
        tokens, unknown = _match(written, syllables, lexicon)
    return _disambiguate(tokens), tuple(syllables[index] for index in unknown)


def _match(written: list[str], syllables: list[str], lexicon: Lexicon) -> tuple[list[Token], list[int]]:
    tokens: list[Token] = []
    unknown, start, previous = [], 0, END
    while start < len(syllables):
        end, found = lexicon.longest(syllables, start)
        if found is None:
            guess = _by_form(written[start], previous)
            if guess is None:
                unknown.append(start)
                is_count = len(tokens) > 1 and tokens[-2].kind == "number" and tokens[-2].value != "1"
                if not is_count or _trait_follows(syllables, end, lexicon):  # not the particle of "bốn hình cơ"
                    guess = _by_neighbour(written[start], previous)
            found = (guess,) if guess else ()
            if not guess and previous.kind == "number" and not _trait_follows(syllables, end, lexicon):
                tokens.pop()  # "một quyển vở" counts nothing of ours
        tokens += found
        start, previous = end, found[-1] if found else END
    return tokens, unknown


def _trait_follows(syllables: list[str], at: int, lexicon: Lexicon) -> bool:
    ahead = (lexicon.longest(syllables, start)[1] for start in (at, at + 1))
    return any(found and found[0].kind in (*_TRAIT_WORDS, "thing", "block") for found in ahead)


def _by_form(word: str, previous: Token) -> Token | None:
    """Digits, and block letters in either case: "khối b"."""
    if word.isdecimal() and len(word) < 10:
        return Token("ordinal" if previous.kind in ("block", "level") else "number", str(int(word)), word)
    is_letter = word.isascii() and word[0].isalpha() and (len(word) == 1 or word[1:].isdecimal())
    if is_letter and (word.isupper() or word in "abcd" or previous.kind in ("block", "named")):
        return Token("name", word.upper(), word.lower())
    return None


def _by_neighbour(word: str, previous: Token) -> Token | None:
    """An unseen value is a value of its own: "màu be", "hình nón", "khối Alpha"."""
    if previous.kind == "attribute":
        return Token(previous.value, word.lower(), word.lower())
    if previous.text == "hình":
        return Token("shape", word.lower(), word.lower())
    if previous.kind in ("block", "named") and word[0].isupper():
        return Token("name", word.upper(), word.lower())
    return None


def _disambiguate(tokens: list[Token]) -> list[Token]:
    """Settle the words whose sense depends on their neighbours."""
    settled: list[Token] = []
    padded = [*tokens, END, END]
    paired = False  # the first half of "vừa ... vừa ..." has gone by
    for index, token in enumerate(tokens):
        rule = _SENSES.get(token.text) or _SENSES.get(token.kind)
        sense = rule(settled[-1] if settled else END, token, padded[index + 1 : index + 3]) if rule else token
        if token.text == "vừa" and padded[index + 1].kind in (*_SPATIAL, "have", "is", "not"):
            sized = any(
                word.kind == "size" for word in takewhile(lambda word: word.kind in _TRAIT_WORDS, settled[::-1])
            )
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
    is_noun = before.kind in ("number", "quantifier") or after[0].kind in ("colour", "size", "which", "attribute")
    return Token("thing", "", token.text) if is_noun and before.kind != "same" else token


def _block_or_solid(before: Token, token: Token, after: list[Token]) -> Token:
    """ "khối vuông màu đen" is an object; "khối chữ nhật A" is still a block."""
    is_object = after[0].kind in ("shape", "colour") and after[1].kind not in ("name", "named")
    is_object &= after[0].value != "rectangle" or after[1].kind in _TRAIT_WORDS  # blocks are rectangles too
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
