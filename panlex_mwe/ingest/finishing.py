"""The last stage of every write: the derived tables, the metadata, views and macros."""

import hashlib

from panlex_mwe.database.connection import Connection
from panlex_mwe.database.format import FORMAT_VERSION
from panlex_mwe.version import __version__


def finish(db: Connection, meta: dict[str, str]) -> None:
    """Complete the attached database, record `meta` in it, and write everything to its file."""
    db.execute("ingest/variant")
    db.execute("ingest/common")
    # The fingerprint covers all that decides the translations: the dump, the part of it that was
    # kept, its definitions and the added dictionaries.
    contents = meta["dump_digest"], db.rows("ingest/contents"), *db.rows("ingest/gloss_size")
    meta = meta | {
        "panlex_mwe_format": str(FORMAT_VERSION),
        "fingerprint": hashlib.sha256(repr(contents).encode()).hexdigest()[:16],
        "written_by": __version__,
    }
    db.duckdb.execute("DELETE FROM meta")
    db.duckdb.execute("INSERT INTO meta SELECT unnest(?), unnest(?)", [[*meta], [*meta.values()]])
    db.define_public(stored=True)
    db.duckdb.execute("CHECKPOINT lexicon")
