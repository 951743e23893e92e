"""Trained LightGBM trees, as every task's model holds them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from vsqa_ml.models.boosting import load_booster


@dataclass(frozen=True)
class Trees:
    """`text` is what `train_booster` returned. With none, as when there was nothing to learn, every score is 0."""

    text: str = ""

    @cached_property
    def _booster(self) -> Any:
        return load_booster(self.text)

    def __getstate__(self) -> dict[str, str]:
        return {"text": self.text}  # a pickled booster is tied to its LightGBM version

    def scores(self, rows: Any) -> np.ndarray:
        """Raw scores. One thread, because OpenMP's threads do not survive a fork."""
        return self._booster.predict(rows, raw_score=True, num_threads=1) if self.text else np.zeros(rows.shape[0])

    def contributions(self, rows: Any) -> np.ndarray:
        """What each column adds to the score of each of these dense rows."""
        if not self.text:
            return np.zeros(rows.shape)
        return self._booster.predict(rows, pred_contrib=True, num_threads=1)[:, :-1]

    def gains(self) -> dict[int, float]:
        """For each column that is split on, the gain of its splits."""
        if not self.text or not self._booster.num_trees():
            return {}
        gains = self._booster.feature_importance("gain")
        return {int(at): float(gains[at]) for at in np.flatnonzero(self._booster.feature_importance("split"))}
