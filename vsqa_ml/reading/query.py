"""What the reader makes of a question."""

from typing import NamedTuple

from vsqa_ml.reading.phrases.nouns import Noun
from vsqa_ml.reading.phrases.places import Place


class Condition(NamedTuple):
    """A place with its anchors: all of them must hold, or with `either`, one."""

    place: Place
    anchors: tuple["Description", ...] = ()
    either: bool = False
    only: bool = False  # "chỉ có hình tròn"
    each: bool = False  # "... đều ...": said of every one, rather than telling which are meant
    refers_back: bool = False  # its anchor is "nó"


class Description(NamedTuple):
    """A noun and the conditions that narrow it down. A noun whose head is "hole" stands for the candidate."""

    noun: Noun
    conditions: tuple[Condition, ...] = ()


class Query(NamedTuple):
    """YN, FB and CO claim that `conditions` hold for `subjects`; FR sets `subjects` against `others`."""

    subjects: tuple[Description, ...] = ()
    conditions: tuple[Condition, ...] = ()
    others: tuple[Description, ...] = ()  # FR's second thing
    options: tuple[tuple[Description, ...], ...] = ()  # CO's two options
    within: Description | None = None  # "Trong khối A, ..."
    denied: bool = False  # "Không có hình nào ..."
    only: bool = False  # "Chỉ có hình tròn ..."
    read: bool = False


def descriptions_in(query: Query) -> list[Description]:
    """Every description of a query, nested ones included."""
    found = [*query.subjects, *query.others, *(description for option in query.options for description in option)]
    found += [anchor for condition in query.conditions for anchor in condition.anchors]
    for description in found:  # the list grows as it is walked
        found += [anchor for condition in description.conditions for anchor in condition.anchors]
    return found
