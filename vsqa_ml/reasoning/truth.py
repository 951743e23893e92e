"""Three-valued truth: for each entity a condition is known to hold, known to fail, or open."""

from functools import reduce
from operator import and_

from vsqa_ml.reading.meaning import WITHIN_BLOCK, Condition, Description, Noun
from vsqa_ml.reading.scene import OPPOSITE, SIZES
from vsqa_ml.reasoning import contents, positions
from vsqa_ml.reasoning.conventions import Conventions
from vsqa_ml.reasoning.matching import extreme_size, fit, is_holder
from vsqa_ml.reasoning.quantifiers import Selection, Truth, counted, is_counting, is_definite, is_universal
from vsqa_ml.reasoning.steps import bits
from vsqa_ml.reasoning.world import World


class Judge:
    """Evaluates descriptions in a world. `hole` is the candidate under test; `scope` confines unplaced nouns."""

    def __init__(self, world: World, conventions: Conventions, hole: int = 0, scope: int = -1) -> None:
        self.world, self.conventions, self.hole, self.scope = world, conventions, hole, scope
        self.three_valued = False  # YN has DK, so there an exact count must be closed on both sides
        self.unmatched = 0  # descriptions that fitted nothing
        self.loose = 0  # descriptions taken for something they do not quite fit

    def select(self, description: Description, lenient: bool = True) -> Selection:
        """What a description means. `lenient` lets a definite one that fits nothing mean what comes closest."""
        noun = description.noun
        if noun.head == "hole":
            sure = possible = resized = nearest = self.hole
        else:
            sure, possible, resized, nearest = fit(noun, self.world)
            if (
                self.scope != -1
                and not is_holder(noun)
                and all(c.place.form != "inside" for c in description.conditions)
            ):
                if sure & self.scope or not lenient or noun.number:
                    sure, possible = sure & self.scope, possible & self.scope
            self.unmatched += not possible and "guessed" in noun.marks
        allowed, ruled_out = self.test_all(description.conditions, sure or possible, restrictive=True)
        found, open_to = sure & allowed, ~ruled_out
        if not found and lenient:
            self.unmatched += is_definite(noun)
            found = self._closest(
                noun, (possible & allowed, resized & allowed, sure & open_to, nearest & allowed, sure)
            )
        if noun.degree in SIZES:
            found = possible = extreme_size(noun.degree, found, self.world)
        return Selection(found, found | (possible & open_to))

    def _closest(self, noun: Noun, tiers: tuple[int, ...]) -> int:
        if "nearest_match" not in self.conventions:
            tiers = (tiers[0], tiers[2]) if is_definite(noun) else ()
        found = next((tier for tier in tiers if tier), 0)
        self.loose += bool(found)
        return found

    def beside(self, ambiguous: int, other: int) -> int:
        """Of several things that one description fits, those in the other thing's block."""
        if "ambiguous_means_any" in self.conventions or ambiguous.bit_count() < 2:
            return ambiguous
        nearby = 0
        for index in bits(other):
            nearby |= self.world.neighbours(index)
        return ambiguous & nearby or ambiguous

    def confined(self, scope: int) -> "Judge":
        return Judge(self.world, self.conventions, self.hole, scope)

    def test_all(self, conditions: tuple[Condition, ...], among: int, restrictive: bool = False) -> Truth:
        """Conditions joined by "or" are one condition."""
        yes, no = last = self.world.everything, 0
        for condition in conditions:
            if not condition.alternative:
                yes, no = yes & last[0], no | last[1]
            holds, fails = self.test(condition, among & yes if restrictive else among, restrictive)
            last = (last[0] | holds, last[1] & fails) if condition.alternative else (holds, fails)
        return yes & last[0], (no | last[1]) & ~(yes & last[0])

    def test(self, condition: Condition, among: int, restrictive: bool = False) -> Truth:
        """`among` are the entities of interest: "nhau" and a restrictive "trên cùng" compare within them."""
        place, everything = condition.place, self.world.everything
        if place.form == "same" and place.negated and not condition.anchors:
            return self._unlike(place.relations, among)
        yes, no = self._affirmed(condition, among, restrictive)
        is_touch = place.form == "edge" or "touching" in place.relations
        if is_touch and "unstated_touch_is_no" in self.conventions:
            no = everything & ~yes
        if not place.negated:
            return yes, no & ~yes
        # A story tells all that a block has, and all that touches its edges.
        is_closed = place.form in ("has", "edge") or "unproven_is_not" in self.conventions
        return everything & ~yes if is_closed else no & ~yes, yes

    def _affirmed(self, condition: Condition, among: int, restrictive: bool) -> Truth:
        place, anchors = condition.place, condition.anchors
        if "either" in place.marks and len(place.relations) > 1:
            single = (place._replace(relations=(each,), negated=False) for each in place.relations)
            alternatives = (condition._replace(place=each, alternative=bool(at)) for at, each in enumerate(single))
            return self.test_all(tuple(alternatives), among)
        if place.form == "has":
            return contents.has(self, condition, among)
        if place.form == "variety":
            return self._variety(condition, among)
        if place.form in WITHIN_BLOCK and len(anchors) == 1 and is_holder(anchors[0].noun):  # "trên cùng của khối A"
            inside = self._inside(anchors[0]) if not among & self.world.blocks else self.world.blocks
            yes, no = self._affirmed(Condition(place), among & inside, restrictive)
            return yes & inside, no | (self.world.everything & ~inside)
        if place.form == "middle" and anchors:
            ends = [self.select(anchor).sure for anchor in anchors]
            return positions.between(self.world, among, ends[0], ends[-1])
        if anchors and place.form not in ("level", "arrangement"):
            return self._anchored(condition, among)
        if place.form in ("same", "relation") or "mutual" in place.marks:
            return self._mutual(("touching",) if place.form == "arrangement" else place.relations, among)
        return positions.unanchored(self.world, place, among, restrictive)

    def _inside(self, holder: Description) -> int:
        found = 0
        for index in bits(self.select(holder, lenient=is_definite(holder.noun)).sure):
            found |= self.world.contents(index) | self.world.blocks & 1 << index  # "tháp của B" is B
        return found

    def _variety(self, condition: Condition, among: int) -> Truth:
        """Of a block's objects, or of the objects of interest together."""
        groups = {1 << block: self.world.members[block] for block in bits(among & self.world.blocks)} or {among: among}
        verdicts = {group: contents.variety(self.world, condition.place, members) for group, members in groups.items()}
        return sum(g for g, holds in verdicts.items() if holds), sum(
            g for g, holds in verdicts.items() if holds is False
        )

    def _anchored(self, condition: Condition, among: int) -> Truth:
        truths = [self._against(condition, anchor, among) for anchor in condition.anchors]
        yes, no = truths[0]
        for holds, fails in truths[1:]:
            either = condition.either or condition.place.negated or condition.place.form == "inside"
            yes, no = (yes | holds, no & fails) if either else (yes & holds, no | fails)
        return yes, no

    def _against(self, condition: Condition, anchor: Description, among: int) -> Truth:
        world, place, noun = self.world, condition.place, anchor.noun
        if place.form == "inside":
            inside = self._inside(anchor)
            return inside, world.everything & ~inside
        chosen = self.select(anchor, lenient=place.form != "is")
        if place.form == "is":
            return chosen.sure, world.everything & ~chosen.possible
        if place.form == "except":
            return world.everything & ~chosen.sure, chosen.sure
        pairs = self.pairs(condition, self.beside(chosen.sure, among) if is_definite(noun) else chosen.sure)
        if is_counting(noun):
            return self._count(noun, pairs, among)
        if is_universal(noun) or (noun.quantifier == "any" and "any_means_all" in self.conventions):
            return self._every(condition, pairs, chosen.sure)
        yes, no = 0, world.everything
        for holds, fails in pairs.values():
            yes, no = yes | holds, no & fails
        for index in bits(among & ~yes if "own_block_refutes" in self.conventions else 0):
            own = [fails for anchor, (_, fails) in pairs.items() if world.neighbours(index) >> anchor & 1]
            no |= (bool(own) and all(fails >> index & 1 for fails in own)) << index
        for _, fails in self.pairs(condition, chosen.possible if not pairs else 0).values():
            no &= fails
        return yes, no

    def pairs(self, condition: Condition, anchors: int) -> dict[int, Truth]:
        """The condition's truth against each single anchor. Nothing is its own anchor."""
        place = condition.place
        relations = (*place.relations, "touching") if place.form == "edge" else place.relations
        stacked = self.world.stacked if "adjoining" in place.marks else 0  # in a tower, "ngay trên" rests on
        truths = {}
        for anchor in bits(anchors):
            yes, no = self.world.everything if relations else 0, 0
            for relation in (*relations, "touching") if stacked >> anchor & 1 else relations:
                holds, fails = self.world.pair(relation, anchor)
                yes, no = yes & holds, no | fails
            truths[anchor] = yes & ~(1 << anchor), no | 1 << anchor
        return truths

    def _every(self, condition: Condition, pairs: dict[int, Truth], anchors: int) -> Truth:
        yes, no = (self.world.everything, 0) if pairs else (0, self.world.everything)
        excused = "self_refutes_all" not in self.conventions and anchors.bit_count() > 1
        for anchor, (holds, fails) in pairs.items():
            itself = excused << anchor
            yes, no = yes & (holds | itself), no | (fails & ~itself) | self.symmetric(condition, holds)
        return yes, no

    def symmetric(self, condition: Condition, holds: int) -> int:
        """Where the converse is taken for the contrary, a symmetric relation refutes itself."""
        is_symmetric = not any(relation in OPPOSITE for relation in condition.place.relations)
        return holds if is_symmetric and "symmetric_refutes_all" in self.conventions else 0

    def _count(self, noun: Noun, pairs: dict[int, Truth], among: int) -> Truth:
        yes = no = 0
        for index in bits(among):
            sure = sum(holds >> index & 1 for holds, _ in pairs.values())
            possible = sum(~fails >> index & 1 for _, fails in pairs.values())
            verdict = counted(noun, sure, possible if self.three_valued else sure)
            yes, no = yes | (verdict is True) << index, no | (verdict is False) << index
        return yes, no

    def _mutual(self, relations: tuple[str, ...], among: int) -> Truth:
        """ "gần nhau", "cùng màu": has a partner among the others."""
        yes, no = 0, self.world.everything
        for anchor in bits(among):
            holds, fails = self.world.everything, 1 << anchor
            for relation in relations:
                forward, backward = (
                    self.world.pair(way, anchor) for way in (relation, OPPOSITE.get(relation, relation))
                )
                holds, fails = holds & (forward[0] | backward[0]), fails | (forward[1] & backward[1])
            yes, no = yes | (holds & ~(1 << anchor)), no & fails
        return yes, no

    def _unlike(self, traits: tuple[str, ...], among: int) -> Truth:
        """ "khác màu": one object stands for each colour, so that counting them counts the colours."""
        repeats = unsure = 0
        for index in bits(among):
            same, differs = self.world.pair(traits[0], index)
            repeats |= bool(same & among & ((1 << index) - 1)) << index
            unsure |= (not same | differs) << index
        return among & ~repeats & ~unsure, repeats

    def alike(self, conditions: tuple[Condition, ...], among: int) -> int:
        """The most of `among` that all share what "cùng màu" asks for; having a partner each is not enough."""
        shared = [
            c.place.relations for c in conditions if c.place.form == "same" and not (c.anchors or c.place.negated)
        ]
        classes = [among] * (not shared)
        for index in bits(among if shared else 0):
            classes.append(reduce(and_, (self.world.pair(trait, index)[0] | 1 << index for trait in shared[0]), among))
        return max(classes, key=int.bit_count, default=0)
