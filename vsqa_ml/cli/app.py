"""The `vsqa-ml` command: consoles, warnings and errors are handled here, once."""

import atexit
import gc
import io
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from vsqa_ml import __version__
from vsqa_ml.errors import VsqaError, VsqaWarning, suggestion

# Each is a module of this package with a click command of the same name.
COMMANDS = (
    "baseline", "train", "predict", "evaluate", "generate", "ask", "check", "cv", "compare", "report", "features",
    "submit", "info", "mrc", "ayn",
)  # fmt: skip
_GRACE_SECONDS = 5


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"vsqa_ml.cli.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        name = args[0]
        if name not in COMMANDS and not name.startswith("-") and not ctx.resilient_parsing:
            ctx.fail(f"No such command {name!r}{suggestion(name, COMMANDS) or '.'}")
        return super().resolve_command(ctx, args)

    def make_context(self, *arguments: Any, **keywords: Any) -> click.Context:
        with _one_line_errors():  # --help and --version print from here
            return super().make_context(*arguments, **keywords)

    def invoke(self, ctx: click.Context) -> Any:
        with warnings.catch_warnings(), _one_line_errors():
            warnings.simplefilter("default", VsqaWarning)
            warnings.showwarning = lambda message, *_, **__: click.echo(f"Warning: {message}", err=True)
            return super().invoke(ctx)


@contextmanager
def _one_line_errors() -> Iterator[None]:
    try:
        yield
    except VsqaError as error:
        raise click.ClickException(" ".join(str(error).splitlines())) from None
    except BrokenPipeError:
        raise  # click ends quietly when the reader of a pipe has gone
    except OSError as error:
        cause = error.strerror or str(error)
        raise click.ClickException(f"{error.filename}: {cause}" if error.filename else cause) from None
    except MemoryError:
        raise click.ClickException("out of memory; try --jobs 1, or a smaller file") from None
    except RuntimeError as error:
        from concurrent.futures import BrokenExecutor  # late, for the sake of --help

        if not isinstance(error, BrokenExecutor):
            raise
        raise click.ClickException("a worker was killed or crashed, perhaps for lack of memory; try --jobs 1") from None


class _Stopped(BaseException):
    """A signal to end. It unwinds as Ctrl-C does, which ends the workers and removes half-written files."""


def _stop(number: int, frame: object) -> None:
    signal.signal(number, signal.SIG_IGN)  # `timeout` sends two, and the second would cut the unwinding short
    deadline = threading.Timer(_GRACE_SECONDS, os._exit, [128 + number])  # LightGBM's threads cannot be interrupted
    deadline.daemon = True
    deadline.start()
    raise _Stopped(number)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="vsqa-ml")
def app() -> None:
    """Answer spatial questions about Vietnamese stories (ViSpatialQA), on a CPU, with reasons."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # cp1252 has no Vietnamese
    threading.excepthook = _report_thread_error
    atexit.register(gc.freeze)  # a last scan of the reader's caches would take a second
    endings = {signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)}
    for ending in endings:
        if signal.getsignal(ending) == signal.SIG_DFL:  # nohup ignores SIGHUP
            signal.signal(ending, _stop)
    try:
        app(prog_name="vsqa-ml")
    except _Stopped as stopped:
        click.echo(f"Error: stopped by {signal.Signals(stopped.args[0]).name}", err=True)
        sys.exit(128 + stopped.args[0])
    finally:
        for ending in endings:
            if signal.getsignal(ending) is _stop:  # nothing is left to unwind
                signal.signal(ending, signal.SIG_DFL)
        _drop_unwritable_output()


def _report_thread_error(error: threading.ExceptHookArgs) -> None:
    """Once joblib has ended its workers, its manager thread may trip over a task that was queued just before."""
    if not (error.exc_type is KeyError and getattr(error.thread, "name", "") == "ExecutorManagerThread"):
        threading.__excepthook__(error)


def _drop_unwritable_output() -> None:
    """Its failure has been reported. Python would try again as it exits, and complain a second time."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
