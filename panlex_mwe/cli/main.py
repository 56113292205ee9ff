"""The `panlex-mwe` command: its subcommands, and what becomes of errors."""

import functools
import inspect
import logging
import os
import signal
import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer

from panlex_mwe.cli import building, evaluating, querying, scoring
from panlex_mwe.cli.method_command import MethodCommand
from panlex_mwe.errors import PanlexError, UsageError
from panlex_mwe.tables.text import printable
from panlex_mwe.version import __version__

log = logging.getLogger("panlex_mwe")

# The help is plain, since importing rich would double the time that it takes.
app = typer.Typer(
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    no_args_is_help=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = "error: " if record.levelno >= logging.ERROR else ""
        print(prefix + printable(record.getMessage()), file=sys.stderr)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"panlex-mwe {__version__}")
        raise typer.Exit


@app.callback()
def _start(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """PanLex in DuckDB: offline translations, and how literal a multiword expression is."""
    log.handlers = [_Messages()]
    log.setLevel(logging.INFO)


def _with_exit_status(command: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        try:
            command(**arguments)
            sys.stdout.flush()
        except BrokenPipeError:  # The reader, such as `head`, has all that it wants.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except KeyboardInterrupt:
            log.error("interrupted")
            raise typer.Exit(130) from None
        except (PanlexError, OSError, MemoryError, UnicodeError) as error:
            log.error("%s", _one_line(error))
            raise typer.Exit(2 if isinstance(error, UsageError) else 1) from None

    return run


def _one_line(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "out of memory"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


def _register(command: Callable[..., None]) -> None:
    """Add a command. One that takes `**options` gets the flags of the scoring methods."""
    signature, run = inspect.signature(command), _with_exit_status(command)
    named = [p for p in signature.parameters.values() if p.kind is not p.VAR_KEYWORD]
    run.__signature__ = signature.replace(parameters=named)  # type: ignore[attr-defined]
    app.command(cls=MethodCommand if len(named) < len(signature.parameters) else None)(run)


for _command in (
    building.download,
    building.ingest,
    building.upgrade,
    querying.info,
    querying.languages,
    querying.sources,
    querying.translate,
    querying.senses,
    querying.export,
    querying.sql,
    scoring.score,
    scoring.explain,
    evaluating.evaluate,
    evaluating.fit,
    evaluating.reproduce,
):
    _register(_command)


def main() -> None:
    """Run the command that the arguments name."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Clean up as for Ctrl-C.
    # Building only the command that was named saves a twentieth of a look-up's time.
    named = [
        c for c in app.registered_commands if c.callback and c.callback.__name__ in sys.argv[1:2]
    ]
    app.registered_commands = named or app.registered_commands
    app(prog_name="panlex-mwe")
