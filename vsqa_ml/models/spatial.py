"""The spatial model. Saved files name this class, so it stays at this import path."""

import os
from collections import Counter
from collections.abc import Sequence
from numbers import Integral
from typing import Any, Self

from sklearn.base import BaseEstimator

from vsqa_ml.data.labels import TYPES, Label
from vsqa_ml.data.reading import brief
from vsqa_ml.data.task import Source, Task, load_task
from vsqa_ml.errors import InputError, ModelError
from vsqa_ml.features.case import Group, Setup
from vsqa_ml.features.parameters import SpatialParameters
from vsqa_ml.features.recipe import BUILT_IN, Recipe, groups_of
from vsqa_ml.features.workers import chunk_bounds, spread
from vsqa_ml.models.answering import Answer, answer_one
from vsqa_ml.models.boosting import lightgbm
from vsqa_ml.models.decoding import Decision
from vsqa_ml.models.fitted import Fitted
from vsqa_ml.models.screening import warn_of_foreign_text
from vsqa_ml.models.stored import StoredModel, versions
from vsqa_ml.models.training import learn_setup, train_heads
from vsqa_ml.reading.lexicon import lexicon_lines
from vsqa_ml.reasoning.conventions import CONVENTIONS, checked_conventions


class SpatialQA(SpatialParameters, StoredModel, BaseEstimator):
    """Answers spatial questions about Vietnamese stories.

    features     a recipe file, or a list of group names and functions; all built-in groups by default
    lexicon      a file of further phrases for the reader, or its lines
    conventions  the label habits to follow, by name; chosen from the labels by default
    seed         the same seed and data give the same model
    jobs         workers, as joblib counts them; results do not depend on it
    progress     show bars on standard error
    """

    def fit(self, document: Source | Sequence[Source], y: None = None) -> Self:
        """Train on a labelled task file (parsed, or its path), or on a list of them."""
        seed = _checked_seed(self.seed)
        sources: Sequence[Any] = document if isinstance(document, list | tuple) else [document]
        tasks = [load_task(source) for source in sources]
        if not any(task.questions for task in tasks):
            raise InputError(f"{tasks[0].name if tasks else 'document'}: has no questions to train on")
        stories = [story for task in tasks for story in task.stories]
        answers = iter([answer for task in tasks if task.questions for answer in task.gold()])
        gold = [[next(answers) for _ in story.questions] for story in stories]
        for task in tasks:
            warn_of_foreign_text(task)
        groups = groups_of(self.features)
        given = Setup(lexicon_lines(self.lexicon), checked_conventions(self.conventions or ()))
        lightgbm()  # if it cannot start, say so before the stories are read
        setup = learn_setup(stories, gold if self.conventions is None else None, groups, given, seed)
        heads, unread = train_heads(stories, gold, groups, setup, seed, self.jobs, self.progress)
        self._fitted = Fitted(tuple(groups), setup, heads)
        self._functions = (self.features, groups)
        counts = Counter(question.q_type for story in stories for question in story.questions)
        self.conventions_ = sorted(setup.conventions)
        self.card_: dict[str, Any] = {
            "task": "ViSpatialQA",
            "format": self.FORMAT,
            "data": [_data_card(task) for task in tasks],
            "questions": {q_type: counts[q_type] for q_type in TYPES},
            "unread_questions": unread,
            "features": list(groups),
            "lexicon_lines": len(setup.lexicon),
            "conventions": self.conventions_,
            "seed": seed,
            "versions": versions(),
            "scores": {},
        }
        return self

    def predict(self, document: Source, no_dk: bool = False, features: Recipe = None) -> list[list[Label]]:
        """One answer list per question, in order. `no_dk` keeps YN to Yes and No."""
        return [decision.answer for decision in self._decide(load_task(document), no_dk, features)]

    def predict_proba(self, document: Source, no_dk: bool = False, features: Recipe = None) -> list[dict[Label, float]]:
        """For each question, the probability that each label belongs to the answer."""
        task = load_task(document)
        decided = zip(task.questions, self._decide(task, no_dk, features), strict=True)
        return [dict(zip(question.labels, decision.probabilities, strict=True)) for question, decision in decided]

    def score(self, document: Source, y: None = None) -> float:
        """The mean of the four primary metrics, as a fraction."""
        from vsqa_ml.evaluation.metrics import scores_of

        task = load_task(document)
        return float(scores_of(task.questions, task.gold(), self.predict(task))["mean"])

    def answer(
        self,
        story: str | Sequence[str],
        question: str,
        q_type: str | None = None,
        candidates: Sequence[str] | None = None,
        no_dk: bool = False,
        features: Recipe = None,
    ) -> Answer:
        """One question, with reasons. Its type and its options or blocks are worked out unless given.

        >>> story = "Khối A có một hình tròn ở trên một hình vuông."
        >>> model.answer(story, "Hình vuông có ở dưới hình tròn không?").value
        ['Yes']
        """
        return answer_one(self._trained(), self._groups(features), story, question, q_type, candidates, no_dk)

    def _decide(self, task: Task, no_dk: bool = False, features: Recipe = None) -> list[Decision]:
        fitted, groups = self._trained(), self._groups(features)
        warn_of_foreign_text(task)
        chunks = [(task.stories[at], groups) for at in chunk_bounds(task.stories)]
        parts = spread(fitted.prepare_stories, chunks, self.jobs, "answering" * self.progress)
        return [decision for part in parts for decision in fitted.finish(part, no_dk)]

    def _trained(self) -> Fitted:
        if not hasattr(self, "_fitted"):
            raise ModelError("this model is not trained: call fit, or use vsqa_ml.load() for the bundled one")
        return self._fitted

    def _groups(self, features: Recipe = None) -> dict[str, Group]:
        """The model's groups. Custom ones come from the caller's recipe, never from the model's file."""
        names, recipe = self._trained().groups, self.features if features is None else features
        known = dict(BUILT_IN)
        if features is not None or any(name not in BUILT_IN for name in names):
            last, supplied = getattr(self, "_functions", (None, {}))
            if recipe is not last and recipe != list(names):
                self._functions = (recipe, supplied := groups_of(recipe))
            known |= supplied
        if missing := [name for name in names if name not in known]:
            raise ModelError(
                f"this model needs the custom feature group {missing[0]!r}: "
                "pass the recipe that names it, with --features RECIPE (in Python, features=RECIPE)"
            )
        return {name: known[name] for name in names}

    def __getstate__(self) -> dict[str, Any]:
        # A parallel search sends unfitted copies to its workers, so those keep the functions they were given.
        state = super().__getstate__()
        if hasattr(self, "_fitted"):
            return state
        custom = {name: group for name, group in groups_of(self.features).items() if name not in BUILT_IN}
        return {**state, "functions": custom} if custom else state

    def __setstate__(self, stored: Any) -> None:
        super().__setstate__(stored)
        functions = stored.get("functions", {})
        if any(not callable(function) for function in functions.values()):
            raise ModelError("not a vsqa-ml model, or a damaged one")
        if isinstance(self.features, list):
            self.features = [functions.get(name, name) for name in self.features]

    def _state(self) -> dict[str, Any]:
        given = {
            "seed": int(self.seed),
            "given_conventions": None if self.conventions is None else list(self.conventions),
        }
        if not hasattr(self, "_fitted"):
            return {**given, "groups": list(groups_of(self.features)), "lexicon": lexicon_lines(self.lexicon)}
        return {**given, "card": self.card_, **self._fitted.to_state()}

    def _restore(self, state: dict[str, Any]) -> None:
        lexicon = tuple(state["lexicon"]) or None
        SpatialQA.__init__(self, list(state["groups"]), lexicon, state["given_conventions"], state["seed"])
        if "heads" in state:
            if unknown := sorted(set(state["conventions"]) - CONVENTIONS.keys()):
                raise ModelError(f"the model follows {unknown[0]!r}, a convention of a later release; upgrade vsqa-ml")
            self._fitted = Fitted.from_state(state)
            self.conventions_, self.card_ = state["conventions"], state["card"]


def _data_card(task: Task) -> dict[str, Any]:
    sizes = {"stories": len(task.stories), "questions": len(task.questions)}
    return {"name": os.path.basename(task.name), "sha256": task.digest(), **sizes}


def _checked_seed(seed: object) -> int:
    if not isinstance(seed, Integral) or not 0 <= int(seed) < 2**31:
        raise InputError(f"seed must be a whole number from 0 to {2**31 - 1}, not {brief(seed)}")
    return int(seed)
