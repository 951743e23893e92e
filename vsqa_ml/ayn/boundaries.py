"""How likely it is that the options begin, or one gives way to the next, at a word. Scores are log odds."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from vsqa_ml.ayn.tokens import Token
from vsqa_ml.ayn.words import word_set

_OPTIONS_EN = word_set("option options choices answers")
_OPTIONS_AR = "الخيارات"
_COPULAS = word_set("are include هي وهي هيا ويا وياه")  # the last three are misheard forms
_FOLLOWING = word_set("التالية الآتية following below")
_PICTURE = word_set("الصورة السورة صورة سورة الصور image picture photo")
_INTERROGATIVES = word_set("ما ماهو ماهي ماذا أي أين من كيف لماذا متى كم هل what which where who why how when")

# Words that need another after them, and so end no option.
_LINKS = word_set(
    "في على من إلى عن مع بين عند خلال أثناء بدون بمثابة حول أمام خارج داخل تحت فوق مثل ذات ذو غير التي الذي "
    "أو و أن وفي وعلى ومن ومع of in on at to for with from by and or the a an"
)
_OPENERS = word_set("إنها إنه إنهم وهي وهو يتم هم to a an it they")
_ARTICLES = word_set("the a an to")
_ARABIC_ADJECTIVE = re.compile(r"..ي[ها]?$")
_FEMININE_PARTICIPLE = re.compile(r"(ال)?م.{3,}ه")
_LONG_PAUSE = 0.35  # seconds


def introductions(tokens: Sequence[Token]) -> dict[int, float]:
    """Where the options may begin after "the options are" or "الخيارات هي", however these were misheard."""
    starts = {}
    for index, token in enumerate(tokens):
        before = tokens[index - 1].word if index else ""
        after = tokens[index + 1].word if index + 1 < len(tokens) else ""
        announced = after in _COPULAS
        if after in _FOLLOWING or before in {"من", *_FOLLOWING}:
            continue  # "which of the following options" is part of the question
        if token.word in _OPTIONS_EN:
            stands_alone = _ends_phrase(token) and token.word != "option"
            # Between two stops, "the option mark" can only be "the options are".
            framed = 1 < index < len(tokens) - 1 and before == "the" and _ends_phrase(tokens[index - 2])
            announced = announced or (framed and not stands_alone and _ends_phrase(tokens[index + 1]))
            likeness = float(announced or stands_alone)
        else:
            likeness = SequenceMatcher(None, token.word, _OPTIONS_AR).ratio()
        # "السيارات" (the cars) is one letter away, so a near miss needs the copula or the picture beside it.
        if likeness > 0.9 or (likeness >= 0.65 and token.word != "السيارات" and (announced or before in _PICTURE)):
            starts[index + 1 + announced] = 4 * likeness + 4 * announced
    return starts


def question_ends(tokens: Sequence[Token]) -> dict[int, float]:
    """Where the options may begin when nothing introduces them."""
    starts = {}
    for index, token in enumerate(tokens[1:], 1):
        score = 5 * token.ends_question + 2 * token.is_punctuated + 3 * (token.word in _PICTURE) + 4 * _silence(token)
        if score >= 2 and (token.ends_question or token.pause or _is_asked(tokens) or token.word in _PICTURE):
            starts[index + 1] = score
    return starts


def break_score(last: Token, first: Token) -> float:
    """That one option ends with `last` and the next begins with `first`."""
    heard = 4 * last.is_punctuated + 7 * _silence(last)
    return heard + _end_score(last.word) + _start_score(first.word) + _arabic_phrase_score(last.word, first.word)


def likeness_score(one: str, other: str) -> float:
    """Options tend to begin alike: `لتخزين ... لتوفير ...`, `to store ... to carry ...`."""
    if one == other:
        return 2.0
    return 1.5 if _is_purpose(one) and _is_purpose(other) else 0.4 * (_is_definite(one) == _is_definite(other))


def _ends_phrase(token: Token) -> bool:
    return token.is_punctuated or token.pause > 0


def _is_asked(tokens: Sequence[Token]) -> bool:
    return any(token.word in _INTERROGATIVES for token in tokens[:2])


def _silence(token: Token) -> float:
    return min(token.pause / _LONG_PAUSE, 1.5)


def _is_definite(word: str) -> bool:
    return word.startswith(("ال", "وال", "بال", "لل"))


def _is_purpose(word: str) -> bool:
    return word.startswith("ل") and len(word) > 3


def _end_score(word: str) -> float:
    return -4.0 if word in _LINKS else 0.8 * bool(_ARABIC_ADJECTIVE.search(word))


def _start_score(word: str) -> float:
    if word in _OPENERS:
        return 1.5
    if word in _LINKS - _ARTICLES:
        return -2.0
    if word.startswith(("وال", "بال")):
        return -2.5
    return -1.2 * word.startswith("و") - 1.0 * bool(_ARABIC_ADJECTIVE.search(word))


def _arabic_phrase_score(last: str, first: str) -> float:
    """A noun phrase runs from bare nouns to definite ones (`برج المراقبة`), so the reverse step begins a new one."""
    if _is_definite(last) and not _is_definite(first):
        return 1.5
    if first.startswith("ال") and not _is_definite(last):
        return -1.0
    # An adjective agrees with its noun: `النوافذ المقوسة`, `منطقة مزدحمة`.
    return -1.0 if _FEMININE_PARTICIPLE.fullmatch(first) else 0.0
