"""Progress bars, on standard error."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def track(steps: Iterable[T], label: str, total: int | None = None, shown: bool = True) -> Iterable[T]:
    """Show a bar over `steps` once they have taken more than a second."""
    if not shown:
        return steps
    from tqdm import tqdm

    return tqdm(steps, desc=label, total=total, delay=1, leave=False, mininterval=0.5, dynamic_ncols=True)
