"""Submissions, written and scored."""

import csv
import io
import re
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from vsqa_ml.ayn.items import OPTIONS, SPOKEN, Task
from vsqa_ml.ayn.metrics import spoken_metrics, statement_metrics
from vsqa_ml.ayn.tables import read_index, read_table
from vsqa_ml.ayn.words import unmarked
from vsqa_ml.data.reading import PathLike
from vsqa_ml.data.writing import encode, write_bytes, write_zip
from vsqa_ml.errors import InputError, VsqaWarning

# The leftmost match wins, so "غير صحيح" (not true) is met before the "صحيح" in it.
_VERDICT = re.compile(r"\b(?:(true|yes|صح|صحيح|صحيحة|الصحيح)|false|no|خطأ|غلط|خاطئ|خاطئة|غير صحيح|غير صحيحة)\b")


def write_submission(path: PathLike, task: Task, choices: Sequence[int]) -> None:
    """A plain file if the name ends in .csv, else a zip with prediction.csv at its root."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerow([*_keys(task), "prediction"])
    for item, choice in zip(task.items, choices, strict=True):
        if task.subtask == SPOKEN:
            writer.writerow([item.id, choice])
        else:
            writer.writerows([item.id, index, "true" if index == choice else "false"] for index in range(OPTIONS))
    if Path(path).suffix.lower() == ".csv":
        write_bytes(path, encode(buffer.getvalue()))
    else:
        write_zip(path, {"prediction.csv": encode(buffer.getvalue())})


def read_verdict(text: str) -> bool | None:
    """The earliest whole word that is a verdict. `1` and `0` are none."""
    match = _VERDICT.search(unmarked(text))
    return match[1] is not None if match else None


def score_submission(task: Task, path: PathLike) -> dict[str, Any]:
    """The metrics, and how many predictions were missing, unreadable, or for an id that the task lacks."""
    labels = task.labels()
    _, rows = read_table(path, _keys(task), ["prediction"])
    ids = {item.id for item in task.items}
    found: dict[tuple[str, int], Any]
    if task.subtask == SPOKEN:
        found = {(row.cells["id"], 0): read_index(row.cells["prediction"]) for row in rows}
        metrics = spoken_metrics(labels, [found.get((item.id, 0)) for item in task.items])
    else:
        found = {(row.cells["id"], row.index("statement_index")): read_verdict(row.cells["prediction"]) for row in rows}
        verdicts = [[found.get((item.id, index)) for index in range(OPTIONS)] for item in task.items]
        metrics = statement_metrics(labels, verdicts)
    scored = [value for (item_id, _), value in found.items() if item_id in ids]
    if rows and not scored:
        raise InputError(f"{rows[0].place}: neither this id nor any other is in the gold file")
    counts = {
        "missing": len(ids) * (1 if task.subtask == SPOKEN else OPTIONS) - len(scored),
        "unreadable": scored.count(None),
        "unknown_ids": len({item_id for item_id, _ in found} - ids),
    }
    if counts["missing"] or counts["unreadable"]:
        message = (
            f"{path}: {counts['missing']} missing and {counts['unreadable']} unreadable predictions count as wrong"
        )
        warnings.warn(message, VsqaWarning, stacklevel=2)
    return {"subtask": task.subtask, "items": len(labels), **metrics, **counts}


def _keys(task: Task) -> list[str]:
    return ["id"] if task.subtask == SPOKEN else ["id", "statement_index"]
