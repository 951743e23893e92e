"""Scores by the files' `reasoning_type`, a field that people typed freely."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from statistics import fmean
from typing import Any

from vsqa_ml.data.task import Gold, Task
from vsqa_ml.evaluation.metrics import Predicted, agreement
from vsqa_ml.text.normalise import clean

_LIKENESS = 0.85  # one slip in a word of seven letters
_COMMONEST = 100  # only these attract misspellings
_LONGEST = 60  # characters of a name that may be misspelt
_MARKS = re.compile(r"^.|\d+|\b\w\w?\b")  # what tells "asymmetry" from "symmetry", and "depth 2" from "depth 3"


def by_reasoning_type(task: Task, gold: Sequence[Gold], predicted: Predicted) -> dict[str, dict[str, float]]:
    """A question counts under each of its reasoning types."""
    written = [_names(record) for record in task.records()]
    meanings = _meanings([name for names in written for name in names])
    matches = defaultdict(list)
    for names, right, given in zip(written, gold, predicted, strict=True):
        for name in {meant for each in names for meant in meanings[each.casefold()]}:
            matches[name].append(agreement(right, given)[0])
    return {name: {"exact_match": fmean(rows), "questions": len(rows)} for name, rows in sorted(matches.items())}


def _names(record: Mapping[str, Any]) -> list[str]:
    listed = record.get("reasoning_type")
    parts = listed if isinstance(listed, list | tuple) else [listed]
    return [name for part in parts if isinstance(part, str) for name in map(clean, part.split(",")) if name]


def _meanings(names: list[str]) -> dict[str, list[str]]:
    """For each case-folded name, itself; or the commoner one that it misspells; or several that lost their comma."""
    first_spellings = {name.casefold(): name for name in reversed(names)}
    meanings: dict[str, list[str]] = {}
    types: list[str] = []
    for name, _ in Counter(map(str.casefold, names)).most_common():
        words = name.split()
        if nearest := _nearest(name, types):
            meanings[name] = meanings[nearest]
        elif len(words) > 1 and all(parts := [_nearest(word, types) for word in words]):
            meanings[name] = [meanings[part][0] for part in parts]
        else:
            meanings[name] = [first_spellings[name]]
            types += [name] * (len(types) < _COMMONEST and len(name) <= _LONGEST)
    return meanings


def _nearest(name: str, types: list[str]) -> str:
    near = get_close_matches(name, types, cutoff=_LIKENESS) if len(name) <= _LONGEST else []
    return next((each for each in near if _MARKS.findall(each) == _MARKS.findall(name)), "")
