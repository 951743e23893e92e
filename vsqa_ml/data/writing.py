"""Files out: whole or not at all. "-" is standard output."""

import csv
import io
import json
import os
import secrets
import shutil
import stat
import sys
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from vsqa_ml.data.reading import STANDARD_STREAM, PathLike, name_of
from vsqa_ml.errors import InputError

_MOST_LINKS = 40  # in a chain of symbolic links


@dataclass
class _Pending:
    streams: list[tuple[PathLike, bytes]] = field(default_factory=list)
    drafts: list[tuple[PathLike, Path]] = field(default_factory=list)


_pending: ContextVar[_Pending | None] = ContextVar("pending", default=None)


@contextmanager
def together() -> Iterator[_Pending]:
    """Of the files written in this block, all take effect or none.

    Each is drafted beside its target and renamed at the end, so an error, Ctrl-C or a full disk leaves the old ones.
    Devices and pipes cannot be taken back: they are written after the drafts and before the renaming.
    """
    if outer := _pending.get():
        yield outer
        return
    pending = _Pending()
    token = _pending.set(pending)
    try:
        yield pending
        for path, content in sorted(pending.streams, key=lambda stream: _descriptor(stream[0]) == 1):
            with _naming(path):
                _write_stream(path, content)
        for path, draft in pending.drafts:
            with _naming(path):
                os.replace(draft, os.path.realpath(path))
    finally:
        _pending.reset(token)
        for _, draft in pending.drafts:
            draft.unlink(missing_ok=True)


def write_bytes(path: PathLike, content: bytes) -> None:
    with together() as pending, _naming(path):
        _check_writable(path)
        if _is_stream(path):
            pending.streams.append((path, content))
            return
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{secrets.token_hex(8)}.part")
        pending.drafts.append((path, draft))
        with open(draft, "xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)


def output_name(path: PathLike) -> str:
    """An output, as messages call it."""
    return "standard output" if path == STANDARD_STREAM else str(path)


def is_standard_output(path: PathLike | None) -> bool:
    return path is not None and _descriptor(path) == 1


@contextmanager
def _naming(path: PathLike) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if isinstance(error, BrokenPipeError) and is_standard_output(path):
            raise  # as after `| head`, which needs no message
        raise InputError(f"{output_name(path)}: cannot be written: {error.strerror}") from None


def _descriptor(path: PathLike) -> int | None:
    """The open file that "-", /dev/stdout or /dev/fd/3 stands for. Opening it anew would undo a shell's >>."""
    if path == STANDARD_STREAM:
        return 1
    link, descriptors = Path(path), os.path.realpath("/dev/fd")
    for _ in range(_MOST_LINKS):
        if link.name.isdecimal() and os.path.realpath(link.parent) == descriptors:
            return int(link.name)
        if not os.path.islink(link):
            break
        link = link.parent / link.readlink()
    return None


def _is_stream(path: PathLike) -> bool:
    return _descriptor(path) is not None or (os.path.exists(path) and not os.path.isfile(path))


def _write_stream(path: PathLike, content: bytes) -> None:
    if path == STANDARD_STREAM:
        if not hasattr(sys.stdout, "buffer"):
            raise InputError("standard output: is closed, or takes only text; name a file to write")
        sys.stdout.flush()
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
        return
    descriptor = _descriptor(path)
    with open(path if descriptor is None else os.dup(descriptor), "wb") as file:
        file.write(content)


def encode(text: str) -> bytes:
    """UTF-8. A lone surrogate goes back to the `\\udXXX` escape that it was read from."""
    return text.encode("utf-8", errors="backslashreplace")


def write_text(path: PathLike, text: str) -> None:
    write_bytes(path, encode(text))


def json_bytes(value: Any) -> bytes:
    return encode(json.dumps(value, ensure_ascii=False, indent=1) + "\n")


def write_json(path: PathLike, value: Any) -> None:
    write_bytes(path, json_bytes(value))


def write_json_lines(path: PathLike, values: Iterable[Any]) -> None:
    write_text(path, "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values))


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
    taken = {_identity(path, 0): name_of(path) for path in inputs if path is not None}
    for output in outputs:
        if output is None:
            continue
        _check_writable(output)
        name, identity = output_name(output), _identity(output, 1)
        if identity in taken:
            raise InputError(f"{name}: writing there would overwrite {taken[identity]}; choose another output path")
        taken[identity] = name


def _identity(path: PathLike, standard: int) -> object:
    """What all the names of one file share. A terminal's input and output are two things."""
    descriptor = standard if path == STANDARD_STREAM else _descriptor(path)
    real = os.path.realpath(path)
    try:
        status = os.stat(descriptor) if descriptor is not None else os.stat(path if os.path.exists(path) else real)
    except OSError:
        return real if descriptor is None else descriptor
    return (status.st_dev, status.st_ino) if descriptor is None or stat.S_ISREG(status.st_mode) else descriptor


def _check_writable(output: PathLike) -> None:
    if output != STANDARD_STREAM and (os.path.isdir(output) or not os.path.basename(output)):
        raise InputError(f"{os.fspath(output) or '.'}: is a folder; name a file to write")
    if _is_stream(output):
        return
    # Renaming would replace a read-only file, and the superuser has access to any.
    if os.path.exists(output) and not (os.access(output, os.W_OK) and os.stat(output).st_mode & 0o222):
        raise InputError(f"{output}: is read-only; make it writable, or choose another output path")
    folder = next(parent for parent in Path(os.path.realpath(output)).parents if os.path.exists(parent))
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise InputError(f"{output}: cannot be written: {folder} is not a folder that you may write to")
