"""The dump's sources, which are few enough to load in one step."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pyarrow.compute as pc

from panlex_mwe.database.connection import Connection
from panlex_mwe.errors import DataError
from panlex_mwe.ingest.arrays import FILTERED, IdMap, map_ids
from panlex_mwe.ingest.formats.interface import Dump
from panlex_mwe.ingest.stages.rejected import Tally


@dataclass(frozen=True)
class Sources:
    """The sources that were loaded.

    Attributes:
        kept: Maps the id of a source to itself, or to `FILTERED` if the source was left out.
        tally: The rows read.
    """

    kept: IdMap
    tally: Tally


def load_sources(db: Connection, dump: Dump, registered_before: date | None) -> Sources:
    """Fill the table `source`, leaving out those not registered before the date, if given."""
    table = dump.tables["source"]
    rows = table.read_all()
    if (pc.min(rows["quality"]).as_py() or 0) < 0:
        raise DataError(f"{table.location} has a negative quality")
    ids = rows["id"].to_numpy()
    kept = map_ids(ids, np.full(len(ids), FILTERED), table.location)
    with db.tables(dump_source=rows):
        db.execute("ingest/source", before=registered_before, grouped=dump.has_source_groups)
    kept_ids = np.asarray(db.duckdb.sql("SELECT id FROM source").fetchnumpy()["id"])
    if registered_before and not len(kept_ids):
        raise DataError(f"no source in {dump.name} was registered before {registered_before}")
    kept.values[kept.index.positions(kept_ids)] = kept_ids
    return Sources(kept, Tally(rows.num_rows))
