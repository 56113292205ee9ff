"""Any user's table as rows of text cells, each with its line number."""

import csv
import io
import itertools
import sys
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path

from panlex_mwe import limits
from panlex_mwe.errors import DataError, UsageError
from panlex_mwe.files import StrPath

Row = tuple[int, list[str]]
WORKBOOKS = {".xlsx", ".xlsm", ".xls", ".ods"}
LINES = "\n"
"""The delimiter of a file with one column."""


@dataclass
class Grid:
    """One way to read a file. Text can be cut at several delimiters; its header decides."""

    name: str
    delimiter: str | None
    _rows: Iterator[Row]
    _top: list[Row]
    _fault: DataError | None = None

    @classmethod
    def of(cls, name: str, delimiter: str | None, rows: Iterator[Row]) -> "Grid":
        """Return the grid of `rows`, less those that are empty."""
        filled = ((line, cells) for line, cells in rows if any(map(str.strip, cells)))
        return cls(name, delimiter, filled, [])

    def top(self, count: int = 20) -> list[Row]:
        """Return the first rows. An error is held back, since the delimiter may be wrong."""
        try:
            self._top += itertools.islice(self._rows, max(count - len(self._top), 0))
        except DataError as fault:
            self._fault = fault
        return self._top[:count]

    @property
    def rows(self) -> list[Row]:
        """All the rows that are not empty."""
        if self._fault:
            raise self._fault
        self._top += self._rows
        return self._top

    def body(self, header: int) -> list[Row]:
        """Return the rows below the header, all as wide as it is."""
        width = len(self.rows[header][1])
        for line, cells in self.rows[header + 1 :]:
            if any(map(str.strip, cells[width:])):
                raise DataError(
                    f"{self.name}, line {line}: {len(cells)} cells under {width} headers; "
                    f"put quotes around a cell that holds {self.delimiter!r}"
                )
        return [(n, (cells + [""] * width)[:width]) for n, cells in self.rows[header + 1 :]]


def read_text(path: StrPath, encoding: str | None) -> str:
    """Return a file's text. `-` is standard input."""
    name = display_name(path)
    try:
        if str(path) != "-" and Path(path).stat().st_size > limits.TABLE_BYTES:
            raise DataError(f"{name} is over the limit of 1 GB for a table")
        data = sys.stdin.buffer.read() if str(path) == "-" else Path(path).read_bytes()
    except OSError as error:
        raise DataError(f"{name}: {error.strerror}") from error
    advice = "name its encoding with --encoding (such as cp1252 or utf-16), or save it as UTF-8"
    try:
        text = data.decode(encoding or "utf-8").removeprefix("\ufeff")
    except LookupError:
        raise UsageError(f"--encoding: unknown encoding {encoding!r}") from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise DataError(f"{name}, line {line}: not {encoding or 'UTF-8'}; {advice}") from None
    if "\0" in text:
        raise DataError(f"{name} is not {encoding or 'UTF-8'} text; {advice}")
    return text


def display_name(path: StrPath) -> str:
    """Return what a message calls `path`."""
    return "standard input" if str(path) == "-" else str(path)


def read_grids(path: StrPath, *, sheet: str | None, encoding: str | None) -> list[Grid]:
    """Return the ways to read a file, likeliest first."""
    name = display_name(path)
    if Path(path).suffix.lower() in WORKBOOKS:
        return [Grid.of(name, None, _sheet_rows(Path(path), sheet))]
    text = read_text(path, encoding)
    delimiters = [d for d in "\t;,|" if d in text]
    if text[:4].lower() == "sep=" and text[5:6] in ("\r", "\n"):  # Excel's hint.
        text, delimiters = text[5:], [text[4]]
    return [Grid.of(name, d, _text_rows(name, text, d)) for d in [*delimiters, LINES]]


def _unquoted(cell: str) -> str:
    """A cell less its CSV quotes, if that is what they are."""
    inner = cell[1:-1]
    quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in inner.replace('""', "")
    return inner.replace('""', '"') if quoted else cell


def _text_rows(name: str, text: str, delimiter: str) -> Iterator[Row]:
    too_long = f"a field is over the limit of {limits.FIELD_CHARACTERS:,} characters"
    lines = io.StringIO(text, newline="")
    if delimiter == LINES:
        for number, line in enumerate(lines, 1):
            if len(line) > limits.FIELD_CHARACTERS:
                raise DataError(f"{name}, line {number}: {too_long}")
            yield number, [_unquoted(line.strip())]
        return
    csv.field_size_limit(max(csv.field_size_limit(), limits.FIELD_CHARACTERS))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t")
    start = position = 0
    try:
        for cells in reader:
            raw, position = text[position : lines.tell()], lines.tell()
            # A stray quote would swallow the rows below it, and give no sign of that.
            if reader.line_num > start + 1 or (position == len(text) and raw.count('"') % 2):
                list(csv.reader(io.StringIO(raw, newline=""), reader.dialect, strict=True))
            yield start + 1, cells
            start = reader.line_num
    except csv.Error as error:
        cause = too_long if "limit" in str(error) else "a quote opens and never closes"
        raise DataError(f"{name}, line {start + 1}: {cause}") from error


class Typed(str):
    """The text of a cell that was a number, a date or a truth value in its file."""

    value: object


def cell_text(value: object) -> str:
    """Return a cell's `value` as text, which remembers a number or a date."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        value = int(value)
    if not isinstance(value, int | float | date):
        return "" if value is None else str(value)
    text = Typed(str(value).upper() if isinstance(value, bool) else value)
    text.value = value
    return text


def _sheet_rows(path: Path, sheet: str | None) -> Iterator[Row]:
    from python_calamine import CalamineError, CalamineWorkbook

    if not path.is_file():
        raise DataError(f"{path}: No such file")
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                if sum(info.file_size for info in archive.infolist()) > limits.TABLE_BYTES:
                    raise DataError(f"{path} unpacks to over the limit of 1 GB for a table")
        with CalamineWorkbook.from_path(path) as book:
            names, load = book.sheet_names, partial(book.get_sheet_by_name, load_merged_cells=False)
            if sheet is None:
                names = [name for name in names if load(name).height] or names[:1]
                if len(names) > 1:
                    raise DataError(
                        f"{path} has the sheets {', '.join(names)}; pick one with --sheet"
                    )
            elif sheet not in names:
                raise DataError(f"{path} has no sheet {sheet!r}, only {', '.join(names)}")
            rows = load(sheet or names[0]).to_python(skip_empty_area=False)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise DataError(f"{path} is not a workbook that can be read: {error}") from error
    return ((number, [cell_text(cell) for cell in cells]) for number, cells in enumerate(rows, 1))
