"""Ways to bring things into a story: in a list, or one by one."""

from vsqa_ml.generation.blocks import also_holds, holds
from vsqa_ml.generation.narrator import Narrator
from vsqa_ml.generation.places import place, predicate
from vsqa_ml.generation.style import listed
from vsqa_ml.generation.world import Thing, Traits


def announce(teller: Narrator, things: list[Thing], contents: str) -> None:
    """Say that the block holds `things`, which `contents` words."""
    say = also_holds if teller.present else holds
    teller.present.extend(things)
    say(teller, contents, things[0] if len(things) == 1 else None)


def shared_traits(things: list[Thing]) -> Traits:
    columns = zip(*(thing.traits for thing in things), strict=True)
    return Traits(*(values[0] if len(set(values)) == 1 else None for values in columns))


def without(traits: Traits, said: Traits) -> Traits:
    return Traits(*(None if known else value for value, known in zip(traits, said, strict=True)))


def inventory(teller: Narrator, things: list[Thing]) -> None:
    """Khối A có một hình tròn lớn và một hình vuông nhỏ, cả hai đều màu đen."""
    style, dice = teller.style, teller.dice
    shared = shared_traits(things).only(dice.one_of("colour", "colour", "size"))
    if len(things) == 1 or dice.chance(0.3):
        shared = Traits()
    contents = listed([style.some(without(thing.traits, shared)) for thing in things])
    if len(things) == len(teller.block.things) > 1 and dice.chance(0.3):
        contents = f"{style.number(len(things))} {style.word('thing')}{dice.one_of(':', ', đó là')} {contents}"
    if any(shared):
        every = dice.one_of(", cả hai" if len(things) == 2 else ", tất cả", ". Chúng")
        contents += f"{every} đều {style.being(shared)}"
    announce(teller, things, contents)


def alone(teller: Narrator, thing: Thing) -> None:
    """Khối B có một hình vuông chạm vào cạnh trái. Or with its colour given later: Nó có màu vàng."""
    style = teller.style
    if teller.dice.chance(0.12):
        later = thing.traits.only("colour", teller.dice.one_of("colour", "size"))
        announce(teller, [thing], style.some(without(thing.traits, later)))
        this = "vật này" if style.everyday else "hình này"
        teller.say(f"{teller.dice.one_of('nó', this)} {style.being(later)}", thing)
    elif teller.owes_edges(thing) and teller.dice.chance(0.6):
        announce(teller, [thing], f"{style.some(thing.traits)} {teller.edge_predicate(thing)}")
    elif len(teller.block.things) == 1 and teller.dice.chance(0.4):
        announce(teller, [thing], f"{teller.dice.one_of('duy nhất', 'đúng')} {style.some(thing.traits)}")
    else:
        announce(teller, [thing], style.some(thing.traits))


def as_a_pair(teller: Narrator, first: Thing, second: Thing) -> None:
    """Trong khối A có một hình tròn nằm bên trái một hình vuông."""
    lies = predicate(teller.style, teller.relate(first, second), teller.style.some(second.traits))
    announce(teller, [first, second], f"{teller.style.some(first.traits)} {lies}")


def beside_known(teller: Narrator, thing: Thing) -> None:
    """Bring in `thing` by its place against an earlier one."""
    known = teller.nameable()
    if not known:
        alone(teller, thing)
        return
    anchor = teller.topic if teller.topic in known and teller.dice.chance(0.5) else teller.dice.pick(known)
    construction = teller.dice.weighted({_fronted: 8, _existential: 6, _as_anchor: 4, _relative_with_ma: 1})
    construction(teller, thing, anchor)


def _fronted(teller: Narrator, thing: Thing, anchor: Thing) -> None:
    """Phía trên nó là một hình tròn khác, có màu vàng."""
    style = teller.style
    where = place(style, teller.relate(thing, anchor, touching=False), teller.recall(anchor))
    opening = f"{teller.dice.one_of('', '', 'ở ', 'nằm ')}{where}{teller.dice.one_of(' là', ' là', ' có', ', có')}"
    newcomer = teller.introduce(thing)
    if thing.traits.shape == anchor.traits.shape and teller.dice.chance(0.5):
        newcomer = f"{style.some(thing.traits.only('shape'))} khác, {style.being(thing.traits.only('colour', 'size'))}"
    elif teller.owes_edges(thing) and teller.dice.chance(0.4):
        newcomer += f" {teller.edge_predicate(thing)}"
    teller.present_last(f"{opening} {newcomer}", thing)


def _existential(teller: Narrator, thing: Thing, anchor: Thing) -> None:
    """Có một hình vuông lớn nằm gần hình tròn."""
    lies = predicate(teller.style, teller.relate(thing, anchor), teller.mention(anchor))
    opening = teller.dice.one_of("", "có ", f"{teller.style.word('besides')} ")
    teller.present.append(thing)
    teller.say(f"{opening}một {teller.style.noun(thing.traits)} {lies}", thing)


def _as_anchor(teller: Narrator, thing: Thing, subject: Thing) -> None:
    """Hình tròn nằm bên trái một hình vuông lớn, mà hình vuông này lại chạm vào cạnh phải."""
    lies = predicate(teller.style, teller.relate(subject, thing), teller.introduce(thing))
    sentence = f"{teller.as_subject(subject)} {lies}"
    if teller.owes_edges(thing) and thing.traits.shape != subject.traits.shape:
        noun = teller.style.noun(thing.traits.only("shape"))
        link = teller.dice.one_of(f", mà {noun} này lại", f", và {noun} đó", f"; {noun} này")
        sentence += f"{link} {teller.edge_predicate(thing)}"
    teller.say(sentence)


def _relative_with_ma(teller: Narrator, thing: Thing, known: Thing) -> None:
    """Có thêm một hình vuông mà bên trái nó là hình tròn."""
    where = place(teller.style, teller.relate(known, thing, touching=False), "nó")
    name = teller.mention(known)
    teller.say(f"{teller.style.word('besides')} {teller.introduce(thing)} mà {where} là {name}")
