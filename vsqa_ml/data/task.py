"""ViSpatialQA task files as checked, read-only stories and questions."""

import hashlib
import io
import json
import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from vsqa_ml import limits
from vsqa_ml.data.labels import CO_NAMES, FR_NAMES, TYPES, Answer, Label, inventory, parse_answer
from vsqa_ml.data.reading import PathLike, brief, name_of
from vsqa_ml.data.records import are_rows, is_frame, plain, read_records, records_of, stories_of_rows, unquoted
from vsqa_ml.data.writing import encode, write_json, write_json_lines
from vsqa_ml.errors import InputError
from vsqa_ml.text.layout import running_text, without_label
from vsqa_ml.text.normalise import clean

Gold = frozenset[Label]

_clean_name = lru_cache(maxsize=4096)(clean)  # candidates repeat from question to question


@dataclass(frozen=True, slots=True)
class Question:
    """All that a prediction may depend on. Answers, ids and undocumented fields are left out on purpose."""

    q_type: str
    text: str
    candidates: tuple[str, ...] = ()
    place: str = ""  # for error messages only

    @property
    def labels(self) -> tuple[Label, ...]:
        return inventory(self.q_type, self.candidates)

    def in_words(self, answer: Collection[Label]) -> str:
        names: Sequence[Label] = FR_NAMES if self.q_type == "FR" else self.labels
        if self.q_type == "CO":
            options = [f"{name}: {text}" for name, text in zip(CO_NAMES, self.candidates, strict=False)]
            names = [*options, *CO_NAMES[len(options) :]]
        chosen = [str(name) for name, label in zip(names, self.labels, strict=True) if label in answer]
        return ", ".join(chosen) or "no block"


@dataclass(frozen=True, slots=True)
class Story:
    text: str
    questions: tuple[Question, ...]
    place: str = ""


@dataclass(frozen=True)
class Task:
    """A task file: its stories, and the untouched document that they came from."""

    name: str
    document: Mapping[str, Any]
    stories: tuple[Story, ...]
    listed: Sequence[Any] | None = None  # the stories or rows as given, where they came without a "data" around them
    is_json_lines: bool = False

    @property
    def questions(self) -> list[Question]:
        return [question for story in self.stories for question in story.questions]

    def records(self) -> Iterator[Mapping[str, Any]]:
        """Each question's raw fields, in order."""
        return (record for entry in self.document["data"] for record in entry["questions"])

    def answers(self) -> list[Gold | None]:
        """What each `answer` holds; None where it is missing."""
        answers = []
        for question, record in zip(self.questions, self.records(), strict=True):
            try:
                answers.append(parse_answer(record.get("answer"), question.q_type, question.labels))
            except InputError as error:
                raise InputError(f"{question.place}: {error}") from None
        return answers

    def gold(self) -> list[Gold]:
        """The answers of a file that must have them all."""
        answers = self.answers()
        if not any(answers):
            raise InputError(f"{self.name}: has no gold answers; is it a test file, or are the arguments swapped?")
        for question, answer in zip(self.questions, answers, strict=True):
            if answer is None:
                raise InputError(f"{question.place}: has no gold answer")
        return [answer for answer in answers if answer is not None]

    def story_groups(self) -> list[int]:
        """A number per story, shared by stories with the same text, so that folds never split them."""
        numbers: dict[str, int] = {}
        return [numbers.setdefault(story.text.casefold(), len(numbers)) for story in self.stories]

    def question_groups(self) -> list[int]:
        return [group for story, group in zip(self.stories, self.story_groups(), strict=True) for _ in story.questions]

    def subset(self, indices: Sequence[int]) -> "Task":
        document = {**self.document, "data": [self.document["data"][index] for index in indices]}
        return Task(self.name, document, tuple(self.stories[index] for index in indices))

    def filled(self, answers: Sequence[Answer]) -> dict[str, Any]:
        """The document with every `answer` set and nothing else changed."""
        remaining = iter(answers)
        data = [
            {**entry, "questions": [{**record, "answer": next(remaining)} for record in entry["questions"]]}
            for entry in self.document["data"]
        ]
        return {**self.document, "data": data}

    def write(self, path: PathLike, answers: Sequence[Answer]) -> None:
        """Write the input with every `answer` set, as JSON or JSON Lines: as the name says, or else as it came."""
        document = self.filled(answers)
        records = document["data"]
        if self.listed and are_rows(self.listed):
            records = [{**row, "answer": answer} for row, answer in zip(self.listed, answers, strict=True)]
        suffix = os.path.splitext(path)[1].lower()
        if suffix in (".jsonl", ".ndjson") or (self.is_json_lines and suffix != ".json"):
            write_json_lines(path, records)
        else:
            write_json(path, records if self.listed and not self.is_json_lines else document)

    def digest(self) -> str:
        """SHA-256 of the texts and answers, the same however the file was saved."""
        digest = hashlib.sha256()
        answers = iter(self.answers())
        for story in self.stories:
            rows = [[q.q_type, q.text, q.candidates, sorted(next(answers) or ())] for q in story.questions]
            digest.update(encode(json.dumps([story.text, rows], ensure_ascii=False)))
        return digest.hexdigest()


Source = PathLike | Mapping[str, Any] | Task | Iterable[Any]  # the last stands for a frame too


def load_task(source: Source) -> Task:
    """Check a task file (its path, or parsed), a list of stories, or a list or frame of questions with their story."""
    if isinstance(source, Task):
        return source
    if isinstance(source, str | os.PathLike):
        content, is_json_lines = read_records(source)
        return replace(_task(name_of(source), content), is_json_lines=is_json_lines)
    if isinstance(source, io.IOBase):
        raise InputError("document: is an open file; give its path, or what json.load returns")
    if hasattr(source, "to_frame") and hasattr(source, "to_dict") and "story" in getattr(source, "index", ()):
        return load_task([source.to_dict()])  # one row of a frame
    if isinstance(source, Mapping) and "story" in source and "data" not in source:
        return load_task([source])
    if isinstance(source, Mapping):
        entries = source.get("data")
        # Stories that came back from Parquet hold arrays.
        has_arrays = isinstance(entries, list) and any(
            isinstance(entry, Mapping) and hasattr(entry.get("questions"), "tolist") for entry in entries
        )
        return _task("document", plain(source) if has_arrays else source)
    return _task("frame" if is_frame(source) else "document", records_of(source))


def load_tasks(sources: Source | Sequence[Source]) -> list[Task]:
    """One task in any form, or a list of several."""
    if isinstance(sources, list | tuple) and not any(
        isinstance(each, Mapping) and "story" in each and "data" not in each for each in sources
    ):
        return [load_task(source) for source in sources]
    return [load_task(sources)]


def load_predictions(asked: Task, source: Source, name: str = "predictions") -> Task:
    """An answered task in any form, or one answer for each question of `asked`, as `predict` returns them."""
    answers = None if is_frame(source) or isinstance(source, os.PathLike) else records_of(source)
    if answers is None:
        is_named = isinstance(source, Mapping) and "data" in source and name != "predictions"
        return _task(name, source) if is_named else load_task(source)
    if answers and isinstance(answers[0], Mapping):
        if answers[0] and all(isinstance(value, float) for value in answers[0].values()):
            raise InputError(f"{name}: holds probabilities; give the answers, as predict returns them")
        return _task(name, answers)
    if len(answers) != len(asked.questions):
        raise InputError(f"{name}: {len(answers):,} answers for the {len(asked.questions):,} questions of {asked.name}")
    listed = [answer if isinstance(answer, list | set | frozenset) else [answer] for answer in map(unquoted, answers)]
    return _task(name, asked.filled([list(answer) for answer in listed]))


def _task(name: str, content: object) -> Task:
    listed = content if isinstance(content, list) and content and isinstance(content[0], Mapping) else None
    has_rows = bool(listed and are_rows(listed))
    document = {"data": stories_of_rows(listed, name) if has_rows else listed} if listed else content
    if not isinstance(document, Mapping) or not isinstance(document.get("data"), list):
        raise InputError(
            f'{name}: not a ViSpatialQA file: expected an object with a "data" list of stories, '
            "or a list or frame of one or more stories or questions"
        )
    stories, row = [], 1
    for number, entry in enumerate(document["data"], 1):
        stories.append(
            _story(entry, f"{name}: row {row}", row) if has_rows else _story(entry, f"{name}: story {number}")
        )
        row += len(stories[-1].questions)
    return Task(name, document, tuple(stories), listed)


def story_text(raw: object, place: str) -> str:
    """A story given as one string or as a list of sentences."""
    parts = [raw] if isinstance(raw, str) else raw
    if not isinstance(parts, list | tuple) or not all(isinstance(part, str) for part in parts):
        raise InputError(f'{place}: "story" must be a string or a list of strings, not {brief(raw)}')
    _check_length(sum(map(len, parts)), limits.STORY_CHARACTERS, place)
    if not (text := running_text(parts)):
        raise InputError(f"{place}: the story is empty")
    return text


def question_text(raw: object, place: str) -> str:
    if not isinstance(raw, str):
        raise InputError(f'{place}: "question" must be a string, not {brief(raw)}')
    _check_length(len(raw), limits.QUESTION_CHARACTERS, place)
    text = without_label(clean(raw))
    if not text:
        raise InputError(f"{place}: the question is empty")
    return text


def question_type(raw: object, place: str) -> str:
    q_type = raw if raw in TYPES else clean(str(raw)).upper()
    if q_type not in TYPES:
        raise InputError(f'{place}: unknown "q_type" {brief(raw)}; expected one of {", ".join(TYPES)}')
    return str(q_type)


def candidate_texts(raw: object, q_type: str, place: str) -> tuple[str, ...]:
    """FB's block names, spelled as the file spells them but for stray spaces, or CO's two options."""
    raw = plain(raw) if hasattr(raw, "tolist") else raw
    if q_type in ("YN", "FR") or (q_type == "CO" and not raw):
        return ()
    if not isinstance(raw, list | tuple) or not raw or not all(type(name) in (str, int) for name in raw):
        wanted = "block names" if q_type == "FB" else "options"
        raise InputError(f'{place}: "candidate_answers" must list the {wanted}, not {brief(raw)}')
    if len(raw) > limits.CANDIDATES:
        raise InputError(f"{place}: more candidate answers than the limit of {limits.CANDIDATES}")
    _check_length(max(len(str(name)) for name in raw), limits.QUESTION_CHARACTERS, place)
    if q_type == "CO":
        return tuple(_clean_name(str(option)) for option in raw[:2])
    names = {name.casefold(): name for name in map(_clean_name, map(str, raw))}
    if "" in names:
        raise InputError(f'{place}: a block name in "candidate_answers" is empty')
    return tuple(names.values())


def _story(entry: object, place: str, first_row: int = 0) -> Story:
    """Where the questions came as rows, they are named by their row."""
    if not isinstance(entry, Mapping) or "story" not in entry or not isinstance(entry.get("questions"), list):
        raise InputError(f'{place}: expected an object with "story" and a "questions" list')
    text = story_text(entry["story"], place)
    before = place.removesuffix(str(first_row)) if first_row else f"{place}, question "
    records = enumerate(entry["questions"], first_row or 1)
    return Story(text, tuple(_question(record, f"{before}{number}") for number, record in records), place)


def _question(record: object, place: str) -> Question:
    if not isinstance(record, Mapping):
        raise InputError(f'{place}: expected an object with "q_type" and "question", not {brief(record)}')
    q_type = question_type(record.get("q_type"), place)
    text = question_text(record.get("question"), place)
    return Question(q_type, text, candidate_texts(record.get("candidate_answers"), q_type, place), place)


def _check_length(length: int, limit: int, place: str) -> None:
    if length > limit:
        raise InputError(f"{place}: {length:,} characters is over the limit of {limit:,}")
