"""The features alone, as a scikit-learn transformer. Pickles name this class, so it stays at this import path."""

import json
import os
import warnings
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from vsqa_ml.data.labels import label_key, parse_answer
from vsqa_ml.data.task import Gold, Question, Story, Task, load_task
from vsqa_ml.errors import InputError, ModelError, VsqaWarning
from vsqa_ml.features.case import Group, Setup
from vsqa_ml.features.parameters import SpatialParameters
from vsqa_ml.features.recipe import BUILT_IN, groups_of
from vsqa_ml.features.table import Table, cases_of, named_features, stacked
from vsqa_ml.features.workers import chunk_bounds, spread
from vsqa_ml.models.stored import StoredModel
from vsqa_ml.models.training import learn_setup
from vsqa_ml.reading.lexicon import lexicon_lines
from vsqa_ml.reasoning.conventions import checked_conventions

COLUMNS = ("story", "question", "q_type", "candidates")


class SpatialFeatures(SpatialParameters, StoredModel, TransformerMixin, BaseEstimator):
    """Turns the X of `question_rows`, or a task file (parsed, or its path), into one row of features per question.

    The parameters are those of `SpatialQA`. Unless given, conventions are chosen from the `y` of `fit`, and
    without `y` the rules are plain logic. A document's own answers are never read.
    """

    def fit(self, X: Any, y: Any = None) -> Self:
        self._learn(X, y)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        return self._learn(X, y).toarray()

    def transform(self, X: Any) -> Any:
        """A float32 array. A feature that `fit` never met is dropped, and one that a question lacks is 0."""
        check_is_fitted(self)
        stories, rows = _stories_of(X)
        columns = {name: at for at, name in enumerate(self._names)}
        parts = [t.matrix(len(columns)).toarray() for t in self._tables(stories, self._groups(), self._setup, columns)]
        return np.concatenate(parts)[rows] if parts else np.zeros((0, len(columns)), np.float32)

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        """Names are "group.name", or for a per-label feature "group.name.YN_Yes", "group.name.FR_2" and so on."""
        check_is_fitted(self)
        return np.array(self._names, object)

    def _learn(self, X: Any, y: Any) -> Any:
        stories, rows = _stories_of(X)
        if not len(rows):
            raise InputError(f"{X.name if isinstance(X, Task) else 'X'}: has no questions")
        gold = None if y is None or self.conventions is not None else _gold_of(stories, rows, y)
        groups = groups_of(self.features)
        given = Setup(lexicon_lines(self.lexicon), checked_conventions(self.conventions or ()))
        setup = learn_setup(stories, gold, groups, given, self.seed)
        self._names, matrix = stacked(self._tables(stories, groups, setup, None))
        self._setup, self._group_names, self._functions = setup, list(groups), groups
        self.conventions_ = sorted(setup.conventions)
        return matrix[rows]

    def _tables(self, stories: list[Story], groups: Mapping[str, Group], setup: Setup, columns: Any) -> list[Table]:
        chunks = [(stories[at], groups, setup, columns) for at in chunk_bounds(stories)]
        return spread(_table, chunks, self.jobs, "reading" * self.progress)

    def _groups(self) -> dict[str, Group]:
        """After unpickling, custom groups come from the caller's recipe, never from the pickle."""
        if set(self._group_names) - set(self._functions) and self.features != self._group_names:
            self._functions = {**BUILT_IN, **groups_of(self.features)}
        if missing := [name for name in self._group_names if name not in self._functions]:
            raise ModelError(f"the custom feature group {missing[0]!r} is missing: call set_params(features=RECIPE)")
        return {name: self._functions[name] for name in self._group_names}

    def __getstate__(self) -> dict[str, Any]:
        # A search sends unfitted copies to its workers, so those keep the recipe or the functions they were given.
        if hasattr(self, "conventions_"):
            return super().__getstate__()
        recipe = os.path.abspath(self.features) if isinstance(self.features, str | os.PathLike) else self.features
        return {**super().__getstate__(), "features": recipe}

    def __setstate__(self, stored: Any) -> None:
        super().__setstate__(stored)
        self.features = stored.get("features", self.features)

    def _state(self) -> dict[str, Any]:
        state = {
            "lexicon": self._setup.lexicon if hasattr(self, "conventions_") else lexicon_lines(self.lexicon),
            "given_conventions": None if self.conventions is None else list(self.conventions),
            "seed": int(self.seed),
            "output": getattr(self, "_sklearn_output_config", {}).get("transform"),  # what set_output chose
        }
        if hasattr(self, "conventions_"):
            state |= {"groups": self._group_names, "names": self._names}
            state |= {"conventions": self.conventions_, "idf": self._setup.idf}
        return state

    def _restore(self, state: dict[str, Any]) -> None:
        lexicon = tuple(state["lexicon"])
        SpatialFeatures.__init__(self, state.get("groups"), lexicon or None, state["given_conventions"], state["seed"])
        self.set_output(transform=state["output"])
        if "names" in state:
            self._setup = Setup(lexicon, frozenset(state["conventions"]), state["idf"])
            self._group_names, self._functions = list(state["groups"]), dict(BUILT_IN)
            self._names, self.conventions_ = state["names"], state["conventions"]


def _table(stories: Sequence[Story], groups: Mapping[str, Group], setup: Setup, columns: Any) -> Table:
    table = Table(columns)
    for case in cases_of(stories, setup):
        flat: dict[str, float] = {}
        for name, value in named_features(case, groups).items():
            if isinstance(value, list):
                flat |= {_column(name, case.q_type, label): v for label, v in zip(case.labels, value, strict=True)}
            else:
                flat[name] = value
        table.add(flat, "FB", 1)  # FB is the type whose rows get no column for the label's position
    return table


@lru_cache(maxsize=4096)
def _column(name: str, q_type: str, label: object) -> str:
    return f"{name}.{q_type}_{label_key(label).upper() if q_type == 'FB' else label}"


def _stories_of(X: Any) -> tuple[list[Story], Any]:
    """Stories to read once each, and for each row of X the position of its question among theirs."""
    if isinstance(X, str | os.PathLike | Mapping | Task):
        task = load_task(X)
        return list(task.stories), np.arange(len(task.questions))
    if not set(COLUMNS) <= set(getattr(X, "columns", ())):
        raise InputError(f"X: expected a task file, or a frame with the columns {', '.join(COLUMNS)}")
    asked: dict[str, dict[int, dict[str, Any]]] = {}
    for row, (story, question, q_type, candidates) in enumerate(zip(*(X[name] for name in COLUMNS), strict=True)):
        if not isinstance(story, str):
            raise InputError(f"X: row {row + 1}: the story must be a string")
        asked.setdefault(story, {})[row] = {"q_type": q_type, "question": question, "candidate_answers": candidates}
    task = load_task({"data": [{"story": story, "questions": list(own.values())} for story, own in asked.items()]})
    return list(task.stories), np.argsort(np.array([row for own in asked.values() for row in own], int))


def _gold_of(stories: Sequence[Story], rows: Any, y: Any) -> list[list[Gold]] | None:
    given = y.tolist() if isinstance(y, np.ndarray) else list(y)
    if len(given) != len(rows):
        raise InputError(f"y: {len(given):,} answers for {len(rows):,} questions")
    in_order = (given[row] for row in np.argsort(rows))
    try:
        return [[_answer(next(in_order), question) for question in story.questions] for story in stories]
    except ValueError:  # encoded classes, or another target altogether
        message = "y does not hold answers as question_rows gives them, so no convention is learned; pass conventions="
        warnings.warn(message, VsqaWarning, stacklevel=5)
        return None


def _answer(value: Any, question: Question) -> Gold:
    value = json.loads(value) if isinstance(value, str) and value.startswith("[") else value
    answer = parse_answer(value, question.q_type, question.labels)
    # A bare number for FR is an encoder's code, and repeated labels are a row of indicators.
    is_set = isinstance(value, list) and len(answer or ()) == len(value)
    if answer is None or (question.q_type in ("FR", "FB") and not is_set):
        raise ValueError(value)
    return answer
