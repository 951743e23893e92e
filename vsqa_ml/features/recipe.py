"""Which feature groups a model uses: built-in names, a user's functions, or a recipe file that lists both."""

import os
import runpy
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from vsqa_ml.data.reading import PathLike, brief, read_text
from vsqa_ml.errors import InputError, suggestion
from vsqa_ml.features.case import Case, Features, Group
from vsqa_ml.features.evidence import evidence
from vsqa_ml.features.keywords import keywords
from vsqa_ml.features.lexical import lexical
from vsqa_ml.features.relations import relations
from vsqa_ml.features.tfidf import tfidf

Recipe = PathLike | Sequence[str | Group] | None

BUILT_IN: dict[str, Group] = {group.__name__: group for group in (lexical, keywords, tfidf, relations, evidence)}
SURFACE = ("lexical", "keywords", "tfidf")


def groups_of(recipe: Recipe) -> dict[str, Group]:
    """The groups by name; all the built-in ones where there is no recipe. A custom group is named as its function."""
    if recipe is None:
        return dict(BUILT_IN)
    place = str(recipe) if isinstance(recipe, str | os.PathLike) else "features"
    entries = _read_recipe(Path(recipe)) if isinstance(recipe, str | os.PathLike) else recipe
    if not isinstance(entries, list | tuple) or not entries:
        raise InputError(f"{place}: expected a list of at least one feature group")
    groups: dict[str, Group] = {}
    for entry in entries:
        name = entry if isinstance(entry, str) else getattr(entry, "__name__", "")
        if isinstance(entry, str) and name not in BUILT_IN:
            known = f"use {', '.join(BUILT_IN)} or 'file.py:function'"
            raise InputError(f"{place}: unknown group {brief(name)}; {known}{suggestion(name, BUILT_IN)}")
        if not isinstance(entry, str) and not (callable(entry) and name.isidentifier()):
            raise InputError(f"{place}: {brief(entry)} is neither a group's name nor a named function")
        group = BUILT_IN[entry] if isinstance(entry, str) else entry
        if name in groups or (name in BUILT_IN and BUILT_IN[name] is not group):
            raise InputError(f"{place}: the group name {brief(name)} is taken; rename the function or list it once")
        groups[name] = group
    return groups


def recipe_files(recipe: Recipe) -> list[PathLike]:
    """A recipe file and the code that it names, none of which an output may overwrite. Nothing is run."""
    if not isinstance(recipe, str | os.PathLike) or not os.path.isfile(recipe):  # a pipe can be read only once
        return []
    named = [_file_and_function(entry)[0] for entry in _entries(Path(recipe)) if ":" in entry]
    return [recipe, *(Path(recipe).parent / file for file in named)]


def _read_recipe(path: Path) -> list[str | Group]:
    return [_CustomGroup(entry, path) if ":" in entry else entry.strip().lower() for entry in _entries(path)]


def tree_settings_of(recipe: Recipe) -> dict[str, Any]:
    """The [lightgbm] table of a recipe file."""
    is_file = isinstance(recipe, str | os.PathLike) and os.path.isfile(recipe)  # a pipe can be read only once
    return _parsed(Path(str(recipe))).get("lightgbm", {}) if is_file else {}


def _entries(path: Path) -> list[str]:
    return _parsed(path)["groups"]


def _parsed(path: Path) -> dict[str, Any]:
    try:
        recipe = tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: not a TOML recipe: {error}") from None
    entries = recipe.setdefault("groups", list(BUILT_IN) if "lightgbm" in recipe else None)
    is_list = isinstance(entries, list) and all(isinstance(entry, str) for entry in entries)
    if not is_list or set(recipe) - {"groups", "lightgbm"} or not isinstance(recipe.get("lightgbm", {}), dict):
        example = 'groups = ["evidence", "file.py:function"]'
        raise InputError(f"{path}: a recipe holds one list, as in {example}, and perhaps a [lightgbm] table")
    return recipe


def _file_and_function(entry: str) -> tuple[str, str]:
    file, _, function = entry.rpartition(":")
    return file.strip(), function.strip()


class _CustomGroup:
    """ "file.py:function". Runs the user's file, which lies beside the recipe unless its path says otherwise."""

    def __init__(self, entry: str, recipe: Path) -> None:
        self.entry, self.recipe = entry, recipe.absolute()
        file, self.__name__ = _file_and_function(entry)
        try:
            names = runpy.run_path(str(recipe.parent / file))
        except (Exception, SystemExit) as error:  # the user's code may raise anything
            raise InputError(f"{recipe}: {file} cannot be run: {type(error).__name__}: {error}") from error
        function = names.get(self.__name__)
        if not callable(function):
            near = suggestion(self.__name__, (name for name, value in names.items() if callable(value)))
            raise InputError(f"{recipe}: {file} has no function {brief(self.__name__)}{near}")
        self.function: Group = function

    def __call__(self, case: Case) -> Features:
        return self.function(case)

    def __reduce__(self) -> tuple[type, tuple[str, Path]]:
        # A worker runs the file again: plain pickle cannot send a function that no module holds.
        return _CustomGroup, (self.entry, self.recipe)
