"""What the reader of every format is given, and what it yields."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from panlex_mwe.database.connection import Connection
from panlex_mwe.errors import failing_as
from panlex_mwe.ingest.dictionaries.unpacking import Member

BATCH = pa.schema(
    {"sense": pa.int64(), "language": pa.string(), "txt": pa.string(), "kind": pa.string()}
)
"""The rows that every reader yields. All the rows of one sense are in one batch.

`sense` is any number of 0 or more that the rows of one sense share. A negative one is a concept of
the Interlingual Index, negated, and is the same meaning in every dictionary. `language` is a code
as the file gives it, or a uid. `kind` is `WORD`, `HEADWORD` for the word that the others translate,
`DEFINITION`, or else why the row is skipped, as the summary words it.
"""
WORD = "word"
HEADWORD = "headword"
DEFINITION = "definition"


@dataclass(frozen=True)
class Credit:
    """A dictionary's row of the table `source`. The attributes are named as its columns are."""

    label: str
    title: str
    quality: int = 5
    author: str | None = None
    publisher: str | None = None
    year: str | None = None
    url: str | None = None
    license: str | None = None
    ip_claim: str | None = None


@dataclass(frozen=True)
class Dictionary:
    """One source, which is being read.

    Attributes:
        credit: Its name, authors and licence.
        batches: Its rows, with the columns of `BATCH`. They can be read once.
        part: Its name within a file that holds several dictionaries.
        identity: What tells it from another dictionary whose file has the same bytes.
        is_table: Whether it is a user's table, in which even a word on its own is kept.
        is_export: Whether it is a copy of pairs that the database may hold already.
        notes: What to tell the user about how it was read.
    """

    credit: Credit
    batches: Iterable[pa.Table]
    part: str = ""
    identity: str = ""
    is_table: bool = False
    is_export: bool = False
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Context:
    """What the readers may use.

    Attributes:
        db: The database that is being written, on which `define_macros` has been called.
        scratch: A folder for temporary files.
        threads: The number of threads to use.
        source: The language that the user gave with `--from`, if any.
        target: The language that the user gave with `--to`, if any.
        sheet: The sheet to read from a workbook.
        encoding: The encoding of a table or a list of pairs, if it is not UTF-8.
    """

    db: Connection
    scratch: Path
    threads: int
    source: str | None = None
    target: str | None = None
    sheet: str | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class Format:
    """One format of dictionary.

    Attributes:
        recognises: Tells from a file's name and first bytes whether it has this format.
        read: Yields the dictionaries of a file. It raises a DataError if the file is malformed.
    """

    recognises: Callable[[Member, Context], bool]
    read: Callable[[Member, Context], Iterator[Dictionary]]


def define_macros(db: Connection) -> None:
    """Define, on the connection `db`, the macros with which the readers' steps clean texts."""
    db.execute("ingest/dictionaries/macros")
    db.execute("ingest/dictionaries/wiktionary_macros")


def table_of(rows: Sequence[Sequence[object]], schema: pa.Schema = BATCH) -> pa.Table:
    """Return `rows`, of which there may be none, as a table with the columns of `schema`."""
    return pa.table(list(zip(*rows, strict=True)), schema=schema) if rows else schema.empty_table()


def run_step(db: Connection, name: str, rows: pa.Table, **params: object) -> pa.Table:
    """Run a format's step, and return the batch that it yields.

    Args:
        db: The connection to run it on.
        name: The step's name within `sql/ingest/dictionaries`.
        rows: The table that it reads as `parsed`.
        **params: The values of its parameters.
    """
    with db.tables(parsed=rows):
        return _rows_of(db, f"ingest/dictionaries/{name}", params)


def _rows_of(db: Connection, step: str, params: dict[str, object]) -> pa.Table:
    with failing_as(step):
        return db.relation(step, **params).to_arrow_table().cast(BATCH)
