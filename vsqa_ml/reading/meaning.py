"""What stories and questions say. A sentence of either kind is nouns joined by links; a question's fold into a tree."""

from typing import Any, NamedTuple

from vsqa_ml.reading.scene import OPPOSITE, TRAITS

ARRANGEMENTS = ("stack", "column", "row")
EVERYDAY = frozenset({"everyday", "guessed"})  # marks of a noun whose shape is its own word, not a geometric one
CONVERSE = {**OPPOSITE, "larger": "smaller", "smaller": "larger"}
# The forms of place that lie within a block, and need no other object.
WITHIN_BLOCK = ("edge", "corner", "extreme", "level", "middle", "ends", "arrangement")


class Place(NamedTuple):
    """Anything said of a noun.

    `form` is relation, same, inside, has, is, except, order, swap, likewise, reverse, or one of `WITHIN_BLOCK`.
    """

    form: str
    relations: tuple[str, ...] = ()  # all of them hold, or with "either" among the marks, one
    negated: bool = False
    marks: frozenset[str] = frozenset()  # how it was said: mutual, either, only, asserted, resting, almost, ...

    def marked(self, *marks: str) -> "Place":
        return Place(self.form, self.relations, self.negated, self.marks.union(marks))


IS, HAS, INSIDE = Place("is"), Place("has"), Place("inside")


class Noun(NamedTuple):
    """A noun phrase without its clauses. What it leaves unsaid is empty."""

    head: str = ""  # thing, block, picture, hole (the candidate), one of ARRANGEMENTS; empty for traits or a pronoun
    shape: str = ""
    colour: str = ""
    size: str = ""
    name: str = ""
    number: int = 0
    quantifier: str = ""
    ordinal: int = 0  # negative from the end
    other: str = ""  # another, rest, twin or extra
    anaphor: str = ""  # pronoun, pointer, former, latter, or zero where the sentence leaves the noun out
    degree: str = ""  # large, small, many or few: more so than the rest
    part: bool = False  # "một trong số đó"
    asked: bool = False
    variants: tuple["Noun", ...] = ()  # "lớn và vừa": the traits of its members, one by one
    position: Place | None = None  # "đế", "tầng hai": a place that names the thing in it
    members: "Noun | None" = None  # "tháp ba tầng"
    standard: "Noun | None" = None  # "nhiều hình hơn khối A": what its number is compared with
    marks: frozenset[str] = frozenset()  # either, only, asserted, denied, guessed, ...

    def marked(self, *marks: str) -> "Noun":
        return self._replace(marks=self.marks.union(marks))

    @property
    def traits(self) -> tuple[str, str, str]:
        return self[1:4]

    @property
    def has_traits(self) -> bool:
        return bool(self.shape or self.colour or self.size or self.variants)

    @property
    def is_block(self) -> bool:
        return self.head == "block"

    @property
    def is_plural(self) -> bool:
        return self.number > 1 or self.quantifier in ("all", "whole", "plural", "many") or bool(self.variants)

    @property
    def is_question(self) -> bool:
        """The "nào" that asks, as against that of "bất kỳ X nào" and "một X nào"."""
        return self.asked and not self.name and self.number != 1 and self.quantifier in ("", "plural")

    def clashes_with(self, other: "Noun") -> bool:
        """Both say something of one trait."""
        return any(map(all, zip(self.traits, other.traits, strict=True)))

    def having(self, **traits: Any) -> "Noun":
        return self._replace(**traits)

    def with_traits_of(self, other: "Noun") -> "Noun":
        own = {trait: getattr(self, trait) or getattr(other, trait) for trait in TRAITS}
        return self._replace(variants=self.variants or other.variants, **own)


class Link(NamedTuple):
    """`place` is said of the `figures`, against the `grounds`. Both are positions among the sentence's phrases."""

    place: Place
    at: int
    figures: tuple[int, ...]
    grounds: tuple[int, ...] = ()
    marks: frozenset[str] = frozenset()  # the joining words before it, and: fronted, either, restrictive, apposed
    antecedents: tuple[
        tuple[str, tuple[int, ...]], ...
    ] = ()  # what a pronoun or a missing ground may stand for, and why


class Parse(NamedTuple):
    """One way to read a sentence."""

    nouns: dict[int, Noun]
    links: tuple[Link, ...]
    roots: tuple[tuple[int, ...], ...]  # the lists of nouns that depend on nothing
    joints: tuple[frozenset[str], ...]  # the joining words before each phrase, and after the last


class Condition(NamedTuple):
    """A place with its anchors: all of them must hold, or with `either`, one."""

    place: Place
    anchors: tuple["Description", ...] = ()
    either: bool = False
    each: bool = False  # "... đều ...": said of every one, rather than telling which are meant
    alternative: bool = False  # joined to the condition before it by "or"


class Description(NamedTuple):
    """A noun and the conditions that narrow it down."""

    noun: Noun
    conditions: tuple[Condition, ...] = ()


class Query(NamedTuple):
    """YN, FB and CO claim that `conditions` hold for `subjects`; FR sets `subjects` against `others`."""

    subjects: tuple[Description, ...] = ()
    conditions: tuple[Condition, ...] = ()
    others: tuple[Description, ...] = ()  # FR's second thing
    options: tuple[tuple[Description, ...], ...] = ()  # CO's two options
    within: Description | None = None  # "Trong khối A, ..."
    denied: bool = False  # "Không có hình nào ...", "... là sai"
    either: bool = False  # one of the subjects, or one of the claims, is enough
    further: tuple["Query", ...] = ()  # more claims of the same question
    read: bool = False


def converse(place: Place) -> Place:
    """The same fact, said of the ground."""
    form = {"has": "inside", "inside": "has"}.get(place.form, place.form)
    return place._replace(form=form, relations=tuple(CONVERSE.get(way, way) for way in place.relations))


def against_object(place: Place) -> Place:
    """ "chạm đáy của X": what touches an object's edge or corner lies on that side of it."""
    if place.form not in ("edge", "corner", "extreme"):
        return place
    touches = place.form == "edge" or "touching" in place.marks
    return place._replace(form="relation", relations=(*place.relations, *["touching"] * touches))


def against_block(place: Place) -> Place:
    """ "chạm bên dưới của khối": what touches its own block is on an edge."""
    return place._replace(form="edge", relations=tuple(way for way in place.relations if way in OPPOSITE))


def descriptions_in(query: Query) -> list[Description]:
    """Every description of a query, nested ones included."""
    found = [*query.subjects, *query.others, *(description for option in query.options for description in option)]
    found += [anchor for condition in query.conditions for anchor in condition.anchors]
    for description in found:  # the list grows as it is walked
        found += [anchor for condition in description.conditions for anchor in condition.anchors]
    return found + [description for claim in query.further for description in descriptions_in(claim)]
