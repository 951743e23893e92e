"""A place takes its anchor, and either joins the clause under way or opens a new one."""

from vsqa_ml.reading.clauses.attachment import attach, describes_fronted_anchor, is_fronted
from vsqa_ml.reading.clauses.links import JOINERS, Link, Linker
from vsqa_ml.reading.phrases.nouns import Noun
from vsqa_ml.reading.phrases.places import Place
from vsqa_ml.reading.scene import CONTRARY, DIRECTIONS, OPPOSITE
from vsqa_ml.reading.words.tokens import END

_NO_ANCHOR = ("order", "next", "arrangement", "level", "ends")


def _share_anchor(linker: Linker, link: Link, at: int) -> None:
    """ "B ở phía trên và C ở bên trái A": both are said of A."""
    if len(linker.found.links) < 2 or linker.kinds[max(at - 3, 0) : at] != ["place", "and", "noun"]:
        return
    earlier = linker.found.links[-2]
    names = {(noun.name, noun.shape, noun.colour, noun.size) for noun in earlier.subjects}
    anchor = link.anchors[0]
    if earlier.place.form == link.place.form == "relation" and not earlier.anchors and not earlier.place.mutual:
        if not anchor.is_pronoun and (anchor.name, anchor.shape, anchor.colour, anchor.size) not in names:
            earlier.anchors = link.anchors


def link_place(linker: Linker, place: Place, at: int) -> int:
    """Link a place and its first anchor; returns the position of the last phrase used."""
    following = linker.phrases[at + 1] if at + 1 < len(linker.phrases) else END
    anchor = following if isinstance(following, Noun) and _may_anchor(linker, following, place) else None
    if not anchor and _completes_last(linker, place, at):
        return at
    place = _against(linker, place, anchor) if anchor else place
    link = Link([], place, [anchor] if anchor else [], adverbs=frozenset(linker.adverbs))
    opens = linker.joiner in JOINERS or (linker.joiner == "that" and anchor and anchor.is_pronoun)
    if linker.subjects and opens and is_fronted(linker, at, anchor):
        linker.new_clause()
    if linker.subjects and not any(not waiting.subjects for waiting in linker.fronted):
        attach(linker, link, anchor)
    elif linker.last and describes_fronted_anchor(linker, place, anchor):
        link.subjects = linker.last.anchors[-1:]
    else:
        link.fronted = True
        linker.fronted.append(link)
    linker.found.links.append(link)
    if anchor:
        linker.found.nouns.append(anchor)
        _share_anchor(linker, link, at)
    elif not place.mutual:
        _borrow_anchor(linker, link)
    _move_on(linker, link, anchor)
    return at + bool(anchor)


def _against(linker: Linker, place: Place, anchor: Noun) -> Place:
    """The sense that a place has with this anchor."""
    of_block = bool(linker.tail) and linker.tail[-1].is_block
    is_whole = anchor.is_plural or anchor.head in ("picture", "arrangement") or (anchor.is_block and not of_block)
    if place.form == "extreme" and linker.tail and not is_whole:  # the translator's "ở trên cùng của X": on top of
        return place._replace(form="relation")
    if place.form == "relation" and "touching" in place.relations and anchor.is_block and linker.tail and not of_block:
        sides = tuple(relation for relation in place.relations if relation in DIRECTIONS)
        return place._replace(form="edge", relations=sides) if not linker.tail[-1].is_pronoun or sides else place
    return place


def _may_anchor(linker: Linker, noun: Noun, place: Place) -> bool:
    """Not in "cái ở trên màu đen" or "dưới cùng một hình vuông"; but terse "vàng ở trên đen" has an anchor."""
    if place.form in _NO_ANCHOR or place.mutual:
        return False
    if noun.is_adjective:
        return (
            place.form == "relation"
            and bool(linker.subjects)
            and linker.subjects[0].is_adjective
            and not linker.fronted
        )
    return (
        place.form != "extreme"
        or place.loose
        or noun.is_block
        or noun.is_plural
        or noun.head in ("picture", "arrangement")
    )


def _borrow_anchor(linker: Linker, link: Link) -> None:
    """ "X gần Z, còn Y thì xa": far from Z."""
    earlier = linker.found.links[-2] if len(linker.found.links) > 1 else link
    contrasts = any(CONTRARY.get(relation) in earlier.place.relations for relation in link.place.relations)
    is_parallel = link.subjects is linker.subjects and earlier.subjects is not linker.subjects and not earlier.fronted
    contrasts |= (
        bool(link.subjects)
        and link.subjects[0].is_block
        and link.subjects[0].name not in (a.name for a in earlier.anchors)
    )
    if contrasts and is_parallel and earlier.place.form == link.place.form == "relation" and not link.fronted:
        link.anchors = earlier.anchors


def _move_on(linker: Linker, link: Link, anchor: Noun | None) -> None:
    form = link.place.form
    if form == "inside" and not link.fronted:
        linker.predicated |= not link.place.loose and not linker.asking
        return  # "X trong A" is still the same noun
    if not anchor and linker.last and linker.last.place.form == "middle" and linker.last.anchors == link.subjects:
        return  # "giữa X ở bên trái và Y": the second end is still to come
    linker.last, linker.predicated = link, True
    if anchor and (link.fronted or not anchor.is_block or form in ("relation", "middle")):
        linker.role, linker.listed = "anchor", link.anchors
        is_aside = anchor.is_pronoun or (anchor.is_block and not any(noun.is_block for noun in link.subjects))
        linker.tail = link.subjects if is_aside and link.subjects else [anchor]
    else:
        linker.role, linker.tail = "placed", link.subjects


def _completes_last(linker: Linker, place: Place, at: int) -> bool:
    """A relation split around its anchor: "cách X khá xa", "xa X về bên phải", "ở trên X và rất gần"."""
    last = linker.last
    if not last or not last.anchors or place.form != "relation" or last.place.form != "relation" or place.mutual:
        return False
    directions = [relation for relation in place.relations if relation in DIRECTIONS]
    if directions and any(relation in DIRECTIONS for relation in last.place.relations):
        same_axis = any({way, OPPOSITE[way]} & set(last.place.relations) for way in directions)
        if same_axis or not linker.joiner or linker.kinds[at + 1] not in ("comma", "end", "and", "is", "stop"):
            return False
    if linker.joiner and last.subjects and linker.kinds[at + 1] in ("is", "have"):
        return False
    if place.negated != last.place.negated:
        linker.found.links.append(Link(last.subjects, place, last.anchors, last.fronted))
        linker.fronted += linker.found.links[-1:] if not last.subjects else []
    else:
        last.place = last.place._replace(relations=last.place.relations + place.relations)
    return True
