"""PanLex's CSV dump of 2017 on: a zip or a folder with one CSV file for each table."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pyarrow as pa

from panlex_mwe.errors import DataError
from panlex_mwe.ingest.archive import (
    Member,
    digest_members,
    licence_text,
    list_members,
    require_free_space,
)
from panlex_mwe.ingest.formats.interface import (
    INT,
    TABLES,
    TEXT,
    Dump,
    DumpTable,
    Layout,
    OtherTable,
    ReadOptions,
)
from panlex_mwe.ingest.parsing import read_batches, read_header
from panlex_mwe.progress import Progress

# About the length of a row of three ids, as in the largest table.
_BYTES_PER_ROW = 25
_ID_COLUMNS = {"id", "meaning", "denotation", "langvar", "source", "expr", "expr1", "expr2"}


@dataclass(frozen=True)
class Naming:
    """How a CSV dump's names differ from those of 2017 on.

    Attributes:
        files: The stem of the file that holds each of the five tables, and the definitions.
        columns: For each of the five tables, the current name of each column that was renamed.
        rename_other: Takes the name and the columns of another table, and returns the current
            ones.
    """

    files: Mapping[str, str]
    columns: Mapping[str, Mapping[str, str]]
    rename_other: Callable[[str, list[str]], tuple[str, list[str]]]


def csv_stems(path: Path) -> set[str]:
    """Return the names of the CSV files in a zip or folder, in lower case and without `.csv`."""
    return {member.path.stem.lower() for member in _csv_files(list_members(path))}


def open_csv_dump(path: Path, options: ReadOptions, naming: Naming) -> Dump:
    """Find the files of a CSV dump and check their headers.

    Args:
        path: The zip or folder.
        options: How to read it.
        naming: What this dump calls its files and columns.
    """
    members = list_members(path)
    csv_files = _csv_files(members)
    files: dict[str, Member] = {}
    tables: dict[str, DumpTable] = {}
    for name in TABLES:
        files[name] = _find_file(path, csv_files, naming.files[name])
        tables[name] = _table(name, files[name], naming.columns.get(name, {}), options.progress)
    folder = files["expr"].path.parent
    rest = [m for m in csv_files if m.path.parent == folder and m not in files.values()]
    defining = [m for m in rest if m.path.stem.lower() == naming.files["definition"]]
    others = rest if options.all_tables else []
    require_free_space(path, [*files.values(), *(others or defining)], options.scratch)
    return Dump(
        name=folder.name or path.resolve().name.removesuffix(".zip"),
        licence=licence_text(members),
        tables=tables,
        digest=partial(digest_members, files),
        other_tables=[_other_table(member, naming) for member in others],
        definitions=_other_table(defining[0], naming) if defining else None,
    )


def _csv_files(members: list[Member]) -> list[Member]:
    return [member for member in members if member.path.suffix.lower() == ".csv"]


def _find_file(path: Path, csv_files: list[Member], stem: str) -> Member:
    found = [member for member in csv_files if member.path.stem.lower() == stem]
    if not found:
        raise DataError(f"{path} has no {stem}.csv, which a PanLex dump needs")
    if len(found) > 1:
        raise DataError(f"{path} holds two dumps: {found[0].path} and {found[1].path}")
    return found[0]


def _table(name: str, member: Member, renames: Mapping[str, str], progress: Progress) -> DumpTable:
    header = _checked_header(name, member, renames)
    types = {column: kind for column, kind in TABLES[name].all.items() if column in header}

    def advance(bytes_read: int) -> None:
        progress(f"read {name}", bytes_read, member.size)

    return DumpTable(
        name=name,
        location=str(member),
        file=member.path.name,
        estimated_rows=member.size // _BYTES_PER_ROW,
        read=partial(read_batches, member, header, types, advance),
        first_row=2,  # The header is row 1.
    )


def _checked_header(table: str, member: Member, renames: Mapping[str, str]) -> list[str]:
    """Return the file's columns under their current names, once it has each required one."""
    header = [renames.get(name, name) for name in read_header(member)]
    name_in_file = {current: old for old, current in renames.items()}
    for column in TABLES[table].all:
        if column in TABLES[table].required and column not in header:
            raise DataError(
                f"{member} has no column {name_in_file.get(column, column)!r}; "
                f"its first line, cut at commas, names {str(header)[1:-1][:200]}"
            )
        if header.count(column) > 1:
            raise DataError(f"{member} has the column {name_in_file.get(column, column)!r} twice")
    return header


def _other_table(member: Member, naming: Naming) -> OtherTable:
    stem = re.sub(r"\W", "_", member.path.stem.lower())
    name, header = naming.rename_other(stem, read_header(member))
    # A column whose name is empty or repeated gets its position as a suffix.
    header = [
        column if column and column not in header[:index] else f"{column}_{index + 1}"
        for index, column in enumerate(header)
    ]
    types = {column: INT if column in _ID_COLUMNS else TEXT for column in header}
    return OtherTable(name, pa.schema(types), partial(read_batches, member, header, types))


def _recognises(path: Path) -> bool:
    return not csv_stems(path).isdisjoint(TABLES)


_NAMING = Naming(
    files={name: name for name in [*TABLES, "definition"]},
    columns={},
    rename_other=lambda name, header: (name, header),
)

LAYOUT = Layout("CSV dump", _recognises, partial(open_csv_dump, naming=_NAMING))
