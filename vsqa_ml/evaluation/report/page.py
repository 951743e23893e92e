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
from vsqa_ml.data.task import Source, Task, load_predictions, load_task
from vsqa_ml.data.writing import check_outputs, write_text
from vsqa_ml.errors import InputError
from vsqa_ml.evaluation.metrics import METRICS
from vsqa_ml.evaluation.reasoning_types import by_reasoning_type
from vsqa_ml.evaluation.report.calibration import calibration
from vsqa_ml.evaluation.report.confusion import matrices
from vsqa_ml.evaluation.report.mistakes import review
from vsqa_ml.evaluation.resampling import scores_with_intervals
from vsqa_ml.evaluation.results import Report
from vsqa_ml.evaluation.scoring import gold_and_predicted
from vsqa_ml.features.recipe import recipe_files
from vsqa_ml.models.loading import load
from vsqa_ml.models.spatial import SpatialQA

_SHOWN_FEATURES = 10


def report(
    gold: Source, output: PathLike, model: SpatialQA | PathLike | None = None, predictions: Source | None = None
) -> Report:
    """Answer a labelled task file and write one HTML page of scores and errors. Returns the scores.

    `model` is a trained model or its path; the bundled one by default. With `predictions`, any system's answers,
    the page is about those, and the model only gives a second opinion on each error.
    """
    if not isinstance(output, str | os.PathLike):
        raise InputError(f"output: expected the path of the page to write, not {brief(output)}")
    if not isinstance(model, SpatialQA | str | os.PathLike | None):
        raise InputError(f"model: expected a SpatialQA or the path of one, not {type(model).__name__}")
    paths = [path for path in (gold, model, predictions) if isinstance(path, str | os.PathLike)]
    check_outputs([output], [*paths, *recipe_files(getattr(model, "features", None))])
    task = load_task(gold)
    theirs = None if predictions is None else load_predictions(task, predictions)
    content = _content(task, model if isinstance(model, SpatialQA) else load(model), theirs)
    write_text(output, _page(content))
    return Report(content["scores"], content["calibration"], content["importance"])


def _content(task: Task, model: SpatialQA, theirs: Task | None) -> dict[str, Any]:
    gold, given = gold_and_predicted(task, theirs) if theirs else (task.gold(), None)
    decisions, stories = review(task, gold, model, given)
    questions, predicted = task.questions, given or [frozenset(decision.answer) for decision in decisions]
    trained_on: Any = model.card_["data"]
    content = {
        "name": os.path.basename(task.name),
        "system": theirs and os.path.basename(theirs.name),
        "version": __version__,
        "sizes": {"stories": len(task.stories), "questions": len(questions)},
        "trainedOn": [data["name"] for data in trained_on],
        "isTrainingData": task.digest() in [data["sha256"] for data in trained_on],
        "metrics": METRICS,
        "scores": scores_with_intervals(questions, task.question_groups(), gold, predicted),
        "confusion": matrices(zip(questions, gold, (answer or () for answer in predicted), strict=True)),
        "reasoningTypes": by_reasoning_type(task, gold, predicted),
        "calibration": None,
        "importance": None,
        "stories": stories,
    }
    if not theirs:
        right = [set(decision.answer) == answer for decision, answer in zip(decisions, gold, strict=True)]
        content["calibration"] = calibration([decision.confidence for decision in decisions], right)
        content["importance"] = {
            q_type: list(head.importance().items())[:_SHOWN_FEATURES] for q_type, head in model._trained().heads.items()
        }
    return content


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
