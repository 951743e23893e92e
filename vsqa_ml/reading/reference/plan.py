"""The order in which a parse's nouns are resolved and its links asserted, and what each noun's sentence tells of it."""

from typing import NamedTuple

from vsqa_ml.reading.meaning import INSIDE, Link, Noun, Parse, Place
from vsqa_ml.reading.reference.claims import claimed_links, doubted_phrases
from vsqa_ml.reading.scene import OPPOSITE


class Referring(NamedTuple):
    """A noun in its sentence."""

    at: int
    noun: Noun
    determiner: str
    role: str  # subject, introduced, ground or place (a block that things are said to be in)
    homes: tuple[int, ...]  # the nouns that hold it
    siblings: tuple[int, ...]  # its whole list
    link: Link | None  # the one whose ground it is
    sort: str  # what a noun without a head should be: block, object, or empty for either
    opposed: tuple[int, ...]  # the nouns that it is set against, and so differs from
    restriction: Place | None  # a place that may tell which one is meant
    is_paired: bool  # "một hình tròn ở mỗi bên" is two
    is_home: bool  # things are said to be in it, or on its edge
    is_linked: bool  # something spatial is said of it
    is_next: bool  # "tiếp theo là ..."
    is_empty: bool  # "khối A trống"
    is_assigned: bool  # its block is the news of its clause
    bearing: tuple[str, ...]  # the directions fronted to it without a ground: "Còn bên dưới, một hình tròn ..."


class Plan(NamedTuple):
    steps: tuple[Referring | Link, ...]
    is_correction: bool


def determiner_of(noun: Noun) -> str:
    if noun.name or noun.quantifier == "no":
        return "name" if noun.name else "no"
    if noun.anaphor in ("former", "latter") or noun.ordinal:
        return "ordinal" if noun.ordinal else "turn"
    if noun.part or (noun.other and not (noun.other == "extra" and noun.anaphor)):
        return noun.other or "part"
    if noun.anaphor:
        return noun.anaphor
    if noun.quantifier in ("all", "whole", "plural", "many", "any") or (noun.variants and not noun.number):
        return "all"
    if noun.number:
        return "numeral" if noun.number > 1 else "indefinite"
    return "definite" if noun.has_traits else "vague"


def plan_of(parse: Parse) -> Plan:
    doubted = doubted_phrases(parse)
    is_correction = any(not joint.isdisjoint({"correction", "move"}) for joint in parse.joints)
    links = claimed_links(parse, doubted, is_correction)
    said = {link.at for link in links if link.grounds == (link.at,) and "apposed" not in link.marks}
    nouns = {
        at: noun
        for at, noun in parse.nouns.items()
        if at not in said
        and (at % len(parse.joints[:-1]) not in doubted or (noun.has_traits and not noun.number and not noun.asked))
    }
    for link in links:
        noun = nouns.get(link.figures[0]) if "each" in link.marks and len(link.figures) == 1 else None
        if noun and determiner_of(noun) == "definite":
            nouns[link.figures[0]] = noun._replace(quantifier="plural")  # "hình tròn thì đều vàng"
        if link.place.form == "has" and link.place.negated:
            nouns.update({at: nouns[at]._replace(quantifier="no") for at in link.grounds if at in nouns})
        elif link.place.negated:  # "không chạm vào thứ gì"
            nouns.update(
                {at: nouns[at]._replace(quantifier="no") for at in link.grounds if at in nouns and nouns[at].asked}
            )
    referring = {at: _referring(at, nouns, links, parse) for at in nouns}
    steps: list[Referring | Link] = []
    done = {*said, *(parse.nouns.keys() - nouns.keys())}
    waiting = sorted(links, key=lambda link: link.place.form != "except")

    def resolve(at: int) -> None:
        if at in done:
            return
        done.add(at)
        for needed in _needs(referring[at]):
            resolve(needed)
        steps.append(referring[at])
        for position in [link for link in waiting if link.at == at and link.figures == (at,) and not link.grounds]:
            steps.append(waiting.pop(waiting.index(position)))  # it tells which one is meant, so it cannot wait

    for at in [
        at for link in waiting if link.place.form == "except" for at in link.grounds if at in nouns and nouns[at].name
    ]:
        resolve(at)  # an exception must be known before anything is made for the rest
    for at in sorted(nouns, key=lambda at: at % len(parse.joints[:-1]) + _lateness(referring[at])):
        resolve(at)
        while waiting and done.issuperset(waiting[0].figures + waiting[0].grounds):
            steps.append(waiting.pop(0))
    return Plan((*steps, *waiting), is_correction)


def _lateness(referring: Referring) -> float:
    return 0.5 * (referring.determiner == "zero")


def _needs(referring: Referring) -> tuple[int, ...]:
    link = referring.link
    if link and referring.determiner == "zero":
        return (*link.figures, *(at for _, nouns in link.antecedents for at in nouns))
    return referring.homes


def _referring(at: int, nouns: dict[int, Noun], links: list[Link], parse: Parse) -> Referring:
    own = [link for link in links if at in link.figures]
    link = next((link for link in links if at in link.grounds), None)
    form = link.place.form if link else ""
    role = (
        "subject" if not link else "introduced" if form in ("has", "is") else "place" if form == "inside" else "ground"
    )
    if link and role == "ground" and "fronted" in link.marks and nouns[at].is_block:  # "Nhìn xuống khối B, ta thấy ..."
        role = "place" if any(parse.nouns[figure].head == "thing" for figure in link.figures) else role
    placing = [each for each in own if each.place[:3] == INSIDE[:3] and "moved" not in each.place.marks]
    homes = _share(at, placing[0].figures, placing[0].grounds, placing[0]) if placing else ()
    homes = homes or (_share(at, link.grounds, link.figures, link) if link and form == "has" else ())
    edges = (each.grounds for each in own if each.place.form in ("edge", "corner") and len(each.grounds) == 1)
    homes = homes or next(
        (named for named in edges if _is_specific(parse.nouns[named[0]])), ()
    )  # "chạm cạnh trái của A"
    siblings = link.grounds if link else next((root for root in parse.roots if at in root), (at,))
    opposed = [
        other for each in own if each.place.form not in ("is", "inside", "has", "except") for other in each.grounds
    ]
    is_among = form == "inside" and nouns[at].is_plural  # "trong hai hình tròn, cái nhỏ ..."
    opposed += link.figures if link and form not in ("is", "except") and not is_among else ()
    opposed = [other for other in opposed if other not in nouns or not _is_sweeping(nouns[other])]
    opposed += [other for other in siblings if other != at and other in nouns and not nouns[other].is_plural]
    restriction = next(
        (each.place for each in own if "restrictive" in each.marks and each.place.form != "inside"), None
    )
    is_next = (
        any("next" in parse.joints[min(k, len(parse.joints) - 1)] for k in (at, link.at if link else at)) and not own
    )
    noun = nouns[at]
    sort = _expected_sort(own, link, parse.nouns) if not noun.head or "elliptical" in noun.marks else ""
    is_linked = any(each.place.form not in ("is", "has") for each in (*own, *filter(None, [link])))
    is_home = role == "place" or form in ("edge", "corner") or any(each.place.form == "has" for each in own)
    is_paired = any(each.place.relations == ("flank",) and len(each.figures) == 1 for each in own)
    return Referring(
        at,
        noun,
        determiner_of(noun),
        role,
        homes,
        siblings,
        link,
        sort,
        tuple(opposed),
        restriction,
        is_paired,
        is_home,
        is_linked,
        is_next,
        at + 1 < len(parse.joints) and "empty" in parse.joints[at + 1],
        placing[0].marks.isdisjoint({"restrictive", "fronted"}) if placing else noun.part and form == "has",
        next((each.place.relations for each in own if "fronted" in each.marks and _is_bearing(each, parse)), ()),
    )


def _expected_sort(own: list[Link], link: Link | None, nouns: dict[int, Noun]) -> str:
    """ "Nó có ...", "cạnh dưới của nó" and "bên phải nó là khối B" speak of a block."""
    if (
        link
        and link.place.form in ("inside", "edge", "corner")
        and (link.place.form, link.marks) != ("inside", {"comma", "fronted"})
    ):
        return "block"
    for each in own:
        if each.place.form == "has":
            return "block"
        if each.place.form in ("edge", "corner") or each.grounds == (each.at,):
            return "object"
    partners = [at for each in own if each.place.form != "inside" for at in each.grounds]
    heads = [nouns[at].head for at in (*(link.figures if link and link.place.form != "has" else ()), *partners)]
    return next(("block" if head == "block" else "object" for head in heads if head), "")


def _is_bearing(link: Link, parse: Parse) -> bool:
    is_groundless = all(parse.nouns[at].anaphor == "zero" for at in link.grounds)
    return is_groundless and link.place.form in ("relation", "extreme") and OPPOSITE.keys() >= {*link.place.relations}


def _share(at: int, things: tuple[int, ...], holders: tuple[int, ...], link: Link) -> tuple[int, ...]:
    """ "X và Y lần lượt ở trong A và B": one holder each."""
    if "respectively" in link.marks and len(things) == len(holders):
        return (holders[things.index(at)],)
    return holders[:1] if "either" in link.marks else holders


def _is_sweeping(noun: Noun) -> bool:
    """ "không vật nào ở trên X" and "mọi vật đều ở trên X" leave X out unsaid."""
    return noun.quantifier == "no" or (noun.quantifier == "all" and not noun.has_traits and not noun.other)


def _is_specific(noun: Noun) -> bool:
    return noun.is_block and bool(noun.name or noun.ordinal or noun.position or noun.other)
