"""Explainable spatial question answering for Vietnamese, on a CPU.

>>> import vsqa_ml
>>> vsqa_ml.load().answer("Khối A có một hình tròn ở trên một hình vuông.", "Hình vuông ở đâu so với hình tròn?").value
[3]

The names in `__all__` are the public API. Each is imported on first use, because the libraries behind them are slow.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from vsqa_ml.errors import InputError, ModelError, VsqaError, VsqaWarning

if TYPE_CHECKING:
    from vsqa_ml.evaluation.checking import check
    from vsqa_ml.evaluation.comparison import compare
    from vsqa_ml.evaluation.folds import cross_validate
    from vsqa_ml.evaluation.frames import feature_table, question_rows
    from vsqa_ml.evaluation.report import report
    from vsqa_ml.evaluation.scoring import evaluate
    from vsqa_ml.evaluation.submission import submit
    from vsqa_ml.features.case import Case
    from vsqa_ml.generation import generate
    from vsqa_ml.models.answering import Answer
    from vsqa_ml.models.loading import load
    from vsqa_ml.models.spatial import SpatialQA
    from vsqa_ml.models.transformer import SpatialFeatures
    from vsqa_ml.scenes import read

__version__ = "1.0.0"

_HOMES = {
    "Answer": "models.answering",
    "Case": "features.case",
    "SpatialFeatures": "models.transformer",
    "SpatialQA": "models.spatial",
    "check": "evaluation.checking",
    "compare": "evaluation.comparison",
    "cross_validate": "evaluation.folds",
    "evaluate": "evaluation.scoring",
    "feature_table": "evaluation.frames",
    "generate": "generation",
    "load": "models.loading",
    "question_rows": "evaluation.frames",
    "read": "scenes",
    "report": "evaluation.report",
    "submit": "evaluation.submission",
}

__all__ = [
    "Answer",
    "Case",
    "InputError",
    "ModelError",
    "SpatialFeatures",
    "SpatialQA",
    "VsqaError",
    "VsqaWarning",
    "check",
    "compare",
    "cross_validate",
    "evaluate",
    "feature_table",
    "generate",
    "load",
    "question_rows",
    "read",
    "report",
    "submit",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'vsqa_ml' has no attribute {name!r}")
    return getattr(import_module(f"vsqa_ml.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
