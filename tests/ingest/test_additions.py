import gzip
from pathlib import Path

import duckdb
import pytest

import panlex_mwe as pm
from tests.dumps import tables, write_dump


def pairs(path, text, target, source="eng"):
    with pm.Lexicon(path) as lexicon:
        return lexicon.translate(text, source, target)["translation", "score", "distance"].rows()


def written(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def test_a_dictionary_is_one_more_source(own_db, tiny, tmp_path):
    mine = written(
        tmp_path / "mine.csv",
        "My words\n\nid,English,fr,Welsh,notes\n1,tower,tour,tŵr,x\n2,nan,,None,\n",
    )
    summary = pm.ingest(db=own_db, add=mine)
    assert summary.rows() == [("mine.csv", 2, 2, 0, 0, "cym-000, eng-000, fra-000", None)]
    assert pairs(own_db, "tower", "fra") == [("tour", 12, 1)]
    assert pairs(own_db, "nan", "cym") == [("None", 5, 1)]
    assert pairs(own_db, "Turm", "cy", source="de") == [("tŵr", 12, 2)]
    with pm.Lexicon(own_db) as lexicon:
        assert lexicon.fingerprint != tiny.fingerprint
        assert "ind-000" not in lexicon.languages()["uid"]


def test_adding_again_replaces_and_other_files_stay(own_db, tmp_path):
    first = written(tmp_path / "a/mine.tsv", "eng\tfra\ntower\tdonjon\n")
    pm.ingest(
        db=own_db, add=[first, written(tmp_path / "b/mine.tsv", "eng\tfra\ntower\tbeffroi\n")]
    )
    pm.ingest(db=own_db, add=written(first, "eng\tfra\ntower\tbeffroi\nspire\tflèche\n"))
    assert pairs(own_db, "tower", "fra") == [("beffroi", 10, 1), ("tour", 7, 1)]
    pm.ingest(db=own_db, add=first.rename(tmp_path / "mine.tsv"))
    assert pairs(own_db, "spire", "fra") == [("flèche", 5, 1)]
    with pm.Lexicon(own_db) as lexicon:
        assert lexicon.sql("FROM expressions WHERE text = 'donjon'").is_empty()


def test_alone_or_with_a_dump(tmp_path):
    mine = written(tmp_path / "mine.csv", "eng;zh;zh\ntower;塔;楼\n")
    pm.ingest(db=tmp_path / "alone.duckdb", add=mine)
    assert sorted(pairs(tmp_path / "alone.duckdb", "tower", "Mandarin")) == [
        ("塔", 5, 1),
        ("楼", 5, 1),
    ]
    pm.ingest(write_dump(tmp_path / "d.zip"), tmp_path / "both.duckdb", add=mine)
    assert len(pairs(tmp_path / "both.duckdb", "tower", "cmn,fra")) == 3


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("tower,tour\nivory,ivoire\n", "two or more languages"),
        ("eng,fra\n", "no entries"),
        ("eng,fra\na,b,c\n", "line 2"),
    ],
)
def test_a_bad_dictionary_changes_nothing(cli, own_db, tmp_path, text, words):
    before = own_db.read_bytes()
    cli("ingest", "--add", written(tmp_path / "mine.csv", text), "--db", own_db).fails(
        1, "mine.csv", words
    )
    assert own_db.read_bytes() == before


def words(path, language):
    with pm.Lexicon(path) as lexicon:
        found = lexicon.sql(f"SELECT text FROM expressions WHERE language = '{language}'")
    return sorted(found["text"])


def test_the_mapping_of_columns_is_printed(cli, tmp_path):
    mine = written(tmp_path / "mine.csv", "id,eng,fin,remark\nK7,tower,torni,x\nK8,ivory,luu,\n")
    ran = cli("ingest", "--add", mine, "--db", tmp_path / "db")
    assert "eng as eng-000, fin as fin-000; left out 'id', 'remark'" in ran.err
    assert ran.rows[0]["languages"] == "eng-000, fin-000"


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        ("English,German,pl\ntower,Turm,towers\n", "'pl' is Polish"),
        ("eng,deu,no\ntower,Turm,first\n", "'no' is Norwegian"),
        ("en,de,syn\ntower,Turm,spire\n", "'syn'"),
        ("English,German,Label\ntower,Turm,old\n", "an ordinary word"),
        ("EN,SI\ntower,stolp\n", "the country Slovenia"),
        ("en,se,dk\ntower,torn,tårn\n", "the country Sweden"),
        ("sun,sol\nmoon,luna\n", "no header"),
        ("eng,deu,cat\n" + "".join(f"a{n},b{n},noun\n" for n in "stuvwxyz"), "its cells repeat"),
    ],
)
def test_a_doubtful_header_is_refused(cli, tmp_path, text, doubted):
    ran = cli("ingest", "--add", written(tmp_path / "mine.csv", text), "--db", tmp_path / "db")
    ran.fails(1, "mine.csv, line 1", doubted, "its uid")


@pytest.mark.parametrize(
    ("header", "languages"),
    [
        ("en,id,pl", "eng-000, ind-000, pol-000"),
        ("EN,DE,SV", "deu-000, eng-000, swe-000"),
        ("eng,cat,sms", "cat-000, eng-000, sms-000"),
        ("English,pol-000,Skolt Sami", "eng-000, pol-000, sms-000"),
    ],
)
def test_a_plain_header_is_believed(tmp_path, header, languages):
    mine = written(tmp_path / "mine.csv", f"{header}\none,two,three\n")
    assert pm.ingest(db=tmp_path / "db", add=mine)["languages"].item() == languages


def test_synonyms_are_words_and_placeholders_are_not(tmp_path):
    rows = [
        "big\tgroß; riesig, weit",
        "easy come, easy go\twie gewonnen, so zerronnen",
        "bank\tUfer (Fluss, See)",
        "one and a half\t1,5",
        "gap\tN/A",
        "dash\t—",
        "nothing\tnull",
    ]
    summary = pm.ingest(
        db=tmp_path / "db", add=written(tmp_path / "mine.tsv", "\n".join(["en\tde", *rows]))
    )
    assert summary["skipped"].item() == "placeholders: 2"
    assert "easy come, easy go" in words(tmp_path / "db", "eng-000")
    assert words(tmp_path / "db", "deu-000") == [
        "1,5", "Ufer (Fluss, See)", "groß", "null", "riesig", "weit", "wie gewonnen, so zerronnen",
    ]  # fmt: skip


def test_standard_input_replaces_only_the_same_content(cli, own_db):
    for word in ("donjon", "beffroi", "donjon"):
        assert (
            cli("ingest", "--add", "-", "--db", own_db, stdin=f"eng,fra\ntower,{word}\n").status
            == 0
        )
    assert sorted(pairs(own_db, "tower", "fra")) == [
        ("beffroi", 5, 1),
        ("donjon", 5, 1),
        ("tour", 7, 1),
    ]


@pytest.mark.parametrize("format", [1, 2])
def test_force_carries_over_what_was_added(own_db, tmp_path, format):
    mine = written(tmp_path / "mine.csv", "eng,cym\ntower,tŵr\n")
    if format == 1:
        fixture = Path(__file__).parents[1] / "fixtures/format-1.duckdb.gz"
        own_db.write_bytes(gzip.decompress(fixture.read_bytes()))
        with duckdb.connect(own_db) as db:  # These are the rows that 0.1.0 wrote for such a table.
            db.execute("""
                INSERT INTO langvar (id, uid, lang_code, var_code) VALUES (-1, 'cym-000', 'cym', 0);
                INSERT INTO expr VALUES (9000, -1, 0, 'tŵr', 1, -1);
                INSERT INTO denotation
                SELECT -1, node, langvar, -1, -node FROM expr WHERE txt IN ('tower', 'tŵr');
                INSERT INTO source (id, label, title, quality, grp, bloc)
                VALUES (-1, 'mine.csv', 'mine.csv', 5, -1, -1);
                INSERT INTO addition VALUES (-1, 'path', 'content')""")
    else:
        pm.ingest(db=own_db, add=mine)
    mine.unlink()
    dump = write_dump(tmp_path / "new.zip", tables([("one", ["eng:tower", "fra:clocher"])]))
    summary = pm.ingest(dump, own_db, force=True)
    assert summary.rows()[-1][:5] == ("mine.csv", 1, 1, 0, 0)
    assert pairs(own_db, "tower", "cym") == [("tŵr", 5, 1)]
    assert [row[0] for row in pairs(own_db, "tower", "fra")] == ["clocher"]
    if format == 2:
        pm.ingest(db=own_db, add=written(mine, "eng,cym\ntower,gorthwr\n"))
        assert pairs(own_db, "tower", "cym") == [("gorthwr", 5, 1)]
