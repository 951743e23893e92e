"""YN questions. Each form returns None unless what it drew has the wanted answer."""

from vsqa_ml.generation.logic import DK, NO, YES, at_least, exactly, verdict
from vsqa_ml.generation.places import at_edge
from vsqa_ml.generation.questions.asker import Asker, Question
from vsqa_ml.generation.questions.conditions import draw_condition
from vsqa_ml.generation.world import DIRECTIONS, Traits

ANSWERS = {YES: "Yes", NO: "No", DK: "DK"}


def one_thing(asker: Asker, wanted: int) -> Question | None:
    """Hình tròn đen có nằm bên trái một hình vuông không?"""
    subject, anchor = asker.pair()
    condition = draw_condition(asker, subject, anchor, wanted)
    if condition.truth(asker, subject) != wanted or not condition.suits(asker, [subject]):
        return None
    name, asked = asker.name(subject), asker.dice.chance(0.65)
    lies = condition.words(asker, [subject], asked=asked)
    text = f"{name} có {lies} {asker.style.word('asking')}" if asked else _is_it_so(asker, f"{name} {lies}")
    return Question(text, [ANSWERS[wanted]], condition.reasoning(asker, [subject]))


def negated(asker: Asker, wanted: int) -> Question | None:
    """Có phải hình tròn đen không nằm gần hình vuông không?"""
    subject, anchor = asker.pair()
    condition = draw_condition(asker, subject, anchor, YES - wanted)
    if len(condition.relations) > 1 or condition.anchoring in ("all", "both"):
        return None
    if YES - condition.truth(asker, subject) != wanted or not condition.suits(asker, [subject]):
        return None
    claim = f"{asker.name(subject, nested=0)} {condition.words(asker, [subject], negated=True)}"
    return Question(_is_it_so(asker, claim), [ANSWERS[wanted]], ["negation"])


def both(asker: Asker, wanted: int) -> Question | None:
    """Cả hình tròn và hình vuông đều nằm phía trên hình tam giác phải không?"""
    (first, anchor), second = asker.pair(), asker.dice.pick(asker.nameable)
    condition, subjects = draw_condition(asker, first, anchor, wanted), [first, second]
    if first is second or min(condition.truth(asker, subject) for subject in subjects) != wanted:
        return None
    if not condition.suits(asker, subjects):
        return None
    claim = "cả {} và {} đều ".format(*asker.names(first, second)) + condition.words(asker, subjects)
    return Question(_is_it_so(asker, claim), [ANSWERS[wanted]], ["quantifier"])


def quantified(asker: Asker, wanted: int) -> Question | None:
    """Có phải tất cả các hình tròn đều nằm bên trái hình vuông không? Also with any, no, a number or only."""
    dice, style = asker.dice, asker.style
    quantifier = dice.weighted({"all": 7, "any": 6, "no": 2, "at least": 2, "exactly": 2, "only": 2})
    subject, anchor = asker.pair()
    kind, count = asker.kind_of(subject, 0.4), dice.between(1, 2) if quantifier == "exactly" else 2
    if len(kind.members) < 2 and quantifier not in ("any", "no"):
        return None
    condition = draw_condition(asker, subject, anchor, YES - wanted if quantifier == "no" else wanted)
    values = [condition.truth(asker, member) for member in kind.members]
    own = condition.truth(asker, subject)
    value = {
        "all": min(values),
        "any": max(values),
        "no": YES - max(values),
        "at least": at_least(count, values),
        "exactly": exactly(count, values),
        "only": min(own, exactly(1, values)),
    }[quantifier]
    if value != wanted or (quantifier in ("no", "only") and DK in values) or not condition.suits(asker, kind.members):
        return None
    noun, where = style.noun(kind.traits), asker.within(kind.block) if kind.block else ""
    lies = condition.words(asker, kind.members)
    if quantifier == "all":
        every = dice.one_of(style.word("all"), style.word("all"), "các", "cả hai" if len(values) == 2 else "mỗi")
        text = _is_it_so(asker, f"{every} {noun}{where} đều {lies}")
    elif quantifier == "any":
        text = f"có {dice.one_of('', '', 'bất kỳ ')}{noun} nào{where} {lies} {style.word('asking')}"
    elif quantifier == "no":
        text = _is_it_so(asker, f"không có {noun} nào{where} {lies}")
    elif quantifier == "only":
        text = _is_it_so(asker, f"trong số các {noun}{where}, chỉ có {asker.name(subject, nested=0)} {lies}")
    else:
        text = f"có {_bound(quantifier)} {style.number(count)} {noun}{where} {lies} {style.word('asking')}"
    return Question(text, [ANSWERS[wanted]], ["quantifier", "negation"] if quantifier == "no" else ["quantifier"])


def at_an_edge(asker: Asker, wanted: int) -> Question | None:
    """Hình tròn đen có chạm vào cạnh dưới của khối A không?"""
    thing, side = asker.dice.pick(asker.nameable), asker.dice.pick(DIRECTIONS)
    if thing.twins or asker.knowledge.touches_edge(thing, side) != wanted:
        return None
    touches = at_edge(asker.style, side, asker.style.block(thing.block))
    return Question(f"{asker.name(thing, nested=0)} có {touches} không", [ANSWERS[wanted]], ["edge"])


def inventory(asker: Asker, wanted: int) -> Question | None:
    """Khối A có đúng hai hình tròn không? Also with any, at least and only."""
    dice, style, block = asker.dice, asker.style, asker.dice.pick(asker.scene.blocks)
    kind, count = asker.kind(asker.any_traits(), block), dice.one_of(1, 2, 2, 3)
    if kind is None:
        return None
    found, quantifier = len(kind.members), dice.one_of("any", "any", "at least", "exactly", "only")
    holds = {"any": found > 0, "at least": found >= count, "exactly": found == count}
    if verdict(holds.get(quantifier, found == len(block.things))) != wanted:
        return None
    noun, name = style.noun(kind.traits), style.block(block)
    if quantifier == "only":
        text = _is_it_so(asker, f"{name} chỉ {dice.one_of('chứa', 'có')} {noun}")
    else:
        what = f"{noun} nào" if quantifier == "any" else f"{_bound(quantifier)} {style.number(count)} {noun}"
        text = dice.one_of(f"trong {name} có {what}", f"{name} có chứa {what}", f"có {what} trong {name}") + " không"
    return Question(text, [ANSWERS[wanted]], ["inventory"])


def alike(asker: Asker, wanted: int) -> Question | None:
    """Tất cả các vật trong khối A có cùng màu không?"""
    style, block = asker.style, asker.dice.pick(asker.scene.blocks)
    trait, word = asker.dice.one_of(("colour", "màu"), ("shape", "loại" if asker.style.everyday else "hình dạng"))
    among = asker.dice.pick(block.things).traits.only("shape" if trait == "colour" else "colour")
    kind = asker.kind(among, None) if asker.dice.chance(0.3) else asker.kind(Traits(), block)
    if kind is None or len(kind.members) < 2:
        return None
    if verdict(len({getattr(member.traits, trait) for member in kind.members}) == 1) != wanted:
        return None
    subject = f"{asker.dice.one_of('các', style.word('all'))} {asker.describe(kind)}"
    text = asker.dice.one_of(f"{subject} có cùng {word} không", _is_it_so(asker, f"{subject} đều có cùng {word}"))
    return Question(text, [ANSWERS[wanted]], ["inventory"])


def _is_it_so(asker: Asker, claim: str) -> str:
    frames = ("có phải {} không", "có phải {} không", "{}, phải không", "{}, đúng không", "có đúng là {} không")
    return asker.dice.pick(frames).format(claim)


def _bound(quantifier: str) -> str:
    return "đúng" if quantifier == "exactly" else "ít nhất"


_OPEN = {one_thing: 22, quantified: 14, both: 2}
_SETTLED = {**_OPEN, negated: 3, at_an_edge: 2, inventory: 4, alike: 2}
FORMS = {YES: _SETTLED, NO: _SETTLED, DK: _OPEN}
