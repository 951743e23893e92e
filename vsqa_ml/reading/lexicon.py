"""The phrase table: the built-in lexicon.txt, with a user's lines laid over it."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from importlib.resources import files
from itertools import islice, product
from math import prod
from typing import NamedTuple

from vsqa_ml import limits
from vsqa_ml.data.reading import PathLike, brief, read_text
from vsqa_ml.errors import InputError
from vsqa_ml.text.normalise import bare, clean

SYLLABLE = re.compile(r"[^\W_]+|[,;:?()–—&#]|(?<!\w)-(?!\w)")
# Users may coin new values of these kinds; every other kind has a closed set.
_OPEN_KINDS = ("shape", "colour", "size")
HOLE = "◌"  # stands in a CO question where its two options were
_PUNCTUATION = {**dict.fromkeys(",()–—-", "comma"), ":": "colon", ";": "stop", "?": "stop", "#": "numero", HOLE: "hole"}
_RARE = "~"
_MOST_SENSES = 4  # of one synonym

Phrase = tuple[str, ...]


class Token(NamedTuple):
    kind: str
    value: str = ""
    text: str = ""


class Sense(NamedTuple):
    tokens: tuple[Token, ...]  # none for a phrase that says nothing
    doubt: str = ""  # why the grammar should need a reason to choose it


class Table:
    """Each phrase with all its senses."""

    def __init__(self) -> None:
        self.senses: dict[Phrase, tuple[Sense, ...]] = {}
        self.beginnings: set[Phrase] = set()

    def add(self, phrase: Phrase, senses: Iterable[Sense], replace: bool = False) -> None:
        known = () if replace else self.senses.get(phrase, ())
        self.senses[phrase] = tuple(sorted(dict.fromkeys((*known, *senses)), key=lambda sense: sense.doubt))
        self.beginnings.update(phrase[:length] for length in range(1, len(phrase)))

    def matches(self, syllables: Phrase, start: int) -> list[tuple[int, tuple[Sense, ...]]]:
        """Where each phrase from `start` ends, with its senses; the longest last."""
        found = []
        for end in range(start + 1, len(syllables) + 1):
            phrase = syllables[start:end]
            if phrase in self.senses:
                found.append((end, self.senses[phrase]))
            if phrase not in self.beginnings:
                break
        return found


class Lexicon(Table):
    def __init__(self, base: "Lexicon | None" = None) -> None:
        super().__init__()
        self.base = base
        self.values: dict[str, set[str]] = {}
        self.usual: set[Phrase] = set()
        if base:
            self.senses, self.beginnings, self.usual = dict(base.senses), set(base.beginnings), set(base.usual)
            self.values = {kind: set(values) for kind, values in base.values.items()}
        for mark, kind in () if base else _PUNCTUATION.items():
            self.add((mark,), [Sense((Token(kind, "", mark),))])

    @cached_property
    def phrases(self) -> dict[Phrase, tuple[Token, ...]]:
        """The likeliest sense of each phrase."""
        return {phrase: senses[0].tokens for phrase, senses in self.senses.items()}

    @cached_property
    def unaccented(self) -> Table:
        """For text typed without diacritics, where one spelling stands for many words."""
        table, usual = Table(), {phrase[0] for phrase in self.usual if len(phrase) == 1} | set("abcd")
        taken = set(map(bare, usual))
        for phrase, senses in self.senses.items():
            rivalled = [
                bare(syllable) in taken for syllable in phrase if syllable not in usual and phrase not in self.usual
            ]
            if len(phrase) == 1 and any(rivalled):  # "va" is seldom anything but "và"
                senses = tuple(
                    sense._replace(doubt="unaccented") for sense in senses if sense.tokens and not sense.doubt
                )
            elif rivalled and all(rivalled):  # "xanh la" may be "xanh là"
                senses = tuple(sense._replace(doubt="rare sense") for sense in senses)
            if senses:
                table.add(tuple(map(bare, phrase)), senses)
        for phrase in sorted(self.usual - self.senses.keys()):  # words that tell each other's spelling
            table.add(tuple(map(bare, phrase)), self._senses_of(phrase))
        return table

    def learn(self, lines: Iterable[str], name: str) -> None:
        """Add lines; synonyms last, so that they may use any phrase of the file."""
        entries = [(number, clean(line.partition("#")[0]).lower()) for number, line in enumerate(lines, 1)]
        if sum(_count_spellings(line) for _, line in entries) > limits.LEXICON_SPELLINGS:
            raise InputError(f"{name}: its brackets give more spellings than the limit of {limits.LEXICON_SPELLINGS:,}")
        for number, line in sorted(entries, key=lambda entry: "=" in entry[1]):
            try:
                if "=" in line:
                    self._learn_synonyms(line)
                elif line:
                    self._learn_tokens(line)
            except InputError as error:
                raise InputError(f"{name}: line {number}: {error}") from None

    def _learn_tokens(self, line: str) -> None:
        head, colon, phrases = line.partition(":")
        if not colon:
            raise InputError(f"expected 'phrase = known words' or 'kind value: phrases', not {brief(line)}")
        kind, _, value = head.strip().partition(" ")
        kind = "colour" if kind == "color" else kind
        if self.base:
            self._check(kind, value)
        elif kind == "usual":
            self.usual.update(phrase for phrase, _ in _spellings(phrases))
            return
        self.values.setdefault(kind, set()).add(value)
        value = value.upper() if kind == "name" else value
        for phrase, is_rare in _spellings(phrases):
            self._define(phrase, [Sense(() if kind == "ignore" else (Token(kind, value, " ".join(phrase)),))], is_rare)

    def _check(self, kind: str, value: str) -> None:
        if kind not in self.values:
            raise InputError(f"unknown kind {brief(kind)}; the kinds are {', '.join(sorted(self.values))}")
        if kind in _OPEN_KINDS and not value:
            raise InputError(f"{kind} needs a value, as in '{kind} name: phrase'")
        if kind not in _OPEN_KINDS and value not in self.values[kind]:
            allowed = ", ".join(sorted(self.values[kind] - {""})) or "no value"
            raise InputError(f"{kind} takes {allowed}, not {brief(value)}")

    def _learn_synonyms(self, line: str) -> None:
        phrases, _, meaning = line.partition("=")
        if not (syllables := tuple(SYLLABLE.findall(meaning))):
            raise InputError("nothing follows '='; to skip a phrase, write 'ignore: phrase'")
        meanings = self._senses_of(syllables)
        for phrase, is_rare in _spellings(phrases):
            self._define(phrase, meanings, is_rare)

    def _senses_of(self, syllables: Phrase) -> list[Sense]:
        start, parts = 0, []
        while start < len(syllables):
            if not (found := self.matches(syllables, start)):
                raise InputError(f"{brief(syllables[start])}, right of '=', is not a known word")
            start, senses = next((match for match in found[::-1] if not match[1][0].doubt), found[-1])
            parts.append([sense.tokens for sense in senses if sense.doubt == senses[0].doubt])
        return [Sense(sum(choice, ())) for choice in islice(product(*parts), _MOST_SENSES)]

    def _define(self, phrase: Phrase, senses: list[Sense], is_rare: bool) -> None:
        """A user's line replaces what the phrase meant, unless it gives only a rare sense."""
        doubted = [sense._replace(doubt="rare sense") for sense in senses] if is_rare else senses
        self.add(phrase, doubted, replace=bool(self.base) and not is_rare)
        if self.base:
            self.usual.add(phrase)


def _choices(phrase: str) -> list[list[str]]:
    return [part.split("|") if index % 2 else [part] for index, part in enumerate(re.split(r"\(([^()]*)\)", phrase))]


def _count_spellings(line: str) -> int:
    return sum(prod(map(len, _choices(phrase))) for phrase in line.partition("=")[0].split(","))


def _spellings(phrases: str) -> Iterator[tuple[Phrase, bool]]:
    """ "xanh (lam|dương), ~lam" -> xanh lam, xanh dương, and lam as a rare sense."""
    if not phrases.strip(" ,"):
        raise InputError("the line lists no phrase")
    for phrase in phrases.split(","):
        for choice in product(*_choices(phrase)):
            spelling = " ".join(choice)
            if re.search(r"[()|]", spelling):
                raise InputError(f"brackets are unbalanced in {brief(phrase.strip())}")
            if syllables := tuple(SYLLABLE.findall(spelling)):
                yield syllables, phrase.lstrip().startswith(_RARE)


@lru_cache(maxsize=1)
def _built_in() -> Lexicon:
    lexicon = Lexicon()
    lexicon.learn(files("vsqa_ml.reading").joinpath("lexicon.txt").read_text("utf-8").splitlines(), "lexicon.txt")
    return lexicon


@lru_cache(maxsize=16)
def lexicon_with(user_lines: tuple[str, ...] = ()) -> Lexicon:
    if not user_lines:
        return _built_in()
    lexicon = Lexicon(_built_in())
    lexicon.learn(user_lines, "lexicon")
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
