"""LightGBM's settings for the heads: ours, and the user's over them."""

from collections.abc import Mapping
from typing import Any

from vsqa_ml.data.reading import brief
from vsqa_ml.data.records import plain
from vsqa_ml.errors import InputError, suggestion
from vsqa_ml.models.boosting import lightgbm

ROUNDS = "num_iterations"
SMALL_DATA = 1000  # questions
# The parameters that shape trees. The others name files, machines or another kind of output.
_TUNABLE = frozenset((
    ROUNDS, "learning_rate", "num_leaves", "max_depth", "min_data_in_leaf", "min_sum_hessian_in_leaf", "boosting",
    "bagging_fraction", "pos_bagging_fraction", "neg_bagging_fraction", "bagging_freq", "feature_fraction",
    "feature_fraction_bynode", "extra_trees", "max_delta_step", "lambda_l1", "lambda_l2", "min_gain_to_split",
    "path_smooth", "max_bin", "min_data_in_bin", "data_sample_strategy", "top_rate", "other_rate", "drop_rate",
    "max_drop", "skip_drop", "is_unbalance", "scale_pos_weight", "seed", "verbosity", "num_threads",
))  # fmt: skip
_WITHOUT_EFFECT = ("verbosity", "num_threads")  # people pass these by habit; a model must not depend on them


def cautious_settings(questions: int, has_rules: bool) -> dict[str, Any]:
    """Small, heavily regularised trees: with 150 questions, default ones lose points to the rule they are given."""
    is_small = questions < SMALL_DATA
    return {
        "objective": "binary",
        ROUNDS: 60 if is_small else 100,
        "learning_rate": 0.1,
        "num_leaves": 4 if is_small else 12 if has_rules else 31,
        "min_data_in_leaf": min(20, max(3, questions // 10)),
        "min_data_in_bin": 1,
        "max_bin": 31,
        "lambda_l2": 10.0,
        "min_gain_to_split": 2.0 if is_small else 15.0 if has_rules else 0.0,
        "max_delta_step": 2.0,
    }


def screening_settings(questions: int) -> dict[str, Any]:
    """Trees that make only significant splits: a split's gain is about chi-squared where a feature is useless."""
    gate = {"lambda_l2": 2.0, "min_gain_to_split": 18.0, "num_leaves": 8, "min_data_in_leaf": 5}
    return cautious_settings(questions, True) | gate | {ROUNDS: 25, "learning_rate": 0.3}


def bold_settings(questions: int) -> list[dict[str, Any]]:
    """For features that passed the screening. Held-out stories choose among these, and say when to stop."""
    free = cautious_settings(questions, True) | {ROUNDS: 150, "learning_rate": 0.2}
    return [
        free | {"lambda_l2": 5.0, "min_gain_to_split": 4.0},
        free | {"lambda_l2": 0.1, "min_gain_to_split": 0.0, "num_leaves": 12, "min_data_in_leaf": 2},
    ]


def checked_settings(given: object) -> dict[str, Any]:
    """By LightGBM's main names, since it would let ours win over the user's aliases, and ignore a misspelt one."""
    if not isinstance(given, Mapping | None):
        raise InputError(f'lightgbm: expected a dict such as {{"num_leaves": 8}}, not {brief(given)}')
    if not given:
        return {}
    aliases = lightgbm().basic._ConfigAliases
    main_names = {alias: name for name in sorted(_TUNABLE) for alias in aliases.get(name)}
    settings: dict[str, Any] = {}
    for alias, value in plain(given).items():
        if alias not in main_names:
            hint = suggestion(alias, main_names) or "; it takes those that shape trees, such as num_leaves"
            raise InputError(f"lightgbm: {brief(alias)} is not a parameter that can be set here{hint}")
        is_word = isinstance(value, str) and value.isidentifier()
        if not (is_word or isinstance(value, int | float)) or (main_names[alias] == ROUNDS and not _is_count(value)):
            raise InputError(f"lightgbm: {alias} cannot be {brief(value)}")
        if main_names[alias] in settings:
            raise InputError(f"lightgbm: {main_names[alias]} is given twice, once as {alias}")
        settings[main_names[alias]] = value
    return {name: value for name, value in settings.items() if name not in _WITHOUT_EFFECT}


def _is_count(value: object) -> bool:
    return type(value) is int and value > 0
