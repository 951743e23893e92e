"""Which noun each predicate speaks of. One left-to-right pass turns phrases into links."""

from vsqa_ml.reading.clauses.links import ADVERBS, Clauses, Linker
from vsqa_ml.reading.clauses.lists import adds_anchor, only_traits_follow, open_list
from vsqa_ml.reading.clauses.predicates import link_place
from vsqa_ml.reading.clauses.roles import link_noun
from vsqa_ml.reading.phrases.nouns import Noun
from vsqa_ml.reading.phrases.places import Place
from vsqa_ml.reading.phrases.sequence import Phrase
from vsqa_ml.reading.scene import Doubts


def link_phrases(phrases: list[Phrase], doubts: Doubts, asking: bool = False) -> Clauses:
    return _run(Linker(phrases, doubts, asking))


def _run(linker: Linker) -> Clauses:
    at = 0
    while at < len(linker.phrases):
        phrase = linker.phrases[at]
        if isinstance(phrase, Place):
            at = link_place(linker, phrase, at)
        elif isinstance(phrase, Noun) and _is_relative(linker, phrase, at):
            linker.joiner, at = "that", at + 1
            continue
        elif isinstance(phrase, Noun):
            link_noun(linker, phrase, at)
        else:
            _word(linker, phrase.kind, at)
        if phrase.kind in ("noun", "place"):
            linker.joiner, linker.adverbs = "", set()
        at += 1
    return linker.found


def _is_relative(linker: Linker, noun: Noun, at: int) -> bool:
    """The "cái" of "hình tròn, cái nằm trên X, ..." is a translator's "which"."""
    if linker.joiner == "comma" and linker.kinds[at + 1] == "that" and noun == Noun(noun.at, noun.head) and linker.tail:
        return True
    if linker.joiner != "comma" or len(linker.tail) != 1 or linker.tail[0].is_plural or linker.kinds[at + 1] != "place":
        return False
    is_open_subject = linker.role == "subject" and not linker.predicated and linker.tail[0].has_traits
    if is_open_subject or (linker.tail[0].name and linker.kinds[at + 2] == "noun"):  # "Trong B, khối nằm trên A, có"
        return noun == Noun(noun.at, noun.head) and noun.is_block == linker.tail[0].is_block
    return noun == Noun(noun.at, "classifier") and linker.kinds[at + 2] == "noun"


def _word(linker: Linker, kind: str, at: int) -> None:
    if kind in ADVERBS:
        linker.adverbs.add(kind)
    elif kind in ("stop", "except"):
        linker.found.has_exception |= kind == "except"
        linker.new_clause()
    elif kind in ("have", "is", "colon"):
        if kind == "have" and adds_anchor(linker, at):
            linker.joiner = "and"
        elif linker.next_kind(at + 1) == "noun":
            open_list(linker, "is" if kind == "have" and only_traits_follow(linker, at) else kind, at)
        elif kind == "colon":
            linker.joiner = "comma"
    elif not linker.joiner or kind in ("contrast", "or") or linker.joiner == "comma":
        linker.joiner = kind
