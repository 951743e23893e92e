"""Loose stories: their language, their logic against the hidden coordinates, and the scenes that they state."""

import hashlib
import json
import re
from itertools import permutations

import pytest
from click.testing import CliRunner

from vsqa_ml.cli.app import app
from vsqa_ml.data.task import load_task
from vsqa_ml.generation import generate, measures, references, revisions
from vsqa_ml.generation.dice import Dice
from vsqa_ml.generation.layout import draw_scene
from vsqa_ml.generation.logic import DK, NO, YES, Fact, Knowledge
from vsqa_ml.generation.narrator import Narrator
from vsqa_ml.generation.story import tell
from vsqa_ml.generation.style import Style
from vsqa_ml.generation.world import DIRECTIONS, RELATIONS, Block, Scene, Thing, Traits, true_relations


@pytest.fixture(scope="module")
def document():
    return generate(600, seed=3, loose=True)


def narrator(seed, *cells):
    """A small circle, a large square and a medium triangle at `cells` of block A, all already in the story."""
    block = Block(0, "A", 0, 0)
    looks = [
        Traits("circle", "black", "small"),
        Traits("square", "yellow", "large"),
        Traits("triangle", "red", "medium"),
    ]
    block.things.extend(Thing(1 + at, block, looks[at], *cell) for at, cell in enumerate(cells))
    dice, scene = Dice(str(seed)), Scene([block], block.things)
    teller = Narrator(dice, scene, Style(dice, scene, loose=True))
    teller.present, teller.style.shortening = list(block.things), 0
    return teller


def test_without_the_option_a_seed_keeps_its_document():
    digest = hashlib.sha256(json.dumps(generate(500, seed=3)).encode()).hexdigest()
    assert digest == "b8313c0e2cc64457db87f517a2d8c8e7a4d0abf00ea3409b4b20fbe7c63eb508"


def test_the_command_writes_a_loose_task_file(document, tmp_path):
    path = tmp_path / "stories.json"
    CliRunner().invoke(app, ["generate", "-o", str(path), "--stories", "4", "--seed", "3", "--loose"])
    assert json.loads(path.read_text(encoding="utf-8"))["data"] == document["data"][:4]
    assert len(load_task(document).gold()) == 8 * 600


def test_text_is_tidy(document):
    for entry in document["data"]:
        for text in (*entry["story"], *(record["question"] for record in entry["questions"])):
            assert not re.search(r"None|[{}|]|  | [,.;?]|[,.;]{2}|\. [a-zđ\d]|\b(\w+) \1\b", text), text


@pytest.mark.parametrize(
    "phrase",
    ["cái sau", "trong danh sách", "tương ứng", "cặp này", "lớn hơn trong hai", "song sinh", "cũng vậy", "thì không",
     "đoạn ngắn", "giờ", "cao hơn", "quả bóng", "trừ ", "à nhầm", "đổi chỗ", "được chuyển", "không rõ", "nếu ",
     "không có chuyện", "là sai, đúng không?", "chứ?", "tổng cộng", " hoặc "],
)  # fmt: skip
def test_the_construction_is_used(document, phrase):
    assert phrase in json.dumps(document, ensure_ascii=False).lower()


def test_what_follows_from_the_facts_is_true_of_the_final_coordinates():
    dice = Dice("loose")
    for _ in range(500):
        teller = tell(dice, draw_scene(dice, loose=True), loose=True)
        knowledge, things = Knowledge(teller.scene, teller.facts), teller.scene.things
        for thing in things:
            assert {side for side in DIRECTIONS if knowledge.touches_edge(thing, side) == YES} == set(thing.edges)
        for thing, anchor in permutations(things, 2):
            holding = true_relations(thing, anchor)
            for relation in RELATIONS:
                assert knowledge.truth(thing, relation, anchor) in (DK, YES if relation in holding else NO)


def test_scenes_use_their_own_ids_and_plain_names(document):
    names = {*RELATIONS[:6], "touching", "edge_left", "edge_right", "edge_top", "edge_bottom"}
    seen = set()
    for entry in document["data"]:
        scene = entry["scene"]
        homes = {thing["id"]: thing["block"] for thing in scene["objects"]}
        assert set(homes.values()) == set(scene["blocks"])
        for subject, relation, anchor in scene["facts"]:
            assert {subject, anchor} <= {*homes, *scene["blocks"]}
            assert "edge" not in relation or homes[subject] == anchor
            seen.add(relation)
    assert seen == names | {f"not_{name}" for name in names}


@pytest.mark.parametrize(("cell", "hour", "above"), [((7, 4), 3, NO), ((4, 7), 12, YES), ((1, 2), 8, NO)])
def test_clock_directions(cell, hour, above):
    teller = narrator(0, cell, (4, 4))
    subject, anchor = teller.present
    measures.by_clock(teller, teller.present)
    assert f" {hour} giờ" in teller.text()
    assert Knowledge(teller.scene, teller.facts).truth(subject, "above", anchor) == above


def test_level_things_stand_alike_to_a_third():
    teller = narrator(0, (7, 4), (4, 4), (1, 1))
    circle, square, triangle = teller.present
    measures.by_clock(teller, [circle, square])
    knowledge = Knowledge(teller.scene, [*teller.facts, Fact(square, "above", triangle)])
    assert knowledge.relations(circle, triangle) == ["above"]


def test_former_latter_larger_and_smaller_point_to_the_right_thing():
    circle_words, square_words = "cái trước|đến trước|nhỏ hơn", "cái sau|đến sau|lớn hơn"
    used = set()
    for seed in range(60):
        for cells, words in ((((0, 4), (4, 4)), circle_words), (((4, 4), (0, 4)), square_words)):
            teller = narrator(seed, *cells)
            references.pointed_back(teller, teller.present)
            for about_the_edge in teller.text().lower().split(". ")[1:]:
                assert (name := re.search(words, about_the_edge)), teller.text()
                used.add(name.group())
    assert len(used) == 6


def test_a_swap_exchanges_the_places():
    teller = narrator(0, (2, 4), (6, 4))
    teller.state(teller.present[0], ("left",), teller.present[1])
    revisions.swapped(teller)
    assert [(fact.subject.traits.shape, fact.relation) for fact in teller.facts] == [("square", "left")]


def test_a_supposition_states_nothing():
    for seed in range(20):
        teller = narrator(seed, (2, 4), (6, 5))
        revisions.supposed(teller)
        assert teller.text() and not teller.facts
