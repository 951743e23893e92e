"""From labelled stories to conventions, TF-IDF weights and four heads."""

from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from random import Random

import numpy as np

from vsqa_ml.data.labels import TYPES, inventory
from vsqa_ml.data.task import Gold, Story
from vsqa_ml.features.case import Case, Group, Setup
from vsqa_ml.features.recipe import SURFACE
from vsqa_ml.features.table import Table, cases_of, named_features, stacked
from vsqa_ml.features.tfidf import fit_idf
from vsqa_ml.features.workers import chunk_bounds, spread, with_rare_collections
from vsqa_ml.models.head import CHOSEN, REJECTED, UNREAD, Examples, Head, train_head, untrained_head
from vsqa_ml.models.selection import follows_rule, select_conventions

# Questions that the rules already get right teach the trees little. Past this many a type, a weighted
# sample stands for them; every question that the rules get wrong is kept.
_EASY_QUESTIONS = 2000


@dataclass
class _Rows:
    table: Table = field(default_factory=Table)
    targets: list[bool] = field(default_factory=list)
    weights: list[float] = field(default_factory=list)
    said: list[int] = field(default_factory=list)
    unread: int = 0


def rules_say(case: Case, groups: Mapping[str, object]) -> list[int]:
    """Without the evidence group, the rules are not heard at all."""
    if "evidence" not in groups or not case.verdict.read:
        return [UNREAD] * len(case.labels)
    return [CHOSEN if position in case.verdict.chosen else REJECTED for position in range(len(case.labels))]


def learn_setup(
    stories: Sequence[Story],
    gold: Sequence[Sequence[Gold]] | None,
    groups: Mapping[str, Group],
    setup: Setup,
    seed: int,
) -> Setup:
    """Conventions need labels, and matter only to groups that use the scene."""
    if gold is not None and set(groups) - set(SURFACE):
        setup = replace(setup, conventions=with_rare_collections(select_conventions, stories, gold, setup, seed))
    if "tfidf" in groups:
        setup = replace(setup, idf=fit_idf([question.text for story in stories for question in story.questions]))
    return setup


def train_heads(
    stories: Sequence[Story],
    gold: Sequence[Sequence[Gold]],
    groups: Mapping[str, Group],
    setup: Setup,
    seed: int,
    jobs: int | None,
    progress: bool,
) -> tuple[dict[str, Head], int]:
    """A head for each type, and how many questions could not be read."""
    counts = Counter(question.q_type for story in stories for question in story.questions)
    kept = {q_type: min(1.0, _EASY_QUESTIONS / count) for q_type, count in counts.items()}
    chunks = [(stories[at], gold[at], groups, setup, kept, f"{seed} {at.start}") for at in chunk_bounds(stories)]
    parts = spread(_collect, chunks, jobs, "reading" * progress)

    def fit(q_type: str) -> Head:
        labels = len(inventory(q_type, ("",)))
        rows = [part[q_type] for part in parts if part[q_type].targets]
        return train_head(_examples(rows), labels, seed) if rows else untrained_head(labels)

    with ThreadPoolExecutor(1 if jobs in (None, 1) else 2) as threads:  # LightGBM lets go of the GIL
        heads = dict(zip(TYPES, threads.map(fit, TYPES), strict=True))
    return heads, sum(rows.unread for part in parts for rows in part.values())


def _collect(
    stories: Sequence[Story],
    gold: Sequence[Sequence[Gold]],
    groups: Mapping[str, Group],
    setup: Setup,
    kept: Mapping[str, float],
    seed: str,
) -> dict[str, _Rows]:
    collected, random = {q_type: _Rows() for q_type in TYPES}, Random(seed)
    for case, answer in zip(cases_of(stories, setup), (a for answers in gold for a in answers), strict=True):
        rows, share = collected[case.q_type], 1.0
        if "evidence" in groups:
            rows.unread += not case.verdict.read
            share = kept[case.q_type] if case.verdict.read and follows_rule(case, answer) else 1.0
        if random.random() < share:
            rows.table.add(named_features(case, groups), case.q_type, len(case.labels))
            rows.targets += [label in answer for label in case.labels]
            rows.weights += [1 / share] * len(case.labels)
            rows.said += rules_say(case, groups)
    return collected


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
        questions=len(sizes),
    )
