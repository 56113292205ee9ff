"""`Lexicon`: an open database, and what can be asked of it."""

import logging
import os
import tempfile
import threading
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias, cast

from panlex_mwe.database.connection import Connection, Query
from panlex_mwe.database.format import attach_checked, is_current, upgraded_name
from panlex_mwe.database.languages import Languages, Names, Variety
from panlex_mwe.errors import LanguageError, UsageError, checks_keywords, failing_as
from panlex_mwe.files import StrPath, cache_folder, database_path, is_writable
from panlex_mwe.lexicon.console import Parameters, SqlConsole
from panlex_mwe.lexicon.entries import Entries
from panlex_mwe.lexicon.translator import Request, Translator, check_texts
from panlex_mwe.lookup.finder import Finder
from panlex_mwe.lookup.messages import report_swaps, report_unknown, report_untranslated
from panlex_mwe.progress import Progress, silent
from panlex_mwe.tables.output import Output
from panlex_mwe.tables.relations import Relation

if TYPE_CHECKING:
    import polars as pl

    from panlex_mwe.lexicon.graph import Graph

log = logging.getLogger(__name__)

Texts: TypeAlias = "str | Iterable[str] | pl.DataFrame"

_NEARLY_EMPTY = 6000  # In bytes, this is a little more than an empty workbook.
_MIRROR_SCORES = (
    "not PanLex's: the mirror names no sources, so each meaning is a group of quality 1"
)


def as_list(texts: str | Iterable[Any]) -> list[str]:
    """Return one text, or any collection of them, as a list."""
    return [texts] if isinstance(texts, str) else list(texts)


class Lexicon:
    """A database, opened read-only.

    Methods return polars frames. Those ending in `_relation` return the same rows as DuckDB
    relations, which stream, and which hold until the next call.

    Args:
        path: The file. The default is PANLEX_DB, else the one in the data folder.
        memory: The most memory that DuckDB may use, such as `2GB`.
        threads: The number of threads. The default is one for each core.
    """

    @checks_keywords
    def __init__(
        self, path: StrPath | None = None, *, memory: str | None = None, threads: int | None = None
    ) -> None:
        self.path = self._readable = database_path(path).absolute()
        self._limits = memory, threads
        self._lock = threading.RLock()
        self._db = Connection(memory=memory, threads=threads)
        try:
            self.meta = attach_checked(self._db, database_path(path))
            if not is_current(self.meta):
                self._attach_upgraded_copy()
        except BaseException:
            self._db.close()
            raise
        self._db.keep_join_order()
        self.varieties = Languages(self._db)
        self.entries = Entries(self._db, self.varieties, self.fingerprint)
        self._finders: dict[Variety, Finder] = {}

    def _attach_upgraded_copy(self) -> None:
        """Read a database of an earlier format through a copy, so that the file never changes."""
        self._readable = cache_folder() / upgraded_name(self.path)
        if not os.access(self._readable, os.R_OK):
            from panlex_mwe.ingest.upgrade import make_upgraded_copy

            if not is_writable(cache_folder()):  # Then the copy lasts as long as this object.
                self._scratch = tempfile.TemporaryDirectory(prefix="panlex-mwe-")
                self._readable = Path(self._scratch.name, self._readable.name)
            make_upgraded_copy(self.path, self._readable)
        self._db.duckdb.execute("USE memory; DETACH lexicon")
        attach_checked(self._db, self._readable)

    @classmethod
    def demo(cls) -> Self:
        """Open the embedded excerpt, which is enough to see the product work, and no more."""
        from panlex_mwe.ingest.demo import demo_database

        return cls(demo_database())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the database."""
        self._db.close()
        if "_console" in vars(self):
            self._console.close()
        if "_scratch" in vars(self):
            self._scratch.cleanup()

    @property
    def name(self) -> str:
        """The name of the dump that the database was made from."""
        return self.meta["dump"] or "own-dictionaries"

    @property
    def fingerprint(self) -> str:
        """A short hash of all that decides the database's translations."""
        return self.meta["fingerprint"]

    @cached_property
    def graph(self) -> "Graph":
        """The view of the lexicon that scoring works on."""
        from panlex_mwe.lexicon.graph import Graph

        return Graph(self._db, self.entries)

    @cached_property
    def _console(self) -> SqlConsole:
        return SqlConsole(self._readable, *self._limits)

    def finder(self, source: str) -> Finder:
        """Return the look-up for the language `source`."""
        variety = self.varieties.one(source)
        return self._finders.setdefault(variety, Finder(self.entries, variety))

    def translate_relation(
        self, texts: Texts, request: Request, progress: Progress = silent
    ) -> Relation:
        """Return the rows of `translate`, for the options in `request`."""
        duckdb = self._db.duckdb
        if hasattr(texts, "columns") and (frame := cast("pl.DataFrame", texts)).columns == ["text"]:
            texts = frame["text"].drop_nulls()
        if hasattr(texts, "columns"):
            return duckdb.from_arrow(self._translate_frame(texts, request, progress).to_arrow())
        query, known = self._translation_query(as_list(texts), request, progress)
        # The rows are set down, so that telling which texts have none does not run the query twice.
        with failing_as("translate"):
            duckdb.execute(f"CREATE OR REPLACE TEMP TABLE translated AS {query.text}", query.params)
            translated = duckdb.execute("SELECT DISTINCT text FROM translated").fetchall()
        report_untranslated(known, (text for (text,) in translated))
        return duckdb.table("translated")

    def _translate_frame(
        self, texts: Texts, request: Request, progress: Progress
    ) -> "pl.DataFrame":
        others = None
        if hasattr(texts, "columns"):
            frame = cast("pl.DataFrame", texts)
            if "text" not in frame.columns:
                raise UsageError("the frame needs a column called text")
            frame = frame.drop_nulls("text").unique(maintain_order=True)
            texts, others = frame["text"], frame.drop("text") if frame.width > 1 else None
        query, known = self._translation_query(
            as_list(texts), request, progress, others is not None
        )
        with failing_as("translate"):
            rows = self._db.frame(query)
        report_untranslated(known, rows["text"].unique())
        if others is None:
            return rows
        from panlex_mwe.tables.frames import beside

        return beside(rows.drop("position"), others[rows["position"]])

    def _translation_query(
        self, texts: list[str], request: Request, progress: Progress, numbered: bool = False
    ) -> tuple[Query, list[str]]:
        """Look the texts up, and return the query for their rows and those that were found.

        If `numbered`, a text that repeats gets its rows again, each time with its position.
        """
        translator = Translator(self._db, self.varieties, request, progress)
        check_texts(texts)
        finder, distinct = self.finder(request.source), list(dict.fromkeys(texts))
        found = finder.find(distinct, exact=request.exact)
        report_swaps(distinct, found)
        report_unknown(finder, [text for text in distinct if text not in found])
        query = translator.translate(texts if numbered else distinct, found, numbered=numbered)
        return query, [text for text in distinct if text in found]

    @checks_keywords
    def translate(
        self,
        texts: Texts,
        source: str = "eng",
        target: Names = "all",
        pivot: str = "fallback",
        *,
        via: Names | None = None,
        top: int | None = None,
        min_score: float | None = None,
        exclude_source: Names | None = None,
        license: Names | None = None,
        rank: str | None = None,
        with_sources: bool = False,
        exact: bool = False,
        progress: Progress = silent,
    ) -> "pl.DataFrame":
        """Translate each text, language by language and best first. One with no row is logged.

        Args:
            texts: A text, a list, or a frame with the column `text`, whose other columns are kept.
            source: The language to translate from.
            target: The languages to translate into, or `all`.
            pivot: `never`, `always`, or `fallback` for languages with no direct translation.
            via: Pivot only through these languages.
            top: Keep only this many rows for each text and language.
            min_score: Drop the rows that score less.
            exclude_source: Sources to leave out, by label or id. `*` matches anything.
            license: Use only the sources with these licences.
            rank: The order of pivot rows: `sense`, `panlex` or `weighted`. The default is `sense`,
                or with `exact`, `panlex`.
            with_sources: Whether to add the column `sources`.
            exact: Whether to give PanLex's own answer: only the text as typed, and a row for
                each spelling of a translation.
            progress: A function of a step's name, the units done and the total.
        """
        request = Request(
            source,
            target,
            pivot,
            via,
            top,
            min_score,
            exclude_source,
            license,
            rank,
            with_sources,
            exact,
        )
        with self._lock:
            return self._translate_frame(texts, request, progress)

    @checks_keywords
    def export(
        self,
        source: str = "eng",
        target: Names = "all",
        pivot: str = "never",
        *,
        via: Names | None = None,
        top: int | None = None,
        min_score: float | None = None,
        exclude_source: Names | None = None,
        license: Names | None = None,
        rank: str | None = None,
        with_sources: bool = False,
        exact: bool = False,
        single_word: bool = False,
        mutual_best: bool = False,
        lower_case: bool = False,
        output: StrPath | Output | None = None,
        format: str | None = None,
        credits: StrPath | None = None,
        progress: Progress = silent,
    ) -> "pl.DataFrame | None":
        """Make a whole dictionary, with each pair once.

        Args:
            source: The language to translate from.
            target: The languages to translate into, or `all`.
            pivot: `never`, `always`, or `fallback` for languages with no direct translation.
            via: Pivot only through these languages.
            top: Keep only this many rows for each text and language.
            min_score: Drop the rows that score less.
            exclude_source: Sources to leave out, by label or id. `*` matches anything.
            license: Use only the sources with these licences.
            rank: The order of pivot rows: `sense`, `panlex` or `weighted`. The default is `sense`,
                or with `exact`, `panlex`.
            with_sources: Whether to add the column `sources`.
            exact: Whether to give PanLex's own answer: only the text as typed, and a row for
                each spelling of a translation.
            single_word: Whether to keep only the pairs with no spaces.
            mutual_best: Whether to keep only the pairs in which each side is the other's best.
            lower_case: Whether to put both sides in lower case, as the format `pairs` always does.
            output: A file to stream the rows to, or `-` for standard output.
            format: The format of that file, if its suffix does not say.
            credits: Another file, in which to list the sources that were used.
            progress: A function of a step's name, the units done and the total.

        Returns:
            The dictionary, or None if it went to `output`.
        """
        request = Request(
            source,
            target,
            pivot,
            via,
            top,
            min_score,
            exclude_source,
            license,
            rank,
            with_sources,
            exact,
        )
        if output is not None and not isinstance(output, Output):
            output = Output(output, format, [self.path])
        taken = [self.path, output.path if output else None]
        credit = Output(credits, None, taken) if credits else None
        with self._lock, failing_as("export"):
            pairs, sources = Translator(self._db, self.varieties, request, progress).dictionary(
                single_word=single_word,
                mutual_best=mutual_best,
                lower_case=lower_case or (output.format if output else format) == "pairs",
            )
            rows = None if output else pairs.pl()
            # Counting runs the query again, so it is done only when next to nothing came out.
            if output and output.send(pairs) < _NEARLY_EMPTY and not len(pairs):
                hint = "; --pivot fallback goes through other languages" * (pivot == "never")
                log.warning("there are no such pairs%s", hint)
            if credit:
                credit.send(sources)
            return rows

    def sql_relation(self, query: str, params: Parameters = None, **tables: object) -> Relation:
        """Return the rows of `sql`."""
        return self._console.query(query, params, tables)

    def sql(self, query: str, params: Parameters = None, **tables: object) -> "pl.DataFrame":
        """Run a read-only `query` with `params`. Frames passed by name become tables."""
        with self._lock, failing_as("the query failed"):
            return self.sql_relation(query, params, **tables).pl()

    def languages_relation(self, query: str = "") -> Relation:
        """Return the rows of `languages`."""
        meant = self.varieties.candidates([query])[0] if query else []
        found = self._db.relation("steps/languages", query=query, meant=[v.id for v in meant])
        if query and not len(found):
            try:
                self.varieties.one(query)
            except LanguageError as error:
                log.warning("%s", error)
        return found

    def languages(self, query: str = "") -> "pl.DataFrame":
        """List the varieties with words. With a `query`, the one that it means comes first."""
        return self.languages_relation(query).pl()

    def sources_relation(self) -> Relation:
        """Return the rows of `sources`."""
        return self._db.relation("steps/sources")

    def sources(self) -> "pl.DataFrame":
        """List the dictionaries, with their sizes, qualities, licences and credits."""
        return self.sources_relation().pl()

    def info_relation(self) -> Relation:
        """Return the rows of `info`."""
        # Only a dump that names no sources, as the mirror does, leaves a source without a group.
        ungrouped = self._db.duckdb.sql(
            "SELECT id FROM source WHERE source_group IS NULL"
        ).fetchall()
        counts = self._db.relation("steps/counts")
        facts = {
            "database": self.path,
            "format": self.meta["panlex_mwe_format"],
            "dump": self.meta["dump"],
            "layout": self.meta.get("layout"),
            "fingerprint": self.fingerprint,
            **dict(zip(counts.columns, counts.fetchall()[0], strict=True)),
            "only_languages": self.meta.get("only_languages"),
            "registered_before": self.meta.get("registered_before"),
            "scores": _MIRROR_SCORES if ungrouped else None,
            "license": self.meta.get("license", "").strip() or "no licence file came with the data",
        }
        shown = {key: str(value) for key, value in facts.items() if value}
        return self._db.duckdb.sql(
            "SELECT unnest(?) AS key, unnest(?) AS value", params=[[*shown], [*shown.values()]]
        )

    def info(self) -> "pl.DataFrame":
        """Show what the database holds, where it came from, and its licence."""
        return self.info_relation().pl()
