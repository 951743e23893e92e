"""What every task's model says of itself."""

from typing import Any

from vsqa_ml.models.stored import versions


def model_card(
    task: str, file_format: int, *, data: list[Any], features: Any, seed: int, scores: Any, **own: Any
) -> dict[str, Any]:
    """`data` describes each training file, and `own` holds the fields that only this task has."""
    described = {"task": task, "format": file_format, "data": data, "features": features}
    return {**described, **own, "seed": seed, "versions": versions(), "scores": scores}
