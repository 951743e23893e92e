"""The official metrics. Answers are compared as sets; a missing answer is wrong."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from statistics import fmean
from typing import Any

from vsqa_ml.data.labels import TYPES, Answer, Label
from vsqa_ml.data.task import Gold, Question

METRICS = {"YN": ("accuracy",), "FR": ("exact_match", "jaccard"), "FB": ("exact_match", "jaccard"), "CO": ("accuracy",)}
PRIMARY = {q_type: names[0] for q_type, names in METRICS.items()}

Predicted = Sequence[Collection[Label] | None]
Scores = dict[str, Any]


def agreement(gold: Gold, predicted: Collection[Label] | None) -> tuple[float, float]:
    """Exact match and Jaccard for one question. Two empty sets match."""
    if predicted is None:
        return 0.0, 0.0
    union = gold.union(predicted)
    return float(gold == set(predicted)), len(gold.intersection(predicted)) / len(union) if union else 1.0


def scores_of(questions: Sequence[Question], gold: Sequence[Gold], predicted: Predicted) -> Scores:
    """Fractions by type, and `mean`: the mean of the primary metrics of the types that are there."""
    by_type: dict[str, list[tuple[float, float]]] = {q_type: [] for q_type in TYPES}
    for question, right, given in zip(questions, gold, predicted, strict=True):
        by_type[question.q_type].append(agreement(right, given))
    scores: Scores = {}
    for q_type, rows in by_type.items():
        values: list[float | None] = [fmean(column) for column in zip(*rows, strict=True)] or [None, None]
        scores[q_type] = {**dict(zip(METRICS[q_type], values, strict=False)), "questions": len(rows)}
    return {**scores, "mean": _mean(scores)}


def final_scores(human: Scores, auto: Scores) -> Scores:
    """Each final metric is the mean of the two datasets'."""
    scores: Scores = {}
    for q_type, names in METRICS.items():
        pairs = {name: (human[q_type][name], auto[q_type][name]) for name in names}
        scores[q_type] = {name: None if None in pair else fmean(pair) for name, pair in pairs.items()}
        scores[q_type]["questions"] = human[q_type]["questions"] + auto[q_type]["questions"]
    return {**scores, "mean": _mean(scores)}


def _mean(scores: Mapping[str, Any]) -> float | None:
    primary = [scores[q_type][name] for q_type, name in PRIMARY.items() if scores[q_type][name] is not None]
    return fmean(primary) if primary else None


def most_frequent(trained: Sequence[Question], gold: Sequence[Gold], asked: Sequence[Question]) -> list[Answer]:
    """For each asked question, the training data's most frequent answer of its type."""
    counts: dict[str, Counter[tuple[Label, ...]]] = {q_type: Counter() for q_type in TYPES}
    for question, answer in zip(trained, gold, strict=True):
        counts[question.q_type][tuple(sorted(answer, key=str))] += 1
    usual = {q_type: counter.most_common(1)[0][0] if counter else () for q_type, counter in counts.items()}
    return [[label for label in usual[question.q_type] if label in question.labels] for question in asked]
