"""From what a user asks to have translated, with its hints and other columns, to rows."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from panlex_mwe.database.connection import Connection, Query
from panlex_mwe.errors import UsageError, failing_as
from panlex_mwe.lexicon.entries import Entry
from panlex_mwe.lexicon.translator import Translator, check_texts
from panlex_mwe.lookup.finder import Finder
from panlex_mwe.lookup.messages import report_swaps, report_unknown, report_untranslated
from panlex_mwe.senses.brackets import find_with_hints
from panlex_mwe.tables.relations import Relation

if TYPE_CHECKING:
    import polars as pl

    from panlex_mwe.lexicon.graph import Graph

log = logging.getLogger(__name__)

Texts: TypeAlias = "str | Iterable[str] | pl.DataFrame"


def as_list(texts: str | Iterable[Any]) -> list[str]:
    """Return one text, or any collection of them, as a list."""
    return [texts] if isinstance(texts, str) else list(texts)


@dataclass(frozen=True)
class Asked:
    """The texts to translate.

    Attributes:
        texts: The texts. One may repeat, if its other columns differ.
        hints: The hint that was given for each text, or None.
        others: The user's other columns, with a row for each text, if there are any.
    """

    texts: list[str]
    hints: list[str | None]
    others: "pl.DataFrame | None" = None

    @classmethod
    def of(cls, texts: Texts, hint: str | None = None) -> "Asked":
        """Read a text, a list, or a frame with the column `text`. Rows that repeat count once.

        Args:
            texts: What the user gave.
            hint: The hint for each text that has none in a column `hint`.
        """
        if not hasattr(texts, "columns"):
            listed = as_list(texts)
            check_texts([*listed, hint or ""])
            listed = list(dict.fromkeys(listed))
            return cls(listed, [hint] * len(listed))
        frame = cast("pl.DataFrame", texts)
        if "text" not in frame.columns:
            raise UsageError("the frame needs a column called text")
        frame = frame.drop_nulls("text").unique(maintain_order=True)
        if frame.width == 1:
            return cls.of(frame["text"].to_list(), hint)
        named = [name for name in frame.columns if name.strip().lower() == "hint"]
        given = frame[named[0]].cast(str).to_list() if named else [None] * len(frame)
        asked = cls(frame["text"].to_list(), [one or hint for one in given], frame.drop("text"))
        check_texts(asked.texts)
        check_texts([one or "" for one in asked.hints])
        return asked


def look_up(
    finder: Finder, asked: Asked, *, exact: bool, pairs: bool = False
) -> tuple[dict[str, Entry], Asked]:
    """Return each text's entry, and `asked` with the hints that its texts have in brackets.

    The user is told of a text that was found in another form, or not at all.

    Args:
        finder: The look-up for the language of the texts.
        asked: The texts.
        exact: Whether to find a text only exactly as it is typed.
        pairs: Whether the rows are for the format `pairs`, which has no room for a hint. A text
            that ends in one is then replaced by its entry.
    """
    distinct = list(dict.fromkeys(asked.texts))
    found, brackets = find_with_hints(finder, distinct, exact=exact)
    report_swaps([text for text in distinct if text not in brackets], found)
    report_unknown(finder, [text for text in distinct if text not in found])
    hints = [
        " ".join(filter(None, (brackets.get(text), hint))).strip() or None
        for text, hint in zip(asked.texts, asked.hints, strict=True)
    ]
    if pairs:
        texts = [found[text].text if text in brackets else text for text in asked.texts]
        found = {found[text].text: found[text] for text in brackets} | found
        asked = replace(asked, texts=texts)
    return found, replace(asked, hints=hints)


class Translation:
    """The rows that answer one request, in each of the shapes that users ask for.

    Args:
        db: The connection.
        translator: The request.
        finder: The look-up for its source language.
        graph: Returns the lexicon's graph, which is slow to load and is needed only for hints.
        asked: The texts.
    """

    def __init__(
        self,
        db: Connection,
        translator: Translator,
        finder: Finder,
        graph: Callable[[], "Graph"],
        asked: Asked,
    ) -> None:
        self._db, self._translator = db, translator
        request = translator.request
        self._found, self._asked = look_up(finder, asked, exact=request.exact, pairs=request.pairs)
        self._known = [text for text in dict.fromkeys(self._asked.texts) if text in self._found]
        self._hinted = any(self._asked.hints)
        if self._hinted:
            self._store_hints(graph(), finder, self._found)

    def _store_hints(self, graph: "Graph", finder: Finder, found: Mapping[str, Entry]) -> None:
        import polars as pl

        from panlex_mwe.senses.hints import hint_weights

        rows = [
            (position, found[text].node, found[text].text, hint)
            for position, (text, hint) in enumerate(
                zip(self._asked.texts, self._asked.hints, strict=True)
            )
            if hint and text in found
        ]
        schema = {"position": pl.Int64, "origin": pl.Int32, "entry": pl.String, "hint": pl.String}
        hinted, request = pl.DataFrame(rows, schema, orient="row"), self._translator.request
        chunks = hint_weights(graph, finder, hinted, self._translator.omit, merge=not request.exact)
        self._db.duckdb.execute("DROP TABLE IF EXISTS memory.main.hint")
        for number, chunk in enumerate(chunks):
            weights = self._db.duckdb.from_arrow(chunk.to_arrow())
            (weights.insert_into if number else weights.create)("memory.main.hint")

    def _query(self, extra: Sequence[str] = ()) -> Query:
        return self._translator.translate(
            self._asked.texts, self._found, hinted=self._hinted, extra=extra
        )

    def _rows(self, extra: Sequence[str] = ()) -> "pl.DataFrame":
        with failing_as("translate"):
            rows = self._db.frame(self._query(extra))
        self._report(rows["text"].unique())
        return rows

    def _report(self, translated: Iterable[str]) -> None:
        if self._translator.request.pairs:
            lowered = set(translated)
            translated = (text for text in self._known if text.lower() in lowered)
        report_untranslated(self._known, translated)

    def relation(self) -> Relation:
        """Return a row for each translation, as a relation."""
        duckdb = self._db.duckdb
        if self._asked.others is not None:
            return duckdb.from_arrow(self.frame().to_arrow())
        query = self._query()
        # The rows are set down, so that telling which texts have none does not run the query twice.
        with failing_as("translate"):
            duckdb.execute(f"CREATE OR REPLACE TEMP TABLE translated AS {query.text}", query.params)
            translated = duckdb.execute("SELECT DISTINCT text FROM translated").fetchall()
        self._report(text for (text,) in translated)
        return duckdb.table("translated")

    def frame(self) -> "pl.DataFrame":
        """Return a row for each translation, followed by the user's other columns."""
        from panlex_mwe.tables.frames import beside

        if self._asked.others is None:
            return self._rows()
        rows = self._rows(["position"])
        return beside(rows.drop("position"), self._asked.others[rows["position"]])

    def wide(self) -> "pl.DataFrame":
        """Return a row for each text, known or not, and a column for each language."""
        import polars as pl

        from panlex_mwe.tables.frames import beside

        if self._translator.request.with_sources:
            raise UsageError("--wide has no column for sources; leave out --wide or --with-sources")
        rows = self._rows(["position"])
        cells = rows.group_by("position", "language", maintain_order=True).agg(
            pl.col("translation").unique(maintain_order=True).str.join("; "),
            pl.col("distance").min(),
        )
        if guesses := int((cells["distance"] == 2).sum()):
            log.info("cells from a pivot: %s; --pivot never leaves them empty", f"{guesses:,}")
        reached = set(cells["language"].unique())
        named = not self._translator.request.to_all
        uids = [
            variety.uid for variety in self._translator.targets if named or variety.uid in reached
        ]
        table = pl.DataFrame({"text": self._asked.texts}, {"text": pl.String}).with_row_index(
            "position"
        )
        if uids:
            spread = cells.pivot(
                "language", on_columns=uids, index="position", values="translation"
            )
            table = table.join(spread, "position", "left", maintain_order="left")
        table = table.drop("position")
        return table if self._asked.others is None else beside(table, self._asked.others)
