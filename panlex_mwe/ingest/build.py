"""Build a database from a dump and users' dictionaries, or extend one."""

import os
import re
import shutil
from collections.abc import Sequence
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from panlex_mwe.database.connection import Connection
from panlex_mwe.database.format import (
    WRITE_OPTIONS,
    attach_checked,
    is_current,
    refuse_unsaved_changes,
    write_ahead_log,
)
from panlex_mwe.database.languages import Names, split_names
from panlex_mwe.errors import PanlexError, UsageError, checks_keywords, failing_as
from panlex_mwe.files import StrPath, database_path, drafting, refuse_overwrite
from panlex_mwe.ingest.additions import add_dictionaries, read_dictionary
from panlex_mwe.ingest.finishing import finish
from panlex_mwe.ingest.formats.interface import Dump, Layout, ReadOptions
from panlex_mwe.ingest.formats.registry import find_layout
from panlex_mwe.ingest.load import Selection, load_dump
from panlex_mwe.ingest.summary import SummaryRow
from panlex_mwe.ingest.upgrade import copy_upgraded
from panlex_mwe.progress import Progress, silent

if TYPE_CHECKING:
    import polars as pl

_UNITS = {"M": 1e6, "G": 1e9, "T": 1e12, "MI": 1 << 20, "GI": 1 << 30, "TI": 1 << 40}


@checks_keywords
def ingest(
    dump: StrPath | None = None,
    db: StrPath | None = None,
    *,
    add: StrPath | Sequence[StrPath] = (),
    languages: Names | None = None,
    all_tables: bool = False,
    registered_before: date | str | None = None,
    force: bool = False,
    memory: str = "4GB",
    threads: int | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    progress: Progress = silent,
) -> "pl.DataFrame":
    """Write a database from a PanLex dump, from your own dictionaries, or from both.

    With no dump, the dictionaries extend the database, or start one. The file is replaced in one
    step at the end, so a failure leaves the earlier one intact.

    Args:
        dump: A zip or a folder that holds a CSV dump or the Hugging Face mirror.
        db: The database to write. The default is PANLEX_DB, else the one in the data folder.
        add: One or more dictionaries, each a table with a column for each language.
        languages: Keep only these languages of the dump: a list, or a text with commas.
        all_tables: Also load the dump's classes and other tables.
        registered_before: Keep only the sources registered before this day, such as `2013-06-01`.
        force: Let a dump replace an existing database.
        memory: The memory to work in, such as `2GB`.
        threads: The number of threads. The default is one for each core.
        sheet: The sheet to read from dictionaries that are workbooks.
        encoding: The encoding of dictionaries that are text, if it is not UTF-8.
        progress: Called with the name of a step, the units done and the units in all.

    Returns:
        A row for each table and dictionary, with the columns `table`, `read`, `loaded`,
        `filtered` (left out by the options) and `rejected` (referring to something that the
        dump lacks).
    """
    target = database_path(db)
    files = [Path(p) for p in ([add] if isinstance(add, str | os.PathLike) else add)]
    before = _parse_date(registered_before)
    if dump is None and not files:
        raise UsageError("give a dump to ingest, or a dictionary with --add")
    if dump is None and (languages or all_tables or before):
        raise UsageError("--languages, --all-tables and --registered-before need a dump")
    if threads is not None and threads < 1:
        raise UsageError("threads must be 1 or more")
    if "?" in str(target.resolve()):
        raise UsageError(f"DuckDB cannot write to a path with a question mark: {target.resolve()}")
    refuse_overwrite(target, [dump, *files])
    dictionaries = [read_dictionary(path, sheet, encoding) for path in files]
    # DuckDB gets a quarter of the memory, because the arrays that do the joins need the rest.
    duckdb_memory = f"{max(_parse_size(memory) // 4, 256_000_000)}B"
    threads = threads or os.cpu_count() or 1

    with drafting(target) as draft, failing_as(f"cannot write {target}"):
        if dump is not None and target.exists() and not force:
            raise PanlexError(
                f"{target} exists; pass --force to replace it, or choose another --db"
            )
        scratch = draft.parent
        with closing(Connection(memory=duckdb_memory, threads=threads, scratch=scratch)) as con:
            # DuckDB tries each method on every column. Skipping these cuts the CPU time to store
            # 26 million denotations from 6.2 s to 5.7 s, and the file is about the same size.
            con.duckdb.execute("SET disabled_compression_methods = 'rle,dictionary,zstd,roaring'")
            summary: list[SummaryRow] = []
            if dump is None and target.exists():
                meta = _attach_copy(con, target, draft)
            else:
                con.attach(draft, WRITE_OPTIONS)
                con.execute("schema")
                meta = {"dump": "", "dump_digest": ""}
            if dump is not None:
                layout = find_layout(Path(dump))
                options = ReadOptions(all_tables, scratch, duckdb_memory, progress)
                opened = layout.open(Path(dump), options)
                selection = Selection(languages, before)
                summary += load_dump(con, opened, selection, scratch, threads, progress)
                meta |= _dump_metadata(layout, opened, selection)
            summary += add_dictionaries(con, dictionaries)
            finish(con, meta)
        # DuckDB would replay the old file's write-ahead log into the new file.
        write_ahead_log(target).unlink(missing_ok=True)

    import polars as pl

    return pl.DataFrame(summary, list(SummaryRow._fields), orient="row")


def _parse_date(value: date | str | None) -> date | None:
    try:
        return date.fromisoformat(value) if isinstance(value, str) else value
    except ValueError:
        raise UsageError(f"{value!r} is not a date; write it as 2013-06-01") from None


def _parse_size(size: str) -> int:
    match = re.fullmatch(r"(\d+(?:\.\d+)?) *([MGT]I?)B?", size.strip().upper())
    if not match:
        raise UsageError(f"{size!r} is not an amount of memory; write it as 2GB")
    return int(float(match[1]) * _UNITS[match[2]])


def _attach_copy(con: Connection, target: Path, draft: Path) -> dict[str, str]:
    """Copy `target` to `draft` in today's format, attach the copy, and return its metadata."""
    # The reader stays open during the copy, so that no other process can write to the file.
    with closing(Connection()) as reader:
        meta = attach_checked(reader, target)
        refuse_unsaved_changes(target)
        if is_current(meta):
            shutil.copyfile(target, draft)
        con.attach(draft, WRITE_OPTIONS)
        if not is_current(meta):
            copy_upgraded(con, target)
    return meta


def _dump_metadata(layout: Layout, dump: Dump, selection: Selection) -> dict[str, str]:
    return {
        "dump": dump.name,
        "dump_digest": dump.digest(),
        "layout": layout.title,
        "license": dump.licence,
        "only_languages": ",".join(split_names(selection.languages)),
        "registered_before": str(selection.registered_before or ""),
    }
