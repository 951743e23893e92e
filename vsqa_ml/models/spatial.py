"""The spatial model. Saved files name this class, so it stays at this import path."""

import copy
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

from vsqa_ml.data.labels import TYPES
from vsqa_ml.data.reading import PathLike
from vsqa_ml.data.records import plain
from vsqa_ml.data.task import Source, Task, load_tasks
from vsqa_ml.data.writing import write_text
from vsqa_ml.errors import InputError, ModelError
from vsqa_ml.features.blend import Blend, blend_groups, blended, opinions_of
from vsqa_ml.features.case import Group
from vsqa_ml.features.recipe import BUILT_IN, Recipe, groups_of, tree_settings_of
from vsqa_ml.features.workers import chunk_bounds, spread
from vsqa_ml.models import rows
from vsqa_ml.models.answering import Answer, answer_one
from vsqa_ml.models.decoding import Decision
from vsqa_ml.models.fitted import Fitted
from vsqa_ml.models.habits import Habits
from vsqa_ml.models.head import Head
from vsqa_ml.models.parameters import NotTrainedError, SpatialParameters, restored_setup, setup_state
from vsqa_ml.models.sample import labelled
from vsqa_ml.models.screening import warn_of_foreign_text
from vsqa_ml.models.spatial_card import card_of, habits_card, lexicon_text
from vsqa_ml.models.training import train_heads
from vsqa_ml.models.tree_settings import checked_settings
from vsqa_ml.reading.lexicon import lexicon_lines


class SpatialQA(SpatialParameters, ClassifierMixin, BaseEstimator):
    """Answers spatial questions about Vietnamese stories.

    features       a recipe file, or a list of group names and functions; all built-in groups by default
    lexicon        a file of further phrases for the reader, or its lines; on a trained model, laid over its own
    conventions    the label habits to follow, by name; by default chosen from the labels, for each style of story
    seed           the same seed and data give the same model; None draws one
    jobs           workers, as joblib counts them; results do not depend on it
    progress       show bars on standard error
    learn_wording  learn lexicon lines from the labels
    lightgbm       parameters for the trees, such as {"num_leaves": 8}, over those of the recipe

    A document is a task in any form. The X of `question_rows` is one too, and gets answers spelt as its y is.
    `blend` is another system's answers or probabilities for the same document, or a list of several systems'.
    """

    def __init__(
        self,
        features: Recipe = None,
        lexicon: PathLike | Sequence[str] | None = None,
        conventions: Sequence[str] | None = None,
        seed: int | None = 0,
        jobs: int | None = None,
        progress: bool = False,
        learn_wording: bool = True,
        lightgbm: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(features, lexicon, conventions, seed, jobs, progress, learn_wording)
        self.lightgbm = lightgbm

    def fit(self, document: Source | Sequence[Source], y: Any = None, blend: Blend = None) -> Self:
        """Train on a labelled document or a list of them, or on X and y."""
        is_one = y is not None or hasattr(document, "ndim")
        tasks = [rows.task_of(document)] if is_one else load_tasks(document)
        if not any(task.questions for task in tasks):
            raise InputError(f"{tasks[0].name if tasks else 'document'}: has no questions to train on")
        if y is not None:
            tasks = [rows.with_answers(tasks[0], y)]
        elif rows.is_x(document):
            raise InputError("y: missing; this X holds no answers, so call fit(X, y)")
        self._fit(blended(tasks, blend))
        self.__dict__.pop("classes_", None)
        if y is not None:
            classes = rows.classes_for(tasks[0].questions)
            self.classes_ = (
                classes if any("DK" in gold for gold in tasks[0].gold()) else classes[classes.astype(str) != "DK"]
            )
        return self

    def _fit(self, tasks: Sequence[Task], habits: Habits | None = None) -> Self:
        seed, groups = self._drawn_seed(), groups_of(self.features)
        stories = [story for task in tasks for story in task.stories]
        gold = [answer for task in tasks if task.questions for answer in task.gold()]
        for task in tasks:
            warn_of_foreign_text(task)
        settings = checked_settings(tree_settings_of(self.features)) | checked_settings(self.lightgbm)
        self._habits = habits = habits or self._learn_habits(stories, gold, groups, seed)
        blends = _systems_in(tasks)
        heads, unread = train_heads(
            labelled(stories, gold), groups | blend_groups(blends), habits, settings, seed, self.jobs, self.progress
        )
        self._functions = (self.features, groups)
        fitted = Fitted(tuple(groups), habits.setup, heads, blends)
        self._adopt(fitted, card_of(tasks, fitted, habits.gains, unread, settings, seed, self.FORMAT))
        return self

    def _adopt(self, fitted: Fitted, card: dict[str, Any]) -> None:
        self._fitted, self._overlay = fitted, (copy.copy(self.lexicon), fitted)
        self.card_, self.conventions_ = card, sorted(fitted.setup.conventions)
        self.learned_phrases_: list[str] = card["learned_phrases"]

    def predict(self, document: Source, no_dk: bool = False, features: Recipe = None, blend: Blend = None) -> Any:
        """One answer list per question, in order; for an X, an array like y. `no_dk` keeps YN to Yes and No."""
        task, decisions = self._answered(document, no_dk, features, blend)
        answers = [decision.answer for decision in decisions]
        return rows.as_classes(answers, task.questions) if rows.is_x(document) else answers

    def predict_proba(self, document: Source, no_dk: bool = False, features: Recipe = None, blend: Blend = None) -> Any:
        """For each question, the probability that each label belongs to the answer.

        For an X, the probability of each whole answer: an array over `classes_`, or without those a labelled frame.
        """
        task, decisions = self._answered(document, no_dk, features, blend)
        chances = [decision.probabilities for decision in decisions]
        if not rows.is_x(document):
            return [dict(zip(q.labels, own, strict=True)) for q, own in zip(task.questions, chances, strict=True)]
        if hasattr(self, "classes_"):
            return rows.class_probabilities(task.questions, chances, self.classes_)
        import pandas as pd

        classes = rows.classes_for(task.questions)
        return pd.DataFrame(rows.class_probabilities(task.questions, chances, classes), columns=classes)

    def score(self, document: Source, y: Any = None, blend: Blend = None) -> float:
        """The mean of the primary metrics of the types that are there, as a fraction."""
        task, decisions = self._answered(document, False, None, blend)
        right: dict[str, list[bool]] = {}
        gold = task.gold() if y is None else rows.gold_of(rows.listed(y, task), task.questions)
        for question, answer, decision in zip(task.questions, gold, decisions, strict=True):
            right.setdefault(question.q_type, []).append(answer == set(decision.answer))
        if not right:
            raise InputError(f"{task.name}: has no questions to score")
        return fmean(map(fmean, right.values()))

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

    @property
    def feature_importances_(self) -> Any:
        """A pandas Series: each used feature's share of the fall in training loss, largest first."""
        import pandas as pd

        return pd.Series(self._trained().importance(), dtype=float, name="importance")

    def save(self, path: PathLike) -> None:
        """Write a file that `vsqa_ml.load` and `joblib.load` both open. `jobs` and `progress` stay behind."""
        SpatialParameters.save(copy.copy(self).set_params(jobs=None, progress=False), path)

    def save_lexicon(self, path: PathLike) -> None:
        """Write the learned lines, then the user's, as a file that `lexicon` takes."""
        write_text(path, lexicon_text(self._trained().setup.lexicon, self.card_["learned_gains"]))

    def _answered(self, document: Source, no_dk: bool, features: Recipe, blend: Blend) -> tuple[Task, list[Decision]]:
        self._trained()
        task = blended([rows.task_of(document)], blend)[0]
        lacks_dk = rows.is_x(document) and {"Yes", "DK"} & set(getattr(self, "classes_", ())) == {"Yes"}
        return task, self._decide(task, no_dk or lacks_dk, features)

    def _decide(self, task: Task, no_dk: bool = False, features: Recipe = None) -> list[Decision]:
        fitted = self._trained()
        groups = self._groups(features, _systems_in([task]) if task.questions else fitted.blends)
        warn_of_foreign_text(task)
        chunks = [(task.stories[at], groups, no_dk) for at in chunk_bounds(task.stories)]
        parts = spread(fitted.prepare_stories, chunks, self.jobs, "answering" * self.progress)
        return [decision for part in parts for decision in fitted.finish(part, no_dk)]

    def _trained(self) -> Fitted:
        """With the lines of a `lexicon` that was set after training."""
        if not hasattr(self, "_fitted"):
            raise NotTrainedError("this model is not trained: call fit, or use vsqa_ml.load() for the bundled one")
        if self.lexicon != self._overlay[0]:
            self._overlay = copy.copy(self.lexicon), self._fitted.with_lexicon(lexicon_lines(self.lexicon))
        return self._overlay[1]

    def _groups(self, features: Recipe = None, blends: int = 0) -> dict[str, Group]:
        """The model's groups. Custom ones come from the caller's recipe, never from the model's file."""
        self._trained().check_blends(blends)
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
        return {name: known[name] for name in names} | blend_groups(blends)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array, tags.input_tags.string, tags.input_tags.dict = False, True, True
        tags.target_tags.required, tags.non_deterministic = False, self.seed is None
        return tags

    def _more_tags(self) -> dict[str, Any]:
        """The same, before scikit-learn 1.6."""
        return {"X_types": ["string", "dict"], "requires_y": False, "non_deterministic": self.seed is None}

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin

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
        if not hasattr(self, "_fitted"):
            settings = plain(self.lightgbm)
            if of_recipe := tree_settings_of(self.features):
                settings = checked_settings(of_recipe) | checked_settings(settings)
            given = {"groups": list(groups_of(self.features)), "lexicon": lexicon_lines(self.lexicon)}
            return {**self._parameter_state(), **given, "lightgbm": settings}
        fitted = self._trained()
        return {
            **self._parameter_state(),
            **setup_state(fitted.setup),
            "lightgbm": self.card_["lightgbm"] or None,
            "learned": self.learned_phrases_,
            "groups": fitted.groups,
            "blends": fitted.blends,
            "heads": {q_type: head.to_state() for q_type, head in fitted.heads.items()},
            "classes": self.classes_.tolist() if hasattr(self, "classes_") else None,
            "card": self.card_,
        }

    def _restore(self, state: dict[str, Any]) -> None:
        state = self._restore_parameters(state)
        self.lightgbm = state["lightgbm"]
        if "heads" in state:
            heads = {q_type: Head.from_state(state["heads"][q_type]) for q_type in TYPES}
            fitted = Fitted(tuple(state["groups"]), restored_setup(state), heads, state["blends"])
            card = state["card"]
            if "learned_phrases" not in card:  # format 1
                card |= habits_card(fitted, {}, [], sum(data["stories"] for data in card["data"])) | {"lightgbm": {}}
            self._adopt(fitted, card)
        if state["classes"] is not None:
            self.classes_ = np.array(state["classes"])


def _systems_in(tasks: Sequence[Task]) -> int:
    return next(len(opinions_of(story.questions[0])) for task in tasks for story in task.stories if story.questions)
