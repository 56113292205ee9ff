"""Results to the terminal, a pipe or a file; progress and messages to standard error."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from panlex_mwe.errors import UsageError
from panlex_mwe.files import StrPath
from panlex_mwe.progress import Progress, silent
from panlex_mwe.tables.output import Output

if TYPE_CHECKING:
    import polars as pl
    from rich.console import Console

    from panlex_mwe.tables.relations import Relation


class Destination(Output):
    """Where a command's rows go: an `Output`, or on a terminal, a table."""

    def __init__(
        self, output: Path | None, format: str | None, inputs: Iterable[StrPath | None]
    ) -> None:
        self.is_file = str(output or "-") != "-"
        if format == "table" and self.is_file:
            raise UsageError("--format table is for the screen, not for -o")
        self.is_table = format == "table" or not (format or self.is_file or not sys.stdout.isatty())
        super().__init__(output or "-", None if self.is_table else format, inputs)
        if self.format in ("parquet", "xlsx") and not self.is_file and sys.stdout.isatty():
            raise UsageError(f"--format {self.format} needs -o FILE")

    def send(self, rows: "Relation | pl.DataFrame") -> int:
        """Show or write `rows`, and return about how many bytes they took."""
        if not self.is_table:
            return super().send(rows)
        from panlex_mwe.cli.table import show_table

        return show_table(console(), rows)


def console() -> "Console":
    """Return a console that prints text as it is, and never reads it as markup."""
    from rich.console import Console

    class Plain(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError

    return Plain(markup=False, emoji=False, highlight=False)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """Yield a reporter that draws a bar for each step, if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import progress as bars
    from rich.console import Console

    from panlex_mwe.tables.text import printable

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
    )
    display = bars.Progress(
        *columns,
        bars.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    tasks: dict[str, bars.TaskID] = {}

    def report(step: str, done: int, total: int) -> None:
        if step not in tasks:
            display.start()
            tasks[step] = display.add_task(printable(step))
        display.update(tasks[step], completed=done, total=total)
        if display.finished:  # A result that is printed next must not run into the bars.
            display.stop()

    try:
        yield report
    finally:
        if tasks:
            display.stop()
