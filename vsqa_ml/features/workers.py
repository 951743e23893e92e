"""Spreading stories over workers, through whatever backend joblib is set to."""

import gc
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from vsqa_ml.data.task import Story
from vsqa_ml.progress import track

Result = TypeVar("Result")

_CHUNK = 125  # stories
_WORTH_A_WORKER = 700  # stories; starting one takes a second or more
_YOUNG_OBJECTS = 200_000  # between two garbage collections


def chunk_bounds(stories: Sequence[Story]) -> list[slice]:
    """The same whatever the number of jobs, so that results do not depend on it."""
    return [slice(start, start + _CHUNK) for start in range(0, len(stories), _CHUNK)]


def spread(
    work: Callable[..., Result], chunks: Sequence[tuple[Any, ...]], jobs: int | None, label: str
) -> list[Result]:
    """`work` on each chunk of arguments, in order. An empty label hides the progress bar."""
    if len(chunks) < 2 or (jobs in (None, -1) and len(chunks) * _CHUNK < _WORTH_A_WORKER):
        results: Any = (with_rare_collections(work, *chunk) for chunk in chunks)
    else:
        from joblib import Parallel, delayed
        from joblib.parallel import get_active_backend

        streams = getattr(get_active_backend()[0], "supports_return_generator", False)
        calls = (delayed(with_rare_collections)(work, *chunk) for chunk in chunks)
        results = Parallel(n_jobs=jobs, return_as="generator" if streams else "list")(calls)
    return list(track(results, label, len(chunks), shown=bool(label)))


def with_rare_collections(work: Callable[..., Result], *arguments: Any) -> Result:
    """Reading makes many small objects that live on in caches; the garbage collector would scan them over and over."""
    young, *older = gc.get_threshold()
    if not 0 < young < _YOUNG_OBJECTS:
        return work(*arguments)
    gc.set_threshold(_YOUNG_OBJECTS, *older)
    try:
        return work(*arguments)
    finally:
        gc.set_threshold(young, *older)
