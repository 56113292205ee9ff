"""Build a database from a dump and users' dictionaries, or extend one."""

import hashlib
import logging
import os
import re
import shutil
from collections.abc import Sequence
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from panlex_mwe.database.connection import Connection
from panlex_mwe.database.format import FORMAT_VERSION, WRITE_OPTIONS, attach_checked
from panlex_mwe.database.languages import Names, split_names
from panlex_mwe.errors import DataError, PanlexError, UsageError, failing_as
from panlex_mwe.files import StrPath, database_path, drafting, refuse_overwrite
from panlex_mwe.ingest.additions import Dictionary, add_dictionaries, read_dictionary
from panlex_mwe.ingest.archive import list_members
from panlex_mwe.ingest.formats.dump import LAYOUTS, Dump
from panlex_mwe.ingest.formats.mirror import mirror_files, recast
from panlex_mwe.ingest.load import Loader, Selection
from panlex_mwe.ingest.other_tables import load_other_tables
from panlex_mwe.progress import Progress, silent
from panlex_mwe.version import __version__

if TYPE_CHECKING:
    import polars as pl

log = logging.getLogger(__name__)

Summary = list[tuple[str, int, int, int, int]]
SUMMARY_COLUMNS = ["table", "read", "loaded", "filtered", "rejected"]
_UNITS = {"M": 1e6, "G": 1e9, "T": 1e12, "MI": 1 << 20, "GI": 1 << 30, "TI": 1 << 40}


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
    """Write the database `db` from a dump (a zip or a folder), and the dictionaries in `add`.

    With no dump, the dictionaries extend the database, or start one. The file is replaced in one
    step at the end. Returns each table's rows: read, loaded, filtered out and rejected.
    """
    target = database_path(db)
    files = [Path(p) for p in ([add] if isinstance(add, str | os.PathLike) else add)]
    before = _date(registered_before)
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
    # The arrays that do the joins live outside DuckDB, and take the rest.
    share = f"{max(_bytes(memory) // 4, 256_000_000)}B"
    threads = threads or os.cpu_count() or 1

    with drafting(target) as draft, failing_as(f"cannot write {target}"):
        if dump is not None and target.exists() and not force:
            raise PanlexError(
                f"{target} exists; pass --force to replace it, or choose another --db"
            )
        with closing(Connection(memory=share, threads=threads, scratch=draft.parent)) as con:
            # Trying these on every column takes time, and they never win by much.
            con.duckdb.execute("SET disabled_compression_methods = 'rle,dictionary,zstd,roaring'")
            summary: Summary = []
            if dump is None and target.exists():
                meta = _copy(con, target, draft)
            else:
                con.attach(draft, WRITE_OPTIONS)
                con.execute("schema")
                meta = {"panlex_mwe_format": str(FORMAT_VERSION), "dump": "", "dump_digest": ""}
            if dump is not None:
                source = _open_dump(Path(dump), draft.parent, share, all_tables, progress)
                selection = Selection(languages, before)
                summary = _load(con, source, selection, all_tables, draft.parent, threads, progress)
                meta |= _describe(source, selection)
            summary += _finish(con, meta, dictionaries)
        # DuckDB would replay the old file's log into the new one.
        _log_of(target).unlink(missing_ok=True)

    import polars as pl

    return pl.DataFrame(summary, SUMMARY_COLUMNS, orient="row")


def _date(value: date | str | None) -> date | None:
    try:
        return date.fromisoformat(value) if isinstance(value, str) else value
    except ValueError:
        raise UsageError(f"{value!r} is not a date; write it as 2013-06-01") from None


def _bytes(size: str) -> int:
    match = re.fullmatch(r"(\d+(?:\.\d+)?) *([MGT]I?)B?", size.strip().upper())
    if not match:
        raise UsageError(f"{size!r} is not an amount of memory; write it as 2GB")
    return int(float(match[1]) * _UNITS[match[2]])


def _log_of(database: Path) -> Path:
    return database.with_name(f"{database.name}.wal")


def _copy(con: Connection, target: Path, draft: Path) -> dict[str, str]:
    with closing(Connection()) as reader:  # Held open, so that nothing writes during the copy.
        attach_checked(reader, target)
        if _log_of(target).exists():
            raise DataError(f"{target} has unsaved changes; open and close it in DuckDB first")
        shutil.copyfile(target, draft)
    return attach_checked(con, draft, WRITE_OPTIONS)


def _open_dump(
    path: Path, scratch: Path, memory: str, all_tables: bool, progress: Progress
) -> Dump:
    members = list_members(path)
    dump = None if mirror_files(members) else Dump(path, members, progress)
    if dump:
        members = [*dump.members.values(), *(dump.others if all_tables else [])]
    unpacked, free = sum(member.size for member in members), shutil.disk_usage(scratch).free
    if unpacked > free:
        raise DataError(
            f"{path} unpacks to {unpacked / 1e9:,.2f} GB, and ingesting needs as much free space "
            f"in {scratch.parent}, which has {free / 1e9:,.2f} GB"
        )
    return dump or recast(path, members, scratch, memory, progress)


def _load(
    con: Connection,
    dump: Dump,
    selection: Selection,
    all_tables: bool,
    scratch: Path,
    threads: int,
    progress: Progress,
) -> Summary:
    others: dict[str, int] = {}
    referenced = np.empty(0, np.int32)
    if all_tables:
        others, referenced = load_other_tables(con, dump.others, "2016" in dump.layout, progress)
    selection = Selection(selection.languages, selection.registered_before, referenced)
    loader = Loader(con, dump, selection, scratch, progress)
    loader.run(threads)
    if not len(con.duckdb.table("denotation")):
        raise DataError(f"{dump.name} has no denotations to load, so there is nothing to translate")
    if rejected := loader.rejected.total():
        log.warning(
            "%s rows refer to something that the dump lacks; the table `rejected` holds them",
            f"{rejected:,}",
        )
    summary: Summary = []
    for table in LAYOUTS:
        read, loaded, bad = loader.read[table], len(con.duckdb.table(table)), loader.rejected[table]
        summary.append((table, read, loaded, read - loaded - bad, bad))
    return summary + [(table, count, count, 0, 0) for table, count in others.items()]


def _describe(dump: Dump, selection: Selection) -> dict[str, str]:
    return {
        "dump": dump.name,
        "dump_digest": dump.fingerprint(),
        "layout": dump.layout,
        "license": dump.licence,
        "only_languages": ",".join(split_names(selection.languages)),
        "registered_before": str(selection.registered_before or ""),
    }


def _finish(con: Connection, meta: dict[str, str], dictionaries: list[Dictionary]) -> Summary:
    summary = add_dictionaries(con, dictionaries) if dictionaries else []
    # What decides the translations: the dump, the part of it that was kept, and the additions.
    contents = meta["dump_digest"], con.rows("ingest/contents")
    meta |= {
        "fingerprint": hashlib.sha256(repr(contents).encode()).hexdigest()[:16],
        "written_by": __version__,
    }
    con.duckdb.execute("DELETE FROM meta")
    con.duckdb.execute("INSERT INTO meta SELECT unnest(?), unnest(?)", [[*meta], [*meta.values()]])
    con.define_public(stored=True)
    con.duckdb.execute("CHECKPOINT lexicon")
    return summary
