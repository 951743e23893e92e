"""A log-linear model. It can weigh thousands of rare words and combinations, which trees cannot on little data."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.optimize import minimize

from vsqa_ml.mrc.matching import is_category, is_form
from vsqa_ml.mrc.objectives import Objective

_FEWEST_SIGHTINGS = 3
_ITERATIONS = 40
_SLICE = 20_000  # rows
_LARGEST = 30  # beyond this, a count or a distance is just large
_NUMBER_SCALE, _CONTEXT_SCALE = 0.25, 0.4  # the smaller an input, the more the penalty holds its weight back
# A key packs its cross's number and up to four categories, of which only the last may be a form.
_CATEGORY_BITS, _CROSS_BITS = 7, 7


@dataclass(frozen=True)
class Design:
    """From rows of named features to the model's inputs."""

    names: Sequence[str]
    crosses: Sequence[Sequence[str]]  # each combination of these categories' values has a weight
    contexts: Sequence[tuple[str, int]]  # the numbers have further weights where this category has this value

    @cached_property
    def _numeric(self) -> list[int]:
        return [column for column, name in enumerate(self.names) if not is_category(name) and not is_form(name)]

    @cached_property
    def _packing(self) -> sparse.csr_matrix:
        packing = np.zeros((len(self.crosses), len(self.names)), np.int64)
        for number, cross in enumerate(self.crosses):
            for place, name in enumerate(cross):
                packing[number, self.names.index(name)] = 1 << (_CROSS_BITS + _CATEGORY_BITS * place)
        return sparse.csr_matrix(packing)

    def numbers(self, rows: np.ndarray) -> np.ndarray:
        numbers = rows[:, self._numeric].clip(-_LARGEST, _LARGEST)
        return np.sign(numbers) * np.log1p(np.abs(numbers))

    def keys(self, rows: np.ndarray) -> np.ndarray:
        return (self._packing @ rows.T.astype(np.int32)).T + np.arange(len(self.crosses))

    def switches(self, rows: np.ndarray) -> np.ndarray:
        columns, values = ([self.names.index(name) for name, _ in self.contexts], [value for _, value in self.contexts])
        return np.column_stack([np.ones(len(rows)), _CONTEXT_SCALE * (rows[:, columns] == values)]).astype(np.float32)


@dataclass(frozen=True)
class Linear:
    design: Design
    means: np.ndarray
    number_weights: np.ndarray  # by number, context and score
    keys: np.ndarray  # sorted, and ending in one that stands for all the unknown
    key_weights: np.ndarray  # by key and score

    def score(self, rows: np.ndarray) -> np.ndarray:
        scores = _weigh(self.design.numbers(rows) - self.means, self.design.switches(rows), self.number_weights)
        if self.design.crosses:
            scores += self.key_weights[_positions(self.design.keys(rows), self.keys)].sum(axis=1)
        return scores

    def state(self) -> dict[str, Any]:
        arrays = {name: getattr(self, name).tolist() for name in ("means", "number_weights", "keys", "key_weights")}
        return {"crosses": self.design.crosses, "contexts": self.design.contexts, **arrays}

    @classmethod
    def restored(cls, names: Sequence[str], state: Mapping[str, Any]) -> Self:
        arrays = {name: np.array(state[name]) for name in ("means", "number_weights", "keys", "key_weights")}
        return cls(Design(names, state["crosses"], state["contexts"]), **arrays)


def fit_linear(rows: np.ndarray, objective: Objective, design: Design, penalty: float) -> Linear:
    numbers, switches = _by_slices(design.numbers, rows), design.switches(rows)
    means = numbers.mean(axis=0, dtype=float).round(5)
    scales = _NUMBER_SCALE / (numbers.std(axis=0) + 0.01)
    numbers -= means
    numbers *= scales
    keys, indicators = _indicators(_by_slices(design.keys, rows))
    steps = np.array(objective.STIFFNESS, np.float32) ** -0.5
    shape = (numbers.shape[1], switches.shape[1], len(steps))

    def unpacked(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        dense, by_key = np.split(weights.astype(np.float32).reshape(-1, len(steps)) * steps, [shape[0] * shape[1]])
        return dense.reshape(shape), by_key

    def penalised_loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        dense, by_key = unpacked(weights)
        loss, slopes = objective.loss((_weigh(numbers, switches, dense) + indicators @ by_key).astype(float))
        slopes = slopes.astype(np.float32) * steps
        switched = (switches[:, :, None] * slopes[:, None]).reshape(len(rows), -1)
        gradient = np.concatenate([(numbers.T @ switched).ravel(), (indicators.T @ slopes).ravel()])
        return loss + penalty * (weights @ weights) / 2, gradient + penalty * weights

    start = np.zeros((shape[0] * shape[1] + len(keys)) * len(steps))
    fitted = minimize(penalised_loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _ITERATIONS})
    dense, by_key = unpacked(fitted.x)
    dense = dense * scales[:, None, None]
    return Linear(design, means, dense.astype(float).round(5), keys, by_key.astype(float).round(4))


def _by_slices(convert: Callable[[np.ndarray], np.ndarray], rows: np.ndarray) -> np.ndarray:
    """Over a million rows at once, the intermediate arrays would take gigabytes."""
    sample = convert(rows[:1])
    converted = np.empty((len(rows), sample.shape[1]), sample.dtype, order="F")
    for first in range(0, len(rows), _SLICE):
        converted[first : first + _SLICE] = convert(rows[first : first + _SLICE])
    return converted


def _weigh(numbers: np.ndarray, switches: np.ndarray, weights: np.ndarray) -> np.ndarray:
    by_context = (numbers @ weights.reshape(len(weights), -1)).reshape(len(numbers), *weights.shape[1:])
    return np.einsum("rcs,rc->rs", by_context, switches)


def _positions(wanted: np.ndarray, keys: np.ndarray) -> np.ndarray:
    positions = np.searchsorted(keys, wanted)
    return np.where(keys[positions] == wanted, positions, len(keys) - 1)


def _indicators(seen: np.ndarray) -> tuple[np.ndarray, sparse.csr_matrix]:
    """The keys that are common enough to learn, and a column for each that marks its rows."""
    distinct, counts = np.unique(seen, return_counts=True)
    keys = np.append(distinct[counts >= _FEWEST_SIGHTINGS], np.iinfo(np.int64).max)
    positions = _by_slices(lambda part: _positions(part, keys).astype(np.int32), seen)
    known = positions < len(keys) - 1
    bounds = np.concatenate([[0], np.cumsum(known.sum(axis=1))])
    return keys, sparse.csr_matrix((np.ones(bounds[-1], np.float32), positions[known], bounds), (len(seen), len(keys)))
