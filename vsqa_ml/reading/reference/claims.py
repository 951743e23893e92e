"""Which of a sentence's links it claims, and how doubt, denial and its other words change them."""

from vsqa_ml.reading.meaning import IS, Link, Noun, Parse, Place

_CLAUSE_ENDS = frozenset({"comma", "topic", "stop", "contrast"})


def claimed_links(parse: Parse, doubted: set[int], is_correction: bool) -> list[Link]:
    gap = _gap_in(parse)
    links = [link for link in parse.links if link.at not in doubted and link != gap]
    links = [link for link in links if not _is_besides(link, parse) and not _tells_height(link, parse)]
    return [_in_context(link, parse, is_correction, gap) for link in _under_denial(links, parse.nouns)]


def doubted_phrases(parse: Parse) -> set[int]:
    """The phrases under "có lẽ" or "nếu". A doubt with no claim of its own, as in "nếu bạn nhìn A, ...", has none."""
    doubted: set[int] = set()
    count = len(parse.joints) - 1
    is_topic = not parse.links and not any(noun.number or noun.asked for noun in parse.nouns.values())  # "Hình kia á?"
    if "stop" in parse.joints[-1] and not is_topic:  # the writer asks: "Có gì chạm cạnh không?"
        blocks = {at for at, noun in parse.nouns.items() if noun.is_block and not noun.asked}
        return set(range(count)) - blocks - {e.at for e in parse.links if blocks >= {*e.figures} and not e.grounds}
    for start in (at for at, joint in enumerate(parse.joints) if "doubt" in joint):
        later = range(start + 1, count)
        if "suppose" in parse.joints[start] and all("topic" not in parse.joints[at] for at in later):
            continue  # with no consequence, "giả sử" sets the scene
        end = next((at for at in later if not parse.joints[at].isdisjoint(_CLAUSE_ENDS)), count)
        is_new = any(start <= at < end and noun.number for at, noun in parse.nouns.items())
        claims = [link for link in parse.links if start <= link.at < end and _can_be_doubted(link, parse.joints[start])]
        if not parse.joints[start].isdisjoint({"if", "suppose"}):
            claims = [e for e in claims if min(e.figures, default=end) < e.at or e.place.form == "swap"]
            is_new = "topic" in parse.joints[end] and start in parse.nouns and parse.nouns[start].colour != ""
        if is_new or claims:
            turns = (at for at in later if parse.joints[at] & {"contrast", "correction"})
            doubted.update(range(start, next((at for at in turns if not claims or at > claims[0].at), count)))
        elif start == count and not parse.joints[start].isdisjoint({"topic", "not", "contrast"}):
            doubted.update(range(count))  # "... hay không thì tôi không rõ"
    return doubted


def _can_be_doubted(link: Link, joint: frozenset[str]) -> bool:
    """ "nếu nhìn vào A từ trái sang" only says where to look."""
    return link.place.form not in ("inside", "order") or "move" in joint or "moved" in link.place.marks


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


def _in_context(link: Link, parse: Parse, is_correction: bool, gap: Link | None) -> Link:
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
    verdicts = (("ahead" in joint) == (at <= link.at) for at, joint in enumerate(parse.joints) if "false" in joint)
    if place.form != "inside" and any(verdicts):  # "nói X ở trên Y là sai", "làm gì có chuyện X ở trên Y"
        return link._replace(place=place._replace(negated=not place.negated))
    if len(link.figures) == len(link.grounds) > 1 and any("respectively" in joint for joint in parse.joints[link.at :]):
        return link._replace(marks=link.marks | {"respectively"})
    if place.form == "same" and len(place.relations) > 2 and figure.is_block and link.grounds:
        return Link(Place("likewise"), link.at, link.figures)  # "B được xếp y hệt A"
    if "measured" in place.marks and gap:
        return Link(place.marked("mutual"), link.at, gap.grounds or gap.figures)
    if place.form == "order" and len(link.figures) < 2 and not figure.is_plural:  # "từ trái sang, A có X, Y và Z"
        lists = (e.grounds for e in parse.links if e.place.form in ("has", "is") and len(e.grounds) > 1)
        return link._replace(figures=next(lists, link.figures))
    general = [
        each
        for each in parse.links
        if each.at < link.at and each.figures and parse.nouns[each.figures[0]].quantifier == "all"
    ]
    if place.form == "reverse" and "not" in place.marks and general:  # "mọi khối đều có X, riêng B thì không"
        return Link(Place("except"), link.at, general[0].figures, link.figures)
    return link


def _gap_in(parse: Parse) -> Link | None:
    """In "giữa chúng là một quãng dài", nothing but a distance lies between."""
    measures = [link for link in parse.links if "measured" in link.place.marks]
    is_open = len(measures) == 1 and all(parse.nouns[at].anaphor == "zero" for at in measures[0].grounds)
    between = (e for e in parse.links if e.place.form == "middle" and is_open and abs(e.at - measures[0].at) < 4)
    return next(between, None)


def _tells_height(link: Link, parse: Parse) -> bool:
    """Of a tower, "cao nhất" and "thấp hơn" are not places."""
    towers = {at for at, noun in parse.nouns.items() if noun.head == "stack"}
    towers.update(at for e in parse.links if e.place.form == "inside" and towers & {*e.figures} for at in e.grounds)
    is_upright = link.place.form in ("relation", "extreme") and link.place.relations in (("above",), ("below",))
    return is_upright and link.place.marks.isdisjoint({"at", "lies"}) and not towers.isdisjoint(link.figures)


def _is_besides(link: Link, parse: Parse) -> bool:
    """ "Ngoài hình tròn ra, A còn có ..." takes nothing away."""
    return link.place.form == "except" and not any(
        parse.nouns[at].is_plural or parse.nouns[at].asked for at in link.figures
    )
