"""Stories and questions as people hold them (frames, lists, JSON Lines), to and from a task file's "data" list."""

import ast
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from vsqa_ml import limits
from vsqa_ml.data.reading import PathLike, brief, json_lines, name_of, parse_json, read_text
from vsqa_ml.errors import InputError, suggestion

# One object on the first line, and the start of another on the next.
_JSON_LINES = re.compile(r"\s*+\{[^\r\n]*\}[^\S\r\n]*+[\r\n][\s\ufeff]*+\{")
_ROW_FIELDS = ("story", "question", "q_type")
_LIST_FIELDS = ("story", "candidate_answers", "candidates", "answer", "reasoning_type")


def read_records(path: PathLike) -> tuple[Any, bool]:
    """A file's JSON value or, for JSON Lines, the list of its objects; and whether it is JSON Lines."""
    return parse_records(read_text(path), name_of(path))


def parse_records(text: str, name: str) -> tuple[Any, bool]:
    if _JSON_LINES.match(text):
        return [record for _, record in json_lines(text, name)], True
    value = parse_json(text, name)
    is_one_line = isinstance(value, dict) and "story" in value and "data" not in value
    return [value] if is_one_line else value, is_one_line


def plain(value: Any, depth: int = limits.JSON_DEPTH) -> Any:
    """A cell as JSON would hold it. Parquet gives lists back as arrays, and pandas marks a gap with NaN or NA."""
    if type(value) in (str, int) or not depth:
        return value
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Mapping):
        return {key: plain(item, depth - 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item, depth - 1) for item in value]
    is_gap = value != value if isinstance(value, float) else type(value).__name__ in ("NAType", "NaTType")
    return None if is_gap else value


def unquoted(cell: Any) -> Any:
    """The list that a cell spells, as after a trip through CSV or in the `y` of `question_rows`; else the cell."""
    if isinstance(cell, str) and cell.startswith("[") and len(cell) <= 2 * limits.STORY_CHARACTERS:
        with suppress(ValueError, RecursionError):
            return json.loads(cell)
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            # NumPy prints ['A' 'B'], which Python would read as ['AB'].
            return listed if repr(listed := ast.literal_eval(cell)) == cell else cell
    return cell


def is_frame(source: object) -> bool:
    return hasattr(source, "columns") and hasattr(source, "to_dict")


def records_of(source: Any) -> list[Any] | None:
    """The rows of a frame, or the items of a list, an array or the like. None for anything else."""
    if is_frame(source):
        return plain(source.to_dicts() if hasattr(source, "to_dicts") else source.to_dict("records"))
    if isinstance(source, Iterable) and not isinstance(source, str | bytes | Mapping):
        return plain(list(source))
    return None


def are_rows(records: Sequence[Any]) -> bool:
    """Whether these are questions that each carry their story, rather than stories that list their questions."""
    return isinstance(records[0], Mapping) and "questions" not in records[0]


def stories_of_rows(rows: Sequence[Any], name: str) -> list[dict[str, Any]]:
    """Only neighbours are gathered into one story, so that the questions keep the order of the rows."""
    records = [_question_record(row, f"{name}: row {number}") for number, row in enumerate(rows, 1)]
    runs = groupby(records, key=lambda record: record.pop("story"))
    return [{"story": story, "questions": list(questions)} for story, questions in runs]


def _question_record(row: object, place: str) -> dict[str, Any]:
    if not isinstance(row, Mapping):
        raise InputError(f"{place}: expected an object with {', '.join(_ROW_FIELDS)}, not {brief(row)}")
    for field in _ROW_FIELDS:
        if field not in row:
            others = [str(name) for name in row if name not in _ROW_FIELDS]
            near = suggestion(field, others).replace("did you mean", "should that be the name of")
            raise InputError(f"{place}: has no {field!r} (a question needs {', '.join(_ROW_FIELDS)}){near}")
    record = {field: unquoted(cell) if field in _LIST_FIELDS else cell for field, cell in row.items()}
    if "candidates" in record:  # as `question_rows` names it
        record.setdefault("candidate_answers", record.pop("candidates"))
    return record
