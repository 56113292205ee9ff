"""The Hugging Face mirror: one tab-separated file of denotations for each language.

The mirror has a single flat table, so the five tables are derived from it in SQL.
"""

import json
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath

import pyarrow as pa
import pyarrow.compute as pc

from panlex_mwe.database.connection import Connection
from panlex_mwe.errors import DataError, UsageError
from panlex_mwe.ingest.archive import (
    Member,
    digest_members,
    licence_text,
    list_members,
    require_free_space,
)
from panlex_mwe.ingest.formats.interface import (
    INT,
    REJECTED,
    TABLES,
    TEXT,
    Dump,
    Layout,
    OtherTable,
    ReadOptions,
)
from panlex_mwe.ingest.formats.staging import read_staged, stage, staged_table, staging_database
from panlex_mwe.ingest.parsing import read_batches, read_header
from panlex_mwe.progress import Progress

_COLUMNS = {"id": INT, "langvar": INT, "txt": TEXT, "meaning": INT, "langvar_uid": TEXT}
MIRROR_FOLDER = "panlex-meanings"
# The name of a JSON list of language files, which lets one path stand for several.
_LIST = f"{MIRROR_FOLDER}.files.json"


@contextmanager
def as_one_dump(paths: Sequence[Path]) -> Iterator[Path | None]:
    """Yield one path that ingest reads as all of `paths` together, or None if there are none.

    Args:
        paths: One dump in any layout, or any number of the mirror's language files.
    """
    if len(paths) < 2:
        yield paths[0] if paths else None
        return
    if other := next((path for path in paths if not _is_language_file(path)), None):
        raise UsageError(
            f"give one dump, or several files of the mirror; {other} is not such a file. "
            "A dictionary needs --add"
        )
    with tempfile.TemporaryDirectory() as folder:
        listed = Path(folder, _LIST)
        listed.write_text(json.dumps([str(path.absolute()) for path in paths]), "utf-8")
        yield listed


def _is_language_file(path: Path | PurePosixPath) -> bool:
    return path.suffix == ".tsv" and len(path.stem) == 3


def _members(path: Path) -> list[Member]:
    """List a zip or a folder, or else the language files that `path` is or stands for."""
    if path.name == _LIST:
        files = [Path(file) for file in json.loads(path.read_text("utf-8"))]
    elif _is_language_file(path) and path.is_file():
        files = [path.absolute()]
    else:
        return list_members(path)
    by_name = {file.name: file for file in files}
    if twin := next((file for file in files if not file.samefile(by_name[file.name])), None):
        raise UsageError(f"give only one of {twin} and {by_name[twin.name]}")
    return [
        Member(file.parent, PurePosixPath(name), file.stat().st_size)
        for name, file in sorted(by_name.items())
    ]


def _recognises(path: Path) -> bool:
    members = _members(path)
    has_expression_table = any(member.path.stem in ("expr", "ex") for member in members)
    return not has_expression_table and any(_is_language_file(m.path) for m in members)


def _open(path: Path, options: ReadOptions) -> Dump:
    members = _members(path)
    require_free_space(path, members, options.scratch)
    files = [member for member in members if _is_language_file(member.path)]
    name = path.resolve().name if files[0].container == path else MIRROR_FOLDER
    with staging_database(options) as db:
        stage(db, "skipped", REJECTED, [])
        stage(db, "mirror", pa.schema(_COLUMNS), _read_files(files, db, options.progress))
        db.execute("ingest/mirror")
        tables = {table: staged_table(db, table, f"{name}: {table}", options) for table in TABLES}
    # The digest leaves out the name of the top folder, so that a zip of the mirror has the same.
    top = min((member.path.parent for member in files), key=lambda folder: len(folder.parts))
    by_name = {str(member.path).removeprefix(f"{top}/"): member for member in files}
    return Dump(
        name=name,
        licence=licence_text(members),
        tables=tables,
        digest=partial(digest_members, by_name),
        has_source_groups=False,
        skipped=OtherTable("skipped", REJECTED, partial(read_staged, "skipped", options)),
    )


def _read_files(files: list[Member], db: Connection, progress: Progress) -> Iterator[pa.Table]:
    for done, member in enumerate(files, 1):
        yield from _read_file(member, db)
        progress("read the mirror", done, len(files))


def _read_file(member: Member, db: Connection) -> Iterator[pa.Table]:
    """Yield the rows that can be loaded, and put the others in the table `skipped` of `db`."""
    header = read_header(member, "\t")
    if missing := sorted(_COLUMNS.keys() - header):
        raise DataError(f"{member} has no column {missing[0]!r}")

    def skip_ragged(rows: list[str]) -> None:
        _skip(db, member, "it has the wrong number of fields", [row.split("\t") for row in rows])

    for batch in read_batches(member, header, _COLUMNS, delimiter="\t", on_ragged=skip_ragged):
        has_text = pc.not_equal(pc.utf8_trim_whitespace(batch["txt"]), "").fill_null(False)
        _skip(db, member, "its text is empty", batch.filter(pc.invert(has_text)).to_pylist())
        batch = batch.filter(has_text)
        if empty := [name for name in _COLUMNS if batch[name].null_count]:
            raise DataError(f"{member} has a row with no {empty[0]}")
        for uid in batch["langvar_uid"].unique().to_pylist():
            if not re.fullmatch(r"[^-]*- *[0-9]{1,9} *(-.*)?", uid):
                raise DataError(f"{member} has the langvar_uid {uid!r}, which is not like eng-000")
        yield batch.set_column(batch.column_names.index("txt"), "txt", _unquoted(batch["txt"]))


def _skip(db: Connection, member: Member, reason: str, rows: Sequence[object]) -> None:
    if rows:
        origin = {"file": member.path.name, "reason": reason}
        records = [origin | {"fields": json.dumps(row)} for row in rows]
        db.duckdb.from_arrow(pa.Table.from_pylist(records, REJECTED)).insert_into("skipped")


def _unquoted(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    """Remove CSV quoting from the texts that are enclosed in quotes and contain a doubled one.

    How the mirror quotes is unknown, so any other quote is taken to be part of the text.
    """
    quoted = pc.match_substring_regex(texts, r'^"[^"]*(""[^"]*)+"$')
    inner = pc.replace_substring(pc.utf8_slice_codeunits(texts, 1, -1), '""', '"')
    return pc.if_else(quoted, inner, texts)


LAYOUT = Layout("Hugging Face mirror", _recognises, _open)
