"""The whole job on a folder of task files: train, score, save, and predict the test files."""

import os
from collections.abc import Callable
from pathlib import Path

from vsqa_ml.data.task import Task
from vsqa_ml.data.writing import check_outputs, write_json
from vsqa_ml.evaluation.datasets import Dataset
from vsqa_ml.evaluation.folds import split, story_folds
from vsqa_ml.evaluation.metrics import Scores, final_scores, most_frequent, scores_of
from vsqa_ml.models.spatial import SpatialQA
from vsqa_ml.models.spatial_card import what_was_learned

_FOLDS = 5
_FEW_STORIES = 200  # below this one held-out fifth is too noisy, and every fifth is cheap


def run_baseline(
    datasets: list[Dataset],
    new_model: Callable[[], SpatialQA],
    models: Path,
    predictions: Path,
    say: Callable[[str], None],
) -> dict[str, Scores]:
    """Returns the table's rows: each dataset, the final scores if both are there, and the most frequent answer's."""
    outputs = [models / f"{dataset.name}.{kind}" for dataset in datasets for kind in ("joblib", "card.json")]
    outputs += [predictions / os.path.basename(test.name) for dataset in datasets for test in dataset.tests]
    check_outputs(outputs, [task.name for dataset in datasets for task in dataset.tasks])
    ours, usual = {}, {}
    for dataset in datasets:
        say(f"{dataset.name}: training on {len(dataset.train.questions):,} questions")
        model = new_model().fit(dataset.train)
        for line in what_was_learned(model.card_):
            say(f"{dataset.name}: {line}")
        title = dataset.name.capitalize()
        ours[title], usual[title], method = _scores(dataset, model, new_model)
        model.card_["scores"] = {"method": method, **ours[title]}
        model.save(models / f"{dataset.name}.joblib")
        write_json(models / f"{dataset.name}.card.json", model.card_)
        say(f"{dataset.name}: scored on {method}; wrote {models / dataset.name}.joblib and its card")
        for test in dataset.tests:
            decisions, target = model._decide(test), predictions / os.path.basename(test.name)
            write_json(target, test.filled([decision.answer for decision in decisions]))
            say(f"{dataset.name}: wrote {target} ({sum(not d.read for d in decisions):,} questions could not be read)")
    for rows in (ours, usual) if len(datasets) == 2 else ():
        rows["Final"] = final_scores(*rows.values())
    return {
        label: rows[name] for name in ours for label, rows in ((name, ours), (f"  {name}, most frequent answer", usual))
    }


def _scores(dataset: Dataset, model: SpatialQA, new_model: Callable[[], SpatialQA]) -> tuple[Scores, Scores, str]:
    splits, method = _splits(dataset, model.card_["seed"])
    questions, gold, predicted, usual = [], [], [], []
    for train, test in splits:
        questions += test.questions
        gold += [answer for answer in test.answers() if answer is not None]
        predicted += (model if train is dataset.train else new_model().fit(train)).predict(test)
        usual += most_frequent(train.questions, train.gold(), test.questions)
    return scores_of(questions, gold, predicted), scores_of(questions, gold, usual), method


def _splits(dataset: Dataset, seed: int) -> tuple[list[tuple[Task, Task]], str]:
    """Pairs of what to train on and what to score on, and the method in words."""
    task = dataset.train
    if dataset.dev:
        return [(task, dataset.dev)], os.path.basename(dataset.dev.name)
    distinct = len(set(task.question_groups()))
    if distinct < 2:
        return [], "nothing, as one story cannot be split"
    folds = story_folds(task, min(_FOLDS, distinct), seed)
    if distinct < _FEW_STORIES:
        return [split(task, fold) for fold in folds], f"stories held out in {len(folds)} folds"
    return [split(task, folds[0])], "a fifth of the stories, held out"
