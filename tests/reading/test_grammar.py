"""The rules, the chart and attachment, without reference."""

import pytest

from vsqa_ml.reading.grammar import RULES
from vsqa_ml.reading.lexicon import lexicon_with
from vsqa_ml.reading.sentence import sentence_of
from vsqa_ml.reading.words.lattice import syllables_of

EXAMPLES = [(rule.name, example) for rule in RULES.values() for example in rule.examples]


def parsed(text, mode="story"):
    return sentence_of(tuple(syllables_of(text)), lexicon_with(), mode)


def links(text):
    """Each link as its figures' shapes, its relations or form, and its grounds' shapes."""
    parse = parsed(text).parse(0)

    def shapes(nouns):
        return " ".join(parse.nouns[at].shape or parse.nouns[at].name for at in nouns)

    return {(shapes(e.figures), " ".join(e.place.relations) or e.place.form, shapes(e.grounds)) for e in parse.links}


def test_every_rule_has_an_example():
    assert all(rule.examples for rule in RULES.values())


@pytest.mark.parametrize(("name", "example"), EXAMPLES, ids=[name for name, _ in EXAMPLES])
def test_a_rule_reads_its_example(name, example):
    assert any(
        name in analysis.features for mode in ("story", "YN", "FR", "FB") for analysis in parsed(example, mode).analyses
    )


def test_sentences_of_one_shape_share_a_parse_but_not_its_values():
    first, second = parsed("hình tròn đen ở bên trái A"), parsed("hình vuông lớn màu vàng ở phía phải B")
    assert first.analyses is second.analyses
    assert [sentence.parse(0).nouns[0].shape for sentence in (first, second)] == ["circle", "square"]


def test_a_word_that_fits_nowhere_is_skipped_at_a_cost():
    clean, noisy = parsed("hình tròn ở trên hình vuông"), parsed("hình tròn nhau ở trên hình vuông")
    assert (clean.analyses[0].skipped, noisy.analyses[0].skipped) == (0, 1)
    assert noisy.analyses[0].score < clean.analyses[0].score


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("bên trái hình tròn là một hình vuông", {("square", "left", "circle"), ("", "is", "square")}),
        (
            "hình tròn ở trên hình vuông và gần hình thoi",
            {("circle", "above", "square"), ("circle", "near", "diamond")},
        ),
        ("hình tròn và hình thoi ở dưới hình vuông", {("circle diamond", "below", "square")}),
        ("A có một hình tròn chạm vào một hình thoi", {("A", "has", "circle"), ("circle", "touching", "diamond")}),
    ],
)
def test_attachment(text, expected):
    assert links(text) == expected
