"""PanLex Lite, against the same content as a CSV dump and against NLTK."""

import shutil
import sqlite3
from contextlib import closing

import pyarrow as pa
import pytest

from benchmarks.peers import import_into_sqlite, nltk_reader
from panlex_mwe.errors import DataError
from panlex_mwe.ingest.demo import DEMO_DUMP
from panlex_mwe.ingest.formats import sqlite_file
from tests.dumps import MEANINGS, SOURCES, tables

CONTENT = tables(
    [*MEANINGS, ("unrated", ["eng:ivory tower", "fra:tour", "fra:12"])],
    SOURCES | {"unrated": (None, None, "cc", None)},
)
WORDS = [word[4:] for _, words in MEANINGS for word in words if word.startswith("eng:")]

_VARIETIES = """
    SELECT v.id, printf('%s-%03d', lang_code, var_code), lang_code, txt
    FROM csv_langvar AS v LEFT JOIN csv_expr AS e ON name_expr = e.id"""
_DENOTATIONS = """
    SELECT meaning, source, grp, quality, expr FROM csv_denotation
    JOIN csv_meaning AS m ON meaning = m.id JOIN csv_source AS s ON source = s.id"""
SCHEMAS = {
    "new": f"""
        CREATE TABLE langvar (id, uid, lang_code, name_expr_txt); INSERT INTO langvar {_VARIETIES};
        CREATE TABLE source AS SELECT * FROM csv_source;
        CREATE TABLE expr AS SELECT id, langvar, txt FROM csv_expr;
        CREATE TABLE denotationx AS {_DENOTATIONS};
        CREATE VIEW lv (lv, uid, lc, tt) AS SELECT * FROM langvar;
        CREATE VIEW ex (ex, lv, tt) AS SELECT * FROM expr;
        CREATE VIEW dnx (mn, ap, ui, uq, ex) AS SELECT * FROM denotationx;""",
    "old": f"""
        CREATE TABLE lv (lv, uid, lc, tt); INSERT INTO lv {_VARIETIES};
        CREATE TABLE ex AS SELECT id AS ex, langvar AS lv, txt AS tt FROM csv_expr;
        CREATE TABLE dnx (mn, ap, ui, uq, ex); INSERT INTO dnx {_DENOTATIONS};""",
}


def write_lite(folder, age="new", change=""):
    folder.mkdir()
    with closing(sqlite3.connect(folder / "db.sqlite")) as db:
        for name, (header, *rows) in CONTENT.items():
            db.execute(f"CREATE TEMP TABLE csv_{name} ({', '.join(header)})")
            db.executemany(f"INSERT INTO csv_{name} VALUES ({', '.join('?' * len(header))})", rows)
        db.executescript(SCHEMAS[age] + change)
    return folder / "db.sqlite"


@pytest.mark.parametrize("age", SCHEMAS)
def test_it_gives_the_scores_and_names_of_its_dump(build, tmp_path, age):
    lite, dump = build(dump=write_lite(tmp_path / "lite", age)), build(CONTENT)
    expected = dump.translate(WORDS, target="all", pivot="always")
    assert set(expected["distance"]) == {1, 2}
    assert lite.translate(WORDS, target="all", pivot="always").equals(expected)
    assert lite.languages().equals(dump.languages())
    assert lite.summary.equals(dump.summary)
    assert dict(lite.info().rows())["layout"] == "PanLex Lite"


def test_newer_files_keep_their_sources(build, tmp_path):
    options = {"registered_before": "2013-06-01", "languages": "English,français"}
    lite, dump = build(dump=write_lite(tmp_path / "lite"), **options), build(CONTENT, **options)
    assert lite.sources().equals(dump.sources())
    assert lite.translate(WORDS).equals(dump.translate(WORDS))


def test_it_translates_as_nltk_does(build, demo, tmp_path):
    import_into_sqlite(DEMO_DUMP, tmp_path)
    reader, lite = nltk_reader(tmp_path), build(dump=tmp_path / "db.sqlite")
    english = demo.sql("SELECT text FROM expressions WHERE language = 'eng-000' ORDER BY text")
    words = english["text"].gather_every(len(english) // 300).to_list()
    theirs = {(w, *row) for w in words for row in reader.translations("eng-000", w, "jpn-000")}
    ours = lite.translate(words, target="jpn", pivot="never", exact=True)
    assert len(theirs) > 100
    assert set(ours["text", "translation", "score"].rows()) == theirs


def test_a_file_its_folder_and_its_zip_are_one_dump_and_stay_as_they_were(build, tmp_path):
    file = write_lite(tmp_path / "panlex lite #1?", change="PRAGMA journal_mode = WAL;")
    before = file.read_bytes(), file.parent.stat().st_mtime_ns
    zipped = shutil.make_archive(tmp_path / "zipped", "zip", tmp_path, file.parent.name)
    renamed = shutil.copy(file, tmp_path / "panlex.db")
    paths = (file, file.parent, zipped, renamed)
    assert len({build(dump=path).fingerprint for path in paths}) == 1
    assert (file.read_bytes(), file.parent.stat().st_mtime_ns) == before


def refused(cli, file, *words):
    db = file.parents[1] / "old.duckdb"
    db.write_text("earlier")
    cli("ingest", file, "--db", db, "--force").fails(1, "db.sqlite", *words)
    assert db.read_text() == "earlier"
    assert set(db.parent.iterdir()) == {db, file.parent}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("DROP TABLE dnx;", ["not PanLex Lite"]),
        ("DROP TABLE ex;", ["no table ex"]),
        ("ALTER TABLE dnx DROP COLUMN uq;", ["dnx", "'uq'"]),
        ("UPDATE dnx SET uq = 'high' WHERE rowid = 9;", ["dnx", "high"]),
        ("UPDATE dnx SET uq = 1.5 WHERE rowid = 9;", ["dnx", "1.5"]),
        ("UPDATE dnx SET mn = NULL WHERE rowid = 9;", ["dnx", "has no"]),
        ("UPDATE dnx SET uq = 1 WHERE rowid = 9;", ["sources", "more than once"]),
        ("UPDATE ex SET tt = CAST(x'ff' AS TEXT) WHERE rowid = 9;", ["table ex", "UTF"]),
        ("UPDATE ex SET tt = NULL WHERE rowid = 9;", ["ex: row 9 has no txt"]),
        ("UPDATE lv SET uid = 'French' WHERE rowid = 2;", ["lv: row 2 has no var_code"]),
    ],
)
def test_a_malformed_table(cli, tmp_path, change, words):
    refused(cli, write_lite(tmp_path / "lite", "old", change), *words)


@pytest.mark.parametrize(
    ("length", "word"),
    [(0, "not an SQLite"), (50, "cut off"), (-9, "cut off"), (-4096, "malformed")],
)
def test_a_cut_file(cli, tmp_path, length, word):
    file = write_lite(tmp_path / "lite")
    file.write_bytes(file.read_bytes()[:length])
    refused(cli, file, word)


@pytest.mark.parametrize("batch_rows", [100, 100_000])
def test_a_damaged_page_in_the_middle_of_a_table(cli, tmp_path, monkeypatch, batch_rows):
    monkeypatch.setattr(sqlite_file, "_BATCH_ROWS", batch_rows)
    file = write_lite(tmp_path / "lite", "old", "INSERT INTO dnx SELECT a.* FROM dnx a, dnx b;")
    content = file.read_bytes()
    file.write_bytes(content[:-8192] + b"\xff" * 4096 + content[-4096:])
    refused(cli, file, "dnx", "malformed")
    with pytest.raises(DataError, match="malformed"):
        opened = sqlite_file.SqliteFile(file, "db.sqlite")
        list(opened.read("SELECT mn FROM dnx", pa.schema({"mn": pa.int32()}), "dnx"))


def test_changes_that_are_still_in_the_journal(cli, tmp_path):
    file = write_lite(tmp_path / "lite", change="PRAGMA journal_mode = WAL;")
    with closing(sqlite3.connect(file)) as writer:
        writer.executescript("DELETE FROM denotationx WHERE meaning = 1")
        refused(cli, file, "db.sqlite-wal")
