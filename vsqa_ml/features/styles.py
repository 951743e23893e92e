"""Writers label by their own conventions. A story's words tell which writer's to apply."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from vsqa_ml.reasoning.conventions import Conventions

_TERM = re.compile(r"[^\W_]+|[^\w\s]")


def terms_of(text: str) -> set[str]:
    """Syllables and marks, alone and in pairs. Models store weights for these, so they must not change."""
    single = _TERM.findall(text.lower())
    return {*single, *map(" ".join, pairwise(single))}


@dataclass(frozen=True)
class Styles:
    """A linear classifier over the terms that a story has. Each sequence has one entry for each style."""

    conventions: Sequence[Conventions]
    intercepts: Sequence[float]
    weights: Mapping[str, Sequence[float]]

    def scores(self, terms: set[str]) -> list[float]:
        found = (self.weights[term] for term in sorted(self.weights.keys() & terms))
        return list(map(sum, zip(self.intercepts, *found, strict=True)))

    def of(self, text: str) -> int:
        scores = self.scores(terms_of(text))
        return scores.index(max(scores))

    def markers(self, style: int, count: int = 5) -> list[str]:
        """The terms that speak most for a style."""
        telling = (term for term, weights in self.weights.items() if weights[style] == max(weights) > 0)
        return sorted(telling, key=lambda term: (-self.weights[term][style], term))[:count]
