"""Other systems' answers as features. Each question carries their opinions, so that any split keeps them in line."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import log
from typing import Any

from vsqa_ml.data.probabilities import Chances, load_probabilities
from vsqa_ml.data.records import is_frame
from vsqa_ml.data.task import Question, Task
from vsqa_ml.errors import InputError
from vsqa_ml.features.case import Case, Features, Group

Blend = Any  # one system's answers or probabilities in any form, or a list of those

GROUP = "blend "  # and the system's number; no function can have such a name
_SUREST = 0.999


@dataclass(frozen=True, slots=True)
class _WithOpinions(Question):
    opinions: tuple[Chances | None, ...] = ()  # by system; None where it gave no answer


def blended(tasks: Sequence[Task], blend: Blend) -> list[Task]:
    """With several tasks, each system has one source for each, in their order."""
    sources = _sources(blend)
    if len(sources) % len(tasks):
        raise InputError(
            f"blend: {len(sources)} given for {len(tasks)} training files; "
            "each system needs one for every training file, in the same order"
        )
    own = [[load_probabilities(task, source) for source in sources[at :: len(tasks)]] for at, task in enumerate(tasks)]
    return [with_opinions(task, theirs) for task, theirs in zip(tasks, own, strict=True)]


def with_opinions(task: Task, systems: Sequence[Sequence[Chances | None]]) -> Task:
    if not systems:
        return task
    opinions = zip(*systems, strict=True)

    def asked(question: Question) -> Question:
        return _WithOpinions(question.q_type, question.text, question.candidates, question.place, next(opinions))

    return replace(task, stories=tuple(replace(s, questions=tuple(map(asked, s.questions))) for s in task.stories))


def opinions_of(question: Question) -> tuple[Chances | None, ...]:
    return question.opinions if isinstance(question, _WithOpinions) else ()


def blend_groups(systems: int) -> dict[str, Group]:
    return {f"{GROUP}{system + 1}": partial(_opinion, system) for system in range(systems)}


def _sources(blend: Blend) -> list[Any]:
    if blend is None:
        return []
    return list(blend) if isinstance(blend, list | tuple) and all(map(_is_source, blend)) else [blend]


def _is_source(value: object) -> bool:
    """A file, document, frame, or list with an item for each question; not one question's answer or probabilities."""
    if isinstance(value, str):
        return value == "-" or os.path.exists(value) or "." in value or os.sep in value
    if isinstance(value, list | tuple):
        return bool(value) and isinstance(value[0], list | tuple | Mapping)
    if isinstance(value, Mapping):
        return "data" in value
    return isinstance(value, os.PathLike | Task) or is_frame(value) or getattr(value, "ndim", 0) > 0


def _opinion(system: int, case: Case) -> Features:
    chances = opinions_of(case.asked)[system]
    if chances is None:
        return {"unanswered": 1}
    bar = max(chances) if case.q_type in ("YN", "CO") else 0.5
    signs = [1 if chance >= bar else -1 for chance in chances]
    bounded = [min(max(chance, 1 - _SUREST), _SUREST) for chance in chances]
    confidence = min(chance if sign > 0 else 1 - chance for chance, sign in zip(chances, signs, strict=True))
    return {
        "choice": signs,
        "choice_by_confidence": [sign * confidence for sign in signs],
        "probability": [2 * chance - 1 for chance in chances],  # 0 says nothing, as for a question without an answer
        "log_odds": [log(chance / (1 - chance)) for chance in bounded],
    }
