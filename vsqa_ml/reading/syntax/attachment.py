"""What each phrase of a sentence depends on. Every choice has named features, and a beam keeps the best few."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from vsqa_ml.reading.meaning import ARRANGEMENTS, Noun, Place
from vsqa_ml.reading.weights import score_of

_BEAM = 5
_MARGIN = 3.5
_OPEN = 7  # nouns that a later phrase can still reach
# Of several joining words, the first here stands for all.
_JOINTS = (
    "where", "compared", "stop", "colon", "put", "that", "contrast", "ask", "each", "or", "and", "by", "next", "topic",
    "comma", "among",
)  # fmt: skip
_LISTING = frozenset({"comma", "and", "or", "next", "contrast"})
_APPOSING = ("nothing", "comma", "colon", "ask", "topic", "each")
_GROUNDLESS = ("likewise", "reverse", "order", "arrangement", "variety")

Features = tuple[str, ...]


class Phrase(NamedTuple):
    """What attachment may know of a phrase: nothing that differs between sentences of one shape."""

    category: str  # noun, traits, place or verb
    sort: str  # block, object or pronoun; the form of a place or verb
    manner: str  # how definite a noun is; how a place or verb is marked
    joint: str
    is_listed: bool  # a comma, "và" or "hay" comes before it
    takes_ground: bool = False
    is_everyday: bool = False
    is_denied: bool = False
    ends_clause: bool = False  # "... nào" closes the descriptions before it
    follows_comma: bool = False


class Arc(NamedTuple):
    role: str  # a noun's: subject, ground, complement, conjunct, apposed; a predicate's: figure, list, forward, none
    head: int = -1
    function: str = ""  # a noun's role, or for a conjunct its list's
    fronted: tuple[int, ...] = ()  # the places before a noun that are said of it


class Attachment(NamedTuple):
    score: float
    arcs: tuple[Arc, ...]
    features: Features
    open_nouns: tuple[int, ...] = ()
    pending: tuple[int, ...] = ()  # places that wait for their figure
    figure: int = -1  # of the latest predicate


@lru_cache(maxsize=10_000)
def described(category: str, meaning: Noun | Place, joints: frozenset[str]) -> Phrase:
    joint = next((each for each in _JOINTS if each in joints), "nothing")
    joint = f"comma {joint}" if "comma" in joints and joint in ("and", "that") else joint
    joint = "stop" if "empty" in joints and joint != "colon" else joint  # "A trống, B có ..." is no list
    is_listed = not joints.isdisjoint(_LISTING) and "empty" not in joints
    joint = "topic" if (category, joint) == ("Noun", "nothing") and "also" in joints else joint  # "bên phải cũng một X"
    phrase = partial(Phrase, joint=joint, is_listed=is_listed, follows_comma="comma" in joints)
    if isinstance(meaning, Place):
        manner = next(
            (mark for mark in ("onward", "passive", "with", "asserted", "lies", "at") if mark in meaning.marks), "plain"
        )
        is_closed = (meaning.form in _GROUNDLESS and "side" not in meaning.marks) or "mutual" in meaning.marks
        sort = "belonging" if meaning.form == "inside" and "weak" in meaning.marks else meaning.form
        sort = "mutual" if "mutual" in meaning.marks else sort
        return phrase(category.lower(), sort, manner, takes_ground=not is_closed, is_denied=meaning.negated)
    if category == "Said":
        return phrase("traits", "traits", "asserted" if "asserted" in meaning.marks else "plain")
    sort = "block" if meaning.head in ("block", "picture", *ARRANGEMENTS) else "object" if meaning.head else "pronoun"
    return phrase(
        "noun",
        sort,
        _definiteness(meaning),
        is_everyday="everyday" in meaning.marks,
        ends_clause=meaning.asked and meaning.quantifier != "any",
    )


def _definiteness(noun: Noun) -> str:
    if noun.head in ("hole", "picture") or noun.anaphor == "pronoun":
        return noun.head or "pronoun"
    if noun.name or noun.anaphor or noun.is_question:
        return "name" if noun.name else "pointed" if noun.anaphor else "asked"
    if noun.position:
        return "placed"
    if noun.number and noun.has_traits and not noun.shape:
        return "counted"  # "một cái màu đen" often tells more of a thing just named
    if noun.is_plural:
        return "numeral" if noun.number and not noun.quantifier else "plural"
    return "indefinite" if noun.number or noun.quantifier else "definite" if noun.has_traits else "vague"


class Attacher:
    """`mode` is "story", or a question's type."""

    def __init__(self, phrases: Sequence[Phrase], mode: str, effort: int = 1) -> None:
        self.phrases, self.mode, self.width, self.margin = phrases, mode, _BEAM * effort, _MARGIN + effort
        self.genre = "story" if mode == "story" else "question"
        self.ahead = [self._ahead(at) for at in range(len(phrases) + 1)]
        self.towards = [self._towards(at) for at in range(len(phrases))]

    def best(self) -> list[Attachment]:
        beam = [Attachment(0.0, (), ())]
        for at, phrase in enumerate(self.phrases):
            options = self._noun if phrase.category == "noun" else self._predicate
            cost = (f"attached {phrase.category}",)  # or a reading would gain by having more phrases
            choices = [(state, arc, features + cost) for state in beam for arc, features in options(state, at)]
            grown = [(state.score + score_of(features), state, arc, features) for state, arc, features in choices]
            grown.sort(key=lambda option: -option[0])
            beam = [self._grow(*option) for option in grown[: self.width] if option[0] > grown[0][0] - self.margin]
        endings = [(state, tuple(self._loose_ends(state))) for state in beam]
        ended = [Attachment(s.score + score_of(more), s.arcs, s.features + more) for s, more in endings]
        return sorted(ended, key=lambda state: -state.score)

    def _grow(self, score: float, state: Attachment, arc: Arc, features: Features) -> Attachment:
        at, open_nouns, pending, figure = len(state.arcs), state.open_nouns, state.pending, state.figure
        if arc.head in open_nouns:
            open_nouns = open_nouns[: open_nouns.index(arc.head) + (arc.role != "conjunct")]
        if arc.function:
            open_nouns, pending = (*open_nouns[-_OPEN:], at), () if arc.fronted else pending
        else:
            pending, figure = (*pending, at) if arc.role == "forward" else pending, arc.head
        return Attachment(score, (*state.arcs, arc), state.features + features, open_nouns, pending, figure)

    def _ahead(self, at: int) -> str:
        """What follows a phrase."""
        if at + 1 >= len(self.phrases):
            return "end"
        following = self.phrases[at + 1]
        if following.joint not in ("nothing", "topic", "each", "ask"):
            return "joint"
        return "noun" if following.category == "noun" else following.sort if following.category == "verb" else "place"

    def _towards(self, at: int) -> str:
        """The verb that a run of places leads up to, as in "gần X và ở trên nó là Y"; else what ends the run."""
        for later in range(at + 1, len(self.phrases)):
            phrase, before = self.phrases[later], self.phrases[later - 1]
            if phrase.joint not in ("nothing", "comma", "and", "topic", "comma and"):
                break
            if phrase.category == "verb":
                return f"{phrase.sort} after {phrase.joint}" if phrase.joint != "nothing" else phrase.sort
            if phrase.category == "noun" and not (before.takes_ground and phrase.joint == "nothing"):
                return f"{phrase.manner} after {phrase.joint}"
        return "nothing"

    def _noun(self, state: Attachment, at: int) -> Iterator[tuple[Arc, Features]]:
        noun, before = self.phrases[at], self.phrases[at - 1] if at else None
        awaited: Features = ()
        if before and (before.takes_ground and before.category in ("place", "verb")):
            yield self._argument(state, at)
            awaited = (f"passes {before.category} after {noun.joint}", f"passes {before.sort} as {noun.sort}")
        fronted = self._fronted(state, at)
        said = (f"{self.mode} subject after {noun.joint}", f"subject {noun.manner} before {self.ahead[at]}")
        later = (f"later {self.genre} subject", f"later subject after {noun.joint}") if state.open_nouns else ()
        later = (
            (f"fronted subject after {noun.joint}", f"fronted subject before {self.ahead[at]}") if fronted else later
        )
        yield Arc("subject", -1, "subject", state.pending), awaited + fronted + said + later
        for depth, head in enumerate(reversed(state.open_nouns)):
            if noun.is_listed:
                yield self._conjunct(state, at, head, awaited + fronted + ("reaches back",) * depth)
            if depth < 2 and noun.joint in _APPOSING and noun.manner != "hole":
                yield Arc("apposed", head, "apposed"), awaited + self._apposed(state, at, head)

    def _argument(self, state: Attachment, at: int) -> tuple[Arc, Features]:
        noun, before, arc = self.phrases[at], self.phrases[at - 1], state.arcs[-1]
        figure = self.phrases[arc.head].sort if arc.head >= 0 else "nothing"
        features: Features = (
            f"{before.category} takes a noun after {noun.joint}",
            f"{figure} {before.sort} {noun.sort}",
            f"{before.sort} takes {noun.manner} {noun.sort}",
            f"{figure} {before.sort} {noun.sort} before {self.ahead[at]}",
        )
        if before.category == "place":
            return Arc("ground", at - 1, "ground"), features
        features += (f"{before.manner} verb, then {self._manner_of_next(at)}",)
        return Arc("complement", at - 1, "complement", state.pending), features + self._fronted(state, at)

    def _fronted(self, state: Attachment, at: int) -> Features:
        """How well the places that wait for a figure suit this noun."""
        features = []
        for place in state.pending:
            has_ground = place + 1 < at and state.arcs[place + 1].role == "ground"
            ground = self.phrases[place + 1].sort if has_ground else "nothing"
            features.append(f"{self.phrases[at].sort} {self.phrases[place].sort} {ground}")
        return (*features, f"fronted before {self.phrases[at].manner}") if features else ()

    def _conjunct(self, state: Attachment, at: int, head: int, more: Features) -> tuple[Arc, Features]:
        noun, first, function = self.phrases[at], self.phrases[head], state.arcs[head].function
        features = (
            f"joins {function} after {noun.joint}",
            f"joins {function} {'at once' if head == at - 1 else 'later'}",
            f"joins {function} as {noun.manner} before {self.ahead[at]}",
            f"{noun.manner} joins {first.manner} {function}",
            f"{noun.sort} joins {first.sort}",
            f"{self.mode} joins {function} after {noun.joint}",
            *["joins after the list's end"] * (state.arcs[head].role == "conjunct" and first.joint != "comma"),
            *["place fronted to a ground"] * (function == "ground" and bool(state.pending) and head > state.pending[0]),
        )
        is_own_ground = function == "ground" and bool(state.pending) and head > state.pending[-1]
        if is_own_ground:  # "Bên trái X và Y là Z"
            return Arc("conjunct", head, function), features[:-1] + tuple(f for f in more if f == "reaches back")
        return Arc("conjunct", head, function, state.pending), features + more

    def _apposed(self, state: Attachment, at: int, head: int) -> Features:
        noun, first = self.phrases[at], self.phrases[head]
        return (
            f"apposed after {noun.joint}",
            f"apposed {'at once' if head == at - 1 else 'later'}",
            f"{noun.sort} apposed to {first.sort} after {noun.joint}",
            f"{noun.manner} {noun.sort} apposed to {first.manner} {first.sort}",
            f"apposed to {state.arcs[head].function} before {self.ahead[at]}",
            *["apposed before a figure"] * bool(state.pending),
        )

    def _predicate(self, state: Attachment, at: int) -> Iterator[tuple[Arc, Features]]:
        said = self.phrases[at]
        for depth, head in enumerate(reversed(state.open_nouns)):
            features = self._said_of(state, at, head) + ("reaches back",) * max(depth - 1, 0)
            if state.arcs[head].role != "conjunct":
                yield Arc("figure", head), features
                continue
            function = state.arcs[head].function
            first = state.arcs[head].head
            is_mixed = any(arc.head == first and not arc.function for arc in state.arcs[first:])
            for role in ("figure", "list"):
                scope = f"{role} of {function}s"
                more = (
                    scope,
                    f"{scope} is {said.sort}",
                    f"{role} after {said.joint}",
                    *[f"{role} of unlike"] * is_mixed,
                )
                yield Arc(role, head), features + more
        opening = "later" if state.open_nouns and not state.pending else "first"
        if said.category == "verb":
            waiting = "fronted" if state.pending else opening
            yield Arc("none"), (f"{waiting} {said.manner} {said.sort} alone", f"{waiting} verb after {said.joint}")
            return
        yield Arc("none"), (f"{opening} {said.category} alone",)
        after = at + (at + 1 < len(self.phrases) and self.ahead[at] == "noun")
        fronted = f"{'again' if state.pending else opening} fronted"
        ahead = f"{fronted} {said.category if after > at else 'groundless'} before {self.ahead[after]}"
        more = (f"{fronted} towards {self.towards[at]}", f"{fronted} {said.manner} {said.category}")
        more += (f"{fronted} on {self.phrases[after].manner}", f"{fronted} on a noun after {said.joint}") * (after > at)
        yield Arc("forward"), (f"{fronted} after {said.joint}", f"{fronted} {said.sort}", ahead, *more)

    def _said_of(self, state: Attachment, at: int, head: int) -> Features:
        said, noun, function = self.phrases[at], self.phrases[head], state.arcs[head].function
        reach = "adjacent" if head == at - 1 else "continued" if head == state.figure else "resumed"
        aside = self._aside(state, at, head)
        is_new = all(arc.head != head or arc.function for arc in state.arcs[head + 1 :])
        return (
            f"{reach} after {said.joint}",
            f"{reach} {function} after {said.joint}",
            f"{self.genre} {reach} {function} after {said.joint}",
            f"{reach} {function} {said.category} after {said.joint}",
            f"{reach} {function} {noun.manner}",
            f"{reach} {function} is {said.sort}",
            f"{reach} {noun.manner} {function} after {said.joint}",
            f"{self.genre} {reach} {function} {said.manner} {said.category}",
            f"{self.mode} {function} {said.manner} {said.category}",
            f"{noun.sort} is {said.sort}",
            f"{self.genre} {reach} {noun.sort} {function} is {said.sort}",
            f"{noun.manner} is {said.sort}",
            *[f"{reach} {function} on a pronoun after {said.joint}"] * self._has_pronoun(at),
            *[f"{reach} {function} towards {self.towards[at]}"] * (said.category == "place"),
            *[f"{reach} {function} is {said.sort} again"] * (said.sort == "is" and not is_new),
            *[f"{self.genre} asserts again after {said.joint}"]
            * (said.manner == "asserted" and self._is_asserted(state, head)),
            *[f"{reach} everyday {self.genre} object is {said.sort}"] * noun.is_everyday,
            *[f"{reach} {function} after a denial"] * ("that" in said.joint and self.phrases[max(at - 2, 0)].is_denied),
            *[f"{reach} {function} denies after that"] * ("that" in said.joint and said.is_denied),
            *[f"{noun.manner} {function} before each"] * (said.joint == "each"),
            *[f"{reach} {function} after a closed clause"] * self.phrases[at - 1].ends_clause,
            *[f"{reach} {function} is groundless"] * (said.sort == "relation" and self.ahead[at] != "noun"),
            *[f"{said.category} after an aside is of {aside}"] * bool(aside),
            *[f"first said of {function}"] * (is_new and reach != "adjacent"),
            *[f"{said.category} before a figure"] * bool(state.pending),
            *["passes a subject"] * any(state.arcs[k].function == "subject" for k in state.open_nouns if k > head),
        )

    def _aside(self, state: Attachment, at: int, head: int) -> str:
        """ "Khối B, với A ở bên phải, có ...": after the second comma, the sentence returns to its subject."""
        if not self.phrases[at].follows_comma or self.phrases[at].joint in ("comma and", "contrast", "comma that"):
            return ""
        subjects = (noun for noun in state.open_nouns if state.arcs[noun].function == "subject" and noun + 1 < at)
        subject = next((noun for noun in subjects if self.phrases[noun + 1].follows_comma), None)
        said = (self.phrases[k] for k, arc in enumerate(state.arcs) if arc.head == subject)
        if subject is None or any(phrase.sort == "has" and phrase.manner != "with" for phrase in said):
            return ""
        return "its subject" if head == subject or state.arcs[head][:2] == ("apposed", subject) else "another noun"

    def _is_asserted(self, state: Attachment, head: int) -> bool:
        return any(arc.head == head and self.phrases[at].manner == "asserted" for at, arc in enumerate(state.arcs))

    def _manner_of_next(self, at: int) -> str:
        if self.ahead[at] != "place":
            return "no place"
        return "a grounded place" if self.ahead[at + 1] == "noun" and not self._has_pronoun(at + 1) else "a loose place"

    def _has_pronoun(self, at: int) -> bool:
        return self.ahead[at] == "noun" and self.phrases[at + 1].manner == "pronoun" and self.phrases[at].takes_ground

    def _loose_ends(self, state: Attachment) -> Iterator[str]:
        yield from ["place without a figure"] * len(state.pending)
        heads = {arc.head for arc in state.arcs}
        joined = {arc.head for arc in state.arcs if arc.role == "conjunct"}
        subjects = 0
        for at, (phrase, arc) in enumerate(zip(self.phrases, state.arcs, strict=True)):
            subjects += arc.role == "subject" and phrase.manner not in ("pronoun", "pointed", "vague")
            if arc.role == "conjunct" and phrase.joint == "comma" and at not in joined:
                yield f"{arc.function} list ends after a comma"
            is_single = phrase.manner in ("definite", "indefinite", "name") and at not in joined
            if arc.role == "ground" and self.phrases[at - 1].sort == "middle" and is_single:
                yield "between one"
            if phrase.manner == "placed" and at + 1 < len(self.phrases):
                yield f"placed noun before {self.phrases[at + 1].joint} {self.phrases[at + 1].category}"
            if at in heads or arc.fronted:
                continue
            if arc.function == "subject":
                yield f"silent {self.genre} subject"
                yield f"silent {self.mode} subject {phrase.manner}"
                yield f"silent {self.genre} {phrase.sort} after {phrase.joint}"
            elif phrase.takes_ground:
                figure = self.phrases[arc.head].sort if arc.head >= 0 else "nothing"
                yield f"{phrase.sort} without a noun"
                yield f"{figure} {phrase.sort} nothing"
                if (
                    phrase.sort == "relation"
                    and self.phrases[at + 1 : at + 2]
                    and self.phrases[at + 1].sort == "relation"
                ):
                    yield f"relations cut apart at {self.phrases[at + 1].joint}"
        yield f"{self.mode} with {min(subjects, 3)} subjects"


@lru_cache(maxsize=4_000)
def attachments(phrases: tuple[Phrase, ...], mode: str, effort: int) -> list[Attachment]:
    return Attacher(phrases, mode, effort).best()
