"""The ranker of both subtasks: LightGBM starts from the linear score and learns where it errs."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from scipy.special import expit, logit, softmax

from vsqa_ml.ayn.features import Triple, matrix
from vsqa_ml.ayn.items import OPTIONS
from vsqa_ml.ayn.linear import LinearScore, fit_linear
from vsqa_ml.models.boosting import train_booster
from vsqa_ml.models.folds import assign_folds
from vsqa_ml.models.trees import Trees

_INNER_FOLDS = 5
_ROUNDS = 60
_SETTINGS = {
    "objective": "binary",
    "num_leaves": 4,
    "learning_rate": 0.03,
    "lambda_l2": 20,
    "min_sum_hessian_in_leaf": 8,
    "feature_fraction": 0.6,
    "feature_pre_filter": False,
}


@dataclass(frozen=True)
class Ranker:
    """The trees' columns are the measures in `names`, then the linear score. `prior` is the commonest answer."""

    names: list[str]
    linear: LinearScore
    trees: str
    prior: int

    def choose(self, triples: Sequence[Triple], items: int) -> np.ndarray:
        """Each item's best option over all its splits, by their weight; the prior for an item without any."""
        votes = np.zeros((items, OPTIONS))
        if triples:
            for triple, probabilities in zip(triples, self._probabilities(triples), strict=True):
                votes[triple.item] += triple.weight * probabilities
        return np.where(votes.any(axis=1), votes.argmax(axis=1), self.prior)

    def _probabilities(self, triples: Sequence[Triple]) -> np.ndarray:
        start = _log_odds(self.linear(triples))
        rows = np.column_stack([matrix(triples, self.names), start])
        scores = start + Trees(self.trees).scores(rows)
        chances = expit(scores).reshape(-1, OPTIONS)
        return chances / chances.sum(axis=1, keepdims=True)


def fit_ranker(triples: Sequence[Triple], labels: np.ndarray, ids: np.ndarray, prior: int, seed: int) -> Ranker:
    """`labels` and `ids` have an entry for each triple. All that shares an id (splits, languages) shares a fold."""
    names = sorted({name for triple in triples for measures in triple.measures for name in measures})
    # On its own training items the linear score is nearly perfect, which would leave the trees nothing true to learn.
    unseen = np.zeros((len(triples), OPTIONS))
    folds = np.array(assign_folds(ids, _INNER_FOLDS, seed))
    for fold in np.unique(folds):
        held = folds == fold
        linear = fit_linear(list(compress(triples, ~held)), labels[~held], names)
        unseen[held] = linear(list(compress(triples, held)))
    start = _log_odds(unseen)
    trees = train_booster(
        np.column_stack([matrix(triples, names), start]),
        np.eye(OPTIONS)[labels].ravel(),
        _SETTINGS,
        _ROUNDS,
        seed,
        init_score=start,
        weight=np.repeat([triple.weight for triple in triples], OPTIONS),
    )
    return Ranker(names, fit_linear(triples, labels, names), trees, prior)


def _log_odds(scores: np.ndarray) -> np.ndarray:
    return logit(softmax(scores, axis=1).clip(1e-9, 1 - 1e-9)).ravel()
