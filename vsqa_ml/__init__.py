"""Explainable spatial question answering for Vietnamese, on a CPU."""

__version__ = "1.0.0"
