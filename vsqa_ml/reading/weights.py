"""What each named feature adds to a reading's score: a prior, and what training adjusted it by."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from importlib.resources import files

from vsqa_ml.reading.grammar import RULES

ADJUSTMENTS = "adjustments.txt"
_USUAL = -1.0  # a choice that weighs no less is an ordinary one
_FIXED_COSTS = ("phrase ", "attached ")


def read_weights(name: str) -> dict[str, float]:
    """Lines of "weight feature"."""
    lines = files("vsqa_ml.reading").joinpath(name).read_text("utf-8").splitlines()
    rows = (line.partition("#")[0].split(maxsplit=1) for line in lines)
    return {row[1].strip(): float(row[0]) for row in rows if row}


_PRIORS = read_weights("priors.txt")
WEIGHTS: dict[str, float] = defaultdict(float)


def prior(feature: str) -> float:
    return _PRIORS.get(feature, RULES[feature].weight if feature in RULES else 0.0)


def adjust(adjustments: Mapping[str, float]) -> None:
    WEIGHTS.clear()
    WEIGHTS.update(
        {feature: prior(feature) + adjustments.get(feature, 0.0) for feature in (*_PRIORS, *RULES, *adjustments)}
    )


adjust(read_weights(ADJUSTMENTS))


def score_of(features: Iterable[str]) -> float:
    return sum(map(WEIGHTS.__getitem__, features))


def strain_of(features: Iterable[str]) -> float:
    """What the unlikely choices among these cost. Every phrase pays for being attached, which is no strain."""
    return sum(
        [_USUAL - WEIGHTS[name] for name in features if WEIGHTS[name] < _USUAL and not name.startswith(_FIXED_COSTS)]
    )
