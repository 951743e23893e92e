"""Folds for every task's cross-validation."""

from collections import Counter
from collections.abc import Hashable, Iterable
from random import Random


def assign_folds(groups: Iterable[Hashable], folds: int, seed: int | None = None) -> list[int]:
    """A fold for each member. A group (a story, an article, an item's id) is never split.

    With a seed, the groups are shuffled and dealt out in turn. Without, they go largest first to the smallest fold.
    """
    members = list(groups)
    if seed is None:
        dealt = Counter(members).most_common()
    else:
        dealt = [(group, 1) for group in dict.fromkeys(members)]
        Random(int(seed)).shuffle(dealt)
    sizes, fold_of = [0] * folds, {}
    for group, size in dealt:
        fold_of[group] = sizes.index(min(sizes))
        sizes[fold_of[group]] += size
    return [fold_of[group] for group in members]
