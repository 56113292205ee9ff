"""Opening a database file, and checking that this release can read it."""

import hashlib
from pathlib import Path

from panlex_mwe.database.connection import Connection
from panlex_mwe.errors import DataError, failing_as

FORMAT_VERSION = 2

# The storage version lets DuckDB 1.2 and later open the file. Row groups are the unit that a
# look-up reads: smaller ones make it quicker, and opening the file slower. Small blocks
# waste less room. A draft needs no write-ahead log, since a failed one is thrown away.
WRITE_OPTIONS = (
    "STORAGE_VERSION 'v1.2.0', ROW_GROUP_SIZE 61440, BLOCK_SIZE 65536, RECOVERY_MODE no_wal_writes"
)


def is_current(meta: dict[str, str]) -> bool:
    """Return whether the database that recorded `meta` has today's format."""
    return int(meta["panlex_mwe_format"]) == FORMAT_VERSION


def upgraded_name(path: Path) -> str:
    """Return the name for an upgraded copy of the database at `path`. It changes with that file."""
    status = path.stat()
    facts = str(path.resolve()), status.st_size, status.st_mtime_ns, FORMAT_VERSION
    return f"upgraded-{hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]}.duckdb"


def write_ahead_log(path: Path) -> Path:
    """Return the file in which DuckDB keeps the unsaved changes to the database at `path`."""
    return path.with_name(f"{path.name}.wal")


def refuse_unsaved_changes(path: Path) -> None:
    """Refuse to replace a database whose log DuckDB would replay into the new file."""
    if write_ahead_log(path).exists():
        raise DataError(f"{path} has unsaved changes; open and close it in DuckDB first")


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
