"""Images, the cache and the commands, with an encoder that knows three colours. real_vision.py has the real one."""

import io
import json
import shutil
import sys

import numpy as np
import pytest
from ayn.samples import COLOURS, answers, colour_items, run, write_items
from PIL import Image

from vsqa_ml.ayn.encoder import Encoder
from vsqa_ml.ayn.features import captions
from vsqa_ml.ayn.images import decode_image
from vsqa_ml.ayn.items import Item, Speech
from vsqa_ml.ayn.model import AynModel
from vsqa_ml.ayn.splitting import split_item
from vsqa_ml.errors import InputError, VsqaWarning
from vsqa_ml.models.files import load_model


@pytest.fixture
def batches(monkeypatch, tmp_path):
    """The size of each batch that the encoder was given."""
    sizes = []

    def embed(vectors):
        sizes.append(len(vectors))
        return np.array(vectors, dtype=float) + 0.01

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(Encoder, "embed_images", lambda _, images: embed([each.getpixel((0, 0)) for each in images]))
    monkeypatch.setattr(Encoder, "embed_texts", lambda _, texts: embed([[c in t for c in COLOURS] for t in texts]))
    return sizes


def predict(folder, items, *options, vision="colours"):
    path = write_items(folder / "test.jsonl", items)
    result = run("predict", path, "--vision", vision, "-o", folder / "out.csv", *options)
    rows = [line.split(",") for line in (folder / "out.csv").read_text().split()[1:]] if not result.exit_code else []
    return result, [int(row[1]) for row in rows if row[-1] != "false"]


def encoded(image, kind="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


@pytest.mark.parametrize("spoken", [False, True])
def test_similarities_alone_answer(tmp_path, batches, spoken):
    items = colour_items(tmp_path, 20, spoken)
    assert predict(tmp_path, items)[1] == answers(items)
    assert batches == [16, 4, 3]


def test_the_cache_goes_by_content_and_model(tmp_path, batches):
    items = colour_items(tmp_path, 4)
    predict(tmp_path, items)
    shutil.copy(tmp_path / items[0]["image"], tmp_path / "renamed.png")
    assert predict(tmp_path, [{**items[0], "image": "renamed.png"}, *items[1:]])[1] == answers(items)
    assert sum(batches) == 7
    next((tmp_path / "vsqa-ml/embeddings").iterdir()).write_text("damaged")
    assert predict(tmp_path, items)[1] == answers(items)
    assert sum(batches) == 8
    predict(tmp_path, items, vision="another")
    assert sum(batches) == 15


def test_a_bad_image_is_named_and_its_item_gets_the_longest_option(tmp_path, batches):
    items = colour_items(tmp_path, 6)
    (tmp_path / items[0]["image"]).unlink()
    (tmp_path / items[1]["image"]).write_text("<html>not found</html>")
    with open(tmp_path / items[5]["image"], "wb") as file:
        file.truncate(65 * 2**20)
    del items[2]["image"]
    result, choices = predict(tmp_path, items)
    for part in ("line 1: has no image file at", "1.png: damaged", "line 3: has no image", "64 MB", "4 of 6 items"):
        assert part in result.output
    longest = [item["statements"].index("A green wall.") for item in items]
    assert choices == [*longest[:3], *answers(items)[3:5], longest[5]]


def test_a_run_without_any_image_stops(tmp_path, batches):
    items = colour_items(tmp_path, 1)
    assert "--data-dir" in predict(tmp_path, items, "--data-dir", tmp_path / "elsewhere")[0].output
    (tmp_path / items[0]["image"]).write_text("")
    assert "nor any other's could be read" in predict(tmp_path, items)[0].output
    assert not (tmp_path / "out.csv").exists()


def test_the_ranker_learns_from_the_image_what_wording_cannot_tell(tmp_path, batches, ayn_models):
    items, model = colour_items(tmp_path, 30), tmp_path / "model"
    train, test = write_items(tmp_path / "train.jsonl", items[:20]), items[20:]
    assert run("train", train, "--vision", "colours", "-o", model).exit_code == 0
    assert predict(tmp_path, test, "--model", model)[1] == answers(test)
    assert json.loads(run("cv", train, "--vision", "colours", "--folds", 2, "--json").stdout)["combined_accuracy"] == 1
    loaded = load_model(model, AynModel)
    assert loaded.card_["vision"] == "colours" and "vision:similarity" in loaded.card_["features"]
    with pytest.warns(VsqaWarning, match="trained with colours; unless another is a copy"):
        assert loaded.predict(tmp_path / "test.jsonl", vision="another") == answers(test)
    with pytest.raises(InputError, match="give --vision colours"):
        loaded.predict(train)
    assert "trained without images" in predict(tmp_path, test, "--model", ayn_models["1c"])[0].output


@pytest.mark.filterwarnings("ignore::vsqa_ml.errors.VsqaWarning")
def test_a_trained_model_falls_back_on_the_wording(tmp_path, batches):
    items = colour_items(tmp_path, 24)
    for item, label in zip(items, answers(items), strict=True):
        item["statements"][label] += " Of clay."
    model = AynModel().fit(write_items(tmp_path / "train", items[:18]), vision="colours")
    test = [items[18], *({**item, "image": "lost.png"} for item in items[19:])]
    assert model.predict(write_items(tmp_path / "test", test), vision="colours") == answers(test)


def test_predict_needs_a_model_or_vision(tmp_path):
    result = run("predict", tmp_path / "test.jsonl", "-o", tmp_path / "out.csv")
    assert result.exit_code == 2 and "--vision" in result.output


@pytest.mark.parametrize("absent", ["torch", "PIL.Image"])
def test_the_error_says_how_to_get_vision(tmp_path, monkeypatch, absent):
    items = colour_items(tmp_path, 2)
    monkeypatch.setitem(sys.modules, absent, None)
    result, _ = predict(tmp_path, items, "--cache", tmp_path)
    assert result.exit_code == 1 and 'pip install ".[vision]"' in result.output


def test_arabic_options_keep_their_spelling():
    item = Item("a", "", speech=Speech(("ما هذا؟ الخيارات هي: قَهْوَة، أرز، حلوى",)))
    assert captions(item, split_item(item)[0]) == ["قهوة", "أرز", "حلوى"]


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "seen"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", (255, 255, 255)),
        ("I;16", 0x8000, "PNG", (128, 128, 128)),
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0)),
        ("RGB", "blue", "GIF", (0, 0, 255)),
    ],
)
def test_colours_are_those_that_a_viewer_shows(mode, colour, kind, seen):
    assert decode_image(encoded(Image.new(mode, (8, 8), colour), kind), "a").getpixel((0, 0)) == seen


def test_a_photo_is_turned_upright_and_scaled_down():
    turned = Image.Exif()
    turned[0x0112] = 6
    assert decode_image(encoded(Image.new("RGB", (2048, 512)), "JPEG", exif=turned), "a").size == (256, 1024)


@pytest.mark.parametrize("size", [(9000, 9000), (14000, 14000), (5000, 2)])
def test_a_huge_image_is_refused_from_its_header(size):
    bitmap = bytearray(encoded(Image.new("RGB", (1, 1)), "BMP"))
    bitmap[18:26] = np.array(size, "<i4").tobytes()
    with pytest.raises(InputError, match="a.bmp: over the limit of 80 megapixels"):
        decode_image(bytes(bitmap), "a.bmp")


def test_an_image_that_was_cut_short_is_refused():
    with pytest.raises(InputError, match="damaged"):
        decode_image(encoded(Image.effect_noise((64, 64), 50), "JPEG")[:-500], "a.jpg")
