"""What training produces, and how it answers."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from vsqa_ml.data.task import Question, Story
from vsqa_ml.errors import ModelError
from vsqa_ml.features.case import Case, Group, ReadStory, Setup
from vsqa_ml.features.doubts import is_doubtful
from vsqa_ml.features.table import Table, named_features, needed_for, source_of, with_pairings
from vsqa_ml.models.decoding import Decision, decode
from vsqa_ml.models.head import UNREAD, VERDICTS, Head, shares_of
from vsqa_ml.models.training import rules_say
from vsqa_ml.models.wording.entries import overlaid


@dataclass(frozen=True, eq=False)
class Fitted:
    groups: tuple[str, ...]
    setup: Setup
    heads: dict[str, Head]
    blends: int = 0  # how many other systems' answers the heads take

    def with_lexicon(self, lines: Sequence[str]) -> "Fitted":
        return replace(self, setup=replace(self.setup, lexicon=overlaid(self.setup.lexicon, lines)))

    def check_blends(self, given: int) -> None:
        if given and not self.blends:
            raise ModelError("this model was trained without a blend, so it cannot use one: train it with --blend")
        if given != self.blends:
            raise ModelError(
                f"this model was trained to blend {self.blends} other system{'s' * (self.blends > 1)} and got "
                f"{given or 'none'}: give each one's answers to 'predict', in the order of training, with --blend FILE "
                "(in Python, blend=FILE)"
            )

    def importance(self) -> dict[str, float]:
        gains: dict[str, float] = defaultdict(float)
        for head in self.heads.values():
            for column, gain in head.all_gains().items():
                gains[source_of(column)] += gain
        return shares_of(gains)

    @cached_property
    def _wanted(self) -> dict[str, frozenset[str]]:
        """Each type computes only what its head uses."""
        return {q_type: needed_for(head.columns) for q_type, head in self.heads.items()}

    @cached_property
    def _used_groups(self) -> dict[str, set[str]]:
        return {q_type: {name.partition(".")[0] for name in names} for q_type, names in self._wanted.items()}

    def setups(self, story: str, no_dk: bool = False) -> dict[str, Setup]:
        """By question type."""
        setup = self.setup.for_story(story)
        return {q_type: replace(setup, wanted=names, no_dk=no_dk) for q_type, names in self._wanted.items()}

    def cases(self, stories: Sequence[Story], no_dk: bool = False) -> list[Case]:
        cases = []
        for story in stories:
            read, setups = ReadStory(story, self.setup.lexicon), self.setups(story.text, no_dk)
            cases += [Case(read, question, setups[question.q_type]) for question in story.questions]
        return cases

    def rows(self, cases: Sequence[Case], q_type: str, groups: Mapping[str, Group]) -> Any:
        head = self.heads[q_type]
        used = {name: group for name, group in groups.items() if name in self._used_groups[q_type]}
        table = Table(head.columns)
        for case in cases:
            case.features = case.features or with_pairings(named_features(case, used), case)  # kept for explanations
            table.add(case.features, len(case.labels))
        return table.matrix(head.width)

    def prepare(self, cases: Sequence[Case], groups: Mapping[str, Group]) -> "Prepared":
        """All but the trees' own work, so that a worker need not import LightGBM."""
        types = {case.q_type for case in cases}
        rows = {q_type: self.rows([c for c in cases if c.q_type == q_type], q_type, groups) for q_type in types}
        doubtful = ["evidence" in groups and is_doubtful(case) for case in cases]
        return Prepared([case.asked for case in cases], [rules_say(case, groups) for case in cases], rows, doubtful)

    def prepare_stories(self, stories: Sequence[Story], groups: Mapping[str, Group], no_dk: bool = False) -> "Prepared":
        return self.prepare(self.cases(stories, no_dk), groups)

    def finish(self, prepared: "Prepared", no_dk: bool = False) -> list[Decision]:
        decisions: dict[int, Decision] = {}
        for q_type, rows in prepared.rows.items():
            own = [at for at, question in enumerate(prepared.questions) if question.q_type == q_type]
            said = np.array([verdict for at in own for verdict in prepared.said[at]])
            positions = np.array([position for at in own for position in range(len(prepared.said[at]))])
            scores, start = self.heads[q_type].scores(rows, said, positions), 0
            for at in own:
                labels = prepared.questions[at].labels
                decision = decode(q_type, labels, scores[start : start + len(labels)], no_dk)
                is_unread = said[start] % VERDICTS == UNREAD and "evidence" in self.groups
                decisions[at] = decision._replace(read=not is_unread, doubtful=prepared.doubtful[at])
                start += len(labels)
        return [decisions[at] for at in range(len(decisions))]

    def decide(self, cases: Sequence[Case], groups: Mapping[str, Group], no_dk: bool = False) -> list[Decision]:
        return self.finish(self.prepare(cases, groups), no_dk)


class Prepared(NamedTuple):
    questions: list[Question]
    said: list[list[int]]  # what the rules say of each label
    rows: dict[str, Any]  # by type
    doubtful: list[bool]
