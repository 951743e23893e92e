"""English and Arabic words, in one spelling."""

import re
import unicodedata

from vsqa_ml.text.normalise import clean

_VOWEL_MARKS = re.compile("[\u0610-\u061a\u0640\u064b-\u065f\u0670]")  # and the tatweel, which only stretches a word
# Letters that writers and speech recognisers interchange, and both sets of Arabic digits.
_FOLDED = str.maketrans("أإآٱىةؤئیک٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹", "اااايهوييك" + "0123456789" * 2)
_ARABIC_LETTER = re.compile("[\u0621-\u064a]")
_WORD = re.compile(r"[^\W_]+")


def unmarked(text: str) -> str:
    """Lower case, without Arabic vowel marks or presentation forms. The letters stay as they are."""
    return _VOWEL_MARKS.sub("", unicodedata.normalize("NFKC", clean(text))).casefold()


def fold(text: str) -> str:
    return text.translate(_FOLDED)


def normalise(text: str) -> str:
    """`الْمَدْرَسَة` and `المدرسه` come out the same."""
    return fold(unmarked(text))


def words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(normalise(text)))


def word_set(text: str) -> frozenset[str]:
    return frozenset(words(text))


def language(text: str) -> str:
    return "Arabic" if 2 * len(_ARABIC_LETTER.findall(text)) > sum(map(str.isalpha, text)) else "English"
