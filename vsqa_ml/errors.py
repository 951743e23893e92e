"""The errors and warnings that users are meant to see."""


class VsqaError(Exception):
    """A fault the user can mend. Its message is one line that names the cause."""


class InputError(VsqaError, ValueError):
    """A file, document or argument is not what the task needs."""


class ModelError(VsqaError, ValueError):
    """A model file is damaged, foreign or too new, or lacks something it needs."""


class VsqaWarning(UserWarning):
    """The run goes on, but its result deserves less trust."""
