"""The four question types and the answers that each allows."""

from collections.abc import Sequence
from math import isnan
from typing import Any

from vsqa_ml.data.reading import brief
from vsqa_ml.errors import InputError
from vsqa_ml.text.normalise import clean

Label = str | int
Answer = list[Label]

TYPES = ("YN", "FR", "FB", "CO")
YN_LABELS = ("Yes", "No", "DK")
FR_NAMES = ("bên trái", "bên phải", "bên trên", "bên dưới", "gần tới", "xa khỏi", "chạm vào", "DK")
FR_UNKNOWN = 7
CO_NAMES = ("first", "second", "both", "neither")
_FIXED: dict[str, tuple[Label, ...]] = {"YN": YN_LABELS, "FR": tuple(range(8)), "CO": tuple(range(4))}


def inventory(q_type: str, candidates: Sequence[str]) -> tuple[Label, ...]:
    """The labels of one question, in the order that every feature and probability follows."""
    return _FIXED.get(q_type) or tuple(candidates)


def label_key(label: object) -> str:
    """What two spellings of one label share: `" b"` and `"B"`, `"2"` and `2`."""
    if isinstance(label, float) and label.is_integer():
        label = int(label)
    return clean(str(label)).casefold()


def parse_answer(raw: Any, q_type: str, labels: Sequence[Label]) -> frozenset[Label] | None:
    """An `answer` field as a set of labels, or None where it is missing. An empty FB answer is an answer."""
    values = raw if isinstance(raw, list | tuple | set | frozenset) else [raw]
    if values and all(map(_is_blank, values)):
        return None
    answer = frozenset(_parse_label(value, q_type, labels) for value in values)
    return answer if answer or q_type == "FB" else None


def _is_blank(value: object) -> bool:
    """NaN is what pandas leaves in an empty cell."""
    return (
        value is None or (isinstance(value, str) and not value.strip()) or (isinstance(value, float) and isnan(value))
    )


def _parse_label(value: Any, q_type: str, labels: Sequence[Label]) -> Label:
    if type(value) in (str, int) and value in labels:
        return value
    for label in labels:
        if label_key(label) == label_key(value):
            return label
    allowed = ", ".join(map(str, labels))
    raise InputError(f"the label {brief(value)} is not one of this {q_type} question's labels ({allowed})")
