"""What training produces, and how it answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from vsqa_ml.data.labels import TYPES
from vsqa_ml.data.task import Story
from vsqa_ml.features.case import Case, Group, Setup
from vsqa_ml.features.table import Table, cases_of, named_features
from vsqa_ml.models.decoding import Decision, decode
from vsqa_ml.models.head import UNREAD, Head
from vsqa_ml.models.training import rules_say


@dataclass(frozen=True)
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
            table.add(named_features(case, used), q_type, len(case.labels))
        return table.matrix(head.width)

    def decide(self, cases: Sequence[Case], groups: Mapping[str, Group], no_dk: bool = False) -> list[Decision]:
        decisions: dict[Case, Decision] = {}
        for q_type, head in self.heads.items():
            if not (own := [case for case in cases if case.q_type == q_type]):
                continue
            said = [rules_say(case, groups) for case in own]
            positions = np.array([position for rows in said for position in range(len(rows))])
            scores, start = head.scores(self.rows(own, q_type, groups), np.concatenate(said), positions), 0
            for case, rows in zip(own, said, strict=True):
                decision = decode(q_type, case.labels, scores[start : start + len(rows)], no_dk)
                is_unread = rows[0] == UNREAD and "evidence" in groups
                decisions[case], start = decision._replace(read=False) if is_unread else decision, start + len(rows)
        return [decisions[case] for case in cases]

    def decide_stories(self, stories: Sequence[Story], groups: Mapping[str, Group], no_dk: bool) -> list[Decision]:
        return self.decide(self.cases(stories), groups, no_dk)
