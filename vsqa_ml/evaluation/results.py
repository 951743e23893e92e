"""Results for a notebook: plain dicts to any program, with a short repr and `to_frame`.

Users' pickles name these classes, so they stay at this import path.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from vsqa_ml.evaluation.metrics import METRICS
from vsqa_ml.evaluation.tables import percent

if TYPE_CHECKING:
    import pandas as pd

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
