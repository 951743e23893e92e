"""From labelled stories to four heads."""

import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from random import Random
from typing import Any

import numpy as np

from vsqa_ml.data.labels import TYPES, inventory
from vsqa_ml.errors import InputError
from vsqa_ml.features.case import Case, Group, Setup
from vsqa_ml.features.table import Table, cases_of, named_features, stacked, with_pairings
from vsqa_ml.features.workers import chunk_bounds, spread
from vsqa_ml.models.habits import Habits
from vsqa_ml.models.head import CHOSEN, REJECTED, UNREAD, VERDICTS, Examples, Head
from vsqa_ml.models.head_training import train_head, untrained_head
from vsqa_ml.models.sample import Labelled
from vsqa_ml.models.selection import answer_of
from vsqa_ml.reasoning.conventions import LOGIC

# Questions that the rules already get right teach the heads little. Past so many a type and style, a weighted
# sample stands for them; every question that the rules get wrong is kept.
_FEWEST_EASY, _MOST_EASY = 500, 2000
_EASY_PER_ERROR = 5


@dataclass
class _Rows:
    table: Table = field(default_factory=Table)
    targets: list[bool] = field(default_factory=list)
    weights: list[float] = field(default_factory=list)
    said: list[int] = field(default_factory=list)
    stories: list[int] = field(default_factory=list)
    unread: int = 0


def rules_say(case: Case, groups: Mapping[str, object]) -> list[int]:
    """For each label, its row of a head's starting scores. Without the evidence group, the rules are not heard."""
    first = VERDICTS * case.setup.style
    if "evidence" not in groups or not case.verdict.read:
        return [first + UNREAD] * len(case.labels)
    return [first + (CHOSEN if position in case.verdict.chosen else REJECTED) for position in range(len(case.labels))]


def train_heads(
    examples: Sequence[Labelled],
    groups: Mapping[str, Group],
    habits: Habits,
    settings: Mapping[str, Any],
    seed: int,
    jobs: int | None,
    progress: bool,
) -> tuple[dict[str, Head], int]:
    """A head for each type, and how many questions could not be read."""
    setup, stories = habits.setup, [story for story, _ in examples]
    styles = [setup.for_story(story.text).style for story in stories]
    counts = Counter((style, q.q_type) for story, style in zip(stories, styles, strict=True) for q in story.questions)
    kept = {
        kind: min(1.0, _FEWEST_EASY / count + _EASY_PER_ERROR * habits.error_rate, _MOST_EASY / count)
        for kind, count in counts.items()
    }
    chunks = [(examples[at], groups, setup, kept, f"{seed} {at.start}") for at in chunk_bounds(stories)]
    parts = spread(_collect, chunks, jobs, "reading" * progress)

    def fit(q_type: str) -> Head:
        shape = len(inventory(q_type, ("",))), len(setup.styles.conventions) if setup.styles else 1
        rows = [part[q_type] for part in parts if part[q_type].targets]
        return train_head(_examples(rows), *shape, seed, settings) if rows else untrained_head(*shape)

    with ThreadPoolExecutor(1 if jobs in (None, 1) else 2) as threads:  # LightGBM lets go of the GIL
        heads = dict(zip(TYPES, threads.map(fit, TYPES), strict=True))
    return heads, sum(rows.unread for part in parts for rows in part.values())


def _collect(
    examples: Sequence[Labelled],
    groups: Mapping[str, Group],
    setup: Setup,
    kept: Mapping[tuple[int, str], float],
    seed: str,
) -> dict[str, _Rows]:
    collected, random = {q_type: _Rows() for q_type in TYPES}, Random(seed)
    for story, gold in examples:
        number = zlib.crc32(story.text.encode())
        for case, answer in zip(cases_of([story], setup), gold, strict=True):
            rows, share = collected[case.q_type], 1.0
            if "evidence" in groups and case.verdict.read and answer_of(case) == answer:
                share = kept[case.setup.style, case.q_type]
            rows.unread += not _is_read(case)
            if random.random() < share:
                rows.table.add(with_pairings(named_features(case, groups), case), len(case.labels))
                rows.targets += [label in answer for label in case.labels]
                rows.weights += [1 / share] * len(case.labels)
                rows.stories += [number] * len(case.labels)
                rows.said += rules_say(case, groups)
    return collected


def _is_read(case: Case) -> bool:
    """As `check` counts: under plain logic, since a convention can find a thing that the story does not describe."""
    try:
        verdict = case.verdict
    except InputError:  # a text past the reader's limits, which word counts do not mind
        return False
    may_differ = case.q_type in ("FR", "CO") or verdict.unmatched or not verdict.read
    return (case.reasoned(LOGIC)[0] if case.setup.conventions and may_differ else verdict).read


def _examples(parts: list[_Rows]) -> Examples:
    names, matrix = stacked([part.table for part in parts])
    sizes = [size for part in parts for size in part.table.sizes]
    return Examples(
        names,
        matrix,
        targets=np.concatenate([part.targets for part in parts]).astype(np.float32),
        weights=np.concatenate([part.weights for part in parts]),
        said=np.concatenate([part.said for part in parts]),
        positions=np.concatenate([np.arange(size) for size in sizes]),
        stories=np.concatenate([part.stories for part in parts]),
        questions=len(sizes),
    )
