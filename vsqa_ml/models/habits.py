"""What a dataset's labels teach before any head is trained: its wording, its conventions and its styles."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from vsqa_ml.features.case import Setup
from vsqa_ml.models.sample import Labelled, sample_of
from vsqa_ml.models.selection import Agreement
from vsqa_ml.models.style_search import with_conventions
from vsqa_ml.models.wording.entries import lines_of
from vsqa_ml.models.wording.search import LEAST_ERRORS, WordingSearch

_GLANCE = 40  # stories
_GARBLED = 0.4  # with this share of errors under plain logic, conventions would be fitted to misreadings
_HABITUAL = 0.08  # the share of errors that may be left to conventions not yet chosen
_READ_WELL = 0.003
_ROUNDS = 2


class Habits(NamedTuple):
    setup: Setup  # its lexicon has the learned lines before the user's
    gains: Mapping[str, float] = {}  # by learned line: the share of the questions that it mends
    error_rate: float = 1.0  # of the rules


def learn_habits(
    examples: Sequence[Labelled], given: Setup, wording: bool, conventions: bool, seed: int, progress: bool
) -> Habits:
    """Wording and conventions each show best once the other is right, so they are searched in turn."""
    sample = sample_of(examples, seed)
    size, search, setup = sum(len(gold) for _, gold in sample), None, given
    agreement = Agreement(sample, given.lexicon)
    if wording and conventions and _is_garbled(agreement, given):
        search = WordingSearch(sample, given, progress)
        search.run(given, _HABITUAL)
    for remaining in range(_ROUNDS, -1, -1):
        lines = lines_of(search.entries) if search else ()
        if lines or agreement.lexicon != given.lexicon:
            agreement = Agreement(sample, (*lines, *given.lexicon))
        setup = with_conventions(agreement, given) if conventions else given
        errors = len(agreement.errors(setup))
        if not wording or not remaining or (not lines and errors < max(LEAST_ERRORS, _READ_WELL * size)):
            break
        search = search or WordingSearch(sample, given, progress)
        search.run(setup, _READ_WELL)
        if set(lines_of(search.entries)) == set(lines):
            break
    gains = {line: gain for entry, gain in (search.gains() if search else {}).items() for line in entry.lines()}
    return Habits(
        replace(setup, lexicon=(*gains, *given.lexicon), rivals=agreement.rivals(setup)), gains, errors / size
    )


def _is_garbled(agreement: Agreement, setup: Setup) -> bool:
    questions = [question for own in agreement.questions[:_GLANCE] for question in own]
    return sum(not agreement.is_right(at, setup.conventions) for at in questions) > _GARBLED * len(questions)
