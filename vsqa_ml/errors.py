"""The errors and warnings that users are meant to see."""

from collections.abc import Iterable
from difflib import get_close_matches


class VsqaError(Exception):
    """A fault the user can mend. Its message is one line that names the cause."""


class InputError(VsqaError, ValueError):
    """A file, document or argument is not what the task needs."""


class ModelError(VsqaError, ValueError):
    """A model file is damaged, foreign or too new, or lacks something it needs."""


class VsqaWarning(UserWarning):
    """The run goes on, but its result deserves less trust."""


def suggestion(word: object, known: Iterable[str]) -> str:
    """For a message about a mistyped name: "; did you mean 'x'?", or nothing where no name is near."""
    names = {name.casefold(): name for name in known}
    nearest = get_close_matches(str(word)[:100].casefold(), names, n=1)
    return f"; did you mean {names[nearest[0]]!r}?" if nearest else ""
