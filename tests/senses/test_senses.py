import polars as pl
import pytest

import panlex_mwe as pm
from tests.dumps import tables

MONEY = ["money loan", "loan office", "money office", "cash loan", "cash money", "cash office"]
RIVER = ["river shore", "shore water", "river water", "lake shore", "lake water", "lake river"]
MEANINGS = [
    ("one", ["eng:bank", "deu:Bank", "fra:banque", "swe:bank"]),
    ("two", ["eng:bank", "deu:Bank", "fra:banque"]),
    ("three", ["eng:bank", "deu:Bank"]),
    ("one", ["eng:bank", "eng:shore", "deu:Ufer", "fra:rive"]),
    ("two", ["eng:bank", "fra:rive"]),
    ("two", ["eng:loan office", "fra:banque"]),
    ("three", ["fra:banque", "fin:pankki"]),
    ("three", ["fra:rive", "fin:ranta"]),
    ("one", ["eng:river", "deu:Fluss"]),
    ("one", ["eng:river bank", "deu:Flussufer"]),
    ("one", ["eng:bank on", "deu:zählen auf"]),
    *[("one", [f"eng:{text}", f"epo:{text}"]) for text in MONEY + RIVER],
]


@pytest.fixture(params=[True, False], ids=["definitions", "none"])
def lexicon(build, request):
    content = tables(MEANINGS)
    english = next(row[0] for row in content["langvar"] if row[1] == "eng")
    rows = [["id", "meaning", "langvar", "txt"], [1, 1, english, "an office for money"]]
    return build(content | ({"definition": rows} if request.param else {}))


def test_senses_are_apart_best_attested_first_and_scored_on_their_own(lexicon):
    rows = lexicon.senses("Bank", target=["deu", "fin"])
    assert rows.drop("text", "gloss").rows() == [
        (1, "deu-000", "Bank", 15, 1),
        (1, "fin-000", "pankki", 8, 2),
        (2, "deu-000", "Ufer", 7, 1),
        (2, "fin-000", "ranta", 8, 2),
    ]
    defined = len(lexicon.sql("FROM definitions"))
    assert rows["gloss"].unique(maintain_order=True).to_list() == [
        "an office for money" if defined else "loan office",
        "shore",
    ]


def test_a_sense_with_no_translation_is_still_listed_and_an_unknown_text_is_not(lexicon, caplog):
    rows = lexicon.senses(["zzz", "bank"], target="swe")
    assert rows["sense", "translation"].rows() == [(1, "bank"), (2, None)]
    assert "zzz" in caplog.text
    assert lexicon.senses("zzz").columns == rows.columns


def test_bilingual_meanings_with_nothing_to_tell_them_apart_are_one_sense(build):
    lexicon = build(tables([("one", ["eng:x", f"{code}:y"]) for code in ("deu", "fra", "fin")]))
    assert lexicon.senses("x", target="all")["sense"].to_list() == [1, 1, 1]


@pytest.mark.parametrize(
    ("texts", "options"),
    [
        ("bank", {"hint": "lake"}),
        ("bank (of a lake)", {}),
        ("Bank [river]", {}),
        (pl.DataFrame({"text": ["bank"], "Hint": ["water"]}), {"hint": "money"}),
    ],
)
def test_a_hint_reranks_direct_and_pivot_rows(lexicon, texts, options):
    rows = lexicon.translate(texts, target="deu,fin", top=1, **options)
    assert rows["translation", "score"].rows() == [("Ufer", 7), ("ranta", 8)]
    assert (rows["hint_score"] > 0.5).all()


def test_each_row_has_its_own_hint(lexicon, caplog):
    asked = pl.DataFrame({"text": ["bank"] * 4, "hint": ["lake", "cash", None, "qqq"]})
    rows = lexicon.translate(asked, target="deu", top=1)
    assert rows["translation"].to_list() == ["Ufer", "Bank", "Bank", "Bank"]
    assert rows["hint_score"].is_null().to_list() == [False, False, True, True]
    assert "'qqq'" in caplog.text


def test_a_hint_in_the_source_language(lexicon):
    rows = lexicon.translate("rive (rivière)", "fra", "eng")
    assert rows["hint_score"].is_null().all()
    assert not lexicon.translate("Ufer (Fluss)", "deu", "eng")["hint_score"].is_null().any()


def test_brackets_that_complete_an_expression_are_no_hint(lexicon):
    assert lexicon.translate("bank (on)", target="deu")["entry"].to_list() == ["bank on"]
    assert lexicon.translate("bank (river)", target="deu", exact=True).is_empty()


@pytest.mark.parametrize("text", ["bank (river) (lake)", "bank [of a (wide) river]"])
def test_a_hint_may_have_several_brackets(lexicon, text):
    assert lexicon.translate(text, target="deu", top=1)["translation"].item() == "Ufer"


@pytest.mark.parametrize("text", ["bank (river)", "bank(river)"])
def test_pairs_leave_the_hint_out(lexicon, cli, tmp_path, text):
    options = ["--to", "de", "--top", "1", "--format", "pairs", "--db", lexicon.path]
    assert cli("translate", text, *options).out.split() == ["bank", "ufer"]
    (tmp_path / "words.txt").write_text(text)
    assert cli("export", "-i", tmp_path / "words.txt", *options).out.split() == ["bank", "bank"]


@pytest.mark.parametrize("words", ["bank (river)\n", "text,hint\nbank,river\n"])
def test_export_says_that_it_ignores_hints(lexicon, cli, tmp_path, words):
    (tmp_path / "words.csv").write_text(words)
    ran = cli("export", "-i", tmp_path / "words.csv", "--to", "de", "--db", lexicon.path)
    assert [row["translation"] for row in ran.rows] == ["Bank", "Ufer"]
    assert "ignores hints" in ran.err


def test_a_hint_brings_back_nothing_from_an_excluded_source(lexicon):
    options = {"target": "deu,fra,fin", "pivot": "always", "exclude_source": "one"}
    plain, hinted = (lexicon.translate("bank", hint=hint, **options) for hint in (None, "river"))
    shown = ["translation", "score", "distance", "via"]
    assert set(hinted[shown].rows()) == set(plain[shown].rows())
    assert "Ufer" not in hinted["translation"]


def test_a_particle_in_brackets_is_no_hint(build):
    lexicon = build(
        tables([("one", ["eng:look", "deu:sehen"]), ("one", ["eng:look after", "deu:hüten"])])
    )
    assert lexicon.translate("look (after)", target="deu")["translation"].to_list() == ["hüten"]


def test_wide_has_a_row_for_every_text(lexicon):
    asked = pl.DataFrame({"text": ["zzz", "bank", "bank (lake)"], "id": [7, 8, 9]})
    table = lexicon.translate(asked, target="fra,deu", wide=True)
    assert table.columns == ["text", "fra-000", "deu-000", "id"]
    assert table.rows() == [
        ("zzz", None, None, 7),
        ("bank", "banque", "Bank", 8),
        ("bank (lake)", "rive", "Ufer", 9),
    ]
    assert lexicon.translate("bank", target="deu", wide=True, top=2).row(0)[1] == "Bank; Ufer"
    assert lexicon.translate("zzz", wide=True).rows() == [("zzz",)]


def test_the_command_shows_senses_as_an_entry(lexicon, cli):
    shown = cli("senses", "bank", "--to", "de", "--db", lexicon.path, "--format", "table").out
    assert "2. shore\n   deu-000: Ufer (7)" in shown


def test_bad_options(lexicon):
    with pytest.raises(pm.UsageError, match="no column for sources"):
        lexicon.translate("bank", wide=True, with_sources=True)
    with pytest.raises(pm.UsageError):
        lexicon.senses("bank", top=0)
    with pytest.raises(pm.DataError, match="limit"):
        lexicon.translate("bank", hint="x" * 501)
