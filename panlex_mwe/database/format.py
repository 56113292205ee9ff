"""Opening a database file, and checking that this release can read it."""

from pathlib import Path

from panlex_mwe.database.connection import Connection
from panlex_mwe.errors import DataError, failing_as

FORMAT_VERSION = 1

# The storage version lets DuckDB 1.2 and later open the file. Row groups are the unit that a
# look-up reads: smaller ones make it quicker, and opening the file slower. Small blocks
# waste less room. A draft needs no write-ahead log, since a failed one is thrown away.
WRITE_OPTIONS = (
    "STORAGE_VERSION 'v1.2.0', ROW_GROUP_SIZE 61440, BLOCK_SIZE 65536, RECOVERY_MODE no_wal_writes"
)


def attach_checked(db: Connection, path: Path, options: str = "READ_ONLY") -> dict[str, str]:
    """Attach a database of ours, and return what it records about itself."""
    if not path.exists():
        raise DataError(
            f"no database at {path}; make one with `panlex-mwe ingest DUMP`, or try --demo"
        )
    foreign = DataError(f"{path} is not a panlex-mwe database")
    if not path.is_file():
        raise foreign
    with path.open("rb") as file:
        if file.read(12)[8:] != b"DUCK":
            raise foreign
    with failing_as(f"cannot open {path}", DataError):
        db.attach(path, options)
    try:
        with failing_as(str(path), DataError):
            meta = dict(db.duckdb.execute("SELECT key, value FROM meta").fetchall())
        version = int(meta["panlex_mwe_format"])
    except (DataError, KeyError, ValueError, TypeError):
        raise foreign from None
    if version > FORMAT_VERSION:
        raise DataError(
            f"{path} has format {version}, from a newer release; this one reads format "
            f"{FORMAT_VERSION}. Upgrade panlex-mwe"
        )
    return meta
