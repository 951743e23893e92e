"""Files out: whole or not at all."""

import csv
import io
import json
import os
import secrets
import shutil
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from vsqa_ml.data.reading import PathLike
from vsqa_ml.errors import InputError


def write_bytes(path: PathLike, content: bytes) -> None:
    """Write beside the target, then rename: Ctrl-C or a full disk leaves the old file as it was."""
    try:
        if Path(path).is_char_device() or Path(path).is_fifo():
            Path(path).write_bytes(content)  # renaming would replace /dev/stdout itself
        else:
            _replace(Path(os.path.realpath(path)), content)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None


def _replace(target: Path, content: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with open(draft, "xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def encode(text: str) -> bytes:
    """UTF-8. A lone surrogate goes back to the `\\udXXX` escape that it was read from."""
    return text.encode("utf-8", errors="backslashreplace")


def write_text(path: PathLike, text: str) -> None:
    write_bytes(path, encode(text))


def json_bytes(value: Any) -> bytes:
    return encode(json.dumps(value, ensure_ascii=False, indent=1) + "\n")


def write_json(path: PathLike, value: Any) -> None:
    write_bytes(path, json_bytes(value))


def write_zip(path: PathLike, members: Mapping[str, bytes]) -> None:
    """Members go at the archive's root: competition servers miss files inside a folder."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            if not name.strip(". ") or "/" in name or "\\" in name:
                raise InputError(f"{name!r}: a name in the archive must be a plain file name")
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    write_bytes(path, buffer.getvalue())


def write_csv(path: PathLike, rows: Iterable[Iterable[object]]) -> None:
    """A table for people. The byte order mark makes spreadsheets read it as UTF-8."""
    buffer = io.StringIO()
    csv.writer(buffer).writerows([inert(cell) for cell in row] for row in rows)
    write_text(path, "\ufeff" + buffer.getvalue())


def inert(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets the apostrophe that keeps it text."""
    if isinstance(cell, str) and (cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r"))):
        return "'" + cell
    return cell


def check_outputs(outputs: Iterable[PathLike | None], inputs: Iterable[PathLike | None]) -> None:
    """Refuse, before any work, an output that cannot be written or would overwrite an input or another output."""
    taken = [path for path in inputs if path is not None]
    for output in outputs:
        if output is None:
            continue
        _check_writable(output)
        for other in taken:
            both_exist = os.path.exists(output) and os.path.exists(other)
            if os.path.samefile(output, other) if both_exist else os.path.realpath(output) == os.path.realpath(other):
                raise InputError(f"{output}: writing there would overwrite {other}; choose another output path")
        taken.append(output)


def _check_writable(output: PathLike) -> None:
    if os.path.isdir(output) or not os.path.basename(output):
        raise InputError(f"{os.fspath(output) or '.'}: is a folder; name a file to write")
    if os.path.exists(output) and not os.path.isfile(output):
        return  # a device or a pipe
    folder = next(parent for parent in Path(os.path.realpath(output)).parents if os.path.exists(parent))
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise InputError(f"{output}: cannot be written: {folder} is not a folder that you may write to")
