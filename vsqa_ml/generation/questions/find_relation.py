"""FR questions. Each form returns None unless its answer is DK exactly when that is wanted."""

from vsqa_ml.data.labels import FR_UNKNOWN
from vsqa_ml.generation.questions.asker import Asker, Question
from vsqa_ml.generation.questions.conditions import steps
from vsqa_ml.generation.world import RELATIONS

_FRAMES = (
    "mối quan hệ giữa {} và {} là gì",
    "mối quan hệ giữa {} và {} là gì",
    "mối liên hệ giữa {} và {} là gì",
    "quan hệ không gian giữa {} và {} là gì",
    "{} nằm ở đâu so với {}",
    "{} ở vị trí nào so với {}",
    "vị trí của {} so với {} là gì",
    "{} có vị trí như thế nào so với {}",
    "{} có quan hệ gì với {}",
    "so với {1}, {0} nằm ở đâu",
)


def two_things(asker: Asker, unknown: bool) -> Question | None:
    """Hình tròn đen nằm ở đâu so với hình vuông vàng?"""
    subject, anchor = asker.pair()
    relations = asker.knowledge.relations(subject, anchor)
    if unknown == bool(relations):
        return None
    return _question(asker, *asker.names(subject, anchor), relations, steps(asker, subject, relations, anchor))


def plural_subject(asker: Asker, unknown: bool) -> Question | None:
    """Các hình tròn trong khối A nằm ở đâu so với hình vuông? Asked only where all have the same answer."""
    subject, anchor = asker.pair()
    kind, relations = asker.kind_of(subject, 0.7), asker.knowledge.relations(subject, anchor)
    if unknown == bool(relations) or len(kind.members) < 2 or anchor in kind.members:
        return None
    if any(asker.knowledge.relations(member, anchor) != relations for member in kind.members):
        return None
    subjects = f"{asker.dice.one_of('các', 'những')} {asker.describe(kind)}"
    name = asker.name(anchor)
    if kind.block is None and asker.ends_in_block(name, anchor):
        return None  # the block at the end would seem to hold the subjects too
    return _question(asker, subjects, name, relations, ["quantifier"])


def thing_and_block(asker: Asker, unknown: bool) -> Question | None:
    """Hình tròn đen nằm ở đâu so với khối B?"""
    subject, block = asker.dice.pick(asker.nameable), asker.dice.pick(asker.scene.blocks)
    relations = asker.knowledge.relations(subject, block)
    if block is subject.block or unknown == bool(relations):
        return None
    name = f"{asker.style.habit('block')} {asker.style.letter(block)}"
    return _question(asker, asker.name(subject), name, relations, steps(asker, subject, relations, block))


def _question(asker: Asker, subject: str, anchor: str, relations: list[str], reasoning: list[str]) -> Question:
    answer = [RELATIONS.index(relation) for relation in relations] or [FR_UNKNOWN]
    return Question(asker.dice.pick(_FRAMES).format(subject, anchor), answer, reasoning)


_FORMS = {two_things: 16, plural_subject: 3, thing_and_block: 1}
FORMS = {False: _FORMS, True: _FORMS}
