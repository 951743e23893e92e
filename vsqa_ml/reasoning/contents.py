"""What blocks have: some, all, only, so many, or the most."""

from typing import Protocol, Self

from vsqa_ml.reading.meaning import Condition, Description, Noun, Place
from vsqa_ml.reasoning.conventions import Conventions
from vsqa_ml.reasoning.matching import fit
from vsqa_ml.reasoning.quantifiers import Selection, Truth, counted, every, is_counting, outnumbers, some
from vsqa_ml.reasoning.steps import bits
from vsqa_ml.reasoning.world import World


class Selector(Protocol):
    world: World
    conventions: Conventions
    three_valued: bool

    def select(self, description: Description, lenient: bool = True) -> Selection: ...
    def confined(self, scope: int) -> Self: ...
    def alike(self, conditions: tuple[Condition, ...], among: int) -> int: ...


def has(judge: Selector, condition: Condition, holders: int) -> Truth:
    """The holders known to have what the condition's anchors describe, and those known not to."""
    yes = no = 0
    shared: dict[int, Selection] = {}
    is_only = "only" in condition.place.marks or any("only" in anchor.noun.marks for anchor in condition.anchors)
    # Denied, "không có X và Y" means that it has neither.
    either = condition.either or (condition.place.negated and condition.anchors[0].noun.quantifier != "whole")
    for holder in bits(holders):
        members = judge.world.contents(holder)
        chosen = [
            _select(judge, anchor, members, shared, "within" in condition.place.marks) for anchor in condition.anchors
        ]
        verdicts = [_verdict(judge, condition, *pair, members) for pair in zip(condition.anchors, chosen, strict=True)]
        verdict = some(verdicts) if either else every(verdicts)
        if is_only and not _only_counts(condition):
            verdict = every([verdict, _covers(members, *chosen)])
        yes, no = yes | (verdict is True) << holder, no | (verdict is False) << holder
    return yes, no


def variety(world: World, place: Place, members: int) -> bool | None:
    """ "có đủ ba màu": how many values of a trait some objects have between them."""
    trait, number, quantifier = place.relations
    values = [getattr(world.scene.entities[index], trait) for index in bits(members)]
    known = len(set(values) - {""})
    return counted(Noun(number=int(number), quantifier=quantifier), known, known + values.count(""))


def _select(
    judge: Selector, anchor: Description, members: int, shared: dict[int, Selection], is_local: bool
) -> Selection:
    """What a description means from inside one block. Most mean the same from every block, so that is kept."""
    is_local |= any("mutual" in c.place.marks or c.place.form in ("same", "variety") for c in anchor.conditions)
    if "another_in_block" in judge.conventions:
        is_local = is_local or any(other.noun.other for condition in anchor.conditions for other in condition.anchors)
    if anchor.conditions and (is_local or "anchors_in_block" in judge.conventions or _compares_within(anchor)):
        return judge.confined(members).select(anchor, lenient=False)
    if id(anchor) not in shared:
        shared[id(anchor)] = judge.select(anchor, lenient=False)
    return shared[id(anchor)]


def _compares_within(anchor: Description) -> bool:
    """ "tất cả các hình còn lại" are the block's other objects."""
    others = [other.noun for condition in anchor.conditions for other in condition.anchors]
    return any(
        noun.other == "rest" or "local" in noun.marks or (noun.other and noun.quantifier in ("all", "plural"))
        for noun in others
    )


def _verdict(
    judge: Selector, condition: Condition, anchor: Description, chosen: Selection, members: int
) -> bool | None:
    noun, world = anchor.noun, judge.world
    if noun.standard:
        other = fit(noun.standard, world).sure
        other = (
            chosen.sure & sum(world.members[block] for block in bits(other))
            if other & world.blocks
            else other & members
        )
        return outnumbers(noun, chosen.sure & members, other)
    if noun.degree in ("many", "few"):
        counts = [(chosen.sure & world.members[block]).bit_count() for block in bits(world.blocks)]
        return (chosen.sure & members).bit_count() == (max if noun.degree == "many" else min)(counts)
    if noun.quantifier == "all" and noun.number and not anchor.conditions:  # "có tất cả sáu hình vuông"
        return (chosen.sure & members).bit_count() == noun.number
    if noun.quantifier == "all" or any(inner.each for inner in anchor.conditions):
        return _has_all(judge, condition, anchor, chosen, members)
    if "either" not in noun.marks and not all(fit(each, world).sure & chosen.sure & members for each in noun.variants):
        return False
    sure, possible = (judge.alike(anchor.conditions, found & members).bit_count() for found in chosen)
    if not judge.three_valued:
        possible = sure if is_counting(noun) else possible  # FB and CO count only what follows
    return counted(noun, sure, possible, _is_exact(condition, anchor))


def _is_exact(condition: Condition, anchor: Description) -> bool:
    """ "chỉ có hai hình tròn", "gồm ba viên" and "có bốn vật" give the whole count; "có hai hình tròn" the least."""
    noun, marks = anchor.noun, condition.place.marks
    is_census = noun.number > 1 and (not noun.has_traits or "consists" in marks) and not anchor.conditions
    return is_census or (noun.number > 0 and ("only" in marks or "only" in noun.marks))


def _has_all(
    judge: Selector, condition: Condition, anchor: Description, chosen: Selection, members: int
) -> bool | None:
    """ "có tất cả hình tròn" holds every circle of the story; "mọi hình tròn đều ..." speaks of its own."""
    said = next((at for at, inner in enumerate(anchor.conditions) if inner.each), None)
    if said is None and (not anchor.conditions or "has_all_in_story" in judge.conventions):
        return bool(chosen.sure) and not chosen.sure & ~members
    whole = anchor._replace(conditions=anchor.conditions[: said or 0])
    own = judge.select(whole, lenient=False).sure & members
    if not own or judge.alike(anchor.conditions, own) != own:
        return False
    return every(
        [counted(anchor.noun, own.bit_count(), own.bit_count(), _is_exact(condition, whole)), _covers(own, chosen)]
    )


def _only_counts(condition: Condition) -> bool:
    """ "chỉ có một hình tròn" limits the count; "chỉ có hình tròn" excludes other things."""
    noun = condition.anchors[0].noun
    return len(condition.anchors) == 1 and (noun.number > 0 or is_counting(noun)) and not noun.variants


def _covers(members: int, *chosen: Selection) -> bool | None:
    sure = possible = 0
    for selection in chosen:
        sure, possible = sure | selection.sure, possible | selection.possible
    return True if not members & ~sure else False if members & ~possible else None
