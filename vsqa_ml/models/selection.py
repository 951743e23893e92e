"""Choosing the conventions that fit a dataset's labels."""

from collections.abc import Sequence
from math import sqrt
from random import Random

from vsqa_ml.data.task import Gold, Story
from vsqa_ml.features.case import Case, Setup
from vsqa_ml.features.table import cases_of
from vsqa_ml.reasoning.conventions import CONVENTIONS, LOGIC, Conventions

_STORIES = 400
_PASSES = 3
_LEAST_GAIN = 1  # question
# Switches that come together, or pay only together, tried as one move.
_TOGETHER = (
    ("blocks_far", "far_needs_distances"),
    ("edges_only_opposite", "opposite_edges_far"),
    ("one_anchor_for_all", "symmetric_refutes_all"),
    ("own_block_refutes", "unproven_all_is_no"),
)


def follows_rule(case: Case, gold: Gold, conventions: Conventions | None = None) -> bool:
    verdict = case.verdict if conventions is None else case.reasoned(conventions)[0]
    return {case.labels[position] for position in verdict.chosen} == gold


def select_conventions(
    stories: Sequence[Story], gold: Sequence[Sequence[Gold]], setup: Setup, seed: int
) -> Conventions:
    """From plain logic, flip each switch in turn and keep the flips that get more of a sample's labels right."""
    sample = sorted(Random(seed).sample(range(len(stories)), min(_STORIES, len(stories))))
    cases = list(cases_of([stories[index] for index in sample], setup))
    answers = [answer for index in sample for answer in gold[index]]
    chosen = LOGIC
    right = [follows_rule(case, answer, chosen) for case, answer in zip(cases, answers, strict=True)]
    moves = [frozenset(names) for names in (*_TOGETHER, *((name,) for name in CONVENTIONS))]
    untried = len(moves)
    for move in moves * _PASSES:
        trial = chosen ^ move
        affected = {q_type for name in move for q_type in CONVENTIONS[name].affects}
        wrong = [at for at, case in enumerate(cases) if case.q_type in affected and not right[at]]
        mended = [at for at in wrong if follows_rule(cases[at], answers[at], trial)]
        broken: list[int] = []
        for at, case in enumerate(cases):
            if len(mended) - len(broken) < _LEAST_GAIN:
                break  # most moves mend nothing, and cost only the pass over the errors
            if right[at] and case.q_type in affected and not follows_rule(case, answers[at], trial):
                broken.append(at)
        if len(mended) - len(broken) >= max(_LEAST_GAIN, sqrt(len(mended) + len(broken)) / 2):
            chosen, untried = trial, len(moves)
            for at in mended + broken:
                right[at] = not right[at]
        untried -= 1
        if not untried:
            break
    return chosen
