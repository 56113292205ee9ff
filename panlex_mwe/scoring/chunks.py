"""Chunks of expressions scored here, or by the workers of a Dask cluster."""

import itertools
import os
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import polars as pl

from panlex_mwe.client import Lexicon
from panlex_mwe.errors import PanlexError
from panlex_mwe.scoring.rows import Job, score_chunk
from panlex_mwe.version import __version__

_WAIT_SECONDS = 30


def cut_into_chunks(frame: pl.DataFrame, size: int | None) -> dict[int, pl.DataFrame]:
    """Return `frame` in numbered chunks of `size` rows. There is always at least one."""
    return dict(enumerate(frame.iter_slices(size) if size else [])) or {0: frame}


def score_chunks(
    lexicon: Lexicon, chunks: dict[int, pl.DataFrame], job: Job, scheduler: str | None
) -> Iterator[tuple[int, pl.DataFrame]]:
    """Yield each chunk's number and rows as it is finished, here or at `scheduler`."""
    if scheduler is None:
        for number, frame in chunks.items():
            yield number, score_chunk(lexicon, frame, job)
    else:
        yield from _on_cluster(lexicon, chunks, job, scheduler)


def _open_on_worker(path: str, fingerprint: str, version: str) -> Lexicon:
    """A worker's own copy is the one in its PANLEX_DB; otherwise it shares the client's path."""
    if version != __version__:
        raise PanlexError(f"a worker runs panlex-mwe {__version__}, not {version}")
    lexicon = Lexicon(os.environ.get("PANLEX_DB") or path)
    if lexicon.fingerprint != fingerprint:
        lexicon.close()
        raise PanlexError(
            f"a worker has a different database: "
            f"{lexicon.path} is {lexicon.fingerprint}, not {fingerprint}"
        )
    return lexicon


def _check_worker(*database: str) -> None:
    _open_on_worker(*database).close()


def _score_on_worker(database: tuple[str, str, str], frame: pl.DataFrame, job: Job) -> pl.DataFrame:
    with _open_on_worker(*database) as lexicon:
        return score_chunk(lexicon, frame, job)


def _on_cluster(
    lexicon: Lexicon, chunks: dict[int, pl.DataFrame], job: Job, scheduler: str
) -> Iterator[tuple[int, pl.DataFrame]]:
    try:
        from distributed import Client, KilledWorker, as_completed
    except ImportError:
        raise PanlexError(
            "--scheduler needs its extra: in the project's folder, pip install '.[cluster]'"
        ) from None
    from concurrent.futures import CancelledError

    database = str(lexicon.path), lexicon.fingerprint, __version__
    try:
        with closing(Client(scheduler, timeout=10, set_as_default=False)) as client:
            client.wait_for_workers(1, timeout=_WAIT_SECONDS)
            # Workers that join later are checked by each task.
            client.run(_check_worker, *database)
            waiting = iter(chunks.items())
            numbers: dict[Any, int] = {}
            running = as_completed(loop=client.loop)

            def submit(count: int) -> None:
                for number, frame in itertools.islice(waiting, count):
                    future = client.submit(_score_on_worker, database, frame, job, pure=False)
                    numbers[future] = number
                    running.add(future)

            submit(2 * sum(client.nthreads().values()) + 2)
            for future in running:
                yield numbers.pop(future), future.result()
                submit(1)
    except (OSError, ValueError, ImportError, KilledWorker, CancelledError) as error:
        raise PanlexError(f"the cluster at {scheduler} failed: {error}") from error
