"""Answering a file, and keeping what the page shows of each wrong answer."""

from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from vsqa_ml.data.labels import Label
from vsqa_ml.data.task import Gold, Story, Task
from vsqa_ml.drawing import Picture
from vsqa_ml.evaluation.metrics import Predicted, agreement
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


class _Answered(NamedTuple):
    case: Case
    decision: Decision  # the model's
    gold: Gold
    given: Collection[Label] | None


def review(task: Task, gold: Sequence[Gold], model: SpatialQA, given: Predicted | None = None) -> Review:
    """The model's errors or, with `given`, another system's. There the model is a second opinion."""
    fitted, groups = model._trained(), model._groups()
    warn_of_foreign_text(task)
    start, chunks = 0, []
    for at in chunk_bounds(task.stories):
        own = slice(start, start := start + sum(len(story.questions) for story in task.stories[at]))
        chunks.append((fitted, groups, task.stories[at], gold[own], given and given[own], at.start + 1))
    parts = spread(_review_stories, chunks, model.jobs, "reporting" * model.progress)
    return Review(
        [each for part in parts for each in part.decisions], [each for part in parts for each in part.stories]
    )


def _review_stories(
    fitted: Fitted,
    groups: Mapping[str, Group],
    stories: Sequence[Story],
    gold: Sequence[Gold],
    given: Predicted | None,
    first_number: int,
) -> Review:
    cases = fitted.cases(stories)
    decisions = fitted.decide(cases, groups)
    answers = given or [decision.answer for decision in decisions]
    answered, shown = map(_Answered, cases, decisions, gold, answers), []
    for story_number, story in enumerate(stories, first_number):
        own = enumerate(islice(answered, len(story.questions)), 1)
        wrong = {number: each for number, each in own if not agreement(each.gold, each.given)[0]}
        # The questions of a story may rest on different readings of it.
        worlds = list(dict.fromkeys(each.case.world for each in wrong.values()))
        pictures = [Picture(world) for world in worlds]
        errors = []
        for number, each in wrong.items():
            at = worlds.index(each.case.world)
            drawn = {"number": number, "picture": at, "marks": pictures[at].ending(each.case)}
            errors.append(drawn | _error(each, fitted, groups) | (_second_opinion(each) if given else {}))
        if errors:
            text = {"sentences": worlds[0].scene.sentences or [story.text], "unread": worlds[0].scene.unread}
            shown.append({"number": story_number, **text, "pictures": [p.opening for p in pictures], "errors": errors})
    return Review(decisions, shown)


def _error(wrong: _Answered, fitted: Fitted, groups: Mapping[str, Group]) -> dict[str, Any]:
    case, decision, gold, given = wrong
    answer = explained(case, decision, fitted, groups)
    return {
        "type": case.q_type,
        "cause": "not read" if not case.verdict.read else "partly read" if answer.unread else "read and wrong",
        "question": case.question,
        "gold": case.asked.in_words(gold),
        "given": "no answer" if given is None else case.asked.in_words(given),
        "confidence": round(answer.confidence, 4),
        "cells": cells_of(case.asked, gold, given or ()),
        "reasons": answer.reasons,
        "unread": answer.unread,
        "features": answer.features,
    }


def _second_opinion(wrong: _Answered) -> dict[str, Any]:
    ours = set(wrong.decision.answer)
    if wrong.given is None:
        cause = "no answer"
    else:
        cause = "model is right" if ours == wrong.gold else "same error" if ours == set(wrong.given) else "other error"
    return {"cause": cause, "ours": wrong.case.asked.in_words(ours), "confidence": None, "features": []}
