"""The output of `export`, with the columns `text`, `language` and `translation`."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from panlex_mwe.errors import DataError, failing_as
from panlex_mwe.ingest.dictionaries.codes import language_of_tag, pair_in_name, stated_language
from panlex_mwe.ingest.dictionaries.header import first_rows
from panlex_mwe.ingest.dictionaries.interface import (
    Context,
    Credit,
    Dictionary,
    Format,
    run_step,
    table_of,
)
from panlex_mwe.ingest.dictionaries.unpacking import Member
from panlex_mwe.tables.grid import WORKBOOKS, read_grids

TITLE = "Export of panlex-mwe"
_REQUIRED = ("text", "language", "translation")
_COLUMNS = pa.schema(dict.fromkeys((*_REQUIRED, "distance"), pa.string()))
_JSON = re.compile(rb'\s*\{\s*"text"\s*:.*"translation"\s*:')
_AS_WRITTEN = re.compile(rb"text([\t,])language\1translation\1")


def _is_header(cells: list[str]) -> bool:
    return set(_REQUIRED) <= {cell.strip().lower() for cell in cells}


def _recognises(member: Member, context: Context) -> bool:
    if member.head.startswith(b"PAR1"):
        # Parquet names its columns at its end. The reader reports a file that has no such end.
        with suppress(pa.ArrowException, OSError):
            return not member.path or _is_header(pq.read_schema(member.path).names)
        return True
    if _JSON.match(member.head.removeprefix(codecs.BOM_UTF8)):
        return True
    return any(map(_is_header, first_rows(member, context)))


def _read(member: Member, context: Context) -> Iterator[Dictionary]:
    with member.as_file(context.scratch) as path, failing_as(str(path), DataError):
        rows = _rows(member, context, path)
    if not len(rows):
        raise DataError(f"{member.location} has no entries below its header")
    source = _source_language(member, context, rows)
    # Only CSV gets a quote before a text that a spreadsheet would run as a formula.
    is_csv = member.name.lower().endswith(".csv") or member.head.startswith(b"text,")
    rows = rows.append_column("line", pa.arange(0, len(rows)))
    is_pivot = pc.fill_null(pc.starts_with(rows["distance"], "2"), False)
    # A translation through a pivot is a guess, so it is a source of its own, which weighs little.
    for part, quality, chosen in [("", 5, pc.invert(is_pivot)), ("pivot", 1, is_pivot)]:
        if len(kept := rows.filter(chosen)):
            batch = run_step(context.db, "export", kept, source=source, is_csv=is_csv)
            credit = Credit(member.name + (part and f":{part}"), TITLE, quality)
            yield Dictionary(credit, [batch], part, identity=source, is_export=True)


def _rows(member: Member, context: Context, path: Path) -> pa.Table:
    """Return the file's rows as text. What a spreadsheet has saved goes to the reader of tables."""
    duckdb = context.db.duckdb
    as_written = not context.encoding and _AS_WRITTEN.match(member.head)
    if member.head.startswith(b"PAR1"):
        rows = duckdb.read_parquet(_literal(path))
    elif _JSON.match(member.head.removeprefix(codecs.BOM_UTF8)):
        columns = dict.fromkeys(_COLUMNS.names, "VARCHAR")
        rows = duckdb.read_json(_literal(path), columns=columns, format="newline_delimited")
    elif as_written and PurePosixPath(member.name).suffix.lower() not in WORKBOOKS:
        names = member.head.splitlines()[0].split(as_written[1])
        columns = {
            name.decode(errors="replace") or str(n): "VARCHAR" for n, name in enumerate(names)
        }
        rows = duckdb.read_csv(
            _literal(_without_blank_lines(path, context.scratch)), columns=columns, header=True,
            auto_detect=False, sep=as_written[1].decode(), quotechar='"', escapechar='"',
        )  # fmt: skip
    else:
        return _grid_rows(path, context)
    if missing := [name for name in _REQUIRED if name not in rows.columns]:
        raise DataError(f"{path} has no column {missing[0]!r}, so `export` did not write it")
    cells = (f'{n if n in rows.columns else "NULL"}::VARCHAR AS "{n}"' for n in _COLUMNS.names)
    return rows.project(", ".join(cells)).to_arrow_table()


def _literal(path: Path) -> str:
    """Return a path that DuckDB will not read as a pattern."""
    return re.sub(r"[*?\[]", r"[\g<0>]", str(path.absolute()))


def _without_blank_lines(path: Path, scratch: Path) -> Path:
    """Return `path`, or if it has lines of white space, a copy in which they are empty.

    DuckDB skips an empty line, but takes a line of spaces for a row that was cut short.
    """
    with path.open("rb") as lines:
        if not any(line.isspace() for line in lines):
            return path
        lines.seek(0)
        copy = scratch / "export-without-blank-lines"
        with copy.open("wb") as file:
            file.writelines(line.lstrip(b" \t") if line.isspace() else line for line in lines)
    return copy


def _grid_rows(path: Path, context: Context) -> pa.Table:
    for grid in read_grids(path, sheet=context.sheet, encoding=context.encoding):
        for header, (_, cells) in enumerate(grid.top()):
            if _is_header(cells):
                names = [cell.strip().lower() for cell in cells]
                places = [names.index(n) if n in names else None for n in _COLUMNS.names]
                body = grid.body(header)
                rows = [[None if i is None else row[i] for i in places] for _, row in body]
                return table_of(rows, _COLUMNS)
    raise DataError(f"{path} has no header with the columns {', '.join(_REQUIRED)}")


def _source_language(member: Member, context: Context, rows: pa.Table) -> str:
    """Return the language of `text`. The file's name is believed only if the rows bear it out."""
    tags = pc.unique(rows["language"]).drop_null().to_pylist()
    targets = {(language_of_tag(tag) or "")[:3] for tag in tags}
    pair = pair_in_name(member.name)
    stated = stated_language(member, context, 0)
    if stated and context.source:
        return stated
    if stated and pair and pair[1][:3] in targets and stated[:3] not in targets:
        return stated
    raise DataError(
        f"{member.location}: an export does not say what language its column `text` is in; "
        "pass --from, or name the file as in eng-fin.tsv"
    )


EXPORT = Format(_recognises, _read)
