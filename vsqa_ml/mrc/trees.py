"""A booster that takes its features by name, and the two ways in which one is fitted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from vsqa_ml.errors import ModelError
from vsqa_ml.models.boosting import load_booster, train_booster
from vsqa_ml.mrc.matching import Features

_CATEGORY_ENDINGS = ("_class", "_tag", "_kind")
_FEWEST_ROWS = 8


@dataclass(frozen=True)
class Trees:
    """With no text, as when there was too little to learn from, every score is 0."""

    names: Sequence[str] = ()
    text: str = ""

    @cached_property
    def _booster(self) -> Any:
        return load_booster(self.text)

    def score(self, rows: np.ndarray) -> np.ndarray:
        return self._booster.predict(rows, raw_score=True, num_threads=1) if self.text else np.zeros(len(rows))

    def rows(self, features: Features, count: int) -> np.ndarray:
        return matrix(features, self.names, count)


def matrix(features: Features, names: Sequence[str], count: int) -> np.ndarray:
    """A feature with one value has it in every row."""
    columns = np.empty((len(names), count), np.float32)
    for column, name in enumerate(names):
        if name not in features:
            raise ModelError(f"the model needs the feature {name!r}, which this version lacks; upgrade vsqa-ml")
        columns[column] = features[name]
    return columns.T


def log_softmax(scores: np.ndarray) -> np.ndarray:
    return scores - np.logaddexp.reduce(scores)


@dataclass(frozen=True, slots=True)
class Block:
    """The rows of one question. A ranker's targets say how good each row is; they add up to the question's weight."""

    rows: np.ndarray
    targets: np.ndarray
    priors: np.ndarray | None = None


def fit_ranker(blocks: Sequence[Block], names: Sequence[str], settings: Mapping[str, Any], seed: int) -> Trees:
    """Scores whose softmax over a question's rows is a probability, which LightGBM's own rankers do not give."""
    if not blocks:
        return Trees(names)
    sizes = np.array([len(block.targets) for block in blocks])
    firsts = np.cumsum(sizes) - sizes
    targets = np.concatenate([block.targets for block in blocks])
    weights = np.repeat(np.add.reduceat(targets, firsts), sizes)

    def cross_entropy(scores: np.ndarray, _: object) -> tuple[np.ndarray, np.ndarray]:
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, firsts), sizes))
        chances = odds / np.repeat(np.add.reduceat(odds, firsts), sizes)
        return weights * chances - targets, weights * chances * (1 - chances) + 1e-6

    return _fit(blocks, names, {**settings, "objective": cross_entropy}, seed)


def fit_classifier(blocks: Sequence[Block], names: Sequence[str], settings: Mapping[str, Any], seed: int) -> Trees:
    """Scores that are log odds."""
    return _fit(blocks, names, {**settings, "objective": "binary"}, seed) if blocks else Trees(names)


def _fit(blocks: Sequence[Block], names: Sequence[str], settings: dict[str, Any], seed: int) -> Trees:
    rows = np.concatenate([block.rows for block in blocks])
    if len(rows) < _FEWEST_ROWS or not np.ptp(rows, axis=0).any():
        return Trees(names)
    rounds = settings.pop("rounds")
    settings |= {
        "min_data_in_leaf": min(settings["min_data_in_leaf"], max(2, len(rows) // 20)),
        "feature_pre_filter": False,
        "min_data_in_bin": 1,
        "max_bin": 63,
        "max_cat_to_onehot": 64,  # splits on sets of categories overfit
    }
    priors = [block.priors for block in blocks if block.priors is not None]
    text = train_booster(
        rows,
        np.concatenate([block.targets for block in blocks]),
        settings,
        rounds,
        seed,
        init_score=np.concatenate(priors) if priors else None,
        categorical_feature=[column for column, name in enumerate(names) if name.endswith(_CATEGORY_ENDINGS)],
    )
    return Trees(names, text)
