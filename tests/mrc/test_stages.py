import json
from itertools import combinations_with_replacement

import numpy as np
import pytest

from vsqa_ml.mrc.linear import Design, Linear, fit_linear
from vsqa_ml.mrc.objectives import Block, Objective, OneSpan, log_softmax


def test_span_chances_are_those_of_listing_every_span():
    sizes = (4, 1, 7)
    scores = np.random.default_rng(0).normal(0, 3, (sum(sizes), 3))
    expected, start = np.zeros_like(scores), 0
    for size in sizes:
        spans = list(combinations_with_replacement(range(start, start + size), 2))
        totals = np.array([scores[i, 0] + scores[j, 1] + scores[i : j + 1, 2].sum() for i, j in spans])
        for (i, j), chance in zip(spans, np.exp(log_softmax(totals)), strict=True):
            expected[i, 0] += chance
            expected[j, 1] += chance
            expected[i : j + 1, 2] += chance
        start += size
    objective = OneSpan([Block(np.zeros((size, 1)), np.zeros((size, 3))) for size in sizes])
    assert objective.chances(scores)[1] == pytest.approx(expected, abs=1e-8)


def test_the_linear_model_learns_a_cross_and_ignores_words_it_has_not_seen():
    names, word = ["size", "answer_kind", "word_form"], 2**24 - 1
    rows = np.array([[1, 0, word], [1, 1, word], [1, 0, word - 1], [1, 1, word - 1]] * 10, np.float32)
    objective = Objective([Block(rows, np.array([1, 0, 0, 1] * 10))])
    fitted = fit_linear(rows, objective, Design(names, [("answer_kind", "word_form")], ()), 1)
    restored = Linear.restored(names, json.loads(json.dumps(fitted.state())))
    assert np.sign(restored.score(rows[:4])).ravel().tolist() == [1, -1, -1, 1]
    assert restored.score(np.array([[1, 0, 5]], np.float32))[0, 0] == pytest.approx(0, abs=0.01)
