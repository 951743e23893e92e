"""CSV files with a header, as programs and spreadsheets save them."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass

from vsqa_ml.ayn.items import OPTIONS
from vsqa_ml.data.archives import read_member
from vsqa_ml.data.reading import PathLike, brief
from vsqa_ml.errors import InputError

# pandas writes "1.0" throughout a column that has one empty cell.
_INDICES = {f"{index}{point}": index for index in range(OPTIONS) for point in ("", ".0")}


@dataclass(frozen=True)
class Row:
    place: str
    cells: dict[str, str]

    def index(self, column: str) -> int:
        """The option or statement that the row is about."""
        index = read_index(self.cells[column])
        if index is None:
            raise InputError(f"{self.place}: {column} must be 0, 1 or 2, not {brief(self.cells[column])}")
        return index


def read_index(text: str) -> int | None:
    return _INDICES.get(text)


def read_table(path: PathLike, keys: Sequence[str], values: Sequence[str] = ()) -> tuple[list[str], list[Row]]:
    """The column names, in lower case, and the rows of a CSV file or of a zip's. No two rows share their `keys`."""
    name, text = read_member(path, ".csv")
    delimiter = max(",;\t", key=text.lstrip().partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    header: list[str] = []
    rows: dict[tuple[str, ...], Row] = {}
    try:
        for record in reader:
            cells = [cell.strip() for cell in record]
            place = f"{name}, line {reader.line_num}"
            if not any(cells):
                continue
            if not header:
                header = _header(cells, [*keys, *values], place)
                continue
            row = _row(header, cells, place)
            key = tuple(
                row.cells[column] if column == "id" else row.cells[column].removesuffix(".0") for column in keys
            )
            if not all(key):
                raise InputError(f"{place}: no {keys[key.index('')]}")
            if rows.setdefault(key, row) is not row:
                raise InputError(f"{place}: repeats the {' and '.join(keys)} of {rows[key].place}")
    except csv.Error as error:
        raise InputError(f"{name}, line {reader.line_num}: broken CSV: {error}") from None
    if not header:
        raise InputError(f"{name}: the file is empty")
    return [column for column in header if column], list(rows.values())


def _header(cells: list[str], needed: list[str], place: str) -> list[str]:
    header = [cell.lower() for cell in cells]
    if not set(needed) <= set(header):
        raise InputError(f"{place}: the header must name {','.join(needed)}; found {brief(','.join(cells))}")
    named = [column for column in header if column]
    if len(set(named)) < len(named):
        raise InputError(f"{place}: the header names a column twice")
    return header


def _row(header: list[str], cells: list[str], place: str) -> Row:
    if any(cells[len(header) :]):
        raise InputError(f"{place}: {len(cells)} cells under a header of {len(header)}; quote text that holds a comma")
    return Row(place, dict(zip(header, cells + [""] * len(header), strict=False)))
