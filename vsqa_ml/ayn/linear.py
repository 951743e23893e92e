"""The first stage: a linear score from TF-IDF and measures, fitted on the right option against each wrong one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from vsqa_ml.ayn.features import CONTRAST, SCORE, VISION, Triple, matrix
from vsqa_ml.ayn.items import OPTIONS

_letter_runs = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), lowercase=False).build_analyzer()
# Cached, since every fold cuts the same options up again.
_ANALYSERS: dict[str, Callable[[str], list[str]]] = {"words": str.split, "letters": lru_cache(2**15)(_letter_runs)}
_INVERSE_PENALTY = 0.5
_CUE_SCALE = 0.1  # holds the cues back as much as the terms; the image and a user's scores may dominate


@dataclass(frozen=True)
class LinearScore:
    """Builtins only: `terms` holds each analyser's {term: [idf, weight]}, and `measures` a weight by name."""

    terms: dict[str, dict[str, list[float]]]
    measures: dict[str, float]

    def __call__(self, triples: Sequence[Triple]) -> np.ndarray:
        """A row of three scores for each triple."""
        scores = np.nan_to_num(matrix(triples, list(self.measures))) @ np.array(list(self.measures.values()))
        for analyser, terms in self.terms.items():
            vectoriser = _vectoriser(analyser, list(terms))
            vectoriser.idf_, weights = np.array(list(terms.values())).T
            scores += vectoriser.transform(_texts(triples)) @ weights
        return scores.reshape(-1, OPTIONS)


def fit_linear(triples: Sequence[Triple], labels: np.ndarray, names: Sequence[str]) -> LinearScore:
    """`labels` has the right option of each triple."""
    texts = _texts(triples)
    vectorisers = {analyser: _vectoriser(analyser) for analyser in _ANALYSERS if any(texts)}
    contrasts = [name for name in names if name.startswith(CONTRAST)]
    measures = np.nan_to_num(matrix(triples, contrasts))
    spread = measures.std(axis=0)
    scales = np.array(
        [1 if name.startswith((CONTRAST + SCORE, CONTRAST + VISION)) else _CUE_SCALE for name in contrasts]
    )
    scales = scales / np.where(spread > 1e-12, spread, np.inf)
    blocks = [sparse.csr_matrix(measures * scales), *(each.fit_transform(texts) for each in vectorisers.values())]
    weights = _pairwise_weights(sparse.hstack(blocks).tocsr(), labels, [triple.weight for triple in triples])
    measure_weights, *term_weights = np.split(weights, np.cumsum([block.shape[1] for block in blocks[:-1]], dtype=int))
    terms = {
        analyser: dict(zip(each.get_feature_names_out(), np.column_stack([each.idf_, own]).tolist(), strict=True))
        for (analyser, each), own in zip(vectorisers.items(), term_weights, strict=True)
    }
    return LinearScore(terms, dict(zip(contrasts, (measure_weights * scales).tolist(), strict=True)))


def _pairwise_weights(rows: Any, labels: np.ndarray, weights: Sequence[float]) -> np.ndarray:
    first = OPTIONS * np.arange(len(labels))
    gaps = sparse.vstack([rows[first + labels] - rows[first + (labels + step) % OPTIONS] for step in (1, 2)])
    regression = LogisticRegression(C=_INVERSE_PENALTY, fit_intercept=False, solver="liblinear", random_state=0)
    # Each pair goes in both ways round, at half its weight, since a classifier needs two classes.
    regression.fit(sparse.vstack([gaps, -gaps]), np.repeat([1, 0], gaps.shape[0]), np.tile(weights, 4) / 2)
    return regression.coef_[0]


def _vectoriser(analyser: str, vocabulary: list[str] | None = None) -> Any:
    return TfidfVectorizer(analyzer=_ANALYSERS[analyser], sublinear_tf=True, lowercase=False, vocabulary=vocabulary)


def _texts(triples: Sequence[Triple]) -> list[str]:
    return [text for triple in triples for text in triple.texts]
