"""A labelled task, described once, then fitted whole or fold by fold."""

import numpy as np

from vsqa_ml.ayn.features import describe
from vsqa_ml.ayn.items import Task
from vsqa_ml.ayn.metrics import Metrics, score_choices
from vsqa_ml.ayn.option_scores import OptionScores
from vsqa_ml.ayn.ranker import Ranker, fit_ranker
from vsqa_ml.errors import InputError
from vsqa_ml.models.folds import assign_folds
from vsqa_ml.progress import track

_FEWEST_ITEMS = 4  # with half of them held out, the linear score still has one to fit and one to check


class Training:
    def __init__(self, task: Task, scores: OptionScores | None) -> None:
        self._subtask = task.subtask
        self._labels = np.array(task.labels())
        self._ids = np.array([item.id for item in task.items])
        self._triples, self.unsplit = describe(task.items, scores)
        self._owners = np.array([triple.item for triple in self._triples], dtype=int)
        usable = len(set(self._ids[self._owners]))
        if usable < _FEWEST_ITEMS:
            names = ", ".join(file["name"] for file in task.files)
            raise InputError(f"{names}: training needs {_FEWEST_ITEMS} items with three options; found {usable}")

    def fit(self, seed: int, kept: np.ndarray | None = None) -> Ranker:
        """`kept` marks the items to learn from."""
        kept = np.ones(len(self._labels), dtype=bool) if kept is None else kept
        chosen = np.flatnonzero(kept[self._owners])
        owners = self._owners[chosen]
        prior = int(np.bincount(self._labels[kept]).argmax())
        triples = [self._triples[index] for index in chosen]
        return fit_ranker(triples, self._labels[owners], self._ids[owners], prior, seed)

    def cross_validate(self, folds: int, seed: int) -> Metrics:
        """Every item is answered by a ranker that learnt nothing from its id, not even a vocabulary."""
        # Ids with options are dealt out apart from the rest, so that no fold takes them all.
        usable = np.isin(self._ids, self._ids[self._owners])
        assigned = np.zeros(len(self._ids), dtype=int)
        for part in (usable, ~usable):
            assigned[part] = assign_folds(self._ids[part], folds, seed)
        choices = np.zeros_like(self._labels)
        for fold in track(np.unique(assigned), "Cross-validating"):
            held = assigned == fold
            triples = [triple for triple in self._triples if held[triple.item]]
            choices[held] = self.fit(seed, ~held).choose(triples, len(held))[held]
        return score_choices(self._subtask, self._labels.tolist(), choices.tolist())
