from vsqa_ml.text.normalise import clean
from vsqa_ml.text.segment import words


def test_compounds_are_joined_and_no_short_word_is_dropped():
    found = words("Hình tam giác không ở trên A, B.")
    assert found == ["hình", "tam_giác", "không", "ở", "trên", "a", "b"]


def test_a_block_name_is_not_fused_with_the_next_sentence():
    assert words("Có khối A. Nó to.") == ["có", "khối", "a", "nó", "to"]


def test_what_trips_pyvi_is_cleaned_away_first():
    assert words(clean("\ufeffhình\u200b tam giác \ud800 hoà")) == words("hình tam giác hòa")


def test_pyvi_sees_its_own_tone_placement_and_the_words_keep_ours():
    assert words("Tàu thủy nằm bên trái") == ["tàu_thủy", "nằm", "bên", "trái"]
    assert words("Tàu thủy nằm bên trái", respelt=False) == ["tàu", "thủy", "nằm", "bên", "trái"]
