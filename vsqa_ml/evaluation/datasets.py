"""The task files of a baseline run, found in a folder by their names."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from vsqa_ml.data.task import Task, load_task
from vsqa_ml.errors import InputError
from vsqa_ml.generation import generate

_NAMES = ("human", "auto")
_SYNTHETIC_STORIES = 600


@dataclass(frozen=True)
class Dataset:
    name: str
    train: Task
    dev: Task | None
    tests: tuple[Task, ...] = ()

    @property
    def tasks(self) -> list[Task]:
        return [task for task in (self.train, self.dev, *self.tests) if task]


def find_datasets(folder: Path, say: Callable[[str], None]) -> list[Dataset]:
    """Everything is read and checked here, before minutes go into training."""
    if not folder.is_dir():
        raise InputError(f"{folder}: not a folder; name the one that holds human_train.json or auto_train.json")
    files = {path.name.lower(): path for path in sorted(folder.iterdir()) if not path.name.startswith(".")}
    names = [name for name in _NAMES if f"{name}_train.json" in files]
    if not names:
        raise InputError(f"{folder}: has neither human_train.json nor auto_train.json")
    tests: dict[str, list[Task]] = {name: [] for name in names}
    for file_name, path in files.items():
        if file_name.endswith("_test.json"):
            owner = next((name for name in names if name in file_name), None)
            tests[owner or names[0]].append(load_task(path))
            if owner is None:
                say(f"{path.name}: no model of its own dataset, so the {names[0]} model answers it")
    return [
        Dataset(name, _labelled(files[f"{name}_train.json"]), _dev(name, files), tuple(tests[name])) for name in names
    ]


def _dev(name: str, files: dict[str, Path]) -> Task | None:
    """human_dev.json, or else a name like human_public_dev.json."""
    others = (path for file_name, path in files.items() if name in file_name and file_name.endswith("_dev.json"))
    path = files.get(f"{name}_dev.json") or next(others, None)
    return _labelled(path) if path else None


def _labelled(path: Path) -> Task:
    task = load_task(path)
    task.gold()
    return task


def synthetic_dataset(seed: int) -> Dataset:
    def generated(stories: int, seed: int) -> Task:
        return replace(load_task(generate(stories, seed)), name="generated stories")

    return Dataset("synthetic", generated(_SYNTHETIC_STORIES, seed), generated(_SYNTHETIC_STORIES // 3, seed + 1))
