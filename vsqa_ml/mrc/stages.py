"""A stage scores rows of named features, as the mean of boosted trees and a log-linear model: their errors differ."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from vsqa_ml.errors import ModelError
from vsqa_ml.models.boosting import train_booster
from vsqa_ml.models.trees import Trees
from vsqa_ml.mrc.linear import Design, Linear, fit_linear
from vsqa_ml.mrc.matching import Features, is_category, is_form
from vsqa_ml.mrc.objectives import Block, Objective

_FEWEST_ROWS = 8


@dataclass(frozen=True)
class Settings:
    objective: type[Objective]
    rounds: int
    trees: Mapping[str, Any]  # LightGBM's parameters
    penalty: float  # L2, of the linear model
    crosses: Sequence[Sequence[str]] = ()
    contexts: Sequence[tuple[str, int]] = ()


@dataclass(frozen=True)
class Stage:
    """Format 1 has trees alone. With neither model, as when there was too little to learn from, every score is 0."""

    names: Sequence[str] = ()
    trees: Trees = Trees()
    linear: Linear | None = None

    @cached_property
    def _tree_columns(self) -> list[int]:
        return _without_forms(self.names)

    def score(self, rows: np.ndarray) -> np.ndarray:
        scores = self.trees.scores(rows[:, self._tree_columns])
        return (scores + self.linear.score(rows).reshape(scores.shape)) / 2 if self.linear else scores

    def score_each(self, blocks: Sequence[np.ndarray]) -> list[np.ndarray]:
        """In one call, because a call costs as much as dozens of rows."""
        return np.split(self.score(np.concatenate(blocks)), np.cumsum([len(rows) for rows in blocks[:-1]], dtype=int))

    def rows(self, features: Features, count: int) -> np.ndarray:
        return matrix(features, self.names, count)

    def state(self) -> dict[str, Any]:
        return {"names": list(self.names), "text": self.trees.text, "linear": self.linear and self.linear.state()}

    @classmethod
    def restored(cls, state: Mapping[str, Any]) -> Self:
        linear = Linear.restored(state["names"], state["linear"]) if state.get("linear") else None
        return cls(state["names"], Trees(state["text"]), linear)


Stages = Mapping[str, Stage]


def matrix(features: Features, names: Sequence[str], count: int) -> np.ndarray:
    """A feature with one value has it in every row."""
    columns = np.empty((len(names), count), np.float32)
    for column, name in enumerate(names):
        if name not in features:
            raise ModelError(f"the model needs the feature {name!r}, which this version lacks; upgrade vsqa-ml")
        columns[column] = features[name]
    return columns.T


def fit_stage(blocks: list[Block], names: Sequence[str], settings: Settings, seed: int) -> Stage:
    if sum(len(block.rows) for block in blocks) < _FEWEST_ROWS:
        return Stage(names)
    rows, columns = np.concatenate([block.rows for block in blocks]), _without_forms(names)
    if not np.ptp(rows, axis=0)[columns].any():
        return Stage(names)
    objective = settings.objective(blocks)
    parameters = {
        **settings.trees,
        "objective": objective.derivatives,
        "num_class": len(objective.STIFFNESS),
        "min_data_in_leaf": min(20, max(2, len(rows) // 20)),
        "feature_pre_filter": False,
        "min_data_in_bin": 1,
        "max_bin": 63,
        "max_cat_to_onehot": 64,  # splits on sets of categories overfit
    }
    categories = [place for place, column in enumerate(columns) if is_category(names[column])]
    text = train_booster(
        rows[:, columns], np.zeros(len(rows)), parameters, settings.rounds, seed, categorical_feature=categories
    )
    design = Design(names, settings.crosses, settings.contexts)
    return Stage(names, Trees(text), fit_linear(rows, objective, design, settings.penalty))


def _without_forms(names: Sequence[str]) -> list[int]:
    return [column for column, name in enumerate(names) if not is_form(name)]
