"""Users' own dictionaries: tables whose headers are languages and whose rows are meanings."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

import pyarrow as pa
import pycountry

from panlex_mwe.errors import DataError, LanguageError
from panlex_mwe.ingest.dictionaries.header import Column, doubt, first_rows, is_header, name_columns
from panlex_mwe.ingest.dictionaries.interface import Context, Credit, Dictionary, Format, run_step
from panlex_mwe.ingest.dictionaries.unpacking import Member
from panlex_mwe.tables.grid import WORKBOOKS, Grid, read_grids

_SUFFIXES = {".csv", ".tsv", ".txt", *WORKBOOKS}
_IDENTIFIER = re.compile(r"\S*\d\S*")
# A table that was copied from Markdown may have a code fence, and a rule under its header.
_MARKDOWN = re.compile(r"(```+|~~~+) ?[\w-]*|[:-]*---[:-]*")


def _recognises(member: Member, context: Context) -> bool:
    return PurePosixPath(member.name).suffix.lower() in _SUFFIXES and any(
        is_header(context.db, row) for row in first_rows(member, context)
    )


def _read(member: Member, context: Context) -> Iterator[Dictionary]:
    with member.as_file(context.scratch) as path:
        grids = read_grids(path, sheet=context.sheet, encoding=context.encoding)
        headers, columns, rows = _find_header(member, context, grids)
    if not rows:
        raise DataError(f"{member.location} has no entries below its header")
    cells = {
        "cells": pa.array([[row[c.index] for c in columns] for row in rows], pa.list_(pa.string())),
        "line": pa.arange(0, len(rows)),
    }
    batch = run_step(context.db, "table", pa.table(cells), uids=[c.uid for c in columns])
    read = ", ".join(f"{column.header} as {column.uid}" for column in columns)
    notes = [f"{member.location}: read the columns {read}"]
    used = {column.index for column in columns}
    unused = [h for i, h in enumerate(headers) if i not in used and any(r[i].strip() for r in rows)]
    if unused:
        notes[0] += f"; left out {', '.join(map(repr, unused))}: not a language"
    label = member.name + (f":{context.sheet}" if context.sheet else "")
    yield Dictionary(Credit(label, label), [batch], identity=label, is_table=True, notes=notes)


def _find_header(
    member: Member, context: Context, grids: list[Grid]
) -> tuple[list[str], list[Column], list[list[str]]]:
    """Return the headers, the columns of words, and the rows below the header."""
    for grid in grids:
        # A title fills one cell, so the header is the first row that fills more. Later rows are not
        # tried, because many ordinary words are also language codes.
        wide = (i for i, (_, cells) in enumerate(grid.top()) if sum(map(bool, cells)) > 1)
        if (header := next(wide, None)) is None:
            continue
        line, cells = grid.top()[header]
        headers = [cell.strip() for cell in cells]
        try:
            named = name_columns(context.db, headers)
        except LanguageError as error:
            raise DataError(f"{member.location}, line {line}: {error}") from error
        if len(named) < 2:
            continue
        rows = [cells for _, cells in grid.body(header) if not _is_markdown(cells)]
        filled = {c: [cell for row in rows if (cell := row[c.index].strip())] for c in named}
        # A column of numbers or codes headed `id` or `no` is not Indonesian or Norwegian.
        columns = [c for c in named if c.style == "uid" or not _are_identifiers(c, filled[c])]
        if len(columns) > 1 or not rows:
            _refuse_doubts(f"{member.location}, line {line}", columns, headers, filled)
            return headers, columns, rows
    raise DataError(
        f"{member.location}: the header must name two or more languages, such as eng and fra. "
        "For pairs of words with no header, name the file as in en-de.txt, or pass --from and --to"
    )


def _is_markdown(cells: list[str]) -> bool:
    return bool(_MARKDOWN.fullmatch("".join(map(str.strip, cells))))


def _are_identifiers(column: Column, cells: list[str]) -> bool:
    is_identifier = str.isdigit if column.is_sure else _IDENTIFIER.fullmatch
    return bool(cells) and all(map(is_identifier, cells))


def _refuse_doubts(
    place: str, columns: list[Column], headers: list[str], filled: dict[Column, list[str]]
) -> None:
    doubts = [
        (c, why) for c in columns if filled[c] and (why := doubt(c, columns, headers, filled[c]))
    ]
    if doubts:
        listed = "; ".join(f"{c.header!r} is {_name(c.uid)} or {why}" for c, why in doubts)
        raise DataError(
            f"{place}: {listed}. Head each language's column with its English name or its uid, "
            f"such as {doubts[0][0].uid}, and any other column with a word, such as note"
        )


def _name(uid: str) -> str:
    language = pycountry.languages.get(alpha_3=uid[:3])
    return str(language.name) if language else uid


TABLE = Format(_recognises, _read)
