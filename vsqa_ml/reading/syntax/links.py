"""From each phrase's attachment to links between nouns."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from vsqa_ml.reading.meaning import HAS, IS, Link, Place
from vsqa_ml.reading.syntax.attachment import Arc, Phrase

_NEEDS_GROUND = ("relation", "same", "swap")


class Skeleton(NamedTuple):
    """A parse without its words. Each link has its place only if no phrase spells that out."""

    links: tuple[Link, ...]
    roots: tuple[tuple[int, ...], ...]
    gaps: tuple[int, ...]  # the grounds that the sentence leaves out, numbered after its phrases


_SPELLED = Place("")


@lru_cache(maxsize=10_000)
def skeleton_of(phrases: Sequence[Phrase], arcs: Sequence[Arc], joints: Sequence[frozenset[str]]) -> Skeleton:
    lists = _lists(arcs)
    links, gaps = [], []
    for at, (phrase, arc) in enumerate(zip(phrases, arcs, strict=True)):
        if arc.role == "apposed":
            is_count = phrase.sort == "pronoun" and phrase.manner in ("numeral", "indefinite")  # "còn khối B ba"
            is_count &= phrases[arc.head].manner == "name"
            holds = phrases[arc.head].sort == "block" and (phrase.sort == "object" or is_count)
            heads = lists[arc.head] if len(lists[arc.head]) == len(lists[at]) else (arc.head,)
            links.append(Link(HAS if holds else IS, at, heads, lists[at], joints[at] | {"apposed"}))
        if arc.function:
            continue
        figures, marks = (
            _figures(at, phrases, arcs, lists),
            joints[at] | {"fronted"} if arc.role == "forward" else joints[at],
        )
        has_ground = at + 1 < len(arcs) and arcs[at + 1].head == at and arcs[at + 1].role in ("ground", "complement")
        grounds = lists[at + 1] if has_ground else (at,) * (phrase.category == "traits")
        if not grounds and phrase.sort in _NEEDS_GROUND:
            gaps.append(len(phrases) + at)
            grounds = (gaps[-1],)
        marks |= {"either"} if any("or" in joints[ground] for ground in grounds[1:]) else set()
        links.append(Link(IS if phrase.category == "traits" else _SPELLED, at, figures, grounds, marks))
    links = [
        link._replace(marks=link.marks | {"restrictive"}) if _restricts(link, links, arcs) else link for link in links
    ]
    links = [link._replace(antecedents=_antecedents(link, links, phrases)) for link in links]
    grounded = {link.grounds for link in links if link.figures}
    roots = [
        lists[at] for at, arc in enumerate(arcs) if arc.role in ("subject", "complement") and lists[at] not in grounded
    ]
    return Skeleton(tuple(links), tuple(roots), tuple(gaps))


def _lists(arcs: Sequence[Arc]) -> dict[int, tuple[int, ...]]:
    """Each noun with the whole list that it is in."""
    lists: dict[int, list[int]] = {}
    for at, arc in enumerate(arcs):
        if arc.function:
            lists[at] = lists[arc.head] if arc.role == "conjunct" else []
            lists[at].append(at)
    return {at: tuple(members) for at, members in lists.items()}


def _figures(
    at: int, phrases: Sequence[Phrase], arcs: Sequence[Arc], lists: dict[int, tuple[int, ...]]
) -> tuple[int, ...]:
    arc = arcs[at]
    if arc.role == "forward":
        noun = next((later for later in range(at, len(arcs)) if at in arcs[later].fronted), None)
        if noun is None:
            return ()
        own = [member for member in lists[noun] if member >= noun]
        is_single = phrases[at].sort in ("extreme", "middle")
        rival = next((m for m in own[1:] if arcs[m].fronted or (is_single and phrases[m].joint == "next")), len(arcs))
        return tuple(member for member in own if member < rival)
    if arc.role == "list":
        return tuple(member for member in lists[arc.head] if member <= arc.head)
    return (arc.head,) if arc.role == "figure" else ()


def _restricts(link: Link, links: Sequence[Link], arcs: Sequence[Arc]) -> bool:
    """It may tell which thing is meant: something else is the news of its clause."""
    if len(link.figures) != 1 or not link.marks <= {"that", "either"}:
        return False
    if arcs[link.figures[0]].function != "subject" or arcs[link.figures[0]].fronted:
        return True
    later = (other for other in links if other.at > link.at and link.figures[0] in other.figures)
    return any(other.marks.isdisjoint({"and", "contrast", "or"}) for other in later)


def _is_pronoun(link: Link, phrases: Sequence[Phrase]) -> bool:
    return len(link.grounds) == 1 and (link.grounds[0] >= len(phrases) or phrases[link.grounds[0]].sort == "pronoun")


def _antecedents(
    link: Link, links: Sequence[Link], phrases: Sequence[Phrase]
) -> tuple[tuple[str, tuple[int, ...]], ...]:
    """What the sentence itself offers for a ground that is a pronoun, or is left out."""
    if not _is_pronoun(link, phrases):
        return ()
    placing = [each for each in links if phrases[each.at].category == "place" and phrases[each.at].sort != "inside"]
    spelled = [each for each in placing if each.grounds and each.grounds[0] < len(phrases) and each is not link]
    earlier = [each for each in reversed(placing) if each.at < link.at]
    start = min(link.at, *link.figures, link.at)
    nouns = [(at,) for at in reversed(range(start)) if phrases[at].category == "noun"]
    holding = (each for each in links if phrases[each.at].sort == "has" and set(each.grounds) & set(link.figures))
    offers = {
        "agent": (
            (at,) for at in range(link.at, len(phrases)) if (phrases[at].joint, phrases[at].category) == ("by", "noun")
        ),
        "holder": (each.figures for each in holding),
        "own ground": (each.grounds for each in earlier if each.figures == link.figures and each.grounds),
        "next ground": (each.grounds for each in spelled if each.at > link.at and link.grounds[0] >= len(phrases)),
        "same pronoun": (
            each.grounds for each in earlier if each.figures != link.figures and _is_pronoun(each, phrases)
        ),
        "fronted parallel" if "fronted" in link.marks else "parallel ground": (
            each.grounds for each in earlier if each.figures != link.figures and each.grounds
        ),
        "earlier figure": (each.figures for each in earlier if each.figures != link.figures),
        "relative head" if "that" in phrases[start].joint else "noun before": iter(nouns),
    }
    return tuple((why, first) for why, found in offers.items() if (first := next(found, ())))
