"""Every candidate's probability, for ensembles: one row for each label of each question."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import Any

from vsqa_ml.data.archives import read_member
from vsqa_ml.data.labels import label_key
from vsqa_ml.data.pairing import predicted_answers
from vsqa_ml.data.reading import PathLike, brief
from vsqa_ml.data.records import parse_records, records_of
from vsqa_ml.data.tables import parse_table
from vsqa_ml.data.task import Question, Task, load_predictions
from vsqa_ml.data.writing import inert, write_csv, write_json
from vsqa_ml.errors import InputError

Chances = tuple[float, ...]  # in the order of the question's labels

_COLUMNS = ("story", "question", "q_id", "q_type", "label", "probability")
_NEEDED = ("story", "question", "label", "probability")
_ROUNDING = 1e-6


def write_probabilities(path: PathLike, task: Task, probabilities: Iterable[Iterable[float]]) -> None:
    """JSON where the name ends in .json, else CSV. Stories and questions are numbered from 1."""
    asked = zip(_places(task), task.records(), task.questions, probabilities, strict=True)
    rows = [
        (*place, record.get("q_id"), question.q_type, label, round(chance, 6))
        for place, record, question, chances in asked
        for label, chance in zip(question.labels, chances, strict=True)
    ]
    if Path(path).suffix.lower() == ".json":
        write_json(path, [dict(zip(_COLUMNS, row, strict=True)) for row in rows])
    else:
        write_csv(path, [_COLUMNS, *rows])


def load_probabilities(task: Task, source: Any) -> list[Chances | None]:
    """Another system's view of each question, or None where it has none.

    `source` is a table as written above, an answered task, or what `predict` or `predict_proba` returns.
    """
    name = "blend"
    if isinstance(source, str | os.PathLike):
        name, text = read_member(source, ".json")
        if not text.lstrip().startswith(("{", "[")):
            rows = parse_table(name, text, _NEEDED)[1]
            return _from_table(
                task, name, ((r.place, {**r.cells, "probability": r.number("probability")}) for r in rows)
            )
        source = parse_records(text, name)[0]
    records = records_of(source)
    if records and all(isinstance(record, Mapping) for record in records):
        if "probability" in records[0]:
            return _from_table(task, name, ((f"{name}: row {n}", record) for n, record in enumerate(records, 1)))
        if not {"story", "questions"} & records[0].keys():
            return _from_mappings(task, name, records)
    if getattr(source, "ndim", 0) == 2 and not hasattr(source, "columns") and source.dtype.kind == "f":
        raise InputError(f"{name}: an array does not say which label each column is; give a dict for each question")
    answers = predicted_answers(task, load_predictions(task, source if records is None else records, name))
    if not any(answers) and any(question.q_type != "FB" for question in task.questions):
        raise InputError(f"{name}: has no answers; a blend takes the other system's predictions")
    asked = zip(task.questions, answers, strict=True)
    return [None if given is None else tuple(float(label in given) for label in q.labels) for q, given in asked]


def _places(task: Task) -> Iterator[tuple[int, int]]:
    return ((s, q) for s, story in enumerate(task.stories, 1) for q in range(1, len(story.questions) + 1))


def _from_table(task: Task, name: str, rows: Iterable[tuple[str, Mapping[str, Any]]]) -> list[Chances | None]:
    mismatch = f"does not correspond to {task.name}"
    places = [(str(story), str(question)) for story, question in _places(task)]
    asked = dict(zip(places, zip(task.questions, task.records(), strict=True), strict=True))
    given: dict[tuple[str, str], dict[str, float | None]] = {place: {} for place in places}
    for line, row in rows:
        if missing := [column for column in _NEEDED if column not in row]:
            raise InputError(f"{line}: has no {missing[0]!r}; a table of probabilities needs {', '.join(_NEEDED)}")
        place = _key(row["story"]), _key(row["question"])
        if place not in asked:
            numbers = f"question {brief(row['question'])} in story {brief(row['story'])}"
            raise InputError(f"{line}: {mismatch}, which has no {numbers} (both count from 1)")
        question, record = asked[place]
        for column, ours in (("q_type", question.q_type), ("q_id", record.get("q_id"))):
            theirs = row.get(column)
            if theirs not in (None, "") and type(ours) in (str, int) and _key(theirs) != _key(ours):
                raise InputError(f"{line}: {mismatch}: {column} is {brief(theirs)} against {brief(ours)}")
        if _key(row["label"]) in given[place]:
            raise InputError(f"{line}: a second row for the label {brief(row['label'])} of that question")
        given[place][_key(row["label"])] = _checked(row["probability"], row["label"], question, line)
    if absent := [place for place in places if not given[place]]:
        first = "story {}, question {}".format(*absent[0])
        raise InputError(f"{name}: {mismatch}: no row for {len(absent):,} of its questions, the first being {first}")
    return [_in_order(given[place], asked[place][0]) for place in places]


def _from_mappings(task: Task, name: str, mappings: Sequence[Mapping[Any, Any]]) -> list[Chances | None]:
    if len(mappings) != len(task.questions):
        raise InputError(f"{name}: {len(mappings):,} items for the {len(task.questions):,} questions of {task.name}")
    return [
        _in_order(
            {_key(label): _checked(p, label, question, f"{name}: item {n}") for label, p in own.items()}, question
        )
        for n, (own, question) in enumerate(zip(mappings, task.questions, strict=True), 1)
    ]


def _key(cell: object) -> str:
    """The same before and after a trip through a CSV file, or through a column of floats."""
    return str(inert(label_key(cell).removesuffix(".0")))


def _checked(chance: Any, label: object, question: Question, place: str) -> float | None:
    if _key(label) not in map(_key, question.labels):
        allowed = ", ".join(map(str, question.labels))
        raise InputError(f"{place}: {brief(label)} is not a label of this {question.q_type} question ({allowed})")
    if chance is not None and not (isinstance(chance, Real) and -_ROUNDING <= float(chance) <= 1 + _ROUNDING):
        raise InputError(f"{place}: a probability lies between 0 and 1, and {brief(chance)} does not")
    return None if chance is None else float(chance)


def _in_order(chances: Mapping[str, float | None], question: Question) -> Chances | None:
    """A label that is left out has no chance."""
    if all(chance is None for chance in chances.values()):
        return None
    return tuple(chances.get(_key(label)) or 0.0 for label in question.labels)
