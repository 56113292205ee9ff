"""The dump's definitions, which tell the senses of a text apart."""

import logging

from panlex_mwe.database.connection import Connection
from panlex_mwe.errors import DataError
from panlex_mwe.ingest.formats.interface import DEFINITION_COLUMNS, OtherTable
from panlex_mwe.ingest.summary import SummaryRow

log = logging.getLogger(__name__)


def load_definitions(db: Connection, table: OtherTable) -> list[SummaryRow]:
    """Store the definitions of the meanings that were kept, and return their row of the summary.

    Translation does not need them, and a dump may be the user's only copy. So a file that cannot
    be read is left out with a warning, and does not stop the ingest.
    """
    if missing := [name for name in DEFINITION_COLUMNS if name not in table.schema.names]:
        log.warning("left out the definitions, whose file has no column %r", missing[0])
        return []
    with db.tables(batch=table.schema.empty_table().select(DEFINITION_COLUMNS)):
        db.duckdb.execute("CREATE TEMP TABLE dump_definitions AS FROM batch")
    try:
        for batch in table.read():
            with db.tables(batch=batch.select(DEFINITION_COLUMNS)):
                db.duckdb.execute("INSERT INTO dump_definitions FROM batch")
    except DataError as error:
        log.warning("left out the definitions: %s", error)
        return []
    read = len(db.duckdb.table("dump_definitions"))
    db.execute("ingest/gloss")
    db.duckdb.execute("DROP TABLE dump_definitions")
    loaded = len(db.duckdb.table("gloss"))
    return [SummaryRow("definition", read, loaded, read - loaded, 0)]
