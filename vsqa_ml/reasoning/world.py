"""A scene closed under converse, symmetry, transitivity and block inheritance, as bit sets."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, reduce
from itertools import product
from operator import or_

from vsqa_ml.reading.scene import DIRECTIONS, OPPOSITE, RELATIONS, SIZES, TRAITS, Fact, Scene
from vsqa_ml.reasoning.conventions import LOGIC, Conventions
from vsqa_ml.reasoning.steps import Step, bits, direct_steps

Table = list[int]  # by anchor: the set of subjects
_SHARED = {"level": ("above", "below"), "plumb": ("left", "right"), "inside": DIRECTIONS}
_SHARING = {"level": "being level", "plumb": "being in one column", "inside": "containment"}


def _denied_directions(fact: Fact) -> tuple[str, ...]:
    if fact.negated:
        return (fact.relation,) * (fact.relation in OPPOSITE)
    return _SHARED.get(fact.relation, ()) if fact.relation != "inside" else ()


class World:
    """`holds[relation][anchor]` is the set of entities known to stand so; `fails` is the set known not to."""

    def __init__(self, scene: Scene, conventions: Conventions = LOGIC) -> None:
        self.scene, self.conventions = scene, conventions
        self.size = len(scene.entities)
        self.everything = (1 << self.size) - 1
        self.members = [0] * self.size
        self.traits: dict[tuple[str, str], int] = defaultdict(int)
        self.nested = [0] * self.size  # what lies inside each object
        self.marks: dict[str, int] = defaultdict(int)  # "edge left", "corner", "not edge", ...
        self._index()
        self.holds: dict[str, Table] = {relation: [0] * self.size for relation in RELATIONS}
        self.steps: list[Step] = []
        self._close(direct_steps(scene, conventions))
        self._close(list(self._between_steps()))
        for _ in range(2):  # once for each end of a pair
            self._close(list(self._shared_steps()))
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
            if fact.relation == "inside":
                self.nested[fact.anchor] |= 1 << fact.subject
            elif fact.relation not in RELATIONS:
                self.marks["not " * fact.negated + fact.relation] |= 1 << fact.subject
                if fact.relation.startswith("edge") and not fact.negated:
                    self.marks["edge"] |= 1 << fact.subject

    def neighbours(self, index: int) -> int:
        """The other objects of an object's block; for a block, the other blocks."""
        entity = self.scene.entities[index]
        return (self.blocks if entity.is_block else self.members[entity.block]) & ~(1 << index)

    def contents(self, holder: int) -> int:
        """The objects in a block, or in another object, however deep."""
        found, level = self.members[holder], self.nested[holder]
        while level & ~found:
            found, level = found | level, sum({self.nested[index] for index in bits(level)})
        return found

    def lines(self, kind: str) -> dict[int, int]:
        """The stack, column or row of each block that has one: as the story says, or as its objects are ordered."""
        said, order = self.marks.get(f"in {kind}", 0), self.holds["left" if kind == "row" else "above"]
        lines = {}
        for block in bits(self.blocks):
            members = self.members[block]
            ranks = {(order[index] & members).bit_count() for index in bits(members)}
            lines[block] = members & said or members * (len(ranks) == members.bit_count() and not said)
        return {block: members for block, members in lines.items() if members}

    @cached_property
    def stacked(self) -> int:
        """The objects that rest on another, or carry one."""
        pairs = zip(self.holds["touching"], self.holds["above"], self.holds["below"], strict=True)
        return sum(self.lines("stack").values()) & reduce(or_, (touch & (up | down) for touch, up, down in pairs), 0)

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

    def _shared_steps(self) -> Iterator[Step]:
        """Things in one row are above the same things; what is inside an object lies where that does."""
        for fact in self.scene.facts:
            directions = _SHARED.get(fact.relation, ()) if not fact.negated else ()
            ends = [(fact.subject, fact.anchor), *[(fact.anchor, fact.subject)] * (fact.relation != "inside")]
            for direction, (one, model) in product(directions, ends):
                others = bits(self.holds[direction][model] & ~(1 << one))
                yield from (Step(direction, other, one, _SHARING[fact.relation], (fact,)) for other in others)

    def _far_steps(self) -> Iterator[Step]:
        near = [near | touching for near, touching in zip(self.holds["near"], self.holds["touching"], strict=True)]
        rules = self.conventions & {"blocks_far", "far_carries", "chains_far"}
        for anchor in bits(self.objects if rules else 0):
            own = self.neighbours(anchor)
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
            apart = [self.objects & ~self.neighbours(i) if self.objects >> i & 1 else 0 for i in range(self.size)]
            fails["near"] = list(far)
            fails["far"] = [one | other for one, other in zip(near, touching, strict=True)]
            fails["touching"] = [one | other for one, other in zip(far, apart, strict=True)]
        for fact in self.scene.facts:
            if fact.negated and fact.relation in RELATIONS:
                fails[fact.relation][fact.anchor] |= 1 << fact.subject
                fails[OPPOSITE.get(fact.relation, fact.relation)][fact.subject] |= 1 << fact.anchor
            for direction in _denied_directions(fact):
                self._carry_denial(fails, direction, fact.subject, fact.anchor)
        return fails

    def _carry_denial(self, fails: dict[str, Table], direction: str, subject: int, anchor: int) -> None:
        """If X is not above Y, then nothing below X is above anything above Y."""
        behind = self.holds[OPPOSITE[direction]][subject] | 1 << subject | self.members[subject]
        ahead = self.holds[direction][anchor] | 1 << anchor | self.members[anchor]
        for index in bits(ahead):
            fails[direction][index] |= behind
        for index in bits(behind):
            fails[OPPOSITE[direction]][index] |= ahead

    def pair(self, relation: str, anchor: int) -> tuple[int, int]:
        """The entities known to stand in a relation to the anchor, and those known not to."""
        if relation in self.holds:
            return self.holds[relation][anchor], self.fails[relation][anchor]
        if relation.startswith("not "):
            no, yes = self.pair(relation[4:], anchor)
            return yes, no
        if relation == "block":
            return self.neighbours(anchor), self.everything & ~self.neighbours(anchor)
        if relation in ("level", "plumb", "beside"):
            apart = sum(self.holds[direction][anchor] for direction in _SHARED.get(relation, ()))
            return self._stated(relation, anchor) | self._stated(relation, anchor, turned=True), apart
        yes, no = self._by_trait(relation, anchor)
        if relation in ("larger", "smaller"):
            beyond, short = (
                self._stated("larger", anchor, turned) for turned in (relation == "smaller", relation == "larger")
            )
            return yes | beyond, (no | short) & ~beyond
        return yes, no

    def _stated(self, relation: str, anchor: int, turned: bool = False) -> int:
        """Those that stated facts put in a transitive relation to the anchor."""
        pairs = [
            fact[2:0:-1] if turned else fact[1:3]
            for fact in self.scene.facts
            if fact[0] == relation and not fact.negated
        ]
        found = 0
        while more := sum({1 << one for one, other in pairs if (found | 1 << anchor) >> other & 1}) & ~found:
            found |= more
        return found

    def _sequence(self, block: int, trait: str) -> list[str]:
        ranked = sorted(
            bits(self.members[block]), key=lambda index: (self.holds["above"][index] & self.members[block]).bit_count()
        )
        return [getattr(self.scene.entities[index], trait, "") for index in ranked]

    def _by_trait(self, relation: str, anchor: int) -> tuple[int, int]:
        entity = self.scene.entities[anchor]
        if entity.is_block:  # towers are alike in height, or in how many they have
            count = self.members[anchor].bit_count()
            yes = sum(1 << block for block in bits(self.blocks) if self.members[block].bit_count() == count)
            if relation != "size":
                yes = sum(
                    1 << block
                    for block in bits(self.blocks)
                    if self._sequence(block, relation) == self._sequence(anchor, relation)
                )
            return (yes, self.everything & ~yes) if relation in TRAITS else (0, 0)
        trait = relation if relation in TRAITS else "size"
        value = getattr(entity, trait)
        if not value or (relation not in TRAITS and value not in SIZES):
            return 0, 0
        values: tuple[str, ...] = (value,)
        if relation not in TRAITS:
            values = SIZES[SIZES.index(value) + 1 :] if relation == "larger" else SIZES[: SIZES.index(value)]
        yes = sum(self.traits.get((trait, each), 0) for each in values)
        return yes, self.everything & ~yes & ~self.traits.get((trait, ""), 0)
