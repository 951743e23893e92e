"""The further YN questions of loose stories. Each form returns None unless what it drew has the wanted answer."""

from vsqa_ml.generation.logic import YES, verdict
from vsqa_ml.generation.questions.asker import Asker, Question
from vsqa_ml.generation.questions.conditions import draw_condition
from vsqa_ml.generation.questions.yes_no import ANSWERS
from vsqa_ml.generation.world import DIRECTIONS

_TAGS = ("{}, có đúng vậy không", "{}, có phải thế không", "{} chứ", "{}, đúng chứ", "nói rằng {} có đúng không")
_FALSE = ("nói rằng {} là sai, đúng không", "có phải việc {} là sai không", "bảo rằng {} thì có sai không")


def tagged(asker: Asker, wanted: int) -> Question | None:
    """Hình tròn nằm gần hình vuông, đúng chứ? Nói rằng hình tròn nằm gần hình vuông là sai, đúng không?"""
    (subject, anchor), false = asker.pair(), asker.dice.chance(0.5)
    claimed = YES - wanted if false else wanted
    condition = draw_condition(asker, subject, anchor, claimed)
    if subject.twins or condition.truth(asker, subject) != claimed or not condition.suits(asker, [subject]):
        return None
    claim = f"{asker.name(subject, nested=0)} {condition.words(asker, [subject])}"
    reasoning = condition.reasoning(asker, [subject]) + ["negation"] * false
    return Question(asker.dice.pick(_FALSE if false else _TAGS).format(claim), [ANSWERS[wanted]], reasoning)


def either(asker: Asker, wanted: int) -> Question | None:
    """Hình tròn có nằm bên trái hoặc phía trên hình vuông không? Not of a pair that the story's own "or" may settle."""
    (subject, anchor), ways = asker.pair(), asker.dice.two(DIRECTIONS)
    doubted = {(subject, anchor), (anchor, subject)} & set(asker.worth_asking)
    if doubted or subject.twins or max(asker.knowledge.truth(subject, way, anchor) for way in ways) != wanted:
        return None
    first, second = map(asker.style.word, ways)
    text = f"{asker.name(subject, nested=0)} có nằm {first.removesuffix(' của')} hoặc {second} {asker.name(anchor)}"
    return Question(f"{text} không", [ANSWERS[wanted]], ["disjunction"])


def counted(asker: Asker, wanted: int) -> Question | None:
    """Số hình tròn trong khối A nhiều hơn trong khối B, phải không? Also of the whole story."""
    style, dice, kind = asker.style, asker.dice, asker.kind(asker.any_traits())
    if kind is None:
        return None
    noun, count, total = style.noun(kind.traits), dice.between(2, 4), len(kind.members)
    claims = {
        f"có tổng cộng đúng {style.number(count)} {noun}": total == count,
        f"tính tất cả các {style.habit('block')} thì có nhiều hơn {style.number(count - 1)} {noun}": total >= count,
        f"tính tất cả các {style.habit('block')} thì có ít hơn {style.number(count)} {noun}": total < count,
    }
    one, other = dice.two(asker.scene.blocks)
    if one is not other and dice.chance(0.6):
        lead = sum((member.block is one) - (member.block is other) for member in kind.members)
        first, second = style.block(one), style.block(other)
        claims = {
            f"số {noun} trong {first} nhiều hơn trong {second}": lead > 0,
            f"số {noun} trong {first} ít hơn trong {second}": lead < 0,
            f"số {noun} trong {first} bằng số {noun} trong {second}": lead == 0,
        }
    claim, holds = dice.pick(list(claims.items()))
    return Question(f"{claim}, phải không", [ANSWERS[wanted]], ["inventory"]) if verdict(holds) == wanted else None


FORMS = {tagged: 12, either: 7, counted: 8}
