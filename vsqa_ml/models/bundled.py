"""The model in the wheel: trained on generated stories and on the project's calibration batches. `make bundled`."""

import hashlib
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

from vsqa_ml.data.task import load_task
from vsqa_ml.features.case import Setup
from vsqa_ml.features.recipe import BUILT_IN
from vsqa_ml.features.table import cases_of, named_features
from vsqa_ml.models.loading import BUNDLED
from vsqa_ml.models.spatial import SpatialQA
from vsqa_ml.models.tree_settings import bold_settings, screening_settings
from vsqa_ml.text.normalise import sentences

_STORIES = 80  # of each kind: more would drown the batches, whose misreadings are the natural ones
_SEED = 1000
_OBSCURED_SHARE = 0.3
_PROBE_STORIES = 25
# Real words that the lexicon does not have, and that are no slip away from one it has.
_UNKNOWN = ("nguyệch", "khuếch", "thuyên", "nghiễm", "quỳnh", "xuyến", "truyền", "khuyết")


def training_document(stories: int = _STORIES) -> dict[str, Any]:
    """Generated stories, some with words or a sentence hidden: they teach the model what a failed reading is worth."""
    from vsqa_ml.generation import generate

    document = generate(stories, _SEED)
    document["data"] += generate(stories, _SEED + 1, loose=True)["data"]
    for number, entry in enumerate(document["data"]):
        random = Random(f"{_SEED} {number}")
        if random.random() < _OBSCURED_SHARE:
            entry["story"] = [_obscured_story(" ".join(entry["story"]), random)]
            for record in entry["questions"]:
                record["question"] = _obscured(record["question"], 0.03, random)
    return document


def _obscured_story(story: str, random: Random) -> str:
    parts = sentences(story)
    if random.random() < 0.4:
        at = int(random.random() * len(parts))
        return " ".join([*parts[:at], _obscured(parts[at], 1.0, random), *parts[at + 1 :]])
    return _obscured(story, 0.03, random)


def _obscured(text: str, share: float, random: Random) -> str:
    def hidden(word: str) -> str:
        return _UNKNOWN[int(random.random() * len(_UNKNOWN))] + word[len(word.rstrip(".,:;?")) :]

    return " ".join(hidden(word) if random.random() < share else word for word in text.split())


def fingerprint() -> str:
    """Changes when the generator, the reader, the rules, a feature or a tree setting would give another model."""
    task = load_task(training_document(_PROBE_STORIES))
    digest = hashlib.sha256(task.digest().encode())
    digest.update(json.dumps([_STORIES, screening_settings(_STORIES), bold_settings(_STORIES)]).encode())
    for case in cases_of(task.stories, Setup()):
        digest.update(json.dumps(named_features(case, BUILT_IN), sort_keys=True).encode())
    return digest.hexdigest()


def rebuild(path: Path, batches: Sequence[str]) -> None:
    """The reader's weights must not have seen the batches, or the model would learn to trust it too much."""
    document = training_document()
    document["data"] += [entry for batch in batches for entry in load_task(batch).document["data"]]
    model = SpatialQA(conventions=(), progress=True, learn_wording=False).fit(document)
    model.card_["data"][0]["name"] = "generated stories, some with words hidden, and model-written stories"
    model.card_["fingerprint"] = fingerprint()
    model.save(path)


if __name__ == "__main__":
    rebuild(Path(__file__).with_name(BUNDLED), sys.argv[1:])
