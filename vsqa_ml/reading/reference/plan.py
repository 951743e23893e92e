"""The order in which a parse's nouns are resolved and its links asserted, and what each noun's sentence tells of it."""

from typing import NamedTuple

from vsqa_ml.reading.meaning import INSIDE, IS, Link, Noun, Parse, Place

_CLAUSE_ENDS = frozenset({"comma", "topic", "stop", "contrast"})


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
    doubted = _doubted(parse)
    links = [link for link in parse.links if link.at not in doubted and not _is_besides(link, parse)]
    is_correction = any(not joint.isdisjoint({"correction", "move"}) for joint in parse.joints)
    links = [_in_context(link, parse, is_correction) for link in _under_denial(links, parse.nouns)]
    said = {link.at for link in links if link.grounds == (link.at,) and "apposed" not in link.marks}
    nouns = {
        at: noun
        for at, noun in parse.nouns.items()
        if at not in said
        and (at % len(parse.joints[:-1]) not in doubted or (noun.has_traits and not noun.number and not noun.asked))
    }
    for link in links:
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


def _doubted(parse: Parse) -> set[int]:
    """The phrases under "có lẽ" or "nếu". A doubt with no claim of its own, as in "nếu bạn nhìn A, ...", has none."""
    doubted: set[int] = set()
    count = len(parse.joints) - 1
    if "stop" in parse.joints[-1]:  # the writer asks: "Có gì chạm cạnh không?"
        return {
            at
            for at in range(count)
            if not (at in parse.nouns and parse.nouns[at].is_block and not parse.nouns[at].asked)
        }
    for start in (at for at, joint in enumerate(parse.joints) if "doubt" in joint):
        later = range(start + 1, count)
        end = next((at for at in later if not parse.joints[at].isdisjoint(_CLAUSE_ENDS)), count)
        is_new = "if" not in parse.joints[start] and any(
            start <= at < end and n.number for at, n in parse.nouns.items()
        )
        claims = (link for link in parse.links if start <= link.at < end and link.place.form != "inside")
        if is_new or any(
            "if" not in parse.joints[start] or min(link.figures, default=end) < link.at for link in claims
        ):
            doubted.update(
                range(start, next((at for at in later if parse.joints[at] & {"contrast", "correction"}), count))
            )
        elif start == count and not parse.joints[start].isdisjoint({"topic", "not", "contrast"}):
            doubted.update(range(count))  # "... hay không thì tôi không rõ"
    return doubted


def _under_denial(links: list[Link], nouns: dict[int, Noun]) -> list[Link]:
    """ "Không có hình nào chạm cạnh" denies the place of every such object."""
    denied = {at for at, noun in nouns.items() if noun.quantifier == "no"}
    denied.update(
        at for link in links if link.place.form in ("has", "is") and link.place.negated for at in link.grounds
    )
    return [
        link._replace(place=link.place._replace(negated=not link.place.negated))
        if denied.intersection(link.figures) and link.place.form != "inside"
        else link
        for link in links
    ]


def _in_context(link: Link, parse: Parse, is_correction: bool) -> Link:
    """What the rest of its sentence makes of a link."""
    place, figure = link.place, parse.nouns[link.figures[0]] if link.figures else Noun()
    if figure.head == "thing" and figure.is_plural and "consists" in place.marks:
        return link._replace(place=IS)  # "bốn hình, gồm hai hình tròn và hai hình vuông": the parts are the whole
    if is_correction and place.form == "inside" and link.marks.isdisjoint({"restrictive", "fronted"}):
        return link._replace(place=place.marked("moved"))
    if "touching" in {*place.relations, *place.marks} and any("almost" in joint for joint in parse.joints[: link.at]):
        missed = (
            Place("relation", ("near",)).marked("almost") if place.form == "relation" else place._replace(negated=True)
        )
        return link._replace(place=missed)  # "suýt nữa thì X chạm Y"
    if place.form != "inside" and any("false" in joint for joint in parse.joints[link.at + 1 :]):
        return link._replace(place=place._replace(negated=not place.negated))  # "nói X ở trên Y là sai"
    general = [
        each
        for each in parse.links
        if each.at < link.at and each.figures and parse.nouns[each.figures[0]].quantifier == "all"
    ]
    if place.form == "reverse" and "not" in place.marks and general:  # "mọi khối đều có X, riêng B thì không"
        return Link(Place("except"), link.at, general[0].figures, link.figures)
    return link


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
    opposed = [other for each in own if each.place.form not in ("is", "inside", "has") for other in each.grounds]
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


def _is_besides(link: Link, parse: Parse) -> bool:
    """ "Ngoài hình tròn ra, A còn có ..." takes nothing away."""
    return link.place.form == "except" and not any(
        parse.nouns[at].is_plural or parse.nouns[at].asked for at in link.figures
    )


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
