import json
import sys
from datetime import date, datetime

import polars as pl
import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook
from rich.cells import cell_len

import panlex_mwe as pm
from tests.dumps import ODD_WORDS, tables, write_dump
from tests.faults import run


def test_a_look_up_imports_nothing_heavy(tiny_db):
    command = [sys.executable, "-X", "importtime", "-m", "panlex_mwe"]
    ran = run("translate", "tower", "--to", "de", "--db", tiny_db, command=command)
    imported = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert "Turm" in ran.stdout
    assert imported & {"duckdb", "polars", "scipy", "pandas", "pyarrow", "rich"} == {"duckdb"}


def test_the_database_comes_from_the_option_then_the_environment(cli, tiny_db, monkeypatch):
    cli("info").fails(1, "panlex-mwe ingest", "--demo")
    monkeypatch.setenv("PANLEX_DB", str(tiny_db))
    assert {"key": "dump", "value": "panlex-test-csv"} in cli("info").rows
    cli("info", "--db", "elsewhere").fails(1, "elsewhere")


def test_odd_paths(cli, tmp_path):
    folder = tmp_path / 'it\'s "ö" [1] 100% {x} a=b *'
    folder.mkdir()
    db, words = folder / "d'b é.duckdb", folder / "wö'rds.txt"
    words.write_text("tower\n")
    assert cli("ingest", write_dump(folder / "dump.zip"), "--db", db).status == 0
    for name in ("out.tsv", "out.parquet"):
        ran = cli("translate", "-i", words, "--to", "de", "--db", db, "-o", folder / name)
        assert ran.status == 0
        assert b"Turm" in (folder / name).read_bytes()


@pytest.mark.parametrize("format", ["tsv", "jsonl", "table"])
def test_odd_words_reach_the_output(cli, tiny_db, format):
    ran = cli("translate", *ODD_WORDS, "--to", "nan", "--db", tiny_db, "--format", format)
    if format == "table":
        found = [line.split()[2] for line in ran.out.splitlines()[2:]]
    else:
        rows = ran.rows if format == "tsv" else map(json.loads, ran.out.splitlines())
        found = [row["translation"] for row in rows]
    assert found == ODD_WORDS


def test_standard_input_and_unknown_texts(cli, tiny_db):
    ran = cli("translate", "-i", "-", "--to", "de", "--db", tiny_db, stdin="towr\n'; --\ntower\n")
    assert (ran.status, [row["translation"] for row in ran.rows]) == (0, ["Turm"])
    assert "'towr'" in ran.err


def test_a_spreadsheet_is_scored_with_its_other_columns_kept(cli, demo, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "in.xlsx") as book:
        rows = [["My list"], [], ["No", "Kompositum", "Score"], [1, "Red Tape", "=x"], [2, "zz qq"]]
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                (sheet.write_string if cell == "=x" else sheet.write)(number, column, cell)
    command = ["score", "--demo", "-i", tmp_path / "in.xlsx", "-o", tmp_path / "out.csv"]
    cli(*command).fails(1, "--column mwe=NAME", "Kompositum")
    assert "1 ok" in cli(*command, "--column", "mwe=Kompositum").err
    found = pl.read_csv(tmp_path / "out.csv")["mwe", "status", "No", "input_score"]
    assert found.rows() == [("Red Tape", "ok", 1, "'=x"), ("zz qq", "not_in_lexicon", 2, None)]


@pytest.mark.parametrize("command", [["score"], ["translate", "--to", "fin", "--top", "1"]])
@pytest.mark.parametrize("suffix", ["xlsx", "parquet"])
def test_other_columns_keep_their_types(cli, demo, tmp_path, command, suffix):
    mine = pl.DataFrame(
        {
            "mwe": ["red tape", "swimming pool"],
            "count": [12, None],
            "share": [1.0, 0.5],
            "code": ["007", "12"],
            "day": [date(2020, 1, 2), None],
            "time": [datetime(2020, 1, 2), datetime(2020, 1, 2, 12, 30)],
            "checked": [True, False],
        }
    )
    given, out = tmp_path / f"in.{suffix}", tmp_path / "out.xlsx"
    (mine.write_excel if suffix == "xlsx" else mine.write_parquet)(given)
    assert cli(*command, "--demo", "-i", given, "-o", out).status == 0
    sheet = CalamineWorkbook.from_path(out).get_sheet_by_index(0, load_merged_cells=False)
    assert [row[-6:] for row in sheet.to_python()[1:]] == [
        [12, 1, "007", date(2020, 1, 2), date(2020, 1, 2), True],
        ["", 0.5, "12", "", datetime(2020, 1, 2, 12, 30), False],
    ]


@pytest.mark.parametrize("command", [["translate"], ["score"], ["sql", "FROM input"]])
def test_output_never_replaces_the_database_or_the_input(cli, own_db, tmp_path, command):
    (words := tmp_path / "words.tsv").write_text("text\ntower\n")
    (tmp_path / "link.tsv").symlink_to(own_db)
    for target in (own_db, words, tmp_path / "link.tsv"):
        before = target.read_bytes()
        cli(*command, "--db", own_db, "-i", words, "-o", target).fails(2, target.name)
        assert target.read_bytes() == before


@pytest.mark.parametrize("command", ["translate", "score", "explain"])
def test_markup_and_control_characters_stay_text_on_the_screen(cli, build, command):
    typed = "[red]x[/red] <script>"
    meanings = [
        ("one", [f"eng:{typed}", "fra:abc \x1b[2J\x07"]),
        ("one", ["eng:<script>", "fra:abc"]),
    ]
    out = cli(command, typed, "--db", build(tables(meanings)).path, "--format", "table").out
    assert all(word in out for word in typed.split())
    assert not {"\x1b", "\x07"} & set(out)
    assert command == "score" or r"\x1b[2J\x07" in out


def test_explain_reads_in_80_columns_without_colour(cli, demo):
    out = cli("explain", "--demo", "apple juice", "--format", "table").out
    assert "[苹果]¹[汁]²" in out
    assert max(map(cell_len, out.splitlines())) <= 80
    kinds = {row["kind"] for row in cli("explain", "--demo", "apple juice").rows}
    assert kinds == {"score", "part", "paraphrase", "match", "feature", "definition"}


def test_an_empty_export_says_what_to_try(cli, tiny_db):
    assert "--pivot" in cli("export", "--from", "nan", "--to", "fra", "--db", tiny_db).err
    assert not cli("export", "--to", "fra", "--db", tiny_db).err


def test_the_score_table_shows_every_column_in_80(cli, demo):
    """`entry` is left out while it only repeats what was typed. If not, `languages` is."""
    out = cli("score", "--demo", "swimming pool", "qq zz", "--format", "table").out
    assert out.splitlines()[0].split() == pm.score(demo, []).drop("entry").columns
    out = cli("score", "--demo", "swimming pools", "--format", "table").out
    assert out.splitlines()[0].split() == pm.score(demo, []).drop("languages").columns
    assert "Not shown: the columns languages" in out


@pytest.mark.parametrize(
    "command",
    [
        ["translate"],
        ["translate", "a", "--to", "Klingonese"],
        ["translate", "a", "--top", "0"],
        ["translate", "a", "--format", "xml"],
        ["translate", "a", "-o", "out.docx"],
        ["translate", "a", "--demo"],
        ["export", "--to", "fra", "--license", "none"],
        ["score"],
        ["score", "a b", "--all"],
        ["score", "a b", "--method", "paper", "--alpha", "x"],
        ["score", "a b", "--format", "pairs"],
        ["evaluate", "demo", "--against", "chance"],
        ["evaluate", "demo", "--seed", "-1"],
        ["ingest"],
        ["ingest", "x.zip", "--memory", "lots"],
        ["ingest", "x.zip", "--registered-before", "June"],
        ["sql"],
        ["sql", " "],
    ],
    ids=" ".join,
)
def test_bad_usage_gets_one_line_and_status_2(cli, tiny_db, command):
    cli(*command, "--db", tiny_db).fails(2)


@pytest.mark.parametrize(
    "command",
    [
        ["score", "-i", "missing.csv"],
        ["score", "-i", "."],
        ["score", "\udcff b"],
        ["sql", "SELEKT 1"],
        ["sql", "SELECT error('late') FROM expr"],
        ["sql", "FROM translate('a', 'eng', 'Klingonese')"],
        ["evaluate", "nothing"],
        ["reproduce", "--gold-dir", "nothing"],
    ],
    ids=ascii,
)
def test_bad_data_gets_status_1(cli, tiny_db, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = cli(*command, "--db", tiny_db)
    assert (ran.status, ran.err.splitlines()[-1][:7]) == (1, "error: ")
