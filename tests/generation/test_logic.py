"""The generator's logic: against hidden coordinates, and on small scenes with known answers."""

from itertools import permutations

import pytest

from vsqa_ml.generation.dice import Dice
from vsqa_ml.generation.layout import draw_scene
from vsqa_ml.generation.logic import DK, NO, YES, EdgeFact, Fact, Knowledge, at_least, exactly, fits
from vsqa_ml.generation.story import tell
from vsqa_ml.generation.world import DIRECTIONS, RELATIONS, Block, Scene, Thing, Traits, true_relations


@pytest.fixture(scope="module")
def told():
    dice = Dice("logic")
    return [tell(dice, draw_scene(dice)) for _ in range(400)]


def test_yes_holds_and_no_fails_on_the_coordinates(told):
    seen = set()
    for teller in told:
        knowledge, scene = Knowledge(teller.scene, teller.facts), teller.scene
        for thing in scene.things:
            for anchor in (*scene.things, *scene.blocks):
                holding = true_relations(thing, anchor)
                for relation in RELATIONS:
                    value = knowledge.truth(thing, relation, anchor)
                    assert value in (DK, YES if relation in holding else NO), teller.text()
                    seen.add((relation, value))
    assert len(seen) == 3 * len(RELATIONS)


def test_every_touched_edge_is_known_and_no_other(told):
    for teller in told:
        knowledge = Knowledge(teller.scene, teller.facts)
        for thing in teller.scene.things:
            known = {side for side in DIRECTIONS if knowledge.touches_edge(thing, side) == YES}
            assert known == set(thing.edges), teller.text()


def test_no_two_things_share_a_cell(told):
    for teller in told:
        assert all(true_relations(one, other) for one, other in permutations(teller.scene.things, 2))


@pytest.fixture
def scene():
    """Three things in block A and one in B. All coordinates are equal, as the logic may not use them."""
    blocks = [Block(0, "A", 0, 0), Block(1, "B", 0, 0)]
    things = [Thing(2 + number, blocks[number // 3], Traits("circle", "black"), 0, 0) for number in range(4)]
    for thing in things:
        thing.block.things.append(thing)
    return Scene(blocks, things)


def test_directions_chain_and_have_converses(scene):
    a, b, c, _ = scene.things
    knowledge = Knowledge(scene, [Fact(a, "left", b), Fact(c, "right", b)])
    assert [knowledge.truth(c, direction, a) for direction in DIRECTIONS] == [NO, YES, DK, DK]


def test_things_inherit_the_directions_of_their_blocks(scene):
    a, _, _, d = scene.things
    knowledge = Knowledge(scene, [Fact(scene.blocks[0], "above", scene.blocks[1])])
    assert knowledge.relations(d, a) == knowledge.relations(d, a.block) == ["below"]
    assert [knowledge.truth(a, relation, d) for relation in ("near", "far", "touch")] == [DK, DK, NO]


def test_a_thing_placed_against_a_block_does_not_place_its_neighbours(scene):
    a, b, _, d = scene.things
    knowledge = Knowledge(scene, [Fact(a, "left", d.block)])
    assert (knowledge.relations(a, d), knowledge.relations(b, d)) == (["left"], [])


@pytest.mark.parametrize("relation", ["near", "far", "touch"])
def test_distances_are_symmetric_and_imply_nothing_else(scene, relation):
    a, b, c, _ = scene.things
    knowledge = Knowledge(scene, [Fact(a, relation, b), Fact(b, relation, c)])
    assert (knowledge.relations(b, a), knowledge.relations(a, c)) == ([relation], [])


def test_near_refutes_far(scene):
    a, b, _, _ = scene.things
    assert Knowledge(scene, [Fact(a, "near", b)]).truth(b, "far", a) == NO


def test_an_edge_places_a_thing_beyond_those_of_its_block_that_do_not_touch_it(scene):
    a, b, c, d = scene.things
    knowledge = Knowledge(scene, [EdgeFact(a, "below"), EdgeFact(b, "below")])
    assert [knowledge.relations(a, other) for other in (b, c, d)] == [[], ["below"], []]
    assert [knowledge.touches_edge(thing, "below") for thing in (a, c, d)] == [YES, NO, DK]


def test_a_denial_refutes_its_converse_and_what_would_imply_it(scene):
    a, b, c, _ = scene.things
    knowledge = Knowledge(scene, [Fact(a, "left", c, denied=True), Fact(a, "left", b)])
    assert knowledge.truth(c, "right", a) == knowledge.truth(b, "left", c) == NO
    assert knowledge.truth(a, "right", c) == DK


def test_a_thing_is_never_its_own_anchor(scene):
    thing = scene.things[0]
    assert {Knowledge(scene, []).truth(thing, relation, thing) for relation in RELATIONS} == {NO}


def test_an_unsaid_size_is_unknown(scene):
    wanted = [Traits("circle"), Traits("circle", size="small"), Traits("square", size="small")]
    assert [fits(scene.things[0], traits) for traits in wanted] == [YES, DK, NO]


def test_counts_stay_open_while_a_member_is_unknown():
    assert [at_least(count, [YES, DK, NO]) for count in (1, 2, 3)] == [YES, DK, NO]
    assert [exactly(count, [YES, YES, DK]) for count in (1, 2, 4)] == [NO, DK, NO]
    assert exactly(1, [YES, NO]) == YES
