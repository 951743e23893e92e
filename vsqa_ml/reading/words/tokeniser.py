"""A sentence becomes tokens. Unknown words are counted and skipped."""

from vsqa_ml.reading.lexicon import SYLLABLE, Lexicon, Token
from vsqa_ml.reading.words.senses import TRAIT_WORDS, disambiguate
from vsqa_ml.reading.words.slips import mend
from vsqa_ml.reading.words.tokens import END


def tokenise(sentence: str, lexicon: Lexicon) -> tuple[list[Token], tuple[str, ...]]:
    """The tokens of a cleaned sentence, and the words that the lexicon lacks."""
    written = SYLLABLE.findall(sentence)
    syllables = [syllable.lower() for syllable in written]
    tokens, unknown = _match(written, syllables, lexicon)
    if unknown:
        padded = ["", *syllables, ""]
        for index in unknown:
            syllables[index] = mend(padded[index], syllables[index], padded[index + 2], lexicon) or syllables[index]
        tokens, unknown = _match(written, syllables, lexicon)
    return disambiguate(tokens), tuple(syllables[index] for index in unknown)


def _match(written: list[str], syllables: list[str], lexicon: Lexicon) -> tuple[list[Token], list[int]]:
    tokens: list[Token] = []
    unknown, start, previous = [], 0, END
    while start < len(syllables):
        end, found = lexicon.longest(syllables, start)
        if found is None:
            guess = _by_form(written[start], previous)
            if guess is None:
                unknown.append(start)
                is_count = len(tokens) > 1 and tokens[-2].kind == "number" and tokens[-2].value != "1"
                if not is_count or _trait_follows(syllables, end, lexicon):  # not the particle of "bốn hình cơ"
                    guess = _by_neighbour(written[start], previous)
            found = (guess,) if guess else ()
            if not guess and previous.kind == "number" and not _trait_follows(syllables, end, lexicon):
                tokens.pop()  # "một quyển vở" counts nothing of ours
        tokens += found
        start, previous = end, found[-1] if found else END
    return tokens, unknown


def _trait_follows(syllables: list[str], at: int, lexicon: Lexicon) -> bool:
    ahead = (lexicon.longest(syllables, start)[1] for start in (at, at + 1))
    return any(found and found[0].kind in (*TRAIT_WORDS, "thing", "block") for found in ahead)


def _by_form(word: str, previous: Token) -> Token | None:
    """Digits, and block letters in either case: "khối b"."""
    if word.isdecimal() and len(word) < 10:
        return Token("ordinal" if previous.kind in ("block", "level") else "number", str(int(word)), word)
    is_letter = word.isascii() and word[0].isalpha() and (len(word) == 1 or word[1:].isdecimal())
    if is_letter and (word.isupper() or word not in "eiou" or previous.kind in ("block", "named")):
        return Token("name", word.upper(), word.lower())
    return None


def _by_neighbour(word: str, previous: Token) -> Token | None:
    """An unseen value is a value of its own: "màu be", "hình nón", "khối Alpha"."""
    if previous.kind == "attribute":
        return Token(previous.value, word.lower(), word.lower())
    if previous.text == "hình":
        return Token("shape", word.lower(), word.lower())
    if previous.kind in ("block", "named") and word[0].isupper():
        return Token("name", word.upper(), word.lower())
    return None
