"""How models of format 1 answer: trees score the two edges apart, then rerank whole spans. Frozen."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from vsqa_ml.mrc.matching import Features, Match, Query
from vsqa_ml.mrc.objectives import log_softmax
from vsqa_ml.mrc.passages import Passage
from vsqa_ml.mrc.sentence_features import sentence_features
from vsqa_ml.mrc.spans import Choice, edge_penalties, every_span, expected_f1, likeliest
from vsqa_ml.mrc.stages import Stages
from vsqa_ml.mrc.word_features import NEAR, WIDE, word_features

_SENTENCES_KEPT, _LEAST_ODDS, _SPANS_KEPT, _PRIOR_WEIGHT, _EXACT_BONUS = 2, 0.35, 30, 0.4, 0.3
# What the span ranker is told of its first and last words.
_OPENING = ("word_class", "word_tag", "previous_class", "previous_tag", "previous_matched", "word_matched",
            "lead_end_near_behind", "question_near_behind", "lead_wide_behind", "tail_wide_behind",
            "focus_here", "focus_near_behind", "words_behind")  # fmt: skip
_CLOSING = ("word_class", "word_tag", "next_class", "next_tag", "next_matched", "word_matched",
            "tail_start_near_ahead", "question_near_ahead", "lead_wide_ahead", "tail_wide_ahead",
            "words_ahead")  # fmt: skip


@dataclass(frozen=True, slots=True)
class _Spans:
    """Candidate answers, by the indices of their first and last words, with what the earlier stages made of them."""

    firsts: np.ndarray
    lasts: np.ndarray
    sentence_scores: np.ndarray  # log probabilities, as are the next two
    first_scores: np.ndarray
    last_scores: np.ndarray

    @property
    def priors(self) -> np.ndarray:
        return self.sentence_scores + self.first_scores + self.last_scores


def best_answer(query: Query, passage: Passage, stages: Stages) -> Choice:
    ranker = stages["sentence"]
    scores = log_softmax(ranker.score(ranker.rows(sentence_features(query, passage), len(passage.sentences))))
    best = np.argsort(-scores, kind="stable")[:_SENTENCES_KEPT].tolist()
    kept = [number for number in best if scores[number] - scores.max() > np.log(_LEAST_ODDS)]
    match = Match(query, passage.words(kept))
    by_word = word_features(match)
    spans, ranker = _propose(match, by_word, scores[kept], stages), stages["span"]
    scores = ranker.score(ranker.rows(_span_features(match, by_word, spans), len(spans.firsts)))
    chances = np.exp(log_softmax(scores + _PRIOR_WEIGHT * spans.priors))
    expected = expected_f1(match.words, spans.firsts, spans.lasts, chances)
    at = np.argmax(expected + _EXACT_BONUS * chances)
    return Choice(
        match, spans.firsts[at], spans.lasts[at], expected[at], chances[at], np.exp(spans.sentence_scores[at])
    )


def _propose(match: Match, by_word: Features, sentence_scores: Iterable[float], stages: Stages) -> _Spans:
    words, columns = match.words, []
    rankers = stages["first_word"], stages["last_word"]
    edges = [ranker.score(ranker.rows(by_word, len(words))) + edge_penalties(words) for ranker in rankers]
    for number, sentence_score in enumerate(sentence_scores):
        within = words.sentence(number)
        opening, closing = (log_softmax(scores[within]) for scores in edges)
        firsts, lasts = every_span(len(opening))
        scores = np.full(len(firsts), sentence_score)
        columns.append((firsts + within.start, lasts + within.start, scores, opening[firsts], closing[lasts]))
    every = [np.concatenate(column) for column in zip(*columns, strict=True)]
    kept = likeliest(_Spans(*every).priors, _SPANS_KEPT)
    return _Spans(*(column[kept] for column in every))


def _span_features(match: Match, by_word: Features, spans: _Spans) -> Features:
    words, firsts, lasts = match.words, spans.firsts, spans.lasts
    rows = np.arange(len(words))
    membership = ((firsts[:, None] <= rows) & (rows <= lasts[:, None])).astype(float)

    def inside(values: np.ndarray) -> np.ndarray:
        return membership @ values

    length = lasts - firsts + 1
    behind, ahead = match.behind[firsts] - 1, match.ahead[lasts] - 1
    outside = np.minimum(behind, ahead)
    covered = inside(match.hits) > 0
    sentence = match.by_sentence[words.sentences[firsts]] @ match.query.shares
    return {
        **match.query.features,
        **{f"first_{name}": np.asarray(by_word[name])[firsts] for name in _OPENING},
        **{f"last_{name}": np.asarray(by_word[name])[lasts] for name in _CLOSING},
        "sentence_score": spans.sentence_scores,
        "first_score": spans.first_scores,
        "last_score": spans.last_scores,
        "prior_from_best": spans.priors - spans.priors.max(),
        "span_words": length,
        "span_syllables": inside(words.sizes),
        "share_of_sentence": length / np.diff(words.bounds)[words.sentences[firsts]],
        "matched_share": inside(match.matched) / length,
        "new_weight": inside(match.rarity * (1 - match.matched)),
        "overlap_inside": covered @ match.query.shares,
        "overlap_only_inside": (covered & (outside > 100)) @ match.query.shares,
        "focus_inside": covered @ match.query.parts["focus"],
        "overlap_near_outside": (NEAR**outside).round(6) @ match.query.shares,
        "overlap_wide_outside": (wide := (WIDE**outside).round(6) @ match.query.shares),
        "overlap_outside_of_sentence": wide / (sentence + 0.01),
        "name_share": inside(words.names) / length,
        "numbers": inside(words.numbers),
        "dates": inside(words.dates),
        "fitting_words": (fitting := inside(match.fitting)),
        "fitting_share": fitting / length,
        "verbs": inside(words.tagged("V")),
        "prepositions": inside(words.tagged("E")),
        "commas": inside(words.classed("comma")),
        "conjunctions": inside(words.classed("and")),
        "clause_breaks": inside(words.classed("but", "result", "clause", "stop", "colon")),
        "brackets": inside(words.classed("opening")),
        "unclosed_brackets": np.abs(inside(words.classed("opening")) - inside(words.classed("closing"))),
        "unclosed_quotes": inside(words.classed("quote")) % 2,
    }
