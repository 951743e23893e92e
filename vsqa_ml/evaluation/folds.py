"""Cross-validation by story. Conventions, TF-IDF weights and trees are all learned inside each fold."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from vsqa_ml.data.labels import Answer
from vsqa_ml.data.reading import PathLike
from vsqa_ml.data.task import Source, Task, load_task
from vsqa_ml.errors import InputError
from vsqa_ml.evaluation.metrics import Scores, most_frequent
from vsqa_ml.evaluation.resampling import scores_with_intervals
from vsqa_ml.features.recipe import SURFACE, Recipe, groups_of
from vsqa_ml.models.spatial import SpatialQA
from vsqa_ml.progress import track

FULL = "everything"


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
) -> dict[str, Any]:
    """Score every story by a model that did not train on it.

    Returns `systems` (scores with intervals, by name), `conventions` (chosen in each fold) and `predictions`
    (the document with the held-out answers). `reworded` holds the same stories in other words, to be scored by
    the same models. `ablate` adds the most frequent answer, surface groups, rules alone, and each group left out.
    """
    task = load_task(document)
    gold, other = task.gold(), None if reworded is None else _same_stories(task, load_task(reworded))
    groups = groups_of(features)
    answers: dict[str, dict[int, list[Answer]]] = {}
    conventions = []

    def trained(names: Sequence[str], train: Task, given: Sequence[str] | None = None) -> SpatialQA:
        return SpatialQA([groups[name] for name in names], lexicon, given, seed, jobs).fit(train)

    for held_out in track(story_folds(task, folds, seed), "folds", shown=progress):
        train, test = split(task, held_out)
        model = trained(list(groups), train)
        conventions.append(model.conventions_)
        systems = dict(_ablations(model, list(groups), train, test, trained)) if ablate else {FULL: model.predict(test)}
        if other:
            systems[f"{FULL}, reworded"] = model.predict(other.subset(held_out))
        for name, predicted in systems.items():
            remaining = iter(predicted)
            answers.setdefault(name, {}).update(
                {at: [next(remaining) for _ in task.stories[at].questions] for at in held_out}
            )

    in_order = {name: [a for at in sorted(by_story) for a in by_story[at]] for name, by_story in answers.items()}
    scored: dict[str, Scores] = {
        name: scores_with_intervals(task.questions, task.question_groups(), gold, predicted, seed)
        for name, predicted in in_order.items()
    }
    return {"systems": scored, "conventions": conventions, "predictions": task.filled(in_order[FULL])}


def story_folds(task: Task, folds: int, seed: int) -> list[list[int]]:
    """The stories that each fold holds out. Stories with the same text stay together."""
    groups = task.story_groups()
    distinct = list(dict.fromkeys(group for group, story in zip(groups, task.stories, strict=True) if story.questions))
    if not 2 <= folds <= len(distinct):
        raise InputError(f"{task.name}: {len(distinct)} distinct stories with questions cannot make {folds} folds")
    Random(seed).shuffle(distinct)
    fold_of = {group: position % folds for position, group in enumerate(distinct)}
    return [[at for at, group in enumerate(groups) if fold_of.get(group, 0) == fold] for fold in range(folds)]


def split(task: Task, held_out: Sequence[int]) -> tuple[Task, Task]:
    """The stories to train on, and the held-out ones."""
    return task.subset(sorted(set(range(len(task.stories))) - set(held_out))), task.subset(held_out)


def _ablations(
    model: SpatialQA, names: list[str], train: Task, test: Task, trained: Callable[..., SpatialQA]
) -> Iterator[tuple[str, list[Answer]]]:
    yield "most frequent answer", most_frequent(train.questions, train.gold(), test.questions)
    if surface := [name for name in names if name in SURFACE]:
        yield "surface groups only", trained(surface, train).predict(test)
    if "evidence" in names:
        cases = model._trained().cases(test.stories)
        usual = most_frequent(train.questions, train.gold(), test.questions)
        by_rule = [[case.labels[at] for at in sorted(case.verdict.chosen)] for case in cases]
        chosen = zip(cases, by_rule, usual, strict=True)
        yield "rules without LightGBM", [rule if case.verdict.read else guess for case, rule, guess in chosen]
    yield FULL, model.predict(test)
    for left_out in names if len(names) > 1 else ():
        kept = [name for name in names if name != left_out]
        yield f"without {left_out}", trained(kept, train, model.conventions_).predict(test)


def _same_stories(task: Task, reworded: Task) -> Task:
    types = [[[question.q_type for question in story.questions] for story in each.stories] for each in (task, reworded)]
    if types[0] != types[1]:
        raise InputError(f"{reworded.name}: must hold the stories and questions of {task.name}, in the same order")
    return reworded
