"""What the stages minimise: the negative log likelihood of the gold rows, with one block of rows to a question."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy.special import expit

_APART = 1e4  # added per block, so that a running log-sum forgets the blocks before


@dataclass(frozen=True, slots=True)
class Block:
    """The rows of one question, and for each a 0 or 1 per score."""

    rows: np.ndarray
    targets: np.ndarray


class Objective:
    """Each row is true or false by itself; scores are log odds."""

    # For each score of a row, how many times more the loss curves than it would for a row by itself.
    STIFFNESS: ClassVar[tuple[float, ...]] = (1,)

    def __init__(self, blocks: list[Block]) -> None:
        self.targets = np.concatenate([block.targets for block in blocks]).reshape(-1, len(self.STIFFNESS))
        self.sizes = np.array([len(block.rows) for block in blocks])
        self.firsts = np.cumsum(self.sizes) - self.sizes

    def chances(self, scores: np.ndarray) -> tuple[float, np.ndarray]:
        """The log of the normaliser, and each target's probability."""
        return np.logaddexp(0, scores).sum(), expit(scores)

    def loss(self, scores: np.ndarray) -> tuple[float, np.ndarray]:
        """With its gradient."""
        normaliser, chances = self.chances(scores)
        return normaliser - (scores * self.targets).sum(), chances - self.targets

    def derivatives(self, scores: np.ndarray, _: object) -> tuple[np.ndarray, np.ndarray]:
        """The first and second, as LightGBM asks for them."""
        chances = self.chances(scores.reshape(self.targets.shape))[1]
        curvature = (chances * (1 - chances) + 1e-6) * self.STIFFNESS
        return (chances - self.targets).reshape(scores.shape), curvature.reshape(scores.shape)

    def _spread(self, by_block: np.ndarray) -> np.ndarray:
        return np.repeat(by_block, self.sizes, axis=0)


class OneRow(Objective):
    """One row of each block is true. The softmax of the scores is a probability, unlike LightGBM's own rankers'."""

    def chances(self, scores: np.ndarray) -> tuple[float, np.ndarray]:
        normalisers = np.logaddexp.reduceat(scores, self.firsts)
        return normalisers.sum(), np.exp(scores - self._spread(normalisers))


class OneSpan(Objective):
    """One run of rows in each block is true: a conditional random field, scored as in `span_ends`."""

    STIFFNESS = (1, 1, 6)  # neighbouring words enter and leave the answer together

    def chances(self, scores: np.ndarray) -> tuple[float, np.ndarray]:
        opening, closing = span_ends(scores)
        level = self._spread(opening[self.firsts])  # cancels in every span, and keeps the sums small
        opening, closing = opening - level, closing + level
        apart = self._spread(_APART * np.arange(len(self.sizes)))
        opened = np.logaddexp.accumulate(opening + apart) - apart
        closed = np.logaddexp.accumulate((closing - apart)[::-1])[::-1] + apart
        normalisers = np.logaddexp.reduceat(opened + closing, self.firsts)
        first, last = np.exp([opening + closed, opened + closing] - self._spread(normalisers))
        inside = np.cumsum(first - last) + last
        inside -= self._spread((inside - first)[self.firsts])  # rounding, carried over from the blocks before
        return normalisers.sum(), np.column_stack([first, last, inside.clip(0, 1)])


def span_ends(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A word scores as the first, as the last and as any word of a span: i to j has `opening[i] + closing[j]`."""
    first, last, inside = scores.T
    total = np.cumsum(inside)
    return first - total + inside, last + total


def log_softmax(scores: np.ndarray) -> np.ndarray:
    return scores - np.logaddexp.reduce(scores)
