from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from vsqa_ml.cli.app import app
from vsqa_ml.data.task import Question, Story
from vsqa_ml.drawing import Picture, draw_case
from vsqa_ml.drawing.shapes import COLOURS, OUTLINES
from vsqa_ml.features.case import Case, ReadStory, Setup
from vsqa_ml.reading.lexicon import lexicon_with
from vsqa_ml.reading.scene import Entity, Scene
from vsqa_ml.reasoning.world import World

STORY = (
    "Có hai khối A và B. A ở bên trái B. Trong A có một hình tròn đen chạm cạnh dưới và một hình vuông vàng. "
    "Khối B có một tam giác xanh lớn."
)
QUESTION = "Hình tam giác nằm ở đâu so với hình tròn?"


def drawn(story, question=QUESTION, lexicon=()):
    case = Case(ReadStory(Story(story, ()), lexicon), Question("FR", question), Setup())
    return ElementTree.fromstring(draw_case(case))


def objects(svg):
    return {group.findtext("{*}title"): group.find("{*}path") for group in svg.findall("{*}g")}


def texts(svg):
    return [text.text for text in svg.findall(".//{*}text")]


def corner(path):
    return tuple(map(float, path.get("transform").removeprefix("translate(").partition(")")[0].split()))


def test_ask_draws_the_scene_and_rings_what_is_asked_about(tmp_path):
    result = CliRunner().invoke(app, ["ask", "--story", STORY, QUESTION, "--picture", str(tmp_path / "scene.svg")])
    assert result.exit_code == 0, result.output
    svg = ElementTree.parse(tmp_path / "scene.svg").getroot()
    paths = objects(svg)
    assert {name: (path.get("d"), path.get("fill")) for name, path in paths.items()} == {
        "black circle": (OUTLINES["circle"], COLOURS["black"]),
        "yellow square": (OUTLINES["square"], COLOURS["yellow"]),
        "large blue triangle": (OUTLINES["triangle"], COLOURS["blue"]),
    }
    rings = {(float(ring.get("x")) + 5, float(ring.get("y")) + 5) for ring in svg.findall("{*}rect[@class='asked']")}
    assert rings == {corner(paths["black circle"]), corner(paths["large blue triangle"])}
    assert {"A", "B", "1", "2"} <= set(texts(svg))


def test_every_shape_and_colour_of_the_lexicon_has_a_drawing():
    values = lexicon_with().values
    assert set(values["shape"]) <= OUTLINES.keys()
    assert set(values["colour"]) <= COLOURS.keys()


def test_unsaid_traits_are_neutral():
    svg = drawn("Khối A có một vật.")
    (path,) = objects(svg).values()
    assert path.get("d") not in OUTLINES.values()
    assert path.get("fill") == "transparent" and path.get("stroke-dasharray")
    assert {"?", "Unsaid: size (dashed), colour (hollow), shape (?)"} <= set(texts(svg))


def test_traits_from_a_users_lexicon_are_written_out():
    svg = drawn("Khối A có một hình lưỡi liềm màu ngọc.", lexicon=("shape crescent: lưỡi liềm", "colour jade: ngọc"))
    assert "jade crescent" in texts(svg)


def test_a_contradiction_is_named():
    svg = drawn(
        "Khối A có một hình tròn và một hình vuông. Hình tròn ở bên trái hình vuông. Hình vuông ở bên trái hình tròn."
    )
    assert len(objects(svg)) == 2
    assert "Could not fit all of sentence 3" in texts(svg)


def test_a_story_without_a_scene_says_so():
    assert texts(drawn("Hôm nay trời mưa.", "Bao giờ tạnh?")) == ["No block or object was read in this story."]


@pytest.mark.parametrize("hostile", ["<script>", '"><a x="', "&amp;]]>", "a\x00\ud800"])
def test_users_text_stays_text(hostile):
    entities = (Entity(0, True, 0, name=hostile), Entity(1, False, 0, colour=hostile, block=0))
    svg = ElementTree.fromstring((Picture(World(Scene(("",), entities, ()))).opening + "</svg>").encode())
    assert {element.tag.partition("}")[2] for element in svg.iter()} == {"svg", "rect", "g", "title", "path", "text"}
    assert texts(svg).count(hostile.replace("\x00\ud800", "\ufffd\ufffd")) == 2
