"""The Hugging Face mirror's folder, recast as an ordinary dump."""

from contextlib import closing
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from panlex_mwe.database.connection import Connection
from panlex_mwe.errors import DataError, failing_as
from panlex_mwe.ingest.archive import Member, list_members
from panlex_mwe.ingest.formats.dump import INT, LAYOUTS, TEXT, Dump, licence_text
from panlex_mwe.ingest.parsing import read_batches, read_header
from panlex_mwe.progress import Progress

_COLUMNS = {"id": INT, "langvar": INT, "txt": TEXT, "meaning": INT, "langvar_uid": TEXT}


def mirror_files(members: list[Member]) -> list[Member]:
    """The mirror's files, one for each language; none if this is another layout."""
    if any(member.path.stem in ("expr", "ex") for member in members):
        return []
    return [m for m in members if m.path.suffix == ".tsv" and len(m.path.stem) == 3]


def _unquoted(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    """The mirror's quoting is unknown, so undo it only where it can be nothing else."""
    quoted = pc.match_substring_regex(texts, r'^"[^"]*(""[^"]*)+"$')
    inner = pc.replace_substring(pc.utf8_slice_codeunits(texts, 1, -1), '""', '"')
    return pc.if_else(quoted, inner, texts)


def recast(
    path: Path, members: list[Member], scratch: Path, memory: str, progress: Progress
) -> Dump:
    folder = scratch / "recast"
    folder.mkdir()
    files = mirror_files(members)
    with closing(Connection(memory=memory, scratch=scratch)) as db, failing_as(str(path)):
        db.duckdb.from_arrow(pa.schema(_COLUMNS).empty_table()).create("mirror")
        for done, member in enumerate(files, 1):
            names = read_header(member, "\t")
            if missing := sorted(_COLUMNS.keys() - names):
                raise DataError(f"{member} has no column {missing[0]!r}")
            for batch in read_batches(member, names, _COLUMNS, delimiter="\t"):
                if empty := [name for name in _COLUMNS if batch[name].null_count]:
                    raise DataError(f"{member} has a row with no {empty[0]}")
                batch = batch.set_column(2, "txt", _unquoted(batch["txt"]))
                db.duckdb.from_arrow(batch).insert_into("mirror")
            progress("read the mirror", done, len(files))
        db.execute("ingest/mirror")
        for table in LAYOUTS:
            db.duckdb.table(table).order("id").write_csv(str(folder / f"{table}.csv"))
    dump = Dump(folder, list_members(folder), progress)
    dump.name, dump.layout, dump.grouped = path.resolve().name, "Hugging Face mirror", False
    dump.licence = licence_text(members)
    return dump
