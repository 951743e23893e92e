"""However people type or paste a story, the answers are those of the clean text."""

import copy
import re
from random import Random

import pytest

import vsqa_ml
from vsqa_ml.data.task import story_text
from vsqa_ml.text.normalise import bare, sentences

pytestmark = pytest.mark.filterwarnings("ignore::vsqa_ml.VsqaWarning")


def a_line_each(template):
    return lambda said: "\n".join(template.format(each, n, chr(96 + n), chr(64 + n)) for n, each in enumerate(said, 1))


def everywhere(pattern, replacement):
    return lambda text: re.sub(pattern, replacement, text)


_LINES = ("{}", "- {}", "+ {}.", "• {}", "*  {};", "> {}", "{1}) {0}", "{1}. {0}.", "({1}) {0}", "{2}) {0}", "{3}. {0}")
LAYOUTS = {
    **{template: a_line_each(template) for template in (*_LINES, "Câu {1}: {0}", "- [ ] {}", "“{}.”")},
    "lower-case lines": lambda said: "\n".join(each[0].lower() + each[1:] for each in said),
    "a list without stops": list,
    "no space after a stop": ".".join,
    "a space before a stop": " . ".join,
    "semicolons": "; ".join,
    "quotes": lambda said: " ".join(f'"{each}."' for each in said),
    "numbers in one line": lambda said: " ".join(f"{n}) {each}." for n, each in enumerate(said, 1)),
}
HEADINGS = ("", "Bài 3\n", "# Câu chuyện về ba khối\n", "Đọc đoạn văn sau và trả lời 2 câu hỏi:\n", "**Đề bài:** ")
LABELS = ("{}", "Câu 3: {}", "12. {}", "b) {}", "Hỏi: {}", "Q7 - {}", "- {}", '"{}"', "**{}**", "{} (Có/Không)")
MARKS = {
    "none": str,
    "capitals": str.upper,
    "lower case": str.lower,
    "ampersand": everywhere(r"\bvà\b", "&"),
    "chat": lambda text: everywhere(r"\bđược\b", "dc")(everywhere(r"\bkhông\b", "ko")(text)),
    **{form: everywhere(r"(?<=hối )([A-D])\b", form) for form in (r"(\1)", r"[\1]", r'"\1"', r"**\1**", r"`\1`")},
}


@pytest.fixture(scope="module")
def clean():
    document = vsqa_ml.generate(12, seed=77)
    return document, answers(document)


def answers(document):
    return vsqa_ml.load().predict(document)


def typed(document, layout=None, heading="", label="{}", mark=str):
    document = copy.deepcopy(document)
    for entry in document["data"]:
        said = [mark(each.rstrip(".")) for each in sentences(story_text(entry["story"], "story"))]
        story = layout(said) if layout else ". ".join(said) + "."
        entry["story"] = heading + story if isinstance(story, str) else [heading, *story]
        for record in entry["questions"]:
            record["question"] = label.format(mark(record["question"]))
    return document


@pytest.mark.parametrize("seed", range(len(LAYOUTS)))
def test_forms_compose(clean, seed):
    layout, random = list(LAYOUTS.values())[seed], Random(seed)
    mark = list(MARKS.values())[seed % len(MARKS)]
    assert answers(typed(clean[0], layout, random.choice(HEADINGS), random.choice(LABELS), mark)) == clean[1]


def test_without_diacritics(clean):
    same = [a == b for a, b in zip(answers(typed(clean[0], mark=bare)), clean[1], strict=True)]
    assert sum(same) >= 0.97 * len(same)


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        ("Hình tròn ở bên trái khối\nA. Nó ở\ntrên B.", "Hình tròn ở bên trái khối A. Nó ở trên B."),
        ("A: một hình tròn\nB: một hình vuông", "A: một hình tròn. B: một hình vuông"),
        ("3 hình tròn ở A\n2 hình vuông ở B", "3 hình tròn ở A. 2 hình vuông ở B"),
    ],
)
def test_what_only_looks_like_a_marker_stays(story, expected):
    assert story_text(story, "story") == expected
