"""Users' own SQL, on a connection that cannot change the database."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from panlex_mwe.database.connection import Connection
from panlex_mwe.database.format import attach_checked
from panlex_mwe.errors import DataError, UsageError, failing_as
from panlex_mwe.tables.relations import Relation

Parameters = Sequence[object] | Mapping[str, object] | None

# The file is attached read-only, but COPY could write over it and ATTACH could open it again.
_ALLOWED = {"SELECT", "CREATE", "EXPLAIN", "SET", "VARIABLE_SET", "LOAD"}
_EXPLAINED_WRITE = re.compile(r"(?i)\b(copy|attach|export)\b")


class SqlConsole:
    """A second connection to the database at `path`, with the public views and macros."""

    def __init__(self, path: Path, memory: str | None, threads: int | None) -> None:
        self._db = Connection(memory=memory, threads=threads)
        attach_checked(self._db, path)
        self._db.define_public(stored=False)
        self._lent: list[str] = []

    def close(self) -> None:
        """Close the connection."""
        self._db.close()

    def query(self, query: str, params: Parameters, tables: Mapping[str, object]) -> Relation:
        """Return the last statement's rows. `tables` are visible to it, until the next query."""
        duckdb = self._db.duckdb
        with failing_as("the query failed", DataError):
            while self._lent:
                duckdb.unregister(self._lent.pop())
            for name, table in tables.items():
                duckdb.register(name, table)
                self._lent.append(name)
            statements = duckdb.extract_statements(query)
            if not statements:
                raise UsageError("the query is empty")
            for statement in statements:
                kind = statement.type.name
                if kind not in _ALLOWED or (kind == "EXPLAIN" and _EXPLAINED_WRITE.search(query)):
                    raise DataError(f"sql is read-only and does not run {kind}; -o saves a result")
            rows = duckdb.sql(query, params=params)
            return duckdb.sql("SELECT true AS done") if rows is None else rows
