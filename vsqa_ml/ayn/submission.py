"""Submissions, written and scored."""

import csv
import io
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from vsqa_ml.ayn.items import OPTIONS, SPOKEN, Task
from vsqa_ml.ayn.metrics import spoken_metrics, statement_metrics
from vsqa_ml.ayn.verdicts import read_verdict
from vsqa_ml.data.archives import read_member_bytes
from vsqa_ml.data.reading import STANDARD_STREAM, PathLike, brief, name_of
from vsqa_ml.data.writing import encode, write_bytes, write_zip
from vsqa_ml.errors import InputError, VsqaWarning

Rows = list[tuple[str, dict[str, str]]]  # each with its place

_CHOICES = {str(index): index for index in range(OPTIONS)}  # compared as text, so "1.0" is none


def write_submission(path: PathLike, task: Task, choices: Sequence[int]) -> None:
    """A plain file if the name ends in .csv or is "-", else a zip with prediction.csv at its root."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerow(_columns(task))
    for item, choice in zip(task.items, choices, strict=True):
        if task.subtask == SPOKEN:
            writer.writerow([item.id, choice])
        else:
            writer.writerows([item.id, index, "true" if index == choice else "false"] for index in range(OPTIONS))
    if path == STANDARD_STREAM or Path(path).suffix.lower() == ".csv":
        write_bytes(path, encode(buffer.getvalue()))
    else:
        write_zip(path, {"prediction.csv": encode(buffer.getvalue())})


def score_submission(task: Task, path: PathLike) -> dict[str, Any]:
    """The metrics, and how many predictions were missing, unreadable, or for an id that the task lacks."""
    labels, rows = task.labels(), _read_rows(path, _columns(task))
    ids = {item.id for item in task.items}
    if rows and not any(cells["id"] in ids for _, cells in rows):
        raise InputError(f"{rows[0][0]}: neither this id nor any other is in the gold file")
    found: dict[tuple[str, int], Any]
    if task.subtask == SPOKEN:
        found = _choices(rows)
        metrics = spoken_metrics(labels, [found.get((item.id, 0)) for item in task.items])
    else:
        found = _verdicts(rows)
        verdicts = [[found.get((item.id, index)) for index in range(OPTIONS)] for item in task.items]
        metrics = statement_metrics(labels, verdicts)
    scored = [value for (item_id, _), value in found.items() if item_id in ids]
    missing = len(ids) * (1 if task.subtask == SPOKEN else OPTIONS) - len(scored)
    unreadable = scored.count(None)
    if missing or unreadable:
        wanted = "exactly 0, 1 or 2" if task.subtask == SPOKEN else "a word such as true or false"
        hint = f"; a prediction is {wanted}" if unreadable else ""
        _warn(f"{name_of(path)}: {missing} missing and {unreadable} unreadable predictions count as wrong{hint}")
    counts = {"missing": missing, "unreadable": unreadable, "unknown_ids": len({key[0] for key in found} - ids)}
    return {"subtask": task.subtask, "items": len(labels), **metrics, **counts}


def _columns(task: Task) -> list[str]:
    return ["id", "prediction"] if task.subtask == SPOKEN else ["id", "statement_index", "prediction"]


def _read_rows(path: PathLike, columns: list[str]) -> Rows:
    """No more lenient than the organisers' scorer: a good score for a file that it refuses would mislead."""
    name, content = read_member_bytes(path, ".csv")
    try:
        reader = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))
        records = [(f"{name}, line {reader.line_num}", cells) for cells in reader]
    except UnicodeDecodeError:
        raise InputError(f"{name}: not UTF-8, so the organisers' scorer would refuse it; save it as UTF-8") from None
    except csv.Error as error:
        raise InputError(f"{name}, line {reader.line_num}: broken CSV: {error}") from None
    if not records:
        raise InputError(f"{name}: the file is empty")
    (place, header), *body = records
    if not set(columns) <= set(header):
        raise InputError(
            f"{place}: the header must name {','.join(columns)}, in lower case and with commas, "
            f"or the organisers' scorer would refuse the file; found {brief(','.join(header))}"
        )
    if len(header) > len(columns):
        _warn(f"{place}: has columns beside {','.join(columns)}; the organisers' scorer may refuse the file")
    overlong = [place for place, cells in body if any(cells[len(header) :])]
    _warn_of(overlong, "cells beyond the header's are dropped; quote text that holds a comma")
    return [
        (place, dict(zip(header, map(str.strip, cells + [""] * len(header)), strict=False)))
        for place, cells in body
        if any(map(str.strip, cells))
    ]


def _choices(rows: Rows) -> dict[tuple[str, int], int | None]:
    places: dict[str, str] = {}
    for place, cells in rows:
        if cells["id"] in places:
            raise InputError(f"{place}: repeats the id of {places[cells['id']]}")
        places[cells["id"]] = place
    return {(cells["id"], 0): _CHOICES.get(cells["prediction"]) for _, cells in rows}


def _verdicts(rows: Rows) -> dict[tuple[str, int], bool | None]:
    found: dict[tuple[str, int], bool | None] = {}
    skipped, repeated = [], []
    for place, cells in rows:
        try:
            key = cells["id"], int(cells["statement_index"])
        except ValueError:
            key = cells["id"], -1
        if key[1] not in range(OPTIONS):
            skipped.append(place)
            continue
        if key in found:
            repeated.append(place)
        found[key] = read_verdict(cells["prediction"])
    _warn_of(skipped, "a row is skipped unless its statement_index is the whole number 0, 1 or 2")
    _warn_of(repeated, "of two rows for one statement, the last counts")
    return found


def _warn_of(places: Sequence[str], rule: str) -> None:
    if places:
        _warn(f"{places[0]}{f' and {len(places) - 1} more' if places[1:] else ''}: {rule}")


def _warn(message: str) -> None:
    warnings.warn(message, VsqaWarning, stacklevel=3)
