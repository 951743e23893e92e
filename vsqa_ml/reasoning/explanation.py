"""Why the rules answer as they do: what each description means, then the proofs that decide."""

from collections.abc import Iterator, Sequence

from vsqa_ml.reading.meaning import Condition, Description, Query
from vsqa_ml.reading.scene import OPPOSITE, RELATIONS
from vsqa_ml.reasoning.conventions import Conventions
from vsqa_ml.reasoning.matching import fit
from vsqa_ml.reasoning.proofs import SIDES, cited, proof, quoted, statement
from vsqa_ml.reasoning.quantifiers import is_counting, is_universal
from vsqa_ml.reasoning.steps import bits
from vsqa_ml.reasoning.truth import Judge
from vsqa_ml.reasoning.verdicts import block_named, judge_for, verdict_of
from vsqa_ml.reasoning.world import World

_CONTRARIES = {**{d: (o,) for d, o in OPPOSITE.items()}, "near": ("far",), "far": ("near", "touching")}
_CONTRARIES["touching"] = ("far",)
_PLACES = {
    "edge": "on the {} edge", "corner": "in the {} corner", "extreme": "furthest {}", "middle": "in between",
    "inside": "in that block", "is": "as described", "same": "alike in {}", "level": "at that level",
    "arrangement": "in a {}", "ends": "at an end",
}  # fmt: skip
_SHOWN = 4  # subjects or anchors of one condition


def explain(query: Query, q_type: str, labels: Sequence[object], world: World, conventions: Conventions) -> list[str]:
    verdict, judge = verdict_of(query, q_type, labels, world, conventions), judge_for(query, world, conventions)
    lines: list[str] = []
    if q_type == "FB":
        for label, support in zip(labels, verdict.support, strict=True):
            lines += _conditions(judge, block_named(label, world), query.conditions)
            lines.append(f"So block {label} {'fits' if support > 0 else 'does not fit'}.")
    elif q_type == "FR":
        lines += [_means("The first thing", verdict.first, world), _means("The second thing", verdict.second, world)]
        lines += _relations(world, verdict.first, verdict.second)
    elif q_type == "CO":
        for name, meant in (("first", verdict.first), ("second", verdict.second)):
            judge.hole = meant
            lines.append(_means(f"The {name} option", meant, world))
            lines += _conditions(judge, judge.select(query.subjects[0]).sure, query.conditions)
    else:
        lines.append(_means("The subject", verdict.first, world))
        lines += _conditions(judge, verdict.first, query.conditions)
        outcome = {1.0: "The claim follows.", -1.0: "The story rules the claim out.", 0.0: "The story leaves it open."}
        lines.append(outcome[verdict.support[0]])
    return list(dict.fromkeys(lines))


def asked_about(query: Query, q_type: str, labels: Sequence[object], world: World, conventions: Conventions) -> int:
    """The objects that a question speaks of, as a set."""
    verdict, judge = verdict_of(query, q_type, labels, world, conventions), judge_for(query, world, conventions)
    found = verdict.first | verdict.second
    for condition in query.conditions:
        for anchor in condition.anchors:
            found |= judge.select(anchor, lenient=q_type != "FB").sure
    return found & world.objects


def _means(name: str, entities: int, world: World) -> str:
    meant = [world.scene.describe(index) for index in bits(entities)]
    return f"{name} is {'; or '.join(meant)}." if meant else f"{name} fits nothing in the story."


def _relations(world: World, first: int, second: int) -> Iterator[str]:
    for subject in list(bits(first))[:_SHOWN]:
        for anchor in list(bits(second & ~(1 << subject)))[:_SHOWN]:
            found = [line for relation in RELATIONS for line in proof(world, subject, relation, anchor)]
            pair = f"{world.scene.describe(subject)} and {world.scene.describe(anchor)}"
            yield from found or [f"No relation follows between {pair}."]


def _conditions(judge: Judge, subjects: int, conditions: Sequence[Condition]) -> Iterator[str]:
    yes = judge.test_all(tuple(conditions), subjects)[0]
    for subject in sorted(bits(subjects), key=lambda index: not yes >> index & 1)[:_SHOWN]:
        for condition in conditions:
            if condition.place.form == "has":
                yield from (line for anchor in condition.anchors for line in _contents(judge, subject, anchor))
            elif condition.anchors and condition.place.form in ("relation", "same", "edge"):
                yield from (
                    line for anchor in condition.anchors for line in _against(judge, subject, condition, anchor)
                )
            else:
                yield from _own_facts(judge, subject, condition, subjects)


def _contents(judge: Judge, block: int, anchor: Description) -> Iterator[str]:
    scene, members = judge.world.scene, judge.world.members[block]
    alike = fit(anchor.noun, judge.world).sure & members
    if not alike:
        yield f"The story puts no such object in {scene.describe(block)}."
    for index in list(bits(alike))[:_SHOWN]:
        entity = scene.entities[index]
        yield f"Fact: {scene.describe(block)} has the {entity}. {quoted(scene, entity.sentence)}"
    yield from _conditions(judge, alike, anchor.conditions)


def _against(judge: Judge, subject: int, condition: Condition, anchor: Description) -> Iterator[str]:
    """One witness is enough for "a"; "all" and counts need every pair."""
    pairs = judge.pairs(condition, judge.select(anchor).sure & ~(1 << subject))
    witnesses = [index for index, (yes, _) in pairs.items() if yes >> subject & 1]
    needs_all = is_universal(anchor.noun) or is_counting(anchor.noun)
    if not pairs:
        yield "Nothing else in the story fits what it is compared with."
    for index in witnesses[:1] if witnesses and not needs_all else list(pairs)[:_SHOWN]:
        for relation in (*condition.place.relations, *("touching",) * (condition.place.form == "edge")):
            yield from _pair(judge.world, subject, relation, index)


def _pair(world: World, subject: int, relation: str, anchor: int) -> list[str]:
    scene = world.scene
    yes, no = (truth >> subject & 1 for truth in world.pair(relation, anchor))
    if yes:
        return proof(world, subject, relation, anchor) or [f"So {statement(scene, subject, relation, anchor)}."]
    if not no:
        return [f"It does not follow that {statement(scene, subject, relation, anchor)}, nor the contrary."]
    denials = [f for f in scene.facts if f.negated and {f.subject, f.anchor} == {subject, anchor}]
    lines = [line for contrary in _CONTRARIES.get(relation, ()) for line in proof(world, subject, contrary, anchor)]
    return [*(lines or (cited(scene, f) for f in denials)), f"So {statement(scene, subject, relation, anchor, True)}."]


def _own_facts(judge: Judge, subject: int, condition: Condition, among: int) -> Iterator[str]:
    """Edges, corners, extremes, "between" and "each other": what the story says of the subject's own place."""
    world, scene, place = judge.world, judge.world.scene, condition.place
    if place.form not in ("inside", "is"):
        yield from (cited(scene, f) for f in scene.facts if f.subject == subject and f.relation not in RELATIONS)
    if place.form in ("extreme", "relation"):
        for other in list(bits(among & ~(1 << subject) if "mutual" in place.marks else world.neighbours(subject)))[
            :_SHOWN
        ]:
            yield from (line for relation in place.relations for line in _pair(world, subject, relation, other))
    yes, no = (truth >> subject & 1 for truth in judge.test(condition, among))
    words = [
        SIDES.get(relation, relation) if place.form in ("edge", "corner") else relation for relation in place.relations
    ]
    asked = " ".join(("not " * place.negated + _PLACES.get(place.form, "{}").format(" and ".join(words))).split())
    outcome = "It follows that" if yes else "The story rules out that" if no else "The story leaves open whether"
    yield f"{outcome} {scene.describe(subject)} is {asked}."
