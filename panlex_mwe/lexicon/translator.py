"""Which steps of sql/ a request for translations needs, and in what order."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

from panlex_mwe import limits
from panlex_mwe.database.connection import Connection, Query
from panlex_mwe.database.languages import Languages, Names, split_names
from panlex_mwe.errors import DataError, UsageError, failing_as, require_choice
from panlex_mwe.lexicon.entries import Entry
from panlex_mwe.progress import Progress, silent
from panlex_mwe.tables.relations import Relation

log = logging.getLogger(__name__)

COLUMNS = ["text", "language", "translation", "score", "distance", "via"]
PIVOT_MODES = ("never", "fallback", "always")
RANKINGS = ("sense", "panlex", "weighted")

# How many (text, language) pairs one query pivots for, which bounds its memory.
_PIVOT_CHUNK = 40_000
_NO_ENTRY = Entry(0, "", 0)


@dataclass(frozen=True)
class Request:
    """The options that `Lexicon.translate` and `Lexicon.export` share, and describe.

    `pairs` asks for rows that suit the format of that name: single words in lower case.
    `credits` says that the sources behind the rows will be listed.
    """

    source: str
    target: Names
    pivot: str
    via: Names | None = None
    top: int | None = None
    min_score: float | None = None
    exclude_source: Names | None = None
    license: Names | None = None
    rank: str | None = None
    with_sources: bool = False
    exact: bool = False
    pairs: bool = False
    credits: bool = False

    def __post_init__(self) -> None:
        require_choice("pivot", self.pivot, PIVOT_MODES)
        require_choice("rank", self.ranking, RANKINGS)
        if self.top is not None and not 0 < self.top < 1 << 62:
            raise UsageError("top must be 1 or more")
        if self.via and self.pivot == "never":
            raise UsageError("--via needs --pivot fallback or --pivot always")

    @property
    def ranking(self) -> str:
        """How pivot rows are ranked: as `rank` says, or else by sense unless `exact` is set."""
        return self.rank or ("panlex" if self.exact else "sense")

    @property
    def to_all(self) -> bool:
        """Whether the target is every language."""
        return any(name.lower() == "all" for name in split_names(self.target))


def check_texts(texts: Sequence[str]) -> None:
    """Refuse anything in `texts` that is not a text, is too long, or is not valid Unicode."""
    for number, text in enumerate(texts, 1):
        if not isinstance(text, str):
            raise UsageError(f"item {number} is {text!r}, not a text")
        if len(text) > limits.EXPRESSION_CHARACTERS:
            raise DataError(
                f"item {number} ({text[:20]!r}…) has {len(text):,} characters; "
                f"the limit for an expression is {limits.EXPRESSION_CHARACTERS}"
            )
    try:
        "".join(texts).encode()
    except UnicodeError:
        raise DataError("a text is not valid Unicode; check the terminal's encoding") from None


def omitted_sources(db: Connection, exclude: Names | None, licenses: Names | None) -> list[int]:
    """Return the ids of the sources that are excluded by label or id, or by their licence."""
    if not exclude and not licenses:
        return []
    sources = db.duckdb.sql(
        "SELECT id, lower(coalesce(label, '')), lower(coalesce(license, '')) FROM source"
    ).fetchall()
    omitted = set()
    for name in map(str.lower, split_names(exclude)):
        named = {
            n for n, label, _ in sources if name in (label, str(n)) or fnmatchcase(label, name)
        }
        if not named:
            raise UsageError(f"no source is called {name!r}; `panlex-mwe sources` lists them")
        omitted |= named
    if allowed := {name.lower() for name in split_names(licenses)}:
        known = {licence for _, _, licence in sources if licence}
        if not allowed & known:
            raise UsageError(
                f"no source has the licence {' or '.join(sorted(allowed))}; "
                f"this database has: {', '.join(sorted(known)) or 'none'}"
            )
        omitted |= {number for number, _, licence in sources if licence not in allowed}
    return sorted(omitted)


class Translator:
    """One request against one database. Its relations hold until the next request.

    Attributes:
        request: The options.
        targets: The languages to translate into.
        omit: The ids of the sources to leave out.
    """

    def __init__(
        self, db: Connection, languages: Languages, request: Request, progress: Progress = silent
    ) -> None:
        self._db, self.request, self._progress = db, request, progress
        self._languages = languages
        # Asking for all the names at once saves a query.
        languages.candidates(split_names(request.source) + split_names(request.target))
        self._source = languages.one(request.source)
        self.targets = languages.resolve(request.target)
        for target in self.targets:
            if not target.expressions:
                log.warning("this database has no words in %s (%s)", target.uid, target.name)
        if request.pairs and (request.to_all or len(self.targets) > 1):
            raise UsageError("--format pairs has no column for the language, so name one with --to")
        self.omit = omitted_sources(db, request.exclude_source, request.license)
        self._pivots = request.pivot != "never"
        self._via = languages.resolve(request.via) if request.via else None
        self._params: dict[str, Any] = {
            "langvar": self._source.id,
            "targets": [variety.id for variety in self.targets],
            "uids": [variety.uid for variety in self.targets],
            "omit": self.omit,
            "both_sides": bool(self.omit) or request.with_sources or request.credits,
            "fallback": request.pivot == "fallback",
            "merge": not request.exact,
            "by_sense": request.ranking == "sense",
            "top": request.top,
            "min_score": request.min_score,
            "columns": COLUMNS + ["sources"] * request.with_sources,
        }

    def translate(
        self,
        texts: Sequence[str],
        found: Mapping[str, Entry],
        *,
        hinted: bool = False,
        extra: Sequence[str] = (),
    ) -> Query:
        """Return the query that yields the rows for each text in turn.

        Args:
            texts: What the user typed.
            found: The entry of each text that has one.
            hinted: Whether to rank by the weights in the table `memory.main.hint`.
            extra: Inner columns to keep, such as `position`, the text's place in `texts`.
        """
        entries = [found.get(text, _NO_ENTRY) for text in texts]
        nodes = [entry.node for entry in entries]
        steps, params = self._pairs(sorted(set(nodes) - {_NO_ENTRY.node}))
        params |= {"texts": list(texts), "nodes": nodes, "entries": [e.text for e in entries]}
        params["columns"] = [*params["columns"], "entry", "pivot_score", "hint_score", *extra]
        steps += ["asked", *["hinted"] * hinted, *self._min_score()]
        steps += ["single_word", "lower_case", "unique_pairs"] * self.request.pairs + self._top()
        return self._db.query(*(f"steps/{step}" for step in self._finished(steps)), **params)

    def dictionary(
        self,
        only: Mapping[str, Entry] | None,
        *,
        single_word: bool,
        mutual_best: bool,
        lower_case: bool,
    ) -> tuple[Relation, Relation]:
        """Return the pairs from the source language, and the sources behind them.

        Args:
            only: The texts to keep, with their entries. None keeps the whole language.
            single_word: Whether to keep only the pairs with no spaces.
            mutual_best: Whether to keep only the pairs in which each side is the other's best.
            lower_case: Whether to put both sides in lower case.
        """
        pivot, pairs = self.request.pivot, self.request.pairs
        # A translation's best source word may be one that was not asked for.
        if only is not None and not mutual_best:
            steps, params = self._pairs(sorted({entry.node for entry in only.values()}))
        elif pivot == "never":
            sides = [[self._source.id], self._params["targets"]]
            reverse = sum(v.expressions for v in self.targets) < self._source.expressions
            starts, ends = sides[::-1] if reverse else sides
            steps = ["dictionary_direct"]
            params = self._params | {"reverse": reverse, "starts": starts, "ends": ends}
        else:
            steps, params = self._pairs(
                [n for (n,) in self._db.rows("steps/nodes", **self._params)]
            )
        params["columns"] = params["columns"] + ["pivot_score"] * self._pivots
        single_word, lower_case = single_word or pairs, lower_case or pairs
        steps += ["dictionary", *self._min_score()]
        steps += ["single_word"] * single_word + ["lower_case"] * lower_case
        steps += ["unique_pairs"] * (lower_case or pivot == "always")
        steps += ["mutual_best"] * mutual_best + self._top()
        if only is not None:
            steps += ["chosen", *["single_word"] * single_word]
            params |= {
                "texts": [*only],
                "entries": [e.text for e in only.values()],
                "lower": lower_case,
            }
        return self._run(self._finished(steps), params), self._run([*steps, "credits"], params)

    def _run(self, steps: list[str], params: dict[str, Any]) -> Relation:
        return self._db.relation(*(f"steps/{step}" for step in steps), **params)

    def _min_score(self) -> list[str]:
        return ["min_score"] * bool(self.request.min_score)

    def _top(self) -> list[str]:
        return ["top"] * bool(self.request.top)

    def _finished(self, steps: list[str]) -> list[str]:
        return [*steps, *["source_labels"] * self.request.with_sources, "ranked"]

    def _chunk(self, origins: list[int]) -> tuple[list[str], dict[str, Any]]:
        params = self._params | {"origins": origins}
        pivoting = set(origins) if self._pivots else set()
        if pivoting and params["fallback"]:
            pivoting -= {node for (node,) in self._db.rows("steps/covered", **params)}
        steps = ["direct"] + ["pivot"] * bool(pivoting)
        steps += ["weighted"] * (self.request.ranking == "weighted")
        via = (self._via or self._languages.all) if pivoting else []
        return steps, params | {"pivoting": sorted(pivoting), "via": [v.id for v in via]}

    def _pairs(self, origins: list[int]) -> tuple[list[str], dict[str, Any]]:
        """Return the steps that yield the origins' translations, and their parameters."""
        size = _PIVOT_CHUNK // min(len(self.targets), 200)
        if not self._pivots or len(origins) <= size:
            return self._chunk(origins)
        # Source lists are the bulk of a pivot row, so they are set down in their shortest form.
        columns = "* REPLACE (list_distinct(sources) AS sources)"
        with failing_as("steps/pivot"):
            self._db.duckdb.execute("DROP TABLE IF EXISTS memory.main.gathered")
            for start in range(0, len(origins), size):
                rows = self._run(*self._chunk(origins[start : start + size])).project(columns)
                (rows.insert_into if start else rows.create)("memory.main.gathered")
                self._progress("translate", min(start + size, len(origins)), len(origins))
        return ["gathered"], dict(self._params)
