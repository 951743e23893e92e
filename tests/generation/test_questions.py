"""The parts that questions are made of."""

import pytest

from vsqa_ml.generation.dice import Dice
from vsqa_ml.generation.layout import draw_scene
from vsqa_ml.generation.logic import DK, NO, YES
from vsqa_ml.generation.questions.asker import Asker
from vsqa_ml.generation.questions.conditions import ANCHORINGS, draw_condition
from vsqa_ml.generation.story import tell
from vsqa_ml.generation.world import true_relations


@pytest.fixture(scope="module")
def askers():
    dice = Dice("questions")
    everyone = [Asker(tell(dice, draw_scene(dice))) for _ in range(300)]
    return [asker for asker in everyone if len(asker.nameable) > 1]


def test_settled_conditions_agree_with_the_coordinates(askers):
    seen = set()
    for asker in askers:
        for lean in (YES, NO, DK) * 3:
            condition = draw_condition(asker, *asker.pair(), lean)
            for thing in asker.scene.things:
                each = [set(condition.relations) <= set(true_relations(thing, anchor)) for anchor in condition.anchors]
                holds = any(each) if condition.anchoring == "any" else all(each)
                value = condition.truth(asker, thing)
                assert value in (DK, YES if holds else NO)
                seen.add((condition.anchoring, value))
    assert len(seen) == 3 * len(ANCHORINGS)


def test_no_name_is_given_to_two_things(askers):
    for asker in askers:
        owners = {}
        for thing in asker.nameable * 6:
            name = asker.name(thing, nested=0.4)
            assert owners.setdefault(name, thing) is thing, name
