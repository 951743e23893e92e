"""A user's own scores for each option, from any model: the way in for evidence from the image."""

import hashlib
import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from vsqa_ml.ayn.items import OPTIONS, Item
from vsqa_ml.ayn.tables import Row, read_table
from vsqa_ml.data.reading import PathLike, brief
from vsqa_ml.errors import InputError

_KEYS = ("id", "option_index")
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
    """A CSV file of `id,option_index` and one or more columns of numbers. An empty cell is an unknown score."""
    columns, rows = read_table(path, _KEYS)
    names = tuple(column for column in columns if column not in _KEYS)
    if not 0 < len(names) <= _MOST_COLUMNS:
        raise InputError(f"{path}: needs 1 to {_MOST_COLUMNS} columns of scores beside id and option_index")
    by_id: dict[str, list[dict[str, float]]] = {}
    for row in rows:
        index = row.index("option_index")
        scores = {name: _number(row, name) for name in names if row.cells[name]}
        if scores:
            by_id.setdefault(row.cells["id"], [{} for _ in range(OPTIONS)])[index] = scores
    return OptionScores(str(path), names, by_id)


def _number(row: Row, column: str) -> float:
    try:
        value = float(row.cells[column])
    except ValueError:
        value = math.nan
    if not abs(value) <= _LARGEST:
        raise InputError(
            f"{row.place}: {brief(column)} must be a finite number such as 0.75, or empty, "
            f"not {brief(row.cells[column])}"
        )
    return value
