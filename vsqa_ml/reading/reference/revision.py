"""Sentences that repeat or undo what was said: "cũng vậy", "ngược lại", corrections, swaps and moves."""

from vsqa_ml.reading.meaning import Noun, Place
from vsqa_ml.reading.reference.discourse import Discourse, Entities, Statement, fits
from vsqa_ml.reading.scene import CONTRARY, OPPOSITE


def repeated(state: Discourse, place: Place, figures: Entities, models: Entities) -> list[Statement]:
    """The last clause's statements, said again of other things, or of their look-alikes in another block."""
    earlier = [each for each in state.statements if "side" not in place.marks or OPPOSITE.keys() & each.place.relations]
    earlier = [each for each in earlier if "side" not in place.marks or each.place.form != "level"]
    earlier = [each for each in earlier if each.figures == models] or earlier
    if not earlier:
        return []
    last = earlier[-1]
    said = [each for each in earlier if each.sentence == last.sentence]
    block, home = state.home_of(figures[0]) if figures else state.focus, state.home_of(last.figures[0])
    is_about_block = not figures or state.entities[figures[0]].is_block or figures == last.figures
    is_about_block |= block != home and last.place.form == "relation"
    if is_about_block and (last.place.form == "has" or not state.entities[last.figures[0]].is_block):
        block = block if block != home else state.focus
        said = [
            s._replace(figures=_in(state, s.figures, block), grounds=_in(state, s.grounds, block))
            for s in said
            if block >= 0
        ]
    else:
        said = [each._replace(figures=figures) for each in said if each.figures == last.figures]
        said = [each for each in said if each.place.form not in ("has", "is")] or said
    return [_turned(each, place) for each in said]


def _turned(said: Statement, how: Place) -> Statement:
    place = said.place
    if "side" in how.marks:
        place = place._replace(relations=tuple(way for way in place.relations if way in OPPOSITE), negated=how.negated)
    if how.form == "likewise":
        return said._replace(place=place)
    if said.traits or place.form == "has":
        return said._replace(figures=())
    relations = tuple(CONTRARY.get(relation, relation) for relation in place.relations)
    if "not" in how.marks or relations == place.relations:
        return said._replace(place=place._replace(negated=not place.negated))
    return said._replace(place=place._replace(relations=relations))


def _in(state: Discourse, entities: Entities, block: int) -> Entities:
    """The counterparts of some objects in another block, made where it has none."""
    found: list[int] = []
    for entity in (state.entities[index] for index in entities):
        free = [index for index in state.peers(block) if index not in found]
        alike = [index for index in free if state.entities[index][1:4] == entity[1:4]]
        alike = alike or [index for index in free if state.entities[index].shape == entity.shape]
        found += [block] if entity.is_block else alike[:1] or state.add(entity._replace(block=block), 1)
    return tuple(found)


def retract(state: Discourse, relation: str, subject: int, anchor: int, negated: bool) -> None:
    """Drop what a correction replaces: the contrary fact, or the direction just given for the same pair."""
    wrong = {relation if negated else CONTRARY.get(relation, "")}
    kept = []
    for fact in state.facts:
        ends = (fact.subject, fact.anchor)
        seen = fact.relation if ends == (subject, anchor) else OPPOSITE.get(fact.relation, fact.relation)
        if fact.negated or set(ends) != {subject, anchor} or seen not in wrong:
            kept.append(fact)
    state.replace_facts(kept)


def swap(state: Discourse, entities: Entities) -> None:
    """Each takes the other's places."""
    if len(entities) != 2 or state.entities[entities[0]].is_block != state.entities[entities[1]].is_block:
        return
    other = dict(zip(entities, entities[::-1], strict=True))
    blocks = [state.entities[index].block for index in entities]
    for index, block in zip(entities, blocks[::-1], strict=True):
        state.change(index, block=block)
    is_own = not state.entities[entities[0]].is_block
    state.replace_facts(
        fact._replace(
            subject=other.get(fact.subject, fact.subject),
            anchor=other.get(fact.anchor, fact.anchor),
            second_anchor=other.get(fact.second_anchor, fact.second_anchor),
        )
        if fact.relation != "larger" and (is_own or state.entities[fact.subject].is_block)
        else fact
        for fact in state.facts
    )
    state.positions = tuple(each._replace(entity=other.get(each.entity, each.entity)) for each in state.positions)


def move(state: Discourse, entities: Entities, block: int) -> None:
    """What has moved keeps none of its places."""
    for index in entities:
        if not state.entities[index].is_block:
            state.change(index, block=block)
    is_about_objects = not state.entities[entities[0]].is_block
    state.replace_facts(
        fact
        for fact in state.facts
        if {fact.subject, fact.anchor}.isdisjoint(entities) or state.entities[fact.subject].is_block == is_about_objects
    )
    state.positions = tuple(position for position in state.positions if position.entity not in entities)


def rule_out(state: Discourse, entities: Entities, holders: Entities) -> None:
    """An object that is not in the block that it was taken to be in goes to the first that is not yet ruled out."""
    for index in (index for index in entities if not state.entities[index].is_block):
        state.ruled_out |= {(index, holder) for holder in holders}
        left = [at for at in state.peers(-1) if state.entities[at].is_block and (index, at) not in state.ruled_out]
        if left and state.entities[index].block not in left:
            state.change(index, block=left[0])


def rehouse(state: Discourse, index: int, block: int) -> None:
    """An object whose block is named only now takes along those that it was set against."""
    former, moving = state.entities[index].block, [index]
    for each in moving:  # the list grows as it is walked
        state.change(each, block=block, is_housed=each == index)
        partners = {end for fact in state.facts if each in fact[1:3] for end in fact[1:3] if end >= 0} - {*moving}
        loose = {at for at in state.peers(former) if not (state.entities[at].is_block or state.entities[at].is_housed)}
        moving += sorted(partners & loose)
    moved = (f._replace(anchor=block) if f.subject in moving and f.anchor == former else f for f in state.facts)
    state.facts = tuple(moved)


def deny_of_rival(state: Discourse, index: int, rival: Noun) -> None:
    """ "Vật chạm Z là X chứ không phải Y": Y does not touch Z."""
    peers = [at for at in state.peers(state.entities[index].block) if fits(state.entities[at], rival)]
    said = [fact for fact in state.facts if fact.sentence == state.sentence and fact.subject == index]
    for fact in said if len(peers) == len(said) == 1 and peers != [index] and rival.has_traits else ():
        state.state(fact.relation, peers[0], fact.anchor, negated=not fact.negated)
