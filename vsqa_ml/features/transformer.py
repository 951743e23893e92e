"""Pickles in format 1 name the transformer by this path."""

from importlib import import_module
from typing import Any


def __getattr__(name: str) -> Any:
    if name != "SpatialFeatures":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("vsqa_ml"), name)
