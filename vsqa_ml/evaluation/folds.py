"""Cross-validation by story. Wording, conventions, TF-IDF weights and trees are all learned inside each fold."""

from collections.abc import Mapping, Sequence
from itertools import islice
from random import Random
from statistics import fmean
from typing import Any, TypeVar

from vsqa_ml.data.labels import Answer
from vsqa_ml.data.reading import PathLike
from vsqa_ml.data.task import Source, Task, load_task
from vsqa_ml.errors import InputError
from vsqa_ml.evaluation.ablation import FULL, simpler_systems, without_each_convention, without_each_group
from vsqa_ml.evaluation.metrics import Scores
from vsqa_ml.evaluation.resampling import scores_with_intervals
from vsqa_ml.evaluation.results import CrossValidation
from vsqa_ml.features.blend import Blend, blended, opinions_of, with_opinions
from vsqa_ml.features.recipe import Recipe, groups_of, tree_settings_of
from vsqa_ml.models.folds import assign_folds
from vsqa_ml.models.spatial import SpatialQA
from vsqa_ml.models.tree_settings import checked_settings
from vsqa_ml.progress import track

Item = TypeVar("Item")

_CURVE = (1 / 16, 1 / 8, 1 / 4, 1 / 2)  # shares of a fold's training stories


def cross_validate(
    document: Source,
    features: Recipe = None,
    lexicon: PathLike | Sequence[str] | None = None,
    folds: int = 5,
    seed: int = 0,
    ablate: bool = False,
    reworded: Source | None = None,
    jobs: int | None = None,
    progress: bool = False,
    *,
    conventions: Sequence[str] | None = None,
    learn_wording: bool = True,
    lightgbm: Mapping[str, Any] | None = None,
    blend: Blend = None,
    learning_curve: bool = False,
    ablate_conventions: bool = False,
) -> CrossValidation:
    """Score every story by a model that did not train on it.

    Returns `systems` (scores with intervals, by name), each fold's `conventions` and `learned_phrases`, and the
    held-out `predictions` (the answered document) and `probabilities` (as `predict_proba` gives them).
    `reworded` holds the same stories in other words, to be scored by the same models. `ablate` adds the most frequent
    answer, surface groups, rules alone, and each group left out; `ablate_conventions` each convention switched off.
    `learning_curve` adds the scores of models trained on parts of each fold.
    """
    task = blended([load_task(document)], blend)[0]
    gold, other = task.gold(), None if reworded is None else _same_stories(task, load_task(reworded))
    groups = list(groups_of(features).values())
    settings = checked_settings(tree_settings_of(features)) | checked_settings(lightgbm)
    held_out = story_folds(task, folds, seed)

    def trained(train: Task) -> SpatialQA:
        return SpatialQA(groups, lexicon, conventions, seed, jobs, progress, learn_wording, settings).fit(train)

    def scored(by_fold: Sequence[Sequence[Answer]]) -> Scores:
        return scores_with_intervals(
            task.questions, task.question_groups(), gold, _joined(task, held_out, by_fold), seed
        )

    models, chances, answers = [], [], []
    for fold in track(held_out, "folds", shown=progress):
        train, test = split(task, fold)
        models.append(model := trained(train))
        decisions = model._decide(test)
        chances.append([decision.probabilities for decision in decisions])
        systems = dict(simpler_systems(model, train, test)) if ablate else {}
        systems[FULL] = [decision.answer for decision in decisions]
        systems |= without_each_group(model, train, test) if ablate else {}
        systems |= without_each_convention(model, test) if ablate_conventions else {}
        if other:
            systems[f"{FULL}, reworded"] = model.predict(other.subset(fold))
        answers.append(systems)

    # A fold that did not choose a convention answers the same without it.
    names = dict.fromkeys(name for systems in answers for name in systems)
    asked = zip(task.questions, _joined(task, held_out, chances), strict=True)
    result = CrossValidation(
        systems={name: scored([systems.get(name, systems[FULL]) for systems in answers]) for name in names},
        conventions=[model.conventions_ for model in models],
        learned_phrases=[model.learned_phrases_ for model in models],
        predictions=task.filled(_joined(task, held_out, [systems[FULL] for systems in answers])),
        probabilities=[dict(zip(question.labels, own, strict=True)) for question, own in asked],
    )
    if learning_curve:
        pairs, points = [split(task, fold) for fold in held_out], {}
        for share in track((*_CURVE, 1.0), "learning curve", shown=progress):
            parts = [_part(train, share, seed) for train, _ in pairs]
            if share < 1:
                scores = scored([trained(part).predict(test) for part, (_, test) in zip(parts, pairs, strict=True)])
            stories, questions = (
                round(fmean(len(getattr(part, n)) for part in parts)) for n in ("stories", "questions")
            )
            own = scores if share < 1 else result["systems"][FULL]
            points[stories] = {"stories": stories, "questions": questions, "scores": own}
        result["learning_curve"] = list(points.values())
    return result


def _joined(task: Task, held_out: Sequence[Sequence[int]], by_fold: Sequence[Sequence[Item]]) -> list[Item]:
    """Something for each question of each fold, in the task's order."""
    by_story: dict[int, list[Item]] = {}
    for fold, items in zip(held_out, map(iter, by_fold), strict=True):
        by_story |= {at: list(islice(items, len(task.stories[at].questions))) for at in fold}
    return [item for at in sorted(by_story) for item in by_story[at]]


def _part(task: Task, share: float, seed: int) -> Task:
    """A larger part holds the smaller ones."""
    order = [at for at, story in enumerate(task.stories) if story.questions]
    Random(seed).shuffle(order)
    return task.subset(sorted(order[: max(1, round(share * len(order)))]))


def story_folds(task: Task, folds: int, seed: int) -> list[list[int]]:
    """The stories that each fold holds out. Stories with the same text stay together."""
    groups = task.story_groups()
    distinct = list(dict.fromkeys(group for group, story in zip(groups, task.stories, strict=True) if story.questions))
    if not 2 <= folds <= len(distinct):
        raise InputError(f"{task.name}: {len(distinct)} distinct stories with questions cannot make {folds} folds")
    fold_of = dict(zip(distinct, assign_folds(distinct, folds, seed), strict=True))
    return [[at for at, group in enumerate(groups) if fold_of.get(group, 0) == fold] for fold in range(folds)]


def split(task: Task, held_out: Sequence[int]) -> tuple[Task, Task]:
    """The stories to train on, and the held-out ones."""
    return task.subset(sorted(set(range(len(task.stories))) - set(held_out))), task.subset(held_out)


def _same_stories(task: Task, reworded: Task) -> Task:
    types = [[[question.q_type for question in story.questions] for story in each.stories] for each in (task, reworded)]
    if types[0] != types[1]:
        raise InputError(f"{reworded.name}: must hold the stories and questions of {task.name}, in the same order")
    return with_opinions(reworded, list(zip(*map(opinions_of, task.questions), strict=True)))
