"""Uncertainty from resampling stories: the questions of one story share its luck, so they move together."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from vsqa_ml.data.labels import TYPES
from vsqa_ml.data.task import Gold, Question
from vsqa_ml.evaluation.metrics import METRICS, Predicted, Scores, agreement, scores_of

DRAWS = 2000
_BATCH = 100  # draws at a time, to bound the memory on 13,000 stories


def story_totals(
    questions: Sequence[Question], groups: Sequence[int], gold: Sequence[Gold], predicted: Predicted
) -> Any:
    """An array by story and type of (questions, exact matches, summed Jaccard), computed once and then resampled."""
    stories = {group: row for row, group in enumerate(dict.fromkeys(groups))}
    totals = np.zeros((len(stories), len(TYPES), 3))
    for question, group, right, given in zip(questions, groups, gold, predicted, strict=True):
        totals[stories[group], TYPES.index(question.q_type)] += (1, *agreement(right, given))
    return totals


def story_weights(stories: int, seed: int) -> Iterator[Any]:
    """Batches of bootstrap draws: how often each story is drawn."""
    random = np.random.default_rng(seed)
    for _ in range(DRAWS // _BATCH):
        yield random.multinomial(stories, np.full(stories, 1 / stories), size=_BATCH)


def shares(summed: Any) -> Any:
    """From totals by type to (exact match, Jaccard) by type; NaN for a type without questions."""
    with np.errstate(invalid="ignore", divide="ignore"):
        return summed[..., 1:] / summed[..., :1]


def scores_with_intervals(
    questions: Sequence[Question], groups: Sequence[int], gold: Sequence[Gold], predicted: Predicted, seed: int = 0
) -> Scores:
    """The metrics, with `intervals`: for each of them and for the mean, a 95% [low, high]."""
    return {
        **scores_of(questions, gold, predicted),
        "intervals": intervals(draws_of(questions, groups, gold, predicted, seed)),
    }


def draws_of(
    questions: Sequence[Question], groups: Sequence[int], gold: Sequence[Gold], predicted: Predicted, seed: int
) -> Any:
    totals = story_totals(questions, groups, gold, predicted)
    return np.concatenate([shares(np.tensordot(weights, totals, 1)) for weights in story_weights(len(totals), seed)])


def intervals(draws: Any) -> dict[str, Any]:
    found: dict[str, Any] = {
        q_type: {name: interval(draws[:, row, column]) for column, name in enumerate(METRICS[q_type])}
        for row, q_type in enumerate(TYPES)
    }
    primary = np.ma.masked_invalid(draws[:, :, 0])
    return {**found, "mean": interval(primary.mean(axis=1).filled(np.nan))}


def interval(values: Any) -> list[float] | None:
    values = values[~np.isnan(values)]
    return np.percentile(values, [2.5, 97.5]).tolist() if len(values) else None
