"""Joins and sorts on integer ids, for tables too large to hold at once.

Ids are dense, so a join is an array look-up and a sort is one of packed integers. Both are
several times as fast as their SQL forms, which is most of what makes ingest quick.
"""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from panlex_mwe.errors import DataError

Ints = NDArray[Any]
Item = TypeVar("Item")
Result = TypeVar("Result")


def require_unique(ids: Ints, file: object) -> None:
    """Sorts `ids` in place."""
    ids.sort()
    if len(ids) and ids[0] < 0:
        raise DataError(f"{file} has the negative id {ids[0]}")
    if len(repeated := ids[1:][ids[1:] == ids[:-1]]):
        raise DataError(f"{file} has the id {repeated[0]} more than once")


class IdSpace:
    """Gives each id a slot in arrays of length `size`. Slot 0 is for ids outside the range."""

    def __init__(self, ids: Ints, file: object) -> None:
        ordered = ids.copy()
        require_unique(ordered, file)
        top = int(ordered[-1]) if len(ids) else 0
        self._sparse = ordered if top > 4 * len(ids) + 1_000_000 else None
        self.size = (top + 1 if self._sparse is None else len(ids)) + 1

    def slots(self, ids: Ints) -> Ints:
        if self._sparse is None:
            slots = ids + np.int32(1)
            slots[slots.view(np.uint32) >= self.size] = 0
            return slots
        found = np.searchsorted(self._sparse, ids).clip(max=len(self._sparse) - 1)
        return np.where(self._sparse[found] == ids, found + 1, 0)

    def table(self, ids: Ints, values: Any, default: int, dtype: type = np.int32) -> Ints:
        """An array that holds each id's value in its slot, and `default` elsewhere."""
        table: Ints = np.full(self.size, default, dtype)
        table[self.slots(ids)] = values
        return table


def pack(high: Ints, low: Ints) -> Ints:
    """Two non-negative 32-bit columns as one that sorts by both."""
    packed = high.astype(np.int64)
    packed <<= 32
    packed |= low
    return packed


def stable_order(keys: Ints) -> Ints:
    order = pack(keys, np.arange(len(keys), dtype=np.int32))
    order.sort()
    order &= 0xFFFFFFFF
    return order


class Buckets:
    """Rows set down on disk by ranges of a key, so that each range can be sorted in memory."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self._folder = folder
        self._writers: dict[int, tuple[Any, Any]] = {}

    def add(self, table: pa.Table, buckets: Ints) -> None:
        buckets = buckets.astype(np.uint8)
        if np.any(buckets[1:] < buckets[:-1]):
            table = table.take(np.argsort(buckets, kind="stable"))
        counts, start = np.bincount(buckets), 0
        for bucket in np.flatnonzero(counts).tolist():
            if bucket not in self._writers:
                file = pa.OSFile(str(self._folder / str(bucket)), "wb")
                self._writers[bucket] = file, pa.ipc.new_stream(file, table.schema)
            self._writers[bucket][1].write_table(table.slice(start, counts[bucket]))
            start += counts[bucket]

    def seal(self) -> list[Path]:
        """The buckets' files, in key order."""
        for file, writer in self._writers.values():
            writer.close()
            file.close()
        return [self._folder / str(bucket) for bucket in sorted(self._writers)]


def read_bucket(path: Path, *, keep: bool = False) -> pa.Table:
    with pa.OSFile(str(path)) as file:
        table = pa.ipc.open_stream(file).read_all().combine_chunks()
    if not keep:
        path.unlink()
    return table


def one_ahead(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """`map`, with the next result made in a thread while the caller uses this one."""
    with ThreadPoolExecutor(1) as pool:
        pending = []
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > 1:
                yield pending.pop(0).result()
        while pending:
            yield pending.pop().result()
