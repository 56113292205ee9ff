"""The dump's language varieties, which are read first and written once their sizes are known."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from panlex_mwe.database.connection import Connection
from panlex_mwe.database.languages import Languages, Names
from panlex_mwe.ingest.aliases import rebuild_aliases
from panlex_mwe.ingest.arrays import Array, IdMap, map_ids
from panlex_mwe.ingest.formats.interface import INT, TEXT, DumpTable
from panlex_mwe.ingest.stages.rejected import Tally


@dataclass(frozen=True)
class Varieties:
    """The varieties as the dump gives them.

    Attributes:
        rows: The whole table.
        known: Maps the id of each variety to itself.
        tally: The rows read.
        given_names: The names that the dump spells out, by the id of the variety.
    """

    rows: pa.Table
    known: IdMap
    tally: Tally
    given_names: Mapping[int, str]


def read_varieties(table: DumpTable, given_names: Mapping[int, str]) -> Varieties:
    """Read the varieties and check their ids."""
    rows = table.read_all()
    ids = rows["id"].to_numpy()
    return Varieties(rows, map_ids(ids, ids, table.location), Tally(rows.num_rows), given_names)


def write_varieties(db: Connection, varieties: Varieties, names: pa.Table, in_use: Array) -> None:
    """Fill the tables `langvar` and `alias`.

    Args:
        db: The new database.
        varieties: The varieties to write.
        names: The `id` and `txt` of the expressions that name varieties.
        in_use: The variety of each expression that has a meaning.
    """
    index = varieties.known.index
    counts = np.bincount(index.positions(in_use), minlength=index.size)
    sizes = counts[index.positions(varieties.rows["id"].to_numpy())]
    rows = varieties.rows.append_column("expressions", pa.array(sizes))
    with db.tables(varieties=rows, names=names):
        db.execute("ingest/langvar")
    given = varieties.given_names
    given_names = pa.table({"id": pa.array(given, INT), "txt": pa.array(given.values(), TEXT)})
    with db.tables(given=given_names):
        db.duckdb.execute("UPDATE langvar SET name = txt FROM given WHERE langvar.id = given.id")
    rebuild_aliases(db)


def choose_varieties(db: Connection, names: Names) -> list[int]:
    """Return the ids of the varieties that `names` stand for, and mark all others as empty."""
    languages = Languages(db)
    chosen = [
        variety.id
        for named in languages.resolve(names)
        for variety in languages.with_fallback(named)
    ]
    db.duckdb.execute("UPDATE langvar SET expressions = 0 WHERE NOT list_contains(?, id)", [chosen])
    return chosen
