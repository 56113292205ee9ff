"""Bring a database that an earlier release wrote to today's format."""

import logging
from collections.abc import Collection
from contextlib import closing
from pathlib import Path

from panlex_mwe.database.connection import Connection
from panlex_mwe.database.format import (
    WRITE_OPTIONS,
    attach_checked,
    is_current,
    refuse_unsaved_changes,
    upgraded_name,
)
from panlex_mwe.errors import checks_keywords, failing_as
from panlex_mwe.files import StrPath, cache_folder, database_path, drafting
from panlex_mwe.ingest.aliases import rebuild_aliases
from panlex_mwe.ingest.finishing import finish
from panlex_mwe.tables.relations import quote_name

log = logging.getLogger(__name__)

_MEMORY = "3GB"
# The step `ingest/renumber` fills these. Every other table, a user's own too, is copied as it is.
_RENUMBERED = ("expr", "denotation", "sense")
_TABLES = "SELECT schema_name, table_name FROM duckdb_tables() WHERE database_name = 'earlier'"


@checks_keywords
def upgrade(db: StrPath | None = None) -> bool:
    """Rewrite a database in today's format. It is replaced in one step, when the new one is whole.

    Args:
        db: The database. The default is PANLEX_DB, else the one in the data folder.

    Returns:
        Whether it needed upgrading.
    """
    path = database_path(db)
    with closing(Connection()) as reader:
        if is_current(attach_checked(reader, path)):
            return False
    refuse_unsaved_changes(path)
    cached = cache_folder() / upgraded_name(path)
    with drafting(path) as draft:
        _write_upgraded(path, draft)
    cached.unlink(missing_ok=True)
    return True


def make_upgraded_copy(path: Path, copy: Path) -> None:
    """Write the database at `path` to `copy` in today's format, unless another process has."""
    import filelock

    with filelock.FileLock(copy.with_suffix(".lock")):
        if not copy.exists():
            log.info(
                "%s has an earlier format, so it is read through a copy, which is made once in %s. "
                "`panlex-mwe upgrade` converts the file itself",
                path,
                copy.parent,
            )
            with drafting(copy) as draft:
                _write_upgraded(path, draft)


def copy_tables(db: Connection, path: Path, but: Collection[str]) -> None:
    """Attach a database as `earlier`, and copy it into the empty one that `db` has attached.

    Args:
        db: The connection.
        path: The database to copy.
        but: The tables to leave empty.
    """
    db.duckdb.execute("ATTACH ? AS earlier (TYPE duckdb, READ_ONLY)", [str(path.absolute())])
    db.duckdb.execute("COPY FROM DATABASE earlier TO lexicon (SCHEMA)")
    for schema, table in db.duckdb.sql(f"{_TABLES} ORDER BY table_oid").fetchall():
        if schema != "main" or table not in but:
            name = f"{quote_name(schema)}.{quote_name(table)}"
            db.duckdb.execute(f"INSERT INTO lexicon.{name} FROM earlier.{name}")


def copy_upgraded(db: Connection, path: Path) -> None:
    """Fill the empty database that `db` has attached from the one of format 1 at `path`."""
    copy_tables(db, path, but=_RENUMBERED)
    db.execute("ingest/upgrade")
    db.execute("ingest/renumber")
    # Format 1 has definitions only if it was written with --all-tables.
    if db.duckdb.sql(f"{_TABLES} AND table_name = 'definition'").fetchall():
        with db.tables(dump_definitions=db.duckdb.table("definition")):
            db.execute("ingest/gloss")
    db.duckdb.execute("DETACH earlier")
    rebuild_aliases(db)


def _write_upgraded(path: Path, draft: Path) -> None:
    writer = Connection(memory=_MEMORY, scratch=draft.parent)
    with closing(writer), failing_as(f"cannot write an upgraded {path}"):
        writer.attach(draft, WRITE_OPTIONS)
        copy_upgraded(writer, path)
        finish(writer, dict(writer.duckdb.sql("FROM meta").fetchall()))
