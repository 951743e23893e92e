"""Stories and questions that a file holds more than once. Stories are numbered from 1."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from vsqa_ml.data.task import Gold, Task
from vsqa_ml.text.normalise import sentences

_LEAST_SHARED = 0.6  # of the shorter story's text
_STOCK_SENTENCE = 30  # stories; a sentence in more of them is a formula, and no reason to compare two


def duplicate_stories(task: Task) -> list[list[int]]:
    numbers = defaultdict(list)
    for number, group in enumerate(task.story_groups(), 1):
        numbers[group].append(number)
    return [same for same in numbers.values() if len(same) > 1]


def overlapping_stories(task: Task) -> list[dict[str, Any]]:
    """Pairs that differ but share most of their sentences. Folds keep duplicates together, but may split these."""
    copies = {number for same in duplicate_stories(task) for number in same[1:]}
    told = {
        number: {sentence.casefold() for sentence in sentences(story.text)}
        for number, story in enumerate(task.stories, 1)
        if number not in copies
    }
    lengths = {number: sum(map(len, own)) for number, own in told.items()}
    tellers = defaultdict(list)
    for number, own in told.items():
        for sentence in own:
            tellers[sentence].append(number)
    pairs = []
    for number, own in told.items():
        others = {other for each in own if len(tellers[each]) <= _STOCK_SENTENCE for other in tellers[each]}
        for other in sorted(other for other in others if other > number):
            shared = sum(map(len, own & told[other])) / min(lengths[number], lengths[other])
            if shared >= _LEAST_SHARED:
                pairs.append({"stories": [number, other], "shared": shared})
    return pairs


def repeated_questions(task: Task, answers: Sequence[Gold | None]) -> tuple[int, list[str]]:
    """How many questions their story has already asked, and the places of those that now get another answer."""
    first: dict[object, Gold | None] = {}
    repeats, conflicts = 0, []
    for question, story, answer in zip(task.questions, task.question_groups(), answers, strict=True):
        key = story, question.q_type, question.text.casefold(), question.candidates
        repeats += key in first
        earlier = first.setdefault(key, answer)
        if earlier != answer and None not in (earlier, answer):
            conflicts.append(question.place)
    return repeats, conflicts
