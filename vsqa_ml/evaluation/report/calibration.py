"""Whether answers given with a confidence of 80% are right 80% of the time."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any

_BINS = 10


def calibration(confidences: Sequence[float], right: Sequence[bool]) -> dict[str, Any]:
    """The occupied bins of equal width, and the expected calibration error: their gaps, weighted by their sizes."""
    members = defaultdict(list)
    for confidence, is_right in zip(confidences, right, strict=True):
        members[min(int(confidence * _BINS), _BINS - 1)].append((confidence, is_right))
    bins = [
        {
            "low": at / _BINS,
            "high": (at + 1) / _BINS,
            "questions": len(rows),
            "confidence": fmean(confidence for confidence, _ in rows),
            "accuracy": fmean(is_right for _, is_right in rows),
        }
        for at, rows in sorted(members.items())
    ]
    error = sum(each["questions"] * abs(each["confidence"] - each["accuracy"]) for each in bins) / len(right)
    return {"bins": bins, "error": error}
