"""Counting the rows that were read, and keeping those that refer to something the dump lacks."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from panlex_mwe.ingest.arrays import Array
from panlex_mwe.ingest.formats.interface import TABLES, DumpTable


@dataclass(frozen=True)
class Tally:
    """What became of the rows of one of the dump's tables.

    Attributes:
        read: The number of rows in the dump.
        rejected: Batches of rows for the table `rejected`.
    """

    read: int
    rejected: Sequence[pa.Table] = ()


def rejected_rows(
    table: DumpTable, batch: pa.Table, dangling: Array, column: str
) -> list[pa.Table]:
    """Return rows for the table `rejected`, as a list of one batch or of none.

    Args:
        table: The table that the rows come from.
        batch: Some of its rows.
        dangling: For each of those rows, whether it refers to an id that the dump lacks.
        column: The column that holds that id.
    """
    if not dangling.any():
        return []
    rows = batch.filter(dangling).select(list(TABLES[table.name].required)).to_pylist()
    reason = f"its {column} is not in the dump"
    records = [{"file": table.file, "reason": reason, "fields": json.dumps(row)} for row in rows]
    return [pa.Table.from_pylist(records)]
