"""How one thing stands to another: directions, distances, likeness."""

from vsqa_ml.reading.grammar.rules import rule
from vsqa_ml.reading.lexicon import Token
from vsqa_ml.reading.meaning import Place, converse
from vsqa_ml.reading.scene import AXIS

_HOURS = {0: ("above",), 3: ("right",), 6: ("below",), 9: ("left",)}


def way(*relations: str) -> Place:
    return Place("relation", relations)


def _together(first: Place, second: Place, joint: Token | None) -> Place | None:
    either = joint is not None and joint.kind == "or"
    axes = [AXIS.get(relation, relation) for relation in first.relations + second.relations]
    if len(set(axes)) < len(axes) and not either:
        return first if first.relations == second.relations and first.relations[0] not in AXIS else None
    marks = (first.marks | second.marks) - {"resting", "bare", "onward"} | ({"either"} if either else set())
    return Place("relation", first.relations + second.relations, marks=marks)


@rule("Side: side|towards", "phía trên")
def side(word: Token) -> Token:
    return word


@rule("Side: side|towards Side", "về phía bên phải")
def sides(word: Token, _side: Token) -> Token:
    return word


@rule("Way: Side direction", "bên trái", weight=0.5)
def direction(side: Token, word: Token) -> Place:
    """ "về bên trái" goes on from a place before it, and is no way to name a thing."""
    return way(word.value).marked("onward") if side.kind == "towards" else way(word.value)


@rule("Way: directly at? Side? direction=above", "nằm ngay trên một hình vuông", weight=1.4)
def directly(_directly: Token, _at: Token | None, side: Token | None, word: Token) -> Place:
    return way(word.value).marked("adjoining", *["bare"] * (side is None))


@rule("Way: apart Side direction", "chạm vào nó từ phía dưới", weight=1.2)
def from_a_side(_from: Token, _side: Token, word: Token) -> Place:
    return way(word.value).marked("onward")


@rule("Way: direction=above", "nằm trên một hình vuông")
def bare_direction(word: Token) -> Place:
    return way(word.value).marked("bare")


@rule("Way: direction=left", "chạm cạnh trái", weight=-0.6)
def bare_side(word: Token) -> Place:
    return way(word.value)


@rule("Way: Side|position_word? number clock", "ở hướng 3 giờ", weight=1.0)
def clock_direction(_side: Token | None, hour: Token, _clock: Token) -> Place:
    at = int(hour.value) % 12
    return way(*(_HOURS.get(at) or _HOURS[at // 3 * 3] + _HOURS[(at // 3 + 1) % 4 * 3]))


@rule("Way: apart? distance", "ở gần", "cách xa")
def distance(_apart: Token | None, word: Token) -> Place:
    return way("near" if word.value == "close" else word.value)


@rule("Way: apart", "nó cách hình vuông khá xa", weight=-0.3)
def apart(_apart: Token) -> Place:
    return way()


@rule("Extent: extent|distance=near|distance=far", "một quãng ngắn")
def extent(word: Token) -> str:
    return word.value


@rule("Way: apart? have|is? quantifier=whole? number=1? span Extent", "cách nó một quãng dài", weight=0.8)
def measured(_apart: Token | None, _verb: object, _whole: object, _one: object, _span: Token, length: str) -> Place:
    return way(length).marked("measured")


@rule("Way: extent", "khoảng cách giữa chúng rất ngắn", weight=-0.1)
def long_or_short(word: Token) -> Place:
    return way(word.value).marked("measured")


@rule("Way: number span", "xa hình vuông một quãng", "cách nó 5 cm", weight=-0.2)
def some_way(_one: Token, _span: Token) -> Place:
    return way()


@rule("Way: apart? have? span=near|span=far", "chỉ cách nó có một chút", weight=-0.2)
def measured_idiom(_apart: Token | None, _verb: Token | None, span: Token) -> Place:
    return way(span.value).marked("measured", "weak")


@rule("Way: unknown of", "khuếch vào hình vuông", weight=-0.4)
def unknown_contact(_word: Token, of: Token) -> Place | None:
    """Of the relations, only touching is a verb that takes "vào" or "với"."""
    return way("touching").marked("guessed") if of.value == "to" else None


@rule("Way: level_with", "ngang hàng với hình vuông")
def level_with(word: Token) -> Place:
    return way(word.value or "beside")


@rule("Way: size than", "lớn hơn hình vuông", weight=0.3)
def larger_or_smaller(size: Token, _than: Token) -> Place:
    return way("smaller" if size.value == "small" else "larger")


@rule("Way: not size same=equal", "không to bằng hình vuông", weight=1.5)
def not_as_large(_not: Token, size: Token, _as: Token) -> Place:
    return way("larger" if size.value == "small" else "smaller")


@rule("Way: flank", "ở hai bên hình vuông")
def on_either_side(_flank: Token) -> Place:
    return way("flank")


@rule("Way: almost distance=touching", "gần như chạm vào hình vuông", weight=1.0)
def near_miss(_almost: Token, _touching: Token) -> Place:
    return way("near").marked("almost")


@rule("Ways: Way", "bên trái")
def one_way(place: Place) -> Place:
    return place


@rule("Ways: Ways of? and|or? at? Way", "ở gần và bên trái", "xa phía trên", "chạm vào và ở trên")
def several_ways(first: Place, of: Token | None, joint: Token | None, at: Token | None, more: Place) -> Place | None:
    is_new_verb = of and at and at.value and not joint  # "mà X chạm vào nằm bên trái Y"
    return None if is_new_verb else _together(first, more, joint)


@rule("Ways: Ways of? comma and? at? Way", "ở phía dưới, ở gần và ở bên trái hình vuông", weight=-0.6)
def listed_ways(first: Place, _of: object, _comma: Token, _and: object, _at: object, more: Place) -> Place | None:
    return _together(first, more, None)


@rule("Place: Ways than? of|compared|by?", "bên trái của", "thấp hơn so với")
def relation(place: Place, _than: Token | None, of: Token | None) -> Place:
    """ "được chạm từ bên dưới bởi X" tells where X is."""
    return converse(place) if of and of.kind == "by" else place


@rule("Place: plain_place", "hình tròn ở bên trái một hình vuông", weight=0.8)
def plain_relation(word: Token) -> Place:
    manner, relation = word.value.split("|")
    return way(relation).marked(manner) if manner else way(relation)


@rule("Place: Ways of? each_other", "chạm vào nhau", weight=0.5)
def mutual(place: Place, _of: Token | None, _each_other: Token) -> Place:
    return place.marked("mutual")


@rule("Alike: same|other=another number=1? attribute|block", "cùng màu", "khác cỡ", "cùng một khối", weight=0.9)
def alike(word: Token, _one: Token | None, respect: Token) -> Place:
    return Place("same", (respect.value or respect.kind,), negated=word.kind == "other")


@rule("Alike: Alike and same? attribute", "cùng màu và kích thước", weight=0.2)
def alike_in_more(place: Place, _and: Token, _same: Token | None, respect: Token) -> Place:
    return place._replace(relations=(*place.relations, respect.value))


@rule("Alike: attribute same|other=another", "có màu giống với", "màu khác nhau", weight=0.4)
def trait_alike(respect: Token, word: Token) -> Place:
    return Place("same", (respect.value,), negated=word.kind == "other")


@rule("Alike: same=identical", "hai hình giống hệt nhau")
def identical(_same: Token) -> Place:
    return Place("same", ("shape", "colour", "size"))


@rule("Alike: size same=equal", "to bằng hình vuông", weight=1.7)
def as_large(_size: Token, _as: Token) -> Place:
    return Place("same", ("size",))


@rule("Place: Alike same? of|compared? each_other?", "cùng màu với", "giống hệt nhau")
def likeness(place: Place, _as: Token | None, _of: Token | None, each_other: Token | None) -> Place:
    return place.marked("mutual") if each_other else place


@rule(
    "Place: inside? quantifier? number attribute other=another? each_other?",
    "các vật có đủ ba màu khác nhau",
    weight=0.2,
)
def variety(_of: object, bound: Token | None, number: Token, respect: Token, *different: object) -> Place | None:
    if bound and bound.value == "whole" and not any(different):
        return None  # "cả hai màu vàng"
    if (bound, number.value, respect.value) == (None, "1", "shape"):
        return None  # "một hình dạng" is an object
    quantifier = bound.value if bound and bound.value not in ("whole", "all") else "exactly"
    return Place("variety", (respect.value, number.value, quantifier))


@rule("Place: abreast", "hai khối đứng cạnh nhau")
def abreast(_word: Token) -> Place:
    """Objects side by side are near; blocks are only in a row."""
    return way("near").marked("mutual", "abreast")
