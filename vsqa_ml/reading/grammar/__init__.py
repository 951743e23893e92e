"""Named rules that make phrases of tokens, a file per topic."""

from vsqa_ml.reading.grammar import determiners, nouns, positions, relations, traits, verbs
from vsqa_ml.reading.grammar.rules import RULES, Rule

__all__ = ["RULES", "Rule", "determiners", "nouns", "positions", "relations", "traits", "verbs"]
