"""A temporary database, for layouts whose five tables have to be derived in SQL.

The derived tables wait in it, which keeps them out of memory until ingest asks for them.
"""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial

import pyarrow as pa

from panlex_mwe.database.connection import Connection
from panlex_mwe.errors import failing_as
from panlex_mwe.ingest.formats.interface import DumpTable, ReadOptions

_FILE = "staging.duckdb"
_BATCH_ROWS = 200_000
# DuckDB caches what it scans up to its memory limit, and these tables are scanned only once.
_SCAN_MEMORY = "128MB"


@contextmanager
def staging_database(options: ReadOptions) -> Iterator[Connection]:
    """Yield a connection to a new temporary database in `options.scratch`."""
    with closing(Connection(memory=options.memory, scratch=options.scratch)) as db:
        db.attach(options.scratch / _FILE, "RECOVERY_MODE no_wal_writes")
        yield db
        db.duckdb.execute("CHECKPOINT lexicon")


def stage(db: Connection, table: str, schema: pa.Schema, batches: Iterable[pa.Table]) -> None:
    """Create `table` with `schema` in the temporary database `db`, and fill it from `batches`."""
    db.duckdb.from_arrow(schema.empty_table()).create(table)
    for batch in batches:
        db.duckdb.from_arrow(batch).insert_into(table)


def staged_table(db: Connection, table: str, location: str, options: ReadOptions) -> DumpTable:
    """Return one of the five tables, which can be read once the temporary database is closed.

    Args:
        db: The temporary database.
        table: The name of the table in it.
        location: How an error message refers to the table.
        options: What the temporary database was created with.
    """
    rows = len(db.duckdb.table(table))
    return DumpTable(table, location, table, rows, partial(read_staged, table, options))


def read_staged(table: str, options: ReadOptions) -> Iterator[pa.Table]:
    """Yield the rows of `table` in the temporary database that was created with `options`."""
    scanner = Connection(memory=_SCAN_MEMORY, threads=1, scratch=options.scratch)
    with closing(scanner) as db, failing_as(f"read {table}"):
        db.attach(options.scratch / _FILE, "READ_ONLY")
        done, rows = 0, len(db.duckdb.table(table))
        for batch in db.duckdb.table(table).to_arrow_reader(_BATCH_ROWS):
            done += batch.num_rows
            options.progress(f"read {table}", done, rows)
            yield pa.Table.from_batches([batch])
