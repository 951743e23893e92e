"""Questions and answers as scikit-learn passes them: the X and y of `question_rows`."""

import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from vsqa_ml.data.labels import Label, parse_answer
from vsqa_ml.data.reading import brief
from vsqa_ml.data.records import is_frame, plain, unquoted
from vsqa_ml.data.task import Gold, Question, Source, Task, load_task
from vsqa_ml.errors import InputError
from vsqa_ml.models.decoding import FR_SETS

COLUMNS = ("story", "question", "q_type", "candidates")
_MOST_BLOCKS = 8  # each doubles the number of FB answers


def is_x(source: object) -> bool:
    """Whether this is an X of `question_rows`, whose answers are wanted as its y spells them."""
    columns = set(getattr(source, "columns", ())) if is_frame(source) else set()
    return set(COLUMNS) <= columns and "answer" not in columns


def task_of(source: Source) -> Task:
    """Like `load_task`, but an X may have no rows."""
    if getattr(source, "ndim", 0) == 2 and not is_frame(source):
        raise InputError(f"X: expected a task file, or a frame with the columns {', '.join(COLUMNS)}, not an array")
    return load_task({"data": []} if is_x(source) and not len(source) else source)  # type: ignore[arg-type]


def listed(y: Any, task: Task) -> list[Any]:
    values = plain(y.to_numpy().squeeze(axis=1) if is_frame(y) and y.shape[1] == 1 else y)
    if not isinstance(values, list):
        raise InputError(f"y: expected one answer for each question, not {brief(y)}")
    if len(values) != len(task.questions):
        raise InputError(f"y: {len(values):,} answers for {len(task.questions):,} questions")
    return values


def gold_of(values: Sequence[Any], questions: Sequence[Question]) -> list[Gold]:
    gold = []
    for row, (value, question) in enumerate(zip(values, questions, strict=True), 1):
        if (answer := _answer(value, question)) is None:
            spelling = "spell answers as question_rows does, without encoding them"
            raise InputError(
                f"y: row {row}: {brief(value)} is no answer to this {question.q_type} question; {spelling}"
            )
        gold.append(answer)
    return gold


def with_answers(task: Task, y: Any) -> Task:
    gold = gold_of(listed(y, task), task.questions)
    return replace(task, document=task.filled([sorted(answer, key=str) for answer in gold]))


def _answer(value: Any, question: Question) -> Gold | None:
    value = unquoted(value)
    try:
        answer = parse_answer(value, question.q_type, question.labels)
    except InputError:
        return None
    # A bare number for FR is an encoder's code, and repeated labels are a row of indicators.
    is_set = isinstance(value, list | set | frozenset) and len(answer or ()) == len(value)
    return answer if is_set or question.q_type in ("YN", "CO") else None


def as_classes(answers: Iterable[Collection[Label]], questions: Iterable[Question]) -> Any:
    """One value for each answer: "Yes", 2, or for FR and FB the whole set as JSON text."""
    return np.array([_class(answer, question.q_type) for answer, question in zip(answers, questions, strict=True)])


def _class(answer: Collection[Label], q_type: str) -> Label:
    is_single = q_type in ("YN", "CO") and len(answer) == 1
    return next(iter(answer)) if is_single else json.dumps(sorted(answer, key=str), ensure_ascii=False)


def classes_for(questions: Iterable[Question]) -> Any:
    """Every answer that the model can give to these questions."""
    kinds = {(question.q_type, question.labels) for question in questions}
    return np.unique([_class(answer, q_type) for q_type, labels in kinds for answer in _legal_answers(q_type, labels)])


def _legal_answers(q_type: str, labels: Sequence[Label]) -> Sequence[Sequence[Label]]:
    if q_type != "FB":
        return FR_SETS if q_type == "FR" else [[label] for label in labels]
    sizes = range(len(labels) + 1 if len(labels) <= _MOST_BLOCKS else 3)
    return [blocks for size in sizes for blocks in combinations(labels, size)]


def class_probabilities(questions: Sequence[Question], chances: Sequence[Sequence[float]], classes: Any) -> Any:
    """From each label's probability to each whole answer's: a row for each question, a column for each class."""
    column_of = {str(name): column for column, name in enumerate(classes)}
    table = np.zeros((len(questions), len(classes)))
    for row, question, own in zip(table, questions, map(np.array, chances), strict=True):
        for answer in _legal_answers(question.q_type, question.labels):
            if (column := column_of.get(str(_class(answer, question.q_type)))) is not None:
                chosen = np.array([label in answer for label in question.labels])
                is_single = question.q_type in ("YN", "CO")
                row[column] = own[chosen].sum() if is_single else np.where(chosen, own, 1 - own).prod()
        if not row.any():
            raise InputError(
                f"{question.place}: the model's classes_ hold no answer to this {question.q_type} question"
            )
    return table / table.sum(axis=1, keepdims=True)
