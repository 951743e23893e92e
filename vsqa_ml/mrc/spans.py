"""From the chances of candidate spans to the one to answer with."""

from dataclasses import dataclass

import numpy as np

from vsqa_ml.mrc.matching import Match
from vsqa_ml.mrc.words import Words

LONGEST_SPAN = 60  # words
HOPELESS = 20.0  # a span whose log probability is this far below the best is dropped


@dataclass(frozen=True, slots=True)
class Choice:
    """The answer, as its first and last word among those of `match`."""

    match: Match
    first: int
    last: int
    expected_f1: float
    chance: float
    sentence_chance: float

    @property
    def characters(self) -> tuple[int, int]:
        return int(self.match.words.starts[self.first]), int(self.match.words.ends[self.last])


def every_span(count: int) -> tuple[np.ndarray, np.ndarray]:
    """The first and last words of the spans of a sentence."""
    firsts, extents = np.indices((count, min(count, LONGEST_SPAN))).reshape(2, -1)
    fits = firsts + extents < count
    return firsts[fits], (firsts + extents)[fits]


def edge_penalties(words: Words) -> np.ndarray:
    """An answer neither begins nor ends with a pause, unless the sentence has nothing else."""
    return -2 * HOPELESS * words.classed("comma", "stop", "colon")


def likeliest(scores: np.ndarray, most: int) -> np.ndarray:
    hopeful = np.flatnonzero(scores > scores.max() - HOPELESS)
    return hopeful[np.argsort(-scores[hopeful], kind="stable")[:most]]


def expected_f1(words: Words, firsts: np.ndarray, lasts: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """Of each span, by syllables. Choosing by it hedges between likely spans that overlap."""
    offsets = np.concatenate([[0], np.cumsum(words.sizes)])
    starts, ends = offsets[firsts], offsets[lasts + 1]
    shared = np.maximum(np.minimum(ends[:, None], ends) - np.maximum(starts[:, None], starts), 0)
    return (2 * shared / np.maximum((ends - starts)[:, None] + ends - starts, 1)) @ chances
