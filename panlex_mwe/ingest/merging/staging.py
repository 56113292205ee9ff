"""Dictionaries are staged one by one, and then enter the large tables together, in one pass."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import asdict

import pyarrow as pa
import pyarrow.compute as pc

from panlex_mwe import limits
from panlex_mwe.database.connection import Connection
from panlex_mwe.ingest.aliases import rebuild_aliases
from panlex_mwe.ingest.dictionaries.interface import Dictionary, define_macros, table_of
from panlex_mwe.ingest.merging.groups import regroup
from panlex_mwe.ingest.merging.varieties import Varieties

Counts = defaultdict[str, Counter[str]]
"""What became of a dictionary, as the step `ingest/staged_counts` counts it."""

# The meanings of the Interlingual Index have the ids below this one, and other added ones above it.
_CONCEPTS = -2_000_000_000
_TAGS = pa.schema(
    {"language": pa.string(), "langvar": pa.int32(), "known": pa.bool_(), "wanted": pa.bool_()}
)


class Staging:
    """The dictionaries that wait to be added to the database `db`.

    Attributes:
        varieties: The varieties that their words are in.
        counts: What became of each, by the id of its source.
    """

    def __init__(self, db: Connection) -> None:
        self._db = db
        self.varieties = Varieties(db)
        self.counts: dict[int, Counts] = {}
        define_macros(db)
        db.execute("ingest/staging")
        ((self._source, self._meaning),) = db.rows("ingest/lowest_ids", concepts=_CONCEPTS)

    def stage(
        self, dictionary: Dictionary, wanted: Collection[str] | None, report: Callable[[], None]
    ) -> int:
        """Read a dictionary into the staging tables, and return the id of its source.

        Args:
            dictionary: The dictionary.
            wanted: The uids of the varieties whose words to keep. None keeps them all.
            report: Called after each batch.
        """
        self._source -= 1
        counts = self.counts[self._source] = defaultdict(Counter)
        for batch in dictionary.batches:
            this = {
                "source": self._source,
                "meaning": self._meaning,
                "concepts": _CONCEPTS,
                "is_table": dictionary.is_table,
                "is_verbatim": dictionary.is_table or dictionary.is_export,
                "longest": limits.EXPRESSION_CHARACTERS,
            }
            tags = self._tags(batch, wanted)
            with self._db.tables(batch=batch, tag=tags, this=pa.Table.from_pylist([this])):
                self._db.execute("ingest/stage")
                for group, name, count in self._db.rows("ingest/staged_counts"):
                    counts[group][name] += count
                    self._meaning -= count if group == "senses" else 0
            report()
        return int(self._source)

    def _tags(self, batch: pa.Table, wanted: Collection[str] | None) -> pa.Table:
        tags = sorted(pc.unique(batch["language"]).drop_null().to_pylist())
        rows = [
            (tag, uid and self.varieties.id_of(uid), bool(uid), wanted is None or uid in wanted)
            for tag, uid in zip(tags, map(self.varieties.uid_of, tags), strict=True)
        ]
        return table_of(rows, _TAGS)

    def describe(self, source: int, dictionary: Dictionary, digests: tuple[str, str]) -> None:
        """Record the credit of a staged `dictionary`, and the `digests` of its path and content."""
        row = asdict(dictionary.credit) | {"id": source, "is_export": dictionary.is_export}
        row["path_digest"], row["content_digest"] = digests
        with self._db.tables(described=pa.Table.from_pylist([row])):
            self._db.duckdb.execute("INSERT INTO staged_source BY NAME FROM described")

    def discard(self, source: int) -> None:
        """Take the rows of `source` out of the staging tables."""
        for table in ("staged_word", "staged_gloss"):
            self._db.duckdb.execute(f"DELETE FROM {table} WHERE source = ?", [source])

    def merge(self, paths: Collection[str] = ()) -> int:
        """Add all that is staged to the database.

        Args:
            paths: The digests of the paths that were read. What they held before is forgotten.

        Returns:
            The number of denotations that now lie out of order, after those that were there.
        """
        db = self._db
        was_empty = not len(db.duckdb.table("expr"))
        if replaced := db.rows("ingest/replaced", paths=[*paths, ""]):
            with db.tables(replaced=table_of(replaced, pa.schema({"source": pa.int32()}))):
                db.execute("ingest/forget")
        if db.duckdb.sql("FROM staged_source WHERE is_export").fetchall():
            for source, known in db.execute("ingest/known_pairs").fetchall():
                self.counts[source]["senses"].update(loaded=-known, filtered=known)
                self.counts[source]["skipped"]["pairs that the database has already"] = known
        added = len(db.duckdb.table("staged_word"))
        self.varieties.write()
        db.execute("ingest/add")
        db.execute("ingest/crowded", size=limits.MEANING_SIZE)
        db.execute("ingest/recount")
        rebuild_aliases(db)
        regroup(db)
        return 0 if was_empty else added
