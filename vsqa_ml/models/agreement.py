"""How far a reading agrees with the scene that a story was written from."""

from collections.abc import Iterable, Mapping
from itertools import islice, permutations, product
from typing import Any

from vsqa_ml.reading.reference.discourse import Discourse, Referent
from vsqa_ml.reading.scene import OPPOSITE, RELATIONS, Entity, Fact, Scene

_EDGES = {"edge_left": "edge left", "edge_right": "edge right", "edge_top": "edge above", "edge_bottom": "edge below"}
_ALIGNMENTS = 48
_GUIDANCE = 4.0


def _canonical(relation: str, subject: str, anchor: str) -> tuple[str, str, str]:
    if relation in ("right", "below"):
        return OPPOSITE[relation], anchor, subject
    if relation.startswith("edge"):
        return relation, subject, ""
    return (
        (relation, subject, anchor) if relation in OPPOSITE else (relation, min(subject, anchor), max(subject, anchor))
    )


def _closed(facts: set[tuple[str, str, str]]) -> set[tuple[str, str, str]]:
    chained = {(way, a, d) for way, a, b in facts for same, c, d in facts if way == same and b == c and way in OPPOSITE}
    return facts if chained <= facts else _closed(facts | chained)


def _gold_objects(gold: Mapping[str, Any]) -> dict[str, tuple[str, ...]]:
    return {
        each["id"]: tuple(each.get(key) or "" for key in ("block", "shape", "color", "size"))
        for each in gold["objects"]
    }


def _gold_facts(gold: Mapping[str, Any]) -> set[tuple[str, str, str]]:
    known = [(_EDGES.get(way, way), a, b) for a, way, b, *_ in gold["facts"] if way in RELATIONS or way in _EDGES]
    return _closed({_canonical(*fact) for fact in known})


def gold_scene(gold: Mapping[str, Any]) -> Scene:
    names = {name: at for at, name in enumerate([*gold["blocks"], *(each["id"] for each in gold["objects"])])}
    entities = [Entity(names[name], True, 0, name) for name in gold["blocks"]]
    for name, (block, shape, colour, size) in _gold_objects(gold).items():
        entities.append(Entity(names[name], False, 0, "", shape, colour, size, names[block]))
    known = [fact for fact in gold["facts"] if fact[1] in RELATIONS or fact[1] in _EDGES]
    facts = [Fact(_EDGES.get(way, way), names[a], names[b], 0) for a, way, b, *_ in known]
    return Scene(("",), tuple(entities), tuple(facts))


def _stated(facts: Iterable[Fact]) -> list[Fact]:
    return [f for f in facts if not f.negated and (f.relation in RELATIONS or f.relation in _EDGES.values())]


def scene_agreement(scene: Scene, gold: Mapping[str, Any]) -> float:
    """F1 over objects and facts, under the best pairing of the scene's objects with the gold ones."""
    wanted, gold_facts = _gold_objects(gold), _gold_facts(gold)
    traits = {e.index: (scene.entities[e.block].name, e.shape, e.colour, e.size) for e in scene.objects}
    stated = _stated(scene.facts)
    kinds = [
        [
            list(zip(order, [name for name in wanted if wanted[name] == kind], strict=False))
            for order in islice(permutations(own), 6)
        ]
        for kind in set(traits.values())
        if (own := [index for index in traits if traits[index] == kind])
    ]
    best = 0.0
    for pairing in islice(product(*kinds), _ALIGNMENTS):
        names = {index: name for pairs in pairing for index, name in pairs}
        exact = len(names)
        for index in traits.keys() - names.keys():  # an object with a trait wrong can still have its facts right
            free = [name for name in wanted if name not in names.values() and wanted[name][0] == traits[index][0]]
            names[index] = max(
                free, key=lambda name: sum(map(str.__eq__, wanted[name], traits[index])), default=str(index)
            )
        names |= {block.index: block.name for block in scene.blocks}
        facts = _closed({_canonical(f.relation, names[f.subject], names.get(f.anchor, "")) for f in stated})
        total = len(facts) + len(gold_facts) + len(traits) + len(wanted)
        best = max(best, 2 * (len(facts & gold_facts) + exact) / max(total, 1))
    return best


class Guide:
    """A bonus for a partial reading whose objects and facts could be the gold scene's, to steer the search there."""

    def __init__(self, gold: Mapping[str, Any]) -> None:
        self.objects, self.facts, self.blocks = _gold_objects(gold), _gold_facts(gold), gold["blocks"]

    def __call__(self, state: Discourse) -> float:
        meant = [self._meant(state, entity) for entity in state.entities]
        bonus = 0.0
        for entity, names in zip(state.entities, meant, strict=True):
            rivals = sum(bool(other) and other <= names for other in meant)
            bonus += sum(map(bool, entity[1:5])) / 2 if 0 < rivals <= len(names) else -2 * (not names) - 1.5
        positions = {(each.entity, each.direction) for each in state.positions if each.direction in OPPOSITE}
        for index, way in positions:
            is_true = any(
                _canonical(way, a, b) in self.facts for a in meant[index] for b in (*self.objects, *self.blocks)
            )
            bonus += 0.0 if is_true else -1.0
        for way, subject, anchor in {fact[:3] for fact in _stated(state.facts)}:
            pairs = product(meant[subject], ("",) if way.startswith("edge") else meant[anchor])
            bonus += 1 if any(_canonical(way, a, b) in self.facts for a, b in pairs) else -1.5
        return _GUIDANCE * bonus

    def _meant(self, state: Discourse, entity: Referent) -> set[str]:
        if entity.is_block:
            return {entity.name} & set(self.blocks) if entity.name else set(self.blocks)
        known = (state.entities[entity.block].name if entity.block >= 0 else "", *entity[1:4])
        return {
            name for name, own in self.objects.items() if all(k in ("", o) for k, o in zip(known, own, strict=True))
        }
