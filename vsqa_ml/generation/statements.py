"""Sentences about things that are already in the story.

Each construction gets two or more nameable things in random order, and says nothing where they don't suit it.
"""

from vsqa_ml.generation.logic import EdgeFact
from vsqa_ml.generation.narrator import Narrator
from vsqa_ml.generation.places import at_edge, denial, place, predicate
from vsqa_ml.generation.world import (
    ABOVE,
    BELOW,
    DIRECTIONS,
    FAR,
    LEFT,
    NEAR,
    OPPOSITE,
    RIGHT,
    TOUCH,
    Thing,
    true_relations,
)

_EXTREMES = {
    LEFT: ("nằm ngoài cùng bên trái", "ở tận cùng bên trái"),
    RIGHT: ("nằm ngoài cùng bên phải", "ở tận cùng bên phải"),
    ABOVE: ("nằm cao nhất", "ở vị trí cao nhất"),
    BELOW: ("nằm thấp nhất", "ở vị trí thấp nhất"),
}


def plain(teller: Narrator, things: list[Thing]) -> None:
    """Hình tròn nằm gần và ở bên trái hình vuông."""
    subject, anchor = things[:2]
    teller.say_of(subject, predicate(teller.style, teller.relate(subject, anchor), teller.mention(anchor)))


def fronted(teller: Narrator, things: list[Thing]) -> None:
    """Ở bên trái hình vuông là hình tròn."""
    subject, anchor = things[:2]
    where = place(teller.style, teller.relate(subject, anchor, touching=False), teller.recall(anchor))
    teller.say(f"{teller.dice.one_of('', 'ở ', 'nằm ')}{where} là {teller.mention(subject)}")


def two_places(teller: Narrator, things: list[Thing]) -> None:
    """Hình tròn nằm bên trái hình vuông và ở phía trên hình tam giác."""
    if len(things) > 2 and not teller.are_related(things[0], things[2]):
        subject = things[0]
        first, second = (predicate(teller.style, teller.relate(subject, t), teller.mention(t)) for t in things[1:3])
        link = ", đồng thời" if " và " in first + second else teller.dice.one_of(" và", " và", ", và cũng")
        teller.say(f"{teller.as_subject(subject)} {first}{link} {second}", subject)


def two_anchors(teller: Narrator, things: list[Thing]) -> None:
    """Hình tròn nằm bên trái cả hình vuông lẫn hình tam giác."""
    subject, anchors = things[0], things[1:3]
    common = [r for r in true_relations(subject, anchors[0]) if r in true_relations(subject, anchors[-1])]
    if len(anchors) == 2 and common and not teller.are_related(subject, anchors[1]):
        relations = (teller.dice.pick(common),)
        for anchor in anchors:
            teller.state(subject, relations, anchor)
        first, second = map(teller.mention, anchors)
        both = teller.dice.one_of(f"{first} và {second}", f"cả {first} và {second}", f"cả {first} lẫn {second}")
        if len(teller.block.things) == 3 and teller.dice.chance(0.4):
            both = f"hai {teller.style.word('thing')} còn lại"
        lies = predicate(teller.style, relations, both, may_split=False)
        teller.say(f"{teller.as_subject(subject)} {lies}", subject)


def two_subjects(teller: Narrator, things: list[Thing]) -> None:
    """Hình tròn và hình vuông đều nằm phía dưới hình tam giác."""
    anchor, subjects = things[0], things[1:3]
    common = [r for r in true_relations(subjects[0], anchor) if r in true_relations(subjects[-1], anchor)]
    if len(subjects) == 2 and common and not teller.are_related(anchor, subjects[1]):
        relations = (teller.dice.pick(common),)
        for subject in subjects:
            teller.state(subject, relations, anchor)
        both = teller.dice.one_of("", "cả ") + " và ".join(map(teller.mention, subjects))
        teller.say(f"{both} đều {predicate(teller.style, relations, teller.mention(anchor))}")


def each_other(teller: Narrator, things: list[Thing]) -> None:
    """Hình tròn và hình vuông nằm gần nhau."""
    relation = true_relations(things[0], things[1])[-1]
    if relation not in DIRECTIONS:
        lies = predicate(teller.style, teller.state(things[0], (relation,), things[1]), "nhau")
        teller.say(f"{teller.mention(things[0])} và {teller.mention(things[1])} {lies}")


def relative_clause(teller: Narrator, things: list[Thing]) -> None:
    """Hình tròn, vốn chạm vào cạnh trái, nằm gần hình vuông."""
    subject, anchor = things[:2]
    if teller.owes_edges(subject):
        aside = teller.edge_predicate(subject)
    elif len(things) > 2 and not teller.are_related(subject, things[2]):
        aside = predicate(teller.style, teller.relate(subject, things[2]), teller.mention(things[2]))
    else:
        return
    lies = predicate(teller.style, teller.relate(subject, anchor), teller.mention(anchor))
    clause = teller.dice.one_of(f", vốn {aside},", f", {teller.style.word('one')} {aside},", f" mà {aside} thì")
    teller.say(f"{teller.mention(subject)}{clause} {lies}", subject)


def between(teller: Narrator, things: list[Thing]) -> None:
    """Hình tròn nằm bên trái hình vuông, còn hình tam giác nằm giữa chúng. A bare "giữa" would not give the axis."""
    if len(things) < 3:
        return
    first, middle, last = things[:3]
    way = next((d for d in true_relations(first, middle) if d in DIRECTIONS and d in true_relations(middle, last)), "")
    if way:
        teller.state(first, (way,), middle)
        teller.state(middle, (way,), last)
        teller.state(first, (way,), last)
        one, inner, other = map(teller.mention, things[:3])
        near_side, far_side = (teller.style.word(side).removesuffix(" của") for side in (way, OPPOSITE[way]))
        ends_first = f"{one} {predicate(teller.style, (way,), other)}, còn {inner} nằm giữa chúng"
        teller.say(teller.dice.one_of(ends_first, f"{inner} nằm giữa {one} ở {near_side} và {other} ở {far_side}"))


def outermost(teller: Narrator, things: list[Thing]) -> None:
    """Hình tròn nằm cao nhất trong khối này."""
    subject = things[0]
    others = [other for other in teller.block.things if other is not subject]
    ways = [way for way in DIRECTIONS if all(way in true_relations(subject, other) for other in others)]
    if ways and len(others) > 1:
        way = teller.dice.pick(ways)
        for other in others:
            teller.state(subject, (way,), other)
        rest = f"tất cả các {teller.style.word('thing')} {teller.dice.one_of('khác', 'còn lại')}"
        lies = teller.dice.one_of(*_EXTREMES[way], predicate(teller.style, (way,), rest))
        teller.say_of(subject, f"{lies} trong {teller.this_block()}")


def negated(teller: Narrator, things: list[Thing]) -> None:
    """Hình tròn không chạm vào hình vuông."""
    subject, anchor = things[:2]
    relation = teller.dice.one_of(TOUCH, TOUCH, NEAR, NEAR, FAR, teller.dice.pick(DIRECTIONS))
    if relation not in true_relations(subject, anchor):
        relations = teller.state(subject, (relation,), anchor, denied=True)
        teller.say_of(subject, denial(teller.style, relations, teller.mention(anchor)))


def clear_of_edges(teller: Narrator, things: list[Thing]) -> None:
    """Hình tròn không chạm vào cạnh nào của khối này."""
    if not things[0].edges:
        teller.facts.extend(EdgeFact(things[0], side, denied=True) for side in DIRECTIONS)
        touching = at_edge(teller.style, None, None).removeprefix("đang ")
        teller.say_of(things[0], f"không {touching} nào của {teller.this_block()}")


CONSTRUCTIONS = {
    plain: 10,
    fronted: 3,
    two_places: 4,
    two_anchors: 4,
    two_subjects: 4,
    each_other: 2,
    relative_clause: 3,
    between: 4,
    outermost: 3,
    negated: 3,
    clear_of_edges: 1,
}
