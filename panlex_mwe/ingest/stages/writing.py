"""Appending Arrow tables to the new database."""

from collections.abc import Iterator

import pyarrow as pa

from panlex_mwe.database.connection import Connection
from panlex_mwe.ingest.buckets import prefetch
from panlex_mwe.progress import Progress


def insert(db: Connection, name: str, rows: pa.Table) -> None:
    """Append `rows` to the table `name`, matching columns by position."""
    db.duckdb.from_arrow(rows).insert_into(name)


def insert_batches(
    db: Connection, name: str, batches: Iterator[pa.Table], total: int, progress: Progress
) -> None:
    """Append `total` batches to the table `name`. They are computed in order in another thread."""
    for done, batch in enumerate(prefetch(batches), 1):
        insert(db, name, batch)
        progress(f"write {name}", done, total)
