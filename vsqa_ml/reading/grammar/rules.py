"""A rule is a name, a pattern and a production, and stands alone."""

from collections.abc import Callable
from typing import Any, NamedTuple

Production = Callable[..., Any]


class Rule(NamedTuple):
    name: str
    category: str
    pattern: str
    production: Production
    examples: tuple[str, ...]
    weight: float
    coins: str


RULES: dict[str, Rule] = {}


def rule(shape: str, *examples: str, weight: float = 0.0, coins: str = "") -> Callable[[Production], Production]:
    """Register a production under its own name. `shape` is "Category: pattern".

    A pattern is token kinds (`edge`, `distance=far`) and categories (`Noun`); `a|b` is either, and `a?` is optional.
    The production gets one argument for each, and returns the meaning, or None to refuse. It may look at which traits
    and numbers there are but not at their values, because one parse serves every sentence of the same shape. For the
    same reason `direction=left` matches right too, and `direction=above` below.
    Each example is a text of which a likely reading must use the rule. With `coins`, the first word that it matches
    has that kind for the rest of the story.
    """
    category, _, pattern = shape.partition(": ")

    def register(production: Production) -> Production:
        name = production.__name__.replace("_", " ")
        RULES[name] = Rule(name, category, pattern, production, examples, weight, coins)
        return production

    return register
