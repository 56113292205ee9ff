"""Putting the large tables back in order, on which the speed of every look-up rests."""

from pathlib import Path

from panlex_mwe.database.connection import Connection
from panlex_mwe.database.format import WRITE_OPTIONS
from panlex_mwe.ingest.upgrade import copy_tables

# Up to this many appended denotations fit in one row group, which a look-up reads in no time.
UNSORTED_DENOTATIONS = 50_000
_KEY = "unsorted_denotations"


def keep_in_order(db: Connection, draft: Path, meta: dict[str, str], appended: int) -> None:
    """Rewrite the database in order, once enough rows have been appended to it.

    It goes to a new file, because DuckDB would not give back the room of the old tables.

    Args:
        db: The connection that has the database attached.
        draft: The database's file.
        meta: Its metadata, in which the count of appended rows is kept from one run to the next.
        appended: The number of denotations that this run has appended.
    """
    unsorted = int(meta.pop(_KEY, 0)) + appended
    if unsorted > UNSORTED_DENOTATIONS:
        db.duckdb.execute("CHECKPOINT lexicon; USE memory; DETACH lexicon")
        earlier = draft.rename(draft.with_name("unsorted"))
        db.attach(draft, WRITE_OPTIONS)
        copy_tables(db, earlier, but=("expr", "denotation", "sense", "meaning", "gloss"))
        db.execute("ingest/reorder")
        db.execute("ingest/renumber")
        db.duckdb.execute("DETACH earlier")
        earlier.unlink()
    elif unsorted:
        meta[_KEY] = str(unsorted)
