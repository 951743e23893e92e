"""A reading as data, and what a notebook shows."""

import json
from html.parser import HTMLParser

import pytest

import vsqa_ml

STORY = ["Khối A có một hình tròn đỏ và một hình vuông lớn.", "Hình tròn ở bên trái hình vuông."]
HOSTILE = '<img src=x onerror="alert(1)"> $x$'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, text):
        self.texts.append(text)


def test_a_reading_is_json_with_each_facts_sentence():
    reading = vsqa_ml.read(STORY)
    found = json.loads(json.dumps(reading.to_dict()))
    [block], [circle, square], [fact] = found["blocks"], found["objects"], found["facts"]
    assert (block["name"], circle["block"], square["block"]) == ("A", block["id"], block["id"])
    traits = [(each["shape"], each["colour"], each["size"]) for each in (circle, square)]
    assert traits == [("circle", "red", None), ("square", None, "large")]
    assert fact == {
        "subject": circle["id"],
        "relation": "left",
        "anchor": square["id"],
        "second_anchor": None,
        "negated": False,
        "text": "the red circle in A is left of the large square in A",
        "sentence": STORY[1],
        "sentence_number": 2,
    }
    assert repr(reading) == "<Reading: 1 block, 2 objects, 1 fact>"
    assert reading.to_frame()[["relation", "sentence"]].to_numpy().tolist() == [["left", STORY[1]]]


def test_a_lexicon_teaches_the_reading():
    story = "Khối A có một hình tròn ở mé khuếch một hình vuông."
    assert vsqa_ml.read(story, ["mé khuếch = bên phải"]).to_frame()["relation"].tolist() == ["right"]


@pytest.mark.parametrize("story", [None, "", [1]])
def test_what_is_no_story_is_refused(story):
    with pytest.raises(vsqa_ml.InputError, match="story"):
        vsqa_ml.read(story)


def test_a_reading_and_an_answer_draw_themselves_with_users_text_as_text(spatial_model):
    story = [*STORY, f"Trời mưa {HOSTILE}."]
    answer = spatial_model.answer(story, f"Hình vuông ở đâu so với hình tròn? {HOSTILE}", "FR")
    for page in (Page(vsqa_ml.read(story)._repr_html_()), Page(answer._repr_html_())):
        assert {"svg", "path"} <= page.tags and "img" not in page.tags
        assert HOSTILE in "".join(page.texts) and all(text.count("$") < 2 for text in page.texts)


def test_an_answer_shows_its_words_and_turns_into_a_frame(spatial_model):
    answer = spatial_model.answer(STORY, "Hình vuông ở đâu so với hình tròn?")
    assert "bên phải (confidence" in answer._repr_html_()
    assert answer.to_frame().query("chosen")["label"].tolist() == [1]
