"""The search for lexicon lines. The text proposes meanings for each suspect phrase, and the labels choose."""

from collections.abc import Sequence
from math import inf, sqrt

from vsqa_ml.features.case import Setup
from vsqa_ml.models.sample import Labelled
from vsqa_ml.models.selection import Agreement
from vsqa_ml.models.wording.entries import Entry, lines_of
from vsqa_ml.models.wording.suspects import Suspect, Suspects
from vsqa_ml.models.wording.trials import Gain, Trials
from vsqa_ml.models.wording.usage import compounds_of, senses_of
from vsqa_ml.progress import track
from vsqa_ml.reading.lexicon import lexicon_with

LEAST_ERRORS = 4  # questions; fewer can prove no line
_PASSES = 4
_MOST_READINGS = 4000  # of a story
_PATIENCE = 500  # readings without a find, while the answers are no better than chance
_WATCHED = 30  # stories, or more until they have enough errors to show where those lie
_ENOUGH_ERRORS = 50
_HEATS = ((4, 4), (10, 2), (25, 1))  # stories, and how many entries go on
_PROOFS = (12, 30, 80, 200)  # stories
_MEANINGS_TRIED = 8
_DISORDER = 0.3  # a share of errors that no habit of labelling explains
_FEW_ERRORS = 0.03
_MENDED = 0.7
_SURE = 5.0  # standard errors
_SWAPPABLE = ("direction", "distance")


class WordingSearch:
    """Holds the entries found so far, so that the search can go on when the conventions have changed."""

    def __init__(self, sample: Sequence[Labelled], setup: Setup, progress: bool) -> None:
        self.entries: list[Entry] = []
        self._pruned: list[Entry] = []
        self._sample, self._progress, self._lexicon = sample, progress, setup.lexicon
        self._trials = Trials(sample, setup)
        self._suspects = Suspects([text for texts in self._trials.texts for text in texts], setup.lexicon)
        self._owners: dict[Entry, Suspect] = {}
        self._proofs: dict[Entry, Gain] = {}
        self._last_find = 0
        self._raced: dict[Entry, float] = {}  # the share of errors at the time

    @property
    def is_pruned(self) -> bool:
        return self.entries == self._pruned

    def follow(self, setup: Setup, agreement: Agreement) -> None:
        """Take up the conventions of `setup`, which `agreement` chose with the present entries."""
        self._trials.follow(setup, agreement, self.entries)

    def run(self, tolerated: float, is_thorough: bool) -> None:
        """Search until at most this share of the answers is wrong. A thorough search goes on to unlikely meanings."""
        if not self.entries:
            self._guess_all()
        for number in range(_PASSES):
            before, wrong = set(self.entries), self._wrong()
            for suspect in track(self._suspects.all, "learning the wording", shown=self._progress):
                errors = sum(map(sum, wrong))
                is_done = errors < max(LEAST_ERRORS, tolerated * sum(map(len, wrong)))
                if is_done or self._is_spent():
                    return
                if self._reconsider(suspect, wrong, is_thorough and number > 0):
                    wrong, self._last_find = self._wrong(), self._trials.readings
            self._add_compounds()
            if set(self.entries) == before and (number or not is_thorough):
                break

    def gains(self) -> dict[Entry, float]:
        """For each entry that `prune` kept, the share of the sample's questions that are wrong without it."""
        found = {}
        for entry in self.entries:
            gain = self._proofs[entry]
            found[entry] = gain.questions * len(self._trials.touched([entry])) / gain.tested / self._trials.size
        return dict(sorted(found.items(), key=lambda item: -item[1]))

    def _is_spent(self) -> bool:
        readings = self._trials.readings
        return readings > _MOST_READINGS or (readings - self._last_find > _PATIENCE and self._is_noise())

    def _is_noise(self) -> bool:
        return self._trials.beats_chance(self.entries, range(len(self._sample))[:_WATCHED]) < _SURE

    def _guesses(self, suspect: Suspect, others: Sequence[Entry]) -> list[tuple[float, Entry]]:
        return self._suspects.guesses(suspect, lexicon_with((*lines_of(others), *self._lexicon)).phrases)

    def _is_common(self, suspect: Suspect) -> bool:
        return suspect.uses >= len(self._sample) / 2

    def _needed(self, suspect: Suspect) -> float:
        """Standard errors. To overrule the lexicon takes more proof than to fill a gap in it."""
        if suspect.is_unknown:
            return 1.5 if self._is_common(suspect) else 2.0
        return 2.5 if suspect.is_novel else 3.5

    def _worth(self, entry: Entry) -> Gain:
        return self._trials.gain(self.entries, _without(self.entries, entry), self._trials.touched([entry])[:_WATCHED])

    def _guess_all(self) -> None:
        """Where many words are new, no one line gains much. So start with the likeliest meaning of each."""
        guessed: list[Entry] = []
        for suspect in self._suspects.all:
            is_covered = any(_overlaps(entry, suspect) for entry in guessed)
            if suspect.is_novel and self._is_common(suspect) and not is_covered:
                odds, entry = self._guesses(suspect, guessed)[0]
                if suspect.is_unknown or odds > 2.5:
                    guessed.append(entry)
                    self._owners[entry] = suspect
        if guessed and self._proof(guessed, [], 2.0):
            self.entries = guessed
            for entry in guessed[::-1]:
                if not self._owners[entry].is_unknown and self._worth(entry).credit <= 0:
                    self.entries.remove(entry)

    def _add_compounds(self) -> None:
        for entry in list(self.entries):
            for compound in compounds_of(entry) if self._owners[entry].is_unknown else ():
                if compound not in self._raced and self._trials.uses(compound) >= LEAST_ERRORS:
                    self._raced[compound] = 0.0
                    if self._proof([*self.entries, compound], self.entries, 2.0):
                        self.entries, self._owners[compound] = [*self.entries, compound], self._owners[entry]

    def _wrong(self) -> list[list[bool]]:
        wrong: list[list[bool]] = []
        while len(wrong) < len(self._sample) and (len(wrong) < _WATCHED or sum(map(sum, wrong)) < _ENOUGH_ERRORS):
            wrong.append([not outcome.is_right for outcome in self._trials.outcomes(len(wrong), self.entries)])
        return wrong

    def _reconsider(self, suspect: Suspect, wrong: list[list[bool]], is_thorough: bool) -> bool:
        """Race meanings for one suspect, against what it has. Whether the entries changed."""
        held = [entry for entry in self.entries if _overlaps(entry, suspect)]
        if any(self._owners[entry] is not suspect for entry in held) and not suspect.is_unknown:
            return False
        others = [entry for entry in self.entries if entry not in held]
        errors = sum(map(sum, wrong)) / sum(map(len, wrong))
        blame, stories = self._blame(suspect, wrong, errors, is_presumed=not held or errors > _FEW_ERRORS)
        if not stories or not (blame or (suspect.is_unknown and not held)):
            return False
        guesses = self._guesses(suspect, others)
        tried = _shortlist(suspect, guesses, blame, is_thorough, is_held=bool(held))
        # An entry that lost gets another chance once enough is mended that may have hidden its worth.
        tried = [entry for entry in tried if entry not in held and errors < _MENDED * self._raced.get(entry, inf)]
        self._raced |= dict.fromkeys(tried, errors)
        winner = self._race(tried, others, stories)
        if winner is None:
            return False
        spans = [entry for _, entry in guesses if entry.meaning == winner.meaning]
        if suspect.is_unknown:  # a longer phrase would leave the word unknown wherever it stands alone
            uses = {entry: self._trials.uses(entry) for entry in spans}
            spans = [entry for entry in spans if uses[entry] == max(uses.values())]
        winner = self._race(spans, others, stories) or winner
        if not self._proof([*others, winner], self.entries, 1.5 if held else self._needed(suspect)):
            return False
        self.entries, self._owners[winner] = [*others, winner], suspect
        return True

    def _blame(
        self, suspect: Suspect, wrong: list[list[bool]], usual: float, is_presumed: bool
    ) -> tuple[bool, list[int]]:
        """Whether errors gather where the suspect is; and the stories that have it, those with such errors first.

        A novel word that is everywhere cannot stand out so, and is blamed if `is_presumed`.
        """
        holders = self._trials.holders(suspect.core or (suspect.numerals[0][0] if suspect.numerals else "",))
        watched = [
            (at, in_story, in_question, is_wrong)
            for at, ((in_story, in_questions), own) in enumerate(zip(holders, wrong, strict=False))
            for in_question, is_wrong in zip(in_questions, own, strict=True)
        ]
        erring = [at for at, in_story, in_question, is_wrong in watched if is_wrong and (in_story or in_question)]
        if len(erring) < LEAST_ERRORS:
            return False, []
        blame = len(erring) > 0.9 * usual * len(watched) and suspect.is_novel and is_presumed
        for own in ([w for _, in_story, _, w in watched if in_story], [w for _, _, asked, w in watched if asked]):
            spread = sqrt(len(own) * usual * (1 - usual) * (1 - len(own) / len(watched)))
            excess = sum(own) - usual * len(own)
            blame |= sum(own) >= LEAST_ERRORS and (
                excess > 3 * spread > 0 or min(usual, sum(own) / len(own)) > _DISORDER
            )
        holding = [at for at, (in_story, in_questions) in enumerate(holders) if in_story or any(in_questions)]
        return blame, sorted(holding, key=lambda at: -min(erring.count(at), 2))

    def _race(self, tried: list[Entry], others: list[Entry], stories: list[int]) -> Entry | None:
        """Successive halving: every entry on a few stories, and the best on more. A tie goes to the likelier."""
        for size, places in _HEATS:
            gains = {entry: self._trials.gain([*others, entry], self.entries, stories[:size]) for entry in tried}
            ahead = sorted(tried, key=lambda entry: -round(gains[entry].credit, 6))[:places]
            tried = [entry for entry in tried if entry in ahead and gains[entry].credit > 0.5]
            if len(tried) < 2:
                break
        return tried[0] if tried else None

    def _proof(self, entries: list[Entry], against: list[Entry], needed: float) -> Gain | None:
        """The gain, if it is significant. Stories are added until that is clear."""
        stories = self._trials.touched(set(entries) ^ set(against))
        for size in _PROOFS:
            gain = self._trials.gain(entries, against, stories[:size])
            is_last = size >= min(len(stories), _PROOFS[-1])
            if gain.z >= (needed if is_last else needed + 1) and gain.stories > 2 and gain.questions > 0:
                return gain
            if is_last or gain.z < {_PROOFS[0]: -1, _PROOFS[1]: 0}.get(size, needed / 3):
                break
        return None

    def prune(self) -> None:
        """Drop each entry that the others make needless, the latest first."""
        for entry in self.entries[::-1] if self.entries != self._pruned else ():
            suspect = self._owners[entry]
            # The reader guesses at an unknown word anew in each story, slowly and not always right. So a common one
            # keeps its line unless the labels object.
            if suspect.is_unknown and self._is_common(suspect) and (worth := self._worth(entry)).z > -1.5:
                self._proofs[entry] = worth
            elif proof := self._proof(self.entries, _without(self.entries, entry), self._needed(suspect)):
                self._proofs[entry] = proof
            else:
                self.entries.remove(entry)
        self.drop_noise()
        self._pruned = list(self.entries)

    def drop_noise(self) -> None:
        """Drop every entry if the labels still look like noise."""
        if self.entries and self._is_noise():
            self.entries = []


def _shortlist(
    suspect: Suspect, guesses: list[tuple[float, Entry]], blame: bool, is_thorough: bool, is_held: bool
) -> list[Entry]:
    """The likeliest phrase for each of the meanings worth a trial. The less suspect a word, the fewer they are."""
    best: dict[str, tuple[float, Entry]] = {}
    for odds, entry in guesses:
        best.setdefault(entry.meaning, (odds, entry))
    if suspect.is_unknown:
        return [entry for _, entry in best.values()][
            : None if is_thorough and blame and not is_held else _MEANINGS_TRIED
        ]
    least = (0.0 if not blame else -4.0 if is_thorough else -1.0) + (0.0 if suspect.is_novel else 3.0)
    tried = [entry for odds, entry in best.values() if odds > least][:_MEANINGS_TRIED] if blame else []
    if blame and len(suspect.senses) == 1 and suspect.senses[0][0] in _SWAPPABLE:  # neighbours cannot tell these apart
        kind = suspect.senses[0][0]
        tried += [e for m, (_, e) in best.items() if [k for k, _ in senses_of(m)] == [kind] and e not in tried]
    return tried


def _overlaps(entry: Entry, suspect: Suspect) -> bool:
    if not entry.phrase or not suspect.core:
        return entry.phrase == suspect.core
    ours, theirs = (f" {' '.join(phrase)} " for phrase in (entry.phrase, suspect.core))
    return theirs in ours or (ours in theirs and suspect.is_unknown)


def _without(entries: Sequence[Entry], entry: Entry) -> list[Entry]:
    return [other for other in entries if other != entry]
