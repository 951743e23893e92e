"""Text and JSON files in, however they were saved; anything else gets a one-line error."""

import io
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from vsqa_ml import limits
from vsqa_ml.errors import InputError

PathLike = str | os.PathLike[str]

STANDARD_STREAM = "-"

_LFS_POINTER = b"version https://git-lfs."
# Only to name the cause of a refusal.
_BINARY_KINDS = {
    b"\x80\x04": "a model, not a text file; are the arguments swapped?",
    b"PK\x03\x04": "a zip archive or an Office document, not a text file",
    b"\x1f\x8b": "a gzip archive, not a text file; unpack it",
    b"PAR1": "a Parquet file, not a text file; in Python, pass pandas.read_parquet(FILE)",
}


def name_of(path: PathLike) -> str:
    """An input, as messages call it."""
    return "standard input" if path == STANDARD_STREAM else str(path)


def read_bytes(path: PathLike, limit: int = limits.FILE_BYTES) -> bytes:
    name = name_of(path)
    too_large = InputError(f"{name}: larger than the limit of {limit // 2**20} MB")
    try:
        if path != STANDARD_STREAM and Path(path).stat().st_size > limit:
            raise too_large
        with _standard_input() if path == STANDARD_STREAM else open(path, "rb") as file:
            content = file.read(limit + 1)  # a pipe has no size to check beforehand
    except OSError as error:
        raise InputError(f"{name}: cannot be read: {error.strerror}") from None
    if len(content) > limit:
        raise too_large
    if content.startswith(_LFS_POINTER):
        raise InputError(f"{name}: a Git LFS pointer, not the file itself; install Git LFS and run 'git lfs pull'")
    return content


def _standard_input() -> BinaryIO:
    if sys.stdin is None or sys.stdin.closed or not hasattr(sys.stdin, "buffer"):
        raise InputError("standard input: is closed or was read already; give '-' for one task file, and name the rest")
    return sys.stdin.buffer


def decode(content: bytes, name: str) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    try:
        return content.decode(json.detect_encoding(content)).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        kind = next((kind for mark, kind in _BINARY_KINDS.items() if content.startswith(mark)), None)
        raise InputError(f"{name}: {kind or f'not Unicode text (byte {error.start}); save it as UTF-8'}") from None


def read_text(path: PathLike) -> str:
    return decode(read_bytes(path), name_of(path))


def parse_json(text: str, name: str) -> Any:
    """Parse JSON, refusing repeated keys (one of the two values would be lost) and absurd nesting."""

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields = dict(pairs)
        if len(fields) < len(pairs):
            seen: set[str] = set()
            for key, _ in pairs:
                if key in seen:
                    raise InputError(f"{name}: the key {brief(key)} appears twice in one object")
                seen.add(key)
        return fields

    too_deep = InputError(f"{name}: JSON nested deeper than the limit of {limits.JSON_DEPTH}")
    if not text.strip():
        raise InputError(f"{name}: the file is empty")
    try:
        value = json.loads(text, object_pairs_hook=unique)
    except InputError:
        raise
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{name}: broken JSON at {place}: {_json_fault(error)}") from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise InputError(f"{name}: broken JSON: a number has too many digits") from None
    if _nested_deeper(value, limits.JSON_DEPTH):
        raise too_deep
    return value


def _json_fault(error: json.JSONDecodeError) -> str:
    """The slips that people make, in plainer words than the parser's."""
    found = error.doc[error.pos : error.pos + 3]
    if found.startswith(("]", "}")) and error.doc[: error.pos].rstrip().endswith(","):
        return "remove the comma before this bracket"
    if found.startswith(("//", "/*", "#", "```")):
        return "JSON allows no comments or code fences"
    if not found or error.msg.startswith("Unterminated"):
        return "the file is cut short"
    if not error.doc[: error.pos].strip():
        return f"it begins with {brief(error.doc[error.pos : error.pos + 30])}, as CSV or plain text would"
    return error.msg.removesuffix(" at")


def read_json(path: PathLike) -> Any:
    return parse_json(read_text(path), name_of(path))


def json_lines(text: str, name: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each object of JSON Lines, with its place."""
    # Not `splitlines`, which also breaks at separators that JSON allows inside a string.
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        line, place = line.lstrip("\ufeff").rstrip(), f"{name}, line {number}"  # joined files keep their marks
        if not line:
            continue
        if not line.lstrip().startswith("{") or line.lstrip() == "{":
            raise InputError(f"{place}: expected JSON Lines, one whole object on each line; found {brief(line)}")
        try:
            yield place, parse_json(line, place)
        except InputError as error:
            raise InputError(str(error).replace(" at line 1, column", " at column")) from None


def brief(value: object) -> str:
    """A value as an error message quotes it: on one line, and short."""
    try:
        text = " ".join(repr(value).splitlines())
    except ValueError:  # Python refuses to spell out a number of thousands of digits
        return "a huge number"
    return text if len(text) <= 60 else text[:57] + "..."


def _nested_deeper(value: Any, depth: int) -> bool:
    containers = (dict, list)
    level = [value] if isinstance(value, containers) else []
    for _ in range(depth):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, containers)
        ]
    return bool(level)
