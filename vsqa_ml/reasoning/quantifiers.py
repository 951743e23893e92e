"""What a noun's number and quantifier ask for."""

from typing import NamedTuple

from vsqa_ml.reading.meaning import Noun

Truth = tuple[int, int]  # the entities for which it holds, and those for which it fails
_COUNTING = ("exactly", "at_least", "at_most", "more", "fewer")


class Selection(NamedTuple):
    sure: int
    possible: int  # includes the sure ones


def counted(noun: Noun, sure: int, possible: int, only: bool = False) -> bool | None:
    """Whether a count known to lie between `sure` and `possible` is what the noun says; None if that is open."""
    number = noun.number or (2 if noun.quantifier == "many" else 1)
    quantifier = "exactly" if only and noun.quantifier not in _COUNTING else noun.quantifier
    least = {"at_most": 0, "fewer": 0, "more": number + 1}.get(quantifier, number)
    most = {"exactly": number, "at_most": number, "fewer": number - 1}.get(quantifier, possible + least)
    if least <= sure and possible <= most:
        return True
    return False if possible < least or sure > most else None


def is_universal(noun: Noun) -> bool:
    return noun.quantifier in ("all", "whole", "plural") or (
        bool(noun.anaphor or noun.other == "rest") and noun.number > 1
    )


def is_definite(noun: Noun) -> bool:
    """The question takes it for granted that there is one."""
    return not (noun.number or noun.asked or noun.quantifier or noun.head == "hole")


def is_counting(noun: Noun) -> bool:
    return not is_universal(noun) and (noun.number > 1 or noun.quantifier in (*_COUNTING, "many"))


def every(verdicts: list[bool | None]) -> bool | None:
    return False if False in verdicts else None if None in verdicts else True


def some(verdicts: list[bool | None]) -> bool | None:
    return True if True in verdicts else None if None in verdicts else False


def outnumbers(noun: Noun, own: int, standard: int) -> bool:
    """ "nhiều hơn", "ít hơn" or "bằng", of two sets."""
    excess = own.bit_count() - standard.bit_count()
    return noun.degree == ("many" if excess > 0 else "few" if excess else "equal")
