"""The single steps of inference, each with its rule. Closure and proofs are both built from these."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from vsqa_ml.reading.scene import DIRECTIONS, OPPOSITE, RELATIONS, Fact, Scene
from vsqa_ml.reasoning.conventions import Conventions


class Step(NamedTuple):
    relation: str
    subject: int
    anchor: int
    rule: str  # "stated", or what turns `facts` into this step
    facts: tuple[Fact, ...]

    def converse(self) -> "Step":
        return Step(OPPOSITE.get(self.relation, self.relation), self.anchor, self.subject, self.rule, self.facts)


def bits(mask: int) -> Iterator[int]:
    """The indices in a bit set."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def direct_steps(scene: Scene, conventions: Conventions) -> list[Step]:
    contents: dict[int, list[int]] = {block.index: [] for block in scene.blocks}
    for entity in scene.objects:
        contents[entity.block].append(entity.index)
    steps = []
    for fact in scene.facts:
        if fact.negated or fact.relation not in RELATIONS:
            continue
        steps.append(Step(fact.relation, fact.subject, fact.anchor, "stated", (fact,)))
        if fact.relation != "touching" and (fact.subject in contents or fact.anchor in contents):
            pairs = product(*([end, *contents.get(end, ())] for end in (fact.subject, fact.anchor)))
            steps += [Step(fact.relation, a, b, "block inheritance", (fact,)) for a, b in list(pairs)[1:] if a != b]
        if fact.relation == "touching" and "touching_is_near" in conventions:
            steps.append(Step("near", fact.subject, fact.anchor, "touching is near", (fact,)))
    if "on_touches" in conventions:
        steps += [Step("touching", fact.subject, fact.anchor, "resting on", (fact,)) for fact in scene.resting]
    if "neighbours_align" in conventions:
        steps += _aligned_steps([step for step in steps if step.subject not in contents and step.rule == "stated"])
    return steps + _edge_steps(scene, contents, conventions)


def _aligned_steps(stated: list[Step]) -> list[Step]:
    """If Z is straight above Y, then what is left of Y is left of Z."""
    ways = [step for step in stated if step.relation in DIRECTIONS]
    ways += [step.converse() for step in ways]
    related = Counter((step.subject, step.anchor) for step in ways)
    return [
        Step(way.relation, way.subject, across.subject, "convention neighbours_align", way.facts + across.facts)
        for way, across in product(ways, repeat=2)
        if way.anchor == across.anchor and across.relation not in (way.relation, OPPOSITE[way.relation])
        if related[across.subject, across.anchor] == 1 and way.subject != across.subject
    ]


def _edge_steps(scene: Scene, contents: dict[int, list[int]], conventions: Conventions) -> list[Step]:
    """An object on an edge lies further that way than the objects of its block that are not on it."""
    on_edge = {(f.subject, f.relation[5:]): f for f in scene.facts if f.relation.startswith("edge ") and not f.negated}
    steps = []
    for (subject, side), fact in on_edge.items():
        for other in contents[scene.entities[subject].block]:
            facing = on_edge.get((other, OPPOSITE[side]))
            if other == subject or (other, side) in on_edge:
                continue
            if facing:
                steps.append(Step(side, subject, other, "opposite edges", (fact, facing)))
                if "opposite_edges_far" in conventions:
                    steps.append(Step("far", subject, other, "opposite edges", (fact, facing)))
            elif "edges_only_opposite" not in conventions:
                steps.append(Step(side, subject, other, "edge", (fact,)))
    return steps
