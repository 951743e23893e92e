"""Loose stories: what is excepted, denied, taken back, only supposed, or changed afterwards."""

from itertools import permutations

from vsqa_ml.generation.layout import confusable
from vsqa_ml.generation.logic import DK, EdgeFact, Fact, Knowledge
from vsqa_ml.generation.narrator import Narrator
from vsqa_ml.generation.places import place, predicate
from vsqa_ml.generation.world import DIRECTIONS, LAST_CELL, OPPOSITE, RELATIONS, Thing, true_relations

_OOPS = ("à không", "à nhầm", "xin lỗi, tôi nói nhầm", "xin đính chính")
_LATER = ("sau đó", "sau đó,", "một lúc sau,", "về sau,")
_DOUBTS = (
    "có thể {0} {1}, nhưng điều đó chưa chắc",
    "không rõ {0} có {1} hay không",
    "có người đoán rằng {0} {1}, nhưng chưa ai kiểm chứng",
    "{0} có thể {1}, cũng có thể không",
)


def excepted(teller: Narrator, things: list[Thing]) -> None:
    """Trừ hình tròn ra, hình vuông nằm bên trái mọi hình khác trong khối này."""
    style, (odd, anchor) = teller.style, things[:2]
    rest = [thing for thing in teller.block.things if thing not in (odd, anchor)]
    for way in teller.dice.shuffled(DIRECTIONS) if len(rest) > 1 else ():
        if way not in true_relations(anchor, odd) and all(way in true_relations(anchor, thing) for thing in rest):
            for thing in (*rest, odd):
                teller.state(anchor, (way,), thing, denied=thing is odd)
            teller.worth_asking.append((anchor, odd))
            others = f"{style.word('all')} {style.word('thing')} khác trong {teller.this_block()}"
            frame = teller.dice.one_of("trừ {0} ra, {1} {2}", "{1} {2}, trừ {0}", "{1} {2}, chỉ ngoại trừ {0}")
            teller.say(frame.format(teller.mention(odd), teller.mention(anchor), predicate(style, (way,), others)))
            return


def denied(teller: Narrator, things: list[Thing]) -> None:
    """Nói rằng hình tròn nằm bên trái hình vuông là sai."""
    subject, anchor = things[:2]
    way = teller.dice.pick([way for way in RELATIONS if way not in true_relations(subject, anchor)])
    lies = predicate(teller.style, teller.state(subject, (way,), anchor, denied=True), teller.mention(anchor), False)
    teller.worth_asking.append((subject, anchor))
    frame = teller.dice.one_of("nói rằng {} {} là sai", "không có chuyện {} {}", "việc {} {} là không đúng")
    teller.say(frame.format(teller.mention(subject), lies))


def corrected(teller: Narrator, things: list[Thing]) -> None:
    """Hình tròn nằm bên trái hình vuông. À không, bên phải mới đúng."""
    style, dice, (subject, anchor) = teller.style, teller.dice, things[:2]
    way = dice.pick([way for way in true_relations(subject, anchor) if way in DIRECTIONS])
    teller.state(subject, (way,), anchor)
    teller.worth_asking.append((subject, anchor))
    right, wrong = (style.word(side).removesuffix(" của") for side in (way, OPPOSITE[way]))
    name, other = teller.mention(subject), teller.mention(anchor)
    if dice.chance(0.35):
        frame = dice.one_of("{0} không nằm {2} mà nằm {3} {1}", "{0} nằm {3} {1} chứ không phải {2}")
    else:
        teller.say(f"{name} nằm {wrong} {other}")
        frame = dice.pick(_OOPS) + dice.one_of(", {3} mới đúng", ", thực ra {0} nằm {3} {1}", ", phải là {3}")
    teller.say(frame.format(name, other, wrong, right))


def supposed(teller: Narrator) -> None:
    """A doubt, a condition or an "or", on points that the block's facts leave open. It states nothing."""
    style, dice, knowledge = teller.style, teller.dice, Knowledge(teller.scene, teller.facts)
    for subject, anchor in dice.shuffled(permutations(teller.nameable(), 2)):
        ways = dice.shuffled(way for way in OPPOSITE if knowledge.truth(subject, way, anchor) == DK)
        if not ways or teller.are_related(subject, anchor) or subject in (*teller.block.row, *teller.block.stack):
            continue
        teller.worth_asking.append((subject, anchor))
        name, other = teller.mention(subject), teller.mention(anchor)
        sides = [style.word(way).removesuffix(" của") for way in ways if way in DIRECTIONS]
        lies = predicate(style, (ways[0],), other, may_split=False)
        if len(sides) == 4 and dice.chance(0.4):
            teller.say(f"{name} nằm {dice.one_of('', 'hoặc ')}{sides[0]} hoặc {sides[1]} {other}")
        elif dice.chance(0.35):
            # "Sẽ ... hơn" would make the condition counterfactual, and so deny it.
            then = dice.one_of("hãy đánh dấu cả hai", "bạn được một điểm", "hãy ghi lại điều đó")
            teller.say(f"{dice.one_of('nếu', 'nếu như', 'trong trường hợp')} {name} {lies} thì {then}")
        else:
            teller.say(dice.pick(_DOUBTS).format(name, lies))
        return


def swapped(teller: Narrator) -> None:
    """Sau đó, hình tròn và hình vuông đổi chỗ cho nhau. The facts stay with the places, so the looks are exchanged."""
    things = [thing for thing in teller.block.things if not thing.twins]
    if len(things) > 1:
        one, other = teller.dice.two(things)
        frame = teller.dice.one_of("{} và {} đổi chỗ cho nhau", "{} đổi chỗ với {}", "ta hoán đổi vị trí của {} và {}")
        teller.say(f"{teller.dice.pick(_LATER)} {frame.format(teller.mention(one), teller.mention(other))}")
        one.traits, other.traits = other.traits, one.traits
        teller.worth_asking.append((one, other))


def moved(teller: Narrator) -> None:
    """Sau đó, hình tròn được chuyển từ khối A sang khối B. Only a thing through which nothing else is inferred."""
    style, dice = teller.style, teller.dice
    source, target = dice.two(teller.scene.blocks[: teller.block.number + 1])
    thing, anchor = dice.pick(source.things), dice.pick(target.things)
    kept = [fact for fact in teller.facts if thing not in fact]
    x, y = target.x + dice.between(1, LAST_CELL - 1), target.y + dice.between(1, LAST_CELL - 1)
    clashes = any((x, y) == (other.x, other.y) or confusable(thing.traits, other.traits) for other in target.things)
    if clashes or thing.twins or thing in source.stack or len(source.things) == 1:
        return
    if _known_without(teller, thing, kept) != _known_without(teller, thing, teller.facts):
        return
    source.things.remove(thing)
    target.things.append(thing)
    thing.block, thing.x, thing.y, teller.facts = target, x, y, kept
    went = f"được {dice.one_of('chuyển', 'dời', 'đưa')} từ {teller.block_name(source)} sang {teller.block_name(target)}"
    if not anchor.twins and dice.chance(0.6):
        where = place(style, teller.relate(thing, anchor, touching=False), style.noun(anchor.traits))
        went += f" và đặt ở {where} trong {teller.block_name(target)}"
        teller.worth_asking.append((thing, anchor))
    teller.say(f"{dice.pick(_LATER)} {style.noun(thing.traits)} {went}")


def _known_without(teller: Narrator, thing: Thing, facts: list[Fact | EdgeFact]) -> list[int]:
    """All that `facts` settle about the other things."""
    knowledge, others = Knowledge(teller.scene, facts), [other for other in teller.scene.things if other is not thing]
    edges = [knowledge.touches_edge(other, side) for other in others for side in DIRECTIONS]
    return edges + [knowledge.truth(one, way, other) for one, other in permutations(others, 2) for way in RELATIONS]
