"""Options and output that several commands share."""

import json
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from typing import Any

import click

# The readers check paths themselves, so that a missing file is bad input (exit 1), not bad usage (exit 2).
PATH = click.Path(readable=False, allow_dash=True)

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
seed = click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=0, show_default=True, help="Random seed.")


def output(what: str) -> Callable[[Any], Any]:
    return click.option("-o", "--output", type=PATH, required=True, help=f"Where to write {what}; - for stdout.")


def figure(name: str, what: str) -> Callable[[Any], Any]:
    text = f"Draw {what}, as .pdf, .svg or .png; needs matplotlib."
    return click.option(name, type=PATH, metavar="FILE", callback=_drawable, help=text)


def _drawable(context: click.Context, parameter: click.Parameter, path: str | None) -> str | None:
    if path:
        from vsqa_ml.drawing.formats import figure_format

        figure_format(path)
    return path


def beside(*outputs: str | None) -> AbstractContextManager[Any]:
    """Where an output is "-", what is printed in this block goes to standard error and leaves that output whole."""
    return redirect_stdout(sys.stderr) if "-" in outputs else nullcontext()


def wrote(*outputs: str | None) -> str:
    return "Wrote " + ", ".join("standard output" if path == "-" else path for path in outputs if path)


def say(message: str) -> None:
    """Progress goes to standard error, so that standard output holds only results."""
    click.echo(message, err=True)


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, ensure_ascii=False, indent=2))


def table_style(command: Callable[..., Any]) -> Any:
    styles = click.Choice(["plain", "markdown", "latex", "json"], case_sensitive=False)
    return as_json(
        click.option("--format", "style", type=styles, default="plain", help="How to print tables.")(command)
    )


def _not_zero(context: click.Context, parameter: click.Parameter, value: int) -> int:
    if value == 0:
        raise click.BadParameter("0 workers cannot work; use 1 or more, or -1 for every core")
    return value


jobs = click.option("--jobs", type=int, default=-1, callback=_not_zero, help="Workers; every core by default.")
model = click.option("--model", type=PATH, help="A trained model; the bundled one by default.")
features = click.option("--features", type=PATH, metavar="RECIPE", help="A recipe file that lists the feature groups.")
lexicon = click.option("--lexicon", type=PATH, help="A file of your own phrases for the reader.")
no_dk = click.option("--no-dk", is_flag=True, help="Answer YN questions with Yes or No only.")
