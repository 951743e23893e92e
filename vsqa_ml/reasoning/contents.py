"""What blocks have: some, all, only, so many, or the most."""

from vsqa_ml.reading.query import Condition, Description
from vsqa_ml.reasoning.steps import bits
from vsqa_ml.reasoning.truth import Judge, Selection, Truth, counted, is_counting


def has(judge: Judge, condition: Condition, blocks: int) -> Truth:
    """The blocks known to have what the condition's anchors describe, and those known not to."""
    yes = no = 0
    shared: dict[int, Selection] = {}
    for block in bits(blocks):
        members = judge.world.members[block]
        chosen = [_select(judge, anchor, members, shared) for anchor in condition.anchors]
        verdicts = [
            _verdict(judge, condition, anchor, selection, members)
            for anchor, selection in zip(condition.anchors, chosen, strict=True)
        ]
        if condition.only and not _only_counts(condition):
            verdicts.append(_covers(members, *chosen))
        # Denied, "không có X và Y" means that it has neither.
        either = condition.either or (condition.place.negated and condition.anchors[0].noun.quantifier != "whole")
        holds, fails = (any, all) if either and not condition.only else (all, any)
        yes |= holds(verdict is True for verdict in verdicts) << block
        no |= fails(verdict is False for verdict in verdicts) << block
    return yes, no


def _select(judge: Judge, anchor: Description, members: int, shared: dict[int, Selection]) -> Selection:
    """What a description means from inside one block. Most mean the same from every block, so that is kept."""
    is_local = anchor.noun.superlative or any(c.place.mutual or c.place.form == "same" for c in anchor.conditions)
    if "another_in_block" in judge.conventions:
        is_local = is_local or any(other.noun.other for condition in anchor.conditions for other in condition.anchors)
    if anchor.conditions and (is_local or "anchors_in_block" in judge.conventions or _compares_within(anchor)):
        return Judge(judge.world, judge.conventions, judge.hole, members).select(anchor, lenient=False)
    if id(anchor) not in shared:
        shared[id(anchor)] = judge.select(anchor, lenient=False)
    return shared[id(anchor)]


def _compares_within(anchor: Description) -> bool:
    """ "tất cả các hình còn lại" are the block's other objects."""
    others = [other.noun for condition in anchor.conditions for other in condition.anchors]
    return any(noun.other == "rest" or (noun.other and noun.quantifier in ("all", "plural")) for noun in others)


def _verdict(judge: Judge, condition: Condition, anchor: Description, chosen: Selection, members: int) -> bool | None:
    noun = anchor.noun
    if noun.superlative in ("many", "few"):
        counts = [(chosen.sure & judge.world.members[block]).bit_count() for block in bits(judge.world.blocks)]
        return (chosen.sure & members).bit_count() == (max if noun.superlative == "many" else min)(counts)
    if noun.quantifier == "all" or any(inner.each for inner in anchor.conditions):
        return _has_all(judge, anchor, chosen, members)
    sure, possible = ((found & members).bit_count() for found in chosen)
    if not judge.three_valued:
        possible = sure if is_counting(noun) or condition.only else possible  # FB and CO count only what follows
    return counted(noun, sure, possible, condition.only and noun.number > 0 and len(condition.anchors) == 1)


def _has_all(judge: Judge, anchor: Description, chosen: Selection, members: int) -> bool | None:
    """ "có tất cả hình tròn" holds every circle of the story; "mọi hình tròn đều ..." speaks of its own."""
    said = next((at for at, inner in enumerate(anchor.conditions) if inner.each), None)
    if said is None and (not anchor.conditions or "has_all_in_story" in judge.conventions):
        return bool(chosen.sure) and not chosen.sure & ~members
    own = judge.select(anchor._replace(conditions=anchor.conditions[: said or 0]), lenient=False).sure & members
    if not judge.all_alike(anchor.conditions, own):
        return False
    return bool(own) and own.bit_count() >= anchor.noun.number and _covers(own, chosen)


def _only_counts(condition: Condition) -> bool:
    """ "chỉ có một hình tròn" limits the count; "chỉ có hình tròn" excludes other things."""
    noun = condition.anchors[0].noun
    return len(condition.anchors) == 1 and (noun.number > 0 or is_counting(noun))


def _covers(members: int, *chosen: Selection) -> bool | None:
    sure = possible = 0
    for selection in chosen:
        sure, possible = sure | selection.sure, possible | selection.possible
    return True if not members & ~sure else False if members & ~possible else None
