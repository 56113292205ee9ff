"""Users' tables as frames of text, with the header found and the columns named."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from pathlib import Path

import polars as pl

from panlex_mwe import limits
from panlex_mwe.errors import DataError, UsageError
from panlex_mwe.files import StrPath
from panlex_mwe.tables.frames import free_names, word_columns
from panlex_mwe.tables.grid import LINES, Grid, Row, Typed, cell_text, read_grids

_EXPRESSION_HEADERS = ("mwe", "text", "expression", "compound", "phrase", "term", "idiom", "word")
_HEADER_LIKE = re.compile(rf"(multi_?word_)?({'|'.join(_EXPRESSION_HEADERS)})s?")
_OUR_COLUMNS = re.compile(r"score|prediction|covered|(score|word|yes|no|unsure)_\d+")


@dataclass(frozen=True)
class TableOptions:
    """`columns` maps our names to the file's: {"mwe": "Kompositum"}."""

    columns: Mapping[str, str] = field(default_factory=dict)
    sheet: str | None = None
    encoding: str | None = None
    keep_types: bool = False
    """For columns that are only passed on: a workbook's numbers and dates stay what they were."""


@dataclass(frozen=True)
class Table:
    """Columns are text, and empty cells null. `lines` holds each row's line in the file."""

    name: str
    frame: pl.DataFrame
    lines: list[int]

    def fault(self, row: int, cause: str) -> DataError:
        """Return an error that names the file, the line of `row`, and `cause`."""
        return DataError(f"{self.name}, line {self.lines[row]}: {cause}")

    def where(self, rows: pl.Series) -> "Table":
        """Return the table with only the marked `rows`."""
        return Table(self.name, self.frame.filter(rows), [self.lines[i] for i in rows.arg_true()])

    def numbers(self, column: str) -> pl.Series:
        """Return a column as numbers, written with a decimal point or a decimal comma."""
        texts = self.frame[column].str.normalize("NFKC").str.strip_chars().str.replace("−", "-")
        values = texts.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
        if len(bad := (~values.is_finite().fill_null(False)).arg_true()):
            found = self.frame[column][bad[0]]
            cause = "is empty" if found is None else f"is {found!r}, not a number"
            raise self.fault(bad[0], f"{column} {cause}")
        return values


def _plain(header: str) -> str:
    """'Score 1', ' score1 ' and 'SCORE_1' are one header."""
    return re.sub(r"[\s_-]+|(?<=[a-z])(?=\d)", "_", header.strip().lower())


def read_table(path: StrPath, key: str | None, options: TableOptions | None = None) -> Table:
    """Read a table whose expressions are in the column `key`, or a bare list of them.

    With no `key`, any table will do, and its first full row is the header.
    """
    options = options or TableOptions()
    wanted = {_plain(theirs): ours for ours, theirs in options.columns.items()}
    for ours in ("mwe", "text"):  # Either name will do for the expressions.
        wanted = {k: key if key and v == ours else v for k, v in wanted.items()}
    if Path(path).suffix.lower() == ".parquet":
        grids = [_parquet_grid(Path(path))]
    else:
        grids = read_grids(path, sheet=options.sheet, encoding=options.encoding)
    grid, header = _find_header(grids, key, wanted)
    if header is None:
        names, rows = [key or "text"], _bare_list(grids, key or "text", wanted)
    else:
        names, rows = _name_columns(grid, header, key, wanted), grid.body(header)
    columns = {
        name: [cells[index] if cells[index].strip() else None for _, cells in rows]
        for index, name in enumerate(names)
    }
    frame = pl.DataFrame(columns, dict.fromkeys(names, pl.String))
    frame = frame.drop(n for n in names if n.startswith("column_") and frame[n].is_null().all())
    if options.keep_types and grid.delimiter is None:  # A text file has no types to keep.
        texts = {key, *word_columns(frame)}
        others = (name for name in frame.columns if name not in texts)
        frame = frame.with_columns(_as_typed(frame[name], columns[name]) for name in others)
    table = Table(grid.name, frame, [line for line, _ in rows])
    if key:
        long = (frame[key].str.len_chars() > limits.EXPRESSION_CHARACTERS).arg_true()
        if len(long):
            limit = limits.EXPRESSION_CHARACTERS
            raise table.fault(long[0], f"the expression is over the limit of {limit} characters")
    return table


def _as_typed(texts: pl.Series, cells: list[str | None]) -> pl.Series:
    """A column in the type that all its cells had, if there is one."""
    values = [cell.value if isinstance(cell, Typed) else cell for cell in cells]
    kinds = set(map(type, values)) - {type(None)}
    if kinds and any(kinds <= alike for alike in ({int, float}, {date, datetime}, {bool})):
        return pl.Series(texts.name, values, strict=False)
    return texts


def frame_table(frame: pl.DataFrame, name: str) -> Table:
    """Wrap a frame from Python, to be checked as a file is. Its rows stand in for lines."""
    if "mwe" not in frame.columns:
        raise UsageError(f"{name} need a column called mwe")
    used = [
        c for c in frame.columns if c in ("mwe", "dataset", "target") or _OUR_COLUMNS.fullmatch(c)
    ]
    return Table(name, frame.select(used).cast(pl.String), list(range(1, len(frame) + 1)))


def _parquet_grid(path: Path) -> Grid:
    try:
        frame = pl.read_parquet(path, glob=False)
    except (pl.exceptions.PolarsError, OSError) as error:
        raise DataError(
            f"{path} cannot be read as a table: {str(error).splitlines()[0]}"
        ) from error
    rows = (list(map(cell_text, row)) for row in [frame.columns, *frame.rows()])
    return Grid.of(str(path), None, enumerate(rows, 1))


def _key_position(cells: Sequence[str], key: str, wanted: Mapping[str, str]) -> int | None:
    plain = [_plain(cell) for cell in cells]
    named = [theirs for theirs, ours in wanted.items() if ours == key]
    likely = [key, "mwe", *filter(_HEADER_LIKE.fullmatch, plain)]
    return next((plain.index(name) for name in named or likely if name in plain), None)


def _find_header(
    grids: list[Grid], key: str | None, wanted: Mapping[str, str]
) -> tuple[Grid, int | None]:
    found = []
    for order, grid in enumerate(grids):
        top = grid.top()
        for index, (line, cells) in enumerate(top):
            width = sum(bool(cell.strip()) for cell in cells)
            if key is None:
                if width > 1 or (index == 0 and grid is grids[-1]):
                    found.append((width == 1, line, -width, order, index))
            elif (position := _key_position(cells, key, wanted)) is not None:
                # In a bare list, 'term' or 'word' is an entry like any other, unless it is the
                # first of its block: only an empty line tells a title from the entries.
                sure = _plain(cells[position]) in ("mwe", *wanted)
                apart = index == 0 or top[index - 1][0] < line - 1
                entry = width == 1 and _plain(cells[position]) == "word"
                if sure or width > 1 or (apart and not entry):
                    found.append((width == 1, line, -width, order, index))
    if not found:
        return grids[0], None
    *_, order, index = min(found)
    grid = grids[order]
    # Under a header of one cell, a comma or a semicolon is part of the expression.
    single = len(grid.top()[index][1]) == 1 and grid.delimiter not in (None, "\t")
    return (grids[-1], index) if single else (grid, index)


def _bare_list(grids: list[Grid], key: str, wanted: Mapping[str, str]) -> list[Row]:
    """One expression a line, unless the file is a table whose header we do not know."""
    for grid in grids:
        top = grid.top()
        widths = [sum(bool(cell.strip()) for cell in cells) for _, cells in top]
        wide = [cells for (_, cells), width in zip(top, widths, strict=True) if width > 1]
        # 'wait, what' is an expression; a comma in most rows makes a table.
        if wide and (grid.delimiter in (None, "\t") or len(wide) > max(len(top) / 2, 1) or wanted):
            line = next(n for n, cells in top if cells is wide[0])
            raise DataError(
                f"{grid.name}, line {line}: no column is called "
                f"{next((k for k, v in wanted.items() if v == key), key)!r}; name one of "
                f"{', '.join(map(repr, wide[0][:12]))} with --column {key}=NAME, or add a header"
            )
    grid = grids[-1]
    if wanted:
        raise DataError(f"{grid.name} has no column {next(iter(wanted))!r}")
    if grid.delimiter == LINES:
        for line, (text,) in grid.rows:
            if "\t" in text:
                raise DataError(f"{grid.name}, line {line}: two columns, but no header")
        return grid.rows
    for line, cells in grid.rows:
        if sum(bool(cell.strip()) for cell in cells) > 1:
            raise DataError(f"{grid.name}, line {line}: two columns, but no header")
    return [(line, ["".join(cells).strip()]) for line, cells in grid.rows]


def _name_columns(grid: Grid, header: int, key: str | None, wanted: Mapping[str, str]) -> list[str]:
    line, cells = grid.rows[header]
    plain = [_plain(cell) for cell in cells]
    if missing := [theirs for theirs in wanted if theirs not in plain]:
        raise DataError(f"{grid.name}, line {line}: no column is called {missing[0]!r}")
    ours = {plain.index(theirs): name for theirs, name in wanted.items()}
    if key and (position := _key_position(cells, key, wanted)) is not None:
        ours[position] = key
    for index, name in enumerate(plain):
        if plain.count(name) > 1 and (index in ours or _OUR_COLUMNS.fullmatch(name)):
            raise DataError(f"{grid.name}, line {line}: two columns are called {name!r}")
        if _OUR_COLUMNS.fullmatch(name) and name not in ours.values():
            ours.setdefault(index, name)
    theirs = [c.strip() or f"column_{i + 1}" for i, c in enumerate(cells) if i not in ours]
    kept = iter(free_names(theirs, ours.values()))
    return [ours[index] if index in ours else next(kept) for index in range(len(cells))]


def parse_columns(pairs: Iterable[str]) -> dict[str, str]:
    """Turn ['mwe=Kompositum'] into {'mwe': 'Kompositum'}."""
    columns = {}
    for pair in pairs:
        ours, equals, theirs = pair.partition("=")
        if not (equals and ours.strip() and theirs.strip()):
            raise UsageError(f"--column takes OURS=YOURS, such as mwe=Kompositum, not {pair!r}")
        columns[_plain(ours)] = theirs
    return columns
