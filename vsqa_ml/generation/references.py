"""Loose stories: things that are pointed back to, or left out, instead of named."""

from vsqa_ml.generation.arrivals import announce, without
from vsqa_ml.generation.layout import SIZES
from vsqa_ml.generation.narrator import Narrator
from vsqa_ml.generation.places import place, predicate
from vsqa_ml.generation.style import listed
from vsqa_ml.generation.world import DIRECTIONS, OPPOSITE, Thing, true_relations

_FORMER_AND_LATTER = (("cái trước", "cái sau"), ("{} được nhắc đến trước", "{} được nhắc đến sau"))
_SAME = ("cũng vậy", "cũng vậy", "cũng thế", "cũng như vậy")


def by_place_in_list(teller: Narrator, things: list[Thing]) -> None:
    """Khối A có X, Y và Z. Hình cuối cùng trong số đó nằm gần hình đầu tiên. Hình còn lại chạm vào cạnh trái."""
    style, dice, one = teller.style, teller.dice, teller.style.word("one")
    announce(teller, things, listed([style.some(thing.traits) for thing in things]))
    subject, anchor = dice.two(things)
    if len(things) == 2 and dice.chance(0.75):
        first, second = _two_names(teller, things, subject)
    else:
        names = {thing: style.ordinal(at) for at, thing in enumerate(things)}
        if len(things) > 2:
            names[things[-1]] = "cuối cùng"
            names.update(_extremes(things, "nhất") if dice.chance(0.4) else {})
        first = f"{one} {names[subject]}{dice.one_of('', ' trong số đó', ' trong số này', ' trong danh sách')}"
        second = f"{one} {names[anchor]}"
    teller.say(f"{first} {predicate(style, teller.relate(subject, anchor), second)}")
    _of_the_remaining(teller, [subject, anchor])


def traits_later(teller: Narrator, things: list[Thing]) -> None:
    """Khối A có một hình tròn và một hình vuông. Hình tròn có màu đen, hình vuông cũng vậy."""
    style, dice = teller.style, teller.dice
    things = list({thing.traits.shape: thing for thing in things}.values())[:3]
    trait = "size" if all(thing.traits.size for thing in things) and dice.chance(0.3) else "colour"
    later = [thing.traits.only(trait) for thing in things]
    announce(teller, things, listed([style.some(without(t.traits, t.traits.only(trait))) for t in things]))
    names, beings = [style.noun(thing.traits.only("shape")) for thing in things], list(map(style.being, later))
    if len(things) > 1 and dice.chance(0.5):
        teller.say(f"{names[0]} {predicate(style, teller.relate(things[0], things[1]), names[1])}")
    elif len(things) == 2 and dice.chance(0.6):
        names = [name.format(style.word("one")) for name in dice.pick(_FORMER_AND_LATTER)]
    if len(things) > 1 and len(set(later)) == 1:
        teller.say(f"{names[0]} {beings[0]}{dice.one_of(',', ';')} {listed(names[1:])} {dice.pick(_SAME)}")
    elif len(things) == 3 and len(set(later)) == 2:
        odd = next(at for at, own in enumerate(later) if later.count(own) == 1)
        frame = dice.one_of("trừ {0} {1} ra, các {3} còn lại đều {2}", "tất cả đều {2}, ngoại trừ {0} {1}")
        teller.say(frame.format(names[odd], beings[odd], beings[odd - 1], style.word("thing")))
    elif len(things) > 1 and trait == "colour" and dice.chance(0.4):
        frame = dice.one_of("{} lần lượt có màu {}", "{} có màu tương ứng là {}", "màu của {} theo thứ tự là {}")
        teller.say(frame.format(listed(names), listed([style.habit(own.colour) for own in later if own.colour])))
    else:
        teller.say(", ".join(f"{name} {being}" for name, being in zip(names, beings, strict=True)))


def has_beside(teller: Narrator, thing: Thing, anchor: Thing) -> None:
    """Hình tròn có một hình vuông ở bên trái nó."""
    relations = teller.relate(thing, anchor, touching=False)
    where = place(teller.style, relations, "nó")
    if relations[0] in DIRECTIONS and teller.dice.chance(0.4):
        where = where.removesuffix(" nó").removesuffix(" của")
    teller.say(f"{teller.mention(anchor)} có {teller.introduce(thing)} {teller.dice.one_of('ở', 'nằm')} {where}")


def pointed_back(teller: Narrator, things: list[Thing]) -> None:
    """Hình tròn nằm gần hình vuông. Cái trước chạm vào cạnh trái, còn cái sau nằm phía trên hình tam giác."""
    dice, pair = teller.dice, things[:2]
    lies = predicate(teller.style, teller.relate(pair[0], pair[1]), teller.mention(pair[1]))
    teller.say(f"{teller.mention(pair[0])} {lies}")
    both = dice.one_of("cả hai", "cả cặp này", f"hai {teller.style.word('thing')} này", "chúng")
    if (dice.chance(0.35) and together(teller, pair, both)) or (dice.chance(0.3) and _of_the_remaining(teller, pair)):
        return
    lead, other = dice.shuffled(pair)
    if news := _news(teller, lead, pair):
        more = _news(teller, other, pair) if dice.chance(0.7) else ""
        first, second = _two_names(teller, pair, lead, both_used=bool(more))
        teller.say(f"{first} {news}" + (f", còn {second} {more}" if more else ""))


def together(teller: Narrator, pair: list[Thing], name: str) -> bool:
    """Cả hai đều nằm phía dưới hình tam giác. False where no third thing suits."""
    for anchor in teller.nameable():
        common = [way for way in true_relations(pair[0], anchor) if way in true_relations(pair[1], anchor)]
        if common and not any(teller.are_related(thing, anchor) for thing in pair):
            relations = (teller.dice.pick(common),)
            for thing in pair:
                teller.state(thing, relations, anchor)
            teller.say(f"{name} đều {predicate(teller.style, relations, teller.mention(anchor))}")
            return True
    return False


def elliptical(teller: Narrator, things: list[Thing]) -> None:
    """Hình tròn nằm gần hình vuông. Hình tam giác cũng vậy. Also "thì không", "thì ở bên phải" and "lần lượt"."""
    style, dice, (first, anchor), second = teller.style, teller.dice, things[:2], things[-1]
    if second is anchor or teller.are_related(second, anchor):
        return
    way, others = dice.pick(true_relations(first, anchor)), true_relations(second, anchor)
    one, other, name = map(teller.mention, (first, second, anchor))
    opening = f"{one} {predicate(style, teller.state(first, (way,), anchor), name)}"
    if way in others:
        teller.state(second, (way,), anchor)
        teller.say(f"{opening}{dice.one_of(',', ', và', ';')} {other} {dice.pick(_SAME)}")
    elif way in DIRECTIONS and dice.chance(0.7):
        teller.state(second, (others[0],), anchor)
        this, that = (style.word(side).removesuffix(" của") for side in (way, others[0]))
        if others[0] == OPPOSITE[way] and dice.chance(0.6):
            teller.say(f"{one} nằm {this} {name}, còn {other} thì {dice.one_of(f'ở {that}', 'ở phía ngược lại')}")
        else:
            teller.say(f"{one} và {other} lần lượt nằm {this} và {that} {name}")
    else:
        teller.state(second, (way,), anchor, denied=True)
        teller.say(f"{opening}, {dice.one_of('còn', 'nhưng')} {other} thì không")


def _two_names(teller: Narrator, pair: list[Thing], lead: Thing, both_used: bool = True) -> tuple[str, str]:
    """Names for `lead` and then for the other of two things that the last sentence gave in the order of `pair`."""
    dice, one, at = teller.dice, teller.style.word("one"), pair.index(lead)
    two = f"trong hai {teller.style.word('thing')} {dice.one_of('này', 'đó')}"
    if (sizes := _extremes(pair, "hơn")) and dice.chance(0.45):
        return f"{one} {sizes[lead]} {two}", f"{one} {dice.one_of(sizes[pair[1 - at]], 'kia')}"
    if both_used and dice.chance(0.3):
        return f"{two}, {teller.mention(lead)}", f"{one} {dice.one_of('kia', 'còn lại')}"
    names = dice.pick(_FORMER_AND_LATTER)
    return names[at].format(one), names[1 - at].format(one)


def _extremes(things: list[Thing], degree: str) -> dict[Thing, str]:
    """lớn hơn, nhỏ nhất: for those that the told sizes single out."""
    ranks = [SIZES.index(thing.traits.size) for thing in things if thing.traits.size]
    ends = {"lớn": max(ranks), "nhỏ": min(ranks)} if len(ranks) == len(things) else {}
    return {things[ranks.index(rank)]: f"{word} {degree}" for word, rank in ends.items() if ranks.count(rank) == 1}


def _of_the_remaining(teller: Narrator, pair: list[Thing]) -> bool:
    """Hình còn lại trong khối này chạm vào cạnh trái."""
    rest = [thing for thing in teller.block.things if thing not in pair]
    if len(rest) != 1 or rest[0] not in teller.present or not (news := _news(teller, rest[0], rest)):
        return False
    teller.say(f"{teller.style.word('one')} còn lại trong {teller.this_block()} {news}")
    return True


def _news(teller: Narrator, thing: Thing, apart_from: list[Thing]) -> str:
    """An untold edge, or a place against another thing, which may be a newcomer. Empty where there is neither."""
    if teller.owes_edges(thing):
        return teller.edge_predicate(thing)
    for other in teller.dice.shuffled(teller.block.things):
        if other not in apart_from and not other.twins and not teller.are_related(thing, other):
            name = teller.mention(other) if other in teller.present else teller.introduce(other)
            return predicate(teller.style, teller.relate(thing, other), name)
    return ""
