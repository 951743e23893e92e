"""Fit the stages in turn. Doubt learns from what the others make of articles that they have not seen."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from vsqa_ml.errors import VsqaWarning
from vsqa_ml.models.folds import assign_folds
from vsqa_ml.mrc.answering import abstaining_gains, all_word_features, best_answers, choice_features
from vsqa_ml.mrc.documents import Item, Label
from vsqa_ml.mrc.matching import Match, Query, fit_idf
from vsqa_ml.mrc.objectives import Block
from vsqa_ml.mrc.passages import Passage
from vsqa_ml.mrc.questions import read_question
from vsqa_ml.mrc.scoring import counted, question_scores, summarise
from vsqa_ml.mrc.sentence_features import sentence_features
from vsqa_ml.mrc.settings import SETTINGS
from vsqa_ml.mrc.stages import Stage, fit_stage, matrix
from vsqa_ml.mrc.words import Words
from vsqa_ml.progress import track

_FOLDS = 5
_PLENTY = 8_000  # with more questions than this, half of them teach nearly as well, so two folds do


@dataclass(frozen=True)
class Trained:
    idf: dict[str, float]
    stages: dict[str, Stage]
    threshold: float | None  # None: never abstain
    held_out: dict[str, Any]


class Trainer:
    """Holds the examples, and for each fold the stages fitted without it."""

    def __init__(self, items: Sequence[Item], labels: Sequence[Label], seed: int, progress: bool) -> None:
        self.items, self.labels, self.seed, self.progress = items, labels, seed, progress
        self.folds = article_folds(items)
        self.without: list[dict[str, Stage]] = [{} for _ in range(max(self.folds) + 1)]
        self.stages: dict[str, Stage] = {}
        passages = {text: Passage(text) for text in dict.fromkeys(item.passage for item in items)}
        self.idf = fit_idf(track(passages.values(), "Passages", shown=progress))
        self.passages = [passages[item.passage] for item in items]
        self.questions = [read_question(items[index].question) for index in self._each("Questions")]

    def run(self) -> Trained:
        self._fit_sentences_and_words()
        answers, doubts, expected = [], {}, []
        golds = [counted(label.answers) for label in self.labels]
        for index in self._each("Answers"):
            passage = self.passages[index]
            [choice] = best_answers([self._query(index)], [passage], self._unseen(index))
            answers.append(passage.text[slice(*passage.whole_words(*choice.characters))])
            expected.append(choice.expected_f1)
            features = choice_features(choice, passage)
            doubts[index] = Block(matrix(features, list(features), 1), np.array([not golds[index]], float))
        kept, threshold = answers, None
        if not all(golds):
            self._fit("doubt", doubts, list(features))
            gains = np.concatenate(
                [abstaining_gains(self._unseen(at)["doubt"], doubts[at].rows, [expected[at]]) for at in doubts]
            )
            rewards = [
                question_scores("", g)[0] - question_scores(a, g)[0] for a, g in zip(answers, golds, strict=True)
            ]
            threshold = best_threshold(gains, np.array(rewards))
            kept = ["" if gain > threshold else answer for gain, answer in zip(gains, answers, strict=True)]
        scores = {"abstaining": summarise(kept, golds), "always_answering": summarise(answers, golds)}
        return Trained(self.idf, self.stages, threshold, {"folds": len(self.without), **scores})

    def _fit_sentences_and_words(self) -> None:
        sentences, spans = {}, {}
        for index in self._each("Sentences"):
            query, passage, span = self._query(index), self.passages[index], self.labels[index].span
            # An answer that runs over a full stop is learnt from the sentence that has most of it.
            number, count = passage.sentence_of(*span) if span else 0, len(passage.sentences)
            words = passage.words([number])
            if (gold := _gold_words(words, span)) is None:
                continue
            by_sentence, by_word = sentence_features(query, passage), all_word_features(Match(query, words), passage)
            sentences[index] = Block(matrix(by_sentence, list(by_sentence), count), np.arange(count) == number)
            (first, last), rows = gold, np.arange(len(words))
            roles = np.column_stack([rows == first, rows == last, (first <= rows) & (rows <= last)])
            spans[index] = Block(matrix(by_word, list(by_word), len(words)), roles)
        self._fit("sentence", sentences, list(by_sentence))
        self._fit("word", spans, list(by_word))

    def _fit(self, stage: str, blocks: Mapping[int, Block], names: list[str]) -> None:
        for fold, stages in enumerate(track([*self.without, self.stages], f"Fitting: {stage}", shown=self.progress)):
            seen = [block for index, block in blocks.items() if self.folds[index] != fold]
            stages[stage] = fit_stage(seen, names, SETTINGS[stage], self.seed)

    def _query(self, index: int) -> Query:
        """Made anew each time, so that what it caches is freed."""
        return Query(self.questions[index], self.idf)

    def _unseen(self, index: int) -> dict[str, Stage]:
        return self.without[self.folds[index]]

    def _each(self, label: str) -> Iterable[int]:
        return track(range(len(self.items)), label, shown=self.progress)


def article_folds(items: Sequence[Item]) -> list[int]:
    """Folds of even size that never split an article, unless there is only one."""
    groups = [item.article for item in items]
    if len(set(groups)) == 1:
        message = "the training data has one article, so passages are held out instead; held-out scores run high"
        warnings.warn(message, VsqaWarning, stacklevel=2)
        groups = [item.passage for item in items]
    return assign_folds(groups, 2 if len(items) > _PLENTY else _FOLDS)


def best_threshold(gains: np.ndarray, rewards: np.ndarray) -> float:
    """Where abstaining above it earns most. The steps are soft, so that a few lucky questions do not set it."""
    thresholds = np.linspace(-1.1, 1.1, 221)
    earned = [rewards @ np.clip(0.5 + (gains - threshold) / 0.2, 0, 1) for threshold in thresholds]
    return round(float(thresholds[np.argmax(earned)]), 2)


def _gold_words(words: Words, span: tuple[int, int] | None) -> tuple[int, int] | None:
    """The answer's first and last word in this sentence, without the punctuation around it."""
    if span is None:
        return None
    inner = np.flatnonzero((words.ends > span[0]) & (words.starts < span[1]) & ~words.classed("comma", "stop", "colon"))
    return (inner[0], inner[-1]) if len(inner) else None
