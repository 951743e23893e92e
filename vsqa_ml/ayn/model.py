"""The baseline for one subtask. Saved files name this module and class, so neither moves."""

import os
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any, Self

from vsqa_ml.ayn.features import SCORE, describe
from vsqa_ml.ayn.items import Item, Task, read_tasks
from vsqa_ml.ayn.linear import LinearScore
from vsqa_ml.ayn.option_scores import OptionScores, read_option_scores
from vsqa_ml.ayn.ranker import Ranker
from vsqa_ml.ayn.training import Training
from vsqa_ml.ayn.transcripts import with_transcripts
from vsqa_ml.ayn.vision import Vision
from vsqa_ml.ayn.words import language
from vsqa_ml.data.reading import PathLike, brief
from vsqa_ml.errors import InputError, ModelError, VsqaWarning
from vsqa_ml.models.card import model_card
from vsqa_ml.models.stored import StoredModel

Source = Task | PathLike | Iterable[PathLike]
Scores = OptionScores | PathLike | None

_FOLDS = 5


class AynModel(StoredModel):
    """Chooses one of three options, or the true one of three statements, from their wording and, given
    `vision` (the name of an image-text model), from the image.

    >>> model = AynModel().fit("train.jsonl")
    >>> model.predict("test.jsonl")
    [2, 0, 1]
    """

    FORMAT = 2  # 1 has no vision features, and is otherwise the same
    card_: dict[str, Any]

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def fit(self, source: Source, option_scores: Scores = None, vision: str | None = None) -> Self:
        """Learn from one or more labelled files of one subtask. The card's scores come from cross-validation."""
        task, scores = _task(source, labelled=True), _scores(option_scores)
        task.labels()  # their absence is told before the images are embedded
        task = _seen(task, vision)
        training = Training(task, scores)
        self._ranker = training.fit(self.seed)
        baseline = "Image and text baseline" if task.vision else "Image-blind baseline"
        self.card_ = model_card(
            f"Ayn-VQA {task.subtask}",
            self.FORMAT,
            data=list(task.files),
            features=[*(f"tfidf:{analyser}" for analyser in self._ranker.linear.terms), *self._ranker.names],
            seed=self.seed,
            scores={"measure": f"{_FOLDS}-fold cross-validation", **training.cross_validate(_FOLDS, self.seed)},
            description=baseline + (", with the user's option scores" if scores else ""),
            subtask=task.subtask,
            languages=sorted(_languages(task.items)),
            option_scores=scores.source() if scores else None,
            vision=task.vision,
            items=len(task.items),
            unsplit=training.unsplit,
        )
        return self

    def predict(self, source: Source, option_scores: Scores = None, vision: str | None = None) -> list[int]:
        """For each item, in order, the index of the chosen option or of the true statement."""
        task, scores = _task(source, labelled=False), _scores(option_scores)
        self._check(task, scores, vision or task.vision)
        task = _seen(task, vision)
        if task.vision != (trained := self.card_.get("vision")):
            message = f"the model was trained with {trained}; unless {task.vision} is a copy, expect poor answers"
            warnings.warn(message, VsqaWarning, stacklevel=2)
        for unknown in sorted(_languages(task.items) - set(self.card_["languages"])):
            warnings.warn(f"the model learnt from no {unknown} items; expect poor answers", VsqaWarning, stacklevel=2)
        triples, _ = describe(task.items, scores)
        return self._ranker.choose(triples, len(task.items)).tolist()

    def _check(self, task: Task, scores: OptionScores | None, vision: str | None) -> None:
        """Whether this model can answer the task; cheap, so it can be asked before hours of transcribing."""
        self._require_fitted()
        if task.subtask != self.card_["subtask"]:
            raise InputError(
                f"{task.items[0].place}: an item of subtask {task.subtask}, but the model is for "
                f"{self.card_['subtask']}; the subtasks share their answers, so train one model for each"
            )
        if (trained := self.card_.get("vision")) and not vision:
            raise InputError(f"the model was trained on images too; give --vision {trained}")
        if vision and not trained:
            raise InputError("the model was trained without images; train it with --vision, or leave --model out")
        needed = [name.removeprefix(SCORE) for name in self._ranker.names if name.startswith(SCORE)]
        if scores is None and needed:
            raise InputError(f"the model was trained with option scores ({brief(needed)}); give --option-scores")
        if scores and not needed:
            raise InputError(f"{scores.path}: the model was trained without option scores; train it with them first")
        if scores and (absent := [name for name in needed if name not in scores.names]):
            raise InputError(f"{scores.path}: no column {brief(absent[0])}, which the model was trained with")

    def _require_fitted(self) -> None:
        if not hasattr(self, "card_"):
            raise ModelError("the model is not trained yet; call fit first")

    def _state(self) -> dict[str, Any]:
        self._require_fitted()
        return {"card": self.card_, **asdict(self._ranker)}

    def _restore(self, state: dict[str, Any]) -> None:
        self.card_, self.seed = state["card"], state["card"]["seed"]
        self._ranker = Ranker(state["names"], LinearScore(**state["linear"]), state["trees"], state["prior"])


def _task(source: Source, labelled: bool) -> Task:
    if isinstance(source, Task):
        return source
    task = read_tasks([source] if isinstance(source, str | os.PathLike) else source, labelled=labelled)
    return with_transcripts(task)


def _seen(task: Task, vision: str | None) -> Task:
    return Vision(vision, task).with_similarities(task) if vision else task


def _scores(scores: Scores) -> OptionScores | None:
    return scores if scores is None or isinstance(scores, OptionScores) else read_option_scores(scores)


def _languages(items: Sequence[Item]) -> set[str]:
    """Those of a tenth of the items or more: a recogniser strays into another language now and then."""
    found = [language(item.text) for item in items if item.text]
    return {name for name in set(found) if 10 * found.count(name) >= len(found)}
