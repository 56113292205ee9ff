"""Results to the terminal, a pipe or a file; progress and messages to standard error."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from panlex_mwe.errors import UsageError
from panlex_mwe.files import StrPath
from panlex_mwe.progress import Progress, silent

if TYPE_CHECKING:
    import polars as pl
    from rich.console import Console

    from panlex_mwe.tables.relations import Relation


class Destination:
    """Where a command's rows go. It is checked first, so that no work is lost to a bad name."""

    def __init__(
        self, output: Path | None, format: str | None, inputs: Iterable[StrPath | None]
    ) -> None:
        from panlex_mwe.tables.write import check_output

        self.path: StrPath = output or "-"
        self.is_file = str(self.path) != "-"
        if format == "table" and self.is_file:
            raise UsageError("--format table is for the screen, not for -o")
        self.is_table = format == "table" or not (format or self.is_file or not sys.stdout.isatty())
        self.format = None if self.is_table else check_output(self.path, format, inputs)
        if self.format in ("parquet", "xlsx") and not self.is_file and sys.stdout.isatty():
            raise UsageError(f"--format {self.format} needs -o FILE")

    def send(self, rows: "Relation | pl.DataFrame") -> int:
        """Returns about how many bytes were sent."""
        from panlex_mwe.tables.write import write

        if not self.is_table:
            return write(rows, self.path, self.format)
        from panlex_mwe.cli.table import show_table

        return show_table(console(), rows)


def console() -> "Console":
    from rich.console import Console

    class Plain(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError

    return Plain(markup=False, emoji=False, highlight=False)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar for each step, which appear only on a terminal and only once there is a step."""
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

    try:
        yield report
    finally:
        if tasks:
            display.stop()
