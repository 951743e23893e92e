import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vsqa_ml.ayn.cues import distinctive
from vsqa_ml.ayn.items import Speech
from vsqa_ml.ayn.pauses import SAMPLE_RATE, find_silences, place_pauses
from vsqa_ml.ayn.splitting import split_speech
from vsqa_ml.ayn.words import words


def best(*runs, pauses=()):
    return split_speech(Speech(runs, pauses))[0].options


def options(text):
    return tuple(words(option) for option in text.split("|"))


@pytest.mark.parametrize(
    ("transcript", "expected"),
    [
        ("What is in the cup? The options are: tea with mint, milk, or cold water.", "tea with mint|milk|cold water"),
        ("which of the options is here the choices are a jug a big stool a ladle", "a jug|a big stool|a ladle"),
        ("Why the rope? To tie a boat. To climb. To dry wet clothes.", "to tie a boat|to climb|to dry wet clothes"),
        ("What is it? Option one, a red jug. Option two, tin. Option three, wool.", "a red jug|tin|wool"),
        ("What is it? The option mark. Cold tea. Milk. Soup.", "cold tea|milk|soup"),
        ("what is it the option are tea milk soup", "tea|milk|soup"),
        ("What is it? A) clay B) a tin cup C) wool", "clay|a tin cup|wool"),
        ("كم بابا للبيت الخيارات هي ١ ٢ ٣", "1|2|3"),
        ("How many doors? The options are 1, 2, 3.", "1|2|3"),
        ("ماذا يبيع الرجل الخيارات هي عصير الرمان خبز التنور ورق العنب", "عصير الرمان|خبز التنور|ورق العنب"),
        ("لماذا الحبل القيارات وياه لربط القارب لتسلق جدار عال لنشر الغسيل", "لربط القارب|لتسلق جدار عال|لنشر الغسيل"),
        ("أي من الخيارات التالية فوق الرف؟ جرة، سلة من القش، مصباح", "جرة|سلة من القش|مصباح"),
        ("ما لون السيارات في الصورة بني رمادي بنفسجي", "بني|رمادي|بنفسجي"),
    ],
)
def test_options_are_found(transcript, expected):
    assert best(transcript) == options(expected)


def test_pauses_decide_where_words_cannot():
    runs = ("ماذا يحمل الولد", "كرة", "قلم رصاص أصفر طويل", "كتاب")
    assert split_speech(Speech((" ".join(runs),))) == []
    assert best(*runs, pauses=(0.7, 0.4, 0.4)) == options("|".join(runs[1:]))


@pytest.mark.parametrize(
    "transcript", ["", "؟", "no question here at all", "the options are tea", "ما الصورة " + "لا " * 200]
)
def test_no_split_is_made_up(transcript):
    assert split_speech(Speech((transcript,))) == []


@settings(max_examples=40, deadline=None)
@given(
    st.lists(
        st.sampled_from(["الخيارات", "هي", "options", "are", "or", "و", "a.", "b.", "c.", "x?", "…"])
        | st.text("aZ9 .؟ـًل\u200f😀")
    )
)
def test_any_text_gives_three_options_or_none(parts):
    splits = split_speech(Speech((" ".join(parts),)))
    assert all(len(split.options) == 3 and all(split.options) for split in splits)
    assert not splits or sum(split.weight for split in splits) == pytest.approx(1)


def test_arabic_spellings_meet():
    assert words("إِلَى الْمَدْرَسَـــةِ ٣") == words("الي المدرسه 3") == ("الي", "المدرسه", "3")


def test_only_words_of_all_three_options_are_dropped():
    assert distinctive(options("a red cup|a red jug|a tin jug")) == [["red", "cup"], ["red", "jug"], ["tin", "jug"]]


@pytest.mark.parametrize("noise", [0, 0.02])
def test_silences_between_sounds_are_found_in_a_noisy_room_too(noise):
    stretches = [(0, 0.5), (1, 1), (0, 0.08), (1, 0.92), (0, 0.4), (1, 1), (0, 0.5)]
    loudness = np.concatenate([np.full(round(seconds * SAMPLE_RATE), level) for level, seconds in stretches])
    samples = 0.3 * loudness * np.sin(np.arange(len(loudness)) / 10)
    samples += noise * np.random.default_rng(0).standard_normal(len(samples))
    assert find_silences(samples) == [pytest.approx((2.5, 2.9))]


def test_a_pause_goes_before_the_word_that_starts_at_its_end():
    timed = [(" green", 0.0), (" tea", 0.4), (" milk", 1.45), (" water", 2.3)]
    assert place_pauses(timed, [(0.8, 1.3), (1.9, 2.2), (5, 6)]) == Speech(("green tea", "milk", "water"), (0.5, 0.3))
