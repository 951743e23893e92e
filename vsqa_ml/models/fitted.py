"""What training produces, and how it answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from vsqa_ml.data.labels import TYPES
from vsqa_ml.data.task import Question, Story
from vsqa_ml.features.case import Case, Group, Setup
from vsqa_ml.features.table import Table, cases_of, named_features
from vsqa_ml.models.decoding import Decision, decode
from vsqa_ml.models.head import UNREAD, Head
from vsqa_ml.models.training import rules_say


@dataclass(frozen=True, eq=False)
class Fitted:
    groups: tuple[str, ...]
    setup: Setup
    heads: dict[str, Head]

    def to_state(self) -> dict[str, Any]:
        return {
            "groups": self.groups,
            "lexicon": self.setup.lexicon,
            "conventions": sorted(self.setup.conventions),
            "idf": self.setup.idf,
            "heads": {q_type: head.__getstate__() for q_type, head in self.heads.items()},
        }

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> "Fitted":
        setup = Setup(tuple(state["lexicon"]), frozenset(state["conventions"]), state["idf"])
        return cls(tuple(state["groups"]), setup, {q_type: Head(**state["heads"][q_type]) for q_type in TYPES})

    @cached_property
    def setups(self) -> dict[str, Setup]:
        """Each type computes only what its trees use."""
        return {q_type: replace(self.setup, wanted=frozenset(head.columns)) for q_type, head in self.heads.items()}

    def used_groups(self, q_type: str, groups: Mapping[str, Group]) -> dict[str, Group]:
        used = {name.partition(".")[0] for name in self.heads[q_type].columns}
        return {name: group for name, group in groups.items() if name in used}

    def cases(self, stories: Sequence[Story]) -> list[Case]:
        cases = list(cases_of(stories, self.setup))
        for case in cases:
            case.setup = self.setups[case.q_type]
        return cases

    def rows(self, cases: Sequence[Case], q_type: str, groups: Mapping[str, Group]) -> Any:
        head, used = self.heads[q_type], self.used_groups(q_type, groups)
        table = Table(head.columns)
        for case in cases:
            case.features = case.features or named_features(case, used)  # an explanation needs them again
            table.add(case.features, q_type, len(case.labels))
        return table.matrix(head.width)

    def prepare(self, cases: Sequence[Case], groups: Mapping[str, Group]) -> "Prepared":
        """All but the trees' own work, so that a worker need not import LightGBM."""
        types = {case.q_type for case in cases}
        rows = {q_type: self.rows([c for c in cases if c.q_type == q_type], q_type, groups) for q_type in types}
        return Prepared([case.asked for case in cases], [rules_say(case, groups) for case in cases], rows)

    def prepare_stories(self, stories: Sequence[Story], groups: Mapping[str, Group]) -> "Prepared":
        return self.prepare(self.cases(stories), groups)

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
                is_unread = said[start] == UNREAD and "evidence" in self.groups
                decisions[at], start = decision._replace(read=False) if is_unread else decision, start + len(labels)
        return [decisions[at] for at in range(len(decisions))]

    def decide(self, cases: Sequence[Case], groups: Mapping[str, Group], no_dk: bool = False) -> list[Decision]:
        return self.finish(self.prepare(cases, groups), no_dk)


class Prepared(NamedTuple):
    questions: list[Question]
    said: list[list[int]]  # what the rules say of each label
    rows: dict[str, Any]  # by type
