"""The dump's meanings, which stay in memory as a mapping from meaning to source."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from panlex_mwe.database.connection import Connection
from panlex_mwe.ingest.arrays import MISSING, Array, IdMap, map_ids
from panlex_mwe.ingest.formats.interface import DumpTable
from panlex_mwe.ingest.stages.rejected import RejectedRows, Tally
from panlex_mwe.ingest.stages.sources import Sources
from panlex_mwe.ingest.stages.writing import insert


@dataclass(frozen=True)
class Meanings:
    """The meanings that were read.

    Attributes:
        source: Maps a meaning to its source, or to `FILTERED` if the source was left out.
        kept_ids: The ids of the meanings whose source was loaded, in order.
        tally: The rows read and rejected.
    """

    source: IdMap
    kept_ids: Array
    tally: Tally


def read_meanings(table: DumpTable, sources: Sources, scratch: Path) -> Meanings:
    """Read the meanings, and set aside in `scratch` those whose source the dump lacks."""
    rows = table.read_all()
    ids = rows["id"].to_numpy()
    source = sources.kept.look_up(rows["source"].to_numpy())
    rejected = RejectedRows(table, scratch)
    rejected.add(rows, source == MISSING, "source")
    return Meanings(
        source=map_ids(ids, source, table.location),
        kept_ids=np.sort(ids[source >= 0]),
        tally=Tally(rows.num_rows, rejected),
    )


def write_meanings(db: Connection, meanings: Meanings, *, only_used: bool) -> None:
    """Fill the table `meaning`. With `only_used`, omit those with no row in `denotation`."""
    if only_used:
        db.execute("ingest/meaning")
    else:
        ids = meanings.kept_ids
        insert(db, "meaning", pa.table({"id": ids, "source": meanings.source.look_up(ids)}))
