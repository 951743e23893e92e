"""CO questions. Each form returns None unless what it drew has the wanted answer."""

from vsqa_ml.generation.logic import DK, NO, YES
from vsqa_ml.generation.places import at_edge
from vsqa_ml.generation.questions.asker import Asker, Question
from vsqa_ml.generation.questions.conditions import draw_condition
from vsqa_ml.generation.style import capitalised
from vsqa_ml.generation.world import DIRECTIONS, Thing

FIRST, SECOND, BOTH, NEITHER = range(4)
_CHOSEN = {FIRST: (True, False), SECOND: (False, True), BOTH: (True, True), NEITHER: (False, False)}
_FRAMES = (
    "{thing} nào {holds}, {first} hay {second}",
    "{thing} nào {holds}, {first} hay {second}",
    "{thing} nào {holds}: {first} hay {second}",
    "{thing} nào {holds}: {first} hay {second}",
    "cái nào {holds}, {first} hay là {second}",
    "{thing} nào {holds}? {First} hay {second}",
    "giữa {first} và {second}, {thing} nào {holds}",
    "trong hai {thing} là {first} và {second}, {thing} nào {holds}",
    "đâu là {thing} {holds}: {first} hay {second}",
)
_DOUBLED = "{thing} nào {holds}, {first} hay {second}? {First} hay {second}"
_CLOSING_OPTIONS = (("cả hai", "không cái nào"), ("cả hai", "không có vật nào"), ("cả hai vật", "không vật nào"))


def by_relation(asker: Asker, wanted: int) -> Question | None:
    """Vật nào nằm bên trái hình vuông, hình tròn đen hay hình tam giác vàng?"""
    return _by_condition(asker, wanted, negated=False)


def by_negated_relation(asker: Asker, wanted: int) -> Question | None:
    """Vật nào không ở gần hình vuông, hình tròn đen hay hình tam giác vàng?"""
    return _by_condition(asker, wanted, negated=True)


def by_edge(asker: Asker, wanted: int) -> Question | None:
    """Vật nào chạm vào cạnh dưới của khối, hình tròn đen hay hình tam giác vàng?"""
    side = asker.dice.one_of(None, *DIRECTIONS)
    plain = [thing for thing in asker.nameable if not thing.twins]
    options = _options(asker, {thing: asker.knowledge.touches_edge(thing, side) == YES for thing in plain}, wanted)
    if options is None:
        return None
    touches = at_edge(asker.style, side, f"{asker.style.habit('block')} chứa nó")
    return _question(asker, touches, options, wanted, ["edge"])


def by_block(asker: Asker, wanted: int) -> Question | None:
    """Vật nào nằm trong khối A, hình tròn đen hay hình tam giác vàng?"""
    block = asker.dice.pick(asker.scene.blocks)
    unique = [thing for thing in asker.nameable if (kind := asker.kind(thing.traits)) and len(kind.members) == 1]
    options = _options(asker, {thing: thing.block is block for thing in unique}, wanted)
    if options is None:
        return None
    first, second = (asker.style.noun(thing.traits) for thing in options)
    return _worded(asker, f"nằm trong {asker.style.block(block)}", first, second, wanted, ["inventory"])


def _by_condition(asker: Asker, wanted: int, negated: bool) -> Question | None:
    subject, anchor = asker.pair()
    condition = draw_condition(asker, subject, anchor, NO if wanted == NEITHER and not negated else YES)
    if negated and (len(condition.relations) > 1 or condition.anchoring in ("all", "both")):
        return None
    values = {thing: condition.truth(asker, thing) for thing in asker.nameable if thing is not anchor}
    if negated:
        chosen = {thing: value == NO for thing, value in values.items() if value != DK}
    else:
        chosen = {thing: value == YES for thing, value in values.items()}
    options = _options(asker, chosen, wanted)
    if options is None or not condition.suits(asker, options):
        return None
    reasoning = {step for option in options for step in condition.reasoning(asker, [option])}
    holds = condition.words(asker, options, negated)
    return _question(asker, holds, options, wanted, sorted(reasoning) + ["negation"] * negated)


def _options(asker: Asker, chosen: dict[Thing, bool], wanted: int) -> list[Thing] | None:
    options: list[Thing] = []
    for needed in _CHOSEN[wanted]:
        fitting = [thing for thing, value in chosen.items() if value == needed and thing not in options]
        if not fitting:
            return None
        options.append(asker.dice.pick(fitting))
    return options


def _question(asker: Asker, holds: str, options: list[Thing], answer: int, reasoning: list[str]) -> Question:
    return _worded(asker, holds, *asker.names(*options), answer, reasoning)


def _worded(asker: Asker, holds: str, first: str, second: str, answer: int, reasoning: list[str]) -> Question:
    dice = asker.dice
    frame = _DOUBLED if dice.chance(0.06) else dice.pick(_FRAMES)
    text = frame.format(
        thing=asker.style.word("thing"), holds=holds, first=first, second=second, First=capitalised(first)
    )
    return Question(text, [answer], reasoning, (first, second, *dice.pick(_CLOSING_OPTIONS)))


_FORMS = {by_relation: 24, by_negated_relation: 5, by_edge: 2, by_block: 1}
FORMS = dict.fromkeys(_CHOSEN, _FORMS)
