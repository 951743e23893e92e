"""Thin click commands over the library. Each imports what it needs when called, so that `--help` is instant."""

from vsqa_ml.cli.app import main

__all__ = ["main"]
