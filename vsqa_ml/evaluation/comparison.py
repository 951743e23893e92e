"""Whether one prediction file beats another: a paired test whose unit is the story."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from vsqa_ml.data.labels import TYPES
from vsqa_ml.data.task import Source, load_predictions, load_task
from vsqa_ml.evaluation.metrics import METRICS, scores_of
from vsqa_ml.evaluation.resampling import draws_of, intervals, story_totals
from vsqa_ml.evaluation.results import Comparison
from vsqa_ml.evaluation.scoring import gold_and_predicted

_SWAPS = 10_000
_BATCH = 100  # swaps at a time, to bound the memory on 13,000 stories
_ROUNDING = 1e-12


def compare(gold: Source, a: Source, b: Source, seed: int = 0) -> Comparison:
    """For each metric of each type, and for `mean`: `a`, `b`, `difference` (b - a), its 95% `interval`, and `p`.

    The interval comes from resampling stories. `p` is two-sided: how often swapping the two systems' answers
    in random stories gives a difference at least as large. A type without questions has None throughout.
    """
    task = load_task(gold)
    questions, groups = task.questions, task.question_groups()
    answers, first = gold_and_predicted(task, load_predictions(task, a, "a"))
    _, second = gold_and_predicted(task, load_predictions(task, b, "b"))
    scores_a, scores_b = (scores_of(questions, answers, predicted) for predicted in (first, second))
    # One seed draws the same stories for both systems, which is what pairs them.
    draws_a, draws_b = (draws_of(questions, groups, answers, predicted, seed) for predicted in (first, second))
    totals_a, totals_b = (story_totals(questions, groups, answers, predicted) for predicted in (first, second))

    spans, counts = intervals(draws_b - draws_a), totals_a[:, :, 0].sum(axis=0)
    gains = (totals_b - totals_a)[:, :, 1:] / np.maximum(counts, 1)[:, None]  # each story's part of each difference

    def tested(of_a: float | None, of_b: float | None, interval: Any, parts: Any) -> dict[str, Any]:
        if of_a is None or of_b is None:
            return dict.fromkeys(("a", "b", "difference", "interval", "p"))
        return {"a": of_a, "b": of_b, "difference": of_b - of_a, "interval": interval, "p": _p_value(parts, seed)}

    result: dict[str, Any] = {}
    for row, q_type in enumerate(TYPES):
        result[q_type] = {
            name: tested(scores_a[q_type][name], scores_b[q_type][name], spans[q_type][name], gains[:, row, column])
            for column, name in enumerate(METRICS[q_type])
        }
        result[q_type]["questions"] = int(counts[row])
    return Comparison(
        result,
        mean=tested(scores_a["mean"], scores_b["mean"], spans["mean"], gains[:, :, 0].sum(axis=1)),
        stories=len(totals_a),
        different_answers=sum(own != other for own, other in zip(first, second, strict=True)),
    )


def _p_value(parts: Any, seed: int) -> float:
    """Swapping a story's answers flips the sign of its part. Ties count, so identical systems get 1."""
    parts = parts[np.abs(parts) > _ROUNDING]
    observed = abs(parts.sum()) - _ROUNDING
    return float(np.concatenate([np.abs(signs @ parts) >= observed for signs in _signs(len(parts), seed)]).mean())


def _signs(stories: int, seed: int) -> Iterator[Any]:
    """Every way of swapping where there are few; else a sample, with the observed way so that p is never 0."""
    if 2**stories <= _SWAPS:
        yield np.array(list(product((1.0, -1.0), repeat=stories)))
        return
    yield np.ones((1, stories))
    random = np.random.default_rng(seed)
    for _ in range(_SWAPS // _BATCH):
        yield random.choice((1.0, -1.0), (_BATCH, stories))
