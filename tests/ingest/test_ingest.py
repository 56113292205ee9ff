import json
import shutil
import zipfile

import duckdb
import pytest

import panlex_mwe as pm
from panlex_mwe import limits
from tests.dumps import MEANINGS, SOURCES, as_csv, split, tables, write_dump

EVERYTHING = "SELECT language, text, meaning, source FROM denotations ORDER BY ALL"


def test_every_denotation_arrives(tiny):
    expected = [(*split(e), n, s) for n, (s, words) in enumerate(MEANINGS, 1) for e in words]
    assert tiny.sql(EVERYTHING).rows() == sorted(expected)
    assert tiny.sql("SELECT DISTINCT note FROM sources").item() == 'A "note",\nin two lines'


def test_it_records_where_it_came_from(tiny):
    info = dict(tiny.info().rows())
    assert (info["format"], info["dump"], info["license"]) == (
        "2",
        "panlex-test-csv",
        "Test licence",
    )
    tags = tiny.sql(
        "SELECT tags['storage_version'] FROM duckdb_databases() WHERE database_name = 'lexicon'"
    )
    assert tags.item().startswith("v1.2.0")


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("folder", {}),
        ("top.zip", {"folder": ""}),
        ("nested.zip", {"folder": "a/b/c/"}),
        ("stored.zip", {"compression": zipfile.ZIP_STORED}),
        ("bzip.zip", {"compression": zipfile.ZIP_BZIP2}),
        ("mac.zip", {"extra": {"__MACOSX/x/expr.csv": "\0", "panlex-test-csv/._expr.csv": "\0"}}),
        ("it's a “dump” ü.zip", {}),
    ],
)
def test_packings_give_one_database(build, tiny, tmp_path, name, options):
    lexicon = build(dump=write_dump(tmp_path / name, **options))
    assert lexicon.sql(EVERYTHING).equals(tiny.sql(EVERYTHING))
    assert lexicon.fingerprint == tiny.fingerprint


def test_zip64(build, tiny, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(zipfile, "ZIP64_LIMIT", 10)
        dump = write_dump(tmp_path / "large.zip")
    assert b"PK\x06\x06" in dump.read_bytes()
    assert build(dump=dump).sql(EVERYTHING).equals(tiny.sql(EVERYTHING))


def test_a_members_name_never_decides_where_a_file_goes(build, tmp_path):
    (tmp_path / "a/b").mkdir(parents=True)
    dump = write_dump(tmp_path / "a/b/d.zip", folder="../../", extra={"../../notes.csv": "id\n1\n"})
    pm.ingest(dump, tmp_path / "a/b/x.duckdb", all_tables=True)
    assert sorted(p.name for p in tmp_path.rglob("*") if p.is_file()) == ["d.zip", "x.duckdb"]


def test_columns_are_bound_by_name(build, tiny):
    content = {
        name: [["Extra", *map(str.upper, rows[0][::-1])], *(['x,"\n', *r[::-1]] for r in rows[1:])]
        for name, rows in tables().items()
    }
    assert build(content).sql(EVERYTHING).equals(tiny.sql(EVERYTHING))


def test_rows_that_straddle_blocks(build, monkeypatch):
    monkeypatch.setattr(limits, "DUMP_ROW_BYTES", 128)
    words = [f'line\n"{n}",\n' + "é" * (n % 9) for n in range(200)]
    lexicon = build(tables([("one", [f"eng:{word}", "fra:x"]) for word in words]))
    assert sorted(lexicon.translate("x", "fra", "eng")["translation"]) == sorted(words)


def test_sparse_ids(build, tiny):
    content = tables()
    for name, columns in {
        "meaning": [0],
        "denotation": [0, 1, 2],
        "expr": [0],
        "langvar": [4],
    }.items():
        for row in content[name][1:]:
            for column in columns:
                row[column] = row[column] and 2**31 - row[column]
    assert build(content).translate("ivory tower").equals(tiny.translate("ivory tower"))


def test_the_short_names_of_2016(build, tiny):
    short = {
        "langvar": ("lv", "lv lc vc sy ex"), "source": ("ap", "ap dt tt uq ui li ul"),
        "expr": ("ex", "ex lv tt td"), "meaning": ("mn", "mn ap"), "denotation": ("dn", "dn mn ex"),
    }  # fmt: skip
    content = {
        short[name][0]: [short[name][1].split(), *rows[1:]] for name, rows in tables().items()
    }
    lexicon = build(
        content | {"df": [["df", "mn", "lv", "tt"], [1, 1, 4, "a retreat"]]}, all_tables=True
    )
    assert lexicon.translate("ivory tower", "English").equals(tiny.translate("ivory tower"))
    assert lexicon.sql("SELECT meaning, definition FROM definitions").rows() == [(1, "a retreat")]


def test_the_mirror(build, tmp_path):
    header = "id\tlangvar\ttxt\ttxt_degr\tmeaning\tlangvar_uid\n"
    files = {
        "eng": "1\t187\tnan\t\t7\teng-000\n1\t187\tnan\t\t8\teng-000\n"
        '2\t187\t"k""is"\t\t7\teng-000\n',
        "nan": '3\t9\tk"is\t\t7\tnan-000\n3\t9\tk"is\t\t8\tnan-000\n',
        "aaa": "",
    }
    (tmp_path / "mirror/data").mkdir(parents=True)
    for code, rows in files.items():
        (tmp_path / f"mirror/data/{code}.tsv").write_text(header + rows)
    lexicon = build(dump=tmp_path / "mirror")
    rows = (
        lexicon.translate(["nan", 'k"is'], target="nan")
        .select("text", "translation", "score")
        .rows()
    )
    assert rows == [("nan", 'k"is', 2), ('k"is', 'k"is', 1)]
    assert "quality 1" in dict(lexicon.info().rows())["scores"]


def test_null_quality_counts_nothing_and_a_null_group_stands_alone(build):
    sources = {"a": (None, 1, "cc", None), "b": (2, None, "cc", None), "c": (3, None, "cc", None)}
    lexicon = build(tables([(label, ["eng:x", "fra:y"]) for label in sources], sources))
    assert lexicon.translate("x")["score"].to_list() == [5]


def test_some_languages_only(build):
    lexicon = build(languages="en,French")
    assert set(lexicon.languages()["uid"]) == {"eng-000", "fra-000"}
    assert set(lexicon.translate("ivory tower")["language"]) <= {"fra-000", "eng-000"}
    assert lexicon.summary.filter(table="denotation")["filtered"].item() == 19


def test_old_sources_only(build):
    lexicon = build(registered_before="2013-06-01")
    assert set(lexicon.sources()["label"]) == set(SOURCES) - {"two"}
    assert lexicon.translate("ivory tower", target="fr").select("translation", "score").rows() == [
        ("tour d'ivoire", 7)
    ]
    assert lexicon.sql("FROM expressions WHERE text = 'Le Film'").is_empty()


@pytest.mark.parametrize("languages", [None, "eng,fra"])
def test_all_tables(build, languages):
    content = tables(names={"eng-000": "English", "art-303": "Noun"})
    noun = next(row for row in content["expr"] if row[2] == "Noun")
    content["expr"].append([22080019, noun[1], "a class", None])
    content["definition"] = [["id", "meaning", "langvar", "txt"], [1, 7, 5, "a tall\nbuilding"]]
    tower = next(row[0] for row in content["expr"] if row[2] == "tower")
    denotation = next(row[0] for row in content["denotation"] if row[2] == tower)
    content["denotation_class"] = [
        ["id", "denotation", "expr1", "expr2"],
        [1, denotation, 22080019, noun[0]],
    ]
    content["languages"] = [["id", "it's"], [1, "x"]]
    lexicon = build(content, all_tables=True, languages=languages)
    assert lexicon.sql("SELECT text, part_of_speech FROM parts_of_speech").rows() == [
        ("tower", "Noun")
    ]
    joined = (
        "SELECT definition FROM definitions JOIN denotations USING (meaning) WHERE text = 'tower'"
    )
    assert lexicon.sql(joined).item() == "a tall\nbuilding"
    assert lexicon.sql("FROM dump_languages").rows() == [(1, "x")]


def test_dangling_rows_are_counted_and_kept(build, caplog):
    content = tables()
    content["expr"].append([1000, 99, "stray", None])
    content["meaning"].append([500, 77])
    content["denotation"] += [
        [901, 999, 3],
        [902, 1, 4],
        [903, 500, 3],
        [904, 1, 1000],
        [905, -5, -5],
    ]
    lexicon = build(content)
    for table, read, loaded, filtered, rejected, *_ in lexicon.summary.rows():
        assert (read, filtered) == (len(content[table]) - 1, 0)
        assert (loaded + rejected, rejected) == (
            read,
            {"expr": 1, "meaning": 1, "denotation": 5}.get(table, 0),
        )
    kept = [json.loads(fields) for fields in lexicon.sql("FROM rejected")["fields"]]
    assert {"id": 1000, "langvar": 99, "txt": "stray"} in kept
    assert "7 rows" in caplog.text


def _without(table):
    return lambda content: content.pop(table)


def _row(table, row):
    return lambda content: content[table].append(row)


def _header(table, header):
    return lambda content: content[table].__setitem__(0, header)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (_without("meaning"), ["meaning.csv"]),
        (_header("expr", ["id", "langvar", "text", "x"]), ["expr.csv", "'txt'"]),
        (_header("expr", ["id", "langvar", "txt", "txt"]), ["expr.csv", "twice"]),
        (_row("meaning", [99]), ["meaning.csv", "row 22"]),
        (_row("meaning", [99, 0, 0]), ["meaning.csv", "row 22"]),
        (_row("meaning", ["x", 0]), ["meaning.csv", "column id"]),
        (_row("meaning", [99, None]), ["meaning.csv", "row 22 has no source"]),
        (_row("meaning", [1, 0]), ["meaning.csv", "id 1 more than once"]),
        (_row("denotation", [1, 1, 3]), ["denotation.csv", "id 1 more than once"]),
        (_row("expr", [3, 1, "twin", None]), ["expr.csv", "id 3 more than once"]),
        (_row("source", [9, "soon", "x", 1, 1, "cc", ""]), ["source", "soon"]),
        (lambda content: content["expr"].clear(), ["expr.csv", "empty"]),
        (lambda content: content["denotation"].__delitem__(slice(1, None)), ["no denotations"]),
    ],
)
def test_a_bad_dump_gets_one_line_and_leaves_nothing(cli, tmp_path, damage, words):
    content = tables()
    damage(content)
    dump = write_dump(tmp_path / "dump.zip", content)
    cli("ingest", dump, "--db", tmp_path / "x.duckdb").fails(1, *words)
    assert list(tmp_path.iterdir()) == [dump]


def test_a_cut_off_zip(cli, tmp_path):
    dump = write_dump(tmp_path / "dump.zip")
    dump.write_bytes(dump.read_bytes()[:-200])
    cli("ingest", dump, "--db", tmp_path / "x.duckdb").fails(1, "dump.zip", "cut off")


@pytest.mark.parametrize("compression", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_a_failed_crc(cli, tmp_path, compression):
    dump = write_dump(tmp_path / "dump.zip", compression=compression)
    with zipfile.ZipFile(dump) as archive:
        crc = archive.getinfo("panlex-test-csv/expr.csv").CRC.to_bytes(4, "little")
    dump.write_bytes(dump.read_bytes().replace(crc, b"\1\2\3\4"))
    cli("ingest", dump, "--db", tmp_path / "x.duckdb").fails(1, "expr.csv", "CRC")


@pytest.mark.parametrize(
    ("row", "words"),
    [('999,1,"open,\n', "quote"), ("999,1," + "x" * (9 << 20), "over 4 MB")],
    ids=["quote", "long"],
)
def test_a_row_that_never_ends(cli, tmp_path, row, words):
    extra = {"panlex-test-csv/expr.csv": as_csv(tables()["expr"]) + row}
    cli("ingest", write_dump(tmp_path / "d.zip", extra=extra), "--db", tmp_path / "x").fails(
        1, "expr.csv", words
    )


def test_a_dump_larger_than_the_free_disk(cli, tmp_path, monkeypatch):
    usage = shutil.disk_usage(tmp_path)._replace(free=100)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    cli("ingest", write_dump(tmp_path / "d.zip"), "--db", tmp_path / "x").fails(
        1, "unpacks to", "free"
    )


def test_only_force_replaces(cli, own_db, tmp_path):
    dump = write_dump(tmp_path / "other.zip", tables([("one", ["eng:a", "fra:b"])]))
    before = own_db.read_bytes()
    cli("ingest", dump, "--db", own_db).fails(1, "--force")
    cli("ingest", dump, "--db", dump, "--force").fails(2, "other.zip")
    assert own_db.read_bytes() == before
    assert cli("ingest", dump, "--db", own_db, "--force").status == 0
    assert cli("translate", "a", "--db", own_db).rows[0]["translation"] == "b"


def test_an_old_log_is_not_replayed_into_a_new_database(own_db, tmp_path):
    with duckdb.connect(own_db) as other:
        other.execute("PRAGMA disable_checkpoint_on_shutdown; DELETE FROM denotation")
    pm.ingest(write_dump(tmp_path / "d.zip"), own_db, force=True)
    with pm.Lexicon(own_db) as lexicon:
        assert len(lexicon.translate("tower"))


def test_definitions_are_loaded_by_default_for_the_meanings_that_are_kept(build):
    rows = [[1, 7, 5, "a tall building"], [2, 999, 5, "of no meaning"], [3, 6, 5, ""]]
    lexicon = build(tables() | {"definition": [["id", "meaning", "langvar", "txt"], *rows]})
    assert lexicon.sql("SELECT meaning, definition FROM definitions").rows() == [
        (7, "a tall building")
    ]
    assert lexicon.fingerprint != build(tables()).fingerprint


@pytest.mark.parametrize(
    "rows", [[["id", "txt"], [1, "a"]], [["id", "meaning", "langvar", "txt"], [1, "x", 5, "a"]]]
)
def test_unreadable_definitions_do_not_stop_an_ingest(build, caplog, rows):
    lexicon = build(tables() | {"definition": rows})
    assert "left out the definitions" in caplog.text
    assert lexicon.sql("FROM definitions").is_empty()
    assert lexicon.translate("tower", target="deu")["translation"].to_list() == ["Turm"]
