"""Groups that are announced together and then described member by member."""

from vsqa_ml.generation.arrivals import announce, shared_traits, without
from vsqa_ml.generation.narrator import Narrator
from vsqa_ml.generation.places import place, predicate
from vsqa_ml.generation.style import listed
from vsqa_ml.generation.vocabulary import ORDINALS
from vsqa_ml.generation.world import Thing, Traits


def find_group(things: list[Thing]) -> list[Thing]:
    """The most things that share a shape or a colour and have a size said for all or none."""
    groups: dict[tuple[str | None, bool], list[Thing]] = {}
    for thing in things:
        for trait in (thing.traits.shape, thing.traits.colour):
            groups.setdefault((trait, thing.traits.size is None), []).append(thing)
    return max(groups.values(), key=len, default=[])


def tell_group(teller: Narrator, members: list[Thing]) -> None:
    """Khối A có ba hình tròn. Then how its members, no two alike, differ."""
    shared = shared_traits(members)
    announce(teller, members, teller.style.some(shared, len(members)))
    differences = [without(member.traits, shared) for member in members]
    if not shared.shape or teller.dice.chance(0.6) or not _two_of_them(teller, differences):
        teller.dice.one_of(_by_ordinal, _one_and_the_rest, _one_and_the_rest, _respectively)(teller, differences)


def twins_and_a_third(teller: Narrator, twins: list[Thing], third: Thing) -> None:
    """Khối A có ba hình tròn. Hai trong số đó có màu đen, cái còn lại có màu vàng."""
    style, members = teller.style, [*twins, third]
    shared = shared_traits(members)
    announce(teller, members, style.some(shared, 3))
    alike, odd = (style.being(without(thing.traits, shared)) for thing in (twins[0], third))
    teller.say(f"hai trong số {teller.dice.one_of('đó', 'chúng')} {alike}, {style.word('one')} còn lại {odd}")


def tell_twins(teller: Narrator, first: Thing, second: Thing) -> None:
    """Có hai hình vuông đen. Một cái chạm vào cạnh trái, cái kia nằm gần hình tròn."""
    style, dice, known = teller.style, teller.dice, teller.nameable()
    if dice.chance(0.25) or style.loosely(0.35):
        _another_one(teller, first, second)
        return
    two = f"một cặp {style.noun(first.traits)} giống hệt nhau" if style.loosely(0.5) else style.some(first.traits, 2)
    announce(teller, [first, second], two)
    one = style.word("one")
    if dice.chance(0.4):
        labels = dice.one_of(ORDINALS[:2], ORDINALS[:2], ("số 1", "số 2"))
        teller.labels.update(zip((first, second), labels, strict=True))
        noun = dice.one_of(one, style.noun(first.traits))
        lies = predicate(style, teller.relate(first, second), f"{noun} {labels[1]}")
        teller.say(f"{noun} {labels[0]} {lies}")
    elif all(known or twin.edges for twin in (first, second)):
        this, that = (_whereabouts(teller, twin, known) for twin in (first, second))
        opening = dice.one_of(f"một {one}", "một trong số đó", f"một trong hai {one}")
        teller.say(f"{opening} {this}, {dice.one_of(f'{one} kia', f'còn {one} kia', f'{one} còn lại')} {that}")
    else:
        subject, anchor = (second, first) if second.edges else (first, second)
        lies = predicate(style, teller.relate(subject, anchor), f"{one} {dice.one_of('kia', 'còn lại')}")
        teller.say(f"một {one} {lies}" + (f" và {teller.edge_predicate(subject)}" if subject.edges else ""))


def _another_one(teller: Narrator, first: Thing, second: Thing) -> None:
    """Có một hình vuông đen. Bên trái nó là một hình vuông đen khác."""
    edges = [f" {teller.edge_predicate(twin)}" if twin.edges else "" for twin in (first, second)]
    announce(teller, [first], teller.style.some(first.traits) + edges[0])
    this = f"{teller.style.noun(first.traits.only('shape'))} này"
    where = place(teller.style, teller.relate(second, first, touching=False), this)
    another = f"{teller.introduce(second)} {teller.dice.one_of('khác', 'khác', 'nữa')}"
    if teller.style.loosely(0.8):
        twin = teller.dice.one_of("một {} giống hệt nó", "một {} y hệt", "một bản sao của nó", "{} song sinh của nó")
        another = twin.format(teller.style.word("thing")) + ("," if edges[1] else "")
    teller.say(f"{where} là {another}{edges[1]}")


def _whereabouts(teller: Narrator, twin: Thing, known: list[Thing]) -> str:
    if twin.edges:
        return teller.edge_predicate(twin)
    anchor = teller.dice.pick(known)
    return predicate(teller.style, teller.relate(twin, anchor), teller.mention(anchor))


def _by_ordinal(teller: Narrator, differences: list[Traits]) -> None:
    """Hình thứ nhất có màu đen, hình thứ hai có màu vàng, còn hình cuối cùng có màu xanh."""
    style, one = teller.style, teller.style.word("one")
    places = [style.ordinal(place) for place in range(len(differences))]
    places[-1] = teller.dice.one_of(places[-1], "cuối cùng" if len(places) > 2 else places[-1], "còn lại")
    _say_in_turn(teller, [f"{one} {at} {style.being(own)}" for at, own in zip(places, differences, strict=True)])


def _one_and_the_rest(teller: Narrator, differences: list[Traits]) -> None:
    """Một cái nhỏ màu đen, cái còn lại lớn màu vàng."""
    style, one = teller.style, "cái" if differences[0].shape else teller.style.word("one")
    subjects = [f"một {one}"] * (len(differences) - 1) + [f"{one} còn lại"]
    subjects[0] = teller.dice.one_of(subjects[0], f"trong đó, một {one}", "một trong số đó")
    headless = not differences[0].shape and subjects[0].endswith(one) and teller.dice.chance(0.5)
    pairs = zip(subjects, differences, strict=True)
    _say_in_turn(teller, [style.noun(own, head) if headless else f"{head} {style.being(own)}" for head, own in pairs])


def _respectively(teller: Narrator, differences: list[Traits]) -> None:
    """Chúng lần lượt có màu đen, vàng và xanh."""
    style = teller.style
    if differences[0].shape:
        teller.say(f"chúng lần lượt là {listed([style.some(own) for own in differences])}")
        return
    colours = [style.habit(own.colour) for own in differences if own.colour]
    sizes = [style.bare_size(own.size) for own in differences if own.size]
    if not colours:
        teller.say(f"kích thước của chúng lần lượt là {listed(sizes)}")
        return
    opening = teller.dice.one_of("chúng lần lượt có màu", "màu của chúng lần lượt là")
    teller.say(f"{opening} {listed(colours)}" + (f", với kích thước lần lượt là {listed(sizes)}" if sizes else ""))


def _two_of_them(teller: Narrator, differences: list[Traits]) -> bool:
    """Hai trong số đó có màu đen, một lớn và một nhỏ. Cái còn lại có màu vàng và cỡ nhỏ."""
    style = teller.style
    for odd in differences if len(differences) == 3 else ():
        first, second = (own for own in differences if own is not odd)
        if first.colour and first.size and second.size and first.colour == second.colour:
            sizes = f"một cỡ {style.bare_size(first.size)} và một cỡ {style.bare_size(second.size)}"
            teller.say(f"hai trong số đó {style.being(first.only('colour'))}, {sizes}")
            teller.say(f"{style.word('one')} còn lại {style.being(odd)}")
            return True
    return False


def _say_in_turn(teller: Narrator, clauses: list[str]) -> None:
    link = teller.dice.one_of(",", ", và", "," if "còn lại" in clauses[-1] else ", còn")
    teller.say(f"{', '.join(clauses[:-1])}{link} {clauses[-1]}")
