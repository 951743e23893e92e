"""Scoring a prediction file against its gold file."""

import warnings
from typing import Any

from vsqa_ml.data.pairing import predicted_answers
from vsqa_ml.data.task import Gold, Source, Task, load_predictions, load_task
from vsqa_ml.errors import InputError, VsqaWarning
from vsqa_ml.evaluation.metrics import Scores, final_scores, scores_of
from vsqa_ml.evaluation.reasoning_types import by_reasoning_type
from vsqa_ml.evaluation.resampling import draws_of, intervals
from vsqa_ml.evaluation.results import Evaluation


def evaluate(gold: Source, predictions: Source, seed: int = 0) -> Evaluation:
    """The official metrics as fractions, their 95% `intervals`, the `missing` answers, and `reasoning_types`.

    `predictions` is an answered document, or what `predict` returns.
    """
    return Evaluation(_evaluate(gold, predictions, seed)[0])


def evaluate_both(human: tuple[Source, Source], auto: tuple[Source, Source], seed: int = 0) -> dict[str, Scores]:
    """Each dataset's scores and the final ones."""
    (first, first_draws), (second, second_draws) = _evaluate(*human, seed), _evaluate(*auto, seed + 1)
    final = {**final_scores(first, second), "intervals": intervals((first_draws + second_draws) / 2)}
    return {"human": first, "auto": second, "final": final}


def gold_and_predicted(gold: Task, predictions: Task) -> tuple[list[Gold], list[Gold | None]]:
    predicted, given = predicted_answers(gold, predictions), gold.answers()
    if None in given and None not in predicted and any(given):
        raise InputError(f"{gold.name}: lacks answers that {predictions.name} has; are the arguments swapped?")
    answers = gold.gold()
    if missing := predicted.count(None):
        place = predictions.questions[predicted.index(None)].place
        counted = "1 answer is missing and counts" if missing == 1 else f"{missing:,} answers are missing and count"
        warnings.warn(f"{counted} as wrong, first at {place}", VsqaWarning, stacklevel=4)
    return answers, predicted


def _evaluate(gold: Source, predictions: Source, seed: int) -> tuple[Scores, Any]:
    task = load_task(gold)
    answers, predicted = gold_and_predicted(task, load_predictions(task, predictions))
    draws = draws_of(task.questions, task.question_groups(), answers, predicted, seed)
    scores = scores_of(task.questions, answers, predicted)
    scores |= {"intervals": intervals(draws), "missing": predicted.count(None)}
    return {**scores, "reasoning_types": by_reasoning_type(task, answers, predicted)}, draws
