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
    size, agreement, search = sum(len(gold) for _, gold in sample), Agreement(sample, given.lexicon), None

    def settled() -> tuple[Agreement, Setup]:
        lexicon = (*lines_of(search.entries if search else ()), *given.lexicon)
        read = agreement if lexicon == agreement.lexicon else Agreement(sample, lexicon)
        return read, with_conventions(read, given) if conventions else given

    if wording and _is_garbled(agreement, given):
        search = WordingSearch(sample, given, progress)
        search.run(_HABITUAL, is_thorough=False)
        search.drop_noise()
    agreement, setup = settled()
    for _ in range(_ROUNDS if wording else 0):
        if len(agreement.errors(setup)) < max(LEAST_ERRORS, _READ_WELL * size):
            break
        search = search or WordingSearch(sample, given, progress)
        before = list(search.entries)
        search.follow(setup, agreement)
        search.run(_READ_WELL, is_thorough=True)
        search.prune()
        if search.entries == before:
            break
        agreement, setup = settled()
    if search and not search.is_pruned:
        search.follow(setup, agreement)
        search.prune()
    errors = len(agreement.errors(setup))
    gains = {line: gain for entry, gain in (search.gains() if search else {}).items() for line in entry.lines()}
    return Habits(
        replace(setup, lexicon=(*gains, *given.lexicon), rivals=agreement.rivals(setup)), gains, errors / size
    )


def _is_garbled(agreement: Agreement, setup: Setup) -> bool:
    questions = [question for own in agreement.questions[:_GLANCE] for question in own]
    return sum(not agreement.is_right(at, setup.conventions) for at in questions) > _GARBLED * len(questions)
