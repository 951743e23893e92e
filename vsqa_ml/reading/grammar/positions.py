"""Where a thing lies in its block: edges, corners, extremes, rows and stacks."""

from vsqa_ml.reading.grammar.rules import rule
from vsqa_ml.reading.lexicon import Token
from vsqa_ml.reading.meaning import ARRANGEMENTS, INSIDE, Noun, Place
from vsqa_ml.reading.scene import OPPOSITE


def _directions(place: Place) -> tuple[str, ...] | None:
    return place.relations if place.relations and all(way in OPPOSITE for way in place.relations) else None


@rule("Edge: edge", "chạm cạnh", "chạm đáy")
def edge(word: Token) -> Place:
    return Place("edge", (word.value,) * (word.value in OPPOSITE))


@rule("Edge: edge Way most?", "chạm cạnh dưới", "chạm mép trên cùng", weight=1.0)
def edge_on_a_side(word: Token, side: Place, _most: Token | None) -> Place | None:
    is_top_or_base = word.value in OPPOSITE and not {"left", "right"}.isdisjoint(side.relations)
    return Place("edge", side.relations) if _directions(side) and not is_top_or_base else None


@rule("Edge: edge edge=above|edge=below", "chạm biên đáy", weight=0.5)
def edge_at_an_end(_edge: Token, end: Token) -> Place:
    return edge(end)


@rule("Edge: edge side", "chạm cạnh bên", weight=-0.3)
def side_edge(_edge: Token, _side: Token) -> Place:
    return Place("edge", ("left", "right"), marks=frozenset({"either"}))


@rule("Edge: number|quantifier|classifier among|inside? Edge", "chạm một cạnh", "chạm bất kỳ cạnh nào", weight=0.3)
def some_edge(determiner: Token, among: Token | None, place: Place) -> Place:
    is_two = determiner.kind == "number" and determiner.value != "1" and not (among or place.relations)
    return Place("corner") if is_two else place


@rule("Edge: Edge which|some", "không chạm cạnh nào", weight=0.4)
def any_edge(place: Place, _which: Token) -> Place:
    return place


@rule("Edge: Edge and|or Edge", "chạm cạnh trên và cạnh phải", weight=0.2)
def two_edges(first: Place, joint: Token, second: Place) -> Place:
    place = Place("edge", first.relations + second.relations)
    return place.marked("either") if joint.kind == "or" else place


@rule("Edge: Edge and|or direction", "chạm cạnh trên và phải", weight=-0.3)
def edges_by_sides(first: Place, joint: Token, side: Token) -> Place | None:
    return two_edges(first, joint, Place("edge", (side.value,))) if first.relations else None


@rule("Corner: number=1? corner which?", "ở một góc", weight=0.3)
def corner(_one: Token | None, _corner: Token, _which: Token | None) -> Place:
    return Place("corner")


@rule("Corner: corner Ways most?", "ở góc trên bên trái", weight=1.5)
def corner_on_a_side(_corner: Token, sides: Place, _most: Token | None) -> Place | None:
    return Place("corner", sides.relations) if _directions(sides) else None


@rule("Place: distance=touching|distance=close|unknown of? Edge|Corner of?", "chạm vào cạnh dưới của", weight=0.8)
def touching_edge(_verb: Token, _to: Token | None, place: Place, _of: Token | None) -> Place:
    return place.marked("touching")


@rule("Place: direction|of=to? Edge|Corner of?", "ở cạnh trên", "trên đỉnh", weight=-0.2)
def at_edge(_on: Token | None, place: Place, _of: Token | None) -> Place:
    return place.marked("loose")


@rule("Place: distance=near|distance=far Edge|Corner of?", "ở gần cạnh trái của khối", weight=0.3)
def short_of_edge(distance: Token, place: Place, _of: Token | None) -> Place:
    return Place("edge", place.relations, marks=frozenset({"doubt"}), negated=distance.value == "far")


@rule("Place: almost distance=touching of? Edge of?", "suýt chạm cạnh trái", weight=2.0)
def almost_at_edge(_almost: Token, _touching: Token, _to: Token | None, place: Place, _of: Token | None) -> Place:
    return place._replace(negated=True)


@rule("Extreme: Ways most", "trên cùng", "cao nhất", weight=1.5)
def extreme(place: Place, _most: Token) -> Place | None:
    return Place("extreme", place.relations) if _directions(place) else None


@rule("Extreme: distance=far most Way", "xa nhất về bên phải", weight=1.0)
def furthest(_far: Token, _most: Token, place: Place) -> Place | None:
    return extreme(place, _most)


@rule("Extreme: distance=near|distance=close Edge most", "gần cạnh trái nhất", weight=1.0)
def nearest_to_an_edge(_near: Token, edge: Place, _most: Token) -> Place | None:
    return extreme(edge, _most)


@rule("Extreme: most|ends Way", "ngoài cùng bên trái", "ở cuối hàng bên phải", weight=0.8)
def outermost(_most: Token, place: Place) -> Place | None:
    return Place("extreme", place.relations) if _directions(place) else None


@rule("Place: Extreme of?", "nó nằm trên cùng")
def at_extreme(place: Place, _of: Token | None) -> Place:
    return place


@rule("Nominal: Nominal at? Way|Extreme|middle than?", "khối bên trái có", "cái ở giữa màu đen", weight=-0.5)
def known_by_position(noun: Noun, _at: Token | None, place: Place | Token, _than: Token | None) -> Noun | None:
    position = Place("middle") if isinstance(place, Token) else place
    is_side = position.form == "middle" or (_directions(position) and "onward" not in position.marks)
    return noun._replace(position=position) if is_side and not (noun.position or noun.name or noun.anaphor) else None


@rule(
    "Place: middle|ends|inside|except|swap|likewise|reverse of?",
    "ở giữa",
    "trong khối A",
    "trừ",
    "đổi chỗ cho",
    "cũng vậy",
)
def plain_place(word: Token, _of: Token | None) -> Place:
    return Place(word.kind).marked(*filter(None, [word.value]))


@rule("Place: distance=touching of? likewise=side|reverse=side of?", "chạm vào cạnh đối diện", weight=1.0)
def touching_that_side(_verb: Token, _to: Token | None, side: Token, _of: Token | None) -> Place:
    return Place(side.kind).marked("side")


@rule("Place: swap of? each_other", "đổi chỗ cho nhau", weight=0.5)
def swap_places(_swap: Token, _of: Token | None, _each_other: Token) -> Place:
    return Place("swap").marked("mutual")


@rule("Place: at|of|move", "hình tròn ở A", "hình tròn của A", weight=-0.5)
def belonging(word: Token) -> Place | None:
    return None if word.value == "lies" else INSIDE.marked("moved" if word.kind == "move" else "weak")


@rule("Place: have at", "hình tròn xuất hiện ở khối nào", weight=-0.7)
def found_at(_verb: Token, _at: Token) -> Place:
    return INSIDE.marked("weak", "asserted")


@rule("Place: side|same|towards", "bên A có một hình tròn", "chúng ở chung khối A", weight=-1.2)
def over_at(_side: Token) -> Place:
    return INSIDE.marked("weak")


@rule("Place: order", "từ trái sang phải là")
def in_order(order: Token) -> Place:
    return Place("order", (order.value,))


@rule("Place: at|into direction|inside? number=1? arrangement each_other?", "xếp thành một hàng", weight=0.2)
def arranged(_verb: Token, _on: object, _one: Token | None, word: Token, _each_other: Token | None) -> Place:
    return Place("arrangement", (word.value,))


@rule("Place: stacked", "xếp chồng lên nhau")
def stacked(_word: Token) -> Place:
    return Place("arrangement", ("stack",)).marked("mutual")


@rule("Nominal: level Ordinal|number", "tầng hai", weight=1.0)
def storey(_level: Token, number: int | Token) -> Noun:
    count = int(number.value) if isinstance(number, Token) else number
    return Noun("thing", position=Place("level", (str(abs(count)), "above" if count > 0 else "below")))


@rule("Nominal: arrangement quantifier? number Nominal", "tháp ba tầng nào có đế màu đen", weight=0.9)
def line_of_so_many(line: Token, bound: Token | None, number: Token, member: Noun) -> Noun | None:
    members = member._replace(number=int(number.value), quantifier=bound.value if bound else "exactly")
    return (
        Noun(line.value, members=members) if member.head == "thing" and not (member.asked or member.position) else None
    )


@rule("Noun: number=1 arrangement=row|arrangement=column have? number block", "một hàng ba khối", weight=1.5)
def line_of_blocks(_one: Token, line: Token, _verb: Token | None, number: Token, _block: Token) -> Noun:
    return Noun("block", number=int(number.value), position=Place("arrangement", (line.value,)))


@rule("Nominal: level", "một tháp ba tầng", weight=-0.1)
def storeys(_level: Token) -> Noun:
    return Noun("thing").marked("storey")


@rule("Nominal: level", "tầng giữa có một hình tròn", weight=-0.6)
def storey_of_blocks(_level: Token) -> Noun:
    return Noun("block").marked("storey")


@rule("Nominal: edge=above|edge=below", "tháp có đế màu vàng", weight=-0.3)
def top_or_base(word: Token) -> Noun:
    return Noun("thing", position=Place("extreme", (word.value,)))


@rule("Nominal: Nominal order", "hình thứ hai từ trái sang", weight=0.6)
def counted_along(noun: Noun, order: Token) -> Noun | None:
    count = noun.position.relations[0] if noun.position and noun.position.form == "level" else str(noun.ordinal)
    return noun._replace(ordinal=0, position=Place("level", (count, order.value))) if count != "0" else None


@rule("Place: at Ordinal order?", "đứng thứ hai từ trái sang", weight=0.5)
def placed_along(_verb: Token, count: int, order: Token | None) -> Place:
    return Place("level", (str(count), order.value if order else ""))


@rule("Place: at|is Nominal of?", "nằm ở tầng hai", "là đỉnh của", weight=0.2)
def at_position(verb: Token, noun: Noun, _of: Token | None) -> Place | None:
    is_bare = noun.position and not noun.has_traits and noun.head not in ARRANGEMENTS
    return noun.position.marked("asserted" if verb.kind == "is" else "") if is_bare and noun.position else None
