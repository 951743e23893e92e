"""Tokens become nouns, places, and the function words between them."""

from vsqa_ml.reading.lexicon import Token
from vsqa_ml.reading.phrases import nouns, places
from vsqa_ml.reading.phrases.nouns import Noun, read_nouns
from vsqa_ml.reading.phrases.places import Place, read_place
from vsqa_ml.reading.words.tokens import END

Phrase = Noun | Place | Token

_KEPT = {"have", "is", "topic", "that", "and", "contrast", "or", "not", "each", "comma", "colon", "stop", "only"}
_KEPT |= {"respectively", "empty", "except"}
_PUTS = ("vẽ", "đặt", "xếp", "sắp xếp", "bố trí")
_LOOKAHEAD = 6


def phrases_of(tokens: list[Token]) -> list[Phrase]:
    padded = tokens + [END] * _LOOKAHEAD
    phrases: list[Phrase] = []
    at = 0
    while at < len(tokens):
        kind = padded[at].kind
        if _starts_comparison(padded, at):
            phrases.append(Place("relation", ("smaller" if padded[at].value == "small" else "larger",), at=at))
            at += 2
        elif kind in nouns.STARTS or kind == "extra" or _names_arrangement(padded, at):
            at = _add_nouns(padded, at, phrases)
        elif kind in places.STARTS:
            at = _add_place(padded, at, phrases)
        else:
            after_noun = bool(phrases) and phrases[-1].kind == "noun"
            if (
                kind == "of" and (after_noun or padded[at].text == "vào") and _block_follows(padded, at + 1)
            ):  # "hình tròn của khối A"
                phrases.append(Place("inside", at=at))
            elif kind == "of" and after_noun and padded[at + 1].kind == "pronoun":  # "các vật của nó"
                at += 1
            elif kind == "compared" and not after_noun:  # "So với X, Y ở bên trái"
                phrases.append(Place("relation", at=at))
            elif kind in _KEPT:
                phrases.append(padded[at])
            at += 1
    return phrases


def _starts_comparison(tokens: list[Token], at: int) -> bool:
    return tokens[at].kind == "size" and tokens[at + 1].kind == "than" and tokens[at + 2].kind in nouns.STARTS


def _names_arrangement(tokens: list[Token], at: int) -> bool:
    """ "Tháp gồm ba hình" and "Tháp ở B ..." are nouns; "xếp thành hàng" is a place."""
    if tokens[at].kind != "arrangement" or "nhau" in tokens[at].text:
        return False
    opens = tokens[at - 1].kind in ("end", "contrast", "have", "stop")
    return opens or tokens[at + 1].kind in ("have", "pointer", "number")


def _block_follows(tokens: list[Token], at: int) -> bool:
    return any(token.kind in ("block", "name") for token in tokens[at : at + 1 + (tokens[at].kind == "classifier")])


def _add_nouns(tokens: list[Token], start: int, phrases: list[Phrase]) -> int:
    found, end = read_nouns(tokens, start)
    if not found:
        if tokens[start].kind == "attribute" and tokens[end].kind in ("respectively", "is"):
            phrases.append(Noun(start, pronoun="many"))  # "kích thước lần lượt là ...": theirs
        return end
    first = found[0]
    if first.name and any(token.kind == "named" for token in tokens[max(0, start - 3) : start]):
        found[0] = first._replace(naming=True)
        phrases += [Token("is")] * (bool(phrases) and phrases[-1].kind == "place")  # "cái ở trên gọi là B"
    before = phrases[-1] if phrases else END
    if before.kind == "have" and any(token.kind == "extra" for token in tokens[max(0, start - 3) : start]):
        found[0] = first._replace(extra=True)  # "ngoài ra, có một ..."
    if (
        first.name
        and isinstance(before, Noun)
        and (before.arrangement or (before.has_traits and tokens[end].kind != "have"))
    ):
        phrases.append(Place("inside", at=start))  # terse "hình tròn khối A", "tháp B"
    if before.kind in ("each", "topic", "not") and first.is_adjective:
        phrases.append(Token("is"))  # "cả hai đều cỡ vừa"
    for number, noun in enumerate(found):
        phrases += [Token("or" if noun.alternative else "and"), noun] if number else [noun]
    return end


def _names_a_part(tokens: list[Token], start: int, end: int, place: Place) -> bool:
    """ "tầng hai", "chân màu vàng", "giữa màu đen": the place stands for the object that is there."""
    if tokens[start].kind == "level":
        return place.form != "vague" or tokens[end].kind in ("attribute", "colour", "other", "pointer")
    is_bare = end == start + 1 and (place.form == "middle" or (place.form == "edge" and bool(place.relations)))
    return is_bare and tokens[end].kind == "attribute"


def _add_place(tokens: list[Token], start: int, phrases: list[Phrase]) -> int:
    negated = bool(phrases) and phrases[-1].kind == "not"
    place, end = read_place(tokens, start, negated)
    is_filler = place.form == "inside" and tokens[end].kind not in nouns.STARTS  # "nằm", "bên trong"
    if is_filler:
        return end
    if place.form == "inside" and any(token.text in _PUTS for token in tokens[start:end][-2:]):
        if tokens[end - 1].kind in ("at", "extra") and tokens[end - 1].text not in ("ở", "tại"):
            phrases.append(Token("have"))  # "em vẽ một hình tròn"
            return end
    if place.loose and tokens[end].kind == "picture":  # "Trên tranh có ..."
        return end + 1
    if _names_a_part(tokens, start, end, place) and (phrases or [END])[-1].kind != "noun":
        phrases.append(Noun(start, "thing"))
        place = place._replace(form="extreme") if place.form == "edge" else place
    if negated:
        phrases.pop()
    if place.form == "vague" and tokens[start].kind == "level":
        return end
    counted = phrases[-1] if phrases and place.form == "order" else END
    if isinstance(counted, Noun) and counted.ordinal > 0:  # "hình thứ hai từ trên xuống"
        phrases[-1] = counted._replace(ordinal=0)
        place = Place("level", (str(counted.ordinal), *place.relations), at=start)
    elif isinstance(counted, Place) and counted.form == "level":
        place = counted._replace(relations=(counted.relations[0], *place.relations))
        phrases.pop()
    phrases.append(place)
    return end
