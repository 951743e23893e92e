import unicodedata

import numpy as np
import pytest

from vsqa_ml.mrc.answering import all_word_features
from vsqa_ml.mrc.doubt_features import doubt_features
from vsqa_ml.mrc.matching import Match, Query
from vsqa_ml.mrc.passages import Passage
from vsqa_ml.mrc.questions import read_question
from vsqa_ml.mrc.spans import expected_f1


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


def test_overlap_is_measured_on_each_side_of_a_word():
    features = all_word_features(*laid_over("Làng có 48 lò gốm.", "Làng có bao nhiêu lò gốm?"))
    assert np.flatnonzero(features["suits"]).tolist() == [2]
    assert features["lead_aligned"].argmax() == features["lead_end_near_behind"].argmax() == 2


def test_a_name_is_typed_by_any_of_its_mentions():
    match, passage = laid_over("Lâm đến Vinh. Ông Lâm ở Vinh.", "Ai đến?")
    features = all_word_features(match, passage)
    typed = [
        {match.words.forms[row] for row in np.flatnonzero(features[f"{kind}_name"])} for kind in ("person", "place")
    ]
    assert typed == [{"lâm"}, {"vinh"}]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Quốc gia nào giáp Lào?", "place"),
        ("Nguyên nhân của nạn đói là gì?", "cause"),
        ("Cầu này được gọi là gì?", "name"),
        ("Ai xây cầu?", "person"),
        ("Làng bán gì?", "thing"),
    ],
)
def test_the_type_of_answer(text, wanted):
    assert read_question(text).answer_type == wanted


@pytest.mark.parametrize(
    ("segmented", "plain"),
    [
        ("Hà_Nội là thủ_đô từ 2 / 9 / 1945 .", "Hà Nội là thủ đô từ 2/9/1945."),
        (unicodedata.normalize("NFD", "Nó là thủ_đô ."), "Nó là thủ đô."),
        ("Ai tham_gia ?", "Ai tham gia?"),
        ("Tệp tên là file_name.", "Tệp tên là file _ name."),
    ],
)
def test_segmented_text_has_the_words_of_plain_text(segmented, plain):
    assert Passage(segmented).words().forms == Passage(plain).words().forms


def test_an_answer_does_not_cut_a_segmented_word():
    assert Passage("ở thủ_đô Hà_Nội .").whole_words(6, 11) == (2, 15)


@pytest.mark.parametrize(
    ("question", "sign"),
    [
        ("Ai không tăng giá gạo ở Huế năm 1990?", "negation_added"),
        ("Ai tăng giá gạo ở Vinh năm 1990?", "name_swapped"),
        ("Ai tăng giá gạo ở Huế năm 1991?", "number_swapped"),
        ("Ai giảm giá gạo ở Huế năm 1990?", "opposites"),
        ("Ai tăng giá muối ở Huế năm 1990?", "words_not_in_passage"),
        ("Ai tăng giá muối ở Huế năm 1990?", "lone_misses"),
        ("Ai tăng giá gạo nhiều nhất ở Huế năm 1990?", "superlative_missed"),
    ],
)
def test_each_sign_of_an_unanswerable_question(question, sign):
    text = "Ông Lâm tăng giá gạo ở Huế năm 1990."
    assert doubt_features(*laid_over(text, question), 0, 1)[sign]
    assert not doubt_features(*laid_over(text, "Ai tăng giá gạo ở Huế năm 1990?"), 0, 1)[sign]


def test_overlapping_spans_outvote_a_lone_favourite():
    words = Passage("1 2 3 4 5 6").words()
    expected = expected_f1(words, np.array([0, 2, 2]), np.array([0, 4, 5]), np.array([0.4, 0.35, 0.25]))
    assert expected == pytest.approx([0.4, 0.35 + 0.25 * 6 / 7, 0.25 + 0.35 * 6 / 7])
