"""How well each option fits its item's image, and the answers that follow from that alone."""

import os
import warnings
from dataclasses import replace

import numpy as np
from scipy.special import softmax

from vsqa_ml.ayn.embeddings import Embeddings
from vsqa_ml.ayn.features import captions, option_similarities, warn_of_unsplit
from vsqa_ml.ayn.items import OPTIONS, Item, Task
from vsqa_ml.ayn.splitting import Split, split_item
from vsqa_ml.data.reading import PathLike
from vsqa_ml.errors import InputError, VsqaWarning

_LOGIT_SCALE = 100  # about what CLIP and SigLIP multiply a cosine by


class Vision:
    """A task's images as `model` sees them. Captions come apart, since they may wait hours for their transcripts."""

    def __init__(self, model: str, task: Task, cache: PathLike | None = None) -> None:
        self._model, self._embeddings = model, Embeddings(model, cache)
        absent = [item for item in task.items if not (item.image and os.path.isfile(item.image))]
        if len(absent) == len(task.items):
            raise InputError(f"{_absence(absent[0])}, nor has any other item; name the data folder with --data-dir")
        for item in absent:
            warnings.warn(_absence(item), VsqaWarning, stacklevel=2)
        self._images = self._embeddings.of_images(
            item.image for item in task.items if item.image and os.path.isfile(item.image)
        )
        if not self._images:
            raise InputError(f"{task.items[0].place}: neither this item's image nor any other's could be read")
        if blind := sum(item.image not in self._images for item in task.items):
            message = f"{blind} of {len(task.items)} items have no usable image, and fall back on their text"
            warnings.warn(message, VsqaWarning, stacklevel=2)

    def with_similarities(self, task: Task) -> Task:
        wanted = [_all_captions(item) if item.image in self._images else [] for item in task.items]
        vectors = self._embeddings.of_captions(caption for own in wanted for caption in own)
        items = [
            replace(item, similarities={caption: float(vectors[caption] @ self._images[item.image]) for caption in own})
            if item.image
            else item
            for item, own in zip(task.items, wanted, strict=True)
        ]
        return replace(task, items=tuple(items), vision=self._model)


def choose_by_similarity(task: Task) -> list[int]:
    """With no training. An item without an image gets its longest option, and one without options the first."""
    choices, unsplit = [], []
    for item in task.items:
        votes = np.zeros(OPTIONS)
        for split in split_item(item):
            votes += split.weight * _chances(item, split)
        if not votes.any():
            unsplit.append(item)
        choices.append(int(votes.argmax()))
    warn_of_unsplit(unsplit, len(task.items), "the first position")
    return choices


def _chances(item: Item, split: Split) -> np.ndarray:
    if not item.similarities:
        return np.eye(OPTIONS)[np.argmax([len(" ".join(option)) for option in split.options])]
    return softmax(_LOGIT_SCALE * np.array(option_similarities(item, split)))


def _all_captions(item: Item) -> list[str]:
    return [caption for split in split_item(item) for caption in captions(item, split)]


def _absence(item: Item) -> str:
    return f"{item.place}: has no image file" + (f" at {item.image}" if item.image else "")
