"""Results for a notebook: plain dicts to any program, with a short repr and `to_frame`.

Users' pickles name these classes, so they stay at this import path.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from vsqa_ml.data.reading import PathLike
from vsqa_ml.errors import InputError
from vsqa_ml.evaluation.metrics import METRICS, PRIMARY
from vsqa_ml.evaluation.tables import percent

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

Rows = list[dict[str, Any]]


class Result(dict[str, Any]):
    def _summary(self) -> str:
        raise NotImplementedError

    def _rows(self) -> Rows:
        raise NotImplementedError

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self._rows())

    def __repr__(self) -> str:
        try:
            return f"<{type(self).__name__}: {self._summary()}>"
        except (LookupError, TypeError):  # its owner may have taken keys out
            return super().__repr__()

    def __str__(self) -> str:
        return super().__repr__()  # print shows everything


class Evaluation(Result):
    """Its frame has a row for each metric, and for each reasoning type."""

    def _summary(self) -> str:
        by_type = (f"{q_type} {percent(self[q_type][names[0]])}" for q_type, names in METRICS.items())
        questions = sum(self[q_type]["questions"] for q_type in METRICS)
        return f"mean {percent(self['mean'])} ({', '.join(by_type)}) on {questions:,} questions"

    def _rows(self) -> Rows:
        return _score_rows(self) + [
            {"part": name, "metric": "exact_match", "questions": row["questions"], "score": row["exact_match"]}
            for name, row in self.get("reasoning_types", {}).items()
        ]


class Report(Evaluation):
    """The scores of `report`. Its figures are matplotlib's; with `path`, they are also written in the format named."""

    def __init__(self, scores: Mapping[str, Any], calibration: Any = None, importances: Any = None) -> None:
        super().__init__(scores)
        self._calibration, self._importances = calibration, importances

    def calibration_figure(self, path: PathLike | None = None) -> "Figure":
        from vsqa_ml.drawing.figures import calibration

        return calibration(**_of_a_model(self._calibration), path=path)

    def importance_figure(self, path: PathLike | None = None) -> "Figure":
        from vsqa_ml.drawing.figures import importances

        return importances(_of_a_model(self._importances), path)


def _of_a_model(figures: Any) -> Any:
    if figures is None:
        raise InputError("another system's answers have no confidence or features to draw; report on a model")
    return figures


class Comparison(Result):
    """Its frame has a row for each metric."""

    def _summary(self) -> str:
        mean = self["mean"]
        scores = f"a {percent(mean['a'])}, b {percent(mean['b'])}, p = {mean['p']:.4f}"
        return f"{scores}; {self['different_answers']:,} answers differ over {self['stories']:,} stories"

    def _rows(self) -> Rows:
        tests = [(q_type, name, self[q_type][name]) for q_type, names in METRICS.items() for name in names]
        return [
            {"part": part, "metric": name, **{key: test[key] for key in ("a", "b", "difference")}}
            | {**_ends(test["interval"]), "p": test["p"]}
            for part, name, test in [*tests, ("all", "mean", self["mean"])]
        ]


class CrossValidation(Result):
    """Its frame has a row for each metric of each system."""

    def _summary(self) -> str:
        systems = self["systems"]
        name = "everything" if "everything" in systems else next(iter(systems))
        others = f", and {len(systems) - 1} other systems" * (len(systems) > 1)
        return f"{Evaluation(systems[name])._summary()} in {len(self['conventions'])} folds{others}"

    def _rows(self) -> Rows:
        return [{"system": name, **row} for name, scores in self["systems"].items() for row in _score_rows(scores)]

    def learning_curve_figure(self, path: PathLike | None = None) -> "Figure":
        """A matplotlib figure; with `path`, it is also written in the format that the name says."""
        from vsqa_ml.drawing.figures import learning_curve

        if not (points := self.get("learning_curve")):
            raise InputError("there is no learning curve to draw; call cross_validate with learning_curve=True")
        scores = [point["scores"] for point in points]
        asked = {q_type: name for q_type, name in PRIMARY.items() if scores[0][q_type]["questions"]}
        return learning_curve(
            [point["questions"] for point in points],
            [each["mean"] for each in scores],
            [each["intervals"]["mean"] for each in scores],
            {q_type: [each[q_type][name] for each in scores] for q_type, name in asked.items()},
            path,
        )


class Findings(Result):
    """What `check` found. Its frame has a row for each key, with a count in place of a list."""

    def _summary(self) -> str:
        sizes = f"{self['stories']:,} stories, {self['questions']:,} questions"
        if "faults" in self:
            return f"{sizes}, {len(self['faults']):,} faults"
        read = f"{self['sentences_read']:.1%} of sentences and {self['questions_read']:.1%} of questions read"
        return f"{sizes}, {self['answered']:,} answered; {read}; {len(self['leaks'])} leaks"

    def _rows(self) -> Rows:
        return [{"finding": name, "value": value} for name, value in _flat(self, "")]


def _score_rows(scores: Mapping[str, Any]) -> Rows:
    spans = scores.get("intervals", {})
    rows = [
        {"part": q_type, "metric": name, "questions": scores[q_type]["questions"], "score": scores[q_type][name]}
        | _ends(spans.get(q_type, {}).get(name))
        for q_type, names in METRICS.items()
        for name in names
    ]
    total = sum(scores[q_type]["questions"] for q_type in METRICS)
    mean = {"part": "all", "metric": "mean", "questions": total, "score": scores["mean"]}
    return [*rows, mean | _ends(spans.get("mean"))]


def _ends(interval: list[float] | None) -> dict[str, float | None]:
    return dict(zip(("low", "high"), interval or (None, None), strict=True))


def _flat(fields: Mapping[str, Any], prefix: str) -> list[tuple[str, Any]]:
    found: list[tuple[str, Any]] = []
    for name, value in fields.items():
        if isinstance(value, Mapping):
            found += _flat(value, f"{prefix}{name}.")
        else:
            found.append((f"{prefix}{name}", len(value) if isinstance(value, list) else value))
    return found
