"""What a word means in one story, told by the company that it keeps."""

from collections.abc import Sequence
from itertools import pairwise

from vsqa_ml.reading.lexicon import Lexicon, Phrase, Token

_LONGEST = 3  # syllables
_NEVER = ("direction", "distance", "inside", "at", "of", "and", "is", "have", "named", "edge", "middle", "arrangement")


def block_word(sentences: Sequence[Phrase], lexicon: Lexicon) -> str:
    """The longest phrase that is both named ("cụm A") and counted or pointed at ("ba cụm", "cụm này"), if any."""

    def is_a(kind: str, syllables: Phrase) -> bool:
        return any(token.kind == kind for token in lexicon.phrases.get(syllables, ()))

    named, nounlike = set(), set()
    for written in sentences:
        words = tuple(map(str.lower, written))
        for start in range(len(words)):
            for end in range(start + 1, min(start + _LONGEST, len(words)) + 1):
                phrase, following = words[start:end], words[end : end + 1]
                if following and len(following[0]) == 1 and "a" <= following[0] <= "z":
                    named.add(phrase)
                if (
                    is_a("number", words[start - 1 : start])
                    or is_a("classifier", words[start - 1 : start])
                    or is_a("pointer", following)
                ):
                    nounlike.add(phrase)
    found = [phrase for phrase in named & nounlike if all(map(str.isalpha, phrase))]
    found = [
        phrase for phrase in found if not any(is_a(kind, phrase[:1]) or is_a(kind, phrase[-1:]) for kind in _NEVER)
    ]
    found = [phrase for phrase in found if not (phrase[1:] and is_a("classifier", phrase[:1]))]
    return max(sorted(map(" ".join, found)), key=len, default="")


def container_words(tokens: Sequence[Token]) -> set[str]:
    """Among everyday things, "hộp" or "bức tranh" is one of them, unless it is what the blocks are called."""
    kinds = {token.kind for token in tokens}
    if "object" not in kinds or not kinds.isdisjoint({"shape", "plain_noun"}):
        return set()
    named = _naming_blocks(tokens)
    counted = {word.text for before, word in pairwise(tokens) if before.kind in ("number", "classifier")}
    counted |= {word.text for before, word in pairwise(tokens) if (before.kind, word.kind) == ("direction", "picture")}
    counted |= {word.text for word, following in pairwise(tokens) if (word.kind, following.kind) == ("picture", "at")}
    return {
        word.text for word in tokens if word.kind == "picture" or (word.kind == "block" and named)
    } & counted - named


def piece_words(tokens: Sequence[Token]) -> set[str]:
    """Where "khối A" holds "ba ô vuông", "ô" is one of those, and no block."""
    named = _naming_blocks(tokens)
    pieces = {word.text.split()[0] for word in tokens if word.kind in ("shape", "plain_noun")}
    return {word.text for word in tokens if word.kind == "block" and named} & pieces - named


def _naming_blocks(tokens: Sequence[Token]) -> set[str]:
    """The words that come before a block's name."""
    return {word.text for word, following in pairwise(tokens) if (word.kind, following.kind) == ("block", "name")}
