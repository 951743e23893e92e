"""A logistic model on a few features, which trees on 150 questions could only approach in steps."""

from math import log
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from vsqa_ml.features.blend import GROUP
from vsqa_ml.features.table import is_custom
from vsqa_ml.models.head import Examples

# The rules' other verdicts, and doubts about their own. Other counts are left to trees, which do not run wild on a
# story unlike those of training.
_VERDICTS = ("support", "other_reading", "plain_logic", "flipped_", "as_style_", "rule_by_")
_MOST_TERMS = 16
_TRIED = 4
_PROOF = 12.0  # deviance that a feature must remove, beyond what the best of so many would by chance
_BLEND_PROOF = 4.0  # a system that was offered for blending is presumed to know something
_RIDGE = 0.1  # on a feature's weight, in standard deviations
_START_RIDGE = 0.5
_STEPS = 30


class Linear(NamedTuple):
    scale: float  # of the starting scores
    offsets: Any  # for each row of the starting scores
    weights: dict[str, float]
    gains: dict[str, float]


def fit_linear(examples: Examples, start: Any, kinds: int) -> Linear | None:
    """Forward selection: a feature enters only by a likelihood ratio test, so a useless one changes nothing."""
    columns = [at for at, name in enumerate(examples.names) if _is_candidate(name)]
    if not columns:
        return None
    table, weights = examples.rows[:, columns].astype(float).tocsc(), examples.weights
    means = table.T @ weights / weights.sum()
    spreads = np.sqrt(np.maximum(table.power(2).T @ weights / weights.sum() - means**2, 0))
    is_open = spreads > 1e-6 * np.abs(means)
    is_blend = np.array([examples.names[column].startswith(GROUP) for column in columns])
    proofs = np.where(is_blend, _BLEND_PROOF, _PROOF + 2 * log(len(columns)))

    design = np.column_stack([start, examples.said[:, None] == np.arange(kinds)])
    coefficients, loss = _newton(examples, start, design, np.zeros(1 + kinds))
    gains: dict[int, float] = {}
    while len(gains) < _MOST_TERMS and is_open.any():
        promise = _score_tests(examples, expit(start + design @ coefficients), design, table) * is_open / proofs
        trials = []
        for at in np.argsort(-promise, kind="stable")[:_TRIED]:
            if promise[at] > 0.5:
                wider = np.column_stack([design, (table[:, [at]].toarray().ravel() - means[at]) / spreads[at]])
                trials.append((at, wider, *_newton(examples, start, wider, np.append(coefficients, 0))))
        best = min(trials, key=lambda trial: round(trial[3] + proofs[trial[0]], 6), default=None)
        if best is None or loss - best[3] < proofs[best[0]]:
            break
        gains[best[0]], is_open[best[0]] = loss - best[3], False
        _, design, coefficients, loss = best
    if not gains:
        return None
    names, slopes = [examples.names[columns[at]] for at in gains], coefficients[1 + kinds :] / spreads[list(gains)]
    offsets = coefficients[1 : 1 + kinds] - slopes @ means[list(gains)]
    by_name = [dict(zip(names, map(float, values), strict=True)) for values in (slopes, gains.values())]
    return Linear(1 + coefficients[0], offsets, *by_name)


def _is_candidate(name: str) -> bool:
    return is_custom(name) or (name.startswith("evidence.") and name.partition(".")[2].startswith(_VERDICTS))


def _score_tests(examples: Examples, chances: Any, design: Any, table: Any) -> Any:
    """For every column at once, roughly the deviance that it would remove."""
    curvature = examples.weights * chances * (1 - chances)
    shared = table.T @ (design * curvature[:, None])
    explained = np.linalg.solve((design.T * curvature) @ design + _RIDGE * np.eye(design.shape[1]), shared.T).T
    whole = table.power(2).T @ curvature
    residuals = examples.weights * (examples.targets - chances)
    slopes = table.T @ residuals - explained @ (design.T @ residuals)
    return slopes**2 / np.maximum(whole - (shared * explained).sum(axis=1), 1e-9 * whole + 1e-300)


def _newton(examples: Examples, start: Any, design: Any, coefficients: Any) -> tuple[Any, float]:
    """Ridge logistic regression from an offset, which scikit-learn's does not take."""
    ridge = np.where(np.arange(len(coefficients)) == 0, _START_RIDGE, _RIDGE)

    def loss_of(trial: Any) -> float:
        return examples.deviance(start + design @ trial) + float(ridge @ trial**2)

    loss = loss_of(coefficients)
    for _ in range(_STEPS):
        chances = expit(start + design @ coefficients)
        gradient = design.T @ (examples.weights * (examples.targets - chances)) - ridge * coefficients
        step = np.linalg.solve(
            (design.T * (examples.weights * chances * (1 - chances))) @ design + np.diag(ridge), gradient
        )
        while (lower := loss_of(coefficients + step)) > loss + 1e-9:
            step = step / 2
        coefficients, fall, loss = coefficients + step, loss - lower, lower
        if fall < 1e-4:
            break
    return coefficients, loss
