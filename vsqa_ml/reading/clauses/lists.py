""" "có" and "là": who has or is, and how far the list after them runs."""

from vsqa_ml.reading.clauses.links import JOINERS, Link, Linker
from vsqa_ml.reading.phrases.nouns import Noun
from vsqa_ml.reading.phrases.places import Place

_AND_ALSO = ["and", "comma", "comma"]


def adds_anchor(linker: Linker, at: int) -> bool:
    """ "X ở dưới Y và ngoài ra, có một Z": translated text says "and also a Z" this way."""
    is_added = linker.role == "anchor" and not linker.listing and linker.kinds[max(at - 3, 0) : at] == _AND_ALSO
    return is_added and linker.kinds[at + 2] != "place" and not linker.doubts.other_way()


def only_traits_follow(linker: Linker, at: int) -> bool:
    """ "có màu vàng" describes; "có hình vàng" lists."""
    noun = linker.next_noun(at)
    return bool(linker.subjects) and noun.is_adjective and not (linker.asking and linker.subjects[0].is_block)


def open_list(linker: Linker, verb: str, at: int) -> None:
    """ "Khối A có ...", "Bên trái nó là ...", "Hình thứ hai là ...", "Có ..."."""
    presents = verb == "is" and _presents(linker, at)
    if presents:
        linker.found.nouns.pop()
        linker.found.topics.pop().clear()  # the places in front of it wait for a subject again
    waiting = [link for link in linker.fronted if not link.subjects]
    negated = "not" in linker.adverbs
    if waiting or presents:
        holders: list[Noun] = []
    elif verb == "is":
        holders = linker.tail if linker.role == "item" or linker.joiner == "comma" else linker.subjects
        holders = linker.listed if linker.role == "item" and "each" in linker.adverbs else holders
    else:
        holders = _holders(linker, verb)
    first = linker.next_noun(at)
    lists_members = bool(holders) and (holders[0].arrangement or (holders[0].number > 1 and first.number == 1))
    form = "is" if verb == "is" and holders and not lists_members else "has"  # "Hai vật đó là một X và một Y" lists
    link = Link(list(holders), Place(form, negated=negated), adverbs=frozenset(linker.adverbs))
    linker.found.links.append(link)
    linker.fronted, linker.listing, linker.listed, linker.joiner = waiting, link, link.anchors, "list"


def _presents(linker: Linker, at: int) -> bool:
    """ "Đó là một ... và một ..." lists like "có"."""
    first = linker.next_noun(at)
    lists = bool(linker.subjects) and linker.subjects[0].is_plural and bool(first.number and first.shape)
    is_bare = linker.subjects == linker.found.nouns[-1:] and not linker.predicated and linker.role == "subject"
    return not linker.asking and is_bare and (linker.subjects[0].is_pronoun and (linker.subjects[0].pointer or lists))


def _holders(linker: Linker, verb: str) -> list[Noun]:
    if linker.tail and linker.tail[-1].arrangement and not linker.joiner:
        return linker.tail[-1:]
    if linker.asking and linker.tail and linker.joiner in ("", "that", "topic"):
        latest = linker.found.nouns[-1]  # "hình tròn trong khối có hình vuông"
        return [latest] if latest.is_block and not latest.name else linker.tail
    if linker.joiner in JOINERS and linker.listing and linker.listing.subjects and linker.listing.place.form == "has":
        return linker.listing.subjects
    if linker.role == "item" and linker.tail[-1].is_block:
        return linker.tail[-1:]
    if linker.role == "anchor" and linker.tail and linker.tail[-1].is_block and linker.joiner in ("", "that"):
        if linker.joiner == "that" or linker.doubts.other_way():
            return linker.tail[-1:]
    blocks = [noun for noun in linker.subjects if noun.is_block or noun.is_pronoun or noun.arrangement]
    return blocks or (linker.subjects if verb == "have" and not linker.joiner else [])


def add_item(linker: Linker, noun: Noun) -> None:
    assert linker.listing is not None
    first = not linker.listing.anchors
    linker.listing.anchors.append(noun)
    for link in linker.fronted:
        if first or link.place.form == "inside" or linker.role == "item":
            link.subjects = [*link.subjects, noun]
    if linker.listing.place.form == "has":
        linker.found.topics.append([noun])
    if linker.listing.place.form == "has" and not (linker.asking and linker.listing.subjects):
        linker.subjects = [noun]
    linker.listed, linker.tail, linker.role, linker.last = linker.listing.anchors, [noun], "item", None


def continues_list(linker: Linker, noun: Noun, at: int) -> bool:
    """ "có X và Y" goes on; "có X, khối B có ..." and "là X, cái kia là ..." do not."""
    assert linker.listing is not None
    if noun.is_block != linker.listing.anchors[0].is_block or linker.next_kind(at + 1) in ("have", "is"):
        return False
    if (
        linker.listing.place.form == "is"
        and noun.number
        and not linker.listing.anchors[0].number
        and linker.joiner == "comma"
    ):
        return False  # "đều nhỏ, một màu xanh, ..."
    if not linker.asking and (noun.quantifier in ("all", "whole") or noun.pointer or noun.part or noun.pronoun):
        return False
    if not linker.predicate_follows(at):
        return True
    if noun.number > 1 and not noun.has_traits and not noun.is_block and not linker.asking:
        return False  # "..., hai hình chạm nhau" sums up
    return linker.listing.place.form == "has" and (linker.asking or (bool(noun.number) and not noun.is_block))
