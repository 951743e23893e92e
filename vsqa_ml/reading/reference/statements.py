"""What a link whose nouns are resolved says, and of which things."""

from itertools import pairwise

from vsqa_ml.reading.meaning import Link, Parse, Place, converse
from vsqa_ml.reading.reference import revision
from vsqa_ml.reading.reference.assertion import Asserter
from vsqa_ml.reading.reference.discourse import Discourse, Entities, Statement, fits
from vsqa_ml.reading.reference.positions import rivals_of
from vsqa_ml.reading.scene import OPPOSITE


def assert_link(state: Discourse, link: Link, parse: Parse) -> None:
    place, (figures, grounds) = link.place, _ends(state, link)
    if place.form == "except":
        _take_out(state, link, figures, grounds)
        return
    if _selects(link, parse):
        state.found[link.figures[0]] = tuple(index for index in figures if _is_known(state, place, index, grounds))
        return
    if place.form == "has" and place.negated:
        state.may_be_empty |= {*figures}
    elif place.form == "is" and place.negated and len(figures) == len(link.grounds) == 1:
        revision.deny_of_rival(state, figures[0], parse.nouns[link.grounds[0]])
    elif place.form == "is" and link.figures and grounds and not figures and not place.negated:
        _catch_up(state, link, parse)
    statements = _statements(state, link, parse, figures, grounds)
    if place.form in ("relation", "edge") and not place.negated:
        statements += _excepted(state, link, parse) + _excluded(state, link, parse)
    features = [feature for said in statements for feature in Asserter(state, link, parse).run(said)]
    state.note(tuple(dict.fromkeys(features)))


def _ends(state: Discourse, link: Link) -> tuple[Entities, Entities]:
    """Its figures and grounds. A place without a figure goes on about the topic."""
    place, grounds = link.place, state.of(link.grounds)
    if link.figures or place.form in ("has", "is", "inside"):
        return state.of(link.figures), grounds
    if place.form == "swap" and len(grounds) == 2:  # "đổi chỗ X và Y"
        return grounds, ()
    state.heading = place.relations[0] if place.form == "order" else state.heading
    return (state.focus,) if place.form == "arrangement" and state.focus >= 0 else state.topic(grounds), grounds


def _take_out(state: Discourse, link: Link, whole: Entities, exceptions: Entities) -> None:
    state.may_be_empty |= {*exceptions}
    state.note(("exception outside its set",) * bool(set(exceptions) - set(whole)))
    for at in link.figures:
        state.found[at] = tuple(index for index in state.found.get(at, ()) if index not in exceptions)


def _statements(state: Discourse, link: Link, parse: Parse, figures: Entities, grounds: Entities) -> list[Statement]:
    place, sentence = link.place, state.sentence
    if place.form == "relation" and any(why == "agent" and state.of(at) == grounds for why, at in link.antecedents):
        place = converse(place)  # "bị chạm, ở bên trái, bởi X"
    if place.form in ("likewise", "reverse"):
        known = len(state.entities)
        statements = revision.repeated(state, place, figures, grounds)
        effect = "makes objects" if len(state.entities) > known else "repeats" if statements else "is idle"
        state.note((f"{place.form} {effect}",))
        return statements
    if link.grounds == (link.at,) and "apposed" not in link.marks:
        _note_default(state, link, parse)
        return [Statement(place, figures or state.topic(), (), sentence, parse.nouns[link.at])]
    if "respectively" in link.marks and len(figures) == len(grounds) and place.form == "relation":
        return [Statement(place, (a,), (b,), sentence) for a, b in zip(figures, grounds, strict=True)]
    if _is_chain(link, parse) and len(grounds) == 1:
        return [Statement(place, (b,), (a,), sentence) for a, b in pairwise((*grounds, *figures))]
    if place.form == "edge" and len(place.relations) == len(figures) > 1 and _is_shared_out(place, parse):
        sides = zip(place.relations, figures, strict=True)
        return [Statement(place._replace(relations=(side,)), (own,), grounds, sentence) for side, own in sides]
    return [Statement(place, _own_share(figures, link, parse), grounds, sentence)]


def _selects(link: Link, parse: Parse) -> bool:
    """ "Mọi hình chạm X đều màu đen" is about those that touch X, and makes none do so."""
    is_place = link.place.form == "edge" or (link.place.form == "relation" and "mutual" not in link.place.marks)
    is_spelled = all(parse.nouns[at].anaphor != "zero" for at in link.grounds) and not link.place.negated
    is_general = "restrictive" in link.marks and parse.nouns[link.figures[0]].quantifier == "all"
    is_general &= all(each.place.form != "except" for each in parse.links)
    return is_place and is_spelled and is_general and (link.place.form == "edge" or bool(link.grounds))


def _is_known(state: Discourse, place: Place, index: int, grounds: Entities) -> bool:
    if place.form == "edge":
        edges = {fact.relation for fact in state.facts if fact.subject == index and not fact.negated}
        return all(any(edge.startswith(f"edge {side}".strip()) for edge in edges) for side in place.relations or [""])
    return any(all(state.knows(way, index, anchor) for way in place.relations) for anchor in grounds)


def _is_chain(link: Link, parse: Parse) -> bool:
    """ "Phía trên nó lần lượt là X và Y", "... là X, rồi đến Y": each lies that way from the one before."""
    is_listed = (
        "fronted" in link.marks and len(link.figures) > 1 and not OPPOSITE.keys().isdisjoint(link.place.relations)
    )
    joints = parse.joints[link.at + 1 : link.figures[-1] + 1] if is_listed and link.place.form == "relation" else ()
    is_alone = sum("fronted" in each.marks and each.figures == link.figures for each in parse.links) == 1
    return is_alone and any(not joint.isdisjoint({"respectively", "next"}) for joint in joints)


def _is_shared_out(place: Place, parse: Parse) -> bool:
    return any("respectively" in joint for joint in parse.joints) or OPPOSITE[place.relations[0]] in place.relations


def _own_share(figures: Entities, link: Link, parse: Parse) -> Entities:
    """ "hai hình lần lượt ở bên trái và bên phải nó": one place each."""
    series = [each.at for each in parse.links if each.figures == link.figures and each.place.form == link.place.form]
    is_shared = len(series) == len(figures) > 1 and any("respectively" in joint for joint in parse.joints)
    return (
        (figures[series.index(link.at)],) if is_shared and link.at in series and link.place.form != "has" else figures
    )


def _catch_up(state: Discourse, link: Link, parse: Parse) -> None:
    """In "từ trái sang phải, các khối là A và B", only the complement tells what the subject means."""
    state.found[link.figures[0]] = state.of(link.grounds)
    for earlier in parse.links[: parse.links.index(link)] if link in parse.links else ():
        if earlier.figures == link.figures and earlier.place.form != "is":
            assert_link(state, earlier, parse)


def _note_default(state: Discourse, link: Link, parse: Parse) -> None:
    """ "Các vật trong C đều màu đen" holds for objects that are listed later too."""
    traits = parse.nouns[link.at]
    for noun in (parse.nouns[at] for at in link.figures):
        is_general = noun.quantifier in ("all", "plural") and noun.head == "thing" and not state.of(link.figures)
        if is_general and not traits.variants and "denied" not in traits.marks:
            state.defaults += ((state.focus, noun.with_traits_of(traits)),)


def _excepted(state: Discourse, link: Link, parse: Parse) -> list[Statement]:
    """What is said of all but X is denied of X."""
    exceptions = [each for each in parse.links if each.place.form == "except" and each.figures == link.figures]
    denial = link.place._replace(negated=True)
    return [Statement(denial, state.of(each.grounds), state.of(link.grounds), state.sentence) for each in exceptions]


def _excluded(state: Discourse, link: Link, parse: Parse) -> list[Statement]:
    """What is said of only X is denied of the rest of its block."""
    figures, grounds = state.of(link.figures), state.of(link.grounds)
    marks = [parse.nouns[at].marks for at in link.figures]
    marks += [each.place.marks for each in parse.links if not each.figures and each.grounds == link.figures]
    if not figures or not any("only" in each for each in marks):
        return []
    if "restrictive" in link.marks and state.entities[figures[0]].sentence == state.sentence:
        return []  # "chỉ có một X ở trên Y" tells what there is
    noun = parse.nouns[link.figures[0]]
    rest = [index for index in rivals_of(state, figures[0]) if index not in figures + grounds]
    alike = tuple(index for index in rest if not noun.number or fits(state.entities[index], noun))
    return [Statement(link.place._replace(negated=True), alike, grounds, state.sentence)]
