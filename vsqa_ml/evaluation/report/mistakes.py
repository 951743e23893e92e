"""Answering a file, and keeping what the page shows of each wrong answer."""

from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from vsqa_ml.data.labels import CO_NAMES, FR_NAMES, Label
from vsqa_ml.data.task import Gold, Question, Story, Task
from vsqa_ml.drawing import Picture
from vsqa_ml.evaluation.report.confusion import cells_of
from vsqa_ml.features.case import Case, Group
from vsqa_ml.features.workers import chunk_bounds, spread
from vsqa_ml.models.answering import explained
from vsqa_ml.models.decoding import Decision
from vsqa_ml.models.fitted import Fitted
from vsqa_ml.models.spatial import SpatialQA, warn_of_foreign_text


class Review(NamedTuple):
    decisions: list[Decision]  # one for each question
    stories: list[dict[str, Any]]  # those with errors: a story's text and picture are stored once for all of them


def review(task: Task, gold: Sequence[Gold], model: SpatialQA) -> Review:
    fitted, groups = model._trained(), model._groups()
    warn_of_foreign_text(task)
    remaining, chunks = iter(gold), []
    for at in chunk_bounds(task.stories):
        answers = list(islice(remaining, sum(len(story.questions) for story in task.stories[at])))
        chunks.append((fitted, groups, task.stories[at], answers, at.start + 1))
    parts = spread(_review_stories, chunks, model.jobs, "reporting" * model.progress)
    return Review(
        [each for part in parts for each in part.decisions], [each for part in parts for each in part.stories]
    )


def _review_stories(
    fitted: Fitted, groups: Mapping[str, Group], stories: Sequence[Story], gold: Sequence[Gold], first_number: int
) -> Review:
    cases = fitted.cases(stories)
    decisions = fitted.decide(cases, groups)
    answered, shown = zip(cases, decisions, gold, strict=True), []
    for story_number, story in enumerate(stories, first_number):
        own = enumerate(islice(answered, len(story.questions)), 1)
        wrong = [(number, case, given, right) for number, (case, given, right) in own if set(given.answer) != right]
        # The questions of a story may rest on different readings of it.
        worlds = list(dict.fromkeys(case.world for _, case, _, _ in wrong))
        pictures = [Picture(world) for world in worlds]
        errors = []
        for number, case, decision, right in wrong:
            at = worlds.index(case.world)
            drawn = {"number": number, "picture": at, "marks": pictures[at].ending(case)}
            errors.append(drawn | _error(case, decision, right, fitted, groups))
        if errors:
            text = {"sentences": worlds[0].scene.sentences or [story.text], "unread": worlds[0].scene.unread}
            shown.append({"number": story_number, **text, "pictures": [p.opening for p in pictures], "errors": errors})
    return Review(decisions, shown)


def _error(case: Case, decision: Decision, gold: Gold, fitted: Fitted, groups: Mapping[str, Group]) -> dict[str, Any]:
    answer = explained(case, decision, fitted, groups)
    return {
        "type": case.q_type,
        "cause": "not read" if not case.verdict.read else "partly read" if answer.unread else "read and wrong",
        "question": case.question,
        "gold": _in_words(case.asked, gold),
        "given": _in_words(case.asked, answer.value),
        "confidence": round(answer.confidence, 4),
        "cells": cells_of(case.asked, gold, answer.value),
        "reasons": answer.reasons,
        "unread": answer.unread,
        "features": answer.features,
    }


def _in_words(question: Question, answer: Collection[Label]) -> str:
    names: Sequence[Label] = {"FR": FR_NAMES, "CO": CO_NAMES}.get(question.q_type, question.labels)
    if question.q_type == "CO":
        options = [f"{name}: {text}" for name, text in zip(CO_NAMES, question.candidates, strict=False)]
        names = [*options, *CO_NAMES[len(options) :]]
    chosen = [str(name) for name, label in zip(names, question.labels, strict=True) if label in answer]
    return ", ".join(chosen) or "no block"
