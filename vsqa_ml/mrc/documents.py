"""Task files as checked, read-only questions and labels."""

import hashlib
import json
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, repeat
from typing import Any

from vsqa_ml import limits
from vsqa_ml.data.reading import brief
from vsqa_ml.errors import InputError, VsqaWarning
from vsqa_ml.mrc.layouts import Entry, Source, read_entries
from vsqa_ml.text.normalise import clean

_PIECE = re.compile(r"[^\W_]+|[^\s_]")


@dataclass(frozen=True, slots=True)
class Item:
    """A question and its passage, spelled as in the file: answers are cut from that spelling."""

    id: str
    question: str
    passage: str
    article: str
    place: str
    record: Mapping[str, Any]  # only `Document.labels` reads it

    @property
    def stated_id(self) -> str:
        """As in the file, where it may be repeated."""
        return str(self.record["id"])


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
    """Check a task file of any layout, given as a path or already parsed."""
    name, entries = read_entries(source)
    items = [_item(entry) for entry in entries]
    if not items:
        raise InputError(f"{name}: has no questions")
    return Document(name, _with_distinct_ids(items))


def one_question(context: str, question: str) -> Document:
    return Document("ask", (_item(Entry({"id": 1, "question": question}, "ask", context, "ask", "")),))


def _with_distinct_ids(items: Sequence[Item]) -> tuple[Item, ...]:
    """Results hold one answer to an id, so later questions under the id "q" become "q#2", "q#3"..."""
    taken, copies = {item.id for item in items}, Counter[str]()
    distinct = []
    for item in items:
        copies[item.id] += 1
        while copies[item.id] > 1 and f"{item.id}#{copies[item.id]}" in taken:
            copies[item.id] += 1
        distinct.append(replace(item, id=f"{item.id}#{copies[item.id]}") if copies[item.id] > 1 else item)
    if renamed := [item for item in distinct if item.id != item.stated_id]:
        message = (
            f"{renamed[0].place}: the id {brief(renamed[0].stated_id)} is already used, "
            f"so this question goes by {brief(renamed[0].id)} (questions renamed: {len(renamed):,})"
        )
        warnings.warn(message, VsqaWarning, stacklevel=4)
    return tuple(distinct)


def _item(entry: Entry) -> Item:
    record, place = entry.record, entry.place
    passage = _text(entry.context, "context", limits.STORY_CHARACTERS, entry.context_place)
    if not isinstance(record, Mapping):
        raise InputError(f'{place}: expected an object with "id" and "question", not {brief(record)}')
    identifier = record.get("id")
    if type(identifier) not in (str, int) or not str(identifier).strip():
        raise InputError(f'{place}: "id" must be a string or a whole number, not {brief(identifier)}')
    question = _text(record.get("question"), "question", limits.QUESTION_CHARACTERS, place)
    return Item(str(identifier), question, passage, entry.article or passage, place, record)


def _text(text: object, key: str, limit: int, place: str) -> str:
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
    if isinstance(raw, Mapping) and isinstance(texts := raw.get("text"), list):  # Hugging Face's parallel lists
        offsets = starts if isinstance(starts := raw.get("answer_start"), list) else []
        raw = [{"text": text, "answer_start": at} for text, at in zip(texts, chain(offsets, repeat(-1)), strict=False)]
    answers = []
    for entry in raw if isinstance(raw, list) else [] if raw is None else [raw]:
        text, offset = (entry.get("text"), entry.get("answer_start")) if isinstance(entry, Mapping) else (entry, -1)
        if not isinstance(text, str):
            raise InputError(f'{item.place}: each of "{key}" needs a "text" string, not {brief(entry)}')
        if clean(text):
            answers.append((text, int(str(offset)) if re.fullmatch("[0-9]{1,9}", str(offset)) else -1))
    return answers


def _locate(text: str, offset: int, passage: str) -> tuple[int, int] | None:
    """The occurrence nearest to the stated offset, whatever its spacing, segmenting, letter case and Unicode form."""
    if offset >= 0 and passage.startswith(text, offset):
        return offset, offset + len(text)
    if len(text) > limits.STORY_CHARACTERS:
        return None
    spellings = dict.fromkeys([text, unicodedata.normalize("NFC", text), unicodedata.normalize("NFD", text)])
    pattern = "|".join(r"[\s_]*".join(map(re.escape, _PIECE.findall(spelling) or [spelling])) for spelling in spellings)
    # Whole words first: "2" should not be found inside "1925".
    for attempt in (rf"(?<!\w)(?:{pattern})(?!\w)", f"(?i){pattern}"):
        if spans := [match.span() for match in re.finditer(attempt, passage)]:
            return min(spans, key=lambda span: abs(span[0] - offset))
    return None
