import pytest

import panlex_mwe as pm
from tests.dumps import write_dump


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
    assert pm.ingest(db=own_db, add=mine).rows() == [("mine.csv", 2, 2, 0, 0)]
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
