"""Task files as pandas frames, one row per question: the input of `SpatialFeatures`, and its output."""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from vsqa_ml.data.reading import PathLike
from vsqa_ml.data.task import Gold, Source, Task, load_task, question_type
from vsqa_ml.errors import InputError
from vsqa_ml.features.recipe import Recipe
from vsqa_ml.models.rows import COLUMNS
from vsqa_ml.models.transformer import SpatialFeatures


def question_rows(document: Source, q_type: str) -> tuple[pd.DataFrame, Any, Any]:
    """`X, y, groups` for the questions of one type, for scikit-learn.

    X       a frame of story, question, q_type and candidates, which `SpatialFeatures` takes
    y       one class per question, so that accuracy is the official metric: "Yes" for YN, 2 for CO, and for FR
            and FB the whole answer as JSON text, such as "[2, 5]"; None for a file without answers
    groups  a number per story, shared by stories with the same text
    """
    task, q_type = load_task(document), question_type(q_type, "question_rows")
    rows = [(story.text, q.text, q.q_type, q.candidates) for story in task.stories for q in story.questions]
    own = [at for at, question in enumerate(task.questions) if question.q_type == q_type]
    if not own:
        raise InputError(f"{task.name}: has no {q_type} questions")
    y = None
    if any(task.answers()):
        gold, questions = task.gold(), task.questions
        y = np.array([_class_of(gold[at], q_type, questions[at].place) for at in own])
    return pd.DataFrame([rows[at] for at in own], columns=list(COLUMNS)), y, np.array(task.question_groups())[own]


def _class_of(answer: Gold, q_type: str, place: str) -> object:
    if q_type in ("FR", "FB"):
        return _as_json(answer)
    if len(answer) > 1:
        raise InputError(f"{place}: a {q_type} answer holds one label, not {_as_json(answer)}")
    return next(iter(answer))


def _as_json(answer: Gold) -> str:
    return json.dumps(sorted(answer, key=str), ensure_ascii=False)


def feature_table(
    document: Source | Task,
    features: Recipe = None,
    lexicon: PathLike | Sequence[str] | None = None,
    conventions: Sequence[str] | None = None,
    answers: bool = False,
    jobs: int | None = None,
    progress: bool = False,
) -> pd.DataFrame:
    """One row per question: story and question (numbered from 1), q_id, q_type, text, then the named features.

    The features are the same with and without gold answers in the file; `answers` adds those as a column.
    """
    task = load_task(document)
    places = [(s, q) for s, story in enumerate(task.stories, 1) for q in range(1, len(story.questions) + 1)]
    about = pd.DataFrame(places, columns=["story", "question"])
    about["q_id"] = pd.Series([record.get("q_id") for record in task.records()], dtype=object)  # or 1 becomes 1.0
    about["q_type"] = [question.q_type for question in task.questions]
    about["text"] = [question.text for question in task.questions]
    if answers:
        about["answer"] = [_as_json(answer) for answer in task.gold()]
    transformer = SpatialFeatures(features, lexicon, conventions, jobs=jobs, progress=progress)
    return pd.concat([about, transformer.set_output(transform="pandas").fit_transform(task)], axis=1)


def csv_rows(frame: pd.DataFrame) -> Iterator[Sequence[object]]:
    """A feature table's header and rows. Numbers stay numbers, or -1 would be escaped as a formula."""
    yield list(frame.columns)
    numbers = frame.select_dtypes("float32")
    about = frame.drop(columns=numbers.columns).itertuples(index=False, name=None)
    for cells, values in zip(about, numbers.to_numpy(), strict=True):
        yield [*cells, *map(_short, values.tolist())]


@lru_cache(maxsize=4096)
def _short(value: float) -> float:
    return int(value) if value.is_integer() else float(f"{value:.7g}")
