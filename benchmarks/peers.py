"""What a capable user would write without panlex-mwe: SQLite, NLTK, pandas and difflib."""

import csv
import sqlite3
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from difflib import SequenceMatcher
from functools import cache
from operator import itemgetter
from pathlib import Path
from typing import Any

TABLES = {
    "langvar": ["id", "lang_code", "var_code"],
    "source": ["id", "quality", "grp"],
    "expr": ["id", "langvar", "txt"],
    "meaning": ["id", "source"],
    "denotation": ["meaning", "expr"],
}

_CREATE = """
PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -2000000;
PRAGMA threads = 4;
CREATE TABLE langvar (id INTEGER PRIMARY KEY, lang_code TEXT, var_code INTEGER);
CREATE TABLE source (id INTEGER PRIMARY KEY, quality INTEGER, grp INTEGER);
CREATE TABLE expr (ex INTEGER PRIMARY KEY, lv INTEGER, tt TEXT);
CREATE TABLE meaning (id INTEGER PRIMARY KEY, source INTEGER);
CREATE TABLE denotation (meaning INTEGER, expr INTEGER);
"""
# PanLex Lite's tables, which NLTK reads, with an index for each of its joins.
_INDEX = """
CREATE TABLE lv AS SELECT id AS lv, printf('%s-%03d', lang_code, var_code) AS uid FROM langvar;
ALTER TABLE expr RENAME TO ex;
CREATE TABLE dnx AS
    SELECT d.meaning AS mn, s.id AS ap, s.grp AS ui, s.quality AS uq, d.expr AS ex
    FROM denotation AS d JOIN meaning AS m ON d.meaning = m.id JOIN source AS s ON m.source = s.id;
DROP TABLE denotation;
CREATE INDEX ex_tt ON ex (tt, lv);
CREATE INDEX dnx_ex ON dnx (ex);
CREATE INDEX dnx_mn ON dnx (mn);
"""


@contextmanager
def unzipped(dump: Path, folder: Path) -> Iterator[dict[str, Path]]:
    with tempfile.TemporaryDirectory(dir=folder) as scratch, zipfile.ZipFile(dump) as archive:
        members = [name for name in archive.namelist() if Path(name).stem in TABLES]
        yield {Path(name).stem: Path(archive.extract(name, scratch)) for name in members}


def unzip_and_parse(dump: Path, folder: Path) -> int:
    """The floor: every field is read once, and nothing is kept."""
    import duckdb

    with unzipped(dump, folder) as files:
        query = "SELECT count(*), count(COLUMNS(*)) FROM read_csv(?, quote = '\"', escape = '\"')"
        rows = {t: duckdb.execute(query, [str(path)]).fetchall()[0][0] for t, path in files.items()}
    return int(rows["denotation"])


def import_into_sqlite(dump: Path, folder: Path) -> int:
    draft = folder / "draft.sqlite"
    draft.unlink(missing_ok=True)
    with unzipped(dump, folder) as files, closing(sqlite3.connect(draft)) as db:
        db.executescript(_CREATE)
        for table, columns in TABLES.items():
            with files[table].open(encoding="utf-8", newline="") as file:
                rows = csv.reader(file)
                wanted = itemgetter(*map(next(rows).index, columns))
                marks = ", ".join("?" * len(columns))
                db.executemany(f"INSERT INTO {table} VALUES ({marks})", map(wanted, rows))
        db.executescript(_INDEX)
        (count,) = db.execute("SELECT max(rowid) FROM dnx").fetchone()
    draft.replace(folder / "db.sqlite")
    return int(count)


def nltk_reader(folder: Path) -> Any:
    import nltk
    from nltk.corpus.reader.panlex_lite import PanLexLiteCorpusReader

    nltk.data.path.append(str(folder.resolve()))
    return PanLexLiteCorpusReader(str(folder.resolve()))


def lcs_scores(reader: Any, expressions: list[str], targets: list[str]) -> list[float]:
    """The paper's method on two-word expressions: LCS, direct translations, the mean."""

    @cache
    def translations(text: str, target: str) -> set[str]:
        return {found.lower() for found, _ in reader.translations("eng-000", text, target)}

    def share(a: str, b: str) -> float:
        matcher = SequenceMatcher(None, a, b, autojunk=False)
        return matcher.find_longest_match().size / min(len(a), len(b))

    def fit(mwe: str, word: str, target: str) -> float:
        pairs = ((a, b) for a in translations(mwe, target) for b in translations(word, target))
        return max((share(a, b) for a, b in pairs), default=0.5)

    return [
        sum(
            weight * fit(mwe, word, target) / len(targets)
            for weight, word in zip((0.7, 0.3), mwe.split(), strict=True)
            for target in targets
        )
        for mwe in expressions
    ]


def load_with_pandas(dump: Path, folder: Path) -> dict[str, Any]:
    import pandas as pd

    with unzipped(dump, folder) as files:
        return {
            table: pd.read_csv(files[table], usecols=columns, keep_default_na=False)
            for table, columns in TABLES.items()
        }


def export_with_pandas(tables: dict[str, Any], source: str, target: str, output: Path) -> None:
    def side(code: str) -> Any:
        varieties, words = tables["langvar"], tables["expr"]
        (langvar,) = varieties.query("lang_code == @code and var_code == 0")["id"]
        words = words[words["langvar"] == langvar].rename(columns={"id": "expr"})
        return tables["denotation"].merge(words[["expr", "txt"]], on="expr")

    pairs = side(source).merge(side(target), on="meaning")
    pairs = pairs.merge(tables["meaning"].rename(columns={"id": "meaning"}), on="meaning")
    pairs = pairs.merge(tables["source"].rename(columns={"id": "source"}), on="source")
    best = pairs.groupby(["txt_x", "txt_y", "grp"])["quality"].max()
    best.groupby(level=[0, 1]).sum().rename("score").to_csv(output, sep="\t")
