"""Spreading stories over workers, through whatever backend joblib is set to."""

import atexit
import gc
import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

from vsqa_ml.data.task import Story
from vsqa_ml.progress import track

Result = TypeVar("Result")

_CHUNK = 125  # stories
_WORTH_A_WORKER = 700  # stories; starting one takes a second or more
_YOUNG_OBJECTS = 200_000  # between two garbage collections
_YOUNG_COLLECTIONS = 50  # between two of older objects


def chunk_bounds(stories: Sequence[Story]) -> list[slice]:
    """The same whatever the number of jobs, so that results do not depend on it."""
    return [slice(start, start + _CHUNK) for start in range(0, len(stories), _CHUNK)]


def spread(
    work: Callable[..., Result], chunks: Sequence[tuple[Any, ...]], jobs: int | None, label: str
) -> list[Result]:
    """`work` on each chunk of arguments, in order. An empty label hides the progress bar."""
    if len(chunks) < 2 or (jobs in (None, -1) and len(chunks) * _CHUNK < _WORTH_A_WORKER):
        results = (with_rare_collections(work, *chunk) for chunk in chunks)
        return list(track(results, label, len(chunks), shown=bool(label)))
    from joblib import Parallel, delayed, effective_n_jobs
    from joblib.parallel import LokyBackend, get_active_backend

    backend = get_active_backend()[0]
    calls = (delayed(with_rare_collections)(work, *chunk) for chunk in chunks)
    if not getattr(backend, "supports_return_generator", False):
        return Parallel(n_jobs=jobs)(calls)
    starts_processes = isinstance(backend, LokyBackend) and effective_n_jobs(jobs) > 1
    on_start = {"initializer": _start_worker, "initargs": (os.getpid(),)} if starts_processes else {}
    with ExitStack() as cleanup:
        with _signals_held(starts_processes):
            results = Parallel(n_jobs=jobs, return_as="generator", **on_start)(calls)
            cleanup.callback(_cancel, results)
        return list(track(results, label, len(chunks), shown=bool(label)))


def _cancel(results: Any) -> None:
    """Ends the workers if they are still busy, without joblib's advice on unused results."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        results.close()


@contextmanager
def _signals_held(starts_processes: bool) -> Iterator[None]:
    """Workers started in this block never hear Ctrl-C, which their parent answers for all of them.

    The parent's own signals wait for the end of the block: a half-started worker would die with a traceback.
    """
    if not starts_processes or os.name != "posix" or threading.current_thread() is not threading.main_thread():
        yield
        return
    from multiprocessing.resource_tracker import ensure_running

    ensure_running()  # or it starts with the first worker, and unblocks the signal
    heard: list[int] = []
    handled = [each for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP) if callable(signal.getsignal(each))]
    handlers = {each: signal.signal(each, lambda number, _: heard.append(number)) for each in handled}
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if heard:
            signal.raise_signal(heard[0])


def _start_worker(parent: int) -> None:
    """It watches its parent, which cannot end its workers if it is killed outright."""
    gc.set_threshold(_YOUNG_OBJECTS, _YOUNG_COLLECTIONS)
    atexit.register(gc.freeze)  # or its last act is to scan all its caches

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()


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
