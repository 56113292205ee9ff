"""The dump's denotations: put in buckets, counted, then joined and stored in two orders."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from panlex_mwe import limits
from panlex_mwe.database.connection import Connection
from panlex_mwe.ingest.arrays import MISSING, Array, concatenate, pack, require_unique, unpack
from panlex_mwe.ingest.buckets import LAST_BUCKET, BucketWriter, prefetch, read_bucket
from panlex_mwe.ingest.formats.interface import DumpTable
from panlex_mwe.ingest.stages.expressions import Expressions, Nodes
from panlex_mwe.ingest.stages.meanings import Meanings
from panlex_mwe.ingest.stages.rejected import RejectedRows, Tally
from panlex_mwe.ingest.stages.writing import insert, insert_batches
from panlex_mwe.progress import Progress

_BUCKET_ROWS = 3_000_000


@dataclass(frozen=True)
class Denotations:
    """The denotations that were read.

    Attributes:
        table: The table that they come from.
        buckets: Files of rows (id, meaning, expr), each for a range of meanings.
        count: The number of rows.
    """

    table: DumpTable
    buckets: list[Path]
    count: int


@dataclass(frozen=True)
class StoredDenotations:
    """What is left to do and to report once the table `denotation` is filled.

    Attributes:
        sense_buckets: Files of packed pairs (node, meaning), each for a range of nodes.
        tally: The rows read and rejected.
    """

    sense_buckets: list[Path]
    tally: Tally


def read_denotations(table: DumpTable, meanings: Meanings, scratch: Path) -> Denotations:
    """Write the denotations to buckets in `scratch`, and check their ids."""
    count = min(table.estimated_rows // _BUCKET_ROWS + 1, LAST_BUCKET)
    width = np.int64(int(meanings.kept_ids.max(initial=0)) // count + 1)
    buckets = BucketWriter(scratch / "denotation")
    id_parts: list[Array] = []
    for batch in table.batches():
        id_parts.append(batch["id"].to_numpy().copy())
        buckets.add(batch, (batch["meaning"].to_numpy() // width).clip(0, count))
    files = buckets.close()
    ids = concatenate(id_parts)
    require_unique(ids, table.location)
    return Denotations(table, files, len(ids))


def count_meanings(denotations: Denotations, expressions: Expressions, meanings: Meanings) -> Array:
    """Return, at each expression's position, its number of denotations from the loaded sources."""
    index = expressions.variety.index

    def expressions_used(path: Path) -> Array:
        rows = read_bucket(path, keep=True)
        source = meanings.source.look_up(rows["meaning"].to_numpy())
        positions: Array = index.positions(rows["expr"].to_numpy())[source >= 0]
        return positions

    counts = np.zeros(index.size, np.int32)
    for positions in prefetch(map(expressions_used, denotations.buckets)):
        np.add.at(counts, positions, np.int32(1))
    counts[expressions.variety.values == MISSING] = 0
    return counts


def write_denotations(
    db: Connection,
    denotations: Denotations,
    expressions: Expressions,
    meanings: Meanings,
    nodes: Nodes,
    scratch: Path,
    progress: Progress,
) -> StoredDenotations:
    """Fill the table `denotation` in the order of meaning, and the table `crowded`.

    Args:
        db: The new database.
        denotations: The denotations that were read. Their buckets are deleted.
        expressions: The expressions that they refer to.
        meanings: The meanings that they refer to.
        nodes: The expressions' numbers. A denotation is left out if its expression has none.
        scratch: The folder for the buckets of the table `sense`, and for rejected rows.
        progress: Where to report the buckets written.
    """
    senses = BucketWriter(scratch / "sense")
    crowded: list[Array] = []
    rejected = RejectedRows(denotations.table, scratch)

    def sort_bucket(path: Path) -> pa.Table:
        rows = _join(read_bucket(path), expressions, meanings, nodes, rejected)
        meaning = rows["meaning"].to_numpy()
        crowded.append(_crowded_meanings(meaning))
        pairs = pack(rows["node"].to_numpy(), meaning)
        pairs.sort()
        width = nodes.count // len(denotations.buckets) + 1
        senses.add(pa.table({"pair": pairs}), (pairs >> 32) // width)
        return rows

    batches = map(sort_bucket, denotations.buckets)
    insert_batches(db, "denotation", batches, len(denotations.buckets), progress)
    insert(db, "crowded", pa.table({"meaning": concatenate(crowded)}))
    return StoredDenotations(senses.close(), Tally(denotations.count, rejected))


def write_senses(db: Connection, buckets: list[Path], progress: Progress) -> None:
    """Fill the table `sense` in the order of node and meaning, and delete its buckets."""
    insert_batches(db, "sense", map(_sorted_senses, buckets), len(buckets), progress)


def _join(
    rows: pa.Table,
    expressions: Expressions,
    meanings: Meanings,
    nodes: Nodes,
    rejected: RejectedRows,
) -> pa.Table:
    """Return a bucket's rows for the table `denotation`, sorted, and add to `rejected`."""
    rows = rows.take(np.argsort(rows["meaning"].to_numpy(), kind="stable"))
    source = meanings.source.look_up(rows["meaning"].to_numpy())
    positions = expressions.variety.index.positions(rows["expr"].to_numpy())
    node, variety = nodes.numbers[positions], expressions.variety.values[positions]
    rejected.add(rows, source == MISSING, "meaning")
    rejected.add(rows, (variety == MISSING) & (source != MISSING), "expr")
    columns = {"meaning": rows["meaning"], "node": node, "langvar": variety, "source": source}
    joined = pa.table(columns | {"id": rows["id"]})
    kept = (source >= 0) & (node >= 0)
    return joined if kept.all() else joined.filter(kept)


def _crowded_meanings(meanings: Array) -> Array:
    """Return the ids that occur more than `limits.MEANING_SIZE` times in a sorted array."""
    shifted = meanings[limits.MEANING_SIZE :]
    return np.unique(shifted[shifted == meanings[: len(shifted)]])


def _sorted_senses(path: Path) -> pa.Table:
    node, meaning = unpack(np.sort(read_bucket(path)["pair"].to_numpy()))
    return pa.table({"node": node, "meaning": meaning})
