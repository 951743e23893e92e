"""The whole job on a folder of task files: train, score, save, and predict the test files."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from vsqa_ml.data.task import Task, load_task
from vsqa_ml.data.writing import check_outputs, write_json
from vsqa_ml.errors import InputError
from vsqa_ml.evaluation.folds import story_folds
from vsqa_ml.evaluation.metrics import Scores, final_scores, most_frequent, scores_of
from vsqa_ml.generation import generate
from vsqa_ml.models.spatial import SpatialQA

_DATASETS = ("human", "auto")
_SYNTHETIC_STORIES = 600
_FOLDS = 5
_FEW_STORIES = 200  # below this one held-out fifth is too noisy, and every fifth is cheap


@dataclass(frozen=True)
class Dataset:
    name: str
    train: Task
    dev: Task | None
    tests: tuple[Task, ...] = ()


def find_datasets(folder: Path, say: Callable[[str], None]) -> list[Dataset]:
    """Everything is read and checked here, before minutes go into training."""
    if not folder.is_dir():
        raise InputError(f"{folder}: not a folder; name the one that holds human_train.json or auto_train.json")
    files = {path.name.lower(): path for path in sorted(folder.iterdir())}
    names = [name for name in _DATASETS if f"{name}_train.json" in files]
    if not names:
        raise InputError(f"{folder}: has neither human_train.json nor auto_train.json")
    tests: dict[str, list[Task]] = {name: [] for name in names}
    for file_name, path in files.items():
        if file_name.endswith("_test.json") and not file_name.startswith("."):
            named = next((name for name in _DATASETS if name in file_name), None)
            if named not in names:
                say(f"{path.name}: no model of its own dataset, so the {names[0]} model answers it")
            tests[named if named in tests and named else names[0]].append(load_task(path))
    datasets = []
    for name in names:
        devs = [
            path for file_name, path in files.items() if file_name.startswith(name) and file_name.endswith("_dev.json")
        ]
        train, dev = load_task(files[f"{name}_train.json"]), load_task(devs[0]) if devs else None
        for task in filter(None, (train, dev)):
            task.gold()
        datasets.append(Dataset(name, train, dev, tuple(tests[name])))
    return datasets


def synthetic_dataset(seed: int) -> Dataset:
    train, dev = load_task(generate(_SYNTHETIC_STORIES, seed)), load_task(generate(_SYNTHETIC_STORIES // 3, seed + 1))
    return Dataset("synthetic", *(Task("generated stories", task.document, task.stories) for task in (train, dev)))


def run_baseline(
    datasets: list[Dataset],
    new_model: Callable[[], SpatialQA],
    models: Path,
    predictions: Path,
    say: Callable[[str], None],
) -> dict[str, Scores]:
    """Returns the table's rows: each dataset, the final scores if both are there, and the most frequent answer's."""
    tests = [test for dataset in datasets for test in dataset.tests]
    check_outputs([predictions / os.path.basename(test.name) for test in tests], [test.name for test in tests])
    ours, usual = {}, {}
    for dataset in datasets:
        say(f"{dataset.name}: training on {len(dataset.train.questions):,} questions")
        model = new_model().fit(dataset.train)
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
    task = dataset.train
    if dataset.dev:
        splits, method = [(task, dataset.dev)], os.path.basename(dataset.dev.name)
    else:
        distinct = len(set(task.story_groups()))
        held_out = story_folds(task, max(2, min(_FOLDS, distinct)), model.seed)[
            : None if distinct < _FEW_STORIES else 1
        ]
        everything = set(range(len(task.stories)))
        splits = [(task.subset(sorted(everything - set(fold))), task.subset(fold)) for fold in held_out]
        method = f"stories held out in {len(splits)} folds" if len(splits) > 1 else "a fifth of the stories, held out"
    questions, gold, predicted, usual = [], [], [], []
    for train, test in splits:
        questions += test.questions
        gold += test.gold()
        predicted += (model if train is task else new_model().fit(train)).predict(test)
        usual += most_frequent(train.questions, train.gold(), test.questions)
    return scores_of(questions, gold, predicted), scores_of(questions, gold, usual), method
