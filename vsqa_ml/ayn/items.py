"""Task files: JSON Lines of one subtask, which is told from the fields."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from vsqa_ml import limits
from vsqa_ml.data.reading import PathLike, brief, decode, json_lines, name_of, parse_json, read_bytes
from vsqa_ml.errors import InputError

SPOKEN = "1a"
STATEMENTS = "1c"
OPTIONS = 3
_TELLING_FIELDS = {
    "statements": STATEMENTS,
    "audio": SPOKEN,
    "transcript": SPOKEN,
    "labels": STATEMENTS,
    "label": SPOKEN,
}


@dataclass(frozen=True)
class Speech:
    """A transcript in runs of words. `pauses` holds the seconds of silence between each run and the next."""

    runs: tuple[str, ...]
    pauses: tuple[float, ...] = ()


@dataclass(frozen=True)
class Item:
    """Country and category are not kept, so they cannot reach a feature."""

    id: str
    place: str
    label: int | None = None
    statements: tuple[str, ...] = ()
    audio: Path | None = None
    speech: Speech | None = None
    image: Path | None = None
    similarities: Mapping[str, float] | None = None  # of the image to each option's caption

    @property
    def text(self) -> str:
        return " ".join(self.speech.runs if self.speech else self.statements)


@dataclass(frozen=True)
class Task:
    subtask: str
    items: tuple[Item, ...]
    files: tuple[dict[str, Any], ...] = ()
    vision: str | None = None  # the model that gave the items their similarities

    def labels(self) -> list[int]:
        for item in self.items:
            if item.label is None:
                field = "label" if self.subtask == SPOKEN else "labels"
                raise InputError(f"{item.place}: no '{field}'; this needs a file with the answers")
        return [item.label for item in self.items if item.label is not None]


def read_task(path: PathLike, data_dir: PathLike | None = None, labelled: bool = True) -> Task:
    """Media paths start from `data_dir`, or else from the file's folder or the one above it.

    Unless `labelled`, labels are not looked at: test files fill that column with all kinds of placeholders.
    """
    name, content = name_of(path), read_bytes(path)
    folders = [Path(path).parent, Path(os.path.abspath(path)).parent.parent] if data_dir is None else [Path(data_dir)]
    subtask, items = "", dict[str, Item]()
    for place, fields in _records(decode(content, name), name):
        fields = {key: None if value != value else value for key, value in fields.items()}  # a table's NaN
        kind = _subtask(fields, place)
        subtask = subtask or kind
        if kind != subtask:
            raise InputError(f"{place}: an item of subtask {kind} in a file of subtask {subtask}")
        fields = {key: value for key, value in fields.items() if labelled or key not in ("label", "labels")}
        item = _spoken(fields, place, folders) if kind == SPOKEN else _statements(fields, place)
        item = replace(item, image=_media(fields.get("image"), folders))
        if item.id in items:
            raise InputError(f"{place}: the id {brief(item.id)} is also at {items[item.id].place}")
        items[item.id] = item
    if not items:
        raise InputError(f"{name}: the file is empty")
    source = {"name": Path(name).name, "sha256": hashlib.sha256(content).hexdigest(), "items": len(items)}
    return Task(subtask, tuple(items.values()), (source,))


def read_tasks(paths: Iterable[PathLike], data_dir: PathLike | None = None, labelled: bool = True) -> Task:
    """Files of one subtask as one. An id may come again in another file, as it does in each language."""
    files = [(path, read_task(path, data_dir, labelled)) for path in paths]
    if not files:
        raise InputError("no task file was given")
    first_path, first = files[0]
    seen: dict[object, Item] = {}
    for path, task in files:
        if task.subtask != first.subtask:
            raise InputError(
                f"{path} is subtask {task.subtask} and {first_path} is {first.subtask}; "
                "they share their answers, so train one model for each"
            )
        for item in task.items:
            twin = seen.setdefault((item.id, item.text, item.audio), item)
            if twin is not item:
                raise InputError(f"{item.place}: the id {brief(item.id)} repeats the item at {twin.place}")
    return Task(first.subtask, tuple(seen.values()), tuple(task.files[0] for _, task in files))


def _records(text: str, name: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """JSON Lines, or the one list that `json.dump` makes of them."""
    if not re.match(r"\s*\[\s*\{", text):
        yield from json_lines(text, name)
        return
    for number, fields in enumerate(parse_json(text, name), 1):
        if not isinstance(fields, dict):
            raise InputError(f"{name}, item {number}: expected an object, not {brief(fields)}")
        yield f"{name}, item {number}", fields


def _subtask(fields: dict[str, Any], place: str) -> str:
    for field, subtask in _TELLING_FIELDS.items():
        if fields.get(field) is not None:
            return subtask
    if fields.keys() & {"audio", "transcript"}:
        return SPOKEN
    raise InputError(f"{place}: not an Ayn-VQA item: it has no 'statements' (1c), nor 'audio' or 'transcript' (1a)")


def _id(fields: dict[str, Any], place: str) -> str:
    value = fields.get("id")
    if type(value) not in (str, int) or not str(value).strip() or not str(value).isprintable():
        raise InputError(f"{place}: 'id' must be printable text or a whole number, not {brief(value)}")
    return str(value).strip()


def _text(value: Any, field: str, place: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"{place}: {field} must be text, not {brief(value)}")
    if len(value) > limits.QUESTION_CHARACTERS:
        raise InputError(f"{place}: {field} is longer than the limit of {limits.QUESTION_CHARACTERS} characters")
    return value.strip()


def _media(name: Any, folders: Sequence[Path]) -> Path | None:
    """In the first folder that has the file; if none has, where it was looked for first."""
    if not isinstance(name, str) or not 0 < len(name.strip()) <= limits.QUESTION_CHARACTERS:
        return None
    paths = [folder / name.strip().replace("\\", "/") for folder in folders]
    return next(filter(os.path.isfile, paths), paths[0])


def _spoken(fields: dict[str, Any], place: str, folders: Sequence[Path]) -> Item:
    label = fields.get("label")
    label = int(label) if label in ("0", "1", "2") else label
    if label is not None and (type(label) not in (int, float) or label not in range(OPTIONS)):
        raise InputError(f"{place}: 'label' must be the number 0, 1 or 2, not {brief(label)}")
    audio, transcript = (
        "" if fields.get(field) is None else _text(fields[field], repr(field), place)
        for field in ("audio", "transcript")
    )
    return Item(
        _id(fields, place),
        place,
        None if label is None else int(label),
        audio=_media(audio, folders),
        speech=Speech((transcript,)) if transcript else None,
    )


def _statements(fields: dict[str, Any], place: str) -> Item:
    statements, labels = fields.get("statements"), fields.get("labels")
    if not isinstance(statements, list) or len(statements) != OPTIONS:
        raise InputError(f"{place}: 'statements' must be a list of three texts, not {brief(statements)}")
    label = None
    if labels is not None:
        if (
            not isinstance(labels, list)
            or len(labels) != OPTIONS
            or (labels.count(True), labels.count(False)) != (1, 2)
        ):
            raise InputError(f"{place}: 'labels' must be a list of one true and two false, not {brief(labels)}")
        label = labels.index(True)
    texts = tuple(_text(statement, "each statement", place) for statement in statements)
    return Item(_id(fields, place), place, label, statements=texts)
