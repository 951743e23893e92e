"""Options and output that several commands share."""

import json
from collections.abc import Callable
from typing import Any

import click

# The readers check paths themselves, so that a missing file is bad input (exit 1), not bad usage (exit 2).
PATH = click.Path(readable=False)

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
seed = click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=0, show_default=True, help="Random seed.")


def output(what: str) -> Callable[[Any], Any]:
    return click.option("-o", "--output", type=PATH, required=True, help=f"Where to write {what}.")


def say(message: str) -> None:
    """Progress goes to standard error, so that standard output holds only results."""
    click.echo(message, err=True)


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, ensure_ascii=False, indent=2))
