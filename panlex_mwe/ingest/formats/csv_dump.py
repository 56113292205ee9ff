"""A PanLex CSV dump: which files it has, in which layout, and their rows under modern names."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from panlex_mwe.errors import DataError
from panlex_mwe.ingest.archive import Member
from panlex_mwe.ingest.parsing import read_batches, read_header
from panlex_mwe.progress import Progress

INT, TEXT = pa.int32(), pa.string()


@dataclass(frozen=True)
class Layout:
    """One of the five tables. `short` maps the names used until 2016 to today's."""

    short_name: str
    required: dict[str, pa.DataType]
    optional: dict[str, pa.DataType]
    short: dict[str, str]


_VARIETY_IDS = ["name_expr", "script_expr", "meaning", "region_expr", "uid_expr", "grp"]
_SOURCE = {
    "dt": "reg_date", "tt": "label", "ur": "url", "bn": "isbn", "au": "author", "ti": "title",
    "pb": "publisher", "yr": "year", "ul": "note", "li": "license", "ip": "ip_claim",
    "co": "ip_claimant", "ad": "ip_claimant_email",
}  # fmt: skip
LAYOUTS = {
    "langvar": Layout(
        "lv",
        {"id": INT, "lang_code": TEXT, "var_code": INT},
        {"mutable": pa.bool_()} | dict.fromkeys(_VARIETY_IDS, INT),
        {"lv": "id", "lc": "lang_code", "vc": "var_code", "ex": "name_expr"},
    ),
    "source": Layout(
        "ap",
        {"id": INT, "quality": INT, "grp": INT},
        dict.fromkeys(_SOURCE.values(), TEXT),
        {"ap": "id", "uq": "quality", "ui": "grp"} | _SOURCE,
    ),
    "expr": Layout(
        "ex",
        {"id": INT, "langvar": INT, "txt": TEXT},
        {},
        {"ex": "id", "lv": "langvar", "tt": "txt"},
    ),
    "meaning": Layout("mn", {"id": INT, "source": INT}, {}, {"mn": "id", "ap": "source"}),
    "denotation": Layout(
        "dn",
        {"id": INT, "meaning": INT, "expr": INT},
        {},
        {"dn": "id", "mn": "meaning", "ex": "expr"},
    ),
}
_MAY_BE_EMPTY = {"quality", "grp"}


def licence_text(members: list[Member]) -> str:
    found = [m for m in members if re.fullmatch(r"(?i)licen[cs]e(\.\w+)?", m.path.name)]
    if not found:
        return ""
    return b"".join(found[0].blocks(1 << 20))[: 1 << 20].decode("utf-8", "replace")


class Dump:
    """The five tables that translation needs, and any other CSV files beside them."""

    def __init__(self, path: Path, members: list[Member], progress: Progress) -> None:
        self._progress = progress
        tables = [m for m in members if m.path.suffix.lower() == ".csv"]
        stems = {m.path.stem.lower() for m in tables}
        short = not stems & LAYOUTS.keys() and bool(stems & {"ex", "dn", "lv"})
        self.layout = "CSV dump, to 2016" if short else "CSV dump"
        self.members: dict[str, Member] = {}
        self._names: dict[str, list[str]] = {}
        for table, layout in LAYOUTS.items():
            stem = layout.short_name if short else table
            found = [m for m in tables if m.path.stem.lower() == stem]
            if not found:
                raise DataError(f"{path} has no {stem}.csv, which a PanLex dump needs")
            if len(found) > 1:
                raise DataError(f"{path} holds two dumps: {found[0].path} and {found[1].path}")
            self.members[table] = found[0]
            self._names[table] = _bind(found[0], layout, layout.short if short else {})
        folder = self.members["expr"].path.parent
        self.name = folder.name or path.resolve().name.removesuffix(".zip")
        self.others = [m for m in tables if m.path.parent == folder]
        self.others = [m for m in self.others if m not in self.members.values()]
        self.licence = licence_text(members)
        self.grouped = True

    def batches(self, table: str) -> Iterator[pa.Table]:
        member, layout, names = self.members[table], LAYOUTS[table], self._names[table]
        types = {n: t for n, t in (layout.required | layout.optional).items() if n in names}
        done = 1
        for batch in read_batches(
            member, names, types, lambda n: self._progress(f"read {table}", n, member.size)
        ):
            for column in layout.required.keys() - _MAY_BE_EMPTY:
                if batch[column].null_count:
                    row = done + 1 + pc.index(batch[column].is_null(), True).as_py()
                    raise DataError(f"{member}: row {row} has no {column}")
            done += batch.num_rows
            yield batch

    def read(self, table: str) -> pa.Table:
        """A whole table, with the optional columns that it lacks left empty."""
        layout = LAYOUTS[table]
        empty = pa.schema(layout.required | layout.optional).empty_table()
        return pa.concat_tables([empty, *self.batches(table)], promote_options="default")

    def fingerprint(self) -> str:
        """The same for a zip and its unpacked folder. Known once all five tables are read."""
        facts = [(table, member.size, member.crc) for table, member in self.members.items()]
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def _bind(member: Member, layout: Layout, renames: dict[str, str]) -> list[str]:
    names = [renames.get(name, name) for name in read_header(member)]
    in_file = {modern: old for old, modern in renames.items()}
    for column in layout.required | layout.optional:
        if column in layout.required and column not in names:
            raise DataError(
                f"{member} has no column {in_file.get(column, column)!r}; "
                f"its first line, cut at commas, names {str(names)[1:-1][:200]}"
            )
        if names.count(column) > 1:
            raise DataError(f"{member} has the column {in_file.get(column, column)!r} twice")
    return names
