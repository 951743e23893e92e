"""The `vsqa-ml` command: consoles, warnings and errors are handled here, once."""

import io
import sys
import warnings
from importlib import import_module
from typing import Any

import click

from vsqa_ml import __version__
from vsqa_ml.errors import VsqaError, VsqaWarning

# Each is a module of this package with a click command of the same name.
COMMANDS = (
    "baseline", "train", "predict", "evaluate", "generate", "ask", "check", "cv", "compare", "report", "features",
    "submit", "info", "mrc", "ayn",
)  # fmt: skip


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"vsqa_ml.cli.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        with warnings.catch_warnings():
            warnings.simplefilter("default", VsqaWarning)
            warnings.showwarning = lambda message, *_, **__: click.echo(f"Warning: {message}", err=True)
            try:
                return super().invoke(ctx)
            except VsqaError as error:
                raise click.ClickException(" ".join(str(error).splitlines())) from None
            except BrokenPipeError:
                raise  # click ends quietly when the reader of a pipe has gone
            except OSError as error:
                cause = error.strerror or str(error)
                raise click.ClickException(f"{error.filename}: {cause}" if error.filename else cause) from None
            except MemoryError:
                raise click.ClickException("out of memory; try --jobs 1, or a smaller file") from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="vsqa-ml")
def app() -> None:
    """Answer spatial questions about Vietnamese stories (ViSpatialQA), on a CPU, with reasons."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # cp1252 has no Vietnamese
    app(prog_name="vsqa-ml")
