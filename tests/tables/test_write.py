import csv
import json
import zipfile

import pandas as pd
import polars as pl
import pytest
from python_calamine import CalamineWorkbook

import panlex_mwe as pm
from panlex_mwe import limits
from panlex_mwe.tables.output import Output
from tests.dumps import ODD_WORDS


def write(rows, path):
    Output(path, None, []).send(rows)


FORMULAS = ["=1+1", "+x", "-ly", "@a", "\t=1"]
TEXTS = [*ODD_WORDS, "two\nlines", "a\tb", "\x1b[31m", "-1.5", "007"]


def cells(path, delimiter):
    with path.open(newline="", encoding="utf-8") as file:
        return [row[0] for row in csv.reader(file, delimiter=delimiter)][1:]


READERS = {
    "tsv": lambda path: cells(path, "\t"),
    "txt": lambda path: pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False)[
        "text"
    ].to_list(),
    "jsonl": lambda path: [json.loads(line)["text"] for line in path.read_bytes().splitlines()],
    "parquet": lambda path: pl.read_parquet(path)["text"].to_list(),
    "xlsx": lambda path: [
        row[0]
        for row in CalamineWorkbook.from_path(path)
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()[1:]
    ],
}


@pytest.mark.parametrize("suffix", READERS)
def test_exact_formats(tmp_path, suffix):
    path = tmp_path / f"it's “out”.{suffix}"
    write(pl.DataFrame({"text": TEXTS + FORMULAS, "score": 1}), path)
    assert READERS[suffix](path) == TEXTS + FORMULAS
    assert list(tmp_path.iterdir()) == [path]


def test_csv_guards_formulas_and_nothing_else(tmp_path):
    write(pl.DataFrame({"text": TEXTS + FORMULAS, "=name": -1}), tmp_path / "out.csv")
    assert cells(tmp_path / "out.csv", ",") == TEXTS + [f"'{text}" for text in FORMULAS]
    assert (tmp_path / "out.csv").read_text().startswith("text,'=name\nnan,-1\n")


def test_a_workbook_holds_no_formula_or_link(tmp_path):
    write(pl.DataFrame({"text": [*FORMULAS, "https://example.org"]}), tmp_path / "out.xlsx")
    with zipfile.ZipFile(tmp_path / "out.xlsx") as book:
        sheet = book.read("xl/worksheets/sheet1.xml")
    assert b"<f>" not in sheet
    assert b"hyperlink" not in sheet


def test_what_a_sheet_cannot_hold_is_refused(tmp_path, monkeypatch):
    with pytest.raises(pm.DataError, match="too long"):
        write(pl.DataFrame({"text": ["x" * 40_000]}), tmp_path / "out.xlsx")
    monkeypatch.setattr(limits, "XLSX_ROWS", 2)
    with pytest.raises(pm.DataError, match="2 rows"):
        write(pl.DataFrame({"n": [1, 2, 3]}), tmp_path / "out.xlsx")
    assert not list(tmp_path.iterdir())
