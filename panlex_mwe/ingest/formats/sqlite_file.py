"""Reading an SQLite file as Arrow batches, without changing it or writing beside it.

ADBC reads 1.5 million rows of five ids in 0.3 s, where the module `sqlite3` takes 1.0 s.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa

from panlex_mwe.errors import DataError

_MAGIC = b"SQLite format 3\0"
# ADBC infers each column's type from the first batch, so a batch must hold a small table whole.
_BATCH_ROWS = 200_000


def is_sqlite(path: Path) -> bool:
    """Tell whether `path` is a file that starts as SQLite's files do."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_MAGIC)) == _MAGIC


@dataclass(frozen=True)
class SqliteFile:
    """An SQLite file. Each read has its own connection, so threads can read at the same time.

    Attributes:
        path: Where it is.
        location: How an error message refers to it.
    """

    path: Path
    location: str

    def check(self) -> None:
        """Raise a DataError if the file is cut off, or if part of it is still in a journal."""
        if not is_sqlite(self.path):
            raise DataError(f"{self.location} is not an SQLite file")
        with self.path.open("rb") as file:
            header = file.read(100)
        # SQLite notices a missing page, but reads the missing end of the last page as zeros.
        page_size = int.from_bytes(header[16:18], "big")
        if self.path.stat().st_size % (1 << 16 if page_size <= 1 else page_size):
            raise DataError(f"{self.location} is cut off")
        log = Path(f"{self.path.resolve()}-wal")
        if log.exists() and log.stat().st_size:
            raise DataError(
                f"{self.location} has changes that are still in {log.name}; "
                "close the program that is writing it"
            )

    def columns(self, table: str) -> set[str]:
        """Return the columns of a table or view, in lower case. One that is not there has none."""
        query = f"SELECT lower(name) FROM pragma_table_info('{table}')"
        batches = self.read(query, pa.schema({"name": pa.string()}), table)
        return {name for batch in batches for name in batch["name"].to_pylist()}

    def count(self, table: str) -> int:
        """Return the number of rows in `table`."""
        (batch,) = self.read(f"SELECT count(*) FROM {table}", pa.schema({"n": pa.int64()}), table)
        return int(batch["n"][0].as_py())

    def read(self, query: str, schema: pa.Schema, table: str) -> Iterator[pa.Table]:
        """Yield the rows of a query, raising a DataError if they cannot be read.

        Args:
            query: The SQL.
            schema: A name and a type for each column of the result, in order.
            table: The table that an error message names.
        """
        with self._cursor(table) as cursor:
            cursor.adbc_statement.set_options(**{"adbc.sqlite.query.batch_rows": str(_BATCH_ROWS)})
            cursor.execute(query)
            for batch in cursor.fetch_record_batch():
                rows = pa.table(batch.columns, schema.names).cast(schema)
                rows.validate(full=True)  # SQLite does not check that its texts are UTF-8.
                yield rows

    @contextmanager
    def _cursor(self, table: str) -> Iterator[Any]:
        from adbc_driver_sqlite import dbapi

        # Without `immutable`, even a reader creates files beside a database that is in WAL mode.
        uri = f"{self.path.resolve().as_uri()}?mode=ro&immutable=1"
        try:
            with dbapi.connect(uri, autocommit=True) as db, db.cursor() as cursor:
                yield cursor
        except (dbapi.Error, pa.ArrowException, OSError) as error:
            cause = str(error).partition("\n")[0].rpartition("[SQLite] ")[2][:200]
            raise DataError(f"{self.location}: cannot read the table {table}: {cause}") from error
