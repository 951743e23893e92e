"""The questions of the batches that the bundled model gets wrong. `make misses` rewrites the list."""

import re
from pathlib import Path

import vsqa_ml
from vsqa_ml.data.task import load_task

FOLDER = Path(__file__).with_name("batches")
# `basics` has no questions; the later training batches of a kind would take minutes.
_LEFT_OUT = re.compile(r"basics|\w+_\d\d")
BATCHES = sorted(p for p in FOLDER.rglob("*.json") if p.parent.name != "training" or not _LEFT_OUT.fullmatch(p.stem))
LIST = FOLDER / "known_misses.txt"


def misses(batch):
    """Each as "story.question", counted from 1."""
    task = load_task(batch)
    places = [f"{s}.{q + 1}" for s, story in enumerate(task.stories, 1) for q in range(len(story.questions))]
    answers = vsqa_ml.load().predict(batch, no_dk=batch.stem.startswith("towers"))
    return [place for place, answer, gold in zip(places, answers, task.gold(), strict=True) if set(answer) != gold]


def known():
    rows = (line.partition(":") for line in LIST.read_text("utf-8").splitlines())
    return {name: places.split() for name, _, places in rows}


if __name__ == "__main__":
    LIST.write_text("".join(f"{batch.stem}: {' '.join(misses(batch))}".strip() + "\n" for batch in BATCHES), "utf-8")
