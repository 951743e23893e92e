"""SQuAD 2.0 files as checked, read-only questions and labels."""

import hashlib
import json
import os
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from vsqa_ml import limits
from vsqa_ml.data.reading import PathLike, brief, read_json
from vsqa_ml.errors import InputError
from vsqa_ml.text.normalise import clean

Source = PathLike | Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Item:
    """A question and its passage, spelled as in the file: answers are cut from that spelling."""

    id: str
    question: str
    passage: str
    article: str
    place: str
    record: Mapping[str, Any]  # only `Document.labels` reads it


@dataclass(frozen=True, slots=True)
class Label:
    answers: tuple[str, ...]  # none if the question is unanswerable
    span: tuple[int, int] | None  # the first answer found in the passage, or else a plausible one
    repaired: int  # answers found away from their stated offset
    lost: int  # answers found nowhere in the passage


@dataclass(frozen=True)
class Document:
    name: str
    items: tuple[Item, ...]

    def labels(self) -> list[Label]:
        """The labels of a file that must have them all."""
        if not any(_answers(item, "answers") or item.record.get("is_impossible") for item in self.items):
            raise InputError(f"{self.name}: has no gold answers; is it a test file?")
        return [_label(item) for item in self.items]

    def digest(self) -> str:
        """SHA-256 of the texts and labels, the same however the file was saved."""
        digest = hashlib.sha256()
        for item, label in zip(self.items, self.labels(), strict=True):
            digest.update(json.dumps([item.passage, item.question, label.answers, label.span]).encode("ascii"))
        return digest.hexdigest()


def load_document(source: Source) -> Document:
    """Check a task file, given as a path or already parsed."""
    name, content = (str(source), read_json(source)) if isinstance(source, str | os.PathLike) else ("document", source)
    if not isinstance(content, Mapping) or not isinstance(content.get("data"), list):
        raise InputError(f'{name}: not a SQuAD file: expected an object with a "data" list of articles')
    articles = enumerate(content["data"], 1)
    items = tuple(item for number, article in articles for item in _items(article, f"{name}: article {number}"))
    if not items:
        raise InputError(f"{name}: has no questions")
    refuse_repeated_ids(items)
    return Document(name, items)


def refuse_repeated_ids(items: Sequence[Item]) -> None:
    first: dict[str, Item] = {}
    for item in items:
        if first.setdefault(item.id, item) is not item:
            raise InputError(f"{item.place}: the id {brief(item.id)} is already used at {first[item.id].place}")


def _items(article: Any, place: str) -> Iterator[Item]:
    for number, paragraph in enumerate(_list(article, "paragraphs", place), 1):
        title = clean(str(article.get("title") or "")) or place
        within = f"{place}, paragraph {number}"
        records = _list(paragraph, "qas", within)
        passage = _text(paragraph, "context", limits.STORY_CHARACTERS, within) if records else ""
        for position, record in enumerate(records, 1):
            yield _item(record, passage, title, f"{within}, question {position}")


def _item(record: object, passage: str, article: str, place: str) -> Item:
    if not isinstance(record, Mapping):
        raise InputError(f'{place}: expected an object with "id" and "question", not {brief(record)}')
    identifier = record.get("id")
    if type(identifier) not in (str, int) or not str(identifier).strip():
        raise InputError(f'{place}: "id" must be a string or a whole number, not {brief(identifier)}')
    question = _text(record, "question", limits.QUESTION_CHARACTERS, place)
    return Item(str(identifier), question, passage, article, place, record)


def _list(parent: object, key: str, place: str) -> list[Any]:
    children = parent.get(key) if isinstance(parent, Mapping) else None
    if not isinstance(children, list):
        raise InputError(f'{place}: expected an object with a "{key}" list')
    return children


def _text(parent: Mapping[str, Any], key: str, limit: int, place: str) -> str:
    text = parent.get(key)
    if isinstance(text, str) and len(text) > limit:
        raise InputError(f'{place}: "{key}" has {len(text):,} characters, over the limit of {limit:,}')
    if not isinstance(text, str) or not clean(text):
        raise InputError(f'{place}: "{key}" must hold text, not {brief(text)}')
    return text


def _label(item: Item) -> Label:
    answers = _answers(item, "answers")
    impossible = item.record.get("is_impossible")
    if impossible not in (None, True, False):
        raise InputError(f'{item.place}: "is_impossible" must be true or false, not {brief(impossible)}')
    if impossible is None and item.record.get("answers") is not None:
        impossible = not answers
    if impossible:
        answers += _answers(item, "plausible_answers") + _answers(item, "plausible_answer")
    elif not answers:
        raise InputError(f'{item.place}: has no gold answer, and "is_impossible" is not true')
    spans = [_locate(text, offset, item.passage) for text, offset in answers]
    return Label(
        answers=() if impossible else tuple(text for text, _ in answers),
        span=next(filter(None, spans), None),
        repaired=sum(span is not None and span[0] != offset for span, (_, offset) in zip(spans, answers, strict=True)),
        lost=spans.count(None),
    )


def _answers(item: Item, key: str) -> list[tuple[str, int]]:
    """Each answer's text and stated offset, which is -1 where there is no usable one."""
    raw = item.record.get(key)
    answers = []
    for entry in raw if isinstance(raw, list) else [] if raw is None else [raw]:
        text, offset = (entry.get("text"), entry.get("answer_start")) if isinstance(entry, Mapping) else (entry, -1)
        if not isinstance(text, str):
            raise InputError(f'{item.place}: each of "{key}" needs a "text" string, not {brief(entry)}')
        if clean(text):
            answers.append((text, int(str(offset)) if re.fullmatch("[0-9]{1,9}", str(offset)) else -1))
    return answers


def _locate(text: str, offset: int, passage: str) -> tuple[int, int] | None:
    """The occurrence nearest to the stated offset, whatever its spaces, letter case and Unicode form."""
    if offset >= 0 and passage.startswith(text, offset):
        return offset, offset + len(text)
    if len(text) > limits.STORY_CHARACTERS:
        return None
    spellings = dict.fromkeys([text, unicodedata.normalize("NFC", text), unicodedata.normalize("NFD", text)])
    pattern = "|".join(r"\s+".join(map(re.escape, spelling.split())) for spelling in spellings)
    # Whole words first: "2" should not be found inside "1925".
    for attempt in (rf"(?<!\w)(?:{pattern})(?!\w)", f"(?i){pattern}"):
        if spans := [match.span() for match in re.finditer(attempt, passage)]:
            return min(spans, key=lambda span: abs(span[0] - offset))
    return None
