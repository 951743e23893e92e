"""The closure against brute force on coordinates."""

from itertools import permutations, product

from hypothesis import given, settings
from hypothesis import strategies as st

from vsqa_ml.reading.scene import DIRECTIONS, Entity, Fact, Scene
from vsqa_ml.reasoning.proofs import proof
from vsqa_ml.reasoning.world import World

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)
_AXES = {"left": (0, -1), "right": (0, 1), "above": (1, 1), "below": (1, -1)}
_SIDE = 4  # a block is 4 by 4 cells


def beyond(direction, first, second):
    """Between extents, each (least, greatest) by axis."""
    axis, sign = _AXES[direction]
    return first[axis][0] > second[axis][1] if sign > 0 else first[axis][1] < second[axis][0]


@st.composite
def pictures(draw):
    """Blocks and objects on a grid, and a scene that states some of what is true of them."""
    corners = draw(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=1, max_size=3, unique=True))
    entities = [Entity(index, True, 0, "ABC"[index]) for index in range(len(corners))]
    extents = [[(_SIDE * at, _SIDE * at + _SIDE - 1) for at in corner] for corner in corners]
    cells = st.tuples(st.sampled_from(range(len(corners))), st.integers(0, _SIDE - 1), st.integers(0, _SIDE - 1))
    facts = []
    for block, x, y in draw(st.lists(cells, min_size=2, max_size=6, unique=True)):
        extents.append([(extents[block][axis][0] + offset,) * 2 for axis, offset in enumerate((x, y))])
        entities.append(Entity(len(entities), False, 0, block=block))
        sides = {"left": x == 0, "right": x == _SIDE - 1, "below": y == 0, "above": y == _SIDE - 1}
        facts += [Fact(f"edge {side}", len(entities) - 1, block, 0) for side, touches in sides.items() if touches]
    pairs = product(DIRECTIONS, permutations(range(len(entities)), 2))
    true = [Fact(way, a, b, 0) for way, (a, b) in pairs if beyond(way, extents[a], extents[b])]
    facts += draw(st.lists(st.sampled_from(true), max_size=8))
    return Scene(("",), tuple(entities), tuple(facts)), extents


@quick
@given(pictures())
def test_whatever_follows_is_true_of_the_coordinates_and_has_a_proof(picture):
    scene, extents = picture
    world = World(scene)
    for direction, (subject, anchor) in product(DIRECTIONS, permutations(range(world.size), 2)):
        holds, fails = (table[direction][anchor] >> subject & 1 for table in (world.holds, world.fails))
        is_true = beyond(direction, extents[subject], extents[anchor])
        assert not (holds and not is_true) and not (fails and is_true)
        assert bool(proof(world, subject, direction, anchor)) == bool(holds)


@quick
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3), st.booleans()), max_size=5))
def test_a_direction_follows_exactly_when_every_placement_has_it(stated):
    stated = [(a, b, turned) for a, b, turned in stated if a < b]  # so that some placement exists
    entities = (*(Entity(index, False, 0, block=4) for index in range(4)), Entity(4, True, 0, "A"))
    facts = tuple(Fact("right", b, a, 0) if turned else Fact("left", a, b, 0) for a, b, turned in stated)
    world = World(Scene(("",), entities, facts))
    placements = [x for x in product(range(4), repeat=4) if all(x[a] < x[b] for a, b, _ in stated)]
    for subject, anchor in permutations(range(4), 2):
        always = all(x[subject] < x[anchor] for x in placements)
        assert bool(world.holds["left"][anchor] >> subject & 1) == always
        assert bool(world.holds["right"][subject] >> anchor & 1) == always


def test_distances_are_symmetric_and_not_transitive():
    entities = (*(Entity(index, False, 0, block=3) for index in range(3)), Entity(3, True, 0, "A"))
    world = World(Scene(("",), entities, (Fact("near", 0, 1, 0), Fact("near", 1, 2, 0))))
    assert world.holds["near"][:3] == [0b010, 0b101, 0b010]
    assert world.fails["far"][:3] == [0b010, 0b101, 0b010]
