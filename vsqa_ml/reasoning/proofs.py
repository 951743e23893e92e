"""The shortest chain of steps behind a relation, in words."""

from collections import deque

from vsqa_ml.reading.scene import DIRECTIONS, OPPOSITE, Fact, Scene
from vsqa_ml.reasoning.steps import Step
from vsqa_ml.reasoning.world import World

WORDING = {
    "left": "left of", "right": "right of", "far": "far from", "larger": "larger than", "smaller": "smaller than",
    "colour": "of the same colour as", "shape": "of the same shape as", "size": "of the same size as",
    "block": "in the same block as", "level": "level with", "plumb": "in one column with",
}  # fmt: skip
SIDES = {"above": "top", "below": "bottom"}


def statement(scene: Scene, subject: int, relation: str, anchor: int, negated: bool = False) -> str:
    verb = f"{scene.describe(subject)} is {'not ' * negated}"
    kind, _, side = relation.partition(" ")
    if kind == "edge":
        return verb + (f"touching the {SIDES.get(side, side)} edge" if side else "touching an edge")
    if kind in ("colour", "size") and side:
        return verb + side
    if kind == "in":
        return f"{verb}in a {side}"
    if kind in ("at", "middle", "corner"):
        return (
            verb + {"at": f"at the {SIDES.get(side, side)}", "middle": "in the middle", "corner": "in a corner"}[kind]
        )
    return f"{verb}{WORDING.get(relation, relation)} {scene.describe(anchor)}"


def cited(scene: Scene, fact: Fact) -> str:
    said = statement(scene, fact.subject, fact.relation, fact.anchor, fact.negated)
    said += f" and {scene.describe(fact.second_anchor)}" if fact.relation == "between" else ""
    return f"Fact: {said}. {quoted(scene, fact.sentence)}"


def quoted(scene: Scene, sentence: int) -> str:
    return f'Sentence {sentence + 1}: "{scene.sentences[sentence]}"'


def chain(world: World, subject: int, relation: str, anchor: int) -> list[tuple[Step, bool]]:
    """Steps from the subject to the anchor, each with whether it is used backwards; empty if nothing follows."""
    onward: dict[int, list[tuple[Step, bool]]] = {}
    if relation not in world.holds or not world.holds[relation][anchor] >> subject & 1:
        return []
    for step in world.steps:
        if step.relation == relation:
            onward.setdefault(step.subject, []).append((step, False))
        if step.relation == OPPOSITE.get(relation, relation):
            onward.setdefault(step.anchor, []).append((step.converse(), True))
    paths = deque([(subject, list[tuple[Step, bool]]())])
    seen = {subject}
    while paths:
        here, path = paths.popleft()
        for way, backwards in onward.get(here, ()):
            if way.anchor == anchor:
                return [*path, (way, backwards)]
            if relation in DIRECTIONS and way.anchor not in seen:
                seen.add(way.anchor)
                paths.append((way.anchor, [*path, (way, backwards)]))
    return []


def proof(world: World, subject: int, relation: str, anchor: int) -> list[str]:
    """Each fact with its sentence, then each rule with what it gives."""
    scene, lines = world.scene, []
    steps = chain(world, subject, relation, anchor)
    for step, backwards in steps:
        lines += [cited(scene, fact) for fact in step.facts]
        rules = [step.rule] * (step.rule != "stated")
        rules += ["converse" if relation in DIRECTIONS else "symmetry"] * backwards
        if rules:
            lines.append(f"By {' and '.join(rules)}: {statement(scene, step.subject, relation, step.anchor)}.")
    if len(steps) > 1:
        lines.append(f"By transitivity: {statement(scene, subject, relation, anchor)}.")
    return lines
