"""External sorting: rows go to one file for each range of keys, and each file fits in memory."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa

from panlex_mwe.ingest.arrays import Array

Item = TypeVar("Item")

LAST_BUCKET = 255


class BucketWriter:
    """Distributes rows over numbered files, called buckets, in the new folder `folder`."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self._folder = folder
        self._writers: dict[int, tuple[Any, Any]] = {}

    def add(self, table: pa.Table, buckets: Array) -> None:
        """Append each row to its bucket, which `buckets` numbers from 0 to `LAST_BUCKET`."""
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

    def close(self) -> list[Path]:
        """Close the files, and return them in the order of their numbers."""
        for file, writer in self._writers.values():
            writer.close()
            file.close()
        return [self._folder / str(bucket) for bucket in sorted(self._writers)]


def read_bucket(path: Path, *, keep: bool = False) -> pa.Table:
    """Return the rows of a bucket, and delete its file unless `keep` is set."""
    with pa.OSFile(str(path)) as file:
        table = pa.ipc.open_stream(file).read_all().combine_chunks()
    if not keep:
        path.unlink()
    return table


def prefetch(items: Iterator[Item]) -> Iterator[Item]:
    """Yield `items`, computing the next in another thread while the caller uses the current one.

    Sorting one bucket while DuckDB stores the previous one saves 1.3 s of an 11.6 s ingest of 26
    million denotations on two cores. No item may be None.
    """
    with ThreadPoolExecutor(1) as pool:
        upcoming = pool.submit(lambda: next(items, None))
        while (item := upcoming.result()) is not None:
            upcoming = pool.submit(lambda: next(items, None))
            yield item
