import sys

import pytest
from matplotlib.image import imread

import vsqa_ml
from vsqa_ml.drawing import figures

STORY = "Khối A có một hình tròn đỏ ở bên trái một hình vuông vàng."
ASK = ("ask", "--story", STORY, "Hình tròn ở đâu so với hình vuông?", "--picture")


@pytest.mark.parametrize(
    ("name", "start"), [("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF"), ("a.svg", b"<svg"), ("a", b"<svg")]
)
def test_a_picture_has_the_format_of_its_name(vsqa, tmp_path, name, start):
    assert vsqa(*ASK, tmp_path / name).exit_code == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_the_png_shows_the_scene(tmp_path):
    vsqa_ml.read(STORY).picture(tmp_path / "scene.png")
    pixels = (255 * imread(tmp_path / "scene.png")[..., :3]).round()
    red, yellow = ((pixels == colour).all(axis=2).nonzero()[1] for colour in ((226, 59, 59), (250, 204, 21)))
    assert red.max() < yellow.min() and len(red) / len(yellow) == pytest.approx(3.14 / 4, abs=0.03)


def test_what_is_needed_is_said_and_nothing_is_written(vsqa, saved, plain, tmp_path, monkeypatch):
    assert "end the name in .svg" in vsqa(*ASK, tmp_path / "a.bmp").stderr
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    report = ("report", saved(plain), "-o", tmp_path / "page.html", "--calibration-figure")
    for result in (vsqa(*ASK, tmp_path / "a.png"), vsqa(*report, tmp_path / "a.svg")):
        assert (result.exit_code, "pip install 'vsqa-ml[figures]'" in result.stderr) == (1, True)
    assert vsqa(*ASK, tmp_path / "b.svg").exit_code == 0
    assert {path.name for path in tmp_path.iterdir()} == {"task.json", "b.svg"}


def test_a_report_writes_its_figures(vsqa, saved, plain, tmp_path):
    wanted = ("--calibration-figure", tmp_path / "c.pdf", "--importance-figure", tmp_path / "i.svg")
    assert vsqa("report", saved(plain), "-o", tmp_path / "page.html", *wanted).exit_code == 0
    assert b"/Type3" not in (tmp_path / "c.pdf").read_bytes() and (tmp_path / "c.pdf").read_bytes()[:4] == b"%PDF"
    assert "Share of gain" in (tmp_path / "i.svg").read_text(encoding="utf-8")


def test_the_reliability_diagram_plots_the_bins():
    bins = [{"low": 0.5, "high": 0.6, "questions": 3, "confidence": 0.55, "accuracy": 1.0}]
    above, below = figures.calibration(bins, 0.45, None).axes
    assert (above.lines[1].get_xydata().tolist(), below.patches[0].get_height()) == ([[0.55, 1]], 3)


def test_importances_are_bars_with_their_names_as_text():
    panel = figures.importances({"YN": [(r"$\a$", 0.7), ("b", 0.3)], "FR": [], "FB": [], "CO": []}, None).axes[0]
    assert [bar.get_width() for bar in panel.patches] == [0.7, 0.3]
    assert [(name.get_text(), name.get_parse_math()) for name in panel.get_yticklabels()][0] == (r"$\a$", False)
