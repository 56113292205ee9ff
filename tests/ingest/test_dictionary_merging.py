import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import pytest

import panlex_mwe as pm
from panlex_mwe import limits
from panlex_mwe.ingest.dictionaries import wiktionary
from panlex_mwe.ingest.merging import ordering
from tests.dictionaries import (
    cit,
    entry,
    jsonl,
    lmf,
    meanings,
    query,
    scores,
    tei,
    tei_entry,
    written,
)
from tests.dumps import tables, write_dump

TOWER = entry(
    "tower",
    "en",
    "A tall building.",
    translations=[{"code": "de", "word": "Turm"}, {"code": "fi", "word": "torni"}],
)
TEI = tei(tei_entry("tower", cit("Turm")))
FILES = {
    "w.jsonl": jsonl(TOWER, entry("Turm", "de", "tower")),
    "eng-deu.tei": TEI,
    "net.xml": lmf("en", ("i1", "a building", "tower")),
}


def tarred(name, data):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:xz") as archive:
        for member, content in [("src/README", b"Read me."), (f"src/{name}", data)]:
            info = tarfile.TarInfo(member)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return packed.getvalue()


def zipped(name, data):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return packed.getvalue()


PACKINGS = {
    "": lambda _, data: data,
    ".gz": lambda _, data: gzip.compress(data),
    ".xz": lambda _, data: lzma.compress(data),
    ".bz2": lambda _, data: bz2.compress(data),
    ".zip": zipped,
    ".tar.xz": tarred,
}


@pytest.mark.parametrize("suffix", list(PACKINGS)[1:])
def test_packed_files_read_as_plain_ones(tmp_path, suffix):
    files = FILES | {"en-fr.txt": "tower tour\n", "mine.csv": "eng,swe\ntower,torn\n"}
    for name, text in files.items():
        written(tmp_path / "plain" / name, text)
        written(tmp_path / "packed" / (name + suffix), PACKINGS[suffix](name, text.encode()))
    for folder in ("plain", "packed"):
        summary = pm.ingest(db=tmp_path / f"{folder}.duckdb", add=tmp_path / folder)
        assert [name.removesuffix(":en") for name in summary["table"]] == sorted(files)
    assert meanings(tmp_path / "packed.duckdb") == meanings(tmp_path / "plain.duckdb")


@pytest.mark.parametrize("suffix", PACKINGS)
@pytest.mark.parametrize("name", FILES)
def test_a_cut_file_gives_one_line_and_changes_nothing(cli, own_db, tmp_path, name, suffix):
    written(tmp_path / "in/a.csv", "eng,fra\ntower,donjon\n")
    cut = PACKINGS[suffix](name, FILES[name].encode())[:-6]
    before = own_db.read_bytes()
    ran = cli(
        "ingest", "--add", written(tmp_path / "in" / (name + suffix), cut).parent, "--db", own_db
    )
    ran.fails(1, name, "cut short")
    assert own_db.read_bytes() == before


@pytest.mark.parametrize("bad", [b'{"word": "x", oops}', b'{"word": "\xff"}'])
def test_a_bad_line_is_named_in_any_chunk(cli, tmp_path, monkeypatch, bad):
    monkeypatch.setattr(wiktionary, "_CHUNK_BYTES", 1000)
    good = jsonl(TOWER).encode() * 30
    path = written(tmp_path / "w.jsonl", good + b"\n" + bad + b"\n" + good)
    cli("ingest", "--add", path, "--db", tmp_path / "db").fails(1, "w.jsonl, line 32")
    assert pm.ingest(db=tmp_path / "db", add=written(path, good))["loaded"].item() == 30
    assert len(meanings(tmp_path / "db")) == 30


@pytest.mark.parametrize(("text", "cause"), [("", "is empty"), ('[{"word": "x"}]', "each line")])
def test_a_file_of_no_known_format_is_refused(cli, tmp_path, text, cause):
    path = written(tmp_path / "w.json", text)
    cli("ingest", "--add", path, "--db", tmp_path / "db").fails(1, "w.json", cause)


def test_a_folder_names_what_it_skips(cli, tmp_path):
    folder = tmp_path / "data"
    written(folder / "freedict/freedict-eng-deu.src.tar.xz", tarred("eng-deu.tei", TEI.encode()))
    written(folder / "freedict/freedict-database.json", '[{"name": "eng-deu"}]')
    written(folder / "freedict/.freedict-eng-fra.src.tar.xz.partial/draft", "cut")
    written(folder / "later/eng-deu.tei", TEI)
    written(folder / "w.jsonl.gz.part", gzip.compress(b"{")[:-4])
    ran = cli("ingest", "--add", folder, "--db", folder / "db.duckdb")
    assert {(row["table"], row["skipped"]) for row in ran.rows} == {
        ("eng-deu.tei", ""),
        ("eng-deu.tei", "the same as eng-deu.tei"),
        ("freedict-database.json", "not a dictionary"),
        (".freedict-eng-fra.src.tar.xz.partial", "a partial download"),
        ("w.jsonl.gz.part", "a partial download"),
    }
    assert "README" in ran.err
    only_papers = written(tmp_path / "empty/README.md", "Nothing.").parent
    cli("ingest", "--add", only_papers, "--db", tmp_path / "db").fails(1, "holds no dictionary")


def test_the_schema_beside_a_freedict_dictionary_is_skipped(tmp_path):
    written(tmp_path / "in/eng-deu.tei", TEI)
    schema = tei("<schemaSpec/>", "A schema").encode()
    written(tmp_path / "in/schema.tar.xz", tarred("freedict-P5.xml", schema))
    pm.ingest(db=tmp_path / "db", add=tmp_path / "in")
    assert meanings(tmp_path / "db") == ["deu:Turm | eng:tower"]


@pytest.mark.parametrize(
    "text",
    [
        "```csv\neng,deu\ntower,Turm\n```\n",
        "~~~\neng\tdeu\ntower\tTurm\n~~~",
        "```\n| eng | deu |\n|:---|---:|\n| tower | Turm |\n```\n",
    ],
)
def test_markdown_around_a_table_is_not_loaded(tmp_path, text):
    pm.ingest(db=tmp_path / "db", add=written(tmp_path / "mine.csv", text))
    assert meanings(tmp_path / "db") == ["deu:Turm | eng:tower"]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("delimiter", [",", "\t"])
def test_an_export_may_have_lines_of_spaces_but_no_short_rows(cli, tmp_path, delimiter, end):
    lines = ["text,language,translation,score", "  ", "tower,deu-000,Turm,5", " \t ", " "]
    text = end.join(lines).replace(",", delimiter)
    pm.ingest(db=tmp_path / "db", add=written(tmp_path / "eng-deu.tsv", text))
    assert meanings(tmp_path / "db") == ["deu:Turm | eng:tower"]
    cut = written(tmp_path / "eng-deu.tsv", f"{text}{end}dog{delimiter}de")
    cli("ingest", "--add", cut, "--db", tmp_path / "db").fails(1, "eng-deu.tsv", "6")


def test_a_database_without_a_dump_is_a_whole_one(cli, tmp_path):
    db = tmp_path / "db.duckdb"
    words = {"ivory tower": "Elfenbeinturm", "ivory": "Elfenbein"}
    more = [entry(en, "en", translations=[{"code": "de", "word": de}]) for en, de in words.items()]
    files = [
        written(tmp_path / "w.jsonl", jsonl(TOWER, *more)),
        written(tmp_path / "eng-deu.tei", TEI),
    ]
    pm.ingest(db=db, add=files)
    assert scores(db, "Tower", "German", source="en") == {"Turm": 10}
    assert scores(db, "tower", "de", license="gp") == {"Turm": 5}
    with pm.Lexicon(db) as lexicon:
        assert dict(lexicon.info().rows())["license"] == "CC BY-SA 4.0 (1); GPL (1)"
        assert sorted(lexicon.languages()["english_name"]) == ["English", "Finnish", "German"]
        assert pm.score(lexicon, "ivory tower")["status"].item() == "ok"
    cli("export", "--to", "fi", "--db", db, "--credits", tmp_path / "credits.tsv")
    assert "Wiktionary contributors" in (tmp_path / "credits.tsv").read_text()


def test_languages_are_chosen_without_a_dump(tmp_path):
    path = written(tmp_path / "w.jsonl", jsonl(TOWER, entry("башня", "ru", "tower, keep")))
    summary = pm.ingest(db=tmp_path / "db", add=path, languages="en,Finnish")
    assert summary.row(0)[1:] == (2, 1, 1, 0, "eng-000, fin-000", "words in other languages: 2")
    assert meanings(tmp_path / "db") == ["eng:tower | fin:torni | eng=A tall building."]
    with pytest.raises(pm.LanguageError, match="Finish"):
        pm.ingest(db=tmp_path / "db", add=path, languages="Finish")


@pytest.mark.parametrize(
    "files",
    [
        {"a.jsonl": jsonl(TOWER), "b.jsonl": jsonl(entry("Turm", "de", "tower"))},
        {"a.jsonl": jsonl(TOWER), "eng-deu.tei": TEI.replace("A FreeDict", "FreeDict+WikDict")},
        {"eng-deu.tei": TEI, "deu-eng.tei": tei(tei_entry("Turm", cit("tower")))},
        {"en-de.txt": "tower Turm\n", "de-en.0-5000.txt": "Turm tower\n"},
    ],
)
def test_copies_count_once(tmp_path, files):
    found = []
    for name, text in files.items():
        pm.ingest(db=tmp_path / "db", add=written(tmp_path / name, text))
        found.append(scores(tmp_path / "db", "tower", "deu"))
    assert found[0] == found[1] != {}
    assert len(query(tmp_path / "db", "FROM sources")) == 2


@pytest.mark.parametrize(("url", "score"), [("https://en.wiktionary.org/", 5), ("other", 6)])
def test_a_dumps_copy_shares_its_group_even_after_force(tmp_path, url, score):
    content = tables([("one", ["eng:tower", "deu:Turm"])])
    header, *sources = content["source"]
    content["source"] = [[*header, "url"], *([*source, url] for source in sources)]
    for source in content["source"][1:]:
        source[header.index("quality")] = 1
    pm.ingest(db=tmp_path / "db", add=written(tmp_path / "w.jsonl", jsonl(TOWER)))
    before = meanings(tmp_path / "db")
    pm.ingest(write_dump(tmp_path / "d.zip", content), tmp_path / "db", force=True)
    assert scores(tmp_path / "db", "tower", "deu") == {"Turm": score}
    assert meanings(tmp_path / "db") == before


def test_large_additions_leave_the_tables_in_order(own_db, tmp_path, monkeypatch):
    monkeypatch.setattr(ordering, "UNSORTED_DENOTATIONS", 6)
    monkeypatch.setattr(limits, "MEANING_SIZE", 2)
    orders = {"expr": "langvar, key, node", "sense": "node, meaning", "denotation": "meaning, id"}

    def in_order():
        return all(
            query(own_db, f"FROM {table}") == query(own_db, f"FROM {table} ORDER BY {order}")
            for table, order in orders.items()
        )

    dump = query(own_db, "FROM denotations ORDER BY id")
    pm.ingest(db=own_db, add=written(tmp_path / "w.jsonl", jsonl(TOWER)))
    assert not in_order()
    pm.ingest(db=own_db, add=written(tmp_path / "en-ru.txt", "keep за́мок\ncastle замок\n"))
    assert in_order()
    assert query(own_db, "FROM denotations WHERE id >= 0 ORDER BY id") == dump
    assert scores(own_db, "keep", "rus") == {"замок": 3}
    miscounted = "FROM expr AS e WHERE meanings <> (SELECT count(*) FROM sense WHERE node = e.node)"
    assert query(own_db, miscounted) == []
    assert len(query(own_db, "FROM crowded")) == 1
    pm.ingest(db=own_db, add=written(tmp_path / "w.jsonl", jsonl(entry("Turm", "de", "tower"))))
    assert query(own_db, "FROM crowded") == query(own_db, "FROM gloss WHERE id < 0") == []
