"""The features alone, as a scikit-learn transformer. Pickles name this class, so it stays at this import path."""

import os
import sys
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from vsqa_ml.data.labels import label_key
from vsqa_ml.data.reading import read_bytes
from vsqa_ml.data.task import Gold, Story, Task
from vsqa_ml.errors import InputError, ModelError, VsqaWarning
from vsqa_ml.features.case import Group, Setup
from vsqa_ml.features.recipe import BUILT_IN, groups_of, recipe_files
from vsqa_ml.features.table import Table, cases_of, named_features, stacked
from vsqa_ml.features.workers import chunk_bounds, spread
from vsqa_ml.models.parameters import NotTrainedError, SpatialParameters, restored_setup, setup_state
from vsqa_ml.models.rows import gold_of, listed, task_of
from vsqa_ml.reading.lexicon import lexicon_lines


class SpatialFeatures(SpatialParameters, TransformerMixin, BaseEstimator):
    """Turns the X of `question_rows`, or a task in any form, into one row of features per question.

    The parameters are those of `SpatialQA`. Wording and conventions are learned from the `y` of `fit`, and
    without `y` the rules are plain logic. A document's own answers are never read.
    """

    def fit(self, X: Any, y: Any = None) -> Self:
        self._learn(X, y)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        return self._learn(X, y).toarray()

    def transform(self, X: Any) -> Any:
        """A float32 array. A feature that `fit` never met is dropped, and one that a question lacks is 0."""
        columns = {name: at for at, name in enumerate(self.get_feature_names_out())}
        tables = self._tables(task_of(X).stories, self._groups(), self._setup, columns)
        parts = [table.matrix(len(columns)).toarray() for table in tables]
        return np.concatenate(parts) if parts else np.zeros((0, len(columns)), np.float32)

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        """Names are "group.name", or for a per-label feature "group.name.YN_Yes", "group.name.FR_2" and so on."""
        if not hasattr(self, "conventions_"):
            raise NotTrainedError("this transformer is not fitted: call fit first")
        return np.array(self._names, object)

    def _learn(self, X: Any, y: Any) -> Any:
        task = task_of(X)
        if not task.questions:
            raise InputError(f"{X.name if isinstance(X, Task) else 'X'}: has no questions")
        gold, groups = None if y is None else self._gold(task, y), groups_of(self.features)
        habits = self._learn_habits(task.stories, gold, groups, self._drawn_seed())
        setup = replace(habits.setup, rivals=Setup().rivals)  # the same columns, whatever the labels
        self._names, matrix = stacked(self._tables(task.stories, groups, setup, None))
        self._setup, self._group_names, self._functions = setup, list(groups), groups
        self._sources = _sources_of(self.features)
        self.conventions_, self.learned_phrases_ = sorted(setup.conventions), list(habits.gains)
        return matrix

    def _gold(self, task: Task, y: Any) -> list[Gold] | None:
        values = listed(y, task)
        try:
            return gold_of(values, task.questions)
        except InputError:  # encoded classes, or another target altogether
            if self.conventions is None:
                cause = "y does not hold answers as question_rows gives them"
                warnings.warn(f"{cause}, so no convention is learned; pass conventions=", VsqaWarning, stacklevel=5)
            return None

    def _tables(self, stories: Sequence[Story], groups: Mapping[str, Group], setup: Setup, columns: Any) -> list[Table]:
        chunks = [(stories[at], groups, setup, columns) for at in chunk_bounds(stories)]
        return spread(_table, chunks, self.jobs, "reading" * self.progress)

    def _groups(self) -> dict[str, Group]:
        """After unpickling, custom groups come from the caller's recipe, or else from where `fit` found them."""
        if set(self._group_names) - set(self._functions):
            is_given = self.features != self._group_names
            self._functions = {**BUILT_IN, **(groups_of(self.features) if is_given else _found_at(self._sources))}
        if missing := [name for name in self._group_names if name not in self._functions]:
            raise ModelError(f"the custom feature group {missing[0]!r} is missing: call set_params(features=RECIPE)")
        return {name: self._functions[name] for name in self._group_names}

    def __getstate__(self) -> dict[str, Any]:
        # A search sends unfitted copies to its workers, so those keep the recipe or the functions they were given.
        if hasattr(self, "conventions_"):
            return super().__getstate__()
        recipe = os.path.abspath(self.features) if isinstance(self.features, str | os.PathLike) else self.features
        code = [read_bytes(file) for file in recipe_files(recipe) if os.path.isfile(file)]
        # `Pipeline(memory=)` hashes this state, and must not take an edited recipe for the one that it has cached.
        return {**super().__getstate__(), "features": recipe, "recipe_sha256": sha256(b"".join(code)).hexdigest()}

    def __setstate__(self, stored: Any) -> None:
        super().__setstate__(stored)
        self.features = stored.get("features", self.features)

    def _state(self) -> dict[str, Any]:
        output = getattr(self, "_sklearn_output_config", {}).get("transform")  # what set_output chose
        state = {**self._parameter_state(), "output": output}
        if not hasattr(self, "conventions_"):
            return {**state, "lexicon": lexicon_lines(self.lexicon)}
        groups = {"groups": self._group_names, "sources": self._sources, "names": self._names}
        return {**state, **groups, **setup_state(self._setup), "learned": self.learned_phrases_}

    def _restore(self, state: dict[str, Any]) -> None:
        state = self._restore_parameters(state)
        self.set_output(transform=state["output"])
        if "names" in state:
            self._setup, self._names, self._sources = restored_setup(state), state["names"], state["sources"]
            self._group_names, self._functions = list(state["groups"]), dict(BUILT_IN)
            self.conventions_, self.learned_phrases_ = state["conventions"], state["learned"]


def _sources_of(features: Any) -> str | dict[str, str]:
    """A recipe's path, or each function's module: `Pipeline(memory=)` goes on with an unpickled copy."""
    if isinstance(features, str | os.PathLike):
        return os.path.abspath(features)
    functions = (group for group in features or () if callable(group))
    return {each.__name__: each.__module__ for each in functions if _in_module(each.__module__, each.__name__) is each}


def _found_at(sources: str | dict[str, str] | None) -> dict[str, Group]:
    if isinstance(sources, str):
        return groups_of(sources) if os.path.isfile(sources) else {}
    return {name: group for name, module in (sources or {}).items() if callable(group := _in_module(module, name))}


def _in_module(module: str, name: str) -> Any:
    return getattr(sys.modules.get(module), name, None)


def _table(stories: Sequence[Story], groups: Mapping[str, Group], setup: Setup, columns: Any) -> Table:
    table = Table(columns)
    for case in cases_of(stories, setup):
        flat: dict[str, float] = {}
        for name, value in named_features(case, groups).items():
            if isinstance(value, list):
                flat |= {_column(name, case.q_type, label): v for label, v in zip(case.labels, value, strict=True)}
            else:
                flat[name] = value
        table.add(flat, 1)
    return table


@lru_cache(maxsize=4096)
def _column(name: str, q_type: str, label: object) -> str:
    return f"{name}.{q_type}_{label_key(label).upper() if q_type == 'FB' else label}"
