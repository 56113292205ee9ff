"""Rows as a table that fits the screen, and says what it leaves out."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from panlex_mwe.errors import failing_as
from panlex_mwe.tables.relations import Relation, as_relation
from panlex_mwe.tables.text import printable

if TYPE_CHECKING:
    import polars as pl

ROWS = 200
_CELL_CHARACTERS = 2000
_UNBROKEN = 14
_HIDDEN_IF_EMPTY = ("via", "pivot_score", "year", "reg_date")
_HIDDEN_FIRST = ("languages",)


@dataclass(frozen=True)
class _Column:
    name: str
    numeric: bool
    cells: list[str]

    @property
    def widest(self) -> int:
        return max(cell_len(line) for text in [self.name, *self.cells] for line in text.split("\n"))

    @property
    def narrowest(self) -> int:
        """The least width that keeps the name, and words of usual length, whole."""
        words = (word for cell in self.cells for word in cell.split())
        return max(cell_len(self.name), min(max(map(cell_len, words), default=1), _UNBROKEN))


def _cell(text: str | None) -> str:
    if text and len(text) > _CELL_CHARACTERS:
        text = f"{text[:_CELL_CHARACTERS]}… (shortened)"
    return printable(text or "", keep="\n")


def _widths(columns: list[_Column], room: int) -> list[int]:
    """For as many columns as fit: squeezing in more would leave none readable."""
    widths: list[int] = []
    for column in columns:
        if widths and sum(widths) + len(widths) + column.narrowest > room:
            break
        widths.append(column.narrowest)
    wanted = [column.widest for column in columns]
    for _ in range(room - sum(widths) - len(widths) + 1):
        if short := [index for index, width in enumerate(widths) if width < wanted[index]]:
            widths[min(short, key=widths.__getitem__)] += 1
    return widths


def show_table(screen: Console, result: "Relation | pl.DataFrame") -> int:
    """Returns how many characters the cells hold."""
    relation = as_relation(result)
    with failing_as("the query failed"):
        rows = relation.limit(ROWS + 1).project("COLUMNS(*)::VARCHAR").fetchall()
    columns = []
    for index, (name, kind) in enumerate(zip(relation.columns, relation.types, strict=True)):
        cells = [_cell(row[index]) for row in rows[:ROWS]]
        numeric = str(kind).endswith(("INT", "INTEGER", "DOUBLE", "FLOAT")) or kind.id == "decimal"
        # On a screen, `entry` is worth its room only if it differs from what was typed.
        as_typed = name == "entry" and index and all(row[index] in (None, row[0]) for row in rows)
        if not (as_typed or (name in _HIDDEN_IF_EMPTY and rows and not any(cells))):
            columns.append(_Column(printable(name), numeric, cells))

    widths = _widths(columns, screen.width)
    if len(widths) < len(columns):
        columns.sort(key=lambda column: column.name in _HIDDEN_FIRST)
        widths = _widths(columns, screen.width)
    shown, hidden = columns[: len(widths)], columns[len(widths) :]
    gap = int(sum(widths) + 2 * len(widths) <= screen.width)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, gap, 0, 0))
    for column, width in zip(shown, widths, strict=True):
        table.add_column(
            Text(column.name),
            justify="right" if column.numeric else "left",
            overflow="fold",
            width=width,
        )
    for row in zip(*(column.cells for column in shown), strict=True):
        table.add_row(*map(Text, row))
    screen.print(table)

    left_out = [f"rows after the first {ROWS}"] * (len(rows) > ROWS)
    if hidden:
        left_out.append(f"the columns {', '.join(column.name for column in hidden)}")
    if left_out:
        advice = "Use -o FILE or --format tsv for all."
        screen.print(f"Not shown: {' and '.join(left_out)}. {advice}", style="dim")
    return sum(len(cell) for column in shown for cell in column.cells)
