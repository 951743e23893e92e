import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vsqa_ml.text.normalise import clean, looks_vietnamese, sentences


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (unicodedata.normalize("NFD", "Khối ở dưới"), "Khối ở dưới"),
        ("khô\u0301i", "khối"),  # half composed, as Windows keyboards type it
        ("hoà khoẻ thuỷ HOÀ Thuỷ", "hòa khỏe thủy HÒA Thủy"),
        ("hoàn toàn quý ngoài", "hoàn toàn quý ngoài"),
        ("\ufeff hình\u00a0\u200bvu\u00adông\t\r\n\u2066to\u2069 ", "hình vuông to"),
        ("Ðen ðỏ", "Đen đỏ"),
        ("hình\ud800 tròn\x00", "hình tròn"),
    ],
    ids=ascii,
)
def test_text_that_looks_the_same_is_spelled_the_same(typed, expected):
    assert clean(typed) == expected


@settings(derandomize=True, deadline=None)
@given(st.text("oaeuyqOAU n\u0300\u0301\u0323\u0302\u200b\u00a0òàÐ."))
def test_cleaning_is_final_and_ignores_the_unicode_form(text):
    assert clean(clean(text)) == clean(text) == clean(unicodedata.normalize("NFD", text))


def test_a_block_name_ends_its_sentence():
    assert sentences("Có khối A. Nó to.Ở đó có B! ...") == ["Có khối A.", "Nó to.", "Ở đó có B!"]


@pytest.mark.parametrize("text", ["Khối A có một hình tròn.", "KHỐI A CÓ MỘT HÌNH TRÒN", "Cái nào to và có màu xanh?"])
def test_vietnamese_is_recognised(text):
    assert looks_vietnamese(text)


@pytest.mark.parametrize(
    "text",
    [
        "Block A has a red circle.",
        "Khoi A co mot hinh tron.",
        "Le carré est à gauche du cercle.",
        "红色圆形在黄色正方形的上面。",
        "Khối A có một hình tròn.".encode().decode("cp1252", errors="ignore"),
    ],
    ids=["English", "no diacritics", "French", "Chinese", "mojibake"],
)
def test_other_text_is_not(text):
    assert not looks_vietnamese(clean(text))
