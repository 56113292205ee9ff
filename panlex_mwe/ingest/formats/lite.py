"""PanLex Lite: one SQLite file, `db.sqlite`, which may be in a folder or a zip.

It has no table of meanings. Each denotation carries its source's id, group and quality, so the
meanings, and in older files the sources, are derived from the denotations in SQL.
"""

import zipfile
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

import pyarrow as pa

from panlex_mwe.errors import DataError
from panlex_mwe.ingest.archive import (
    Member,
    digest_members,
    licence_text,
    list_members,
    require_free_space,
)
from panlex_mwe.ingest.formats.interface import (
    INT,
    TABLES,
    TEXT,
    Dump,
    DumpTable,
    Layout,
    ReadOptions,
)
from panlex_mwe.ingest.formats.sqlite_file import SqliteFile, is_sqlite
from panlex_mwe.ingest.formats.staging import stage, staged_table, staging_database
from panlex_mwe.progress import Progress

_FILE = "db.sqlite"
_BLOCK_BYTES = 4 << 20


@dataclass(frozen=True)
class _Table:
    """A table of PanLex Lite, under the names of its newer files.

    Attributes:
        name: The name of the table.
        required: The type of each column that it must have.
        optional: The type of each column that it may have.
        old_name: The name of the table in older files.
        old_columns: The names in older files of the columns that were renamed.
    """

    name: str
    required: Mapping[str, pa.DataType]
    optional: Mapping[str, pa.DataType]
    old_name: str
    old_columns: Mapping[str, str]

    @property
    def schema(self) -> pa.Schema:
        return pa.schema({**self.required, **self.optional})


_VARIETIES = _Table(
    "langvar",
    {"id": INT, "uid": TEXT},
    {"name_expr_txt": TEXT}
    | dict.fromkeys(["name_expr", "script_expr", "meaning", "region_expr"], INT),
    "lv",
    {"id": "lv", "name_expr": "ex", "name_expr_txt": "tt"},
)
_EXPRESSIONS = _Table(
    "expr", TABLES["expr"].required, {}, "ex", {"id": "ex", "langvar": "lv", "txt": "tt"}
)
_DENOTATIONS = _Table(
    "denotationx",
    dict.fromkeys(["meaning", "expr", "source", "grp", "quality"], INT),
    {},
    "dnx",
    {"meaning": "mn", "expr": "ex", "source": "ap", "grp": "ui", "quality": "uq"},
)
_SOURCES = _Table(
    "source", {"id": INT}, {"quality": INT, "grp": INT} | TABLES["source"].optional, "source", {}
)


def _recognises(path: Path) -> bool:
    if path.is_file() and (is_sqlite(path) or path.suffix == ".sqlite"):
        return True
    if not path.is_dir() and not zipfile.is_zipfile(path):
        return False
    names = {member.path.name for member in list_members(path)}
    return _FILE in names and names.isdisjoint({"expr.csv", "ex.csv"})


def _open(path: Path, options: ReadOptions) -> Dump:
    member, licence = _find_file(path)
    file = _make_readable(member, options)
    file.check()
    old = not file.columns(_DENOTATIONS.name)
    if old and not file.columns(_DENOTATIONS.old_name):
        raise DataError(f"{file.location} is not PanLex Lite: it has no table denotationx or dnx")
    reader = partial(_table, file, old=old, progress=options.progress)
    expressions, varieties, denotations = map(reader, (_EXPRESSIONS, _VARIETIES, _DENOTATIONS))
    with staging_database(options) as db:
        sources = reader(_SOURCES).read() if file.columns(_SOURCES.name) else iter([])
        stage(db, "lite_source", _SOURCES.schema, sources)
        stage(db, "lite_langvar", _VARIETIES.schema, varieties.read())
        stage(db, "lite_denotation", _DENOTATIONS.schema, denotations.read())
        db.execute("ingest/lite")
        tables = {
            name: staged_table(db, name, f"{denotations.location} (its {name}s)", options)
            for name in ("source", "meaning", "denotation")
        }
        tables["langvar"] = staged_table(db, "langvar", varieties.location, options)
        names = dict(db.duckdb.table("variety_name").fetchall())
    return Dump(
        name=(member.container.resolve() / member.path).parent.name.removesuffix(".zip"),
        licence=licence,
        tables=tables | {"expr": expressions},
        digest=partial(digest_members, {_FILE: member}),
        variety_names=names,
    )


def _find_file(path: Path) -> tuple[Member, str]:
    """Return the SQLite file that `path` is or holds, and the text of the licence that it holds."""
    if is_sqlite(path) or (path.is_file() and path.suffix == ".sqlite"):
        return Member(path.absolute().parent, PurePosixPath(path.name), path.stat().st_size), ""
    members = list_members(path)
    found = [member for member in members if member.path.name == _FILE]
    if len(found) > 1:
        raise DataError(f"{path} holds two dumps: {found[0].path} and {found[1].path}")
    return found[0], licence_text(members)


def _make_readable(member: Member, options: ReadOptions) -> SqliteFile:
    """Read the file once for its checksum. One in a zip is unpacked, as SQLite has to seek."""
    require_free_space(member.container / member.path, [member], options.scratch)
    blocks = member.blocks(
        _BLOCK_BYTES, lambda done: options.progress(f"read {_FILE}", done, member.size)
    )
    if member.info is None:
        deque(blocks, maxlen=0)
        return SqliteFile(member.container / member.path, str(member))
    with (options.scratch / _FILE).open("wb") as copy:
        copy.writelines(blocks)
    return SqliteFile(options.scratch / _FILE, str(member))


def _table(file: SqliteFile, table: _Table, *, old: bool, progress: Progress) -> DumpTable:
    """Check that a table has its required columns, and return it with the newer names."""
    name = table.old_name if old else table.name
    if not (present := file.columns(name)):
        raise DataError(f"{file.location} has no table {name}, which PanLex Lite needs")
    selected = []
    for field in table.schema:
        column = table.old_columns.get(field.name, field.name) if old else field.name
        if column not in present and field.name in table.required:
            raise DataError(f"{file.location}: the table {name} has no column {column!r}")
        # A file that was imported from CSV has an empty text in place of NULL.
        value = column if field.name == "txt" else f"nullif({column}, '')"
        value = f"CAST({value} AS TEXT)" if field.type == TEXT else value
        selected.append(value if column in present else "NULL")
    rows = file.count(name)

    def read() -> Iterator[pa.Table]:
        done = 0
        for batch in file.read(f"SELECT {', '.join(selected)} FROM {name}", table.schema, name):
            done += batch.num_rows
            progress(f"read {name}", done, rows)
            yield batch

    return DumpTable(table.name, f"{file.location}: {name}", name, rows, read)


LAYOUT = Layout("PanLex Lite", _recognises, _open)
