"""PanLex's CSV dump to 2016, which has the same tables as later ones under short names."""

from functools import partial
from pathlib import Path

from panlex_mwe.ingest.formats.csv_dump import Naming, csv_stems, open_csv_dump
from panlex_mwe.ingest.formats.interface import TABLES, Layout

_FILES = {"langvar": "lv", "source": "ap", "expr": "ex", "meaning": "mn", "denotation": "dn"}
_COLUMNS = {
    "langvar": {"lv": "id", "lc": "lang_code", "vc": "var_code", "ex": "name_expr"},
    "source": {
        "ap": "id", "uq": "quality", "ui": "grp", "dt": "reg_date", "tt": "label", "ur": "url",
        "bn": "isbn", "au": "author", "ti": "title", "pb": "publisher", "yr": "year", "ul": "note",
        "li": "license", "ip": "ip_claim", "co": "ip_claimant", "ad": "ip_claimant_email",
    },
    "expr": {"ex": "id", "lv": "langvar", "tt": "txt"},
    "meaning": {"mn": "id", "ap": "source"},
    "denotation": {"dn": "id", "mn": "meaning", "ex": "expr"},
}  # fmt: skip
_OTHER_TABLES = {
    "df": "definition", "dcs": "denotation_class", "dpp": "denotation_prop",
    "mcs": "meaning_class", "mpp": "meaning_prop", "av": "source_langvar",
}  # fmt: skip
_OTHER_COLUMNS = {
    "mn": "meaning", "dn": "denotation", "lv": "langvar", "ap": "source", "ex": "expr",
    "ex0": "expr1", "ex1": "expr2", "tt": "txt", "td": "txt_degr",
}  # fmt: skip


def _recognises(path: Path) -> bool:
    stems = csv_stems(path)
    return stems.isdisjoint(TABLES) and not stems.isdisjoint({"ex", "dn", "lv"})


def _rename_other(name: str, header: list[str]) -> tuple[str, list[str]]:
    # A table's id column has the name of the table.
    renames = _OTHER_COLUMNS | {name: "id"}
    return _OTHER_TABLES.get(name, name), [renames.get(column, column) for column in header]


_NAMING = Naming(_FILES | {"definition": "df"}, _COLUMNS, _rename_other)

LAYOUT = Layout("CSV dump, to 2016", _recognises, partial(open_csv_dump, naming=_NAMING))
