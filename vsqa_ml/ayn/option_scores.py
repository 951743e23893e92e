"""A user's own scores for each option, from any model: the way in for evidence from the image."""

import hashlib
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from vsqa_ml.ayn.items import OPTIONS, Item
from vsqa_ml.data.reading import PathLike, brief
from vsqa_ml.data.tables import Row, read_table
from vsqa_ml.errors import InputError, VsqaWarning

_KEYS = ("id", "option_index")
# pandas writes "1.0" throughout a column that has one empty cell.
_INDICES = {f"{index}{decimals}": index for index in range(OPTIONS) for decimals in ("", ".0", ",0")}
_UNKNOWN = {"", "nan", "na", "n/a", "#n/a", "null", "none"}  # as NumPy, R, spreadsheets and databases write a gap
_LARGEST = 1e30  # their squares must not overflow
_MOST_COLUMNS = 2048


@dataclass(frozen=True)
class OptionScores:
    """`by_id` holds, for each option of an item, its scores by name."""

    path: str
    names: tuple[str, ...]
    by_id: dict[str, list[dict[str, float]]]

    def check_matches(self, items: Iterable[Item]) -> None:
        if not any(item.id in self.by_id for item in items):
            raise InputError(f"{self.path}: has scores for none of the task file's ids")

    def source(self) -> dict[str, str]:
        """For a model's card. The hash is of the values, however the file spelt them."""
        return {"name": Path(self.path).name, "sha256": hashlib.sha256(repr(self.by_id).encode()).hexdigest()}


def read_option_scores(path: PathLike) -> OptionScores:
    """A CSV file of `id,option_index` and one or more columns of numbers. An empty cell or NaN is an unknown score."""
    columns, rows = read_table(path, _KEYS)
    texts = [column for column in columns if column not in _KEYS and _is_text(column, rows)]
    names = tuple(column for column in columns if column not in (*_KEYS, *texts))
    if not 0 < len(names) <= _MOST_COLUMNS:
        raise InputError(f"{path}: needs 1 to {_MOST_COLUMNS} columns of scores beside id and option_index")
    if texts:
        warnings.warn(f"{path}: left out, as text: {', '.join(map(brief, texts))}", VsqaWarning, stacklevel=2)
    by_id: dict[str, list[dict[str, float]]] = {}
    places: dict[tuple[str, int], str] = {}
    for row in rows:
        item_id, index = key = _key(row)
        if key in places:
            raise InputError(f"{row.place}: repeats the id and option_index of {places[key]}")
        places[key] = row.place
        if scores := {name: value for name in names if (value := _score(row, name)) is not None}:
            by_id.setdefault(item_id, [{} for _ in range(OPTIONS)])[index] = scores
    return OptionScores(str(path), names, by_id)


def _is_text(column: str, rows: Iterable[Row]) -> bool:
    """Such as the statement itself, beside its scores. One word among numbers is a fault instead."""
    cells = [row.cells[column] for row in rows if row.cells[column].lower() not in _UNKNOWN]
    return bool(cells) and all(cell[0].isalpha() for cell in cells)


def _key(row: Row) -> tuple[str, int]:
    item_id, index = (row.cells[column] for column in _KEYS)
    if not item_id:
        raise InputError(f"{row.place}: no id")
    if index not in _INDICES:
        raise InputError(f"{row.place}: option_index must be 0, 1 or 2, not {brief(index)}")
    return item_id, _INDICES[index]


def _score(row: Row, column: str) -> float | None:
    value = None if row.cells[column].lower() in _UNKNOWN else row.number(column)
    if value is not None and abs(value) > _LARGEST:
        raise InputError(f"{row.place}: {brief(column)} must be a finite number within ±{_LARGEST}, not {value}")
    return value
