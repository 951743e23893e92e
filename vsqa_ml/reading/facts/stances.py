"""Links without an anchor, orders and arrangements are noted in layouts, which become facts at the end."""

from itertools import product
from typing import TYPE_CHECKING

from vsqa_ml.reading.clauses.links import Link
from vsqa_ml.reading.facts.layouts import Stance, at_position, extreme_facts, sequence_facts
from vsqa_ml.reading.phrases.places import Place
from vsqa_ml.reading.scene import OPPOSITE, RELATIONS, Entity, Fact

if TYPE_CHECKING:
    from vsqa_ml.reading.story import StoryReader


def _level(place: Place) -> int:
    """Counted from the bottom, or if negative, from the top."""
    return int(place.relations[0]) * (-1 if place.relations[1] == "below" else 1)


def known_for(story: "StoryReader", link: Link, anchors: list[Entity]) -> list[Entity]:
    """The entities that earlier sentences already put in this place."""
    place, entities = link.place, story.referents.entities
    if place.form == "level":
        return [entity for entity in entities if entity.level == _level(place)]
    if place.form == "ends":
        rows = [layout.members for layout in story.layouts.values()]
        return [end for row in rows for way in OPPOSITE for end in at_position(row, way, _facts_so_far(story))]
    if place.form == "edge" and not anchors:
        wanted = f"edge {place.relations[0]}" if place.relations else "edge"
        return [entities[fact.subject] for fact in story.facts if fact.relation.startswith(wanted)]
    if not anchors:
        direction = place.relations[-1] if place.relations else ""
        stances = [stance for layout in story.layouts.values() for stance in layout.stances]
        stated = [stance.entity for stance in stances if stance.direction == direction]
        layouts = [*(layout.members for layout in story.layouts.values()), [e for e in entities if e.is_block]]
        layouts += [group.members for group in story.referents.groups]
        facts = _facts_so_far(story)
        return stated + [entity for members in layouts for entity in at_position(members, direction, facts)]
    indices, relation = {anchor.index for anchor in anchors}, place.relations[-1] if place.relations else ""
    converse = OPPOSITE.get(relation, relation)
    forward = [fact.subject for fact in story.facts if fact.relation == relation and fact.anchor in indices]
    backward = [fact.anchor for fact in story.facts if fact.relation == converse and fact.subject in indices]
    return [entities[index] for index in forward + backward]


def _facts_so_far(story: "StoryReader") -> list[Fact]:
    return story.facts + [fact for layout in story.layouts.values() for fact in extreme_facts(layout)]


def take_stance(story: "StoryReader", link: Link, subject: Entity, own_block: bool) -> None:
    place, layout = link.place, story.layout_of(subject)
    previous = spoken_before(story, link, subject)
    for old in layout.stances if not link.fronted else ():  # "quanh X có Y ở trên và Z ở bên trái": both are said of X
        if old.entity is previous and old.sentence == story.sentence and not old.fronted and old.previous:
            previous = old.previous if old.previous.sentence <= story.sentence and old.form == "relation" else previous
    if place.form == "level":
        if place.relations[1] in ("above", "below"):
            subject.level, layout.sentence, layout.kind = _level(place), story.sentence, layout.kind or "stack"
        layout.heading = place.relations[1]
    elif place.form == "next":
        layout.heading = layout.heading or ("above" if layout.kind == "stack" else "")  # towers are built upwards
        if layout.heading and previous and story.layout_of(previous) is layout and previous is not subject:
            story.facts += sequence_facts([previous, subject], layout.heading, story.sentence)
            layout.members += [e for e in (previous, subject) if e not in layout.members and layout.kind]
    else:
        form = "region" if place.form in ("edge", "corner") or (own_block and place.form == "relation") else place.form
        for direction in place.relations or ("",) * (form == "middle"):
            if direction in RELATIONS or not direction:
                layout.stances.append(Stance(subject, form, direction, story.sentence, previous, link.fronted))
            if direction in OPPOSITE and (form == "extreme" or layout.kind):
                layout.heading = layout.heading or OPPOSITE[direction]


def spoken_before(story: "StoryReader", link: Link, subject: Entity) -> Entity | None:
    """The implied anchor: the subject or item before this one."""
    start = min([link.place.at, *(noun.at for noun in link.subjects)]) if link.subjects else 0
    earlier = [story.entities_of(nouns) for nouns in story.clauses.topics if nouns[0].at < start]
    for entities in reversed([story.previous, *earlier]):
        others = [entity for entity in entities if entity is not subject and entity.is_block == subject.is_block]
        if len(others) == 1:
            return others[0]
        if subject in entities and others:
            break  # one of a group is placed against the group, not against what came before it
    return None


def listed_after(story: "StoryReader", at: int) -> list[Entity]:
    return story.entities_of([noun for nouns in story.clauses.topics for noun in nouns if noun.at > at])


def arrange(story: "StoryReader", kind: str, members: list[Entity], block: int | None = None) -> None:
    members = [member for member in members if block in (None, member.block) or member.is_block]
    layout = story.layout_of(members[0]) if members else story.layouts[story.focus if block is None else block]
    layout.kind, layout.sentence = kind if kind == "stack" else layout.kind or kind, story.sentence
    layout.is_whole |= not members and block is not None
    layout.members += [m for m in members if m not in layout.members and story.layout_of(m) is layout]


def state_order(story: "StoryReader", link: Link, subjects: list[Entity]) -> None:
    """ "Từ dưới lên là X, Y rồi Z"; "A, B và C xếp từ trái sang phải"."""
    listed = [each.anchors for each in story.clauses.links if each.place.form == "is"]
    nouns = sorted({noun for nouns in story.clauses.topics + listed for noun in nouns})
    wholes = {
        noun for noun, part in product(nouns, repeat=2) if set(story.found[noun.at]) > set(story.found[part.at]) > set()
    }
    after = [noun for noun in nouns if noun.at > link.place.at and noun not in wholes]
    before = [noun for noun in nouns if noun.at < link.place.at and noun not in wholes]
    for candidates in (story.entities_of(after), story.entities_of(before), subjects, story.previous):
        sequence = [entity for entity in candidates if story.layout_of(entity) is story.layout_of(candidates[-1])]
        if len(sequence) > 1:
            story.facts += sequence_facts(sequence, link.place.relations[0], story.sentence)
            arrange(story, "row" if link.place.relations[0] in ("left", "right") else "", sequence)
            break
    layout = story.layout_of(sequence[0]) if len(sequence) > 1 else story.layouts[story.focus]
    layout.heading = link.place.relations[0]
