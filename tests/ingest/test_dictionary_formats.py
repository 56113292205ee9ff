import pytest

import panlex_mwe as pm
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


@pytest.fixture
def add(tmp_path):
    """Add a file to a new database, and return that database's meanings."""

    def run(name, content, **options):
        run.summary = pm.ingest(db=run.db, add=written(tmp_path / name, content), **options)
        return meanings(run.db)

    run.db = tmp_path / "new.duckdb"
    return run


def test_each_translation_table_is_a_meaning_with_its_gloss(add):
    translations = [
        {"lang_code": "de", "word": "Ufer", "sense": "edge of a river"},
        {"code": "fi", "word": "pankki", "sense": "institution"},
        {"code": "de", "sense": "institution", "note": "please add"},
        {"code": "gem-pro", "word": "*bankiz", "sense": "edge of a river"},
    ]
    inner = {"glosses": ["A row."], "translations": [{"code": "de", "word": "Reihe"}]}
    glosses = ["An institution for money.", "The edge of a river.", "A heap.", inner]
    plural = entry("banks", "en", {"glosses": ["plural of bank"], "form_of": [{"word": "bank"}]})
    assert add(
        "w.jsonl", jsonl(entry("bank", "en", *glosses, translations=translations), plural)
    ) == [
        "deu:Reihe | eng:bank | eng=A row.",
        "deu:Ufer | eng:bank | eng=The edge of a river. | eng=edge of a river",
        "eng:bank | eng=A heap.",
        "eng:bank | fin:pankki | eng=An institution for money. | eng=institution",
    ]
    assert add.summary.row(0) == (
        "w.jsonl", 5, 4, 0, 1, "eng-000, deu-000, fin-000",
        "forms of another word: 1; texts in an unknown language: 1 (gem-pro); "
        "translations with no word: 1",
    )  # fmt: skip


@pytest.mark.parametrize(
    ("code", "word", "expected"),
    [
        ("cmn", "銀行 /银行", "cmn-001:銀行 | cmn:银行"),
        ("zh", "岸", "cmn-001:岸 | cmn:岸"),
        ("zh-tw", "銀行", "cmn-001:銀行"),
        ("nan-hbl", "銀行 /银行", "nan:銀行 | nan:银行"),
        ("ru", "бе́рег", "rus:берег"),
        ("ar", "بَنْك", "arb:بنك"),
        ("yi", "באַנק", "ydd:באַנק"),
        ("la", "rīpa", "lat:ripa"),
        ("sh", "ȍbala / о̏бала", "hbs:obala | hbs:обала"),
        ("no", "bredd (elv), bank", "nob:bank | nob:bredd"),
        *[(code, "x", f"{member}:x") for code, member in [
            ("fa", "pes"), ("sw", "swh"), ("et", "ekk"), ("lv", "lvs"), ("ms", "zsm"),
            ("pt-BR", "por"),
        ]],
    ],
)  # fmt: skip
def test_wiktionarys_codes_and_spellings(add, code, word, expected):
    (meaning,) = add(
        "w.jsonl", jsonl(entry("bank", "en", translations=[{"code": code, "word": word}]))
    )
    assert sorted(meaning.split(" | ")) == sorted(["eng:bank", *expected.split(" | ")])


def test_short_glosses_translate_and_long_ones_define(add):
    forms = [{"form": "书", "tags": ["Simplified-Chinese"]}]
    content = jsonl(
        entry(
            "Turm", "de", "tower, spire", "rook (chess piece)", "a tall frame that holds a drill"
        ),
        entry("laufen", "de", "to run; to walk", pos="verb"),
        entry("書", "zh", "book", {"glosses": ["letter"], "tags": ["Cantonese"]}, forms=forms),
        entry("*turraz", "gem-pro", "tower, keep"),
    )
    assert add("w.jsonl", content) == [
        "cmn-001:書 | cmn:书 | eng:book",
        "deu:Turm | eng:rook | eng=rook (chess piece)",
        "deu:Turm | eng:spire | eng:tower",
        "deu:Turm | eng=a tall frame that holds a drill",
        "deu:laufen | eng:run | eng:walk",
        "eng:letter | yue:書",
    ]


def test_other_editions_are_told_by_their_names_for_languages(add):
    translations = [
        {"lang_code": "en", "lang": "Anglais", "word": "tower", "sense_index": 2},
        {"lang_code": "de", "lang": "Allemand", "word": "Tour", "sense_index": "1, 3"},
    ]
    content = jsonl(
        entry(
            "tour",
            "fr",
            "Trajet.",
            "Bâtiment.",
            "Voyage.",
            lang="Français",
            translations=translations,
        ),
        entry("Hund", "de", "Chien.", lang="Allemand"),
    )
    assert add("w.jsonl", content) == [
        "deu:Hund | fra:chien | fra=Chien.",
        "deu:Tour | fra:tour | fra=Trajet.",
        "deu:Tour | fra:tour | fra=Voyage.",
        "eng:tower | fra:tour | fra=Bâtiment.",
    ]
    assert query(add.db, "SELECT title, license FROM sources") == [("French Wiktionary", "cc")]


def test_an_edition_that_cannot_be_told_is_asked_for(add):
    content = jsonl(entry("hundo", "eo", "cane", lang="Esperanto"))
    with pytest.raises(pm.DataError, match=r"which edition.*--to"):
        add("w.jsonl", content)
    assert add("w.jsonl", content, target="it") == ["epo:hundo | ita:cane"]


def test_tei(add):
    example = f'<cit type="example"><quote>a tall tower</quote>{cit("ein hoher Turm")}</cit>'
    body = [
        tei_entry("tower", cit("Turm, Warte") + example, f"<sense>{cit('ragen (hoch)')}</sense>"),
        tei_entry(
            "ivory",
            "<def>Elfenbein; Zahnbein</def>",
            "<def>eine Farbe zwischen Weiß und Gelb</def>",
        ),
        tei_entry("first come, first served", cit("wer zuerst kommt, mahlt zuerst")),
        tei_entry("alone"),
    ]
    assert add("eng-deu.tei", tei("".join(body))) == [
        "deu:Elfenbein | deu:Zahnbein | eng:ivory",
        "deu:Turm | deu:Warte | eng:tower",
        "deu:ragen | eng:tower",
        "deu:wer zuerst kommt, mahlt zuerst | eng:first come, first served",
        "eng:ivory | deu=eine Farbe zwischen Weiß und Gelb",
    ]
    assert add.summary.row(0)[1:5] == (6, 5, 0, 1)
    assert query(add.db, "SELECT label, license, author FROM sources") == [
        ("freedict-eng-deu", "gp", "Ada Example")
    ]


def test_wikdict_defines_in_the_headwords_language(add):
    body = tei_entry("Turm", cit("tower") + "<sense><def>hohes Bauwerk</def></sense>")
    assert add("deu-eng.tei", tei(body, "FreeDict+WikDict")) == [
        "deu:Turm | eng:tower | deu=hohes Bauwerk"
    ]


def test_tei_takes_its_languages_from_its_title_or_asks(add):
    body = tei_entry("tower", cit("Turm"))
    with pytest.raises(pm.DataError, match="--from and --to"):
        add("old-new.tei", tei(body))
    assert add("words.xml", tei(body, "English-German")) == ["deu:Turm | eng:tower"]


@pytest.mark.parametrize("format", ["tei", "lmf"])
def test_xml_resolves_no_entity(add, tmp_path, format):
    private = written(tmp_path / "private.txt", "private")
    dtd = written(tmp_path / "outer.dtd", '<!ENTITY outer "private">')
    doctype = f'<!DOCTYPE x SYSTEM "{dtd.as_uri()}" [<!ENTITY file SYSTEM "{private.as_uri()}">]>'
    body = tei_entry("tower", cit("Turm") + cit("&file;") + cit("&outer;"))
    contents = {
        "tei": tei(body, doctype=doctype),
        "lmf": lmf("en", ("i1", "&file;", "tower"), ("i2", "&outer;", "spire"), doctype=doctype),
    }
    found = str(add("eng-deu.xml", contents[format]))
    assert "tower" in found and "private" not in found
    assert add.summary["skipped"].item() == "texts with an entity: 2"


def test_wordnets_join_on_their_concepts_across_runs(add):
    add("en.xml", lmf("en", ("i7", "a building", "tower"), ("", "a", "x"), ("in", "b", "y")))
    finnish = lmf("fi", ("i7", "rakennus", "torni"), ("", "c", "z"), ("in", "d", "w"))
    found = add("fi.xml", finnish)
    assert len(found) == 5 and "eng:tower | fin:torni | eng=a building | fin=rakennus" in found
    assert scores(add.db, "tower", "fin") == {"torni": 5}
    assert add("en.xml", lmf("en", ("i7", "", "spire"))) == [
        "eng:spire | fin:torni | fin=rakennus",
        "fin:w | fin=d",
        "fin:z | fin=c",
    ]
    assert scores(add.db, "torni", "eng", source="fin") == {"spire": 5}


@pytest.mark.parametrize("name", ["en-de.txt", "en-de.0-5000.txt", "muse_eng_deu.tsv"])
def test_pairs(add, name):
    content = 'the die\r\n"\t"\n\nice cream\tEis\nnull  null\nnot a pair\n'
    assert add(name, content) == [
        'deu:" | eng:"', "deu:Eis | eng:ice cream", "deu:die | eng:the", "deu:null | eng:null",
    ]  # fmt: skip
    assert add.summary["skipped"].item() == "lines that are not two words: 1"


def test_pairs_need_their_languages_stated(add):
    for name in ("seed.txt", "old-new.txt"):
        with pytest.raises(pm.DataError, match=r"en-de\.txt, or pass --from and --to"):
            add(name, "tower Turm\n")
    with pytest.raises(pm.DataError, match="its name says fra, but --from says eng-000"):
        add("fr-de.txt", "tour Turm\n", source="en")
    assert add("seed.txt", "tower Turm\n", source="English", target="de") == [
        "deu:Turm | eng:tower"
    ]


def test_a_table_that_is_named_like_pairs_stays_a_table(add):
    assert add("en-de.txt", "de\ten\nTurm\ttower\n") == ["deu:Turm | eng:tower"]


@pytest.mark.parametrize("suffix", ["tsv", "csv", "jsonl", "parquet", "xlsx"])
def test_an_export_reads_back_as_it_was(add, cli, tmp_path, suffix):
    rows = 'eng\tfra\n-ish\t-âtre\n"""quoted"""\tdit "cité"\nnan\tNULL\n'
    expected = add("mine.tsv", rows)
    exported = tmp_path / f"out[1].{suffix}"
    assert cli("export", "--to", "fra", "--db", add.db, "-o", exported).status == 0
    copy = tmp_path / "copy.duckdb"
    cli("ingest", "--add", exported, "--db", copy).fails(1, "--from", "eng-fin.tsv")
    backwards = written(tmp_path / f"fra-eng.{suffix}", exported.read_bytes())
    cli("ingest", "--add", backwards, "--db", copy).fails(1, "--from")
    pm.ingest(db=copy, add=exported, source="eng")
    assert meanings(copy) == expected
    # Its own database has every pair already, so no score rises.
    summary = pm.ingest(db=add.db, add=exported.rename(tmp_path / f"eng-fra.{suffix}"))
    assert summary.row(0)[1:5] == (3, 0, 3, 0)
    assert meanings(add.db) == expected


def test_an_exports_pivot_translations_weigh_little(add):
    rows = [
        "text\tlanguage\ttranslation\tscore\tdistance",
        "a\tfra-000\tb\t9\t1",
        "a\tfra-000\tc\t9\t2",
    ]
    add("eng-fra.tsv", "\n".join(rows))
    assert scores(add.db, "a", "fra") == {"b": 5, "c": 1}
