"""Which headers of a user's table name languages, and which only look as if they did."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath

import pycountry

from panlex_mwe.database.connection import Connection
from panlex_mwe.database.languages import Languages
from panlex_mwe.errors import LanguageError
from panlex_mwe.ingest.dictionaries.codes import UID, is_well_known, uid_of_name
from panlex_mwe.ingest.dictionaries.interface import Context
from panlex_mwe.ingest.dictionaries.unpacking import Member
from panlex_mwe.tables.grid import WORKBOOKS, read_grids

# These common column names are also ISO codes. To mean the language, write its uid: pos-000.
_NOT_LANGUAGES = {"pos", "ref", "src", "def", "tag", "url", "num", "row", "key", "ipa", "all"}
# The codes of well-known languages that are also English words or usual abbreviations.
_ORDINARY = {
    "am", "an", "as", "be", "ch", "co", "he", "hi", "id", "ie", "is", "my", "nb", "no", "nr", "or",
    "pl", "ps", "sg", "so", "st", "to",
    "arg", "arm", "bug", "cat", "cos", "div", "fry", "gem", "her", "hat", "ice", "kin", "lit",
    "lug", "mac", "mar", "may", "mon", "nor", "pan", "per", "pus", "run", "sag", "sin", "sun",
    "tel", "ton", "wel",
}  # fmt: skip


@dataclass(frozen=True)
class Column:
    """A column whose header could name a language.

    Attributes:
        index: Its position, from 0.
        header: Its header, as written.
        uid: The variety that the header would name.
    """

    index: int
    header: str
    uid: str

    @property
    def style(self) -> str:
        """How the header is written: as a `uid`, a `name`, or a code of `2` or `3` letters."""
        if UID.fullmatch(self.header.lower()):
            return "uid"
        return str(len(self.header)) if re.fullmatch("[A-Za-z]{2,3}", self.header) else "name"

    @property
    def is_sure(self) -> bool:
        """Whether the header would be taken for a language even with no other beside it."""
        ordinary = self.header.lower() in _ORDINARY
        return self.style == "uid" or (is_well_known(self.uid) and not ordinary)


def first_rows(member: Member, context: Context) -> list[list[str]]:
    """Return the candidates for the header of `member`, judging by its first bytes alone.

    A title fills one cell, so for each delimiter this is the first row that fills more.
    """
    if PurePosixPath(member.name).suffix.lower() in WORKBOOKS:
        grids = member.path and read_grids(member.path, sheet=context.sheet, encoding=None)
        readings = [[cells for _, cells in grid.top()] for grid in grids or []]
    else:
        lines = []
        with suppress(LookupError):  # The reader of the whole file reports an unknown encoding.
            lines = member.head.decode(context.encoding or "utf-8", "replace").splitlines()[:20]
        readings = [
            [[cell.strip('\ufeff" ') for cell in line.split(delimiter)] for line in lines]
            for delimiter in "\t;,|"
        ]
    wide = ([cells for cells in rows if sum(map(bool, cells)) > 1] for rows in readings)
    return [rows[0] for rows in wide if rows]


def name_columns(db: Connection, headers: Sequence[str]) -> list[Column]:
    """Return the columns whose `headers` could name a language of the database `db` or of ISO 639.

    Raises:
        LanguageError: If a header fits several varieties.
    """
    languages = Languages(db)
    names = [header.strip() for header in headers]
    languages.candidates(names)  # One query answers for them all.
    uids = [
        name and name.lower() not in _NOT_LANGUAGES and uid_of_name(languages, name)
        for name in names
    ]
    return [Column(index, names[index], uid) for index, uid in enumerate(uids) if uid]


def is_header(db: Connection, cells: Sequence[str]) -> bool:
    """Return whether `cells` name two languages of `db` or of ISO 639, one of them for sure."""
    try:
        columns = name_columns(db, cells)
    except LanguageError:
        return False
    return len({column.header for column in columns}) > 1 and any(c.is_sure for c in columns)


def doubt(column: Column, columns: list[Column], headers: Sequence[str], cells: list[str]) -> str:
    """Return why a column may not be in the language that its header names, or an empty text.

    Args:
        column: The column to judge.
        columns: All the columns whose headers could name a language.
        headers: The headers of all the columns.
        cells: The column's cells that are not empty.
    """
    if column.style == "uid":
        return ""
    if column.style == "2" and (country := _country_meant(column, columns, headers)):
        return f"the country {country}"
    if column.style != "name" and len(cells) >= 8 and len(set(cells)) * 3 <= len(cells):
        return "a category, since its cells repeat"
    if column.is_sure:
        return ""
    others = [other for other in columns if other is not column]
    if column.style == "name":
        return "an ordinary word" if _is_english_word(column.header) else ""
    if not any(other.is_sure for other in others) and not all(
        is_well_known(c.uid) for c in columns
    ):
        return "a word, in a table that has no header"
    # A code is believed where another language is written as it is, or the table needs it.
    styles = Counter(other.style for other in others if other.is_sure)
    if not styles[column.style] and styles.total() >= 2:
        return "an abbreviation, since the other languages are written in another way"
    return ""


def _country_meant(column: Column, columns: list[Column], headers: Sequence[str]) -> str | None:
    """Return the country that a two-letter header may stand for in place of its language."""
    country = pycountry.countries.get(alpha_2=column.header)
    if not country:
        return None
    # The language that is named after the country, such as Swedish, has a code of its own.
    namesakes = {
        language.alpha_2
        for language in pycountry.languages
        if hasattr(language, "alpha_2") and language.name[:4] == country.name[:4]
    }
    if column.header.lower() in namesakes:
        return None
    languages = {each.header for each in columns}
    beside_countries = any(
        len(header) == 2 and header not in languages and pycountry.countries.get(alpha_2=header)
        for header in headers
    )
    in_capitals = column.header.isupper()
    return str(country.name) if namesakes and (in_capitals or beside_countries) else None


def _is_english_word(header: str) -> bool:
    from lemminflect import getAllLemmas

    return bool(getAllLemmas(header.lower()))
