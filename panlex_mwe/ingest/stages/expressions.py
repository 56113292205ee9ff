"""The dump's expressions: normalised and put in buckets, then selected, sorted and numbered."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from panlex_mwe.database.connection import Connection
from panlex_mwe.ingest.arrays import FILTERED, MISSING, Array, IdMap, concatenate, map_ids, pack
from panlex_mwe.ingest.buckets import LAST_BUCKET, BucketWriter, read_bucket
from panlex_mwe.ingest.formats.interface import INT, TEXT, DumpTable
from panlex_mwe.ingest.stages.rejected import RejectedRows, Tally
from panlex_mwe.ingest.stages.varieties import Varieties
from panlex_mwe.ingest.stages.writing import insert_batches
from panlex_mwe.progress import Progress

# DuckDB uses only one thread on a small batch. On two cores, merging batches to this size cuts
# the time to normalise 7.4 million expressions from 5.1 s to 2.2 s.
_NORMALISING_ROWS = 500_000


@dataclass(frozen=True)
class Expressions:
    """The expressions that were read.

    Attributes:
        variety: Maps an expression to its variety, or to `MISSING` if it was rejected. Other
            arrays that have a value for each expression use the positions of its index.
        buckets: Files of rows (id, langvar, key, txt), each for a range of varieties.
        variety_names: The `id` and `txt` of the expressions that name varieties.
        tally: The rows read and rejected.
    """

    variety: IdMap
    buckets: list[Path]
    variety_names: pa.Table
    tally: Tally


@dataclass(frozen=True)
class Nodes:
    """The numbers that the stored expressions were given, which run from 1 to `count`.

    Attributes:
        numbers: The number at each expression's position, or `FILTERED` if it was not stored.
        count: The number of stored expressions.
    """

    numbers: Array
    count: int


def read_expressions(
    db: Connection, table: DumpTable, varieties: Varieties, scratch: Path
) -> Expressions:
    """Normalise the texts, compute their spelling keys, and write them to buckets in `scratch`."""
    buckets = BucketWriter(scratch / "expr")
    name_ids = varieties.rows["name_expr"].drop_null().combine_chunks()
    names = [pa.schema({"id": INT, "txt": TEXT}).empty_table()]
    id_parts: list[Array] = []
    variety_parts: list[Array] = []
    rejected = RejectedRows(table, scratch)
    for batch in _merge_batches(table.batches(), _NORMALISING_ROWS):
        with db.tables(batch=batch):
            batch = db.relation("ingest/spell").to_arrow_table()
        variety = varieties.known.look_up(batch["langvar"].to_numpy())
        rejected.add(batch, variety == MISSING, "langvar")
        id_parts.append(batch["id"].to_numpy().copy())
        variety_parts.append(variety)
        names.append(batch.select(["id", "txt"]).filter(pc.is_in(batch["id"], name_ids)))
        buckets.add(batch, _bucket_of(batch["langvar"].to_numpy()))
    ids = concatenate(id_parts)
    return Expressions(
        buckets=buckets.close(),
        variety=map_ids(ids, concatenate(variety_parts), table.location),
        variety_names=pa.concat_tables(names),
        tally=Tally(len(ids), rejected),
    )


def select_expressions(expressions: Expressions, meaning_counts: Array, referenced: Array) -> Array:
    """Tell, for each position, whether the expression has a meaning or its id is `referenced`."""
    wanted: Array = meaning_counts > 0
    wanted[expressions.variety.index.positions(referenced)] = True
    return wanted


def write_expressions(
    db: Connection,
    expressions: Expressions,
    meaning_counts: Array,
    wanted: Array | None,
    progress: Progress,
) -> Nodes:
    """Fill the table `expr` in the order of variety and spelling key, numbering its rows.

    Args:
        db: The new database.
        expressions: The expressions that were read. Their buckets are deleted.
        meaning_counts: The number of denotations at each expression's position.
        wanted: Whether to store the expression at each position. None stores them all.
        progress: Where to report the buckets written.
    """
    index = expressions.variety.index
    kept = expressions.variety.values != MISSING
    if wanted is not None:
        kept &= wanted
    numbers = np.full(index.size, FILTERED, np.int32)

    def sort_bucket(path: Path, first_node: int) -> pa.Table:
        rows = read_bucket(path)
        positions = index.positions(rows["id"].to_numpy())
        order = np.flatnonzero(kept[positions])
        keys = pack(rows["langvar"].to_numpy(), rows["key"].to_numpy())
        order = order[np.argsort(keys[order])]
        rows, positions = rows.take(order), positions[order]
        nodes = np.arange(first_node, first_node + len(order), dtype=np.int32)
        numbers[positions] = nodes
        columns = {"node": nodes} | {name: rows[name] for name in ("langvar", "key", "txt")}
        return pa.table(columns | {"meanings": meaning_counts[positions], "id": rows["id"]})

    def batches() -> Iterator[pa.Table]:
        first_node = 1
        for path in expressions.buckets:
            batch = sort_bucket(path, first_node)
            first_node += batch.num_rows
            yield batch

    insert_batches(db, "expr", batches(), len(expressions.buckets), progress)
    return Nodes(numbers, int(np.count_nonzero(kept)))


def _bucket_of(varieties: Array) -> Array:
    """Return the square root of each variety's id, so that low ids get narrow ranges.

    The large languages have low ids. Of 7.4 million expressions, the largest bucket then holds
    1.4 million, against 1.7 million with ranges of equal width, and it sets the memory needed.
    """
    roots: Array = np.sqrt(varieties.clip(0, LAST_BUCKET**2 - 1))
    return roots


def _merge_batches(batches: Iterable[pa.Table], rows: int) -> Iterator[pa.Table]:
    """Join consecutive batches, so that all but the last have at least `rows` rows."""
    group: list[pa.Table] = []
    for batch in batches:
        group.append(batch)
        if sum(map(len, group)) >= rows:
            yield pa.concat_tables(group)
            group = []
    if group:
        yield pa.concat_tables(group)
