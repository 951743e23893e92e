"""What the clause stage builds, and its state on the way through a sentence."""

from dataclasses import dataclass, field

from vsqa_ml.reading.phrases.nouns import Noun
from vsqa_ml.reading.phrases.places import Place
from vsqa_ml.reading.phrases.sequence import Phrase
from vsqa_ml.reading.scene import Doubts
from vsqa_ml.reading.words.tokens import END

JOINERS = ("and", "comma", "or", "contrast")


_PREDICATES = ("place", "have", "is", "each", "topic", "not", "respectively", "empty", "only")


ADVERBS = ("not", "each", "only", "respectively")


@dataclass(slots=True, eq=False)
class Link:
    """`subjects` stand in `place` to `anchors`. Either list is empty where the sentence leaves it unsaid."""

    subjects: list[Noun]
    place: Place
    anchors: list[Noun] = field(default_factory=list)
    fronted: bool = False
    adverbs: frozenset[str] = frozenset()  # "đều", "chỉ", "lần lượt"
    either: bool = False  # the anchors are joined by "hoặc"
    outer: "Link | None" = None  # the link whose subject this one might belong to instead


@dataclass(slots=True)
class Clauses:
    nouns: list[Noun] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    topics: list[list[Noun]] = field(default_factory=list)  # each clause's subjects, or what it says there is
    has_exception: bool = False  # "tất cả đều màu xanh, trừ ..."


class Linker:
    def __init__(self, phrases: list[Phrase], doubts: Doubts, asking: bool) -> None:
        self.phrases = phrases
        self.kinds = [phrase.kind for phrase in phrases] + [END.kind] * 4
        self.doubts, self.asking = doubts, asking
        self.found = Clauses()
        self.joiner = ""  # what stands between the last noun or place and here
        self.adverbs: set[str] = set()
        self.new_clause()

    def new_clause(self) -> None:
        self.subjects: list[Noun] = []
        self.listed: list[Noun] = []  # the list that a further noun would join
        self.tail: list[Noun] = []  # what a predicate straight after would describe
        self.fronted: list[Link] = []  # places that wait for their subject
        self.listing: Link | None = None  # the "có" or "là" whose list is under way
        self.last: Link | None = None
        self.role = ""  # of the last noun: subject, item or anchor
        self.predicated = False

    def next_noun(self, at: int) -> Noun:
        return next(phrase for phrase in self.phrases[at:] if isinstance(phrase, Noun))

    def next_kind(self, at: int) -> str:
        while self.kinds[at] in ADVERBS:
            at += 1
        return self.kinds[at]

    def predicate_follows(self, at: int) -> bool:
        """Whether the noun at `at`, or after a comma the list that it starts, is the subject of what follows."""
        noun = self.phrases[at]
        if isinstance(noun, Noun) and noun.predicated and not noun.number and not self.asking:
            return True
        at += 1
        while self.joiner == "comma" and self.kinds[at] == "and" and self.kinds[at + 1] == "noun":
            at += 2
        following = self.phrases[at] if at < len(self.phrases) else END
        if isinstance(following, Place) and following.form == "inside":
            return self.kinds[at + 2] in _PREDICATES
        return following.kind in _PREDICATES
