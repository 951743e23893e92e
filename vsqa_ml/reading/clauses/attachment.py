"""Which noun a place is said of: one before it, or (a fronted place) one still to come."""

from vsqa_ml.reading.clauses.links import JOINERS, Link, Linker
from vsqa_ml.reading.phrases.nouns import Noun
from vsqa_ml.reading.phrases.places import Place
from vsqa_ml.reading.words.tokens import END


def is_fronted(linker: Linker, at: int, anchor: Noun | None) -> bool:
    """After a joiner, a place opens a clause if "có" or "là" follows it: "..., bên trái nó là ..."."""
    end = at + 1
    while linker.kinds[end] in ("noun", "and") or (linker.kinds[end] == "place" and linker.kinds[end - 1] != "comma"):
        end += 1
    place, following = linker.phrases[at], linker.phrases[min(at + 1, len(linker.phrases) - 1)]
    is_bare = linker.subjects == [Noun(linker.subjects[0].at, linker.subjects[0].head)]
    if is_bare and not linker.subjects[0].is_block and all(link.place.form != "is" for link in linker.found.links):
        return False  # "Cái nằm trên X và chạm Y là ..."
    if not anchor and isinstance(following, Noun) and linker.fronted and linker.joiner != "and":
        return True  # "Đáy màu đen, giữa màu vàng"
    opens = isinstance(place, Place) and place.form in ("next", "order", "inside")
    if linker.asking or (anchor and anchor.is_block and linker.subjects[0].is_block and linker.kinds[end] != "is"):
        return False if linker.asking or linker.kinds[end] != "have" else _block_is_next(linker, end + 1)
    if opens and (not anchor or linker.kinds[at + 2] in ("noun", "comma")) and linker.joiner != "and":
        return linker.kinds[at + 1 + bool(anchor)] != "end" and not (anchor and linker.kinds[at + 3] == "place")
    if linker.kinds[at - 2 : at] == ["and", "comma"] and linker.kinds[end : end + 2] == ["comma", "noun"]:
        return True  # "một khối A và, ở trên nó, một khối B"
    while linker.kinds[end : end + 2] == ["comma", "place"] and linker.kinds[end + 2] != "is":  # ", rất gần, là"
        after = end + 2 + (linker.kinds[end + 2] == "noun")
        if linker.kinds[after] != "comma":
            break
        end = after
    end += linker.kinds[end] == "topic" or (linker.kinds[end] == "comma" and linker.kinds[end + 1] == "is")
    return linker.kinds[end] in ("have", "is") and linker.next_kind(end + 1) == "noun"


def _block_is_next(linker: Linker, at: int) -> bool:
    phrase = linker.phrases[at] if at < len(linker.phrases) else END
    return isinstance(phrase, Noun) and phrase.is_block


def describes_fronted_anchor(linker: Linker, place: Place, anchor: Noun | None) -> bool:
    """ "Trong B, nằm bên phải A, có ..."; "Phía trên hình tròn chạm đáy là ..."."""
    if not linker.last or not linker.last.anchors:
        return False
    if linker.last.anchors[-1].is_block:
        if not anchor and not linker.joiner and not linker.last.anchors[-1].name:
            return place.form in ("relation", "extreme", "middle")  # "Trong khối bên trái có ..."
        return place.form == "relation" and bool(anchor and anchor.is_block) and linker.joiner != "and"
    return linker.joiner in ("", "that") and not linker.last.anchors[-1].is_pronoun and place.form != "order"


def attach(linker: Linker, link: Link, anchor: Noun | None) -> None:
    """Choose the subject of a place that is not fronted."""
    place, last = link.place, linker.last
    plural = place.mutual or place.form in ("arrangement", "order") or link.adverbs & {"each", "respectively"}
    latest = linker.found.nouns[-1]
    is_unknown_block = latest.is_block and not (latest.name or latest.pointer or latest.ordinal or linker.joiner)
    compared = [old for old in linker.fronted if old.place.form == "relation" and not old.place.relations]
    if compared and not anchor and place.form == "relation":  # "So với X, Y ở bên trái"
        link.subjects, link.anchors = linker.tail, compared[-1].anchors
    elif is_unknown_block and place.form in ("extreme", "middle", "relation") and (not anchor or anchor.is_block):
        link.subjects = [latest]  # "trong khối ở giữa"
    elif place.form == "inside":
        placed = {noun for old in linker.found.links if old.place.form == "inside" for noun in old.subjects}
        in_list = linker.tail and linker.tail[-1] in linker.listed and not linker.joiner
        link.subjects = [noun for noun in (linker.listed if in_list else linker.tail) if noun not in placed]
    elif plural and linker.role == "item" and not linker.tail[-1].is_plural:
        link.subjects = list(linker.listed)
    elif plural and linker.role != "item" and link.adverbs:
        link.subjects = linker.subjects if not linker.asking or not linker.listing else linker.listing.anchors[-1:]
    elif linker.joiner in JOINERS or linker.joiner == "topic":
        link.subjects = _coordinated_subjects(linker)
    elif linker.role == "anchor" and last and linker.joiner != "that":
        link.subjects, link.outer = (last.subjects, None) if linker.doubts.other_way() else (linker.tail, last)
    elif (
        linker.asking or linker.joiner == "that" or (anchor and anchor.is_pronoun and linker.tail[-1].number)
    ) and not plural:
        link.subjects = linker.tail[-1:]
    else:
        link.subjects = linker.tail
    if "each" in link.adverbs and len(link.subjects) == 1 and not link.subjects[0].is_plural and not linker.asking:
        plurals = [noun for noun in linker.found.nouns if noun.is_plural and not noun.is_block]
        link.subjects = plurals[-1:] or link.subjects  # "Hai hình vuông, một xanh một vàng, đều ..."
    _mend_kinds(linker, link, anchor)


def _coordinated_subjects(linker: Linker) -> list[Noun]:
    """ "X ở trên Y và chạm Z": the subject of the predicate before; after a comma, the clause's."""
    nearest = linker.last.subjects if linker.last else linker.tail
    if linker.asking and linker.listing and linker.listing.anchors and linker.joiner == "contrast":
        return linker.listing.anchors[-1:]
    if linker.role == "item" or not linker.last or nearest == linker.subjects or (linker.asking and linker.listing):
        return nearest
    return nearest if (linker.joiner == "and") != linker.doubts.other_way() else linker.subjects


def _mend_kinds(linker: Linker, link: Link, anchor: Noun | None) -> None:
    """In "Khối A có X và nằm bên trái B", what lies beside a block is the block."""
    if link.place.form != "relation" or not anchor or not anchor.name or not link.subjects:
        return
    if not link.subjects[0].is_block and not link.subjects[0].is_pronoun and linker.joiner in JOINERS:
        holders = linker.listing.subjects if linker.listing else []
        link.subjects = [noun for noun in holders if noun.is_block and noun.name != anchor.name] or link.subjects
