"""The named steps in sql/, and a connection that runs them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import duckdb

from panlex_mwe.errors import failing_as
from panlex_mwe.tables.relations import Relation, connect

if TYPE_CHECKING:
    import polars as pl

# A wheel carries sql/ inside the package; a checkout has it alongside.
_PACKAGE = Path(__file__).parents[1]
SQL = _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent / "sql"

PUBLIC_MACROS = ("translate", "translate_via_pivot")
VIEWS = ("languages", "sources", "expressions", "denotations", "translations", "definitions")
OPTIONAL_VIEWS = {"parts_of_speech": "denotation_class"}

_OWN_MEANINGS, _OWN_MEANINGS_SOURCED = "macros/own_meanings", "macros/own_meanings_sourced"
_NEEDLESS_OPTIMIZERS = (
    "join_order,build_side_probe_side,statistics_propagation,compressed_materialization,"
    "common_subplan,join_elimination,partial_aggregate_pushdown"
)


@cache
def read_step(name: str) -> str:
    """Return the SQL of the step `name`, such as `steps/direct`."""
    return (SQL / f"{name}.sql").read_text(encoding="utf-8")


@cache
def _macros_called(name: str) -> list[str]:
    macros = {path.stem for path in (SQL / "macros").iterdir()}
    return sorted(macros.intersection(re.findall(r"(?<!MACRO )(?<!\.)\b(\w+)\(", read_step(name))))


@cache
def macros_behind(name: str) -> set[str]:
    """Return the macros that the step `name` calls, directly or through other macros."""
    called = {f"macros/{macro}" for macro in _macros_called(name)}
    return called.union(*map(macros_behind, called))


class Query(NamedTuple):
    """SQL and the values of its parameters, as DuckDB's `execute` takes them."""

    text: str
    params: dict[str, object]


class Connection:
    """A private DuckDB instance that defines each macro when a step first needs it.

    Macros are temporary, so they hide any that an older release stored in the database.
    """

    def __init__(
        self, *, memory: str | None = None, threads: int | None = None, scratch: Path | None = None
    ) -> None:
        self.duckdb = connect(memory, threads, scratch)
        self._defined: set[str] = set()
        self._both_sides = False

    def attach(self, path: Path, options: str) -> None:
        """Attach the file at `path` as the database `lexicon`, with DuckDB's `options`."""
        self.duckdb.execute(f"ATTACH ? AS lexicon (TYPE duckdb, {options})", [str(path.absolute())])
        self.duckdb.execute("USE lexicon")

    def close(self) -> None:
        """Close the connection."""
        self.duckdb.close()

    def prepare(self, step: str) -> str:
        """Define the macros that `step` calls, and return its SQL."""
        for macro in _macros_called(step):
            self._define(f"macros/{macro}", "TEMP ", self._defined)
        return read_step(step)

    def _define(self, step: str, scope: str, defined: set[str]) -> None:
        if step not in defined:
            for macro in _macros_called(step):
                self._define(f"macros/{macro}", scope, defined)
            with failing_as(step):
                self.duckdb.execute(
                    read_step(step).replace("CREATE ", f"CREATE OR REPLACE {scope}")
                )
            defined.add(step)

    def keep_join_order(self) -> None:
        """Run joins as the steps write them, since estimates mislead on lists.

        The shorter planning also saves a tenth of the time to translate one word.
        """
        self.duckdb.execute(f"SET disabled_optimizers = '{_NEEDLESS_OPTIMIZERS}'")

    def define_public(self, *, stored: bool) -> None:
        """Define the views and macros that users call: in the file, or for this connection."""
        tables = {name for (name,) in self.duckdb.sql("SHOW TABLES").fetchall()}
        views = [*VIEWS, *(view for view, table in OPTIONAL_VIEWS.items() if table in tables)]
        scope, defined = ("", set[str]()) if stored else ("TEMP ", self._defined)
        for step in [f"views/{v}" for v in views] + [f"macros/{m}" for m in PUBLIC_MACROS]:
            self._define(step, scope, defined)

    def execute(self, step: str, /, **params: object) -> duckdb.DuckDBPyConnection:
        """Run a step, which may have several statements, for its effect."""
        with failing_as(step):
            return self.duckdb.execute(self.prepare(step), params)

    def rows(self, step: str, /, **params: object) -> list[tuple[Any, ...]]:
        """Run one step, and return its rows."""
        with failing_as(step):
            return self.duckdb.execute(*self.query(step, **params)).fetchall()

    def query(self, *steps: str, **params: object) -> Query:
        """Join `steps` into one query, in which each reads the one before it as `previous`.

        Args:
            steps: The names of the steps.
            params: The values of their parameters. `both_sides` makes the query omit and list the
                sources of both words of a pair, which differ if they are from two wordnets.
        """
        text, *rest = (self.prepare(step).rstrip().rstrip(";") for step in steps)
        if any(_OWN_MEANINGS in macros_behind(step) for step in steps):
            self._choose_own_meanings(both_sides=bool(params.get("both_sides")))
        for step in rest:
            text = f"WITH previous AS ({text}\n) {step}"
        return Query(text, {name: params[name] for name in re.findall(r"\$(\w+)", text)})

    def _choose_own_meanings(self, *, both_sides: bool) -> None:
        # The macro is replaced, since even a join that a parameter turns off takes time to plan.
        if both_sides != self._both_sides:
            self._defined -= {_OWN_MEANINGS, _OWN_MEANINGS_SOURCED}
            step = _OWN_MEANINGS_SOURCED if both_sides else _OWN_MEANINGS
            self._define(step, "TEMP ", self._defined)
            self._defined.add(_OWN_MEANINGS)
            self._both_sides = both_sides

    def frame(self, query: Query) -> "pl.DataFrame":
        """Run `query`, and return its rows as a frame."""
        return self.duckdb.sql(query.text, params=query.params).pl()

    def relation(self, *steps: str, **params: object) -> Relation:
        """Return the rows of `query` as a relation, which costs a second planning of it."""
        query = self.query(*steps, **params)
        with failing_as(steps[0]):
            return self.duckdb.sql(query.text, params=query.params)

    @contextmanager
    def tables(self, **tables: object) -> Iterator[None]:
        """Lend Arrow tables or relations to the steps run inside the block."""
        for name, table in tables.items():
            self.duckdb.register(name, table)
        yield
        for name in tables:
            self.duckdb.unregister(name)
