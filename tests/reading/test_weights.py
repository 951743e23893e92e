"""Weights are readable data, and training moves them towards the labels."""

from vsqa_ml.models.agreement import gold_scene, scene_agreement
from vsqa_ml.models.ranking import _fit
from vsqa_ml.reading.story import Readings
from vsqa_ml.reading.weights import prior

GOLD = {
    "blocks": ["A"],
    "objects": [{"id": "o1", "block": "A", "shape": "circle"}, {"id": "o2", "block": "A", "shape": "square"}],
    "facts": [["o2", "below", "o1"]],
}


def test_agreement_is_full_only_for_the_right_scene():
    right, wrong = (Readings(f"Khối A có một hình tròn ở {way} một hình vuông.")[0] for way in ("trên", "dưới"))
    assert scene_agreement(right, GOLD) == scene_agreement(gold_scene(GOLD), GOLD) == 1 > scene_agreement(wrong, GOLD)


def test_enough_evidence_overrules_a_prior():
    pool = {(("elsewhere", 1),): 1.0, (("new in several blocks", 0),): 0.0}
    once, often = (prior("elsewhere") + _fit([(pool, 1.0)] * count)["elsewhere"] for count in (2, 200))
    assert prior("elsewhere") < once < 0 < often
