"""The boxes are checked against the facts with plain geometry, which shares no code with the solver."""

import time
from itertools import combinations, pairwise

import pytest

from vsqa_ml import generate, limits
from vsqa_ml.data.task import Story
from vsqa_ml.drawing.bounds import Bounds
from vsqa_ml.drawing.constraints import FAR, MARGIN, NEAR
from vsqa_ml.drawing.layout import lay_out
from vsqa_ml.features.case import ReadStory
from vsqa_ml.reading.scene import DIRECTIONS, Entity, Fact, Scene
from vsqa_ml.reasoning.world import World


def gap(one, other):
    """Negative where the boxes overlap."""
    return max(one.left - other.right, other.left - one.right, one.top - other.bottom, other.top - one.bottom)


def to_edges(box, block):
    spaces = box.left - block.left, block.right - box.right, box.top - block.top, block.bottom - box.bottom
    return dict(zip(DIRECTIONS, spaces, strict=True))


def is_shown(fact, boxes):
    """None for the facts that only guide the picture, such as "in row"."""
    one, other = boxes[fact.subject], boxes[fact.anchor]
    (x, y), (other_x, other_y), edges = one.centre, other.centre, to_edges(one, other)
    ends = zip(one.centre, other.centre, boxes[fact.second_anchor].centre, strict=True)
    return {
        "left": x < other_x,
        "right": x > other_x,
        "above": y < other_y,
        "below": y > other_y,
        "touching": gap(one, other) == 0,
        "near": gap(one, other) <= NEAR,
        "far": gap(one, other) >= FAR,
        "between": any((own - first) * (own - second) < 0 for own, first, second in ends),
        "edge": 0 in edges.values(),
        "corner": max(min(edges["left"], edges["right"]), min(edges["above"], edges["below"])) <= MARGIN,
        **{f"edge {side}": space == 0 for side, space in edges.items()},
    }.get(fact.relation)


def checked_layout(scene):
    layout = lay_out(World(scene))
    boxes = layout.boxes
    broken = {fact._replace(sentence=0) for fact in layout.broken}
    for fact in scene.facts:
        assert fact._replace(sentence=0) in broken or is_shown(fact, boxes) in (None, not fact.negated), (fact, scene)
    for entity in scene.objects:
        assert min(to_edges(boxes[entity.index], boxes[entity.block]).values()) >= 0
    for group in (scene.blocks, scene.objects):
        assert all(gap(boxes[one.index], boxes[other.index]) >= 0 for one, other in combinations(group, 2)), scene
    assert all(
        0 <= box.left < box.right <= layout.width and 0 <= box.top < box.bottom <= layout.height for box in boxes
    )
    return layout


def scene_of(homes, *facts):
    """`homes` has each entity's block, or -1 for a block; a fact is (relation, subject, anchor, ...)."""
    entities = [Entity(index, home < 0, 0, name=str(index), block=home) for index, home in enumerate(homes)]
    stated = [Fact(relation, subject, anchor, 0, *rest) for relation, subject, anchor, *rest in facts]
    return Scene(("",), tuple(entities), tuple(stated))


def test_generated_stories_are_drawn_as_they_were_read():
    texts = [entry["story"][0] for entry in generate(60, seed=4)["data"]]
    scenes = [ReadStory(Story(text, ())).scenes[0] for text in texts]
    relations = {fact.relation for scene in scenes for fact in scene.facts}
    assert relations >= {*DIRECTIONS, "near", "far", "touching", "between", "edge below", "in stack", "in row"}
    # A misread story may contradict itself.
    assert sum(not checked_layout(scene).broken for scene in scenes) >= 0.95 * len(scenes)


@pytest.mark.parametrize("negated", [False, True])
@pytest.mark.parametrize("relation", [*DIRECTIONS, "near", "far", "touching"])
@pytest.mark.parametrize("pair", [(2, 3), (0, 1), (3, 4), (2, 1)], ids=["objects", "blocks", "across", "mixed"])
def test_each_relation_and_its_denial(pair, relation, negated):
    assert not checked_layout(scene_of([-1, -1, 0, 0, 1], (relation, *pair, negated))).broken


@pytest.mark.parametrize("negated", [False, True])
@pytest.mark.parametrize("relation", ["edge", "corner", *(f"edge {side}" for side in DIRECTIONS)])
def test_each_place_in_a_block_and_its_denial(relation, negated):
    assert not checked_layout(scene_of([-1, 0, 0], (relation, 1, 0, negated))).broken


@pytest.mark.parametrize("negated", [False, True])
def test_between(negated):
    assert not checked_layout(scene_of([-1, 0, 0, 0], ("between", 1, 2, negated, 3))).broken


@pytest.mark.parametrize(("kind", "direction", "level"), [("in stack", "above", 0), ("in row", "left", 1)])
def test_stacks_and_rows_are_straight(kind, direction, level):
    facts = [(relation, *pair) for pair in pairwise((1, 2, 3)) for relation in (direction, "touching")]
    layout = checked_layout(
        scene_of([-1, 0, 0, 0], ("between", 2, 1, False, 3), *facts, *((kind, n, 0) for n in (1, 2, 3)))
    )
    assert not layout.broken
    assert len({box.centre[level] for box in layout.boxes[1:]}) == 1


def test_regions_of_a_block():
    scene = scene_of([-1, -1, 0, 1], ("middle", 2, 0), ("at left", 3, 1), ("at above", 3, 1))
    first, second, middle, top_left = checked_layout(scene).boxes
    assert middle.centre == first.centre
    assert top_left.right < second.centre[0] and top_left.bottom < second.centre[1]


def test_a_contradiction_costs_only_the_fact_that_closes_it():
    scene = scene_of([-1, 0, 0, 0], ("left", 1, 2), ("left", 2, 3), ("left", 3, 1), ("above", 1, 3))
    assert checked_layout(scene).broken == [scene.facts[2]]


@pytest.mark.parametrize(
    "homes", [[-1] + [0] * (limits.ENTITIES - 1), [-1] * limits.ENTITIES], ids=["objects", "blocks"]
)
def test_the_largest_scene_is_quick_even_when_it_contradicts_itself(homes):
    ring = [("left", one, other) for one, other in pairwise([*range(1, 30), 1])]
    started = time.process_time()
    layout = checked_layout(scene_of(homes, *ring))
    assert time.process_time() - started < 10
    assert len(layout.broken) == 1


def test_things_of_which_nothing_is_said_fill_a_grid():
    centres = [box.centre for box in checked_layout(scene_of([-1] + [0] * 20)).boxes[1:]]
    assert (len({x for x, _ in centres}), len({y for _, y in centres})) == (5, 4)


CROWDS = {
    "nothing said": lambda objects: [],
    "all left of one": lambda objects: [("left", each, objects[0]) for each in objects[1:]],
    "on the floor": lambda objects: [("edge below", each, 0) for each in objects],
    "a chain": lambda objects: [("left", *pair) for pair in pairwise(objects)],
    "a tree": lambda objects: [(DIRECTIONS[each % 4], each, each // 3) for each in objects[2:]],
}


@pytest.mark.parametrize("crowd", CROWDS)
def test_the_work_on_a_crowd_grows_about_as_the_crowd_does(monkeypatch, crowd):
    imply, steps = Bounds.imply, []
    monkeypatch.setattr(Bounds, "imply", lambda *arguments: steps.append(1) or imply(*arguments))

    def work(size):
        steps.clear()
        assert not checked_layout(scene_of([-1] + [0] * size, *CROWDS[crowd](range(1, size + 1)))).broken
        return len(steps)

    assert work(198) < 8 * work(50)  # 4 times for most; pair by pair, it would be 16
