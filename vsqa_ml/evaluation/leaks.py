"""Fields that give answers away: from one alone, a small tree predicts part of the answer in stories it never saw."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np

from vsqa_ml.data.labels import CO_NAMES, FR_NAMES, TYPES
from vsqa_ml.data.task import Gold, Task

_SAMPLE = 3000  # questions a type
_FOLDS = 5
_MOST_LABELS = 12  # FB's block names are the file's to choose
_MOST_CLUES = 300
_LEAST_PRESENT = 3  # questions
# A leak removes at least this share of the errors of always guessing the commoner case, and not by luck.
_LEAST_GAIN = 0.5
_LUCK = 1e-4


class _Row(NamedTuple):
    fields: Mapping[str, Any]
    answer: Gold
    story: int


def fields_of(task: Task) -> Iterator[dict[str, Any]]:
    """Each question's fields and its story's, without the texts, the type and the answer."""
    for entry in task.document["data"]:
        shared = {f"story.{name}": value for name, value in entry.items() if name not in ("story", "questions")}
        for record in entry["questions"]:
            yield shared | {name: v for name, v in record.items() if name not in ("question", "q_type", "answer")}


def find_leaks(task: Task, answers: Sequence[Gold | None]) -> list[dict[str, Any]]:
    """For each field and type that leak: what it `reveals`, and its clearest `accuracy` against `guessing`."""
    by_type: dict[str, list[_Row]] = {q_type: [] for q_type in TYPES}
    for question, fields, answer, story in zip(
        task.questions, fields_of(task), answers, task.question_groups(), strict=True
    ):
        if answer is not None:
            by_type[question.q_type].append(_Row(fields, answer, story))
    leaks = []
    for q_type, rows in by_type.items():
        rows = Random(0).sample(rows, min(len(rows), _SAMPLE))
        present, targets = Counter(name for row in rows for name in row.fields), _targets(q_type, rows)
        for name in (name for name, count in present.items() if count >= _LEAST_PRESENT):
            if revealed := _revealed(name, rows, targets):
                accuracy, guessing = max(revealed.values(), key=lambda pair: (pair[0] - pair[1]) / (1 - pair[1]))
                leak = {"field": name, "q_type": q_type, "reveals": list(revealed)}
                leaks.append({**leak, "accuracy": accuracy, "guessing": guessing})
    return leaks


def label_name(q_type: str, label: object) -> str:
    names = {"FR": FR_NAMES, "CO": CO_NAMES}.get(q_type)
    return names[label] if names and isinstance(label, int) else str(label)


def _targets(q_type: str, rows: Sequence[_Row]) -> dict[str, Any]:
    """The yes-or-no facts about an answer that a field might tell."""
    counts = Counter(label for row in rows for label in sorted(row.answer, key=str))
    labels = sorted((label for label, _ in counts.most_common(_MOST_LABELS)), key=str)
    targets = {label_name(q_type, label): np.array([label in row.answer for row in rows]) for label in labels}
    targets["no label"] = np.array([not row.answer for row in rows])
    targets["several labels"] = np.array([len(row.answer) > 1 for row in rows])
    return {name: truth for name, truth in targets.items() if 1 < truth.sum() < len(rows) - 1}


def _revealed(field: str, rows: Sequence[_Row], targets: Mapping[str, Any]) -> dict[str, tuple[float, float]]:
    from scipy.stats import hypergeom
    from sklearn.model_selection import GroupKFold
    from sklearn.tree import DecisionTreeClassifier

    clues, stories = _clue_matrix(field, rows), [row.story for row in rows]
    if clues is None or len(set(stories)) < 2:
        return {}
    folds = list(GroupKFold(min(_FOLDS, len(set(stories)))).split(clues, groups=stories))
    revealed = {}
    for name, truth in targets.items():
        said, guessing_errors = np.zeros(len(rows), bool), min(truth.sum(), (~truth).sum())
        errors, tolerated = 0, (1 - _LEAST_GAIN) * guessing_errors
        for train, test in folds:
            tree = DecisionTreeClassifier(max_leaf_nodes=64, random_state=0)
            said[test] = tree.fit(clues[train], truth[train]).predict(clues[test])
            errors += (said[test] != truth[test]).sum()
            if errors > tolerated:
                break
        if errors <= tolerated and hypergeom.sf((said & truth).sum() - 1, len(rows), truth.sum(), said.sum()) < _LUCK:
            revealed[name] = (float(1 - errors / len(rows)), float(1 - guessing_errors / len(rows)))
    return revealed


def _clue_matrix(field: str, rows: Sequence[_Row]) -> Any:
    """None where the field cannot tell questions apart. A clue seen once, as an id is, says nothing of others."""
    from sklearn.feature_extraction import DictVectorizer

    clues = [dict(_clues(row.fields[field], "")) if field in row.fields else {"absent": 1.0} for row in rows]
    kept = dict(Counter(name for each in clues for name in each).most_common(_MOST_CLUES))
    clues = [{name: value for name, value in each.items() if kept.get(name, 0) > 1} for each in clues]
    if all(each == clues[0] for each in clues):
        return None
    return DictVectorizer(dtype=np.float32, sparse=False).fit_transform(clues)


def _clues(value: Any, path: str) -> Iterator[tuple[str, float]]:
    """A value as a whole and in its parts: its size, its words, its items."""
    yield f"{path} is {value!r}", 1.0
    if isinstance(value, int | float) and abs(value) < 1e30:  # the trees take neither NaN nor more than float32 holds
        yield f"{path} number", float(value)
    elif isinstance(value, str):
        yield f"{path} length", float(len(value))
        yield from ((f"{path} has {word}", 1.0) for word in re.findall(r"[^\W_]+", value))
    elif isinstance(value, list):
        yield f"{path} length", float(len(value))
        for position, item in enumerate(value):
            yield from _clues(item, f"{path}[]")
            yield from _clues(item, f"{path}[{position}]") if isinstance(item, int | float) else ()
    elif isinstance(value, Mapping):
        for key, item in value.items():
            yield from _clues(item, f"{path}.{key}")
