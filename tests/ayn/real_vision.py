"""Real pictures through a real SigLIP 2: `make test-vision`. Needs the vision extra, and a 1.5 GB download."""

import json
from pathlib import Path

import pytest
from ayn.samples import colour_items, run, write_items

from vsqa_ml.ayn.encoder import Encoder
from vsqa_ml.errors import ModelError

MODEL = "google/siglip2-base-patch16-224"
PICTURES = Path(__file__).parents[3] / "shared/data/ayn/pictures/items.jsonl"
ARABIC = {"red": "لون أحمر", "green": "لون أخضر", "blue": "لون أزرق"}


def scores(items, folder):
    result = run("predict", items, "--vision", MODEL, "--cache", folder, "-o", folder / "prediction.zip")
    assert result.exit_code == 0, result.output
    return json.loads(run("evaluate", items, folder / "prediction.zip", "--json").stdout)


def test_english_statements_and_then_the_cache_alone(tmp_path, monkeypatch):
    items = write_items(tmp_path / "items.jsonl", colour_items(tmp_path, 6))
    assert scores(items, tmp_path)["combined_accuracy"] == 1
    monkeypatch.setattr(Encoder, "_loaded", None)
    assert scores(items, tmp_path)["combined_accuracy"] == 1


def test_arabic_options(tmp_path):
    items = colour_items(tmp_path, 6, spoken=True)
    for item in items:
        item["transcript"] = "ما لون الجدار؟ الخيارات هي " + "، ".join(map(ARABIC.get, item["transcript"].split()[-3:]))
    assert scores(write_items(tmp_path / "items.jsonl", items), tmp_path)["accuracy"] == 1


def test_a_caption_is_embedded_alike_beside_an_empty_and_an_overlong_one():
    encoder = Encoder(MODEL)
    assert encoder.embed_texts(["a jug", "", "a jug " * 300])[0] == pytest.approx(
        encoder.embed_texts(["a jug"])[0], abs=1e-3
    )


def test_a_folder_that_is_no_model_is_refused(tmp_path):
    with pytest.raises(ModelError, match="cannot be loaded as an image-text model"):
        Encoder(str(tmp_path)).embed_texts(["a jug"])


@pytest.mark.skipif(not PICTURES.is_file(), reason="these photographs are not part of the project")
def test_photographs(tmp_path):
    assert scores(PICTURES, tmp_path)["combined_accuracy"] >= 0.65
