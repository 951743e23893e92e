"""A link, its nouns resolved, becomes facts."""

from itertools import combinations, product
from typing import TYPE_CHECKING

from vsqa_ml.reading.clauses.links import Link
from vsqa_ml.reading.facts.layouts import Stance
from vsqa_ml.reading.facts.stances import arrange, known_for, listed_after, spoken_before, state_order, take_stance
from vsqa_ml.reading.scene import RELATIONS, Entity, Fact

if TYPE_CHECKING:
    from vsqa_ml.reading.story import StoryReader


def state_link(story: "StoryReader", link: Link) -> None:
    subjects = story.entities_of(link.subjects) if link.subjects else story.previous
    anchors = story.entities_of([noun for noun in link.anchors if not noun.arrangement])
    form = link.place.form
    if _stands_on_floor(story, link):
        return
    if link.outer in story.restrictive and link.outer and not set(subjects) & set(known_for(story, link, anchors)):
        subjects = story.entities_of(link.outer.subjects)  # "Hình tròn ở trên X chạm Y": the first place told which
    if form in ("has", "is") or (form not in ("order", "arrangement") and not subjects):
        return
    if any(inner.outer is link for inner in story.clauses.links) and set(subjects) & set(
        known_for(story, link, anchors)
    ):
        story.restrictive.add(link)
    if _places_an_end(story, link):
        return
    if form == "order":
        state_order(story, link, subjects)
    elif form == "arrangement":
        members = subjects if link.subjects else listed_after(story, link.place.at)
        if link.place.relations[0] == "stack" and members and members[0].is_block:  # "mỗi khối ... xếp chồng"
            members = [] if story.clauses.links[0].place.form == "has" and story.clauses.links[0].subjects else members
        arrange(story, link.place.relations[0], members)
    elif link.place.mutual and link.place.loose and story.layout_of(subjects[0]).kind == "stack":
        return  # "xếp sát nhau" says no more than that they are stacked
    elif link.place.mutual:
        partner = spoken_before(story, link, subjects[0]) if len(subjects) == 1 else None
        for first, second in combinations([partner, *subjects] if partner else subjects, 2):
            _relate(story, link, first, second)
    elif form == "middle" and len(anchors) == 2:
        one, other = (anchor.index for anchor in anchors)
        story.facts += [Fact("between", s.index, one, story.sentence, link.place.negated, other) for s in subjects]
    elif "respectively" in link.adverbs and len(subjects) == len(anchors):
        for subject, anchor in zip(subjects, anchors, strict=True):
            _state_place(story, link, subject, anchor)
    elif "respectively" in link.adverbs and len(subjects) == len(link.place.relations):
        for subject, relation in zip(subjects, link.place.relations, strict=True):
            own = Link(link.subjects, link.place._replace(relations=(relation,)))
            _state_place(story, own, subject, anchors[0] if anchors else None)
    elif anchors or not link.anchors or link.anchors[0].head in ("picture", "arrangement"):
        for subject, target in product(subjects, list[Entity | None](anchors) or [None]):
            _state_place(story, link, subject, target)


def _stands_on_floor(story: "StoryReader", link: Link) -> bool:
    """ "một tháp dựng trên cạnh đáy": only its lowest member touches the edge."""
    if (link.place.form, link.place.relations, link.place.negated) != ("edge", ("below",), False):
        return False
    blocks = [block for noun, block in story.arranged if noun in link.subjects and noun.arrangement == "stack"]
    for block in blocks:
        story.layouts[block].on_floor = True
    return bool(blocks)


def _places_an_end(story: "StoryReader", link: Link) -> bool:
    """ "giữa X ở bên trái và Y ở bên phải": each side is said against what lies between."""
    for middle in story.clauses.links:
        is_end = middle.place.form == "middle" and link.subjects and link.subjects[-1] in middle.anchors
        if is_end and link.place.form == "relation" and not link.anchors:
            for end, subject in product(story.entities_of(link.subjects[-1:]), story.entities_of(middle.subjects)):
                _relate(story, link, end, subject)
            return True
    return False


def _state_place(story: "StoryReader", link: Link, subject: Entity, anchor: Entity | None) -> None:
    place = link.place
    at_home = anchor is None or (anchor.is_block and anchor.index == subject.block)
    if place.form == "inside":
        if anchor and anchor.is_block and not subject.is_block and subject.block < 0 and not place.negated:
            subject.block = anchor.index
    elif place.form == "same":
        _share_traits(story, link, subject, anchor)
    elif anchor and not at_home and place.form in ("relation", "edge", "corner"):
        _relate(story, link, subject, anchor)
    elif place.form == "edge" and place.loose and story.layout_of(subject).kind == "stack" and anchor is None:
        take_stance(story, Link(link.subjects, place._replace(form="extreme")), subject, False)  # "ở đáy"
    elif place.form in ("edge", "corner") and not subject.is_block:
        _touch_edges(story, link, subject)
    elif not place.negated and place.form not in ("vague", "ends"):
        take_stance(story, link, subject, own_block=anchor is not None)


def _relate(story: "StoryReader", link: Link, subject: Entity, anchor: Entity) -> None:
    place = link.place
    relations = [relation for relation in place.relations if relation in RELATIONS]
    if place.form == "edge":  # "chạm vào đáy của hình tròn"
        relations = ["touching"] if place.negated else [*relations, "touching"]
    if "above" in relations and story.layout_of(subject).kind == "stack" and any(n.is_plural for n in link.subjects):
        relations = ["above"]  # of two stacked on a third, only one touches it
    if place.loose and subject.is_block:  # adjoining blocks may hold objects that are far apart
        relations = [relation for relation in relations if relation != "near"]
    if place.loose and relations == ["above"] and not anchor.is_block and not place.negated:
        story.resting.append(Fact("touching", subject.index, anchor.index, story.sentence))
    if subject is not anchor:
        story.facts += [Fact(r, subject.index, anchor.index, story.sentence, place.negated) for r in relations]


def _touch_edges(story: "StoryReader", link: Link, subject: Entity) -> None:
    place = link.place
    earlier = [each for each in story.clauses.links if each.place.at < place.at and each.place.relations]
    named = [each for each in earlier if each.place.form == "corner" or (each.place.form == "edge" and each.fronted)]
    sides = place.relations or (named[-1].place.relations if named else ())  # "ở góc ..., chạm cả hai cạnh"
    relations = [f"edge {side}" for side in sides] or ["edge"]
    if place.form == "corner":  # what lies in a corner usually touches it
        relations = ["corner", *(() if place.relations and story.doubts.other_way() else relations)]
        if not place.negated:
            stances = [Stance(subject, "region", side, story.sentence) for side in place.relations]
            story.layout_of(subject).stances += stances
    story.facts += [Fact(r, subject.index, subject.block, story.sentence, place.negated) for r in relations]


def _share_traits(story: "StoryReader", link: Link, subject: Entity, anchor: Entity | None) -> None:
    """ "một hình vuông cùng màu"."""
    earlier = [entity for entity in story.referents.entities[: subject.index] if not entity.is_block]
    model = anchor or spoken_before(story, link, subject) or (earlier[-1] if earlier else None)
    for trait in link.place.relations:
        if model and trait != "block" and not link.place.negated:
            setattr(subject, trait, getattr(subject, trait) or getattr(model, trait))
