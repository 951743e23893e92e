"""Features as sparse tables, one row for each label of each question, with columns addressed by name."""

from array import array
from collections.abc import Collection, Iterator, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
from scipy import sparse

from vsqa_ml.data.reading import brief
from vsqa_ml.data.task import Story
from vsqa_ml.errors import InputError, VsqaError
from vsqa_ml.features.case import Case, Features, Group, ReadStory, Setup
from vsqa_ml.features.recipe import BUILT_IN

LABEL = "label"  # the row's position among the labels; not for FB, where position means nothing
_BY_RULE, _FOR_LABEL, _IS_LABEL = " by rule", " for label ", " is label"
_UNPAIRED = tuple(f"{group}." for group in BUILT_IN if group != "evidence")
_LARGEST = float(np.finfo(np.float32).max)


def cases_of(stories: Sequence[Story], setup: Setup) -> Iterator[Case]:
    for story in stories:
        read, own = ReadStory(story, setup.lexicon), setup.for_story(story.text)
        yield from (Case(read, question, own) for question in story.questions)


def named_features(case: Case, groups: Mapping[str, Group]) -> dict[str, Any]:
    """Every feature of a question, as "group.name"."""
    return {
        f"{name}.{feature}": value
        for name, group in groups.items()
        for feature, value in (group(case) if name in BUILT_IN else _checked(name, group, case)).items()
    }


def _checked(name: str, group: Group, case: Case) -> Features:
    place = f"{case.asked.place}: the feature group {name!r}"
    try:
        features = group(case)
    except VsqaError:
        raise
    except (Exception, SystemExit) as error:  # the user's code may raise anything
        raise InputError(f"{place} failed: {type(error).__name__}: {error}") from error
    if not isinstance(features, Mapping):
        raise InputError(f"{place} must return a dict of named numbers, not {brief(features)}")
    checked: dict[str, float | list[float]] = {}
    value: Any
    for feature, value in features.items():
        per_label = isinstance(value, Sequence) and not isinstance(value, str | bytes) or getattr(value, "ndim", 0) == 1
        numbers: list[Any] = list(value) if per_label else [value] * len(case.labels)
        if len(numbers) != len(case.labels) or not all(map(_fits_a_table, numbers)):
            wanted = f"a finite number, or a list of {len(case.labels)}"
            raise InputError(f"{place} gave {brief(value)} for {brief(feature)}; expected {wanted}")
        checked[feature] = [float(number) for number in numbers] if per_label else float(numbers[0])
    return checked


def _fits_a_table(number: Any) -> bool:
    """Tables hold 32-bit floats, in which 1e300 is infinite."""
    is_number = isinstance(number, Real | np.bool_)
    return is_number and bool(-_LARGEST <= number <= _LARGEST)


def with_pairings(features: dict[str, Any], case: Case) -> dict[str, Any]:
    """A head's columns. A number that describes the question bears on each label differently, and small trees
    cannot find how. So it comes again with the sign of the rules' verdict and, if it is custom, once for each label
    and as a match with the label's position.
    """
    paired, labels = dict(features), range(len(case.labels))
    signs = [2 * chosen - 1 for chosen in features.get("evidence.rule", ())]
    for name, value in features.items():
        if type(value) is not list and not name.startswith(_UNPAIRED):
            if signs and value:
                paired[name + _BY_RULE] = [value * sign for sign in signs]
            if case.q_type != "FB" and not name.startswith("evidence."):
                paired |= {f"{name}{_FOR_LABEL}{own}": [value * (row == own) for row in labels] for own in labels}
                paired[name + _IS_LABEL] = [value == row for row in labels]
    return paired if case.q_type == "FB" else paired | {LABEL: list(labels)}


def source_of(column: str) -> str:
    """The feature that a column comes from."""
    return column.removesuffix(_BY_RULE).removesuffix(_IS_LABEL).partition(_FOR_LABEL)[0]


def is_custom(column: str) -> bool:
    return column != LABEL and column.partition(".")[0] not in BUILT_IN


def needed_for(columns: Collection[str]) -> frozenset[str]:
    signs = ["evidence.rule"] if any(column.endswith(_BY_RULE) for column in columns) else []
    return frozenset([*columns, *map(source_of, columns), *signs])


class Table:
    """Grows a question at a time. With `columns` given, other names are dropped; without, they are added."""

    def __init__(self, columns: Mapping[str, int] | None = None) -> None:
        self.is_open = columns is None
        self.columns = dict(columns or {})
        self.sizes: list[int] = []  # rows per question
        self._values, self._indices, self._ends = array("f"), array("i"), array("i", [0])

    def add(self, features: dict[str, Any], labels: int) -> None:
        shared_indices, shared_values, per_label = [], [], []
        for name, value in features.items():
            column = self.columns.setdefault(name, len(self.columns)) if self.is_open else self.columns.get(name)
            if column is None or not value:
                continue
            if type(value) is list:
                per_label.append((column, value))
            else:
                shared_indices.append(column)
                shared_values.append(value)
        shared_indices += [column for column, _ in per_label]
        for row in range(labels):
            self._indices.extend(shared_indices)
            self._values.extend(shared_values + [values[row] for _, values in per_label])
            self._ends.append(len(self._values))
        self.sizes.append(labels)

    def matrix(self, width: int, renumbered: Any = None) -> Any:
        indices = np.array(self._indices, np.int32)
        indices = indices if renumbered is None else renumbered[indices]
        parts = np.array(self._values, np.float32), indices, np.array(self._ends, np.int32)
        return sparse.csr_matrix(parts, shape=(len(self._ends) - 1, width))


def stacked(tables: Sequence[Table]) -> tuple[list[str], Any]:
    """Open tables as one matrix, with columns in the order of their names."""
    names = sorted({name for table in tables for name in table.columns})
    position = {name: column for column, name in enumerate(names)}
    parts = [t.matrix(len(names), np.array([position[name] for name in t.columns], np.int32)) for t in tables]
    matrix = sparse.vstack(parts, format="csr")
    matrix.eliminate_zeros()
    matrix.sort_indices()
    return names, matrix
