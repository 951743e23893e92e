"""What a set of lexicon lines is worth: how many labels the rules get right with it, beyond chance."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import sqrt
from typing import NamedTuple

from vsqa_ml.data.task import Gold
from vsqa_ml.errors import InputError
from vsqa_ml.features.case import Case, ReadStory, Setup
from vsqa_ml.models.sample import Labelled
from vsqa_ml.models.selection import Agreement, answer_of
from vsqa_ml.models.wording.entries import Entry, Phrase, lines_of
from vsqa_ml.models.wording.usage import texts_of

_Key = tuple[int, int, frozenset[Entry]]  # a story, one of its questions, and the entries that bear on it


class Outcome(NamedTuple):
    is_right: bool
    # Less the chance of being right by giving that answer blindly. Otherwise a line that wrecks the reading would
    # gain on bad labels, by turning every answer into the commonest one.
    credit: float


class Gain(NamedTuple):
    credit: float
    z: float
    questions: int  # more that are right
    stories: int  # that gained
    tested: int  # stories


class Trials:
    def __init__(self, sample: Sequence[Labelled], setup: Setup) -> None:
        self.sample, self.texts = sample, [texts_of(story) for story, _ in sample]
        self.size = sum(len(gold) for _, gold in sample)
        self.readings = 0  # of a story, so far
        self._setups = [setup] * len(sample)
        self._lexicon = setup.lexicon
        self._spaced = [[f" {' '.join(text)} " for text in texts] for texts in self.texts]
        answers = [
            (q.q_type, answer) for story, gold in sample for q, answer in zip(story.questions, gold, strict=True)
        ]
        types = Counter(q_type for q_type, _ in answers)
        self._chance: dict[object, float] = {
            answer: count / types[answer[0]] for answer, count in Counter(answers).items()
        }
        self._known: dict[_Key, Outcome] = {}

    def follow(self, setup: Setup, agreement: Agreement, entries: Sequence[Entry]) -> None:
        """Go on under other conventions. `agreement` has read the sample with these entries, so we need not."""
        self._setups, self._known = [setup.for_story(story.text) for story, _ in self.sample], {}
        for at, (own, questions) in enumerate(zip(self._setups, agreement.questions, strict=True)):
            for key, question in zip(self._keys(at, entries), questions, strict=True):
                self._record(key, agreement.answer(question, own.conventions))

    def holders(self, phrase: Phrase) -> list[tuple[bool, list[bool]]]:
        """For each story: whether its text has the phrase, and whether each question has."""
        spaced = f" {' '.join(phrase)} "
        return [(spaced in story, [spaced in text for text in asked]) for story, *asked in self._spaced]

    def uses(self, entry: Entry) -> int:
        return sum(text.count(f" {each} ") for each in entry.spellings() for texts in self._spaced for text in texts)

    def touched(self, entries: Iterable[Entry]) -> list[int]:
        """The stories in which these entries can change anything."""
        spellings = [f" {spelling} " for entry in entries for spelling in entry.spellings()]
        return [at for at, texts in enumerate(self._spaced) if any(s in text for s in spellings for text in texts)]

    def outcomes(self, at: int, entries: Sequence[Entry]) -> list[Outcome]:
        story, keys = self.sample[at].story, self._keys(at, entries)
        if missing := [key for key in keys if key not in self._known]:
            self.readings += 1
            setup = replace(self._setups[at], lexicon=(*lines_of(entries), *self._lexicon))
            read = ReadStory(story, setup.lexicon)
            for key in missing:
                self._record(key, _answer(Case(read, story.questions[key[1]], setup)))
        return [self._known[key] for key in keys]

    def _keys(self, at: int, entries: Sequence[Entry]) -> list[_Key]:
        """A question is answered again only if its text or its story's has the phrase of a changed entry."""
        told, *asked = self._spaced[at]
        spellings = [(entry, f" {spelling} ") for entry in entries for spelling in entry.spellings()]
        in_story = frozenset(entry for entry, spelling in spellings if spelling in told)
        return [
            (at, number, in_story.union(entry for entry, spelling in spellings if spelling in text))
            for number, text in enumerate(asked)
        ]

    def _record(self, key: _Key, answer: Gold | None) -> None:
        (story, gold), number = self.sample[key[0]], key[1]
        is_right = answer == gold[number]
        self._known[key] = Outcome(is_right, is_right - self._chance.get((story.questions[number].q_type, answer), 0.0))

    def gain(self, entries: Sequence[Entry], against: Sequence[Entry], stories: Sequence[int]) -> Gain:
        new, old = ([self.outcomes(at, each) for at in stories] for each in (entries, against))
        changes = [[a.credit - b.credit for a, b in zip(*pair, strict=True)] for pair in zip(new, old, strict=True)]
        by_story = list(map(sum, changes))
        # A story's questions err together, but not as one: the variance lies between that by story and by question.
        variance = sqrt(sum(c * c for c in by_story) * sum(c * c for own in changes for c in own))
        right = [sum(outcome.is_right for own in each for outcome in own) for each in (new, old)]
        z = sum(by_story) / sqrt(variance) if variance > 1e-9 else 0.0
        return Gain(sum(by_story), z, right[0] - right[1], sum(change > 0.1 for change in by_story), len(stories))

    def beats_chance(self, entries: Sequence[Entry], stories: Sequence[int]) -> float:
        """By how many standard errors."""
        credits = [outcome.credit for at in stories for outcome in self.outcomes(at, entries)]
        return sum(credits) / sqrt(sum(credit * credit for credit in credits) or 1)


def _answer(case: Case) -> Gold | None:
    try:
        return answer_of(case) if case.verdict.read else None
    except InputError:  # a wrong line can take a story past the reader's limits
        return None
