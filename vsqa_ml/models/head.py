"""One question type's LightGBM model: it scores each label, starting from the rules' verdict."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from vsqa_ml.models.boosting import load_booster, train_booster

# What the rules say of a row. Each has its own starting score, which the trees then correct.
REJECTED, CHOSEN, UNREAD = 0, 1, 2
_SUREST = 7.0  # log odds; from a surer start, rows have no curvature left for the trees to correct
_SMALL_DATA = 1000  # questions


@dataclass(frozen=True)
class Head:
    starts: list[list[float]]  # log odds by what the rules say, then by label (one entry for FB)
    trees: str  # empty where there was nothing to learn
    columns: dict[str, int]  # only the features that the trees use
    width: int

    @cached_property
    def booster(self) -> Any:
        return load_booster(self.trees)

    def __getstate__(self) -> dict[str, Any]:
        return {"starts": self.starts, "trees": self.trees, "columns": self.columns, "width": self.width}

    def start_scores(self, said: Any, positions: Any) -> Any:
        starts = np.array(self.starts)
        return starts[said, np.minimum(positions, starts.shape[1] - 1)]

    def scores(self, rows: Any, said: Any, positions: Any) -> Any:
        """Log odds for each row."""
        scores = self.start_scores(said, positions)
        return scores + self.booster.predict(rows, raw_score=True, num_threads=1) if self.columns else scores

    def importance(self) -> dict[str, float]:
        """Each used feature's share of the trees' gain, largest first."""
        gains = self.booster.feature_importance("gain") if self.columns else np.ones(1)
        shares = {name: float(gains[column] / gains.sum()) for name, column in self.columns.items()}
        return dict(sorted(shares.items(), key=lambda item: -item[1]))


@dataclass(frozen=True)
class Examples:
    """Training rows of one type."""

    names: list[str]
    rows: Any
    targets: Any
    weights: Any
    said: Any
    positions: Any
    questions: int


def untrained_head(labels: int) -> Head:
    """For a type that training never saw: the rules alone, nine times in ten."""
    return Head([[-3.0] * labels, [2.0] * labels, [-1.0] * labels], "", {}, 1)


def train_head(examples: Examples, labels: int, seed: int) -> Head:
    head = Head(_starts(examples, labels), "", {}, len(examples.names))
    has_rules = bool((examples.said != UNREAD).any())
    if len(set(examples.targets.tolist())) < 2 or not examples.rows.nnz:
        return head
    settings, rounds = tree_settings(examples.questions, has_rules)
    start = head.start_scores(examples.said, examples.positions)
    trees = train_booster(
        examples.rows, examples.targets, settings, rounds, seed, init_score=start, weight=examples.weights
    )
    used = np.flatnonzero(load_booster(trees).feature_importance("split"))
    columns = {examples.names[column]: int(column) for column in used}
    return Head(head.starts, trees if columns else "", columns, head.width)


def _starts(examples: Examples, labels: int) -> list[list[float]]:
    """How often rows of each kind are right, smoothed so that the rules are trusted where data is short."""

    def log_odds(rows: Any, prior: float, strength: int = 4) -> float:
        right, total = examples.weights[rows & (examples.targets > 0)].sum(), examples.weights[rows].sum()
        share = (right + strength * prior) / (total + strength)
        return round(float(np.clip(np.log(share / (1 - share)), -_SUREST, _SUREST)), 6)

    positions = np.minimum(examples.positions, labels - 1)
    by_label = [log_odds(positions == label, 0.3) for label in range(labels)]
    starts = []
    for said, prior in ((REJECTED, 0.05), (CHOSEN, 0.9)):
        overall = 1 / (1 + np.exp(-log_odds(examples.said == said, prior)))
        starts.append(
            [log_odds((examples.said == said) & (positions == label), overall, 10) for label in range(labels)]
        )
    return [*starts, by_label]


def tree_settings(questions: int, has_rules: bool) -> tuple[dict[str, Any], int]:
    """Small, heavily regularised trees: with 150 questions, default ones lose points to the rule they are given."""
    is_small = questions < _SMALL_DATA
    settings = {
        "objective": "binary",
        "learning_rate": 0.1,
        "num_leaves": 4 if is_small else 12 if has_rules else 31,
        "min_data_in_leaf": min(20, max(3, questions // 10)),
        "min_data_in_bin": 1,
        "max_bin": 31,
        "lambda_l2": 10.0,
        "min_gain_to_split": 2.0 if is_small else 15.0 if has_rules else 0.0,
        "max_delta_step": 2.0,
    }
    return settings, 60 if is_small else 100
