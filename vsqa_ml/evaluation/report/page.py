"""Gathers the report's figures and writes them, with the page's style and script, as one file."""

import base64
import hashlib
import json
import os
from importlib.resources import files
from string import Template
from typing import Any

from vsqa_ml import __version__
from vsqa_ml.data.reading import PathLike, brief
from vsqa_ml.data.task import Source, Task, load_task
from vsqa_ml.data.writing import check_outputs, write_text
from vsqa_ml.errors import InputError
from vsqa_ml.evaluation.metrics import METRICS, Scores
from vsqa_ml.evaluation.report.calibration import calibration
from vsqa_ml.evaluation.report.confusion import matrices
from vsqa_ml.evaluation.report.mistakes import review
from vsqa_ml.evaluation.resampling import scores_with_intervals
from vsqa_ml.models.loading import load
from vsqa_ml.models.spatial import SpatialQA

_SHOWN_FEATURES = 10


def report(gold: Source | Task, output: PathLike, model: SpatialQA | PathLike | None = None) -> Scores:
    """Answer a labelled task file and write one HTML page of scores and errors. Returns the scores.

    `model` is a trained model or its path; the bundled one by default.
    """
    if not isinstance(output, str | os.PathLike):
        raise InputError(f"output: expected the path of the page to write, not {brief(output)}")
    if not isinstance(model, SpatialQA | str | os.PathLike | None):
        raise InputError(f"model: expected a SpatialQA or the path of one, not {type(model).__name__}")
    check_outputs([output], [path for path in (gold, model) if isinstance(path, str | os.PathLike)])
    task = load_task(gold)
    content = _content(task, model if isinstance(model, SpatialQA) else load(model))
    write_text(output, _page(content))
    return content["scores"]


def _content(task: Task, model: SpatialQA) -> dict[str, Any]:
    gold, questions = task.gold(), task.questions
    decisions, stories = review(task, gold, model)
    predicted = [decision.answer for decision in decisions]
    right = [set(given) == answer for given, answer in zip(predicted, gold, strict=True)]
    trained_on: Any = model.card_["data"]
    return {
        "name": os.path.basename(task.name),
        "version": __version__,
        "sizes": {"stories": len(task.stories), "questions": len(questions)},
        "trainedOn": [data["name"] for data in trained_on],
        "isTrainingData": task.digest() in [data["sha256"] for data in trained_on],
        "metrics": METRICS,
        "scores": scores_with_intervals(questions, task.question_groups(), gold, predicted),
        "confusion": matrices(zip(questions, gold, predicted, strict=True)),
        "calibration": calibration([decision.confidence for decision in decisions], right),
        "importance": {
            q_type: list(head.importance().items())[:_SHOWN_FEATURES] for q_type, head in model._trained().heads.items()
        },
        "stories": stories,
    }


def _page(content: dict[str, Any]) -> str:
    """Users' text enters only as JSON with no "<" in it, and the page's policy lets no script run but ours."""
    script = "\n".join(map(_asset, ("elements.js", "summary.js", "errors.js")))
    return Template(_asset("page.html")).substitute(
        style=_asset("style.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        content=json.dumps(content, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _asset(name: str) -> str:
    return files("vsqa_ml.evaluation.report").joinpath(name).read_text(encoding="utf-8")
