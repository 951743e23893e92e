"""From a question to its best answer: sentences, then the edges of spans, then whole spans, then doubt."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from vsqa_ml.mrc.doubt_features import doubt_features
from vsqa_ml.mrc.matching import Features, Match, Query
from vsqa_ml.mrc.passages import Passage
from vsqa_ml.mrc.sentence_features import sentence_features
from vsqa_ml.mrc.span_features import Spans, span_features, word_features
from vsqa_ml.mrc.trees import Trees, log_softmax
from vsqa_ml.mrc.words import Words

Stages = Mapping[str, Trees]  # "sentence", "first_word", "last_word", "span" and "doubt"

SENTENCES_KEPT = 2
LEAST_ODDS = 0.35  # of a kept sentence against the best one
SPANS_KEPT = 30
LONGEST_SPAN = 60  # words
PRIOR_WEIGHT = 0.4  # the two edges are scored apart, so their product is too sure of itself
_HOPELESS = 20.0  # a span whose log probability is this far below the best is dropped
_EXACT_BONUS = 0.3  # for a span's own chance: exact match breaks ties in the ranking


@dataclass(frozen=True, slots=True)
class Choice:
    first: int
    last: int
    expected_f1: float
    chance: float
    sentence_chance: float

    def text(self, passage: Passage, words: Words) -> str:
        return passage.text[words.starts[self.first] : words.ends[self.last]]


def likely_sentences(query: Query, passage: Passage, ranker: Trees) -> dict[int, float]:
    """The numbers of the sentences worth reading word by word, with their log probabilities."""
    scores = log_softmax(ranker.score(ranker.rows(sentence_features(query, passage), len(passage.sentences))))
    best = np.argsort(-scores, kind="stable")[:SENTENCES_KEPT].tolist()
    return {number: scores[number] for number in best if scores[number] - scores.max() > np.log(LEAST_ODDS)}


def propose(match: Match, sentence_scores: Iterable[float], stages: Stages) -> tuple[Spans, Features]:
    """The likeliest spans of the matched sentences, with their features."""
    words, by_word = match.words, word_features(match)
    # An answer neither begins nor ends with a pause, unless the sentence has nothing else.
    penalties = -2 * _HOPELESS * words.classed("comma", "stop", "colon")
    edges = [
        stages[edge].score(stages[edge].rows(by_word, len(words))) + penalties for edge in ("first_word", "last_word")
    ]
    columns = []
    for number, sentence_score in enumerate(sentence_scores):
        within = words.sentence(number)
        opening, closing = (log_softmax(scores[within]) for scores in edges)
        firsts, extents = np.indices((len(opening), min(len(opening), LONGEST_SPAN))).reshape(2, -1)
        firsts, lasts = (edge[firsts + extents < len(opening)] for edge in (firsts, firsts + extents))
        scores = np.full(len(firsts), sentence_score)
        columns.append((firsts + within.start, lasts + within.start, scores, opening[firsts], closing[lasts]))
    every = [np.concatenate(column) for column in zip(*columns, strict=True)]
    priors = Spans(*every).priors
    kept = np.argsort(-priors, kind="stable")[: min(SPANS_KEPT, np.count_nonzero(priors > priors.max() - _HOPELESS))]
    spans = Spans(*(column[kept] for column in every))
    return spans, span_features(match, by_word, spans)


def overlap_f1(words: Words, spans: Spans, firsts: np.ndarray, lasts: np.ndarray) -> np.ndarray:
    """Syllable F1, by position, of each span (a row) against each other stretch of words (a column)."""
    offsets = np.concatenate([[0], np.cumsum(words.sizes)])
    starts, ends = offsets[spans.firsts, None], offsets[spans.lasts + 1, None]
    shared = np.maximum(np.minimum(ends, offsets[lasts + 1]) - np.maximum(starts, offsets[firsts]), 0)
    return 2 * shared / np.maximum(ends - starts + offsets[lasts + 1] - offsets[firsts], 1)


def choose(words: Words, spans: Spans, scores: np.ndarray) -> Choice:
    """The span with the best expected F1, which hedges between likely spans that overlap."""
    chances = np.exp(log_softmax(scores + PRIOR_WEIGHT * spans.priors))
    expected = overlap_f1(words, spans, spans.firsts, spans.lasts) @ chances
    best = np.argmax(expected + _EXACT_BONUS * chances)
    sentence_chance = np.exp(spans.sentence_scores[best])
    return Choice(spans.firsts[best], spans.lasts[best], expected[best], chances[best], sentence_chance)


def best_answers(queries: Sequence[Query], passages: Sequence[Passage], stages: Stages) -> list[tuple[Match, Choice]]:
    """One stage at a time over all the questions, which keeps that stage's tables in the processor's cache."""
    pairs = list(zip(queries, passages, strict=True))
    likely = [likely_sentences(query, passage, stages["sentence"]) for query, passage in pairs]
    matches = [Match(query, passage.words(kept)) for (query, passage), kept in zip(pairs, likely, strict=True)]
    proposals = [propose(match, kept.values(), stages) for match, kept in zip(matches, likely, strict=True)]
    ranker = stages["span"]
    return [
        (match, choose(match.words, spans, ranker.score(ranker.rows(features, len(spans.firsts)))))
        for match, (spans, features) in zip(matches, proposals, strict=True)
    ]


def choice_features(match: Match, passage: Passage, choice: Choice) -> Features:
    return doubt_features(match, passage, choice.first, choice.last) | {
        "expected_f1": choice.expected_f1,
        "span_chance": choice.chance,
        "sentence_chance": choice.sentence_chance,
    }


def abstaining_gain(doubt: Trees, row: np.ndarray, choice: Choice) -> float:
    """The F1 that answering nothing is expected to earn, less what the answer is."""
    unanswerable = expit(doubt.score(row)[0])
    return float(unanswerable - (1 - unanswerable) * choice.expected_f1)
