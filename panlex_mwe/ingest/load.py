"""The five tables of a dump into an empty database, checked, joined and sorted."""

import json
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, CancelledError, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from panlex_mwe import limits
from panlex_mwe.database.connection import Connection
from panlex_mwe.database.languages import Languages
from panlex_mwe.errors import DataError
from panlex_mwe.ingest.aliases import rebuild_aliases
from panlex_mwe.ingest.arrays import (
    Buckets,
    IdSpace,
    Ints,
    one_ahead,
    pack,
    read_bucket,
    require_unique,
    stable_order,
)
from panlex_mwe.ingest.formats.dump import LAYOUTS, Dump
from panlex_mwe.progress import Progress

# What a look-up array holds in place of an id.
_MISSING, _FILTERED = -1, -2
_BUCKET_ROWS = 3_000_000


@dataclass(frozen=True)
class Selection:
    """Which part of a dump to keep. `referenced` are expressions that other tables name."""

    languages: str | Sequence[str] | None = None
    registered_before: date | None = None
    referenced: Ints = field(default_factory=lambda: np.empty(0, np.int32))


def _concat(parts: list[Ints]) -> Ints:
    whole = np.concatenate([np.empty(0, np.int32), *parts])
    parts.clear()
    return whole


class Loader:
    """Reads the dump once, setting the large tables down in buckets, then writes them in order."""

    def __init__(
        self, db: Connection, dump: Dump, selection: Selection, scratch: Path, progress: Progress
    ) -> None:
        self._db, self._dump, self._selection = db, dump, selection
        self._scratch, self._progress = scratch, progress
        self._stop = threading.Event()
        self._rejects: list[pa.Table] = []
        self._crowded: list[Ints] = []
        self.read: Counter[str] = Counter()
        self.rejected: Counter[str] = Counter()

    def run(self, threads: int) -> None:
        self._load_sources()
        self._varieties = self._dump.read("langvar")
        self.read["langvar"] = self._varieties.num_rows
        variety_ids = self._varieties["id"].to_numpy()
        self._variety_space = IdSpace(variety_ids, self._dump.members["langvar"])
        self._variety_exists = self._variety_space.table(variety_ids, True, False, bool)
        with ThreadPoolExecutor(min(threads, 2)) as pool:
            try:
                readers = [pool.submit(self._read_expressions), pool.submit(self._read_links)]
                for reader in wait(readers, return_when=FIRST_EXCEPTION).done:
                    reader.result()
            finally:
                self._stop.set()
        self._count_meanings()
        self._load_varieties()
        self._write("expr", self._sorted_expressions, self._expression_files)
        self._senses = Buckets(self._scratch / "sense")
        self._write("denotation", self._sorted_denotations, self._denotation_files)
        self._write("sense", _sorted_senses, self._senses.seal())
        self._load_meanings()
        self._insert("crowded", pa.table({"meaning": _concat(self._crowded)}))
        for rejects in self._rejects:
            self._insert("rejected", rejects)

    def _batches(self, table: str) -> Iterator[pa.Table]:
        for batch in self._dump.batches(table):
            if self._stop.is_set():
                raise CancelledError
            self.read[table] += batch.num_rows
            yield batch

    def _insert(self, name: str, table: pa.Table) -> None:
        cursor = self._db.duckdb.cursor()  # Its own, since two threads insert.
        cursor.from_arrow(table).insert_into(f"lexicon.main.{name}")
        cursor.close()

    def _write(self, name: str, work: Callable[[Path], pa.Table], files: list[Path]) -> None:
        for done, table in enumerate(one_ahead(work, files), 1):
            self._insert(name, table)
            self._progress(f"write {name}", done, len(files))

    def _reject(self, name: str, table: pa.Table, dangling: Ints, column: str) -> None:
        if dangling.any():
            rows = table.filter(dangling).select(list(LAYOUTS[name].required)).to_pylist()
            self.rejected[name] += len(rows)
            file, reason = self._dump.members[name].path.name, f"its {column} is not in the dump"
            self._rejects.append(
                pa.Table.from_pylist(
                    [{"file": file, "reason": reason, "fields": json.dumps(row)} for row in rows]
                )
            )

    def _load_sources(self) -> None:
        sources, before = self._dump.read("source"), self._selection.registered_before
        self.read["source"] = sources.num_rows
        if (pc.min(sources["quality"]).as_py() or 0) < 0:
            raise DataError(f"{self._dump.members['source']} has a negative quality")
        ids = sources["id"].to_numpy()
        self._source_space = IdSpace(ids, self._dump.members["source"])
        with self._db.tables(dump_source=sources):
            self._db.execute("ingest/source", before=before, grouped=self._dump.grouped)
        kept = self._db.duckdb.sql("SELECT id FROM source").fetchnumpy()["id"]
        if before and not len(kept):
            raise DataError(f"no source in {self._dump.name} was registered before {before}")
        self._source_of = self._source_space.table(
            ids, np.where(np.isin(ids, kept), ids, _FILTERED), _MISSING
        )

    def _read_expressions(self) -> None:
        buckets = Buckets(self._scratch / "expr")
        name_ids = self._varieties["name_expr"].drop_null().combine_chunks()
        self._names = [pa.schema({"id": pa.int32(), "txt": pa.string()}).empty_table()]
        all_ids: list[Ints] = []
        langvars: list[Ints] = []
        for batch in _regrouped(self._batches("expr"), 500_000):
            with self._db.tables(batch=batch):
                batch = self._db.relation("ingest/spell").to_arrow_table()
            langvar = batch["langvar"].to_numpy()
            known = self._variety_exists[self._variety_space.slots(langvar)]
            self._reject("expr", batch, ~known, "langvar")
            all_ids.append(batch["id"].to_numpy().copy())
            langvars.append(np.where(known, langvar, _MISSING))
            self._names.append(batch.select(["id", "txt"]).filter(pc.is_in(batch["id"], name_ids)))
            # The large languages have low ids, so the ranges widen as the ids rise.
            buckets.add(batch, np.sqrt(langvar.clip(0, 65_000)))
        self._expression_files = buckets.seal()
        ids = _concat(all_ids)
        self._expr_space = IdSpace(ids, self._dump.members["expr"])
        self._langvar_of = self._expr_space.table(ids, _concat(langvars), _MISSING)

    def _read_links(self) -> None:
        meanings = pa.concat_tables(self._batches("meaning"))
        ids = meanings["id"].to_numpy()
        self._meaning_space = IdSpace(ids, self._dump.members["meaning"])
        sources = self._source_of[self._source_space.slots(meanings["source"].to_numpy())]
        self._reject("meaning", meanings, sources == _MISSING, "source")
        self._source_of_meaning = self._meaning_space.table(ids, sources, _MISSING)
        self._meaning_ids = np.sort(ids[sources >= 0])
        del meanings, ids, sources

        count = min(self._dump.members["denotation"].size // (25 * _BUCKET_ROWS) + 1, 255)
        width = int(self._meaning_ids.max(initial=0)) // count + 1
        buckets, all_ids = Buckets(self._scratch / "denotation"), []
        for batch in self._batches("denotation"):
            all_ids.append(batch["id"].to_numpy().copy())
            buckets.add(batch, (batch["meaning"].to_numpy() // np.int64(width)).clip(0, count))
        self._denotation_files = buckets.seal()
        require_unique(_concat(all_ids), self._dump.members["denotation"])

    def _count_meanings(self) -> None:
        self._degree = np.zeros(self._expr_space.size, np.int32)

        def linked(path: Path) -> Ints:
            table = read_bucket(path, keep=True)
            meanings = self._meaning_space.slots(table["meaning"].to_numpy())
            slots = self._expr_space.slots(table["expr"].to_numpy())
            return slots[self._source_of_meaning[meanings] >= 0]

        for slots in one_ahead(linked, self._denotation_files):
            np.add.at(self._degree, slots, np.int32(1))
        self._degree[self._langvar_of == _MISSING] = 0

    def _load_varieties(self) -> None:
        space, ids = self._variety_space, self._varieties["id"].to_numpy()
        linked = space.slots(self._langvar_of[self._degree > 0])
        sizes = np.bincount(linked, minlength=space.size)[space.slots(ids)]
        varieties = self._varieties.append_column("expressions", pa.array(sizes))
        with self._db.tables(varieties=varieties, names=pa.concat_tables(self._names)):
            self._db.execute("ingest/langvar")
        rebuild_aliases(self._db)
        self._kept = self._langvar_of != _MISSING
        if self._selection.languages:
            languages = Languages(self._db)
            chosen = [
                tried.id
                for variety in languages.resolve(self._selection.languages)
                for tried in languages.with_fallback(variety)
            ]
            self._degree[~np.isin(self._langvar_of, chosen)] = 0
            self._db.duckdb.execute(
                "UPDATE langvar SET expressions = 0 WHERE NOT list_contains(?, id)", [chosen]
            )
        if self._selection.languages or self._selection.registered_before:
            wanted = self._degree > 0
            wanted[self._expr_space.slots(self._selection.referenced)] = True
            self._kept &= wanted
        self._node_of = np.full(self._expr_space.size, _FILTERED, np.int32)
        self._nodes = 0

    def _sorted_expressions(self, path: Path) -> pa.Table:
        table = read_bucket(path)
        slots = self._expr_space.slots(table["id"].to_numpy())
        order = np.flatnonzero(self._kept[slots])
        keys = pack(table["langvar"].to_numpy(), table["key"].to_numpy())
        order = order[np.argsort(keys[order])]
        table, slots = table.take(order), slots[order]
        nodes = np.arange(self._nodes + 1, self._nodes + 1 + len(order), dtype=np.int32)
        self._nodes += len(order)
        self._node_of[slots] = nodes
        columns = {"node": nodes} | {name: table[name] for name in ("langvar", "key", "txt")}
        return pa.table(columns | {"meanings": self._degree[slots], "id": table["id"]})

    def _sorted_denotations(self, path: Path) -> pa.Table:
        table = read_bucket(path)
        table = table.take(stable_order(table["meaning"].to_numpy()))
        meaning = table["meaning"].to_numpy()
        source = self._source_of_meaning[self._meaning_space.slots(meaning)]
        slots = self._expr_space.slots(table["expr"].to_numpy())
        node, langvar = self._node_of[slots], self._langvar_of[slots]
        self._reject("denotation", table, source == _MISSING, "meaning")
        self._reject("denotation", table, (langvar == _MISSING) & (source != _MISSING), "expr")
        kept = (source >= 0) & (node >= 0)
        if self._selection.languages:
            kept &= self._degree[slots] > 0
        columns = {"meaning": meaning, "node": node, "langvar": langvar, "source": source}
        table = pa.table(columns | {"id": table["id"]})
        if not kept.all():
            table, meaning, node = table.filter(kept), meaning[kept], node[kept]
        beyond = meaning[limits.MEANING_SIZE :]
        self._crowded.append(np.unique(beyond[beyond == meaning[: len(beyond)]]))
        senses = pack(node, meaning)
        senses.sort()
        width = self._nodes // len(self._denotation_files) + 1
        self._senses.add(pa.table({"pair": senses}), (senses >> 32) // width)
        return table

    def _load_meanings(self) -> None:
        """Last, since a choice of languages decides which meanings are left."""
        if self._selection.languages:
            self._db.execute("ingest/meaning")
            return
        sources = self._source_of_meaning[self._meaning_space.slots(self._meaning_ids)]
        self._insert("meaning", pa.table({"id": self._meaning_ids, "source": sources}))


def _sorted_senses(path: Path) -> pa.Table:
    pairs = np.sort(read_bucket(path)["pair"].to_numpy())
    return pa.table({"node": (pairs >> 32).astype(np.int32), "meaning": pairs.astype(np.int32)})


def _regrouped(batches: Iterable[pa.Table], rows: int) -> Iterator[pa.Table]:
    group: list[pa.Table] = []
    for batch in batches:
        group.append(batch)
        if sum(map(len, group)) >= rows:
            yield pa.concat_tables(group)
            group = []
    if group:
        yield pa.concat_tables(group)
