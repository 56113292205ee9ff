"""The interface between the layouts of a dump and the stages that load it."""

import json
import shutil
from functools import partial

import duckdb
import numpy as np
import pyarrow as pa
import pytest

import panlex_mwe as pm
from panlex_mwe.errors import DataError, UsageError
from panlex_mwe.ingest.formats import registry
from panlex_mwe.ingest.formats.interface import TABLES, Dump, DumpTable, Layout, OtherTable
from panlex_mwe.ingest.stages.rejected import RejectedRows
from tests.dumps import tables, write_dump

DEFINITIONS = [["id", "meaning", "langvar", "txt"], [1, 7, 5, "a tall building"]]
MIRROR_HEADER = "id\tlangvar\ttxt\ttxt_degr\tmeaning\tlangvar_uid\n"


def in_batches(rows, types):
    """Yield a header and its rows as Arrow tables of seven rows, with the columns in `types`."""
    header, *body = rows
    schema = pa.schema({name: kind for name, kind in types.items() if name in header})
    records = [dict(zip(header, row, strict=True)) for row in body]
    if "mutable" in header:
        records = [record | {"mutable": record["mutable"] == "t"} for record in records]
    for start in range(0, len(records), 7):
        yield pa.Table.from_pylist(records[start : start + 7], schema)


@pytest.fixture
def in_memory(monkeypatch, tmp_path):
    """Register a layout that serves tables from memory, and return a path that it recognises."""

    def register(content):
        def open_dump(path, options):
            found = {
                name: DumpTable(
                    name=name,
                    location=f"memory: {name}",
                    file=name,
                    estimated_rows=len(content[name]),
                    read=partial(in_batches, content[name], columns.all),
                )
                for name, columns in TABLES.items()
            }
            types = dict.fromkeys(DEFINITIONS[0], pa.int32()) | {"txt": pa.string()}
            other = OtherTable(
                "definition", pa.schema(types), partial(in_batches, DEFINITIONS, types)
            )
            others = [other] if options.all_tables else []
            return Dump("panlex-test-csv", "Test licence", found, lambda: "digest", others, other)

        layout = Layout("a mirror of 2016", lambda path: path.suffix == ".memory", open_dump)
        monkeypatch.setattr(registry, "LAYOUTS", [layout, *registry.LAYOUTS])
        return tmp_path / "dump.memory"

    return register


def stored(path):
    """Return the rows of every table in a database, in their stored order."""
    with duckdb.connect(path, read_only=True) as db:
        names = db.sql("SELECT table_name FROM duckdb_tables()").fetchall()
        return {name: db.table(name).fetchall() for (name,) in names}


def write_mirror(folder, french="chien", uid="fra-000"):
    (folder / "data").mkdir(parents=True)
    (folder / "data/eng.tsv").write_text(MIRROR_HEADER + "1\t187\tdog\t\t7\teng-000\n")
    (folder / "data/fra.tsv").write_text(MIRROR_HEADER + f"2\t211\t{french}\t\t7\t{uid}\n")
    return folder


@pytest.mark.parametrize(
    "options",
    [{}, {"all_tables": True, "languages": "eng,fra"}, {"registered_before": "2013-06-01"}],
)
def test_a_new_layout_gives_the_same_database_as_the_csv(in_memory, tmp_path, options):
    content = tables() | {"definition": DEFINITIONS}
    dump = write_dump(tmp_path / "dump.zip", content)
    expected_summary = pm.ingest(dump, tmp_path / "csv.duckdb", **options)
    summary = pm.ingest(in_memory(content), tmp_path / "new.duckdb", **options)
    assert summary.equals(expected_summary)
    actual, expected = stored(tmp_path / "new.duckdb"), stored(tmp_path / "csv.duckdb")
    differing = set(actual.pop("meta")) - set(expected.pop("meta"))
    assert {key for key, _ in differing} == {"layout", "dump_digest", "fingerprint"}
    assert actual == expected


def test_every_layout_has_its_values_checked(in_memory, build):
    content = tables()
    content["meaning"].append([99, None])
    with pytest.raises(DataError, match="memory: meaning: row 21 has no source"):
        build(dump=in_memory(content))


def test_the_note_on_scores_does_not_follow_the_title_of_the_layout(in_memory, build):
    content = tables([("a", ["eng:x", "fra:y"])], {"a": (2, None, "cc", None)})
    info = dict(build(dump=in_memory(content)).info().rows())
    assert info["layout"] == "a mirror of 2016"
    assert "scores" not in info


def test_the_fingerprint_of_the_mirror_depends_only_on_its_content(build, tmp_path):
    first = build(dump=write_mirror(tmp_path / "first")).fingerprint
    zipped = shutil.make_archive(tmp_path / "zipped", "zip", tmp_path, "first")
    assert build(dump=zipped).fingerprint == first
    assert build(dump=write_mirror(tmp_path / "same")).fingerprint == first
    assert build(dump=write_mirror(tmp_path / "other", french="cabot")).fingerprint != first


def test_a_bad_uid_in_the_mirror(cli, tmp_path):
    mirror = write_mirror(tmp_path / "mirror", uid="French")
    cli("ingest", mirror, "--db", tmp_path / "x.duckdb").fails(1, "fra.tsv", "'French'")
    assert list(tmp_path.iterdir()) == [mirror]


def test_an_unknown_keyword_is_a_usage_error():
    with pytest.raises(UsageError, match="no option 'language'"):
        pm.ingest(language="eng")


def test_the_mirror_skips_and_counts_rows_that_it_cannot_use(build, tmp_path, caplog):
    mirror = write_mirror(tmp_path / "mirror")
    with (mirror / "data/fra.tsv").open("a") as file:
        file.write("3\t211\t\t\t7\tfra-000\n4\t211\t \t\t7\tfra-000\n")
        file.write("5\t211\tca\nbot\t\t7\tfra-000\n6\t211\ta\tb\t\t7\tfra-000\n")
        file.write("7\t211\ttoutou\t\t7\tfra-000\n")
    lexicon = build(dump=mirror)
    assert set(lexicon.translate("dog")["translation"]) == {"chien", "toutou"}
    assert lexicon.summary.filter(table="denotation").row(0)[1:5] == (8, 3, 0, 5)
    assert lexicon.sql(
        "SELECT file, reason, count(*) FROM rejected GROUP BY ALL ORDER BY 3"
    ).rows() == [
        ("fra.tsv", "its text is empty", 2),
        ("fra.tsv", "it has the wrong number of fields", 3),
    ]
    assert "2 rows, each because its text is empty" in caplog.text
    assert "3 rows, each because it has the wrong number of fields" in caplog.text


@pytest.mark.parametrize(("end", "word"), [(b"3\t211\tca", "cut off"), (b"3\tcaf\xe9\n", "UTF-8")])
def test_a_cut_or_misencoded_file_of_the_mirror_is_not_skipped(cli, tmp_path, end, word):
    mirror = write_mirror(tmp_path / "mirror")
    with (mirror / "data/fra.tsv").open("ab") as file:
        file.write(end)
    cli("ingest", mirror, "--db", tmp_path / "x.duckdb").fails(1, "fra.tsv", word)
    assert list(tmp_path.iterdir()) == [mirror]


def test_paths_that_are_not_one_dump(cli, tmp_path):
    first, second = (write_mirror(tmp_path / name) / "data/eng.tsv" for name in "ab")
    db = ["--db", tmp_path / "x.duckdb"]
    cli("ingest", first, write_dump(tmp_path / "dump.zip"), *db).fails(2, "one dump", "dump.zip")
    cli("ingest", first, second, *db).fails(2, "only one of")
    cli("ingest", first, first.with_name("deu.tsv"), *db).fails(1, "deu.tsv", "No such file")
    cli("ingest", first, first.with_name("fra.tsv"), "--db", first, "--force").fails(2, "uses")


def test_rejected_rows_wait_on_disk(tmp_path):
    count = 50_000
    rows = pa.table({"id": range(count), "source": range(count)})
    rejected = RejectedRows(DumpTable("meaning", "", "meaning.csv", count, list), tmp_path)
    before = pa.total_allocated_bytes()
    rejected.add(rows, np.ones(count, bool), "source")
    assert pa.total_allocated_bytes() - before < count
    ids = [json.loads(row)["id"] for b in rejected.batches() for row in b["fields"].to_pylist()]
    assert (len(rejected), ids) == (count, list(range(count)))
