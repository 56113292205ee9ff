"""What each name fetches, where it goes, and how `ingest` then finds it."""

import gzip
import hashlib
import io
import json
import tarfile
from pathlib import Path

import pytest

import panlex_mwe as pm
from panlex_mwe.downloads import fetching, retries
from panlex_mwe.files import DUMP_NAME, data_folder
from panlex_mwe.ingest import build as building
from tests.golds import judge

MIRRORED = "id\tlangvar\ttxt\ttxt_degr\tmeaning\tlangvar_uid\n"
REPOSITORY = "/datasets/cointegrated/panlex-meanings"
REVISION = "0422f0e60f39a5ed9306ee637555789fdc5b5837"
DOG = {"eng": "dog", "fra": "chien", "all": "naay", "ara": "kalb", "arb": "كلب"}
ENTRY = gzip.compress(b'{"word": "dog"}\n')
PAIRS = ["deu-eng", "eng-deu", "eng-ara", "fra-deu", "swh-pol"]


def saved(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty data folder."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return data_folder()


@pytest.fixture
def mirror(server):
    for n, (code, word) in enumerate(DOG.items()):
        rows = f"{MIRRORED}{n}\t{n}\t{word}\t\t7\t{code}-000\n"
        server.files[f"{REPOSITORY}/resolve/{REVISION}/data/{code}.tsv"] = rows.encode()
    names = ["README.md", "data/../../out.tsv", *(f"data/{code}.tsv" for code in DOG)]
    listed = {"siblings": [{"rfilename": name, "size": 70} for name in names]}
    server.files[f"/api{REPOSITORY}/revision/{REVISION}"] = json.dumps(listed).encode()


def release(server, path, date="2024-01-01"):
    body = server.files[path] = path.encode()
    checksum = hashlib.sha512(body).hexdigest()
    return {"URL": server.url + path, "checksum": checksum, "size": "60000000", "date": date}


def publish_index(server, entries):
    server.files["/index.json"] = json.dumps([*entries, {"software": {"tools": {}}}]).encode()


@pytest.fixture
def index(server):
    entries = [
        {
            "name": pair,
            "releases": [
                release(server, f"/{pair}-1.src.tar.xz", "2019-01-01"),
                release(server, f"/{pair}-2.src.tar.xz"),
                release(server, f"/{pair}-3.dictd.tar.xz", "2025-01-01"),
            ],
        }
        for pair in PAIRS
    ]
    publish_index(server, entries)
    return entries


def test_one_missing_gold_set_does_not_stop_the_others(server, cli, tmp_path):
    packed, text = io.BytesIO(), judge((f"verb{n} up", 2) for n in range(111)).encode()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for number in (1, 2, 3):
            member = tarfile.TarInfo(f"../anywhere/Judge{number}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text))
    others = ("pt-comp", "compounds90", "fr-comp", "juhasz", "chip", "scd", "scientific")
    server.files |= {"/mccarthy": packed.getvalue()} | {f"/{name}": server.body for name in others}
    cli("download", "gold", "--dir", tmp_path / "gold").fails(1, f"{server.url}/reddy")
    assert sorted(path.name for path in tmp_path.rglob("*") if path.is_file()) == [
        *("Judge1", "Judge2", "Judge3", "chip_dataset.csv", "compounds.csv", "compounds90.txt"),
        *("compounds_annotated.csv", "data_pt.tsv", "fr.unfiltered.csv", "scd.txt"),
    ]


@pytest.mark.parametrize(
    "words",
    [
        ["bannard"],
        ["everything"],
        ["mirror"],
        ["wordnet", "freedict", "--languages", "Elvish"],
        ["wordnet", "wiktionary", "--languages", "art-000"],
    ],
)
def test_what_cannot_be_downloaded(server, cli, words):
    cli("download", *words).fails(2)
    assert not server.asked


@pytest.mark.parametrize(
    ("languages", "codes"),
    [("English,fr,eng", ["eng", "fra"]), ("ara-000,ara", ["ara", "arb"]), ("all-000", ["all"])],
)
def test_the_mirror_prints_the_file_of_each_language(mirror, cli, tmp_path, languages, codes):
    ran = cli("download", "mirror", "--languages", languages, "--dir", tmp_path)
    assert ran.out.split() == [str(tmp_path / f"panlex-meanings/data/{c}.tsv") for c in codes]


def test_all_is_every_language_of_the_mirror(mirror, tmp_path, build):
    (folder,) = pm.download("mirror", tmp_path, languages="all")
    assert sorted(path.stem for path in tmp_path.rglob("*.tsv")) == sorted(DOG)
    assert set(build(dump=folder).languages()["uid"]) == {f"{code}-000" for code in DOG}


@pytest.mark.parametrize("languages", ["eng", "eng,fra"])
def test_ingest_takes_just_the_files_that_were_printed(mirror, cli, home, languages):
    cli("download", "mirror", "--languages", "arb")
    printed = cli("download", "mirror", "--languages", languages).out.splitlines()
    assert cli("ingest", *printed).status == 0
    assert {row["uid"][:3] for row in cli("languages").rows} == set(languages.split(","))


def test_the_function_ingest_takes_what_download_returned(server, mirror, tmp_path):
    senses = [{"glosses": ["dog"]}]
    entry = {"word": "Hund", "lang_code": "de", "lang": "German", "senses": senses}
    packed = gzip.compress(json.dumps(entry).encode() + b"\n")
    server.files["/dictionary/German/kaikki.org-dictionary-German.jsonl.gz"] = packed
    paths = pm.download("mirror", tmp_path, languages="eng,fra")
    paths += pm.download("wiktionary", tmp_path, languages="deu")
    pm.ingest(paths, tmp_path / "db.duckdb")
    with pm.Lexicon(tmp_path / "db.duckdb") as lexicon:
        assert set(lexicon.translate("dog")["translation"]) == {"chien", "Hund"}


def test_a_bare_ingest_takes_the_mirror(mirror, cli, home):
    cli("download", "mirror", "--languages", "eng,fra")
    assert f"taking {home / 'panlex-meanings'}\n" in cli("ingest").err
    assert [row["translation"] for row in cli("translate", "dog").rows] == ["chien"]


@pytest.mark.parametrize(
    ("languages", "paths"),
    [
        (None, ["raw-wiktextract-data.jsonl.gz"]),
        ("all", ["raw-wiktextract-data.jsonl.gz"]),
        ("de,arb,cmn-001", [f"{n}/kaikki.org-dictionary-{n}.jsonl.gz" for n in
                            ("German", "Arabic", "Chinese")]),
        ("hr,sr", ["Serbo-Croatian/kaikki.org-dictionary-SerboCroatian.jsonl.gz"]),
        ("no", ["Norwegian Bokmål/kaikki.org-dictionary-NorwegianBokmål.jsonl.gz"]),
    ],
)  # fmt: skip
def test_wiktionary_by_language(server, tmp_path, languages, paths):
    server.files |= {f"/dictionary/{path}": ENTRY for path in paths}
    assert pm.download("wiktionary", tmp_path, languages=languages) == [tmp_path / "wiktionary"]
    assert saved(tmp_path / "wiktionary") == sorted(Path(path).name for path in paths)


def test_another_edition_of_wiktionary_keeps_its_name(server, tmp_path):
    server.files["/fr/fr-extract.jsonl.gz"] = ENTRY
    (folder,) = pm.download("wiktionary", tmp_path, url=f"{server.url}/fr/fr-extract.jsonl.gz")
    assert saved(folder) == ["fr-extract.jsonl.gz"]


@pytest.mark.parametrize(
    ("languages", "pairs"),
    [
        (None, PAIRS),
        ("de", ["deu-eng", "eng-deu", "fra-deu"]),
        ("en,de,ar", ["deu-eng", "eng-deu", "eng-ara"]),
    ],
)
def test_freedict_gives_the_newest_source_of_each_pair(index, tmp_path, languages, pairs):
    (folder,) = pm.download("freedict", tmp_path, languages=languages)
    assert {path.name: path.read_text() for path in folder.iterdir()} == {
        f"freedict-{pair}.src.tar.xz": f"/{pair}-2.src.tar.xz" for pair in pairs
    }


def test_a_language_that_freedict_lacks(index, cli, home):
    ran = cli("download", "freedict", "wordnet", "--languages", "kor")
    assert (ran.status, ran.out) == (0, f"{home / 'wordnet'}\n")
    assert "no dictionary for kor" in ran.err
    assert cli("download", "freedict", "--languages", "kor").status == 1


def test_freedicts_checksums_are_verified(server, index, tmp_path):
    server.files["/deu-eng-2.src.tar.xz"] = b"other"
    with pytest.raises(pm.PanlexError, match=r"deu-eng.*SHA-512"):
        pm.download("freedict", tmp_path)
    assert saved(tmp_path / "freedict") == sorted(f"freedict-{p}.src.tar.xz" for p in PAIRS[1:])


def test_the_index_chooses_no_path_on_this_computer(server, cli, tmp_path):
    good = release(server, "/a/../../b.src.tar.xz")
    own = tmp_path / "own.src.tar.xz"
    own.write_bytes(server.files["/a/../../b.src.tar.xz"])
    entries = {
        "../../eng-deu": good,
        "eng-fra": good | {"URL": own.as_uri()},
        "eng-ita": good | {"checksum": None},
        "eng-spa": good,
    }
    publish_index(server, [{"name": name, "releases": [r]} for name, r in entries.items()])
    assert cli("download", "freedict", "--dir", tmp_path / "a/b").err.count("left out") == 3
    files = {path for path in tmp_path.rglob("*") if path.is_file()}
    assert files == {own, tmp_path / "a/b/freedict/freedict-eng-spa.src.tar.xz"}


@pytest.mark.parametrize("body", [b"<html>", b'{"name": 1}', b'[{"name": "\xff"}]'])
def test_a_bad_index_does_not_stop_the_other_names(server, cli, tmp_path, body):
    server.files["/index.json"] = body
    cli("download", "freedict", "wordnet", "--dir", tmp_path).fails(1, "index.json", "list")
    assert saved(tmp_path / "wordnet") == ["omw-2.0.tar.xz"]


def test_a_server_that_is_down_is_not_asked_for_every_file(server, index, tmp_path):
    server.fail()  # The index arrives.
    server.fail(999, status=503)
    with pytest.raises(pm.PanlexError, match="2 more files of freedict were not tried"):
        pm.download("freedict", tmp_path)
    assert len(server.asked) == 1 + 3 * retries.EMPTY_ATTEMPTS


def test_many_files_have_one_size_and_one_bar(index, tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(fetching, "_FEW_FILES", 4)
    caplog.set_level("INFO", "panlex_mwe")
    steps = []
    pm.download("freedict", tmp_path, progress=lambda *step: steps.append(step))
    assert "downloading freedict: 5 files, 300 MB" in caplog.text
    assert steps == [("freedict", done, 5) for done in range(1, 6)]


@pytest.fixture
def ingested(monkeypatch):
    """The paths and the added dictionaries that the command hands to the library."""
    calls = []

    def record(dump, db, *, add, **_):
        calls.append((dump, add))
        raise pm.PanlexError("recorded")

    monkeypatch.setattr(building, "ingest", record)
    return calls


def test_ingest_takes_the_downloaded_dictionaries(server, index, mirror, cli, home, ingested):
    server.files["/dictionary/raw-wiktextract-data.jsonl.gz"] = ENTRY
    printed = cli("download", "wiktionary", "freedict", "wordnet").out.splitlines()
    folders = [home / "wiktionary", home / "freedict", home / "wordnet"]
    assert printed == list(map(str, folders))
    assert cli("ingest").err.splitlines()[:3] == [f"taking {folder}" for folder in folders]
    cli("ingest", *printed)
    cli("download", "mirror", "panlex", "--languages", "eng")
    cli("ingest")
    cli("ingest", "--add", "own.csv")
    assert ingested == [
        *[(folders, [])] * 2,
        ([home / DUMP_NAME, *folders], []),
        ([], [Path("own.csv")]),
    ]


def test_ingest_passes_over_an_unfinished_download(server, cli, home):
    server.fail(cut=10)
    server.fail(99, status=503)
    assert cli("download", "wordnet").status == 1
    cli("ingest").fails(2)
