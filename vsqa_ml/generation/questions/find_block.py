"""FB questions. Each form returns None unless its answer is empty exactly when that is wanted."""

from collections.abc import Callable

from vsqa_ml.generation.logic import DK, NO, YES
from vsqa_ml.generation.places import at_edge
from vsqa_ml.generation.questions.asker import Asker, Question
from vsqa_ml.generation.questions.conditions import draw_condition
from vsqa_ml.generation.world import DIRECTIONS, Block, Traits


def by_contents(asker: Asker, empty: bool) -> Question | None:
    """Khối nào không có hình tròn nào? Also with any, all, only, exactly and at least."""
    dice, style = asker.dice, asker.style
    kind, count = asker.kind(asker.any_traits()), dice.one_of(1, 2, 2, 3)
    quantifier = dice.weighted({"any": 5, "no": 6, "all": 2, "only": 2, "exactly": 2, "at least": 1})
    if kind is None or (quantifier == "all" and len(kind.members) < 2):
        return None

    def holds(block: Block) -> bool:
        found = sum(member.block is block for member in kind.members)
        needed = {"no": 0, "all": len(kind.members), "only": len(block.things), "exactly": count}
        return found == needed[quantifier] if quantifier in needed else found >= (1 if quantifier == "any" else count)

    if (names := _names(asker, holds, empty)) is None:
        return None
    noun, has = style.noun(kind.traits), dice.one_of("có", "chứa")
    having = {
        "any": f"{has} {dice.one_of('', 'một ')}{noun}",
        "no": f"không {has} {dice.one_of('', '', 'bất kỳ ')}{noun} nào",
        "all": f"chứa tất cả các {noun}",
        "only": f"chỉ {has} {noun}",
        "exactly": f"{has} đúng {style.number(count)} {noun}",
        "at least": f"{has} ít nhất {style.number(count)} {noun}",
    }[quantifier]
    reasoning = ["inventory", "negation"] if quantifier == "no" else ["inventory"]
    return Question(_which(asker, having + dice.one_of("", "", "", " bên trong")), names, reasoning)


def by_relation(asker: Asker, empty: bool) -> Question | None:
    """Khối nào có một hình tròn nằm bên trái một hình vuông? The square may lie in any block."""
    subject, anchor = asker.pair()
    kind, lacking = asker.kind_of(subject), asker.dice.chance(0.25)
    condition = draw_condition(asker, subject, anchor, NO if empty and not lacking else YES, in_block=0)
    if condition.anchoring in ("all", "both") or not condition.suits(asker, kind.members):
        return None
    best = dict.fromkeys(asker.scene.blocks, NO)
    for member in kind.members:
        best[member.block] = max(best[member.block], condition.truth(asker, member))
    names = _names(asker, lambda block: best[block] == (NO if lacking else YES), empty)
    if names is None or (lacking and DK in best.values()):
        return None
    having = _having(asker, kind.traits, condition.words(asker, kind.members), lacking)
    return Question(_which(asker, having), names, ["quantifier", "negation"] if lacking else ["quantifier"])


def by_edge(asker: Asker, empty: bool) -> Question | None:
    """Khối nào có một vật màu đen chạm vào cạnh dưới của nó?"""
    dice, side, lacking = asker.dice, asker.dice.one_of(None, None, *DIRECTIONS), asker.dice.chance(0.3)
    kind = asker.kind(Traits() if dice.chance(0.4) else asker.any_traits())
    if kind is None:
        return None
    best = dict.fromkeys(asker.scene.blocks, NO)
    for member in kind.members:
        best[member.block] = max(best[member.block], asker.knowledge.touches_edge(member, side))
    names = _names(asker, lambda block: best[block] == (NO if lacking else YES), empty)
    if names is None or (lacking and DK in best.values()):
        return None
    touching = at_edge(asker.style, side, dice.one_of("nó", asker.style.habit("block")))
    having = _having(asker, kind.traits, touching, lacking)
    return Question(_which(asker, having), names, ["edge", "negation"] if lacking else ["edge"])


def by_likeness(asker: Asker, empty: bool) -> Question | None:
    """Khối nào có hai vật cùng màu? Khối nào có tất cả các vật cùng hình dạng?"""
    trait, word = asker.dice.one_of(("colour", "màu"), ("shape", "loại" if asker.style.everyday else "hình dạng"))
    every = asker.dice.chance(0.5)
    if every and any(len(block.things) == 1 for block in asker.scene.blocks):
        return None  # readers disagree on whether a lone thing is all of one colour

    def holds(block: Block) -> bool:
        values = len({getattr(thing.traits, trait) for thing in block.things})
        return values == 1 if every else values < len(block.things)

    if (names := _names(asker, holds, empty)) is None:
        return None
    things = f"{'tất cả các' if every else 'ít nhất hai'} {asker.style.word('thing')}"
    return Question(_which(asker, f"có {things} {'đều ' if every else ''}cùng {word}"), names, ["inventory"])


def by_count(asker: Asker, empty: bool) -> Question | None:
    """Khối nào có đúng ba vật?"""
    count, exact = asker.dice.between(2, 4), asker.dice.chance(0.6)
    names = _names(asker, lambda block: len(block.things) == count or (not exact and len(block.things) > count), empty)
    if names is None:
        return None
    having = f"có {'đúng' if exact else 'ít nhất'} {asker.style.some(Traits(), count)}"
    return Question(_which(asker, having), names, ["inventory"])


def _names(asker: Asker, holds: Callable[[Block], bool], empty: bool) -> list[str] | None:
    names = [block.name for block in asker.scene.blocks if holds(block)]
    return None if empty == bool(names) else names


def _having(asker: Asker, traits: Traits, clause: str, lacking: bool) -> str:
    has, noun = asker.dice.one_of("có", "chứa"), asker.style.noun(traits)
    return f"không {has} {noun} nào {clause}" if lacking else f"{has} {asker.dice.one_of('', 'một ')}{noun} {clause}"


def _which(asker: Asker, having: str) -> str:
    block = asker.style.habit("block")
    frames = (*["{0} nào {1}"] * 5, "những {0} nào {1}", "những {0} nào {1}", "đâu là {0} {1}", "{0} {1} là {0} nào")
    return asker.dice.pick(frames).format(block, having)


_FORMS = {by_contents: 10, by_relation: 8, by_edge: 3, by_likeness: 1, by_count: 1}
FORMS = {False: _FORMS, True: _FORMS}
