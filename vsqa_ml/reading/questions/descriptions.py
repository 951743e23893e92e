"""The links of a question's phrase, folded into nested descriptions."""

from functools import lru_cache

from vsqa_ml import limits
from vsqa_ml.errors import InputError
from vsqa_ml.reading.clauses.linking import link_phrases
from vsqa_ml.reading.clauses.links import Clauses, Link
from vsqa_ml.reading.lexicon import Token
from vsqa_ml.reading.phrases.nouns import Noun
from vsqa_ml.reading.phrases.places import Place
from vsqa_ml.reading.phrases.sequence import phrases_of
from vsqa_ml.reading.query import Condition, Description
from vsqa_ml.reading.scene import OPPOSITE, Doubts

HOLE = Token("hole")
_OF_OWN_BLOCK = ("edge", "corner", "middle", "extreme")


def describe(tokens: list[Token], doubts: Doubts) -> tuple[Description, ...]:
    """ "hình tròn ở trên một hình vuông lớn và hình tam giác" -> one description for each subject."""
    descriptions, doubted = _describe(tuple(tokens), doubts.second)
    doubts.met |= doubted
    return descriptions


@lru_cache(maxsize=30_000)  # the parts of questions repeat far more often than whole questions
def _describe(tokens: tuple[Token, ...], second: bool) -> tuple[tuple[Description, ...], bool]:
    doubts = Doubts(second)
    clauses = link_phrases(phrases_of(list(tokens)), doubts, asking=True)
    anchors = {noun for link in clauses.links if link.subjects for noun in link.anchors}
    roots = [noun for noun in clauses.nouns if noun not in anchors and not noun.is_pronoun and noun.head != "picture"]
    return tuple(_fold(noun, clauses, 0) for noun in roots), doubts.met


def predicate(tokens: list[Token], doubts: Doubts) -> tuple[Condition, ...]:
    """ "ở bên trái X và chạm cạnh dưới" -> the conditions, without a subject."""
    found = describe([HOLE, Token("topic"), *tokens], doubts)
    return found[0].conditions if found and found[0].noun.head == "hole" else ()


def _fold(noun: Noun, clauses: Clauses, depth: int) -> Description:
    if depth > limits.DESCRIPTION_DEPTH:
        raise InputError(f"descriptions are nested deeper than the limit of {limits.DESCRIPTION_DEPTH}")
    conditions: list[Condition] = []
    for link in clauses.links:
        if noun in link.subjects and link.place.form not in ("vague", "next", "order"):
            _add(link, noun, clauses, depth, conditions)
    return Description(noun, tuple(conditions))


def _add(link: Link, subject: Noun, clauses: Clauses, depth: int, conditions: list[Condition]) -> None:
    place = link.place
    nouns = [noun for noun in link.anchors if not _says_nothing(noun, link)]
    if not nouns and place.form in ("inside", "has", "is"):
        if place.form == "inside" and any(noun.is_block and noun.pointer for noun in link.anchors):
            conditions.append(Condition(place, refers_back=True))  # "của khối đó"
        return
    if not nouns and link.anchors and place.form == "relation" and conditions and conditions[-1].anchors:
        last = conditions[-1]  # "ở trên X và chạm vào nó"
        if last.place.form == "relation" and last.place.negated == place.negated:
            conditions[-1] = last._replace(place=last.place._replace(relations=last.place.relations + place.relations))
        else:
            conditions.append(Condition(place, last.anchors))
        return
    if place.mutual and conditions and _is_unanchored_likeness(conditions[-1]):  # "cùng màu chạm nhau": one pair
        conditions[-1] = Condition(place._replace(relations=place.relations + conditions[-1].place.relations))
        return
    anchors = tuple(_fold(noun, clauses, depth + 1) for noun in nouns)
    if len(anchors) == 1 and place.form == "relation" and not anchors[0].noun.is_plural:
        place, anchors = _compared_with_subject(place, anchors[0])
    condition = Condition(place, anchors, link.either, "only" in link.adverbs, "each" in link.adverbs)
    if not nouns and place.form in ("relation", "same") and any(noun.is_pronoun for noun in link.anchors):
        condition = condition._replace(refers_back=True)
    conditions.append(_turned_round(condition) if place.form == "has" and not subject.is_block else condition)


def _compared_with_subject(place: Place, anchor: Description) -> tuple[Place, tuple[Description, ...]]:
    """ "ở trên một hình vuông cùng màu": the same colour as the subject."""
    same = [inner for inner in anchor.conditions if _is_unanchored_likeness(inner)]
    if not same:
        return place, (anchor,)
    rest = tuple(inner for inner in anchor.conditions if inner not in same)
    return place._replace(relations=place.relations + same[0].place.relations), (Description(anchor.noun, rest),)


def with_antecedent(
    descriptions: tuple[Description, ...], subjects: tuple[Description, ...]
) -> tuple[Description, ...]:
    """ "vật ở xa nó", "hình tròn cùng màu": the anchor is the question's subject."""

    def bound(condition: Condition) -> Condition:
        needs_one = condition.refers_back or _is_unanchored_likeness(condition)
        if needs_one and condition.place.form == "inside":
            return Condition(Place("same", ("block",)), subjects)
        return condition._replace(anchors=subjects) if needs_one else condition

    return tuple(each._replace(conditions=tuple(map(bound, each.conditions))) for each in descriptions)


def _is_unanchored_likeness(condition: Condition) -> bool:
    return condition.place.form == "same" and not condition.anchors and not condition.place.negated


def _says_nothing(anchor: Noun, link: Link) -> bool:
    """ "bên trong nó", "cạnh của một khối", "trong bức tranh"."""
    if anchor.is_pronoun or anchor.head == "picture":
        return not anchor.has_traits
    if anchor.arrangement:
        return link.place.form != "has"
    is_any_block = anchor.is_block and not anchor.name and not anchor.ordinal
    return is_any_block and (link.place.form in _OF_OWN_BLOCK or anchor.pointer)


def _turned_round(condition: Condition) -> Condition:
    """ "có một hình tròn ở bên trái nó" means "ở bên phải một hình tròn"."""
    anchor = condition.anchors[0]
    for inner in anchor.conditions:
        if inner.place.form == "relation" and not inner.anchors:
            relations = tuple(OPPOSITE.get(relation, relation) for relation in inner.place.relations)
            rest = tuple(other for other in anchor.conditions if other is not inner)
            place = inner.place._replace(relations=relations, negated=condition.place.negated)
            return Condition(place, (Description(anchor.noun, rest),))
    return condition
