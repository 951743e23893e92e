"""A scene closed under converse, symmetry, transitivity and block inheritance, as bit sets."""

from collections import defaultdict
from collections.abc import Iterator

from vsqa_ml.reading.scene import DIRECTIONS, OPPOSITE, RELATIONS, SIZES, TRAITS, Scene
from vsqa_ml.reasoning.conventions import LOGIC, Conventions
from vsqa_ml.reasoning.steps import Step, bits, direct_steps

Table = list[int]  # by anchor: the set of subjects


class World:
    """`holds[relation][anchor]` is the set of entities known to stand so; `fails` is the set known not to."""

    def __init__(self, scene: Scene, conventions: Conventions = LOGIC) -> None:
        self.scene, self.conventions = scene, conventions
        self.size = len(scene.entities)
        self.everything = (1 << self.size) - 1
        self.members = [0] * self.size
        self.traits: dict[tuple[str, str], int] = defaultdict(int)
        self.marks: dict[str, int] = defaultdict(int)  # "edge left", "corner", "not edge", ...
        self._index()
        self.holds: dict[str, Table] = {relation: [0] * self.size for relation in RELATIONS}
        self.steps: list[Step] = []
        self._close(direct_steps(scene, conventions))
        self._close(list(self._between_steps()))
        self.speaks_of_distance = any(fact.relation in ("near", "far") for fact in scene.facts)
        if self.speaks_of_distance or "far_needs_distances" not in conventions:
            self._add(list(self._far_steps()))
        self.fails = self._contraries()

    def _index(self) -> None:
        self.blocks = self.objects = 0
        for entity in self.scene.entities:
            bit = 1 << entity.index
            if entity.is_block:
                self.blocks |= bit
                continue
            self.objects |= bit
            self.members[entity.block] |= bit
            for trait in TRAITS:
                self.traits[trait, getattr(entity, trait)] |= bit
        for fact in self.scene.facts:
            if fact.relation not in RELATIONS:
                self.marks["not " * fact.negated + fact.relation] |= 1 << fact.subject
                if fact.relation.startswith("edge") and not fact.negated:
                    self.marks["edge"] |= 1 << fact.subject

    def fellows(self, index: int) -> int:
        """The other objects of an object's block; for a block, the other blocks."""
        entity = self.scene.entities[index]
        return (self.blocks if entity.is_block else self.members[entity.block]) & ~(1 << index)

    def _add(self, steps: list[Step]) -> None:
        self.steps += steps
        for relation, subject, anchor, _, _ in steps:
            self.holds[relation][anchor] |= 1 << subject
            self.holds[OPPOSITE.get(relation, relation)][subject] |= 1 << anchor

    def _close(self, steps: list[Step]) -> None:
        self._add(steps)
        for direction in DIRECTIONS if steps else ():
            table = self.holds[direction]
            for middle, beyond in enumerate(table):  # Warshall
                if beyond:
                    bit, beyond = 1 << middle, table[middle]
                    table[:] = [subjects | beyond if subjects & bit else subjects for subjects in table]

    def _between_steps(self) -> Iterator[Step]:
        """What lies between two things is in line with them, once the line is known."""
        for fact in self.scene.facts:
            if fact.relation != "between" or fact.negated:
                continue
            middle, ends = fact.subject, (fact.anchor, fact.second_anchor)
            if any(self.holds[d][middle] >> ends[0] & self.holds[d][ends[1]] >> middle & 1 for d in DIRECTIONS):
                continue
            for direction in DIRECTIONS:
                table = self.holds[direction]
                for first, last in (ends, ends[::-1]):
                    if (table[last] | table[middle]) >> first & 1:
                        for one, other in ((first, middle), (middle, last)):
                            for subject in bits(1 << one | self.members[one]):
                                anchors = bits(1 << other | self.members[other])
                                yield from (Step(direction, subject, a, "between", (fact,)) for a in anchors)

    def _far_steps(self) -> Iterator[Step]:
        near = [near | touching for near, touching in zip(self.holds["near"], self.holds["touching"], strict=True)]
        rules = self.conventions & {"blocks_far", "far_carries", "chains_far"}
        for anchor in bits(self.objects if rules else 0):
            own = self.fellows(anchor)
            found = {"blocks_far": self.objects & ~own, "far_carries": 0, "chains_far": 0}
            for direction in DIRECTIONS:
                table = self.holds[direction]
                for middle in bits(table[anchor] & own):
                    found["chains_far"] |= table[middle] & own
                    is_far = self.holds["far"][anchor] >> middle & 1
                    found["far_carries"] |= table[middle] & (own if is_far else self.holds["far"][middle])
            for rule in sorted(rules):
                subjects = found[rule] & ~near[anchor] & ~(1 << anchor)
                yield from (Step("far", subject, anchor, f"convention {rule}", ()) for subject in bits(subjects))

    def _contraries(self) -> dict[str, Table]:
        fails = {direction: list(self.holds[OPPOSITE[direction]]) for direction in DIRECTIONS}
        if "distances_never_refute" in self.conventions:
            fails |= {relation: [0] * self.size for relation in ("near", "far", "touching")}
        else:
            near, far, touching = (self.holds[relation] for relation in ("near", "far", "touching"))
            apart = [self.objects & ~self.fellows(i) if self.objects >> i & 1 else 0 for i in range(self.size)]
            fails["near"] = list(far)
            fails["far"] = [one | other for one, other in zip(near, touching, strict=True)]
            fails["touching"] = [one | other for one, other in zip(far, apart, strict=True)]
        for fact in self.scene.facts:
            if fact.negated and fact.relation in RELATIONS:
                fails[fact.relation][fact.anchor] |= 1 << fact.subject
                fails[OPPOSITE.get(fact.relation, fact.relation)][fact.subject] |= 1 << fact.anchor
        return fails

    def pair(self, relation: str, anchor: int) -> tuple[int, int]:
        """The entities known to stand in a relation to the anchor, and those known not to."""
        if relation in self.holds:
            return self.holds[relation][anchor], self.fails[relation][anchor]
        entity = self.scene.entities[anchor]
        if relation == "block":
            return self.fellows(anchor), self.everything & ~self.fellows(anchor)
        trait = relation if relation in TRAITS else "size"
        value = getattr(entity, trait)
        if not value or (relation not in TRAITS and value not in SIZES):
            return 0, 0
        values: tuple[str, ...] = (value,)
        if relation not in TRAITS:
            values = SIZES[SIZES.index(value) + 1 :] if relation == "larger" else SIZES[: SIZES.index(value)]
        yes = sum(self.traits.get((trait, each), 0) for each in values)
        return yes, self.everything & ~yes & ~self.traits.get((trait, ""), 0)
