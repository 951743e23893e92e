"""Made-up items. The right option is the one made of clay, wool or cedar, wherever it stands."""

import json
import random
from pathlib import Path

from click.testing import CliRunner
from PIL import Image

from vsqa_ml.cli.app import app

DATA = Path(__file__).parent / "data"
THINGS = ("jug", "stool", "saddle", "cradle", "ladle")
COLOURS = ("red", "green", "blue")
RIGHT = ("clay", "wool", "cedar")
WRONG = ("foam", "nylon", "vinyl", "tin", "rubber")


def _drawn(count, seed):
    draw = random.Random(seed)
    for number in range(count):
        options, label = draw.sample(WRONG, 2), draw.randrange(3)
        options.insert(label, draw.choice(RIGHT))
        yield f"s{seed}-{number}", draw.choice(THINGS), options, label


def statement_items(count, seed=0):
    return [
        {
            "id": name,
            "image": f"images/{name}.jpg",
            "statements": [f"Somebody made this {thing} of {option}." for option in options],
            "labels": [index == label for index in range(3)],
        }
        for name, thing, options, label in _drawn(count, seed)
    ]


def spoken_items(count, seed=0):
    return [
        {
            "id": name,
            "image": f"images/{name}.jpg",
            "audio": f"audio/{name}.wav",
            "transcript": f"what is this {thing} made of the options are {' '.join(options)}",
            "label": label,
        }
        for name, thing, options, label in _drawn(count, seed)
    ]


def colour_items(folder, count, spoken=False):
    """Items that only their image answers. Each image is of one colour, and of a size of its own."""
    draw, items = random.Random(0), []
    for number in range(count):
        options, label = draw.sample(COLOURS, 3), draw.randrange(3)
        Image.new("RGB", (32 + number, 32), options[label]).save(folder / f"{number}.png")
        said = {"transcript": f"what colour is it the options are {' '.join(options)}", "label": label}
        written = {
            "statements": [f"A {option} wall." for option in options],
            "labels": [at == label for at in range(3)],
        }
        items.append({"id": number, "image": f"{number}.png", **(said if spoken else written)})
    return items


def answers(items):
    return [item["label"] if "label" in item else item["labels"].index(True) for item in items]


def without(items, *fields):
    return [{key: value for key, value in item.items() if key not in fields} for item in items]


def write_items(path, items):
    path.write_text("".join(json.dumps(item, ensure_ascii=False) + "\n" for item in items), encoding="utf-8")
    return path


def run(*arguments):
    return CliRunner().invoke(app, ["ayn", *map(str, arguments)], catch_exceptions=False)
