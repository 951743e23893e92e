"""What the rules answer: one verdict per question, with the evidence for each candidate."""

from collections.abc import Sequence
from typing import NamedTuple

from vsqa_ml.data.labels import FR_UNKNOWN
from vsqa_ml.reading.meaning import Condition, Description, Noun, Query
from vsqa_ml.reading.scene import RELATIONS
from vsqa_ml.reasoning.conventions import Conventions
from vsqa_ml.reasoning.matching import fit
from vsqa_ml.reasoning.quantifiers import counted, every, is_counting, is_definite, is_universal, outnumbers, some
from vsqa_ml.reasoning.steps import bits
from vsqa_ml.reasoning.truth import Judge
from vsqa_ml.reasoning.world import World

_SUPPORT = {True: 1.0, False: -1.0, None: 0.0}


class Verdict(NamedTuple):
    chosen: frozenset[int]  # positions in the question's labels
    support: tuple[float, ...]  # per label: 1 where it follows, -1 where the contrary does, 0 where it is open
    read: bool = True  # False: the question, or what it speaks of, was not understood
    first: int = 0  # the entities that the subject (or first option) means
    second: int = 0  # those of FR's other thing, or the second option
    unmatched: int = 0
    loose: int = 0


def verdict_of(query: Query, q_type: str, labels: Sequence[object], world: World, conventions: Conventions) -> Verdict:
    if not query.read or not (world.objects or world.scene.facts):
        return Verdict(frozenset(), (0.0,) * len(labels), read=False)
    judge = judge_for(query, world, conventions)
    if q_type == "FB":
        verdict = _find_block(query, labels, judge)
    else:
        verdict = {"YN": _yes_no, "FR": _find_relation, "CO": _choose_object}[q_type](query, judge)
    return verdict._replace(unmatched=judge.unmatched, loose=judge.loose) if judge.unmatched else verdict


def judge_for(query: Query, world: World, conventions: Conventions) -> Judge:
    within = fit(query.within.noun, world).sure if query.within else 0
    return Judge(world, conventions, scope=sum(world.members[block] for block in bits(within)) if within else -1)


def block_named(label: object, world: World) -> int:
    """The block that an FB candidate names: "A", "khối a", or "1"."""
    name = str(label).split()[-1].upper() if str(label).strip() else ""
    by_number = name.isdecimal() and len(name) < 4 and int(name) > 0
    return fit(Noun("block", ordinal=int(name)) if by_number else Noun("block", name=name or "?"), world).sure


def _claim(judge: Judge, query: Query) -> tuple[bool | None, int]:
    """Whether the conditions hold for the subjects, and who those are."""
    chosen = [judge.select(subject, lenient=bool(query.conditions)) for subject in query.subjects]
    everyone = anyone = 0
    for sure, possible in chosen:
        everyone, anyone = everyone | sure, anyone | (sure or possible)
    yes, no = judge.test_all(query.conditions, anyone)
    verdicts: list[bool | None] = []
    for subject, (sure, possible) in zip(query.subjects, chosen, strict=True):
        noun = subject.noun
        if noun.standard:
            verdicts.append(outnumbers(noun, sure & yes, fit(noun.standard, judge.world).sure & judge.scope))
        elif (
            noun.number
            and is_universal(noun)
            and noun.number != sure.bit_count()
            and not noun.anaphor
            and not query.conditions
        ):
            verdicts.append(False)  # "có tất cả hai hình tròn"
        elif is_universal(noun) or (noun.number == sure.bit_count() > 1 and not noun.quantifier and not noun.part):
            verdicts.append(_holds_for_all(judge, query.conditions, sure, yes, no))
        else:
            rest = (possible if is_counting(noun) or not sure else sure) & ~no
            found = judge.alike(query.conditions, sure & yes)
            is_closed = (
                is_counting(noun)
                and all(c.place.form in ("edge", "same") for c in query.conditions)
                and sure == possible
            )
            verdicts.append(
                counted(
                    noun,
                    found.bit_count(),
                    (found if is_closed else rest).bit_count(),
                    "only" in noun.marks and noun.number > 0,
                )
            )
    if "only" in query.subjects[0].noun.marks and not query.subjects[0].noun.number:
        rivals = (
            judge.world.blocks if everyone & judge.world.blocks else judge.world.objects & judge.scope
        ) & ~everyone
        verdicts.append(not rivals & judge.test_all(query.conditions, rivals | everyone)[0])
    verdicts += [_claim(judge, further)[0] for further in query.further]
    verdict = some(verdicts) if query.either else every(verdicts)
    return (not verdict if query.denied and verdict is not None else verdict), everyone


def _holds_for_all(judge: Judge, conditions: tuple[Condition, ...], subjects: int, yes: int, no: int) -> bool | None:
    if not subjects or judge.alike(conditions, subjects) != subjects:
        return False
    verdict = True if not subjects & ~yes else False if subjects & no else None
    if "one_anchor_for_all" in judge.conventions and len(conditions) == 1 and _has_one_anchor(conditions[0]):
        pairs = judge.pairs(conditions[0], judge.select(conditions[0].anchors[0]).sure).values()
        refuted = all(subjects & (fails | judge.symmetric(conditions[0], holds)) for holds, fails in pairs)
        verdict = True if any(not subjects & ~holds for holds, _ in pairs) else False if refuted else None
    return False if verdict is None and "unproven_all_is_no" in judge.conventions else verdict


def _has_one_anchor(condition: Condition) -> bool:
    if condition.place.form != "relation" or condition.place.negated or len(condition.anchors) != 1:
        return False
    return not is_universal(condition.anchors[0].noun) and not is_counting(condition.anchors[0].noun)


def _yes_no(query: Query, judge: Judge) -> Verdict:
    judge.three_valued = True
    holds, subjects = _claim(judge, query)
    label = {True: 0, False: 1, None: 1 if "unknown_is_no" in judge.conventions else 2}[holds]
    return Verdict(frozenset([label]), (_SUPPORT[holds], -_SUPPORT[holds], float(holds is None)), first=subjects)


def _union(judge: Judge, descriptions: Sequence[Description]) -> int:
    found = 0
    for description in descriptions:
        found |= judge.select(description).sure
    return found


def _find_relation(query: Query, judge: Judge) -> Verdict:
    first, second = _union(judge, query.subjects), _union(judge, query.others)
    if first != second:  # a description that also fits the other thing means the rest
        first, second = first & ~second or first, second & ~first or second
    shares_block = any(condition.place.form == "inside" for condition in query.others[0].conditions)  # "X và Y trong A"
    if (is_definite(query.subjects[0].noun) or shares_block) and len(query.subjects) == 1:
        first = judge.beside(first, second)
    if is_definite(query.others[0].noun) and len(query.others) == 1:
        second = judge.beside(second, first)
    if "fullest_pair" in judge.conventions and not any(each.noun.is_plural for each in query.subjects + query.others):
        first, second = (
            _fullest_pair(first, second, judge.world) if len(query.subjects + query.others) == 2 else (first, second)
        )
    pairs = sum((first & ~(1 << anchor)).bit_count() for anchor in bits(second))
    if not pairs:
        return Verdict(frozenset([FR_UNKNOWN]), (0.0,) * 8, False, first, second)
    support, chosen = [], []
    for label, relation in enumerate(RELATIONS):
        holding = failing = 0
        for anchor in bits(second):
            holding += (judge.world.holds[relation][anchor] & first & ~(1 << anchor)).bit_count()
            failing += (judge.world.fails[relation][anchor] & first & ~(1 << anchor)).bit_count()
        support.append((holding or -failing) / pairs)
        if holding == pairs:
            chosen.append(label)
    return Verdict(frozenset(chosen or [FR_UNKNOWN]), (*support, -1.0 if chosen else 1.0), True, first, second)


def _fullest_pair(first: int, second: int, world: World) -> tuple[int, int]:
    pairs = [(subject, anchor) for subject in bits(first) for anchor in bits(second) if subject != anchor]
    if not pairs:
        return first, second
    subject, anchor = max(pairs, key=lambda pair: sum(world.holds[r][pair[1]] >> pair[0] & 1 for r in RELATIONS))
    return 1 << subject, 1 << anchor


def _find_block(query: Query, labels: Sequence[object], judge: Judge) -> Verdict:
    blocks = [block_named(label, judge.world) for label in labels]
    yes, no = judge.test_all(query.conditions, judge.world.blocks)
    # A candidate that the story never mentions has nothing in it.
    lacks = all(condition.place.form == "has" and condition.place.negated for condition in query.conditions)
    support = [1.0 if block & yes or (lacks and not block) else -1.0 if block & no else 0.0 for block in blocks]
    chosen = frozenset(at for at, value in enumerate(support) if value > 0)
    return Verdict(chosen, tuple(support), any(blocks), yes & judge.world.blocks)


def _tried(judge: Judge, query: Query, option: Sequence[Description], entities: int) -> bool | None:
    """The claim, with an option's entities in its hole."""
    judge.hole = entities
    if query.subjects[0].noun.head == "hole" and (is_universal(option[0].noun) or len(option) > 1):
        query = query._replace(subjects=(Description(Noun("hole", quantifier="all")),))
    return _claim(judge, query)[0] if entities else False


def _against(condition: Condition, rival: tuple[Description, ...]) -> Condition:
    """ "Vật nào lớn hơn: X hay Y?" compares each option with the other."""
    place = condition.place
    if condition.anchors or not ("relative" in place.marks or {"larger", "smaller"} & {*place.relations}):
        return condition
    return condition._replace(place=place._replace(form="relation"), anchors=rival)


def _choose_object(asked: Query, judge: Judge) -> Verdict:
    meant = [_union(judge, option) for option in asked.options]
    verdicts = []
    for at, option in enumerate(asked.options):
        query = asked._replace(conditions=tuple(_against(each, asked.options[1 - at]) for each in asked.conditions))
        verdict = _tried(judge, query, option, meant[at])
        if meant[at].bit_count() > 1 and is_definite(option[0].noun):
            anchors = _union(judge, [anchor for condition in query.conditions for anchor in condition.anchors])
            nearby = judge.beside(meant[at], anchors)
            if nearby != meant[at] and (settled := _tried(judge, query, option, nearby)) is not None:
                verdict, meant[at] = settled, nearby
        verdicts.append(verdict)
    first, second = (_SUPPORT[verdict] for verdict in verdicts)
    label = {(True, False): 0, (False, True): 1, (True, True): 2, (False, False): 3}[first > 0, second > 0]
    support = (min(first, -second), min(-first, second), min(first, second), min(-first, -second))
    return Verdict(frozenset([label]), support, any(meant), meant[0], meant[1])
