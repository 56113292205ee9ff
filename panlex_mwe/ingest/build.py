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
from panlex_mwe.errors import DataError, PanlexError, UsageError, checks_keywords, failing_as
from panlex_mwe.files import StrPath, database_path, drafting, refuse_overwrite
from panlex_mwe.ingest.additions import Additions, added_licences
from panlex_mwe.ingest.dictionaries.interface import Context
from panlex_mwe.ingest.downloaded import separate_dictionaries
from panlex_mwe.ingest.finishing import finish
from panlex_mwe.ingest.formats.interface import Dump, Layout, ReadOptions
from panlex_mwe.ingest.formats.mirror import as_one_dump
from panlex_mwe.ingest.formats.registry import find_layout
from panlex_mwe.ingest.load import Selection, load_dump
from panlex_mwe.ingest.merging.carrying import carry_over, has_additions
from panlex_mwe.ingest.merging.ordering import keep_in_order
from panlex_mwe.ingest.summary import SummaryRow
from panlex_mwe.ingest.upgrade import copy_upgraded
from panlex_mwe.progress import Progress, silent

if TYPE_CHECKING:
    import polars as pl

_UNITS = {"M": 1e6, "G": 1e9, "T": 1e12, "MI": 1 << 20, "GI": 1 << 30, "TI": 1 << 40}


@checks_keywords
def ingest(
    dump: StrPath | Sequence[StrPath] | None = None,
    db: StrPath | None = None,
    *,
    add: StrPath | Sequence[StrPath] = (),
    languages: Names | None = None,
    source: str | None = None,
    target: str | None = None,
    all_tables: bool = False,
    registered_before: date | str | None = None,
    force: bool = False,
    memory: str = "4GB",
    threads: int | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    progress: Progress = silent,
) -> "pl.DataFrame":
    """Write a database from a PanLex dump, from dictionaries, or from both.

    With no dump, the dictionaries extend the database, or start one. The file is replaced in one
    step at the end, so a failure leaves the earlier one intact.

    Args:
        dump: A zip or a folder that holds a CSV dump, PanLex Lite or the Hugging Face mirror, or
            PanLex Lite's `db.sqlite`. It may also be the list of paths that `download` returned
            for a dump, the mirror and the dictionaries.
        db: The database to write. The default is PANLEX_DB, else the one in the data folder.
        add: One or more dictionaries, or folders of them: Wiktionary's JSON Lines, FreeDict's TEI,
            WN-LMF, word pairs, an export, or a table with a column for each language.
        languages: Keep only these languages: a list, or a text with commas.
        source: The source language of dictionaries that do not state it, as an export does not.
        target: The target language of dictionaries that do not state it, as word pairs do not.
        all_tables: Also load the dump's classes and other tables.
        registered_before: Keep only the sources registered before this day, such as `2013-06-01`.
        force: Let a dump replace an existing database. Its added dictionaries are carried over.
        memory: The memory to work in, such as `2GB`.
        threads: The number of threads. The default is one for each core.
        sheet: The sheet to read from dictionaries that are workbooks.
        encoding: The encoding of dictionaries that are text, if it is not UTF-8.
        progress: Called with the name of a step, the units done and the units in all.

    Returns:
        A row for each table and dictionary, with the columns `table`, `read`, `loaded`,
        `filtered` (left out by the options), `rejected` (of no use, such as a row that refers to
        something that the dump lacks), `languages` and `skipped` (how much, and why).
    """
    path = database_path(db)
    dumps, dictionaries = separate_dictionaries(_as_paths(dump))
    files = [*dictionaries, *_as_paths(add)]
    before, size = _parse_date(registered_before), _parse_size(memory)
    if not dumps and not files:
        raise UsageError("give a dump to ingest, or a dictionary with --add")
    if not dumps and (all_tables or before):
        raise UsageError("--all-tables and --registered-before need a dump")
    if not files and (source or target):
        raise UsageError("--from and --to are for the dictionaries that --add reads")
    if threads is not None and threads < 1:
        raise UsageError("threads must be 1 or more")
    if "?" in str(path.resolve()):
        raise UsageError(f"DuckDB cannot write to a path with a question mark: {path.resolve()}")
    refuse_overwrite(path, [*dumps, *files])
    if missing := [file for file in files if str(file) != "-" and not file.exists()]:
        raise DataError(f"{missing[0]}: No such file or directory")
    # DuckDB gets a quarter of the memory, because the arrays that do the joins need the rest.
    duckdb_memory = f"{max(size // 4, 256_000_000)}B"
    threads = threads or os.cpu_count() or 1

    with as_one_dump(dumps) as whole, drafting(path) as draft, failing_as(f"cannot write {path}"):
        if dumps and path.exists() and not force:
            raise PanlexError(f"{path} exists; pass --force to replace it, or choose another --db")
        carries = bool(dumps) and path.exists() and has_additions(path)
        scratch = draft.parent
        with closing(Connection(memory=duckdb_memory, threads=threads, scratch=scratch)) as con:
            # DuckDB tries each method on every column. Skipping these cuts the CPU time to store
            # 26 million denotations from 6.2 s to 5.7 s, and the file is about the same size.
            con.duckdb.execute("SET disabled_compression_methods = 'rle,dictionary,zstd,roaring'")
            summary: list[SummaryRow] = []
            if not dumps and path.exists():
                meta = _attach_copy(con, path, draft)
            else:
                con.attach(draft, WRITE_OPTIONS)
                con.execute("schema")
                meta = {"dump": "", "dump_digest": ""}
            if whole is not None:
                layout = find_layout(whole)
                options = ReadOptions(all_tables, scratch, duckdb_memory, progress)
                opened = layout.open(whole, options)
                selection = Selection(languages, before)
                summary += load_dump(con, opened, selection, scratch, threads, progress)
                meta |= _dump_metadata(layout, opened, selection)
            if carries or files:
                # Dictionaries are joined in DuckDB, so it now gets the arrays' share too.
                con.duckdb.execute(f"SET memory_limit = '{max(size // 2, 256_000_000)}B'")
                context = Context(con, scratch, threads, source, target, sheet, encoding)
                rows, carried = carry_over(con, path) if carries else ([], 0)
                additions = Additions(context, languages, not dumps, progress)
                added_rows, added = additions.add(files) if files else ([], 0)
                summary += rows + added_rows
                keep_in_order(con, draft, meta, carried + added)
                meta["added_licenses"] = added_licences(con)
            finish(con, meta)
        # DuckDB would replay the old file's write-ahead log into the new file.
        write_ahead_log(path).unlink(missing_ok=True)

    import polars as pl

    texts = dict.fromkeys(("languages", "skipped"), pl.String)
    return pl.DataFrame(summary, list(SummaryRow._fields), schema_overrides=texts, orient="row")


def _as_paths(given: StrPath | Sequence[StrPath] | None) -> list[Path]:
    if isinstance(given, str | os.PathLike):
        return [Path(given)]
    return [Path(each) for each in given or ()]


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
