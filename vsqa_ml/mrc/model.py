"""The reading model: what users fit, save, load and predict with."""

import warnings
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

import numpy as np

from vsqa_ml.data.reading import brief
from vsqa_ml.errors import InputError, ModelError, VsqaWarning
from vsqa_ml.models.card import model_card
from vsqa_ml.models.stored import StoredModel
from vsqa_ml.mrc import format1
from vsqa_ml.mrc.answering import Answer, abstaining_gains, best_answers, choice_features, worded
from vsqa_ml.mrc.documents import Document, Item, Label, load_document, one_question
from vsqa_ml.mrc.layouts import Source, sources_in
from vsqa_ml.mrc.matching import Query
from vsqa_ml.mrc.passages import Passage
from vsqa_ml.mrc.questions import read_question
from vsqa_ml.mrc.stages import Stage
from vsqa_ml.mrc.training import Trainer
from vsqa_ml.progress import track
from vsqa_ml.text.normalise import clean, looks_vietnamese

__all__ = ["ReadingModel"]

_FEWEST_ANSWERS = 10
_BATCH = 32


class ReadingModel(StoredModel):
    """Answers a Vietnamese question with a span of its passage, or with "" if the passage does not say.

    >>> model = ReadingModel().fit("train.json")
    >>> model.predict("test.json")
    {'q1': 'sông Hương', 'q2': ''}
    """

    FORMAT = 2
    card_: dict[str, Any]

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def fit(self, data: Source | Sequence[Source], *, progress: bool = False) -> Self:
        """Learn from a path, a parsed file, a frame or a list of rows; or from a list of those."""
        documents = [load_document(source) for source in sources_in(data)]
        items = [item for document in documents for item in document.items]
        _refuse_copies(documents)
        labelled = [(document, document.labels()) for document in documents]
        labels = [label for _, own in labelled for label in own]
        _refuse_too_little(documents, items, labels)
        for document, own in labelled:
            _warn_of_language(document)
            _warn_of_lost_answers(document, own)
        trained = Trainer(items, labels, self.seed, progress).run()
        if trained.threshold is None:
            warnings.warn("no training question is unanswerable, so the model will never abstain", VsqaWarning, 2)
        self._idf, self._stages, self._threshold = trained.idf, trained.stages, trained.threshold
        self.card_ = model_card(
            "ViMRC",
            self.FORMAT,
            data=[_describe(document, own) for document, own in labelled],
            features={name: list(stage.names) for name, stage in self._stages.items()},
            seed=self.seed,
            scores=trained.held_out,
            threshold=self._threshold,
        )
        return self

    def predict(self, data: Source, *, abstain: bool = True, progress: bool = False) -> dict[str, str]:
        """Every question's id with its answer, in order. With `abstain` off, no answer is empty."""
        self._check_fitted()
        document = load_document(data)
        _warn_of_language(document)
        passage_of = lru_cache(maxsize=1)(Passage)  # a passage's questions come together
        results: dict[str, str] = {}
        for first in track(range(0, len(document.items), _BATCH), "Answering", shown=progress):
            items = document.items[first : first + _BATCH]
            answers = self._answers(items, [passage_of(item.passage) for item in items], abstain)
            results.update((item.id, answer.text) for item, answer in zip(items, answers, strict=True))
        return results

    def ask(self, context: str, question: str, *, abstain: bool = True) -> Answer:
        """One question about one passage, with the sentence that the answer is from."""
        self._check_fitted()
        document = one_question(context, question)
        _warn_of_language(document)
        return next(self._answers(document.items, [Passage(context)], abstain))

    def _answers(self, items: Sequence[Item], passages: Sequence[Passage], abstain: bool) -> Iterator[Answer]:
        queries = [Query(read_question(item.question), self._idf) for item in items]
        if "span" in self._stages:  # fitted as format 1, even if saved again since
            choices = [format1.best_answer(*pair, self._stages) for pair in zip(queries, passages, strict=True)]
        else:
            choices = best_answers(queries, passages, self._stages)
        doubted = [False] * len(items)
        if abstain and self._threshold is not None:
            doubt = self._stages["doubt"]
            rows = np.concatenate([doubt.rows(features, 1) for features in map(choice_features, choices, passages)])
            doubted = list(abstaining_gains(doubt, rows, [choice.expected_f1 for choice in choices]) > self._threshold)
        return map(worded, choices, passages, doubted)

    def _check_fitted(self) -> None:
        if not hasattr(self, "card_"):
            raise ModelError("this ReadingModel is not fitted; call fit first")

    def _state(self) -> dict[str, Any]:
        self._check_fitted()
        stages = {name: stage.state() for name, stage in self._stages.items()}
        return {"seed": self.seed, "card": self.card_, "idf": self._idf, "stages": stages, "threshold": self._threshold}

    def _restore(self, state: dict[str, Any]) -> None:
        self.seed, self.card_, self._idf, self._threshold = (state[key] for key in ("seed", "card", "idf", "threshold"))
        self._stages = {name: Stage.restored(kept) for name, kept in state["stages"].items()}


def _refuse_copies(documents: Sequence[Document]) -> None:
    """Files may well number their questions alike, but the same question under the same id is a file given twice."""
    first: dict[tuple[str, str, str], Item] = {}
    for item in (item for document in documents for item in document.items):
        if (earlier := first.setdefault((item.id, item.question, item.passage), item)) is not item:
            raise InputError(
                f"{item.place}: the id {brief(item.id)} is already used at {earlier.place}, for this question"
            )


def _refuse_too_little(documents: Sequence[Document], items: Sequence[Item], labels: Sequence[Label]) -> None:
    teaching = [
        item.passage
        for item, label in zip(items, labels, strict=True)
        if label.span and any(map(str.isalnum, item.passage[slice(*label.span)]))
    ]
    if len(teaching) < _FEWEST_ANSWERS or len(set(teaching)) < 2:
        names = ", ".join(document.name for document in documents) or "no data"
        raise InputError(
            f"{names}: training needs at least {_FEWEST_ANSWERS} answers in 2 passages; "
            f"found {len(teaching)} in {len(set(teaching))}"
        )


def _describe(document: Document, labels: Sequence[Label]) -> dict[str, Any]:
    return {
        "file": Path(document.name).name,
        "sha256": document.digest(),
        "articles": len({item.article for item in document.items}),
        "questions": len(labels),
        "unanswerable": sum(not label.answers for label in labels),
        "offsets_repaired": sum(label.repaired for label in labels),
        "answers_not_found": sum(label.lost for label in labels),
    }


def _warn_of_language(document: Document) -> None:
    if not looks_vietnamese(clean(" ".join(item.question for item in document.items[:200]))):
        message = f"{document.name}: the questions do not look like Vietnamese with diacritics; answers will be poor"
        warnings.warn(message, VsqaWarning, stacklevel=3)


def _warn_of_lost_answers(document: Document, labels: Sequence[Label]) -> None:
    places = [item.place for item, label in zip(document.items, labels, strict=True) if label.lost]
    if places:
        message = (
            f"{places[0]}: an answer is not in its passage, so it teaches no span (questions affected: {len(places)})"
        )
        warnings.warn(message, VsqaWarning, stacklevel=3)
