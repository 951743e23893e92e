"""Finding styles: groups of stories whose labels want other conventions, and whose text tells them apart."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from vsqa_ml.features.case import Setup
from vsqa_ml.features.styles import Styles, terms_of
from vsqa_ml.models.selection import Agreement
from vsqa_ml.reasoning.conventions import Conventions

_MOST_STYLES = 4
_LEAST_STORIES = 5
_LEAST_GAIN = 10  # questions
_PRICE = 1.2  # questions that chance alone may gain, for each convention in which a new style differs
_SIGNIFICANT = 2.5  # standard errors
_ROUNDS = 2
_FOLDS = 5
_TERMS = 200
_LABEL_WEIGHT = 1.5  # the log odds that one more right answer gives a style


def with_conventions(agreement: Agreement, setup: Setup) -> Setup:
    """One set of conventions for all, unless several get clearly more labels right. The commonest style is first."""
    sizes = np.array([len(own) for own in agreement.questions])
    pooled = agreement.best_conventions(range(len(sizes)))
    setup = replace(setup, conventions=pooled, styles=None)
    conventions, right = [pooled], np.array(agreement.right_by_story(pooled))
    while len(conventions) < _MOST_STYLES and (sizes - right).sum() > _LEAST_GAIN:
        misfits = np.flatnonzero(right / sizes < right.sum() / sizes.sum())
        if len(misfits) < _LEAST_STORIES:
            break
        split = _split(agreement, [*conventions, agreement.best_conventions(misfits.tolist())], right)
        if split is None:
            break
        styles, right = split
        conventions = list(styles.conventions)
        setup = replace(setup, conventions=conventions[0], styles=styles)
    return setup


def _split(agreement: Agreement, conventions: list[Conventions], before: Any) -> tuple[Styles, Any] | None:
    """Alternate between sorting the stories by their text and choosing each part's conventions.

    A story is sorted by a classifier that has not seen it, so only a difference that the text shows can gain.
    """
    stories, text = np.arange(len(before)), _Terms([story.text for story, _ in agreement.sample])
    right = np.array([agreement.right_by_story(each) for each in conventions]).T
    wanted, weights = right.argmax(axis=1), np.minimum(right.max(axis=1) - right.min(axis=1), 3)
    for _ in range(_ROUNDS):
        if np.bincount(wanted[weights > 0], minlength=len(conventions)).min() < _LEAST_STORIES:
            return None
        scores = text.held_out_scores(conventions, wanted, weights)
        styles = scores.argmax(axis=1)
        if np.bincount(styles, minlength=len(conventions)).min() < _LEAST_STORIES:
            return None
        if right[stories, styles].sum() <= before.sum():
            return None
        conventions = [agreement.best_conventions(stories[styles == at].tolist()) for at in range(len(conventions))]
        right = np.array([agreement.right_by_story(each) for each in conventions]).T
        wanted, weights = (scores + _LABEL_WEIGHT * right).argmax(axis=1), np.ones(len(stories))
    gains, counts = right[stories, styles] - before, np.bincount(wanted, minlength=len(conventions))
    price = _PRICE * min(len(conventions[-1] ^ other) for other in conventions[:-1])
    if not price or not counts.all() or gains.sum() < max(_LEAST_GAIN, price, _SIGNIFICANT * np.sqrt(gains @ gains)):
        return None
    order = np.argsort(-counts, kind="stable")
    found = text.classifier([conventions[at] for at in order], np.argsort(order)[wanted], weights)
    return found, right[stories, wanted]


class _Terms:
    def __init__(self, texts: Sequence[str]) -> None:
        self._terms = [terms_of(text) for text in texts]
        counts = Counter(term for terms in self._terms for term in terms)
        self._names = sorted(term for term, count in counts.items() if count > 2)
        self._matrix = np.array([[name in terms for name in self._names] for terms in self._terms], float)

    def held_out_scores(self, conventions: Sequence[Conventions], wanted: Any, weights: Any) -> Any:
        folds, scores = np.empty(len(wanted), int), np.empty((len(wanted), len(conventions)))
        folds[np.lexsort((weights > 0, wanted))] = np.arange(len(wanted)) % _FOLDS
        for fold in range(_FOLDS):
            classifier = self.classifier(conventions, wanted, weights * (folds != fold))
            scores[folds == fold] = [classifier.scores(self._terms[at]) for at in np.flatnonzero(folds == fold)]
        return scores

    def classifier(self, conventions: Sequence[Conventions], wanted: Any, weights: Any) -> Styles:
        """Logistic regression. Terms are scaled by how much they tell, so that one sure sign outweighs many faint."""
        from sklearn.linear_model import LogisticRegression

        members = (wanted[:, None] == np.arange(len(conventions))) * weights[:, None]
        members = members / members.sum(axis=0)  # every style weighs the same
        shares = members.T @ self._matrix
        telling = np.round((shares.max(axis=0) - shares.min(axis=0)) ** 2, 9)
        kept = np.argsort(-telling, kind="stable")[:_TERMS]
        model = LogisticRegression(C=50, tol=1e-8, max_iter=1000)
        model.fit(self._matrix[:, kept] * telling[kept], wanted, sample_weight=members.sum(axis=1))
        rows = np.column_stack([model.intercept_, model.coef_ * telling[kept]])
        intercepts, *columns = np.round(np.vstack([-rows / 2, rows / 2]) if len(rows) == 1 else rows, 3).T.tolist()
        named = {self._names[at]: column for at, column in zip(kept, columns, strict=True) if any(column)}
        return Styles(tuple(conventions), intercepts, named)
