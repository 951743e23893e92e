"""Text and JSON files in, however they were saved; anything else gets a one-line error."""

import json
import os
from pathlib import Path
from typing import Any

from vsqa_ml import limits
from vsqa_ml.errors import InputError

PathLike = str | os.PathLike[str]

_BINARY_KINDS = {
    b"\x80\x04": "a model, not a text file; are the arguments swapped?",
    b"PK\x03\x04": "a zip archive or an Office document, not a text file",
    b"\x1f\x8b": "a gzip archive, not a text file; unpack it",
}


def read_bytes(path: PathLike, limit: int = limits.FILE_BYTES) -> bytes:
    too_large = InputError(f"{path}: larger than the limit of {limit // 2**20} MB")
    try:
        if Path(path).stat().st_size > limit:
            raise too_large
        with open(path, "rb") as file:
            content = file.read(limit + 1)  # a pipe has no size to check beforehand
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    if len(content) > limit:
        raise too_large
    return content


def decode(content: bytes, name: str) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    try:
        return content.decode(json.detect_encoding(content)).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        for mark, kind in _BINARY_KINDS.items():
            if content.startswith(mark):
                raise InputError(f"{name}: {kind}") from None
        raise InputError(f"{name}: not Unicode text (byte {error.start}); save it as UTF-8") from None


def read_text(path: PathLike) -> str:
    return decode(read_bytes(path), str(path))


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
    return error.msg.removesuffix(" at")


def read_json(path: PathLike) -> Any:
    return parse_json(read_text(path), str(path))


def brief(value: object) -> str:
    """A value as an error message quotes it: on one line, and short."""
    text = repr(value)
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
