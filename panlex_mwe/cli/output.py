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

    from panlex_mwe.lexicon.steps import Relation

TERMINAL_ROWS = 200
_CELL_CHARACTERS = 2000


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

    def send(self, rows: "Relation | pl.DataFrame") -> None:
        from panlex_mwe.tables.write import write

        if self.is_table:
            show_table(rows)
        else:
            write(rows, self.path, self.format)


def console() -> "Console":
    from rich.console import Console

    class Plain(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError

    return Plain(markup=False, emoji=False, highlight=False)


def show_table(result: "Relation | pl.DataFrame") -> None:
    from rich import box
    from rich.cells import cell_len
    from rich.table import Table
    from rich.text import Text

    from panlex_mwe.lexicon.steps import failing_as
    from panlex_mwe.tables.text import printable
    from panlex_mwe.tables.write import as_relation

    relation, screen = as_relation(result), console()
    with failing_as("the query failed"):
        rows = relation.limit(TERMINAL_ROWS + 1).project("COLUMNS(*)::VARCHAR").fetchall()
    columns = []
    for index, (name, kind) in enumerate(zip(relation.columns, relation.types, strict=True)):
        cells = [printable(_shortened(row[index] or ""), keep="\n") for row in rows[:TERMINAL_ROWS]]
        if any(cells) or not rows or name not in ("via", "year", "reg_date"):
            columns.append(
                (
                    printable(name),
                    str(kind).endswith(("INT", "INTEGER", "DOUBLE", "FLOAT", ",3)")),
                    cells,
                )
            )

    # Squeezing many columns onto the screen leaves none readable, so the last ones wait.
    room, table = (
        screen.width,
        Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, padding=(0, 1, 0, 0)),
    )
    for name, numeric, cells in columns:
        widest = max(map(cell_len, [name, *cells]))
        room -= min(widest, max(14, cell_len(name))) + 2
        if room < -2 and table.columns:
            break
        table.add_column(
            Text(name),
            justify="right" if numeric else "left",
            overflow="fold",
            no_wrap=widest <= 14,
        )
    for row in zip(*(cells for _, _, cells in columns[: len(table.columns)]), strict=True):
        table.add_row(*map(Text, row))
    screen.print(table)
    left_out = [f"rows after the first {TERMINAL_ROWS}"] * (len(rows) > TERMINAL_ROWS)
    if hidden := [name for name, _, _ in columns[len(table.columns) :]]:
        left_out.append(f"the columns {', '.join(hidden)}")
    if left_out:
        screen.print(
            f"Not shown: {' and '.join(left_out)}. Use -o FILE or --format tsv for all.",
            style="dim",
        )


def _shortened(cell: str) -> str:
    return cell if len(cell) <= _CELL_CHARACTERS else f"{cell[:_CELL_CHARACTERS]}… (shortened)"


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
