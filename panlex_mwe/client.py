"""`Lexicon`: an open database, and what can be asked of it."""

import logging
import os
import tempfile
import threading
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from panlex_mwe.database.connection import Connection
from panlex_mwe.database.format import attach_checked, is_current, upgraded_name
from panlex_mwe.database.languages import Languages, Names, Variety
from panlex_mwe.errors import LanguageError, checks_keywords, failing_as
from panlex_mwe.files import StrPath, cache_folder, database_path, is_writable
from panlex_mwe.lexicon.console import Parameters, SqlConsole
from panlex_mwe.lexicon.entries import Entries
from panlex_mwe.lexicon.translator import Request, Translator
from panlex_mwe.lookup.finder import Finder
from panlex_mwe.progress import Progress, silent
from panlex_mwe.tables.output import Output
from panlex_mwe.tables.relations import Relation
from panlex_mwe.translating import Asked, Texts, Translation, look_up

if TYPE_CHECKING:
    import polars as pl

    from panlex_mwe.lexicon.graph import Graph

log = logging.getLogger(__name__)

_NEARLY_EMPTY = 6000  # In bytes, this is a little more than an empty workbook.
_MIRROR_SCORES = (
    "not PanLex's: the mirror names no sources, so each meaning is a group of quality 1"
)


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

    def translation(
        self, asked: Asked, request: Request, progress: Progress = silent
    ) -> Translation:
        """Look the texts up, and return what gives the rows of `translate` in each shape."""
        translator = Translator(self._db, self.varieties, request, progress)
        return Translation(
            self._db, translator, self.finder(request.source), lambda: self.graph, asked
        )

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
        hint: str | None = None,
        wide: bool = False,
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
            hint: Words that point to the sense that is meant. A text may also end in a hint in
                brackets, as `bark (of tree)` does, or have one in a frame's column `hint`.
            wide: Whether to give one row for each text and one column for each language. A cell
                holds the best translation, or the `top` best.
            progress: A function of a step's name, the units done and the total.
        """
        request = Request(
            source,
            target,
            pivot,
            via,
            1 if wide and top is None else top,
            min_score,
            exclude_source,
            license,
            rank,
            with_sources,
            exact,
        )
        with self._lock:
            translation = self.translation(Asked.of(texts, hint), request, progress)
            return translation.wide() if wide else translation.frame()

    @checks_keywords
    def senses(
        self,
        texts: str | Iterable[str],
        source: str = "eng",
        target: Names | None = None,
        *,
        top: int = 3,
    ) -> "pl.DataFrame":
        """Group the meanings of each text into a few senses, and translate each sense.

        Args:
            texts: A text, or a list of them.
            source: Their language.
            target: The languages to translate into, or `all`. The default is English, or in a
                lexicon without it, the largest language.
            top: How many translations to give for each sense and language.

        Returns:
            The columns `text sense gloss language translation score distance`. Senses count from
            1, best attested first. One with no translation has a row that says only its gloss.
        """
        from panlex_mwe.senses.listing import list_senses

        with self._lock, failing_as("senses"):
            request = Request(source, target or self.graph.hub.uid, "fallback", top=top)
            translator = Translator(self._db, self.varieties, replace(request, top=None))
            found, asked = look_up(self.finder(source), Asked.of(texts), exact=False)
            rows = self._db.frame(
                translator.translate(asked.texts, found, extra=["node", "pivots"])
            )
            entries = {text: found[text] for text in asked.texts if text in found}
            return list_senses(self.graph, self.varieties.one(source), entries, rows, top)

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
        input: "Texts | None" = None,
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
            input: Only these source words: a list, or a frame with the column `text`.
            single_word: Whether to keep only the pairs with no spaces.
            mutual_best: Whether to keep only the pairs in which each side is the other's best.
            lower_case: Whether to put both sides in lower case. The format `pairs` implies this
                and `single_word`.
            output: A file to stream the rows to, or `-` for standard output.
            format: The format of that file, if its suffix does not say.
            credits: Another file, in which to list the sources that were used.
            progress: A function of a step's name, the units done and the total.

        Returns:
            The dictionary, or None if it went to `output`.
        """
        if output is not None and not isinstance(output, Output):
            output = Output(output, format, [self.path])
        request = Request(
            source, target, pivot, via, top, min_score, exclude_source, license, rank, with_sources,
            exact, pairs=(output.format if output else format) == "pairs", credits=bool(credits),
        )  # fmt: skip
        taken = [self.path, output.path if output else None]
        credit = Output(credits, None, taken) if credits else None
        with self._lock, failing_as("export"):
            translator, only = Translator(self._db, self.varieties, request, progress), None
            if input is not None:
                found, asked = look_up(
                    self.finder(source), Asked.of(input), exact=exact, pairs=request.pairs
                )
                if any(asked.hints):
                    log.warning("export ignores hints; `translate` ranks by them")
                only = {text: found[text] for text in asked.texts if text in found}
            pairs, sources = translator.dictionary(
                only, single_word=single_word, mutual_best=mutual_best, lower_case=lower_case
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
        added_licenses = self.meta.get("added_licenses", "" if self.meta["dump"] else "not stated")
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
            "license": self.meta.get("license", "").strip()
            or ("no licence file came with the data" if self.meta["dump"] else added_licenses),
            "added_licenses": added_licenses if self.meta["dump"] else None,
        }
        shown = {key: str(value) for key, value in facts.items() if value}
        return self._db.duckdb.sql(
            "SELECT unnest(?) AS key, unnest(?) AS value", params=[[*shown], [*shown.values()]]
        )

    def info(self) -> "pl.DataFrame":
        """Show what the database holds, where it came from, and its licence."""
        return self.info_relation().pl()
