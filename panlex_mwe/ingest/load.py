"""Load a dump into an empty database, by running the stages in order.

The dump is read once, and its large tables go to buckets on disk. Each bucket is then joined
and sorted in memory, and appended to the database.
"""

import logging
import threading
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import FIRST_EXCEPTION, CancelledError, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from panlex_mwe.database.connection import Connection
from panlex_mwe.database.languages import Names
from panlex_mwe.errors import DataError
from panlex_mwe.ingest.arrays import FILTERED
from panlex_mwe.ingest.formats.interface import Dump, DumpTable, OtherTable
from panlex_mwe.ingest.stages.definitions import load_definitions
from panlex_mwe.ingest.stages.denotations import (
    Denotations,
    count_meanings,
    read_denotations,
    write_denotations,
    write_senses,
)
from panlex_mwe.ingest.stages.expressions import (
    Expressions,
    read_expressions,
    select_expressions,
    write_expressions,
)
from panlex_mwe.ingest.stages.meanings import Meanings, read_meanings, write_meanings
from panlex_mwe.ingest.stages.other_tables import copy_other_tables
from panlex_mwe.ingest.stages.rejected import RejectedRows, Tally
from panlex_mwe.ingest.stages.sources import Sources, load_sources
from panlex_mwe.ingest.stages.varieties import (
    Varieties,
    choose_varieties,
    read_varieties,
    write_varieties,
)
from panlex_mwe.ingest.stages.writing import insert
from panlex_mwe.ingest.summary import SummaryRow
from panlex_mwe.progress import Progress

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Selection:
    """Which part of a dump to keep.

    Attributes:
        languages: The languages to keep. None keeps them all.
        registered_before: If given, only the sources registered before this day are kept.
    """

    languages: Names | None = None
    registered_before: date | None = None


def load_dump(
    db: Connection,
    dump: Dump,
    selection: Selection,
    scratch: Path,
    threads: int,
    progress: Progress,
) -> list[SummaryRow]:
    """Fill an empty database from a dump.

    Args:
        db: A connection to the database, which has the schema and no rows.
        dump: The opened dump.
        selection: Which part of it to keep.
        scratch: A folder for the buckets.
        threads: With 2 or more, two tables are read at a time.
        progress: Where to report how far the stages have got.

    Returns:
        A row for each of the five tables, and then one for each other table that was read.
    """
    others = copy_other_tables(db, dump.other_tables, progress)
    sources = load_sources(db, dump, selection.registered_before)
    varieties = read_varieties(dump.tables["langvar"], dump.variety_names)
    expressions, meanings, denotations = _read_large_tables(
        db, dump, sources, varieties, scratch, threads
    )

    meaning_counts = count_meanings(denotations, expressions, meanings)
    variety_of = expressions.variety.values
    write_varieties(db, varieties, expressions.variety_names, variety_of[meaning_counts > 0])
    if selection.languages:
        meaning_counts[~np.isin(variety_of, choose_varieties(db, selection.languages))] = 0
    wanted = None
    if selection.languages or selection.registered_before:
        wanted = select_expressions(expressions, meaning_counts, others.referenced)

    nodes = write_expressions(db, expressions, meaning_counts, wanted, progress)
    if selection.languages:
        # An expression that is stored only because another table refers to it gets no denotations.
        nodes = replace(nodes, numbers=np.where(meaning_counts > 0, nodes.numbers, FILTERED))
    stored = write_denotations(db, denotations, expressions, meanings, nodes, scratch, progress)
    write_senses(db, stored.sense_buckets, progress)
    write_meanings(db, meanings, only_used=bool(selection.languages))
    if not len(db.duckdb.table("denotation")):
        raise DataError(f"{dump.name} has no denotations to load, so there is nothing to translate")

    tallies = {
        "langvar": varieties.tally,
        "source": sources.tally,
        "expr": expressions.tally,
        "meaning": meanings.tally,
        "denotation": stored.tally,
    }
    _write_rejected(db, [tally.rejected for tally in tallies.values() if tally.rejected])
    skipped = {"denotation": _write_skipped(db, dump.skipped)} if dump.skipped else {}
    summary = [_summarise(db, name, tally, skipped.get(name, 0)) for name, tally in tallies.items()]
    summary += [SummaryRow(table, n, n, 0, 0) for table, n in others.row_counts.items()]
    defined = load_definitions(db, dump.definitions) if dump.definitions else []
    return summary + ([] if "definition" in others.row_counts else defined)


def _read_large_tables(
    db: Connection, dump: Dump, sources: Sources, varieties: Varieties, scratch: Path, threads: int
) -> tuple[Expressions, Meanings, Denotations]:
    """Read the expressions in one thread, and the meanings and denotations in another."""
    stop = threading.Event()
    tables = {name: _stoppable(table, stop) for name, table in dump.tables.items()}

    def read_meanings_and_denotations() -> tuple[Meanings, Denotations]:
        meanings = read_meanings(tables["meaning"], sources, scratch)
        return meanings, read_denotations(tables["denotation"], meanings, scratch)

    with ThreadPoolExecutor(min(threads, 2)) as pool:
        try:
            first = pool.submit(read_expressions, db, tables["expr"], varieties, scratch)
            second = pool.submit(read_meanings_and_denotations)
            readers: list[Future[Any]] = [first, second]
            for reader in wait(readers, return_when=FIRST_EXCEPTION).done:
                reader.result()
        finally:
            # After an error or an interrupt, the pool would wait for a reader to reach its end.
            stop.set()
    return first.result(), *second.result()


def _stoppable(table: DumpTable, stop: threading.Event) -> DumpTable:
    """Return the same table, except that reading it fails once `stop` is set."""

    def read() -> Iterator[pa.Table]:
        for batch in table.read():
            if stop.is_set():
                raise CancelledError
            yield batch

    return replace(table, read=read)


def _write_rejected(db: Connection, tables: list[RejectedRows]) -> None:
    for rows in tables:
        for batch in rows.batches():
            insert(db, "rejected", batch)
    if tables:
        log.warning(
            "%s rows refer to something that the dump lacks; the table `rejected` holds them",
            f"{sum(map(len, tables)):,}",
        )


def _write_skipped(db: Connection, table: OtherTable) -> int:
    """Store the rows that the layout could not use, log why, and return their number."""
    reasons: Counter[str] = Counter()
    for batch in table.read():
        insert(db, "rejected", batch)
        reasons.update(batch["reason"].to_pylist())
    for reason, count in reasons.items():
        rows = "1 row" if count == 1 else f"{count:,} rows, each"
        log.warning("skipped %s because %s; see the table `rejected`", rows, reason)
    return reasons.total()


def _summarise(db: Connection, table: str, tally: Tally, skipped: int) -> SummaryRow:
    loaded, rejected = len(db.duckdb.table(table)), len(tally.rejected or ())
    filtered = tally.read - loaded - rejected
    return SummaryRow(table, tally.read + skipped, loaded, filtered, rejected + skipped)
