"""Fit the stages in turn. Each learns from what the earlier ones make of articles that they have not seen."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from vsqa_ml.errors import VsqaWarning
from vsqa_ml.mrc.answering import (
    PRIOR_WEIGHT,
    Choice,
    abstaining_gain,
    choice_features,
    choose,
    likely_sentences,
    overlap_f1,
    propose,
)
from vsqa_ml.mrc.documents import Item, Label
from vsqa_ml.mrc.matching import Match, Query, fit_idf
from vsqa_ml.mrc.passages import Passage
from vsqa_ml.mrc.questions import read_question
from vsqa_ml.mrc.scoring import question_scores, summarise
from vsqa_ml.mrc.sentence_features import sentence_features
from vsqa_ml.mrc.span_features import word_features
from vsqa_ml.mrc.trees import Block, Trees, fit_classifier, fit_ranker, matrix
from vsqa_ml.mrc.words import Words
from vsqa_ml.progress import track

_COMMON = {"learning_rate": 0.08, "feature_fraction": 0.3, "lambda_l2": 10, "min_data_in_leaf": 20}
SETTINGS: dict[str, dict[str, Any]] = {
    "sentence": {**_COMMON, "rounds": 120, "num_leaves": 6},
    "first_word": {**_COMMON, "rounds": 120, "num_leaves": 12, "learning_rate": 0.15},
    "last_word": {**_COMMON, "rounds": 120, "num_leaves": 12, "learning_rate": 0.15},
    "span": {**_COMMON, "rounds": 160, "num_leaves": 16, "learning_rate": 0.12},
    "doubt": {**_COMMON, "rounds": 300, "num_leaves": 10, "learning_rate": 0.03, "extra_trees": True},
}
_FOLDS = 5
_PLENTY = 8_000  # with more questions than this, half of them teach nearly as well, so two folds do
_SHARPNESS = 10  # how much more a span counts for being closer to the gold one


@dataclass(frozen=True)
class Trained:
    idf: dict[str, float]
    stages: dict[str, Trees]
    threshold: float | None  # None: never abstain
    held_out: dict[str, Any]


class Trainer:
    """Holds the examples, and for each fold the stages fitted without it."""

    def __init__(self, items: Sequence[Item], labels: Sequence[Label], seed: int, progress: bool) -> None:
        self.items, self.labels, self.seed, self.progress = items, labels, seed, progress
        self.folds = assign_folds(items)
        self.without: list[dict[str, Trees]] = [{} for _ in range(max(self.folds) + 1)]
        self.stages: dict[str, Trees] = {}
        passages = {text: Passage(text) for text in dict.fromkeys(item.passage for item in items)}
        self.idf = fit_idf(track(passages.values(), "Passages", shown=progress))
        self.passages = [passages[item.passage] for item in items]
        self.questions = [read_question(items[index].question) for index in self._each("Questions")]

    def run(self) -> Trained:
        self._fit_sentences_and_edges()
        choices = self._fit_spans()
        answers = [choice.text(passage, words) for passage, (words, choice) in zip(self.passages, choices, strict=True)]
        golds = [label.answers for label in self.labels]
        kept, threshold = answers, None
        if not all(golds):
            gains = self._fit_doubt(choices)
            rewards = [
                question_scores("", g)[0] - question_scores(a, g)[0] for a, g in zip(answers, golds, strict=True)
            ]
            threshold = best_threshold(gains, np.array(rewards))
            kept = ["" if gain > threshold else answer for gain, answer in zip(gains, answers, strict=True)]
        scores = {"abstaining": summarise(kept, golds), "always_answering": summarise(answers, golds)}
        return Trained(self.idf, self.stages, threshold, {"folds": len(self.without), **scores})

    def _fit_sentences_and_edges(self) -> None:
        sentences, firsts, lasts = {}, {}, {}
        for index in self._each("Sentences"):
            query, passage, span = self._query(index), self.passages[index], self.labels[index].span
            # An answer that runs over a full stop is learnt from the sentence that has most of it.
            number, count = passage.sentence_of(*span) if span else 0, len(passage.sentences)
            words = passage.words([number])
            if (gold := _gold_words(words, span)) is None:
                continue
            by_sentence, by_word = sentence_features(query, passage), word_features(Match(query, words))
            sentences[index] = Block(matrix(by_sentence, list(by_sentence), count), _one_hot(number, count))
            rows = matrix(by_word, list(by_word), len(words))
            firsts[index], lasts[index] = (Block(rows, _one_hot(edge, len(words))) for edge in gold)
        self._fit("sentence", fit_ranker, sentences, list(by_sentence))
        self._fit("first_word", fit_ranker, firsts, list(by_word))
        self._fit("last_word", fit_ranker, lasts, list(by_word))

    def _fit_spans(self) -> list[tuple[Words, Choice]]:
        proposals, blocks = [], {}
        for index in self._each("Spans"):
            query, passage, stages = self._query(index), self.passages[index], self._unseen(index)
            sentences = likely_sentences(query, passage, stages["sentence"])
            words = passage.words(sentences)
            spans, features = propose(Match(query, words), sentences.values(), stages)
            rows = matrix(features, list(features), len(spans.firsts))
            proposals.append((words, spans, rows))
            if (gold := _gold_words(words, self.labels[index].span)) is not None:
                f1 = overlap_f1(words, spans, np.array(gold[:1]), np.array(gold[1:]))[:, 0]
                if f1.any():
                    targets = f1**_SHARPNESS * f1.max() / (f1**_SHARPNESS).sum()
                    blocks[index] = Block(rows, targets, PRIOR_WEIGHT * spans.priors)
        self._fit("span", fit_ranker, blocks, list(features))
        return [
            (words, choose(words, spans, self._unseen(index)["span"].score(rows)))
            for index, (words, spans, rows) in enumerate(proposals)
        ]

    def _fit_doubt(self, choices: Sequence[tuple[Words, Choice]]) -> np.ndarray:
        blocks = {}
        for index in self._each("Doubts"):
            words, choice = choices[index]
            features = choice_features(Match(self._query(index), words), self.passages[index], choice)
            blocks[index] = Block(
                matrix(features, list(features), 1), np.array([not self.labels[index].answers], float)
            )
        self._fit("doubt", fit_classifier, blocks, list(features))
        return np.array([abstaining_gain(self._unseen(i)["doubt"], blocks[i].rows, choices[i][1]) for i in blocks])

    def _fit(self, stage: str, fit: Callable[..., Trees], blocks: Mapping[int, Block], names: list[str]) -> None:
        for fold, stages in enumerate(track([*self.without, self.stages], f"Trees: {stage}", shown=self.progress)):
            seen = [block for index, block in blocks.items() if self.folds[index] != fold]
            stages[stage] = fit(seen, names, SETTINGS[stage], self.seed)

    def _query(self, index: int) -> Query:
        """Made anew each time, so that what it caches is freed."""
        return Query(self.questions[index], self.idf)

    def _unseen(self, index: int) -> dict[str, Trees]:
        return self.without[self.folds[index]]

    def _each(self, label: str) -> Iterable[int]:
        return track(range(len(self.items)), label, shown=self.progress)


def assign_folds(items: Sequence[Item]) -> list[int]:
    """Folds of even size that never split an article, unless there is only one."""
    groups = [item.article for item in items]
    if len(set(groups)) == 1:
        message = "the training data has one article, so passages are held out instead; held-out scores run high"
        warnings.warn(message, VsqaWarning, stacklevel=2)
        groups = [item.passage for item in items]
    sizes = [0] * (2 if len(items) > _PLENTY else _FOLDS)
    folds = {}
    for group, size in Counter(groups).most_common():
        folds[group] = sizes.index(min(sizes))
        sizes[folds[group]] += size
    return [folds[group] for group in groups]


def best_threshold(gains: np.ndarray, rewards: np.ndarray) -> float:
    """Where abstaining above it earns most. The steps are soft, so that a few lucky questions do not set it."""
    thresholds = np.linspace(-1.1, 1.1, 221)
    earned = [rewards @ np.clip(0.5 + (gains - threshold) / 0.2, 0, 1) for threshold in thresholds]
    return round(float(thresholds[np.argmax(earned)]), 2)


def _gold_words(words: Words, span: tuple[int, int] | None) -> tuple[int, int] | None:
    """The answer's first and last word within one sentence, without the punctuation around it."""
    if span is None:
        return None
    touched = np.flatnonzero(
        (words.ends > span[0]) & (words.starts < span[1]) & ~words.classed("comma", "stop", "colon")
    )
    inner = touched[words.sentences[touched] == words.sentences[touched[:1]]]
    return (inner[0], inner[-1]) if len(inner) else None


def _one_hot(position: int, count: int) -> np.ndarray:
    return (np.arange(count) == position).astype(np.float32)
