"""Confusion matrices, also for the types whose answers are sets."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import product
from typing import Any

from vsqa_ml.data.labels import CO_NAMES, FR_NAMES, TYPES, YN_LABELS, Label
from vsqa_ml.data.task import Gold, Question

_NAMES = {"YN": YN_LABELS, "FR": FR_NAMES, "FB": ("chosen", "left out"), "CO": CO_NAMES}
_NO_LABEL = "nothing"

Cell = tuple[int, int]  # the gold row and the predicted column


def cells_of(question: Question, gold: Gold, predicted: Collection[Label]) -> list[Cell]:
    """FB counts each block. Otherwise a missed label pairs with each wrongly given one, or with "nothing"."""
    labels = question.labels
    if question.q_type == "FB":
        return [(int(label not in gold), int(label not in predicted)) for label in labels]
    right, given = ({labels.index(label) for label in answer} for answer in (gold, predicted))
    hits, nothing = [(at, at) for at in sorted(right & given)], [len(labels)]
    if right == given:
        return hits
    return hits + list(product(sorted(right - given) or nothing, sorted(given - right) or nothing))


def matrices(answered: Iterable[tuple[Question, Gold, Collection[Label]]]) -> dict[str, dict[str, Any]]:
    """For each type that was asked, its labels and its counts by gold row and predicted column."""
    counts: dict[str, Counter[Cell]] = {q_type: Counter() for q_type in TYPES}
    for question, gold, predicted in answered:
        counts[question.q_type].update(cells_of(question, gold, predicted))
    return {q_type: _matrix(_NAMES[q_type], cells) for q_type, cells in counts.items() if cells}


def _matrix(names: tuple[str, ...], cells: Counter[Cell]) -> dict[str, Any]:
    labels = [*names, _NO_LABEL] if any(len(names) in cell for cell in cells) else list(names)
    places = range(len(labels))
    return {"labels": labels, "counts": [[cells[row, column] for column in places] for row in places]}
