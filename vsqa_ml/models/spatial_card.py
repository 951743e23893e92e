"""What a spatial model says of itself."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from vsqa_ml.data.labels import TYPES
from vsqa_ml.data.task import Story, Task
from vsqa_ml.models.card import model_card
from vsqa_ml.models.fitted import Fitted


def card_of(
    tasks: Sequence[Task],
    fitted: Fitted,
    gains: Mapping[str, float],
    unread: int,
    settings: Mapping[str, Any],
    seed: int,
    file_format: int,
) -> dict[str, Any]:
    stories = [story for task in tasks for story in task.stories]
    counts = Counter(question.q_type for story in stories for question in story.questions)
    return model_card(
        "ViSpatialQA",
        file_format,
        data=[_data_card(task) for task in tasks],
        features=list(fitted.groups),
        questions={q_type: counts[q_type] for q_type in TYPES},
        unread_questions=unread,
        lexicon_lines=len(fitted.setup.lexicon) - len(gains),
        conventions=sorted(fitted.setup.conventions),
        **habits_card(fitted, gains, stories, len(stories)),
        lightgbm=dict(settings),
        seed=seed,
        scores={},
    )


def habits_card(fitted: Fitted, gains: Mapping[str, float], stories: Sequence[Story], count: int) -> dict[str, Any]:
    styles = fitted.setup.styles
    sizes = Counter(styles.of(story.text) for story in stories) if styles else {0: count}
    return {
        "styles": [
            {"stories": sizes[at], "markers": styles.markers(at) if styles else [], "conventions": sorted(theirs)}
            for at, theirs in enumerate(styles.conventions if styles else [fitted.setup.conventions])
        ],
        "learned_phrases": list(gains),
        "learned_gains": {line: round(gain, 4) for line, gain in gains.items()},
        "blends": fitted.blends,
    }


def _data_card(task: Task) -> dict[str, Any]:
    sizes = {"stories": len(task.stories), "questions": len(task.questions)}
    return {"name": os.path.basename(task.name), "sha256": task.digest(), **sizes}


def lexicon_text(lines: Sequence[str], gains: Mapping[str, float]) -> str:
    noted = [f"{line}  # {100 * gains[line]:+.1f} points" if line in gains else line for line in lines]
    return "".join(f"{line}\n" for line in noted) or "# No phrase was learned.\n"


def what_was_learned(card: Mapping[str, Any]) -> list[str]:
    """Lines for the person who trained the model."""
    gains, styles = card["learned_gains"], card["styles"]
    lines = ["Learned phrases, with the share of the questions that each mends:"] if gains else []
    lines += [f"  {line}" for line in lexicon_text(list(gains), gains).splitlines()] if gains else []
    for number, style in enumerate(styles, 1):
        whose = f" of style {number} ({style['stories']:,} stories, as in {', '.join(map(repr, style['markers']))})"
        lines.append(
            f"Conventions{whose * (len(styles) > 1)}: {', '.join(style['conventions']) or 'none (plain logic)'}"
        )
    return lines
