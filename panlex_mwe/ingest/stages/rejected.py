"""Counting the rows that were read, and setting aside those that cannot be loaded."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from panlex_mwe.ingest.arrays import Array
from panlex_mwe.ingest.buckets import read_bucket
from panlex_mwe.ingest.formats.interface import TABLES, DumpTable

# Rows are turned into JSON as Python objects, so only this many are converted at a time.
_BATCH_ROWS = 20_000


class RejectedRows:
    """The rows of one table that refer to something the dump lacks.

    A damaged dump can have millions, so they wait on disk until the database can take them.

    Args:
        table: The table that the rows come from.
        scratch: The folder in which they wait.
    """

    def __init__(self, table: DumpTable, scratch: Path) -> None:
        self._table, self._scratch = table, scratch
        self._counts: dict[Path, int] = {}

    def __len__(self) -> int:
        return sum(self._counts.values())

    def add(self, batch: pa.Table, dangling: Array, column: str) -> None:
        """Set some rows aside.

        Args:
            batch: Rows of the table.
            dangling: For each of those rows, whether it refers to an id that the dump lacks.
            column: The column that holds that id.
        """
        if not dangling.any():
            return
        rows = batch.select(list(TABLES[self._table.name].required)).filter(dangling)
        for part in rows.to_batches(_BATCH_ROWS):
            records = pa.table(
                {
                    "file": pa.repeat(self._table.file, len(part)),
                    "reason": pa.repeat(f"its {column} is not in the dump", len(part)),
                    "fields": pa.array(map(json.dumps, part.to_pylist()), pa.string()),
                }
            )
            path = self._scratch / f"rejected-{self._table.name}-{len(self._counts)}"
            with pa.OSFile(str(path), "wb") as file, pa.ipc.new_stream(file, records.schema) as out:
                out.write_table(records)
            self._counts[path] = len(part)

    def batches(self) -> Iterator[pa.Table]:
        """Yield the rows for the table `rejected`, and delete their files."""
        return map(read_bucket, self._counts)


@dataclass(frozen=True)
class Tally:
    """What became of the rows of one of the dump's tables.

    Attributes:
        read: The number of rows in the dump.
        rejected: The rows that were set aside, if the table refers to another.
    """

    read: int
    rejected: RejectedRows | None = None
