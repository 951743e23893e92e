"""Seeded synthetic stories with answers: hidden coordinates, then stated facts and their text, then questions."""

from vsqa_ml.generation.document import generate

__all__ = ["generate"]
