"""Users' own dictionaries: tables whose headers are languages and whose rows are meanings."""

import hashlib
import logging
import re
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from panlex_mwe.database.connection import Connection
from panlex_mwe.database.languages import Languages
from panlex_mwe.errors import DataError, LanguageError
from panlex_mwe.ingest.aliases import iso_code, rebuild_aliases
from panlex_mwe.ingest.summary import SummaryRow
from panlex_mwe.tables.grid import Grid, read_grids

log = logging.getLogger(__name__)

_UID = re.compile(r"([a-z]{3})-(\d{3})")
# These common column names are also ISO codes. To mean the language, write its uid: pos-000.
_NOT_LANGUAGES = {"pos", "ref", "src", "def", "tag", "url", "num", "row", "key", "ipa", "all"}


@dataclass(frozen=True)
class Dictionary:
    """A user's dictionary that has been read from its file.

    Attributes:
        path: The file.
        sheet: The sheet that the user named, if any.
        grids: The possible readings of its cells. The first with a header of languages is used.
    """

    path: Path
    sheet: str | None
    grids: list[Grid]


def read_dictionary(path: Path, sheet: str | None, encoding: str | None) -> Dictionary:
    """Read the cells of a dictionary, so that an unreadable file fails before any writing."""
    return Dictionary(path, sheet, read_grids(path, sheet=sheet, encoding=encoding))


def add_dictionaries(db: Connection, dictionaries: list[Dictionary]) -> list[SummaryRow]:
    """Add each dictionary as a source, and return a row of the summary for each.

    A dictionary replaces an earlier one that had the same path, or the same name and entries.
    """
    summary = []
    for dictionary in dictionaries:
        header, columns, grid = _find_header(db, dictionary)
        rows = [cells for _, cells in grid.body(header)]
        ids = {index: _variety_id(db, uid) for index, uid in columns.items()}
        entries = [
            {"row": number, "langvar": ids[index], "txt": text}
            for number, cells in enumerate(rows, 1)
            for index in ids
            if (text := " ".join(cells[index].split()))
        ]
        if not entries:
            raise DataError(f"{dictionary.path} has no entries below its header")
        identity = (str(dictionary.path.resolve()), dictionary.sheet)
        file = {
            "label": [dictionary.path.name + (f":{dictionary.sheet}" if dictionary.sheet else "")],
            "path_digest": [_digest(identity)],
            "content_digest": [_digest((dictionary.path.name, entries))],
        }
        with db.tables(entries=pa.Table.from_pylist(entries), file=pa.table(file)):
            db.execute("ingest/forget")
            db.execute("ingest/add")
        db.execute("ingest/recount")
        rebuild_aliases(db)
        loaded = len({entry["row"] for entry in entries})
        summary.append(SummaryRow(dictionary.path.name, len(rows), loaded, len(rows) - loaded, 0))
    return summary


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:32]


def _uid(languages: Languages, name: str) -> str | None:
    """Return the uid of the variety that a header names, even if the database lacks it."""
    if not name or name.lower() in _NOT_LANGUAGES:
        return None
    (fits,) = languages.candidates([name])
    if len(fits) > 1:
        languages.resolve([name])  # This raises the error that lists the candidates.
    if fits:
        return fits[0].uid
    if _UID.fullmatch(name.lower()):
        return name.lower()
    code = iso_code(name)
    return code and f"{code}-000"


def _find_header(db: Connection, dictionary: Dictionary) -> tuple[int, dict[int, str], Grid]:
    """Return the header's position, the uid of each column of words, and their grid."""
    languages = Languages(db)
    for grid in dictionary.grids:
        # A title fills one cell, so the header is the first row that fills more. Later rows are not
        # tried, because many ordinary words are also language codes.
        wide = (i for i, (_, cells) in enumerate(grid.top()) if sum(map(bool, cells)) > 1)
        if (header := next(wide, None)) is None:
            continue
        line, names = grid.top()[header]
        try:
            uids = [_uid(languages, name.strip()) for name in names]
        except LanguageError as error:
            raise DataError(f"{dictionary.path}, line {line}: {error}") from error
        if sum(map(bool, uids)) < 2:
            continue
        body = [cells for _, cells in grid.body(header)]
        columns = {}
        for index, (name, uid) in enumerate(zip(names, uids, strict=True)):
            filled = [cells[index].strip() for cells in body if cells[index].strip()]
            # A column of numbers headed `id` or `no` is not Indonesian or Norwegian.
            if uid and not (filled and all(cell.isdigit() for cell in filled)):
                columns[index] = uid
            elif filled:
                log.warning("%s: left out the column %r: not a language", dictionary.path, name)
        if len(columns) > 1 or not body:
            return header, columns, grid
    raise DataError(
        f"{dictionary.path}: the header must name two or more languages, such as eng and fra"
    )


def _variety_id(db: Connection, uid: str) -> int:
    db.execute("ingest/new_variety", uid=uid)
    return int(db.duckdb.execute("SELECT id FROM langvar WHERE uid = ?", [uid]).fetchall()[0][0])
