"""The phrase table: the built-in lexicon.txt, with a user's lines laid over it."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.resources import files
from itertools import product
from typing import NamedTuple

from vsqa_ml.data.reading import PathLike, brief, read_text
from vsqa_ml.errors import InputError
from vsqa_ml.text.normalise import clean

SYLLABLE = re.compile(r"[^\W_]+|[,;:?()–—]|(?<!\w)-(?!\w)")
# Users may coin new values of these kinds; every other kind has a closed set.
_OPEN_KINDS = ("shape", "colour", "size")
_MOST_SPELLINGS = 10_000


class Token(NamedTuple):
    kind: str
    value: str = ""
    text: str = ""


PUNCTUATION = {
    mark: Token(kind, "", mark)
    for marks, kind in ((",()–—-", "comma"), (":", "colon"), (";?", "stop"))
    for mark in marks
}


@dataclass(eq=False)
class Node:
    """A trie over syllables. `tokens` is set where a phrase ends."""

    children: dict[str, "Node"] = field(default_factory=dict)
    tokens: tuple[Token, ...] | None = None


class Lexicon:
    def __init__(self) -> None:
        self.root = Node({mark: Node(tokens=(token,)) for mark, token in PUNCTUATION.items()})
        self.values: dict[str, set[str]] = {}
        self.phrases: dict[tuple[str, ...], tuple[Token, ...]] = {}

    def longest(self, syllables: list[str], start: int) -> tuple[int, tuple[Token, ...] | None]:
        """Where the longest phrase from `start` ends, and its tokens; None if no phrase starts there."""
        node, end, tokens = self.root, start + 1, None
        for index in range(start, len(syllables)):
            child = node.children.get(syllables[index])
            if child is None:
                break
            node = child
            if node.tokens is not None:
                end, tokens = index + 1, node.tokens
        return end, tokens

    def learn(self, lines: Iterable[str], name: str, closed: bool) -> None:
        """Add lines; synonyms last, so that they may use any phrase of the file."""
        entries = [(number, clean(line.partition("#")[0]).lower()) for number, line in enumerate(lines, 1)]
        for number, line in sorted(entries, key=lambda entry: "=" in entry[1]):
            try:
                if "=" in line:
                    self._learn_synonyms(line)
                elif line:
                    self._learn_tokens(line, closed)
            except InputError as error:
                raise InputError(f"{name}: line {number}: {error}") from None

    def _learn_tokens(self, line: str, closed: bool) -> None:
        head, colon, phrases = line.partition(":")
        if not colon:
            raise InputError(f"expected 'phrase = known words' or 'kind value: phrases', not {brief(line)}")
        kind, _, value = head.strip().partition(" ")
        kind = "colour" if kind == "color" else kind
        if closed and kind not in self.values:
            raise InputError(f"unknown kind {brief(kind)}; the kinds are {', '.join(sorted(self.values))}")
        if closed and kind in _OPEN_KINDS and not value:
            raise InputError(f"{kind} needs a value, as in '{kind} name: phrase'")
        if closed and kind not in _OPEN_KINDS and value not in self.values[kind]:
            allowed = ", ".join(sorted(self.values[kind] - {""})) or "no value"
            raise InputError(f"{kind} takes {allowed}, not {brief(value)}")
        self.values.setdefault(kind, set()).add(value)
        for phrase in _spellings(phrases):
            self._add(phrase, () if kind == "ignore" else (Token(kind, value, " ".join(phrase)),))

    def _learn_synonyms(self, line: str) -> None:
        phrases, _, meaning = line.partition("=")
        syllables, start = SYLLABLE.findall(meaning), 0
        if not syllables:
            raise InputError("nothing follows '='; to skip a phrase, write 'ignore: phrase'")
        tokens: list[Token] = []
        while start < len(syllables):
            end, found = self.longest(syllables, start)
            if found is None:
                raise InputError(f"{brief(syllables[start])}, right of '=', is not a known word")
            tokens += found
            start = end
        for phrase in _spellings(phrases):
            self._add(phrase, tuple(tokens))

    def _add(self, phrase: tuple[str, ...], tokens: tuple[Token, ...]) -> None:
        node = self.root
        for syllable in phrase:
            node = node.children.setdefault(syllable, Node())
        node.tokens = self.phrases[phrase] = tokens


def _spellings(phrases: str) -> Iterator[tuple[str, ...]]:
    """ "xanh (lam|dương), lam" -> xanh lam, xanh dương, lam."""
    if not phrases.strip(" ,"):
        raise InputError("the line lists no phrase")
    for phrase in phrases.split(","):
        parts = re.split(r"\(([^()]*)\)", phrase)
        choices = [part.split("|") if index % 2 else [part] for index, part in enumerate(parts)]
        for count, choice in enumerate(product(*choices)):
            spelling = " ".join(choice)
            if count >= _MOST_SPELLINGS or re.search(r"[()|]", spelling):
                raise InputError(f"brackets are unbalanced, or give too many spellings, in {brief(phrase.strip())}")
            if syllables := tuple(SYLLABLE.findall(spelling)):
                yield syllables


@lru_cache(maxsize=8)
def lexicon_with(user_lines: tuple[str, ...] = ()) -> Lexicon:
    lexicon = Lexicon()
    built_in = files("vsqa_ml.reading").joinpath("lexicon.txt").read_text(encoding="utf-8")
    lexicon.learn(built_in.splitlines(), "lexicon.txt", closed=False)
    lexicon.learn(user_lines, "lexicon", closed=True)
    return lexicon


def lexicon_lines(source: PathLike | Sequence[str] | None) -> tuple[str, ...]:
    """The checked lines of a user's file, or the given lines, as a model stores them."""
    path = source if isinstance(source, str | os.PathLike) else "lexicon"
    lines = tuple(read_text(path).splitlines() if isinstance(source, str | os.PathLike) else source or ())
    try:
        lexicon_with(lines)
    except InputError as error:
        raise InputError(f"{path}{str(error).removeprefix('lexicon')}") from None
    return lines
