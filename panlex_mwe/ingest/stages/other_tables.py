"""The dump's other tables, which `ingest --all-tables` copies as they are."""

from collections.abc import Sequence
from dataclasses import dataclass

from panlex_mwe.database.connection import OPTIONAL_VIEWS, VIEWS, Connection
from panlex_mwe.ingest.arrays import Array, concatenate
from panlex_mwe.ingest.formats.interface import DEFINITION_COLUMNS, OtherTable
from panlex_mwe.progress import Progress
from panlex_mwe.tables.relations import quote_name

_EXPRESSION_COLUMNS = {"expr", "expr1", "expr2"}
_COLUMNS_THAT_VIEWS_READ = {
    "definition": set(DEFINITION_COLUMNS),
    "denotation_class": {"denotation", "expr1", "expr2"},
}


@dataclass(frozen=True)
class CopiedTables:
    """The other tables that were copied.

    Attributes:
        row_counts: The number of rows in each, by its name in the database.
        referenced: The ids of the expressions that they refer to.
    """

    row_counts: dict[str, int]
    referenced: Array


def copy_other_tables(
    db: Connection, tables: Sequence[OtherTable], progress: Progress
) -> CopiedTables:
    """Copy each table into the database.

    A table gets the prefix `dump_` if its name is taken, or if it lacks a column that the view
    on a table of that name would read.
    """
    taken = {name for (name,) in db.duckdb.sql("SHOW TABLES").fetchall()}
    taken |= {*VIEWS, *OPTIONAL_VIEWS}
    row_counts: dict[str, int] = {}
    referenced: list[Array] = []
    for done, table in enumerate(tables, 1):
        name, columns = table.name, set(table.schema.names)
        while name in taken or not _COLUMNS_THAT_VIEWS_READ.get(name, set()) <= columns:
            name = f"dump_{name}"
        taken.add(name)
        with db.tables(batch=table.schema.empty_table()):
            db.duckdb.execute(f"CREATE TABLE {quote_name(name)} AS FROM batch")
        row_counts[name] = 0
        for batch in table.read():
            with db.tables(batch=batch):
                db.duckdb.execute(f"INSERT INTO {quote_name(name)} FROM batch")
            row_counts[name] += batch.num_rows
            for column in _EXPRESSION_COLUMNS & columns:
                referenced.append(batch[column].drop_null().unique().to_numpy())
        progress("other tables", done, len(tables))
    return CopiedTables(row_counts, concatenate(referenced))
