"""Matching a prediction file with the file that it answers."""

from vsqa_ml.data.labels import label_key
from vsqa_ml.data.reading import brief
from vsqa_ml.data.task import Gold, Question, Task
from vsqa_ml.errors import InputError


def predicted_answers(asked: Task, predictions: Task) -> list[Gold | None]:
    """The predictions' answers, None where one is missing, once both files are known to hold the same questions."""
    mismatch = f"does not correspond to {asked.name}"
    if _story_of_each_question(predictions) != _story_of_each_question(asked):
        _refuse_other_stories(asked, predictions, mismatch)
    answers = []
    for mine, theirs, answer in zip(predictions.questions, asked.questions, predictions.answers(), strict=True):
        labels = {label_key(label): label for label in theirs.labels}
        if (mine.q_type, mine.text) != (theirs.q_type, theirs.text):
            raise InputError(f"{mine.place}: {mismatch}: {brief(mine.text)} against {brief(theirs.text)}")
        if {label_key(label) for label in mine.labels} != labels.keys() or _options_differ(mine, theirs):
            raise InputError(f"{mine.place}: {mismatch}: the candidate answers differ")
        answers.append(None if answer is None else frozenset(labels[label_key(label)] for label in answer))
    return answers


def _story_of_each_question(task: Task) -> list[str]:
    """Rows do not show where one story ends and its copy begins, nor a story without questions."""
    return [story.text for story in task.stories for _ in story.questions]


def _refuse_other_stories(asked: Task, predictions: Task, mismatch: str) -> None:
    if len(predictions.stories) != len(asked.stories):
        counts = f"{len(predictions.stories):,} stories against {len(asked.stories):,}"
        raise InputError(f"{predictions.name}: {mismatch}: {counts}")
    for own, other in zip(predictions.stories, asked.stories, strict=True):
        if own.text != other.text:
            raise InputError(f"{own.place}: {mismatch}: the story's text differs")
        if len(own.questions) != len(other.questions):
            raise InputError(f"{own.place}: {mismatch}: {len(own.questions)} questions against {len(other.questions)}")


def _options_differ(mine: Question, theirs: Question) -> bool:
    """CO answers go by position, so options in another order give the same number another meaning."""
    both_list_them = mine.q_type == "CO" and bool(mine.candidates and theirs.candidates)
    return both_list_them and list(map(label_key, mine.candidates)) != list(map(label_key, theirs.candidates))
