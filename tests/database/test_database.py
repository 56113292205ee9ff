import gzip
import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

import panlex_mwe as pm
from panlex_mwe.database.format import FORMAT_VERSION
from tests.dumps import MEANINGS, split

FIXTURES = Path(__file__).parents[1] / "fixtures"
SCHEMA = """
    SELECT table_name, column_name, data_type
    FROM duckdb_columns() JOIN duckdb_tables() USING (table_name, database_name)
    WHERE database_name = 'lexicon' ORDER BY table_name, column_index"""


def released(version, folder):
    """A database as that format's first release wrote it. These files are never made again."""
    path = folder / "released.duckdb"
    path.write_bytes(gzip.decompress((FIXTURES / f"format-{version}.duckdb.gz").read_bytes()))
    return path


def test_format_1_opens_whole_and_can_be_extended(tmp_path, tiny):
    path = released(1, tmp_path)
    (tmp_path / "mine.csv").write_text("eng,fra\ntower,tour\n")
    with pm.Lexicon(path) as lexicon:
        words = sorted(
            {text for _, each in MEANINGS for uid, text in map(split, each) if uid == "eng-000"}
        )
        assert lexicon.translate(words, pivot="always").equals(
            tiny.translate(words, pivot="always")
        )
        assert pm.score(lexicon, "ivory tower")["status"].item() == "ok"
    pm.ingest(db=path, add=tmp_path / "mine.csv")
    with pm.Lexicon(path) as lexicon:
        assert lexicon.translate("tower", target="fr")["score"].to_list() == [12]


@pytest.mark.parametrize("usable_cache", [True, False])
def test_format_1_is_read_without_being_changed(tmp_path, monkeypatch, usable_cache):
    path = released(1, tmp_path)
    if not usable_cache:
        monkeypatch.setenv("XDG_CACHE_HOME", str(path))
    before = path.read_bytes()
    for _ in range(2):
        with pm.Lexicon(path) as lexicon:
            assert lexicon.translate("CAFE", target="fr")["entry"].to_list() == ["café"]
            assert lexicon.sql("FROM translate('CAFE', 'en', 'fr')")["entry"].to_list() == ["café"]
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_upgrade_keeps_everything_and_renews_the_stored_macros(cli, tmp_path, tiny):
    path = released(1, tmp_path)
    views = [
        "languages",
        "sources",
        "expressions",
        "denotations",
        "translations",
        "rejected",
        "mine",
    ]
    with duckdb.connect(path) as db:
        db.execute("CREATE TABLE notes AS SELECT 'kept' AS note; CREATE VIEW mine AS FROM notes")
        before = [db.sql(f"FROM {view} ORDER BY ALL").fetchall() for view in views]
        (fingerprint,) = db.execute("SELECT value FROM meta WHERE key = 'fingerprint'").fetchone()
    assert "was upgraded" in cli("upgrade", "--db", path).err
    assert "already" in cli("upgrade", "--db", path).err
    with duckdb.connect(path) as db:
        assert [db.sql(f"FROM {view} ORDER BY ALL").fetchall() for view in views] == before
        assert db.sql("SELECT entry FROM translate('CAFE', 'en', 'fr')").fetchall() == [("café",)]
        db.execute("DROP TABLE notes")
    with pm.Lexicon(path) as lexicon:
        assert (lexicon.fingerprint, lexicon.sql(SCHEMA).rows()) == (
            fingerprint,
            tiny.sql(SCHEMA).rows(),
        )


def test_the_schema_changes_only_with_its_version(tmp_path, tiny):
    with pm.Lexicon(released(FORMAT_VERSION, tmp_path)) as old:
        assert tiny.sql(SCHEMA).rows() == old.sql(SCHEMA).rows()


def test_stored_keys_never_change(tiny):
    texts = ["Ivory_Tower", "tour d’ivoire.", "ΟΔΌΣ", "كِتَاب", "за́мок", "电脑", "Müller", "ｶﾞｽ"]
    reduced = ["ivorytower", "tourdivoire", "οδοσ", "کتاب", "замок", "电脑", "muller", "カス"]
    keys = [int.from_bytes(hashlib.md5(text.encode()).digest()[:3], "little") for text in reduced]
    assert tiny.sql("SELECT spelling_key(unnest(?)) AS key", [texts])["key"].to_list() == keys


def test_the_keys_short_cuts_agree_with_its_long_way(tiny):
    """A full-width letter sends a text the long way, and is then the same as the plain letter."""
    differing = """
        SELECT letter FROM (
            SELECT nfc_normalize('l' || chr(range::INTEGER) || 'l') AS letter
            FROM range(32, 131072) WHERE range NOT BETWEEN 55296 AND 57343
        )
        WHERE NOT regexp_matches(letter, '[\\x{400}-\\x{4FF}]')
            AND spelling_key(letter || 'z') <> spelling_key(letter || 'ｚ')"""
    assert tiny.sql(differing)["letter"].to_list() == []


def test_stored_sql_needs_no_package(tiny_db, tmp_path):
    script = (
        "import duckdb, sys; db = duckdb.connect(sys.argv[1], read_only=True);"
        "print(db.sql(\"SELECT translation FROM translate('tower', 'English', 'de')\").fetchall(),"
        "'panlex_mwe' in sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, tiny_db], capture_output=True, text=True, cwd=tmp_path
    )
    assert done.stdout == "[('Turm',)] False\n"


def test_a_macro_takes_its_text_from_a_column(tiny):
    query = """
        SELECT t.translation
        FROM (VALUES ('tower', 'eng', 'deu'), ('tour', 'fra', 'epo')) AS w(text, source, target),
            translate(w.text, w.source, w.target) AS t ORDER BY ALL"""
    assert tiny.sql(query)["translation"].to_list() == ["Turm", "turo"]


def test_an_older_databases_stored_sql_is_never_run(own_db):
    with duckdb.connect(own_db) as db:
        db.execute(
            "CREATE OR REPLACE MACRO spelling_key(x) AS error('stale');"
            "CREATE OR REPLACE VIEW languages AS SELECT 1"
        )
    with pm.Lexicon(own_db) as lexicon:
        assert (
            len(lexicon.translate("tower"))
            == len(lexicon.sql("FROM translate('tower', 'en', 'all')")) + 1
        )
        assert "uid" in lexicon.sql("FROM languages").columns


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM expr",
        "DROP TABLE expr",
        "CREATE TABLE mine AS SELECT 1",
        "COPY (SELECT 1) TO '{db}'",
        "EXPLAIN ANALYZE COPY (SELECT 1) TO '{db}'",
        "USE memory; DETACH lexicon; ATTACH '{db}' AS w; DELETE FROM w.expr",
        "SELEC 1",
    ],
)
def test_sql_cannot_change_the_database(cli, own_db, query):
    before = own_db.read_bytes()
    cli("sql", query.format(db=own_db), "--db", own_db).fails(1)
    assert own_db.read_bytes() == before


def test_sql_installs_nothing_unasked(tiny):
    assert tiny.sql("SELECT current_setting('autoinstall_known_extensions')").item() is False


def test_files_that_are_not_ours(cli, own_db, tmp_path):
    (tmp_path / "text.csv").write_text("a,b\n")
    (tmp_path / "mine.csv").write_text("eng,fra\na,b\n")
    duckdb.connect(tmp_path / "other.duckdb").close()
    for name in ("text.csv", "other.duckdb"):
        cli("info", "--db", tmp_path / name).fails(1, name, "not a panlex-mwe database")
        cli("ingest", "--add", tmp_path / "mine.csv", "--db", tmp_path / name).fails(
            1, "not a panlex-mwe"
        )
    cut = shutil.copy(own_db, tmp_path / "cut.duckdb")
    cut.write_bytes(own_db.read_bytes()[:20000])
    cli("translate", "tower", "--db", cut).fails(1)
    with duckdb.connect(own_db) as db:
        db.execute("UPDATE meta SET value = '99' WHERE key = 'panlex_mwe_format'")
    cli("info", "--db", own_db).fails(1, "newer release")
