"""One CSV file of a dump as a stream of Arrow batches, with its columns bound by name."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from typing import Any

import pyarrow as pa
import pyarrow.csv

from panlex_mwe import limits
from panlex_mwe.errors import DataError
from panlex_mwe.ingest.archive import Member


def read_header(member: Member, delimiter: str = ",") -> list[str]:
    """Return the names in the first line of a file, in lower case."""
    with closing(member.blocks(1 << 16)) as blocks:
        line = next(blocks, b"").partition(b"\n")[0].decode("utf-8-sig", "replace")
    if not line.strip():
        raise DataError(f"{member} is empty: it has no header")
    names = next(csv.reader(io.StringIO(line, newline=""), delimiter=delimiter))
    return [name.strip().lower() for name in names]


def _whole_rows(member: Member, blocks: Iterator[bytes], quoted: bool) -> Iterator[memoryview]:
    """Cut each block at its last line break outside quotes, so that it parses on its own."""
    rest = b""
    for block in blocks:
        data = rest + block
        end = data.rfind(b"\n") + 1
        inside = quoted and b'"' in data and data.count(b'"', 0, end) % 2
        while inside and end:
            start = data.rfind(b"\n", 0, end - 1) + 1
            inside, end = (inside + data.count(b'"', start, end)) % 2, start
        rest = data[end:]
        if len(rest) > limits.DUMP_ROW_BYTES:
            limit = limits.DUMP_ROW_BYTES >> 20
            raise DataError(f"{member} has a row of over {limit} MB, or a quote that never closes")
        if end:
            yield memoryview(data)[:end]
    if quoted and rest.count(b'"') % 2:
        raise DataError(f"{member} has a quote that never closes; is the file cut off?")
    if rest:
        yield memoryview(rest)


def read_batches(
    member: Member,
    names: list[str],
    types: Mapping[str, Any],
    advance: Callable[[int], None] = lambda _: None,
    delimiter: str = ",",
    on_ragged: Callable[[list[str]], None] | None = None,
) -> Iterator[pa.Table]:
    """Yield the rows below the header, raising a DataError at one that cannot be parsed.

    Args:
        member: The file.
        names: A name for each of its columns, in order.
        types: The Arrow type of each column that is wanted.
        advance: Called for each batch with the number of bytes read so far.
        delimiter: What separates the fields. Quotes are special only if it is a comma.
        on_ragged: If given, rows with the wrong number of fields are passed to it and left out,
            except for a last row that has no line break, as in a file that is cut off.
    """
    quoted = delimiter == ","
    convert = pyarrow.csv.ConvertOptions(
        column_types=dict(types),
        include_columns=list(types),
        null_values=[""],
        strings_can_be_null=True,
        quoted_strings_can_be_null=False,
        true_values=["t", "true", "True", "TRUE", "1"],
        false_values=["f", "false", "False", "FALSE", "0"],
    )
    ragged: list[str] = []

    def skip_ragged(row: Any) -> str:
        ragged.append(row.text)
        return "skip"

    blocks = member.blocks(limits.DUMP_ROW_BYTES, advance)
    done = 0
    for index, rows in enumerate(_whole_rows(member, blocks, quoted)):
        if index == 0 and bytes(rows[:3]) == codecs.BOM_UTF8:
            rows = rows[3:]
        read = pyarrow.csv.ReadOptions(
            column_names=names, skip_rows=index == 0, block_size=len(rows) + 1, use_threads=False
        )
        unfinished = bytes(rows[-1:]) != b"\n"
        parse = pyarrow.csv.ParseOptions(
            delimiter=delimiter,
            quote_char='"' if quoted else False,
            invalid_row_handler=skip_ragged if on_ragged and not unfinished else None,
        )
        try:
            if on_ragged:  # Arrow would print a traceback for a ragged row that is not UTF-8.
                _require_utf8(member, rows)
            data = bytes(rows) + b"\n" if unfinished else rows
            table = pyarrow.csv.read_csv(pa.BufferReader(pa.py_buffer(data)), read, parse, convert)
        except pa.ArrowInvalid as error:
            for _ in blocks:  # A failed CRC is the better explanation, if there is one.
                pass
            hint = "; is the file cut off?" if unfinished else ""
            raise DataError(f"{member}: {_describe(error, names, done)}{hint}") from error
        done += table.num_rows + (index == 0) + len(ragged)
        if on_ragged and ragged:
            on_ragged(ragged.copy())
            ragged.clear()
        yield table


def _require_utf8(member: Member, rows: memoryview) -> None:
    try:
        str(rows, "utf-8")
    except UnicodeDecodeError as error:
        line = bytes(rows[: error.end]).rpartition(b"\n")[2][-80:]
        raise DataError(f"{member} is not UTF-8, in the row with {line!r}") from error


def _describe(error: Exception, names: list[str], rows_before: int) -> str:
    """Reword Arrow's message to name the column and to count rows from the top of the file."""
    message = " ".join(str(error).split())[:300]
    message = re.sub(r"Row #(\d+)", lambda m: f"row {int(m[1]) + rows_before}", message, count=1)
    message = re.sub(r"^In CSV column #(\d+)", lambda m: f"column {names[int(m[1])]}", message)
    return message.replace("CSV parse error: ", "").replace("CSV conversion error to ", "bad ")
