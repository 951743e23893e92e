"""A submission is the test file with every answer filled and nothing else changed."""

import json
import os
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

from vsqa_ml.data.labels import FR_UNKNOWN
from vsqa_ml.data.reading import PathLike, brief
from vsqa_ml.data.task import Question, Source, Task, load_predictions, load_task
from vsqa_ml.data.writing import check_outputs, json_bytes, write_zip
from vsqa_ml.errors import InputError, VsqaWarning

_OPPOSITES = {(0, 1): "left and right", (2, 3): "above and below"}


def submit(
    human: tuple[Source, Source],
    auto: tuple[Source, Source],
    output: PathLike,
    human_name: str = "human.json",
    auto_name: str = "auto.json",
) -> None:
    """Check each (test file, predictions) pair, then zip the predictions at the archive's root under these names."""
    check_outputs([output], [source for source in (*human, *auto) if isinstance(source, str | os.PathLike)])
    if human_name.casefold() == auto_name.casefold():
        raise InputError(f"{brief(human_name)}: the two files in the archive need different names")
    members, answered = {}, []
    for name, pair, other_dataset in ((human_name, human, "auto"), (auto_name, auto, "human")):
        if not name.isprintable():
            raise InputError(f"{brief(name)}: a name in the archive must be a plain file name")
        test = load_task(pair[0])
        predictions = load_predictions(test, pair[1])
        refuse_faults(submission_faults(predictions, test))
        if os.path.basename(test.name).lower().startswith(other_dataset):
            message = f"{test.name} is submitted as {name}; are Human and Auto swapped?"
            warnings.warn(message, VsqaWarning, stacklevel=2)
        answered.append(predictions)
        members[name] = json_bytes(dict(predictions.document))  # plain UTF-8, however the file was saved
    write_zip(output, members)
    _warn_of_dk(answered[0])


def _warn_of_dk(human: Task) -> None:
    answered = zip(human.questions, human.records(), strict=True)
    if count := sum(question.q_type == "YN" and record["answer"] == ["DK"] for question, record in answered):
        message = (
            f"{human.name}: {count:,} YN {'answer is' if count == 1 else 'answers are'} DK, but the task calls Human "
            "YN binary; to answer only Yes or No, predict with --no-dk (in Python, no_dk=True)"
        )
        warnings.warn(message, VsqaWarning, stacklevel=3)


def refuse_faults(faults: list[str]) -> None:
    if faults:
        raise InputError(faults[0] + (f" (and {len(faults) - 1:,} more faults)" if len(faults) > 1 else ""))


def submission_faults(predictions: Task, test: Task) -> list[str]:
    """Stricter than our own reader, because the organisers' scorer may not take "2" for 2."""
    if not test.questions:
        raise InputError(f"{test.name}: has no questions")
    return list(_faults(predictions, test))


def _faults(predictions: Task, test: Task) -> Iterator[str]:
    yield from _changes(predictions.document, test.document, "data", predictions.name)
    if len(predictions.stories) != len(test.stories):
        yield f"{predictions.name}: {len(predictions.stories):,} stories, but {test.name} has {len(test.stories):,}"
        return
    for story, entry, original in zip(
        predictions.stories, predictions.document["data"], test.document["data"], strict=True
    ):
        yield from _changes(entry, original, "questions", story.place)
        if len(story.questions) != len(original["questions"]):
            yield f"{story.place}: {len(story.questions)} questions, but the test file has {len(original['questions'])}"
            continue
        for question, record, asked in zip(story.questions, entry["questions"], original["questions"], strict=True):
            yield from _changes(record, asked, "answer", question.place)
            if fault := answer_fault(question, record):
                yield f"{question.place}: {fault}"


def _changes(own: Mapping[str, Any], original: Mapping[str, Any], skipped: str, place: str) -> Iterator[str]:
    for field in {**original, **own}:
        if field == skipped:
            continue
        if field not in own:
            yield f"{place}: the test file's field {brief(field)} is missing"
        elif field not in original:
            yield f"{place}: the field {brief(field)} is not in the test file"
        elif _spelled(own[field]) != _spelled(original[field]):
            yield f"{place}: the field {brief(field)} differs from the test file's"


def _spelled(value: Any) -> str:
    """As JSON, where 1, 1.0 and true differ and NaN equals itself."""
    return json.dumps(value, sort_keys=True, default=repr)


def answer_fault(question: Question, record: Mapping[str, Any]) -> str | None:
    """What keeps a question's `answer` from being legal as it is written."""
    answer, q_type = record.get("answer"), question.q_type
    if answer is None or answer == "" or (answer == [] and q_type != "FB"):
        return "the answer is not filled"
    if not isinstance(answer, list):
        return f"the answer must be a list, not {brief(answer)}"
    # A block's name may keep the stray spaces that the file gives it.
    allowed = [*question.labels, *(record["candidate_answers"] if q_type == "FB" else ())]
    for label in answer:
        if type(label) not in (str, int) or label not in allowed:
            return f"{brief(label)} is not one of this {q_type} question's labels {brief(list(question.labels))}"
    if len({str(label).strip() for label in answer}) < len(answer):
        return f"the answer {brief(answer)} repeats a label"
    if q_type in ("YN", "CO") and len(answer) > 1:
        return f"a {q_type} answer holds one label, not {brief(answer)}"
    if q_type == "FR" and FR_UNKNOWN in answer and len(answer) > 1:
        return f"the answer {answer} has DK beside a relation"
    for pair, names in _OPPOSITES.items():
        if q_type == "FR" and set(pair) <= set(answer):
            return f"the answer {answer} has both {names}"
    return None
