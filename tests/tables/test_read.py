import csv
import io

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

import panlex_mwe as pm
from panlex_mwe.tables.read import TableOptions, read_table

ROWS = [("ivory tower", 0.5), ("wait, what", 4.25), ("null", 1.0), ("NA", 2.0), ("nan", 3.0)]
CLEAN = 'mwe,score\nivory tower,0.5\n"wait, what",4.25\nnull,1\nNA,2\nnan,3\n'
TSV = "mwe\tscore\nivory tower\t0.5\nwait, what\t4.25\nnull\t1\nNA\t2\nnan\t3\n"
SEMICOLONS = TSV.replace("\t", ";").replace(".", ",")


def read(tmp_path, content, name="t.csv", **options):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_table(path, "mwe", TableOptions(**options))


def rated(table):
    return list(zip(table.frame["mwe"], table.numbers("score"), strict=True))


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        TSV,
        SEMICOLONS,
        "\ufeff" + CLEAN,
        "sep=;\r\n" + SEMICOLONS,
        CLEAN.translate(str.maketrans("0123456789", "０１２３４５６７８９")),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n,\n"),
        CLEAN.rstrip(),
        "My ratings, March\n\n" + CLEAN,
        "Expressions\n" + TSV,
        "Ratings;\n" + SEMICOLONS,
        CLEAN.replace("mwe,score", " MWE , Score "),
        CLEAN.replace("mwe", "Expression"),
        CLEAN.replace("\n", ",extra\n"),
        CLEAN.replace("\n", ",,\n"),
    ],
)
def test_tables_as_people_save_them(tmp_path, content):
    assert rated(read(tmp_path, content)) == ROWS


@pytest.mark.parametrize(
    "top", ["", "\ufeff", "mwe\n", "Expressions\r\n", "My list\n\nMWE\n", "My list\nmwe\n"]
)
@pytest.mark.parametrize("comma", ["wait, what", '"wait, what"'])
def test_one_expression_a_line(tmp_path, top, comma):
    table = read(tmp_path, f"{top}ivory tower\n{comma}\n\nnull\nNA\nnan\nnull\n")
    assert table.frame["mwe"].to_list() == [*(mwe for mwe, _ in ROWS), "null"]


@pytest.mark.parametrize(
    "words", [["word", "text", "dog"], ["dog", "term"], ["wait, what"], ['k"is', '"tis']]
)
def test_entries_that_look_like_something_else(tmp_path, words):
    assert read(tmp_path, "\n".join(words)).frame["mwe"].to_list() == words


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number + 1, 1, row)
    return path


def test_workbooks(tmp_path):
    rows = [["A title"], [], ["MWE", "score"], *ROWS]
    table = read_table(workbook(tmp_path / "a.xlsx", one=rows, empty=[]), "mwe")
    assert (rated(table), table.frame.columns, table.lines[0]) == (ROWS, ["mwe", "score"], 5)
    two = workbook(tmp_path / "b.xlsx", notes=[["hello"]], data=rows)
    assert rated(read_table(two, "mwe", TableOptions(sheet="data"))) == ROWS
    with pytest.raises(pm.DataError, match="--sheet"):
        read_table(two, "mwe")


def test_a_named_column_and_one_that_clashes(tmp_path):
    table = read(tmp_path, "mwe;Kompositum;x;X\n1;Schulbuch;a;b\n", columns={"mwe": "kompositum"})
    assert table.frame.to_dicts() == [
        {"input_mwe": "1", "mwe": "Schulbuch", "x": "a", "input_X": "b"}
    ]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_other_encodings_are_never_garbled(tmp_path, encoding):
    content = "mwe\ncafé noir\n".encode(encoding)
    with pytest.raises(pm.DataError, match="--encoding"):
        read(tmp_path, content)
    assert read(tmp_path, content, encoding=encoding).frame["mwe"].to_list() == ["café noir"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("mwe,score\na b,1\nwait, what,2\n", "t.csv, line 3: 3 cells under 2"),
        ("Kompositum;Wert\nSchulbuch;1\n", "line 1.*--column mwe="),
        ("ivory tower\t1\nred tape\t2\n", "line 1.*add a header"),
        ('mwe,score\n"open,1\nred tape,2\n', "line 2: a quote"),
        ("mwe,score,Score\na b,1,2\n", "two columns are called 'score'"),
        ("mwe\n" + "x" * 501, "line 2.*limit of 500"),
        ("mwe,note\na b," + "x" * 1_000_001, "line 2.*limit of 1,000,000"),
    ],
    ids=range(7),
)
def test_what_is_ambiguous_or_too_large_is_named(tmp_path, content, message):
    with pytest.raises(pm.DataError, match=message):
        read(tmp_path, content)


def test_a_file_that_is_no_workbook(tmp_path):
    with pytest.raises(pm.DataError, match=r"t\.xlsx"):
        read(tmp_path, CLEAN, "t.xlsx")


CELLS = st.text("ab é,;\t\"'\n|=", min_size=1, max_size=8).filter(lambda cell: cell == cell.strip())


@given(
    st.lists(st.tuples(CELLS, CELLS), min_size=1),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n"]),
    st.booleans(),
)
def test_whatever_csv_writes_is_read_back(tmp_path, rows, delimiter, newline, bom):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=newline).writerows(
        [("note", "mwe"), *rows]
    )
    assert read(tmp_path, "\ufeff" * bom + text.getvalue()).frame.rows() == rows


@given(st.binary(max_size=60) | st.text('mwe,;\t"\n\r x', max_size=40).map(str.encode))
def test_any_bytes_are_read_or_refused(tmp_path, content):
    try:
        table = read(tmp_path, content)
    except pm.DataError as error:
        assert "t.csv" in str(error)
    else:
        assert len(table.frame) == len(table.lines)
