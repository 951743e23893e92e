"""Datasets label the same text differently. Each habit is a named switch; with none on, the reasoner is plain logic."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from vsqa_ml.errors import InputError, suggestion

Conventions = frozenset[str]
LOGIC: Conventions = frozenset()

_ALL = ("YN", "FR", "FB", "CO")


class Convention(NamedTuple):
    meaning: str
    affects: tuple[str, ...] = _ALL  # the question types that it applies to
    shapes_world: bool = False  # changes the closure, not only how a query is judged


# Models store these names, so a name keeps its meaning for good.
CONVENTIONS = {
    "edges_only_opposite": Convention("An edge gives a direction only against the opposite edge.", shapes_world=True),
    "opposite_edges_far": Convention("Objects on opposite edges of a block are far apart.", shapes_world=True),
    "blocks_far": Convention("Objects of different blocks are far apart.", shapes_world=True),
    "far_carries": Convention("What is far stays far further along the same direction.", shapes_world=True),
    "chains_far": Convention("Two steps in one direction are far.", shapes_world=True),
    "neighbours_align": Convention("Objects related on one axis only are level on the other.", ("YN",), True),
    "far_needs_distances": Convention("Far is inferred only in stories that speak of distance.", shapes_world=True),
    "touching_is_near": Convention("Objects that touch are near.", shapes_world=True),
    "on_touches": Convention("A bare 'nằm trên' means resting on.", shapes_world=True),
    "distances_never_refute": Convention("Near, far and touching do not refute one another.", shapes_world=True),
    "anchors_in_block": Convention("In 'has an X above a Y', Y lies in the same block.", ("YN", "FB")),
    "another_in_block": Convention("In 'has an X above another', the other lies in the same block.", ("YN", "FB")),
    "nearest_match": Convention("A description that fits nothing means its nearest match.", ("YN", "FR", "CO")),
    "ambiguous_means_any": Convention("An ambiguous description has no bias to the nearby block."),
    "unproven_is_not": Convention("'Not near' holds wherever 'near' does not follow.", ("YN", "FB", "CO")),
    "own_block_refutes": Convention("An open claim about 'a Y' is No if the own block's Y refute it.", ("YN",)),
    "unproven_all_is_no": Convention("A claim about all that does not follow is No.", ("YN",)),
    "unknown_is_no": Convention("What does not follow is No rather than DK.", ("YN",)),
    "unstated_touch_is_no": Convention("An object not said to touch something does not.", ("YN",)),
    "one_anchor_for_all": Convention("'All X are above a Y' needs one Y for all.", ("YN",)),
    "self_refutes_all": Convention("Under 'all', an object compared with itself is a counterexample.", ("YN", "CO")),
    "symmetric_refutes_all": Convention("Under 'all', a near, far or touching pair is a counterexample.", ("YN",)),
    "any_means_all": Convention("'bất kỳ' before an anchor means every one.", ("YN", "CO", "FB")),
    "has_all_in_story": Convention("'Has all X above a Y' means every such X of the story.", ("FB",)),
    "fullest_pair": Convention("FR between ambiguous descriptions takes the pair of which most is known.", ("FR",)),
}


@cache
def applying_to(q_type: str, conventions: Conventions) -> Conventions:
    return frozenset(name for name in conventions if q_type in CONVENTIONS[name].affects)


def checked_conventions(names: Iterable[str]) -> Conventions:
    if unknown := sorted(set(names) - CONVENTIONS.keys()):
        hint = suggestion(unknown[0], CONVENTIONS) or f"; the conventions are {', '.join(CONVENTIONS)}"
        raise InputError(f"unknown convention {unknown[0]!r}{hint}")
    return frozenset(names)
