import unicodedata

import numpy as np
import pytest

from vsqa_ml.mrc.answering import choose
from vsqa_ml.mrc.doubt_features import doubt_features
from vsqa_ml.mrc.matching import Match, Query
from vsqa_ml.mrc.passages import Passage
from vsqa_ml.mrc.questions import read_question
from vsqa_ml.mrc.span_features import Spans, span_features, word_features


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_words_are_cleaned_but_point_into_the_untouched_text(form):
    text = unicodedata.normalize(form, "\ufeffHà\u00a0 Nội yêu hoà bì\u200bnh.")
    words = Passage(text).words()
    assert words.forms == ("hà nội", "yêu", "hòa bình", ".")
    assert text[words.starts[2] : words.ends[2]] == unicodedata.normalize(form, "hoà bì\u200bnh")


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Ông J. Lâm sống ở TP. Huế.", 1),
        ("Cầu dài 1.200 m. Nó rất cũ.", 2),
        ("Chuyện có từ thế kỷ X. Ai cũng biết.", 2),
        ('Bà nói: "Về thôi." Họ về.', 2),
        ("Mục thứ nhất\nMục thứ hai", 2),
        ("và " * 600, 3),
    ],
)
def test_sentences(text, count):
    assert len(Passage(text).sentences) == count


@pytest.mark.parametrize(
    ("text", "kind", "gap"),
    [
        ("Con sông nào chảy qua Huế?", "which", "con sông nào"),
        ("Cầu có bao nhiêu nhịp?", "amount", "bao nhiêu nhịp"),
        ("Cầu được xây năm bao nhiêu?", "when", "năm bao nhiêu"),
        ("Ai Cập nằm ở đâu?", "where", "đâu"),
        ("VÌ SAO tàu chạy chậm", "why", "vì sao"),
    ],
)
def test_question_kind_and_gap(text, kind, gap):
    question = read_question(text)
    assert question.asks(kind)
    assert " ".join(question.words.forms[question.gap]) == gap


def laid_over(text, question):
    passage = Passage(text)
    return Match(Query(read_question(question), {}), passage.words()), passage


def spans(*edges):
    firsts, lasts = np.array(edges).T
    return Spans(firsts, lasts, *np.zeros((3, len(edges))))


def test_overlap_is_measured_on_each_side_of_a_span():
    match, _ = laid_over("Làng có 48 lò gốm.", "Làng có bao nhiêu lò gốm?")
    features = span_features(match, word_features(match), spans((2, 2), (0, 1)))
    assert features["overlap_inside"].tolist() == [0, 0.5]
    assert features["fitting_words"].tolist() == [1, 0]
    assert features["first_lead_end_near_behind"][0] > features["first_lead_end_near_behind"][1] == 0


@pytest.mark.parametrize(
    ("question", "sign"),
    [
        ("Ai không tăng giá gạo ở Huế năm 1990?", "negation_added"),
        ("Ai tăng giá gạo ở Vinh năm 1990?", "name_swapped"),
        ("Ai tăng giá gạo ở Huế năm 1991?", "number_swapped"),
        ("Ai giảm giá gạo ở Huế năm 1990?", "opposites"),
        ("Ai tăng giá muối ở Huế năm 1990?", "words_not_in_passage"),
    ],
)
def test_each_sign_of_an_unanswerable_question(question, sign):
    text = "Ông Lâm tăng giá gạo ở Huế năm 1990."
    assert doubt_features(*laid_over(text, question), 0, 1)[sign]
    assert not doubt_features(*laid_over(text, "Ai tăng giá gạo ở Huế năm 1990?"), 0, 1)[sign]


def test_overlapping_spans_outvote_a_lone_favourite():
    words = Passage("1 2 3 4 5 6").words()
    choice = choose(words, spans((0, 0), (2, 4), (2, 5)), np.log([0.4, 0.35, 0.25]))
    assert (choice.first, choice.last) == (2, 4)
    assert choice.expected_f1 == pytest.approx(0.35 + 0.25 * 6 / 7)
