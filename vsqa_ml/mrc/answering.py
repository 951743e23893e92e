"""From a question to its best answer: sentences, then the spans of those, then doubt."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from vsqa_ml.mrc.context_features import context_features
from vsqa_ml.mrc.doubt_features import doubt_features
from vsqa_ml.mrc.matching import Features, Match, Query
from vsqa_ml.mrc.objectives import log_softmax, span_ends
from vsqa_ml.mrc.passages import Passage
from vsqa_ml.mrc.sentence_features import sentence_features
from vsqa_ml.mrc.spans import Choice, edge_penalties, every_span, expected_f1, likeliest
from vsqa_ml.mrc.stages import Stage, Stages
from vsqa_ml.mrc.word_features import word_features

_SENTENCES_KEPT = 3
_LEAST_ODDS = 0.2  # of a kept sentence against the best one
_SENTENCE_WEIGHT = 0.8  # below 1, a runner-up sentence with one clear span can win
_SPANS_KEPT = 100
_EXACT_BONUS = 0.2  # for a span's own chance: exact match breaks ties in the ranking


@dataclass(frozen=True, slots=True)
class Answer:
    text: str  # "" if the passage does not say
    start: int | None  # of the text in the passage
    sentence: str  # that holds the text, or else that comes closest


def best_answers(queries: Sequence[Query], passages: Sequence[Passage], stages: Stages) -> list[Choice]:
    """One stage at a time over all the questions, which keeps that stage's tables in the processor's cache."""
    pairs, stage = list(zip(queries, passages, strict=True)), stages["sentence"]
    rows = [stage.rows(sentence_features(query, passage), len(passage.sentences)) for query, passage in pairs]
    likely = [_likely_sentences(scores) for scores in stage.score_each(rows)]
    matches = [Match(query, passage.words(kept)) for (query, passage), kept in zip(pairs, likely, strict=True)]
    stage = stages["word"]
    rows = [
        stage.rows(all_word_features(match, passage), len(match.words))
        for match, passage in zip(matches, passages, strict=True)
    ]
    return list(map(choose, matches, (kept.values() for kept in likely), stage.score_each(rows)))


def _likely_sentences(scores: np.ndarray) -> dict[int, float]:
    """The numbers of the sentences worth reading word by word, with their log probabilities."""
    scores = log_softmax(scores)
    best = np.argsort(-scores, kind="stable")[:_SENTENCES_KEPT].tolist()
    return {number: scores[number] for number in best if scores[number] - scores.max() > np.log(_LEAST_ODDS)}


def all_word_features(match: Match, passage: Passage) -> Features:
    return word_features(match) | context_features(match, passage)


def choose(match: Match, sentence_scores: Iterable[float], word_scores: np.ndarray) -> Choice:
    """The span with the best expected F1."""
    words, columns = match.words, []
    word_scores = word_scores.reshape(len(words), -1) + edge_penalties(words)[:, None] * [1, 1, 0]
    for number, sentence_score in enumerate(sentence_scores):
        within = words.sentence(number)
        opening, closing = span_ends(word_scores[within])
        firsts, lasts = every_span(len(opening))
        scores = log_softmax(opening[firsts] + closing[lasts]) + _SENTENCE_WEIGHT * sentence_score
        columns.append((firsts + within.start, lasts + within.start, scores, np.full(len(firsts), sentence_score)))
    every = [np.concatenate(column) for column in zip(*columns, strict=True)]
    kept = likeliest(every[2], _SPANS_KEPT)
    firsts, lasts, scores, of_sentences = (column[kept] for column in every)
    chances = np.exp(log_softmax(scores))
    expected = expected_f1(words, firsts, lasts, chances)
    best = np.argmax(expected + _EXACT_BONUS * chances)
    return Choice(match, firsts[best], lasts[best], expected[best], chances[best], np.exp(of_sentences[best]))


def choice_features(choice: Choice, passage: Passage) -> Features:
    return doubt_features(choice.match, passage, choice.first, choice.last) | {
        "expected_f1": choice.expected_f1,
        "span_chance": choice.chance,
        "sentence_chance": choice.sentence_chance,
    }


def abstaining_gains(doubt: Stage, rows: np.ndarray, expected: Sequence[float]) -> np.ndarray:
    """The F1 that answering nothing is expected to earn, less what each answer is."""
    unanswerable = expit(doubt.score(rows))
    return unanswerable - (1 - unanswerable) * np.array(expected)


def worded(choice: Choice, passage: Passage, doubted: bool) -> Answer:
    start, end = passage.whole_words(*choice.characters)
    sentence = passage.sentence_text(passage.sentence_of(start, end))
    return Answer("", None, sentence) if doubted else Answer(passage.text[start:end], start, sentence)
