"""Where the words of a question turn up in a passage, and how much each tells."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vsqa_ml.mrc.passages import Passage
from vsqa_ml.mrc.questions import Question
from vsqa_ml.mrc.vocabulary import ANSWER_TYPES, SHORT_ANSWERS
from vsqa_ml.mrc.words import Words

Features = dict[str, np.ndarray | float]
FAR = 1000  # the distance to a word that the sentence lacks


def is_category(name: str) -> bool:
    """Its values are codes below 64, in no order."""
    return name.endswith(("_class", "_tag", "_kind"))


def is_form(name: str) -> bool:
    """Its values are hashes of words: too many for trees, so only the linear model sees them."""
    return name.endswith("_form")


def fit_idf(passages: Iterable[Passage]) -> dict[str, float]:
    """Inverse document frequency of words and syllables, scaled so that a rare one, which is left out, counts as 1."""
    counts: Counter[str] = Counter()
    total = 2  # so that a word of every passage keeps some weight
    for passage in passages:
        counts.update({*passage.words().forms, *"".join(passage.lowered).split()})
        total += 1
    return {term: round(math.log(total / n, total), 4) for term, n in sorted(counts.items()) if n > 1}


@dataclass
class Query:
    """A question with a weight for each of its words."""

    question: Question
    idf: Mapping[str, float]

    def rarities(self, terms: Iterable[str]) -> np.ndarray:
        return np.array([self.idf.get(term, 1.0) for term in terms])

    @cached_property
    def weights(self) -> np.ndarray:
        """Each question word's idf; nothing for punctuation and the words that only ask."""
        weights = self.rarities(self.question.words.forms) * (self.question.words.sizes > 0)
        weights[self.question.asking] = 0
        return weights

    @cached_property
    def shares(self) -> np.ndarray:
        return share(self.weights)

    @cached_property
    def parts(self) -> dict[str, np.ndarray]:
        """Weights over the question: all of it, either side of the gap, the words next to the gap, and its nouns."""
        gap, columns = self.question.gap, np.arange(len(self.weights))
        lead, tail = self.weights * (columns < gap.start), self.weights * (columns >= gap.stop)
        return {
            "question": self.shares,
            "lead": share(lead),
            "tail": share(tail),
            "lead_end": share(np.sqrt(lead) * 0.4 ** np.maximum(gap.start - columns, 0)),
            "tail_start": share(np.sqrt(tail) * 0.4 ** np.maximum(columns - gap.stop, 0)),
            "focus": share(self.weights - lead - tail),
            "verbs": share(self.weights * self.question.words.tagged("V")),
        }

    @cached_property
    def features(self) -> Features:
        question, words = self.question, self.question.words
        wanted = question.answer_type
        classes, tags = (np.concatenate([[0], codes, [0]]) for codes in (words.classes, words.tags))
        return {
            "question_kind": question.kind,
            "answer_kind": list(ANSWER_TYPES).index(wanted),
            "length_kind": 1 if wanted in SHORT_ANSWERS else 0 if wanted == "thing" else 2,
            # Whether the question goes on before its gap, after it, or both.
            "gap_kind": (question.gap.start > 1) + 2 * (np.count_nonzero(words.sizes[question.gap.stop :]) > 1),
            "topic_kind": question.topic,
            "question_words": len(words),
            "words_before_gap": question.gap.start,
            "words_after_gap": np.count_nonzero(words.sizes[question.gap.stop :]),
            "gap_words": question.gap.stop - question.gap.start,
            "before_gap_class": classes[question.gap.start],
            "before_gap_tag": tags[question.gap.start],
            "after_gap_tag": tags[question.gap.stop + 1],
            "asks_plural": words.classed("plural")[max(0, question.gap.start - 1) : question.gap.stop].any(),
            "asks_short": question.asks("when", "amount", "who", "where", "which"),
            "asks_long": question.asks("why", "purpose", "how", "deed", "event"),
        }


@dataclass
class Match:
    """A question laid over some sentences. Matrices have a row per word of those and a column per question word."""

    query: Query
    words: Words

    @cached_property
    def rarity(self) -> np.ndarray:
        return self.query.rarities(self.words.forms) * (self.words.sizes > 0)

    @cached_property
    def likeness(self) -> np.ndarray:
        """1 for the same word, less for shared syllables: pyvi may cut one name two ways."""
        asked = self.query.question.words
        columns = defaultdict(list)
        for column in np.flatnonzero(self.query.weights).tolist():
            for syllable in set(asked.forms[column].split()):
                columns[syllable].append(column)
        shared = np.zeros((len(self.words), len(asked)))
        for row, form in enumerate(self.words.forms):
            for syllable in form.split():
                for column in columns.get(syllable, ()):
                    shared[row, column] += 1
        return np.minimum(2 * shared / np.maximum(self.words.sizes[:, None] + asked.sizes, 1), 1)

    @cached_property
    def hits(self) -> np.ndarray:
        return self.likeness > 0.6

    @cached_property
    def matched(self) -> np.ndarray:
        return self.likeness.max(axis=1)

    @cached_property
    def runs(self) -> np.ndarray:
        """Hits whose neighbour is also a hit, in the question's order."""
        pairs = self.hits[:-1, :-1] & self.hits[1:, 1:]
        runs = np.zeros_like(self.hits)
        runs[:-1, :-1] = pairs
        runs[1:, 1:] |= pairs
        return runs

    @cached_property
    def by_sentence(self) -> np.ndarray:
        """The best likeness of each question word in each sentence."""
        return np.maximum.reduceat(self.likeness, self.words.bounds[:-1])

    @cached_property
    def behind(self) -> np.ndarray:
        """How many words back each question word last stood, within the sentence."""
        rows = np.arange(len(self.words))[:, None]
        last = shifted(np.maximum.accumulate(np.where(self.hits, rows, -1)), -1, -1)
        return np.where(last >= self.words.bounds[self.words.sentences, None], rows - last, FAR)

    @cached_property
    def ahead(self) -> np.ndarray:
        size = len(self.words)
        rows = np.arange(size)[:, None]
        following = shifted(np.minimum.accumulate(np.where(self.hits, rows, size)[::-1])[::-1], 1, size)
        return np.where(following < self.words.bounds[self.words.sentences + 1, None], following - rows, FAR)

    @cached_property
    def fitting(self) -> np.ndarray:
        """Words that are new to the question and of the type that it asks for."""
        words, asks = self.words, self.query.question.asks
        if asks("when"):
            typed = words.dates | (words.numbers & shifted(words.classed("date"), -1))
        elif asks("amount"):
            typed = words.numbers & ~words.dates
        elif asks("why", "purpose"):
            typed = words.classed("cause", "purpose")
        else:
            typed = words.names & asks("who", "where", "which", "identity")
        return typed & (self.matched < 0.9)


def share(weights: np.ndarray) -> np.ndarray:
    return weights / (weights.sum() or 1)


def shifted(values: np.ndarray, by: int, beyond: float = 0) -> np.ndarray:
    """Each row's neighbour `by` rows on, or back if that is negative."""
    moved = np.full(values.shape, beyond, values.dtype)
    if by > 0:
        moved[:-by] = values[by:]
    else:
        moved[-by:] = values[: by or None]
    return moved
