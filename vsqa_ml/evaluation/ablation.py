"""A fold's held-out answers with a part of the model taken away."""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import replace

from vsqa_ml.data.labels import Answer
from vsqa_ml.data.task import Task, load_task
from vsqa_ml.evaluation.metrics import most_frequent
from vsqa_ml.features.recipe import SURFACE, groups_of
from vsqa_ml.models.habits import Habits
from vsqa_ml.models.spatial import SpatialQA

FULL = "everything"


def simpler_systems(model: SpatialQA, train: Task, test: Task) -> Iterator[tuple[str, list[Answer]]]:
    fitted, usual = model._trained(), most_frequent(train.questions, train.gold(), test.questions)
    yield "most frequent answer", usual
    if surface := [name for name in fitted.groups if name in SURFACE]:
        yield "surface groups only", _retrained(model, surface, _unblended(train), None).predict(_unblended(test))
    if "evidence" in fitted.groups:
        cases = fitted.cases(test.stories)
        by_rule = [[case.labels[at] for at in sorted(case.verdict.chosen)] for case in cases]
        chosen = zip(cases, by_rule, usual, strict=True)
        yield "rules without LightGBM", [rule if case.verdict.read else guess for case, rule, guess in chosen]


def without_each_group(model: SpatialQA, train: Task, test: Task) -> dict[str, list[Answer]]:
    """The heads are trained again, on the wording and conventions that the whole model found."""
    names, systems = model._trained().groups, {}
    for left_out in names if len(names) > 1 else ():
        kept = [name for name in names if name != left_out]
        systems[f"without {left_out}"] = _retrained(model, kept, train, model._habits).predict(test)
    if model._trained().blends:
        systems["without the blend"] = _retrained(model, names, _unblended(train), model._habits).predict(
            _unblended(test)
        )
    return systems


def without_each_convention(model: SpatialQA, test: Task) -> dict[str, list[Answer]]:
    """The heads stay as they are: trained again, they would learn the convention back from its rival's verdicts."""
    fitted, systems = model._trained(), {}
    setup, styles = fitted.setup, fitted.setup.styles
    for name in sorted(setup.conventions.union(*styles.conventions if styles else ())):
        fewer = styles and replace(styles, conventions=[theirs - {name} for theirs in styles.conventions])
        twin = copy.copy(model)
        twin._adopt(
            replace(fitted, setup=replace(setup, conventions=setup.conventions - {name}, styles=fewer)), model.card_
        )
        systems[f"without {name}"] = twin.predict(test)
    return systems


def _retrained(model: SpatialQA, names: Sequence[str], train: Task, habits: Habits | None) -> SpatialQA:
    groups = groups_of(model.features)
    return copy.copy(model).set_params(features=[groups[name] for name in names])._fit([train], habits)


def _unblended(task: Task) -> Task:
    return load_task(task.document)
