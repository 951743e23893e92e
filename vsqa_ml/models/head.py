"""One question type's model: it scores each label, starting from the rules' verdict."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from vsqa_ml.models.trees import Trees

# What the rules say of a row. Each has its own starting score in each style, which features then correct.
REJECTED, CHOSEN, UNREAD = 0, 1, 2
VERDICTS = 3
_DOUBTS, _RIVAL = "evidence.rule_by_", "evidence.rule_by_rival"
_LEAST_LEAD = 0.2


@dataclass(frozen=True)
class Head:
    starts: list[list[float]]  # log odds by style and verdict, then by label (one entry for FB)
    trees: Trees
    columns: dict[str, int]  # only the features that are used
    width: int
    linear: dict[str, list[float]] = field(default_factory=dict)  # a weight, and the least and most value seen
    gains: dict[str, float] = field(default_factory=dict)  # the fall in training loss that is owed to each feature

    def to_state(self) -> dict[str, Any]:
        return {**vars(self), "trees": self.trees.text}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Head":
        return cls(**{**state, "trees": Trees(state["trees"])})

    def start_scores(self, said: Any, positions: Any) -> Any:
        starts = np.array(self.starts)
        return starts[said, np.minimum(positions, starts.shape[1] - 1)]

    def linear_terms(self, rows: Any) -> dict[str, Any]:
        return {
            name: weight * np.clip(rows[:, [self.columns[name]]].toarray().ravel().astype(float), least, most)
            for name, (weight, least, most) in self.linear.items()
        }

    def scores(self, rows: Any, said: Any, positions: Any) -> Any:
        """Log odds for each row."""
        terms = self.linear_terms(rows)
        doubt = sum(term for name, term in terms.items() if name.startswith(_DOUBTS) and name != _RIVAL)
        sure = self.start_scores(said, positions) + sum(terms.values()) - doubt
        side = np.sign(sure)  # doubt about a reading is no evidence for the opposite answer
        return side * np.maximum(side * (sure + doubt), np.minimum(np.abs(sure), _LEAST_LEAD)) + self.trees.scores(rows)

    def contributions(self, rows: Any) -> dict[str, float]:
        """What each feature adds to these rows' log odds, on average."""
        added = {name: float(term.mean()) for name, term in self.linear_terms(rows).items()}
        shares = self.trees.contributions(rows.toarray()).mean(axis=0)
        return {name: added.get(name, 0.0) + float(shares[column]) for name, column in self.columns.items()}

    def all_gains(self) -> dict[str, float]:
        if self.gains:
            return self.gains
        gains = self.trees.gains()  # format 1 keeps them only in the trees
        return {name: gains.get(column, 0.0) for name, column in self.columns.items()}

    def importance(self) -> dict[str, float]:
        """Each used feature's share of the gain, largest first."""
        return shares_of(self.all_gains())


def shares_of(gains: dict[str, float]) -> dict[str, float]:
    total = sum(gains.values()) or 1.0
    return {name: gain / total for name, gain in sorted(gains.items(), key=lambda item: -item[1])}


@dataclass(frozen=True)
class Examples:
    """Training rows of one type."""

    names: list[str]
    rows: Any
    targets: Any
    weights: Any
    said: Any  # a row of `Head.starts`
    positions: Any
    stories: Any  # a number that the rows of one story share
    questions: int

    def deviance(self, scores: Any) -> float:
        """Twice the log loss: its fall is a likelihood ratio test's statistic."""
        return 2 * float(self.weights @ np.logaddexp(0, np.where(self.targets > 0, -scores, scores)))
