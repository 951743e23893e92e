"""Three-valued truth: for each entity a condition is known to hold, known to fail, or open."""

from typing import NamedTuple

from vsqa_ml.reading.phrases.nouns import Noun
from vsqa_ml.reading.query import Condition, Description
from vsqa_ml.reading.scene import OPPOSITE, SIZES
from vsqa_ml.reasoning import positions
from vsqa_ml.reasoning.conventions import Conventions
from vsqa_ml.reasoning.matching import extreme_size, fit
from vsqa_ml.reasoning.steps import bits
from vsqa_ml.reasoning.world import World

Truth = tuple[int, int]  # the entities for which it holds, and those for which it fails
_COUNTING = ("exactly", "at_least", "at_most", "more", "fewer")


class Selection(NamedTuple):
    sure: int
    possible: int  # includes the sure ones


def counted(noun: Noun, sure: int, possible: int, only: bool = False) -> bool | None:
    """Whether a count known to lie between `sure` and `possible` is what the noun says; None if that is open."""
    number = noun.number or (2 if noun.quantifier == "many" else 1)
    quantifier = "exactly" if only and noun.quantifier not in _COUNTING else noun.quantifier
    least = {"at_most": 0, "fewer": 0, "more": number + 1}.get(quantifier, number)
    most = {"exactly": number, "at_most": number, "fewer": number - 1}.get(quantifier, possible + least)
    if least <= sure and possible <= most:
        return True
    return False if possible < least or sure > most else None


def is_universal(noun: Noun) -> bool:
    return noun.quantifier in ("all", "whole", "plural") or (noun.pointer and noun.number > 1)


def is_definite(noun: Noun) -> bool:
    """The question takes it for granted that there is one."""
    return not (noun.number or noun.asked or noun.quantifier or noun.head == "hole")


def is_counting(noun: Noun) -> bool:
    return not is_universal(noun) and (noun.number > 1 or noun.quantifier in (*_COUNTING, "many"))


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
            if self.scope != -1 and not noun.is_block and all(c.place.form != "inside" for c in description.conditions):
                if sure & self.scope or not lenient or noun.number:
                    sure, possible = sure & self.scope, possible & self.scope
        alike, allowed, open_to = sure, self.world.everything, self.world.everything
        for condition in description.conditions:
            yes, no = self.test(condition, (alike or possible) & allowed, restrictive=True)
            allowed, open_to = allowed & yes, open_to & ~no
        found = sure & allowed
        if not found and lenient:
            self.unmatched += is_definite(noun)
            found = self._closest(
                noun, (possible & allowed, resized & allowed, sure & open_to, nearest & allowed, sure)
            )
        if noun.superlative in SIZES:
            found = possible = extreme_size(noun.superlative, found, self.world)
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
            nearby |= self.world.fellows(index)
        return ambiguous & nearby or ambiguous

    def test_all(self, conditions: tuple[Condition, ...], among: int) -> Truth:
        yes, no = self.world.everything, 0
        for condition in conditions:
            holds, fails = self.test(condition, among)
            yes, no = yes & holds, no | fails
        return yes, no & ~yes

    def test(self, condition: Condition, among: int, restrictive: bool = False) -> Truth:
        """`among` are the entities of interest: "nhau" and a restrictive "trên cùng" compare within them."""
        place = condition.place
        if place.form == "same" and place.negated and not condition.anchors:
            return self._unlike(place.relations, among)
        if place.form == "has":
            yes, no = self._has(condition, among)
            return (self.world.everything & ~yes, yes) if place.negated else (yes, no)
        in_block = len(condition.anchors) == 1 and condition.anchors[0].noun.is_block and not among & self.world.blocks
        if in_block and place.form in ("edge", "corner", "extreme", "level", "middle"):  # "trên cùng của khối A"
            inside = sum(self.world.members[block] for block in bits(self.select(condition.anchors[0]).sure))
            yes, no = self.test(Condition(place._replace(negated=False)), among & inside, restrictive)
            yes, no = yes & inside, no | (self.world.everything & ~inside)
            no |= ~yes & self.world.everything if place.negated and place.form == "edge" else 0
        elif place.form == "middle" and condition.anchors:
            ends = [self.select(anchor).sure for anchor in condition.anchors]
            yes, no = positions.between(self.world, among, ends[0], ends[-1])
        elif condition.anchors and place.form not in ("extreme", "level", "arrangement"):
            yes, no = self._anchored(condition, among)
        elif place.mutual or place.form == "same":
            yes, no = self._mutual(place.relations, among)
        else:
            yes, no = positions.unanchored(self.world, place, among, restrictive)
            no = self.world.everything & ~yes if place.form == "edge" and place.negated else no
        if "unstated_touch_is_no" in self.conventions and (place.form == "edge" or "touching" in place.relations):
            no = self.world.everything & ~yes
        if place.negated:
            return self.world.everything & ~yes if "unproven_is_not" in self.conventions else no & ~yes, yes
        return yes, no & ~yes

    def _anchored(self, condition: Condition, among: int) -> Truth:
        truths = [self._against(condition, anchor, among) for anchor in condition.anchors]
        yes, no = truths[0]
        for holds, fails in truths[1:]:
            either = condition.either or condition.place.negated or condition.place.form == "inside"
            yes, no = (yes | holds, no & fails) if either else (yes & holds, no | fails)
        return yes, no

    def _against(self, condition: Condition, anchor: Description, among: int) -> Truth:
        world, place, noun = self.world, condition.place, anchor.noun
        chosen = self.select(anchor, lenient=place.form != "is")
        if place.form == "is" or (place.form == "inside" and not noun.is_block and noun.head != "hole"):
            return chosen.sure, world.everything & ~chosen.possible
        if place.form == "inside":
            inside = sum(world.members[block] for block in bits(chosen.sure))
            return inside, world.everything & ~inside
        pairs = self.pairs(condition, self.beside(chosen.sure, among) if is_definite(noun) else chosen.sure)
        if is_counting(noun):
            return self._count(noun, pairs, among)
        if is_universal(noun) or (noun.quantifier == "any" and "any_means_all" in self.conventions):
            return self._every(condition, pairs, chosen.sure)
        yes, no = 0, world.everything
        for holds, fails in pairs.values():
            yes, no = yes | holds, no & fails
        for index in bits(among & ~yes if "own_block_refutes" in self.conventions else 0):
            own = [fails for anchor, (_, fails) in pairs.items() if world.fellows(index) >> anchor & 1]
            no |= (bool(own) and all(fails >> index & 1 for fails in own)) << index
        for _, fails in self.pairs(condition, chosen.possible if not pairs else 0).values():
            no &= fails
        return yes, no

    def pairs(self, condition: Condition, anchors: int) -> dict[int, Truth]:
        """The condition's truth against each single anchor. Nothing is its own anchor."""
        place = condition.place
        relations = (*place.relations, "touching") if place.form == "edge" else place.relations
        truths = {}
        for anchor in bits(anchors):
            yes, no = self.world.everything if relations else 0, 0
            for relation in relations:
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

    def all_alike(self, conditions: tuple[Condition, ...], among: int) -> bool:
        """ "tất cả cùng màu" needs every pair, where "hai hình cùng màu" needs one."""
        shared = [
            relation
            for c in conditions
            if c.place.form == "same" and not c.anchors and not c.place.negated
            for relation in c.place.relations
        ]
        return all(
            not among & ~self.world.pair(trait, index)[0] & ~(1 << index) for trait in shared for index in bits(among)
        )

    def _has(self, condition: Condition, among: int) -> Truth:
        from vsqa_ml.reasoning.contents import has

        return has(self, condition, among & self.world.blocks)
