"""The Hugging Face mirror: one tab-separated file of denotations for each language.

The mirror has a single flat table, so the five tables are derived from it in SQL. They wait in a
temporary database, which keeps them out of memory until ingest asks for them.
"""

import re
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from panlex_mwe.database.connection import Connection
from panlex_mwe.errors import DataError, failing_as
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
from panlex_mwe.ingest.parsing import read_batches, read_header
from panlex_mwe.progress import Progress

_COLUMNS = {"id": INT, "langvar": INT, "txt": TEXT, "meaning": INT, "langvar_uid": TEXT}
_BATCH_ROWS = 200_000
# DuckDB caches what it scans up to its memory limit, and these tables are scanned only once.
_SCAN_MEMORY = "128MB"


def _language_files(members: list[Member]) -> list[Member]:
    return [m for m in members if m.path.suffix == ".tsv" and len(m.path.stem) == 3]


def _recognises(path: Path) -> bool:
    members = list_members(path)
    has_expression_table = any(member.path.stem in ("expr", "ex") for member in members)
    return not has_expression_table and bool(_language_files(members))


def _open(path: Path, options: ReadOptions) -> Dump:
    members = list_members(path)
    require_free_space(path, members, options.scratch)
    files, database = _language_files(members), options.scratch / "mirror.duckdb"
    sizes = _derive_tables(files, database, options)
    name = path.resolve().name
    tables = {
        table: DumpTable(
            name=table,
            location=f"{name}: {table}",
            file=table,
            estimated_rows=rows,
            read=partial(_read_table, database, table, rows, options.progress),
        )
        for table, rows in sizes.items()
    }
    # The digest leaves out the name of the top folder, so that a zip of the mirror has the same.
    top = min((member.path.parent for member in files), key=lambda folder: len(folder.parts))
    by_name = {str(member.path).removeprefix(f"{top}/"): member for member in files}
    return Dump(
        name=name,
        licence=licence_text(members),
        tables=tables,
        digest=partial(digest_members, by_name),
        has_source_groups=False,
    )


def _derive_tables(files: list[Member], database: Path, options: ReadOptions) -> dict[str, int]:
    """Write the five tables to `database`, and return the number of rows in each."""
    with closing(Connection(memory=options.memory, scratch=options.scratch)) as db:
        db.attach(database, "RECOVERY_MODE no_wal_writes")
        with db.tables(empty=pa.schema(_COLUMNS).empty_table()):
            db.duckdb.execute("CREATE TEMP TABLE mirror AS FROM empty")
        for done, member in enumerate(files, 1):
            for batch in _read_file(member):
                with db.tables(batch=batch):
                    db.duckdb.execute("INSERT INTO mirror FROM batch")
            options.progress("read the mirror", done, len(files))
        db.execute("ingest/mirror")
        db.duckdb.execute("CHECKPOINT lexicon")
        return {table: len(db.duckdb.table(table)) for table in TABLES}


def _read_file(member: Member) -> Iterator[pa.Table]:
    header = read_header(member, "\t")
    if missing := sorted(_COLUMNS.keys() - header):
        raise DataError(f"{member} has no column {missing[0]!r}")
    for batch in read_batches(member, header, _COLUMNS, delimiter="\t"):
        if empty := [name for name in _COLUMNS if batch[name].null_count]:
            raise DataError(f"{member} has a row with no {empty[0]}")
        for uid in batch["langvar_uid"].unique().to_pylist():
            if not re.fullmatch(r"[^-]*- *[0-9]{1,9} *(-.*)?", uid):
                raise DataError(f"{member} has the langvar_uid {uid!r}, which is not like eng-000")
        yield batch.set_column(batch.column_names.index("txt"), "txt", _unquoted(batch["txt"]))


def _unquoted(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    """Remove CSV quoting from the texts that are enclosed in quotes and contain a doubled one.

    How the mirror quotes is unknown, so any other quote is taken to be part of the text.
    """
    quoted = pc.match_substring_regex(texts, r'^"[^"]*(""[^"]*)+"$')
    inner = pc.replace_substring(pc.utf8_slice_codeunits(texts, 1, -1), '""', '"')
    return pc.if_else(quoted, inner, texts)


def _read_table(database: Path, table: str, rows: int, progress: Progress) -> Iterator[pa.Table]:
    scanner = Connection(memory=_SCAN_MEMORY, threads=1, scratch=database.parent)
    with closing(scanner) as db, failing_as(f"read {table}"):
        db.attach(database, "READ_ONLY")
        done = 0
        for batch in db.duckdb.table(table).to_arrow_reader(_BATCH_ROWS):
            done += batch.num_rows
            progress(f"read {table}", done, rows)
            yield pa.Table.from_batches([batch])


LAYOUT = Layout("Hugging Face mirror", _recognises, _open)
