"""Every candidate's probability, for ensembles: one row for each label of each question."""

from collections.abc import Sequence
from pathlib import Path

from vsqa_ml.data.reading import PathLike
from vsqa_ml.data.task import Task
from vsqa_ml.data.writing import write_csv, write_json

_COLUMNS = ("story", "question", "q_id", "q_type", "label", "probability")


def write_probabilities(path: PathLike, task: Task, probabilities: Sequence[Sequence[float]]) -> None:
    """JSON where the name ends in .json, else CSV. Stories and questions are numbered from 1."""
    places = [(s, q) for s, story in enumerate(task.stories, 1) for q in range(1, len(story.questions) + 1)]
    rows = [
        (*place, record.get("q_id"), question.q_type, label, round(chance, 6))
        for place, record, question, chances in zip(places, task.records(), task.questions, probabilities, strict=True)
        for label, chance in zip(question.labels, chances, strict=True)
    ]
    if Path(path).suffix.lower() == ".json":
        write_json(path, [dict(zip(_COLUMNS, row, strict=True)) for row in rows])
    else:
        write_csv(path, [_COLUMNS, *rows])
