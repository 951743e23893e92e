"""Choosing the conventions that fit a dataset's labels."""

from collections.abc import Iterable, Sequence
from math import sqrt

from vsqa_ml.data.task import Gold
from vsqa_ml.features.case import Case, Setup
from vsqa_ml.features.table import cases_of
from vsqa_ml.models.sample import Labelled
from vsqa_ml.reasoning.conventions import CONVENTIONS, LOGIC, Conventions, applying_to

_PASSES = 3
_LEAST_GAIN = 1  # question
_RIVALS = 6
_RIVAL_MENDS = 3  # questions
_RIVAL_TRIALS = 300  # questions
# Switches that come together, or pay only together, tried as one move.
_TOGETHER = (
    ("blocks_far", "far_needs_distances"),
    ("edges_only_opposite", "opposite_edges_far"),
    ("one_anchor_for_all", "symmetric_refutes_all"),
    ("own_block_refutes", "unproven_all_is_no"),
)


def answer_of(case: Case) -> Gold:
    return frozenset(case.labels[position] for position in case.verdict.chosen)


class Agreement:
    """Which of a sample's labels the rules get right, under any conventions. Each story is read once."""

    def __init__(self, sample: Sequence[Labelled], lexicon: tuple[str, ...]) -> None:
        self.sample, self.lexicon = sample, lexicon
        self._cases = list(cases_of([story for story, _ in sample], Setup(lexicon)))
        self._gold = [answer for _, gold in sample for answer in gold]
        numbers = iter(range(len(self._cases)))
        self.questions = [[next(numbers) for _ in gold] for _, gold in sample]  # by story
        self._known: dict[tuple[int, Conventions], tuple[Gold, bool]] = {}

    def is_right(self, question: int, conventions: Conventions) -> bool:
        return self._judged(question, conventions)[0] == self._gold[question]

    def answer(self, question: int, conventions: Conventions) -> Gold | None:
        answer, is_read = self._judged(question, conventions)
        return answer if is_read else None

    def _judged(self, question: int, conventions: Conventions) -> tuple[Gold, bool]:
        case = self._cases[question]
        key = question, applying_to(case.q_type, conventions)
        if key not in self._known:
            verdict = case.reasoned(conventions)[0]
            self._known[key] = frozenset(case.labels[position] for position in verdict.chosen), verdict.read
        return self._known[key]

    def right_by_story(self, conventions: Conventions) -> list[int]:
        return [sum(self.is_right(question, conventions) for question in own) for own in self.questions]

    def best_conventions(self, stories: Iterable[int]) -> Conventions:
        """From plain logic, flip each switch in turn and keep the flips that get more of these stories right."""
        chosen = LOGIC
        right = {question: self.is_right(question, chosen) for at in stories for question in self.questions[at]}
        moves = [frozenset(names) for names in (*_TOGETHER, *((name,) for name in CONVENTIONS))]
        untried = len(moves)
        for move in moves * _PASSES:
            trial = chosen ^ move
            types = {q_type for name in move for q_type in CONVENTIONS[name].affects}
            affected = [question for question in right if self._cases[question].q_type in types]
            mended = [question for question in affected if not right[question] and self.is_right(question, trial)]
            broken: list[int] = []
            for question in affected:
                if len(mended) - len(broken) < _LEAST_GAIN:
                    break  # most moves mend nothing, and cost only the pass over the errors
                if right[question] and not self.is_right(question, trial):
                    broken.append(question)
            if len(mended) - len(broken) >= max(_LEAST_GAIN, sqrt(len(mended) + len(broken)) / 2):
                chosen, untried = trial, len(moves)
                right |= {question: not right[question] for question in mended + broken}
            untried -= 1
            if not untried:
                break
        for name in sorted(chosen):  # a later switch can make an earlier one needless
            if all(self.is_right(question, chosen - {name}) == right[question] for question in right):
                chosen -= {name}
        return chosen

    def errors(self, setup: Setup) -> list[tuple[int, Conventions]]:
        """The questions that the rules get wrong, each with its story's conventions."""
        followed = (setup.for_story(story.text).conventions for story, _ in self.sample)
        asked = zip(self.questions, followed, strict=True)
        return [(question, theirs) for own, theirs in asked for question in own if not self.is_right(question, theirs)]

    def rivals(self, setup: Setup) -> tuple[str, ...]:
        """The switches that would mend the most errors. They break others, but the heads may learn where."""
        errors = self.errors(setup)[:_RIVAL_TRIALS]
        mends = {name: sum(self.is_right(at, theirs ^ {name}) for at, theirs in errors) for name in CONVENTIONS}
        return tuple(sorted((name for name in mends if mends[name] >= _RIVAL_MENDS), key=lambda n: -mends[n])[:_RIVALS])
