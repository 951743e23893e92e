"""The bundled model, and the scores that the manual quotes for it."""

from importlib.resources import files
from pathlib import Path

import pytest
from known_misses import BATCHES, known, misses

import vsqa_ml
from vsqa_ml.models.bundled import fingerprint
from vsqa_ml.models.loading import BUNDLED

STAND_INS = Path(__file__).parents[3] / "shared" / "data" / "spatial"
with_stand_ins = pytest.mark.skipif(not STAND_INS.is_dir(), reason="the stand-in data is not here")


def test_it_is_in_step_with_the_code():
    assert vsqa_ml.load().card_["fingerprint"] == fingerprint(), "run 'make bundled'"


def test_it_is_small_and_follows_plain_logic():
    assert len(files("vsqa_ml.models").joinpath(BUNDLED).read_bytes()) < 2 * 2**20
    assert vsqa_ml.load().conventions_ == []


@pytest.mark.parametrize("batch", BATCHES, ids=lambda path: path.stem)
def test_the_batches_are_still_read(batch):
    """A new miss fails, and so does a mended one until `make misses` takes it off the list."""
    assert misses(batch) == known()[batch.stem]


def test_it_is_less_sure_of_a_story_that_it_could_not_read():
    story, question = "Khối A có một hình tròn {} một hình vuông.", "Hình tròn ở đâu so với hình vuông?"
    read, unread = (vsqa_ml.load().answer(story.format(words), question) for words in ("ở trên", "quỳnh khuếch"))
    assert unread.confidence < read.confidence and unread.unread and not read.unread


@with_stand_ins
def test_the_fresh_stories():
    assert vsqa_ml.load().score(STAND_INS / "human_fresh.json") >= 0.95


@with_stand_ins
def test_the_auto_stand_in():
    from vsqa_ml.data.task import load_task

    train, dev = (load_task(STAND_INS / f"auto_{part}.json").subset(range(300)) for part in ("train", "dev"))
    assert vsqa_ml.SpatialQA(["evidence"]).fit(train).score(dev) >= 0.994


@with_stand_ins
def test_the_human_stand_in():
    assert vsqa_ml.cross_validate(STAND_INS / "human_train.json", ["evidence"])["systems"]["everything"]["mean"] >= 0.84
