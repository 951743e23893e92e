"""The trees, folds and card that the three tasks share."""

import pickle
from collections import Counter

import numpy as np

from vsqa_ml.models.boosting import train_booster
from vsqa_ml.models.folds import assign_folds
from vsqa_ml.models.trees import Trees


def test_a_seed_deals_whole_groups_evenly():
    groups = list("abcdefghi" * 2 + "aaaa")
    folds = assign_folds(groups, 3, seed=0)
    assert Counter(fold for _, fold in set(zip(groups, folds, strict=True))) == {0: 3, 1: 3, 2: 3}
    assert folds == assign_folds(groups, 3, seed=0) != assign_folds(groups, 3, seed=1)


def test_without_a_seed_the_folds_get_even_sizes():
    assert assign_folds("abbcccccc" + "ddd", 2) == [1, 1, 1, 0, 0, 0, 0, 0, 0, 1, 1, 1]


def test_trees_pickle_as_text_even_after_use():
    rows = np.repeat([0.0, 99.0], 50).reshape(-1, 1)
    trees = Trees(train_booster(rows, rows[:, 0] >= 50, {"objective": "binary"}, 3, 0))
    assert ((trees.scores(rows) > 0) == (rows[:, 0] >= 50)).all()
    pickled = pickle.dumps(trees)
    assert b"lightgbm" not in pickled and (pickle.loads(pickled).scores(rows) == trees.scores(rows)).all()
    assert Trees().scores(rows).tolist() == [0] * 100
