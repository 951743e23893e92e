"""CSV files with a header, as programs and spreadsheets save them."""

import csv
import io
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from vsqa_ml.data.archives import read_member
from vsqa_ml.data.reading import PathLike, brief
from vsqa_ml.errors import InputError

_DELIMITERS = "\t;,"  # where a header has two of them, the later is more likely part of a name
_TITLE_LINES = 20
_SNIFFED = 1000  # characters of the header
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


@dataclass(frozen=True, slots=True)
class Row:
    place: str
    cells: dict[str, str]  # by column, without stray spaces
    delimiter: str = ","

    def number(self, column: str) -> float | None:
        """A finite number, with a decimal point or comma; None for an empty cell."""
        text = self.cells[column]
        if not text:
            return None
        if self.delimiter != ";" and _THOUSANDS.fullmatch(text):
            raise InputError(
                f"{self.place}: the comma in {text!r} may mark decimals or thousands; write a point or none"
            )
        try:
            value = float(text.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            wanted = "a finite number such as 0.75, or empty"
            raise InputError(f"{self.place}: {brief(column)} must be {wanted}, not {brief(text)}")
        return value


def read_table(path: PathLike, needed: Sequence[str]) -> tuple[list[str], list[Row]]:
    """The column names, in lower case, and the rows of a CSV file or of a zip's.

    The header is the first line that names the `needed` columns, of which there are two or more.
    """
    return parse_table(*read_member(path, ".csv"), needed)


def parse_table(name: str, text: str, needed: Sequence[str]) -> tuple[list[str], list[Row]]:
    lines = io.StringIO(text, newline="").readlines()
    start = _header_line(lines, needed, name)
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_DELIMITERS)
    try:
        delimiter = sniffer.sniff(_keys_of(lines[start], needed), _DELIMITERS).delimiter
    except csv.Error:
        raise InputError(f"{name}, line {start + 1}: part the columns with commas, semicolons or tabs") from None
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        records = [(f"{name}, line {start + reader.line_num}", [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise InputError(f"{name}, line {start + reader.line_num}: broken CSV: {error}") from None
    header = _header(*records[0], needed)
    rows = [
        _row(place, cells, header, delimiter)
        for place, cells in records[1:]
        if any(cells) and [cell.lstrip("\ufeff") for cell in cells] != records[0][1]  # joined files repeat the header
    ]
    return [column for column in header if column], rows


def _header_line(lines: list[str], needed: Sequence[str], name: str) -> int:
    filled = [at for at, line in enumerate(lines) if line.strip().strip(_DELIMITERS)][: _TITLE_LINES + 1]
    if not filled:
        raise InputError(f"{name}: the file is empty")
    for at in filled:
        if set(needed) <= {cell.strip().strip('"').strip() for cell in re.split(r"[\t;,|]", lines[at].lower())}:
            return at
    raise _not_the_header(f"{name}, line {filled[0] + 1}", lines[filled[0]].strip(), needed)


def _keys_of(header: str, needed: Sequence[str]) -> str:
    """From the first needed name to the last, unpadded. A sign in another name, or a stray tab, parts nothing."""
    found = list(re.finditer("|".join(map(re.escape, needed)), header.lower()))
    stretch = header.lower()[found[0].start() : found[-1].end()][:_SNIFFED]
    return re.sub(r'\s*([,;])\s*|"', r"\1", stretch)


def _not_the_header(place: str, found: str, needed: Sequence[str]) -> InputError:
    return InputError(f"{place}: the header must name {','.join(needed)}; found {brief(found)}")


def _header(place: str, cells: list[str], needed: Sequence[str]) -> list[str]:
    header = [cell.lower() for cell in cells]
    if not set(needed) <= set(header):
        raise _not_the_header(place, ",".join(cells), needed)
    named = [column for column in header if column]
    if len(set(named)) < len(named):
        raise InputError(f"{place}: the header names a column twice")
    return header


def _row(place: str, cells: list[str], header: list[str], delimiter: str) -> Row:
    if any(cells[len(header) :]):
        raise InputError(f"{place}: {len(cells)} cells under a header of {len(header)}; quote text that holds a comma")
    return Row(place, dict(zip(header, cells + [""] * len(header), strict=False)), delimiter)
