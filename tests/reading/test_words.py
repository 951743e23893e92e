"""The lexicon and the lattice, without any grammar."""

import time

import pytest

from vsqa_ml import limits
from vsqa_ml.errors import InputError
from vsqa_ml.reading.lexicon import lexicon_lines, lexicon_with
from vsqa_ml.reading.words.lattice import lattice_of, syllables_of

RELEASED_KINDS = """
thing classifier block picture named only extra pointer among which where relation_word position_word apart edge
corner ends middle most than inside level_with at side towards of compared each_other same level ignore next
respectively have is topic that and except also contrast or not empty each ask
"""
RELEASED_VALUES = {
    "attribute": "colour shape size",
    "number": "1 10 2 3 4 5 6 7 8 9",
    "ordinal": "-1 -2 1 2 3 4 5 6 7 8 9",
    "quantifier": "all any at_least at_most exactly few fewer many more plural whole",
    "other": "another rest",
    "pronoun": "many one",
    "which": "many",
    "direction": "above below left right",
    "distance": "close far near touching",
    "edge": "above below side wall",
    "arrangement": "column row stack",
    "order": "above below left right",
    "have": "consists contains",
}


def senses(text, lines=(), accented=True):
    lattice = lattice_of(tuple(syllables_of(text)), lexicon_with(lines), accented)
    return {edge.token[:2] for edge in lattice.edges if edge.token}


def test_every_sense_is_kept():
    assert senses("cạnh") == {("edge", "side"), ("distance", "near")}


def test_an_unknown_word_is_a_token():
    assert ("unknown", "") in senses("một khuếch nguyệch")
    assert lattice_of(("một", "khuếch"), lexicon_with()).unknown_words == ("khuếch",)


@pytest.mark.parametrize("text", ["hình tròn nhỏ màu đen", "hình tròn đen cỡ nhỏ", "HÌNH TRÒN MÀU ĐEN NHỎ"])
def test_a_plain_noun_is_one_token(text):
    assert senses(text) == {("plain_noun", "circle|black|small")}


def test_a_noun_whose_traits_may_go_on_is_left_to_the_grammar():
    assert {kind for kind, _ in senses("hình tròn lớn và nhỏ")} >= {"thing", "shape", "size"}


def test_without_diacritics_a_spelling_has_the_senses_of_all_its_words():
    assert senses("do", accented=False) >= {("colour", "red"), ("pointer", "")}


def test_a_slip_inside_a_phrase_is_mended():
    assert senses("tam gíac") == {("shape", "triangle")}


def test_a_user_s_line_replaces_the_built_in_senses_unless_it_is_rare():
    assert senses("cạnh", ("block: cạnh",)) == {("block", "")}
    assert senses("cạnh", ("block: ~cạnh",)) == senses("cạnh") | {("block", "")}


def test_every_kind_and_value_of_the_first_release_may_still_be_used():
    released = [(kind, "") for kind in RELEASED_KINDS.split()]
    released += [(kind, value) for kind, values in RELEASED_VALUES.items() for value in values.split()]
    lines = tuple(f"{kind} {value}: xx{number}" for number, (kind, value) in enumerate(released))
    phrases = lexicon_with(lexicon_lines(lines)).phrases
    meant = [phrases[f"xx{number}",] for number in range(len(released))]
    assert [tokens[0][:2] if tokens else ("ignore", "") for tokens in meant] == released


def test_a_lexicon_with_too_many_spellings_is_refused_at_once():
    group = "(" + "|".join(f"x{number}" for number in range(10)) + ")"
    started = time.process_time()
    with pytest.raises(InputError, match=f"limit of {limits.LEXICON_SPELLINGS:,}"):
        lexicon_lines([f"block: y{line} {' '.join([group] * 4)}" for line in range(400)])
    assert time.process_time() - started < 1
