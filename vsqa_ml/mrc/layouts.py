"""The layouts that questions come in: SQuAD's nested articles, or a row each in JSON, JSON Lines, CSV or a frame."""

import ast
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from vsqa_ml import limits
from vsqa_ml.data.reading import PathLike, brief, name_of
from vsqa_ml.data.records import is_frame, plain, read_records, records_of
from vsqa_ml.data.tables import Row, read_table
from vsqa_ml.errors import InputError
from vsqa_ml.text.normalise import clean

Source = PathLike | Mapping[str, Any] | Iterable[Any]

_NEEDED = ("context", "question")
_ANSWER_LISTS = ("answers", "plausible_answers", "plausible_answer")
# The columns of answers' texts, each with that of their offsets, where "answers" has been flattened.
_FLAT_ANSWERS = {
    "answers.text": "answers.answer_start",
    "answer_text": "answer_start",
    "answer": "answer_start",
    "text": "answer_start",
}
_TRUTHS = {"true": True, "1": True, "1.0": True, "false": False, "0": False, "0.0": False, "": None}
_QUOTED = re.compile(r"""('(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")(\s+(?=['"]))?""")  # and the gap before another
_STRUCTURED = re.compile(r"""\{\s*["'}]|\[\s*(?:["'{]|\]$)""")  # unlike the answer "[1] Huế"


class Entry(NamedTuple):
    """A question as the file has it, unchecked."""

    record: Any
    place: str
    context: Any
    context_place: str
    article: str  # "" if unknown


def sources_in(data: Any) -> list[Source]:
    """The documents of what `fit` was given. A list of rows is one document."""
    if isinstance(data, str | os.PathLike | Mapping) or is_frame(data):
        return [data]
    listed = list(data)
    return [listed] if listed and _is_record(listed[0]) else listed


def read_entries(source: Source) -> tuple[str, Iterator[Entry]]:
    """The source's name, and its questions in order."""
    if not isinstance(source, str | os.PathLike):
        return "document", _entries(source if isinstance(source, Mapping) else records_of(source), "document")
    if Path(source).suffix.lower() in (".csv", ".tsv"):
        rows = read_table(source, _NEEDED)[1]
        return name_of(source), (_flat(_cells(row), row.place, number) for number, row in enumerate(rows, 1))
    return name_of(source), _entries(read_records(source)[0], name_of(source))


def _entries(content: Any, name: str) -> Iterator[Entry]:
    for number, record in enumerate(_records(content, name), 1):
        if isinstance(record, Mapping) and "paragraphs" not in record and _is_record(record):
            yield _flat(record, f"{name}: row {number}", number)
        else:
            yield from _nested(record, f"{name}: article {number}")


def _is_record(value: object) -> bool:
    """A row or an article, not a whole document."""
    fields = [value[key] for key in _NEEDED if key in value] if isinstance(value, Mapping) else []
    is_row = bool(fields) and not any(isinstance(field, list | Mapping) for field in fields[-1:])
    return is_row or (isinstance(value, Mapping) and "paragraphs" in value)


def _records(content: Any, name: str) -> list[Any]:
    records = content.get("data") if isinstance(content, Mapping) else content
    if isinstance(records, list):
        return records
    if _is_record(content):  # JSON Lines of one line
        return [content]
    if isinstance(content, Mapping) and all(key in content for key in _NEEDED):
        # By column: lists from Hugging Face's `to_dict`, objects from pandas' `to_json`.
        columns = [list(cells.values()) if isinstance(cells, dict) else cells for cells in plain(content).values()]
        if not all(isinstance(cells, list) for cells in columns) or len(set(map(len, columns))) > 1:
            raise InputError(f"{name}: its columns must be lists of one length")
        return [dict(zip(content, cells, strict=True)) for cells in zip(*columns, strict=True)]
    raise InputError(
        f'{name}: not a SQuAD file: expected a "data" list of articles, or rows with "context" and "question"'
    )


def _nested(article: Any, place: str) -> Iterator[Entry]:
    for number, paragraph in enumerate(_list(article, "paragraphs", place), 1):
        within, title = f"{place}, paragraph {number}", _title(article) or place
        for position, record in enumerate(_list(paragraph, "qas", within), 1):
            yield Entry(record, f"{within}, question {position}", paragraph.get("context"), within, title)


def _list(parent: object, key: str, place: str) -> list[Any]:
    children = parent.get(key) if isinstance(parent, Mapping) else None
    if not isinstance(children, list):
        raise InputError(f'{place}: expected an object with a "{key}" list')
    return children


def _title(record: Mapping[str, Any]) -> str:
    return clean(str(record.get("title") or ""))


def _flat(row: Mapping[str, Any], place: str, number: int) -> Entry:
    record = {"id": number, **row}
    if "answers" not in row and (column := next((column for column in _FLAT_ANSWERS if column in row), None)):
        texts, offsets = (_parsed(row.get(key), key, place) for key in (column, _FLAT_ANSWERS[column]))
        if type(texts) in (int, float):  # pandas reads the answer 1945 as a number
            texts = str(texts).removesuffix(".0")
        if isinstance(offsets, str) and offsets.startswith("["):
            offsets = re.findall(r"-?\d+", offsets)
        record["answers"] = {"text": texts or "", "answer_start": offsets}
    record |= {key: _parsed(row[key], key, place) for key in _ANSWER_LISTS if key in row}
    if isinstance(impossible := row.get("is_impossible"), str):
        record["is_impossible"] = _TRUTHS.get(impossible.lower(), impossible)
    return Entry(record, place, row.get("context"), place, _title(row))


def _cells(row: Row) -> dict[str, str]:
    """A spreadsheet's line breaks inside a cell are Windows', which would move every later offset."""
    return {column: cell.replace("\r\n", "\n") for column, cell in row.cells.items()}


def _parsed(cell: Any, column: str, place: str) -> Any:
    """The object or list that a cell spells in JSON, or as Python and NumPy print it; else the cell."""
    if not isinstance(cell, str) or not _STRUCTURED.match(cell):
        return cell
    if len(cell) <= 4 * limits.STORY_CHARACTERS:
        with suppress(ValueError, RecursionError):
            return json.loads(cell)
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return _literal(ast.parse(_with_commas(cell), mode="eval").body)
    raise InputError(f'{place}: "{column}" is broken or cut short: {brief(cell)}')


def _with_commas(printed: str) -> str:
    """NumPy prints ['A' 'B'], which Python would read as ['AB']."""
    return _QUOTED.sub(lambda found: found[1] + "," * bool(found[2]), printed)


def _literal(node: ast.expr | None) -> Any:
    """As `ast.literal_eval`, which does not know the `array([...], dtype=object)` in Hugging Face's CSV files."""
    match node:
        case ast.Call(func=ast.Name(id="array"), args=[listed]):
            return _literal(listed)
        case ast.Dict(keys=keys, values=values):
            return dict(zip(map(_literal, keys), map(_literal, values), strict=True))
        case ast.expr():
            return ast.literal_eval(node)
    raise ValueError("not a literal")
