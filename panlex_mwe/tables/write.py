"""Any result to a file or a pipe, streamed, and never left half-written."""

import re
import shutil
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from panlex_mwe.errors import UsageError, failing_as
from panlex_mwe.files import StrPath, drafting
from panlex_mwe.tables.relations import Relation, as_relation, quote_name
from panlex_mwe.tables.text import printable

if TYPE_CHECKING:
    import polars as pl

# A spreadsheet runs a cell that starts so, unless the cell is a plain number.
_FORMULA = r"^(\s*[=+\-@]|[\t\r])"
_CSV_CELL = (
    f"CASE WHEN regexp_matches({{0}}, '{_FORMULA}') "
    r"AND NOT regexp_matches({0}, '^[+-]?\d+([.,]\d+)?$') THEN chr(39) || {0} ELSE {0} END"
)
# Quotes only where a reader would go wrong without them, so that `cut` and pandas agree.
_TSV_CELL = (
    """CASE WHEN starts_with({0}, '"') OR contains({0}, chr(9)) """
    "OR contains({0}, chr(10)) OR contains({0}, chr(13)) "
    """THEN '"' || replace({0}, '"', '""') || '"' ELSE {0} END"""
)
_PAIR_CELL = r"regexp_replace({0}, '[\t\n\r]+', ' ', 'g')"
_PLAIN_TYPES = {"INTEGER", "BIGINT", "DOUBLE", "FLOAT", "BOOLEAN", "DATE"}


def write(rows: "Relation | pl.DataFrame", path: StrPath, format: str) -> int:
    """Write `rows` to a path that `Output` has checked, and return the number of bytes."""
    target = Path(path)
    if str(path) != "-" and (target.is_file() or not target.exists()):
        with drafting(target) as draft, failing_as(f"cannot write {target}"):
            write_file(rows, draft, format)
        return target.stat().st_size
    with tempfile.TemporaryDirectory(prefix="panlex-mwe-") as folder:
        with failing_as("cannot write the result"):
            write_file(rows, Path(folder, "rows"), format)
        with Path(folder, "rows").open("rb") as file:
            _send(file, None if str(path) == "-" else target)
        return Path(folder, "rows").stat().st_size


def _send(file: BinaryIO, device: Path | None) -> None:
    if device:
        with device.open("wb") as sink:
            shutil.copyfileobj(file, sink)
    elif sys.stdout.isatty():
        for line in file:
            print(printable(line.decode(errors="replace").rstrip("\n"), keep="\t"))
    else:
        sys.stdout.flush()
        shutil.copyfileobj(file, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def write_file(result: "Relation | pl.DataFrame", path: Path, format: str) -> None:
    """Write in place: for a draft, which the caller then publishes."""
    rows = as_relation(result)
    verbatim: dict[str, Any] = {"sep": "\t", "quotechar": "", "escapechar": ""}
    if format == "parquet":
        rows.write_parquet(str(path))
    elif format == "xlsx":
        from panlex_mwe.tables.workbook import write_workbook

        write_workbook(rows, path)
    elif format == "jsonl":
        lines = rows.set_alias("panlex_row").project("to_json(panlex_row)")
        lines.write_csv(str(path), header=False, **verbatim)
    elif format == "csv":
        names = [f"'{name}" if re.match(_FORMULA, name) else name for name in rows.columns]
        _escaped(rows, _CSV_CELL, names).write_csv(str(path))
    elif format == "pairs":
        if not {"text", "translation"} <= set(rows.columns):
            raise UsageError("--format pairs is for translations")
        pairs = _escaped(rows.project("text, translation"), _PAIR_CELL, ["text", "translation"])
        pairs.write_csv(str(path), header=False, **verbatim)
    else:
        names = [" ".join(name.split()) for name in rows.columns]
        _escaped(rows, _TSV_CELL, names).write_csv(str(path), **verbatim)


def _escaped(rows: Relation, template: str, names: list[str]) -> Relation:
    cells = (
        f"#{number}" if str(kind) in _PLAIN_TYPES else template.format(f"#{number}::VARCHAR")
        for number, kind in enumerate(rows.types, 1)
    )
    return rows.project(
        ", ".join(f"{c} AS {quote_name(n or '_')}" for c, n in zip(cells, names, strict=True))
    )
