"""What a noun is in its clause: a subject, an item of a list, a further anchor, or a restatement."""

from vsqa_ml.reading.clauses.links import Link, Linker
from vsqa_ml.reading.clauses.lists import add_item, continues_list, open_list
from vsqa_ml.reading.phrases.nouns import Noun
from vsqa_ml.reading.phrases.places import Place


def link_noun(linker: Linker, noun: Noun, at: int) -> None:
    linker.found.nouns.append(noun)
    if linker.joiner == "list":
        add_item(linker, noun)
    elif noun.is_adjective and linker.tail and _closes_description(linker, at):
        described = linker.subjects if linker.tail[-1] in linker.subjects else linker.tail  # "cái ở trên màu đen"
        linker.found.links.append(Link(described, Place("is", at=noun.at), [noun]))
    elif linker.asking and _is_gapped_relative(linker, at):
        holders, linker.joiner = linker.tail[-1:], ""
        open_list(linker, "have", at)
        assert linker.listing is not None
        linker.listing.subjects = holders
        add_item(linker, noun)
    elif _is_appositive(linker, noun, at):
        linker.found.links.append(Link(linker.tail[-1:], Place("is"), [noun]))
    elif any(not link.subjects for link in linker.fronted) and not _continues_anchors(linker, noun, at):
        _start_subjects(linker, noun)
    elif linker.role == "subject" and not linker.predicated and linker.joiner in ("and", "comma", "or"):
        is_closed = linker.joiner == "comma" and (linker.subjects[0].is_plural or linker.kinds[max(at - 3, 0)] == "and")
        is_closed |= noun.is_pronoun
        is_closed |= bool(noun.name) and any(noun.name == other.name for other in linker.subjects)
        is_member = linker.joiner == "comma" and not (noun.is_block or linker.subjects[-1].shape or linker.asking)
        if noun.is_block != linker.subjects[0].is_block or is_closed or (is_member and linker.kinds[at + 1] == "place"):
            _start_subjects(linker, noun)  # "Khối A, hình tròn ..."; "Hai hình tròn, một cái ..."
        else:
            linker.subjects.append(noun)
            linker.tail = linker.subjects
    elif _joins_placed_subjects(linker, at):
        linker.subjects = [*linker.subjects, noun]
        linker.found.topics.append([noun])
        linker.tail, linker.role = [noun], "subject"
    elif _continues_anchors(linker, noun, at) and linker.last:
        linker.last.anchors.append(noun)
        linker.last.either |= linker.joiner == "or"
        linker.tail = [noun]
    elif linker.listing and linker.joiner in ("and", "comma", "or") and continues_list(linker, noun, at):
        linker.listing.either |= linker.joiner == "or"
        add_item(linker, noun)
    else:
        linker.new_clause()
        _start_subjects(linker, noun)


def _joins_placed_subjects(linker: Linker, at: int) -> bool:
    """ "hình trên cùng và hình dưới cùng đều màu xanh"."""
    if linker.role != "placed" or linker.joiner != "and" or linker.listing or linker.kinds[at - 2] != "place":
        return False
    is_bare = not any(noun.has_traits or noun.is_block for noun in (*linker.subjects, linker.found.nouns[-1]))
    return is_bare and linker.kinds[at + 1] == "place" and linker.kinds[at + 2] != "end"


def _closes_description(linker: Linker, at: int) -> bool:
    after_place = linker.role == "placed" or (linker.role == "anchor" and linker.found.nouns[-2].is_pronoun)
    return after_place and (not linker.joiner or (linker.joiner == "comma" and linker.kinds[at + 1] != "place"))


def _is_gapped_relative(linker: Linker, at: int) -> bool:
    """ "hình vuông mà hình tròn chạm vào", "hình vuông được hình tròn chạm vào"."""
    follows_noun = linker.joiner == "that" or (not linker.joiner and linker.kinds[at - 1] == "noun")
    return bool(linker.tail) and follows_noun and not linker.tail[-1].is_block and linker.kinds[at + 1] == "place"


def _is_appositive(linker: Linker, noun: Noun, at: int) -> bool:
    """ "vật còn lại, một hình tròn nhỏ"."""
    if linker.joiner != "comma" or not linker.tail or not noun.shape or noun.number > 1 or linker.asking:
        return False
    last = linker.tail[-1]
    is_vague = not (last.shape or last.is_block or last.is_plural) and bool(last.other or last.ordinal)
    return is_vague and last is linker.found.nouns[-2] and linker.kinds[at + 1] in ("end", "comma", "stop")


def _start_subjects(linker: Linker, noun: Noun) -> None:
    linker.subjects = linker.listed = linker.tail = [noun]
    linker.found.topics.append(linker.subjects)
    for link in linker.fronted:
        link.subjects = link.subjects or linker.subjects
    linker.role, linker.predicated, linker.last = "subject", False, None


def _continues_anchors(linker: Linker, noun: Noun, at: int) -> bool:
    """ "ở trên X và Y" has two anchors; in "ở trên X và Y ở dưới Z", Y starts a clause."""
    last = linker.last
    if linker.role != "anchor" or not last or not last.anchors or linker.joiner not in ("and", "comma", "or"):
        return False
    if noun.is_block != last.anchors[0].is_block:
        return False
    if last.place.form == "middle" and len(last.anchors) == 1 and not last.anchors[0].is_plural:
        return True
    if any(not link.subjects for link in linker.fronted):
        return linker.joiner != "comma" or linker.kinds[at + 1] in ("and", "comma")
    if linker.predicate_follows(at):
        if linker.asking:
            return not (linker.listing and noun.number)
        return linker.joiner == "and" and linker.kinds[at + 1] == "place" and linker.doubts.other_way()
    if linker.listing and noun.number and not noun.is_block and last.anchors[0].quantifier != "whole":
        return linker.doubts.other_way()  # "có X ở trên Y và một Z": Z is more likely a further item
    return True
