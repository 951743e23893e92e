"""The questions of the batches that the bundled model gets wrong. `make misses` rewrites the list."""

from pathlib import Path

import vsqa_ml
from vsqa_ml.data.task import load_task

FOLDER = Path(__file__).with_name("batches")
BATCHES = sorted(path for path in FOLDER.rglob("*.json") if path.stem != "basics")  # which has no questions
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
