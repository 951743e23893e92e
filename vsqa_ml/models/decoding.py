"""From each label's log odds to the likeliest legal answer."""

from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from vsqa_ml.data.labels import FR_UNKNOWN, YN_LABELS, Answer, Label

# Never left with right, above with below, or far with near or touching; DK stands alone.
FR_SETS = [
    across + upright + distance or [FR_UNKNOWN]
    for across, upright, distance in product(([], [0], [1]), ([], [2], [3]), ([], [4], [5], [6], [4, 6]))
]
_FR_MEMBERS = np.array([[label in labels for label in range(8)] for labels in FR_SETS], float)


class Decision(NamedTuple):
    answer: Answer
    confidence: float  # the probability that the whole answer is right
    probabilities: tuple[float, ...]  # for each label, that it belongs to the answer
    read: bool = True
    doubtful: bool = False  # it was read, but perhaps wrongly


def decode(q_type: str, labels: Sequence[Label], scores: Any, no_dk: bool = False) -> Decision:
    scores = np.clip(scores, -30, 30)
    chances = 1 / (1 + np.exp(-scores))
    if q_type == "FB":
        chosen = [label for label, score in zip(labels, scores, strict=True) if score > 0]
        return Decision(chosen, float(np.maximum(chances, 1 - chances).prod()), tuple(chances.tolist()))
    if q_type == "FR":
        totals = _FR_MEMBERS @ scores
        weights = np.exp(totals - totals.max())
        best = FR_SETS[int(totals.argmax())]
        # Labels err together, so the doubt about the least sure one is the better guide to the whole.
        certain = np.where(_FR_MEMBERS[totals.argmax()] > 0, chances, 1 - chances)
        confidence = min(float(weights.max() / weights.sum()), float(certain.min()))
        return Decision(list(best), confidence, tuple(chances.tolist()))
    if no_dk and q_type == "YN":
        chances[YN_LABELS.index("DK")] = 0
    chances /= chances.sum()
    return Decision([labels[int(chances.argmax())]], float(chances.max()), tuple(chances.tolist()))
