"""Counts from the scene that the story was read into."""

from collections import Counter

from vsqa_ml.features.case import Case, Features
from vsqa_ml.reading.scene import RELATIONS
from vsqa_ml.reasoning.steps import bits
from vsqa_ml.reasoning.verdicts import block_named

CATALOGUE = {
    "blocks": "blocks in the scene",
    "objects": "objects in the scene",
    "stated_*": "stated facts of one relation: left, right, above, below, near, far, touching, or edge",
    "pairs_*": "pairs of objects for which one relation follows: left, above, near, far or touching",
    "block_objects": "FB, per block: its objects",
    "same_block": "FR and CO: 1 if the two things can lie in one block",
    "stated_pair": "FR, per label: 1 if one sentence states that relation between the two things",
}


def _scene_counts(case: Case) -> dict[str, float]:
    world = case.read_story.world(case.setup.conventions)
    stated = Counter(fact.relation.partition(" ")[0] for fact in world.scene.facts if not fact.negated)
    counts = {"blocks": float(world.blocks.bit_count()), "objects": world.objects.bit_count()}
    counts |= {f"stated_{relation}": stated[relation] for relation in (*RELATIONS, "edge")}
    for relation in ("left", "above", "near", "far", "touching"):
        table = world.holds[relation]
        counts[f"pairs_{relation}"] = sum((table[anchor] & world.objects).bit_count() for anchor in bits(world.objects))
    return counts


def relations(case: Case) -> Features:
    features: dict[str, float | list[float]] = dict(case.read_story.once(_scene_counts, case))
    world, first, second = case.world, case.verdict.first, case.verdict.second
    if case.q_type == "FB":
        blocks = [block_named(label, world) for label in case.labels]
        features["block_objects"] = [sum(world.members[i].bit_count() for i in bits(block)) for block in blocks]
    elif second:
        features["same_block"] = any(world.neighbours(index) & second for index in bits(first))
    if case.q_type == "FR":
        stated = {way.relation for step in world.steps if step.rule == "stated" for way in (step, step.converse())
                  if first >> way.subject & 1 and second >> way.anchor & 1}  # fmt: skip
        features["stated_pair"] = [*(relation in stated for relation in RELATIONS), 0]
    return features
