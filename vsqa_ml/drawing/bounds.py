"""Coordinates on two axes, known only by how far apart they must be. A bound that contradicts the rest is refused."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np


class Bound(NamedTuple):
    """On `axis`, the coordinate `later` exceeds `earlier` by at least `distance`, which may be negative."""

    axis: int
    earlier: int
    later: int
    distance: float


class Bounds:
    """For each axis, the least difference between every two coordinates, kept closed under addition."""

    def __init__(self, coordinates: int) -> None:
        unknown = np.full((coordinates, coordinates), -np.inf, np.float32)
        np.fill_diagonal(unknown, 0)
        self._least = [unknown, unknown.copy()]

    def least(self, axis: int, earlier: int, later: int) -> float:
        return self._least[axis].item(earlier, later)

    def imply(self, bounds: Sequence[Bound]) -> bool:
        return all(self._least[axis].item(earlier, later) >= distance for axis, earlier, later, distance in bounds)

    def add(self, bounds: Sequence[Bound]) -> bool:
        """Take all of the bounds, or none of them."""
        replaced: list[tuple[Any, Any, Any]] = []
        for axis, earlier, later, distance in bounds:
            table = self._least[axis]
            if table.item(later, earlier) + distance > 0:
                for changed, rows, before in reversed(replaced):
                    changed[rows] = before
                return False
            if table.item(earlier, later) < distance:
                # Only coordinates that are pushed further from `later` can be pushed further from anything.
                reach = table[:, earlier] + distance
                rows = (reach > table[:, later]).nonzero()[0]
                replaced.append((table, rows, before := table[rows]))
                table[rows] = np.maximum(before, reach[rows, None] + table[later])
        return True

    def ranges(self, axis: int, earlier: Any, later: Any) -> tuple[Any, Any]:
        """The least and the greatest differences, for arrays of coordinates."""
        return self._least[axis][earlier, later], -self._least[axis][later, earlier]

    def centred(self, axis: int, start: int, end: int) -> list[float]:
        """Each coordinate midway between its extremes, with `end` as near to `start` as it can be.

        The lowest and the highest placing both keep every bound, so their mean does too.
        """
        table = self._least[axis]
        return ((table[start] + table[start, end] - table[:, end]) / 2).tolist()
