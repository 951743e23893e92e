"""The options that say how a spatial model learns."""

import json
from contextlib import suppress
from typing import Any

import click

from vsqa_ml.cli import options


def _conventions(context: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> list[str] | None:
    if not values:
        return None
    from vsqa_ml.reasoning.conventions import checked_conventions

    names = [name.strip().lower() for value in values for name in value.split(",")]
    return sorted(checked_conventions([name for name in names if name not in ("none", "")]))


def _settings(context: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> dict[str, Any] | None:
    settings: dict[str, Any] = {}
    for given in values:
        name, equals, text = (part.strip() for part in given.partition("="))
        if not (name and equals and text):
            raise click.BadParameter(f"expected NAME=VALUE, as in num_leaves=8, not {given!r}")
        settings[name] = text
        for parse in (json.loads, float, int):  # the last that succeeds
            with suppress(ValueError):
                settings[name] = parse(text.lower())
    return settings or None


conventions = click.option(
    "--convention",
    "conventions",
    multiple=True,
    metavar="NAME",
    callback=_conventions,
    help="Follow this label habit instead of choosing from the labels; repeat for each. 'none' is plain logic.",
)
learn_wording = click.option(
    "--learn-wording/--no-learn-wording", default=True, help="Learn lexicon lines from the labels; on by default."
)
lightgbm = click.option(
    "--lightgbm", multiple=True, metavar="NAME=VALUE", callback=_settings, help="A LightGBM parameter; repeat for each."
)
blend = click.option(
    "--blend",
    type=options.PATH,
    multiple=True,
    metavar="FILE",
    help="Another system's predictions or probabilities for the same questions; repeat for each system.",
)
save_lexicon = click.option(
    "--save-lexicon", type=options.PATH, metavar="FILE", help="Write the model's phrases, as --lexicon takes them."
)
