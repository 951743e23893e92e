"""Random choices that come out the same on every Python."""

import random
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Built on `random()` alone: Python promises a stable sequence for that, but not for `choice` or `shuffle`."""

    def __init__(self, seed: str) -> None:
        source = random.Random()
        source.seed(seed, version=2)
        self._roll = source.random

    def chance(self, probability: float) -> bool:
        return self._roll() < probability

    def between(self, low: int, high: int) -> int:
        """Both ends included."""
        return low + int(self._roll() * (high - low + 1))

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._roll() * len(options))]

    def one_of(self, *options: T) -> T:
        return options[int(self._roll() * len(options))]

    def weighted(self, weights: Mapping[T, int]) -> T:
        remaining = int(self._roll() * sum(weights.values()))
        for option, weight in weights.items():
            if remaining < weight:
                return option
            remaining -= weight
        raise ValueError("nothing to choose from")

    def shuffled(self, options: Iterable[T]) -> list[T]:
        return sorted(options, key=lambda _: self._roll())

    def two(self, options: Sequence[T]) -> tuple[T, T]:
        """Two options from different positions."""
        first = self.between(0, len(options) - 1)
        return options[first], options[(first + self.between(1, len(options) - 1)) % len(options)]
