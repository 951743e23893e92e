"""Rewriting a story and its questions changes the evidence only as it should, and no text breaks the reader."""

import re
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scenes import case_of

import vsqa_ml
from vsqa_ml.data.task import load_task
from vsqa_ml.models.decoding import FR_SETS
from vsqa_ml.reading.lexicon import lexicon_with

quick = settings(max_examples=8, derandomize=True, deadline=None, database=None)
stories = st.integers(0, 10**6).map(lambda seed: load_task(vsqa_ml.generate(1, seed)).stories[0])

# "phải" is also the verb of "có phải" and "phải không".
_RIGHT = r"(?<![Cc]ó )(?<!không )\bphải\b(?! chăng)(?<!, phải)"
_SYNONYMS = {"bên trái": "phía trái", "màu đen": "màu đen tuyền", "chạm vào": "đụng vào", "vật thể": "đồ vật"}


def evidence(story, question, rewrite=str, candidates=None):
    options = [rewrite(each) for each in question.candidates] if candidates is None else candidates
    verdict = case_of(rewrite(story.text), rewrite(question.text), question.q_type, options).verdict
    return verdict.read, list(verdict.support)


def mirrored(text):
    return re.sub(rf"\btrái\b|{_RIGHT}", lambda match: "phải" if match[0] == "trái" else "trái", text)


@quick
@given(stories)
def test_mirroring_swaps_left_and_right_and_nothing_else(story):
    for question in story.questions:
        read, support = evidence(story, question)
        if question.q_type == "FR":
            support[:2] = support[1::-1]
        assert evidence(story, question, mirrored) == (read, support), question.text


@quick
@given(stories)
def test_renaming_blocks_changes_nothing(story):
    def renamed(text):
        return re.sub(r"\b[A-Da-d]\b", lambda match: match[0].translate(str.maketrans("ABCDabcd", "KHGFkhgf")), text)

    for question in story.questions:
        assert evidence(story, question, renamed) == evidence(story, question), question.text


@quick
@given(stories)
def test_synonyms_change_nothing(story):
    def reworded(text):
        return re.sub("|".join(_SYNONYMS), lambda match: _SYNONYMS[match[0]], text)

    for question in story.questions:
        assert evidence(story, question, reworded) == evidence(story, question), question.text


@quick
@given(stories)
def test_swapping_the_options_swaps_first_and_second(story):
    for question in (each for each in story.questions if each.q_type == "CO"):
        read, (first, second, both, neither) = evidence(story, question)
        swapped = evidence(story, question, candidates=question.candidates[::-1])
        assert swapped == (read, [second, first, both, neither]), question.text


@cache
def bundled():
    return vsqa_ml.load()


_KINDS = {tokens[0].kind if tokens else "": " ".join(phrase) for phrase, tokens in lexicon_with().phrases.items()}
_PIECES = [*_KINDS.values(), "A", "B", ",", ".", ":", "một hình tròn", "khối A có", "ở trên", "và", "nó", "là"]
texts = st.lists(st.sampled_from(_PIECES) | st.text(max_size=3), min_size=1, max_size=30).map(" ".join)


@pytest.mark.filterwarnings("ignore::vsqa_ml.VsqaWarning")
@settings(quick, max_examples=120)
@given(texts, texts, st.sampled_from(["YN", "FR", "FB", "CO"]))
def test_any_text_gets_a_legal_answer(story, question, q_type):
    candidates = ["A", "B"] if q_type == "FB" else None
    try:
        answer = bundled().answer("Có hình vẽ này. " + story, "Hỏi là ở đây " + question, q_type, candidates)
    except vsqa_ml.InputError as error:
        assert "limit" in str(error)
        return
    legal = {"YN": [["Yes"], ["No"], ["DK"]], "FR": FR_SETS, "CO": [[0], [1], [2], [3]]}
    assert answer.value in legal.get(q_type, [[], ["A"], ["B"], ["A", "B"]])
    assert 0 < answer.confidence <= 1 and answer.reasons
