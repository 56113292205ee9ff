"""The dump's other files, for `ingest --all-tables`."""

import re

import numpy as np
import pyarrow as pa

from panlex_mwe.database.connection import OPTIONAL_VIEWS, VIEWS, Connection
from panlex_mwe.ingest.archive import Member
from panlex_mwe.ingest.arrays import Ints
from panlex_mwe.ingest.formats.dump import INT, TEXT
from panlex_mwe.ingest.parsing import read_batches, read_header
from panlex_mwe.progress import Progress
from panlex_mwe.tables.relations import quote_name

_EXPRESSION_IDS = {"expr", "expr1", "expr2"}
_IDS = {"id", "meaning", "denotation", "langvar", "source"} | _EXPRESSION_IDS
_SHORT_FILES = {
    "df": "definition", "dcs": "denotation_class", "dpp": "denotation_prop",
    "mcs": "meaning_class", "mpp": "meaning_prop", "av": "source_langvar",
}  # fmt: skip
_SHORT_COLUMNS = {
    "mn": "meaning", "dn": "denotation", "lv": "langvar", "ap": "source", "ex": "expr",
    "ex0": "expr1", "ex1": "expr2", "tt": "txt", "td": "txt_degr",
}  # fmt: skip
_VIEW_NEEDS = {
    "definition": {"id", "meaning", "langvar", "txt"},
    "denotation_class": {"denotation", "expr1", "expr2"},
}


def load_other_tables(
    db: Connection, members: list[Member], short: bool, progress: Progress
) -> tuple[dict[str, int], Ints]:
    """Each new table's row count, and the ids of the expressions that they name."""
    taken = {name for (name,) in db.duckdb.sql("SHOW TABLES").fetchall()}
    taken |= {*VIEWS, *OPTIONAL_VIEWS}
    counts: dict[str, int] = {}
    referenced = [np.empty(0, np.int32)]
    for done, member in enumerate(members, 1):
        table, names = re.sub(r"\W", "_", member.path.stem.lower()), read_header(member)
        if short:
            names = ["id" if name == table else _SHORT_COLUMNS.get(name, name) for name in names]
            table = _SHORT_FILES.get(table, table)
        names = [n if n and n not in names[:i] else f"{n}_{i + 1}" for i, n in enumerate(names)]
        while table in taken or not _VIEW_NEEDS.get(table, set()) <= set(names):
            table = f"dump_{table}"
        taken.add(table)
        types = {name: INT if name in _IDS else TEXT for name in names}
        with db.tables(batch=pa.schema(types).empty_table()):
            db.duckdb.execute(f"CREATE TABLE {quote_name(table)} AS FROM batch")
        counts[table] = 0
        for batch in read_batches(member, names, types):
            with db.tables(batch=batch):
                db.duckdb.execute(f"INSERT INTO {quote_name(table)} FROM batch")
            counts[table] += batch.num_rows
            for name in _EXPRESSION_IDS.intersection(names):
                referenced.append(batch[name].drop_null().unique().to_numpy())
        progress("other tables", done, len(members))
    return counts, np.concatenate(referenced)
