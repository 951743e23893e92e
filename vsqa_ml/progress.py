"""Progress bars, on standard error."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def track(steps: Iterable[T], label: str, total: int | None = None, shown: bool = True) -> Iterable[T]:
    """Show a bar over `steps` once they have taken more than a second (in a log, five)."""
    if not shown:
        return steps
    from tqdm import tqdm

    delay, pause = (1, 0.5) if sys.stderr.isatty() else (5, 5)  # a log keeps every redrawing
    return tqdm(steps, desc=label, total=total, delay=delay, leave=False, mininterval=pause, dynamic_ncols=True)
