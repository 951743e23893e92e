"""One self-contained HTML page about a model's scores and errors."""

from vsqa_ml.evaluation.report.page import report

__all__ = ["report"]
