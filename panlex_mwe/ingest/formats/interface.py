"""What every layout provides: the same five tables, as Arrow batches with the same columns."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from panlex_mwe.errors import DataError
from panlex_mwe.progress import Progress

INT, TEXT = pa.int32(), pa.string()


@dataclass(frozen=True)
class Columns:
    """The names and types of the columns that a table must have, and of those that it may have."""

    required: dict[str, pa.DataType]
    optional: dict[str, pa.DataType] = field(default_factory=dict)

    @property
    def all(self) -> dict[str, pa.DataType]:
        """The required columns, followed by the optional ones."""
        return self.required | self.optional


_VARIETY_IDS = ["name_expr", "script_expr", "meaning", "region_expr", "uid_expr", "grp"]
_SOURCE_TEXTS = [
    "reg_date", "label", "url", "isbn", "author", "title", "publisher", "year", "note", "license",
    "ip_claim", "ip_claimant", "ip_claimant_email",
]  # fmt: skip

# The five tables that translation needs, under the names that PanLex has used since 2017.
TABLES = {
    "langvar": Columns(
        {"id": INT, "lang_code": TEXT, "var_code": INT},
        {"mutable": pa.bool_()} | dict.fromkeys(_VARIETY_IDS, INT),
    ),
    "source": Columns({"id": INT, "quality": INT, "grp": INT}, dict.fromkeys(_SOURCE_TEXTS, TEXT)),
    "expr": Columns({"id": INT, "langvar": INT, "txt": TEXT}),
    "meaning": Columns({"id": INT, "source": INT}),
    "denotation": Columns({"id": INT, "meaning": INT, "expr": INT}),
}
DEFINITION_COLUMNS = ["id", "meaning", "langvar", "txt"]
REJECTED = pa.schema(dict.fromkeys(["file", "reason", "fields"], TEXT))
_NULLABLE = {"quality", "grp"}


@dataclass(frozen=True)
class DumpTable:
    """One of the five tables of a dump.

    Attributes:
        name: Its key in `TABLES`.
        location: How an error message refers to it, such as `dump.zip: expr.csv`.
        file: What the table `rejected` records as the origin of its rows, such as `expr.csv`.
        estimated_rows: Roughly how many rows it has. This only decides how the work is divided.
        read: Yields its rows in any order, in batches with the columns that `TABLES` gives.
            It is called once, and opens and closes whatever it reads, because different
            tables are read in different threads at the same time.
        first_row: The number by which an error message refers to the first row of data.
    """

    name: str
    location: str
    file: str
    estimated_rows: int
    read: Callable[[], Iterator[pa.Table]]
    first_row: int = 1

    def batches(self) -> Iterator[pa.Table]:
        """Yield the batches of `read`, raising a DataError if a required value is missing."""
        columns = [name for name in TABLES[self.name].required if name not in _NULLABLE]
        first_row = self.first_row
        for batch in self.read():
            for column in columns:
                if batch[column].null_count:
                    row = first_row + pc.index(batch[column].is_null(), True).as_py()
                    raise DataError(f"{self.location}: row {row} has no {column}")
            first_row += batch.num_rows
            yield batch

    def read_all(self) -> pa.Table:
        """Return the whole table, with NULL in the optional columns that the dump lacks."""
        empty = pa.schema(TABLES[self.name].all).empty_table()
        return pa.concat_tables([empty, *self.batches()], promote_options="default")


@dataclass(frozen=True)
class OtherTable:
    """A table that translation does not need, which `--all-tables` copies as it is.

    Attributes:
        name: Its name in the dumps of 2017 on, such as `definition`.
        schema: Its columns, also under the names of 2017 on.
        read: Yields its rows, in batches with that schema.
    """

    name: str
    schema: pa.Schema
    read: Callable[[], Iterator[pa.Table]]


@dataclass(frozen=True)
class Dump:
    """An opened dump, whatever its layout.

    Attributes:
        name: What `info` calls it, such as `panlex-20190901-csv`.
        licence: The text of its licence file, or an empty text if it has none.
        tables: A table for each key of `TABLES`.
        digest: Returns a text that depends only on the dump's content. It is called after all
            five tables have been read, so it can use checksums computed while reading.
        other_tables: Its other tables, if `ReadOptions.all_tables` asked for them.
        definitions: Its definitions, if it has any, with the columns `DEFINITION_COLUMNS`.
        has_source_groups: False if the dump does not say which source a meaning comes from.
            Scoring then counts each meaning as a source group of its own.
        variety_names: The name of each variety by its id, if the dump spells the names out and
            does not only refer to expressions.
        skipped: Rows of denotations that the layout could not use, with the columns `REJECTED`.
    """

    name: str
    licence: str
    tables: Mapping[str, DumpTable]
    digest: Callable[[], str]
    other_tables: Sequence[OtherTable] = ()
    definitions: OtherTable | None = None
    has_source_groups: bool = True
    variety_names: Mapping[int, str] = field(default_factory=dict)
    skipped: OtherTable | None = None


@dataclass(frozen=True)
class ReadOptions:
    """What a layout is given to open a dump with.

    Attributes:
        all_tables: Whether the other tables are wanted.
        scratch: A folder beside the new database for temporary files, which ingest deletes.
        memory: The most memory that a DuckDB instance may use, such as `1GB`.
        progress: Where to report how far reading has got.
    """

    all_tables: bool
    scratch: Path
    memory: str
    progress: Progress


@dataclass(frozen=True)
class Layout:
    """One way in which PanLex has been distributed.

    Attributes:
        title: What `info` shows as the layout. It is for display only.
        recognises: Tells whether a path, which may be any file or folder, has this layout.
        open: Opens a path that it recognises, raising a DataError if the dump is incomplete.
    """

    title: str
    recognises: Callable[[Path], bool]
    open: Callable[[Path, ReadOptions], Dump]
