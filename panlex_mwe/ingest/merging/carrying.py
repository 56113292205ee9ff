"""The dictionaries that a user added go on into the database that replaces theirs."""

import logging
import re
from contextlib import closing
from pathlib import Path

import pyarrow as pa

from panlex_mwe.database.connection import Connection
from panlex_mwe.database.format import attach_checked, is_current
from panlex_mwe.errors import DataError, PanlexError, failing_as
from panlex_mwe.ingest.dictionaries.interface import table_of
from panlex_mwe.ingest.merging.staging import Staging
from panlex_mwe.ingest.summary import SummaryRow

log = logging.getLogger(__name__)

_VARIETIES = pa.schema({"earlier_id": pa.int32(), "id": pa.int32()})
_NO_GLOSSES = "SELECT 0 AS meaning, 0 AS langvar, '' AS txt, 0 AS source LIMIT 0"


def has_additions(path: Path) -> bool:
    """Return whether the file at `path` is a database of ours to which dictionaries were added.

    Raises:
        DataError: If it may hold some that cannot be read now, as when another process has it.
    """
    with closing(Connection()) as reader:
        try:
            attach_checked(reader, path)
        except DataError as error:
            if "not a panlex-mwe database" in str(error):
                return False
            if not re.search(r"\block\b|newer release|Permission denied", str(error)):
                log.warning("%s. No dictionary that was added to it is carried over", error)
                return False
            raise DataError(
                f"{error}. Dictionaries that were added to it would be lost; "
                "to replace it all the same, delete it first"
            ) from error
        return bool(len(reader.duckdb.table("addition")))


def carry_over(db: Connection, path: Path) -> tuple[list[SummaryRow], int]:
    """Add to the database `db` the dictionaries that were added to the one at `path`.

    Returns:
        A row of the summary for each, and the number of denotations that now lie out of order.
    """
    staging = Staging(db)
    with failing_as(f"cannot carry over the dictionaries that were added to {path}", PanlexError):
        db.duckdb.execute("ATTACH ? AS earlier (TYPE duckdb, READ_ONLY)", [str(path.absolute())])
        current = is_current(dict(db.duckdb.sql("FROM earlier.meta").fetchall()))
        with db.tables(
            earlier_gloss=db.duckdb.sql("FROM earlier.gloss" if current else _NO_GLOSSES)
        ):
            used = db.rows("ingest/carried_varieties")
            ids = [(earlier, staging.varieties.id_of(uid)) for earlier, uid in used]
            with db.tables(carried_variety=table_of(ids, _VARIETIES)):
                db.execute("ingest/carry")
        db.duckdb.execute("DETACH earlier")
    sizes = db.rows("ingest/staged_sizes")
    log.info(
        "carrying over %s added to %s",
        "the dictionary" if len(sizes) == 1 else f"the {len(sizes)} dictionaries",
        path,
    )
    return [SummaryRow(label, count, count, 0, 0) for label, count in sizes], staging.merge()
