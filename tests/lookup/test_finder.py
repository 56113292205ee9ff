"""The look-up, on a lexicon in which each entry has a chosen number of meanings."""

import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st

import panlex_mwe as pm
from tests.dumps import SOURCES, tables, write_dump

ENTRIES = {
    "eng": "water 40, Water 2, China 30, china 8, US 5, us 60, make up 30, make-up 5, first aid 9, "
    "-ship 3, kick the bucket 9, red herring 9, hot dog 9, bowl-shaped 5, give up 30, "
    "give it up 1, gave up 2, pull someone's leg 9, take for granted 9, rain cats and dogs 9, "
    "take place 30, take one's place 2, stick 30, the sticks 2, word 30, beat 30, run 30, "
    "to abide by 3, enjoy oneself 5, sour grapes 5, sour grape 30, The Long Walk 1, "
    "pull someone's weight 3, take something for granted 1, pull 9, leg 9, take 9, "
    "break the ice 5, take off 100, took off 3, someone else 1, else 30",
    "deu": "Baum 30, bäumen 4, Straße 30, Strasse 1, Müll 9, Maße 5, Masse 9, "
    "in Kauf nehmen 5, Haus 30, Häuser 1, "
    "jemandem einen Korb geben 3, ins Gras beißen 5, aufgeben 9, schwarzes Schaf 5, warten 9",
    "spa": "canción 20, niño 40, nino 2, papa 20, papá 12, tomar el pelo 9, "
    "tomar el pelo a alguien 1, oveja negra 5, pan comido 5, árbol 20",
    "lat": "regina 5",
    "fra": "cote 3, côte 90, rendre compte 5, se rendre compte 30, été 20, eau 9, "
    "faire confiance à quelqu'un 5",
    "tur": "ışık 9, sır 5, sir 9, ilik 9",
    "ron": "știință 9",
    "ell": "οδός 9",
    "jpn": "コンピューター 5, かぎ 5, Ｔシャツ 5",
    "hin": "काम 9, पेड़ 9",
    "arb": "كِتَاب 5, أسد 5",
    "pes": "کتاب 5",
    "ukr": "йод 5, кіт 5",
    "bel": "мёд 5",
    "vie": "trường học 5",
}


@pytest.fixture(scope="module")
def lexicon(tmp_path_factory, own_folders):
    meanings = [
        ("one", [f"{language}:{text}", f"epo:{language} {text}"])
        for language, entries in ENTRIES.items()
        for text, _, count in (entry.rpartition(" ") for entry in entries.split(", "))
        for _ in range(int(count))
    ]
    folder = tmp_path_factory.mktemp("finder")
    pm.ingest(write_dump(folder / "d.zip", tables(meanings)), folder / "d.duckdb")
    with pm.Lexicon(folder / "d.duckdb") as opened:
        yield opened


SPELLINGS = [
    ("eng", "Water", "water"), ("eng", "WATER", "water"), ("eng", "“water”,", "water"),
    ("eng", "'water.'", "water"), ("eng", "China", "China"), ("eng", "china", "china"),
    ("eng", "US", "US"), ("eng", "make-up", "make-up"), ("eng", "Make Up", "make up"),
    ("eng", "ﬁrst_aid", "first aid"), ("eng", "ｗａｔｅｒ", "water"), ("eng", "ship", None),
    ("eng", "...", None), ("deu", "Strasse", "Straße"), ("deu", "STRASSE", "Straße"),
    ("deu", "Muell", "Müll"), ("deu", "Maße", "Maße"), ("deu", "haus", "Haus"),
    ("spa", "cancion", "canción"), ("spa", "nino", "niño"), ("spa", "papa", "papa"),
    ("spa", "papá", "papá"), ("spa", "pápa", None), ("fra", "ETE", "été"), ("fra", "èté", None),
    ("tur", "IŞIK", "ışık"), ("tur", "SIR", "sır"), ("tur", "İLİK", "ilik"),
    ("ron", "ştiinţă", "știință"), ("ell", "ΟΔΟΣ", "οδός"), ("jpn", "ｺﾝﾋﾟｭｰﾀｰ", "コンピューター"),
    ("jpn", "Tシャツ", "Ｔシャツ"), ("jpn", "かき", None), ("hin", "कम", None), ("hin", "पेड", "पेड़"),
    ("arb", "كتـــاب", "كِتَاب"), ("arb", "اسد", "أسد"), ("pes", "كتاب", "کتاب"),
    ("ukr", "иод", None), ("bel", "ме́д", "мёд"), ("vie", "truong hoc", "trường học"),
    ("vie", "trường hóc", None), ("ukr", "кiт", "кіт"),
    ("fra", "cote", "cote"), ("lat", "rēgīna", "regina"),
]  # fmt: skip
FORMS = [
    ("eng", "to kick the bucket", "kick the bucket"),
    ("eng", "kicked the bucket", "kick the bucket"),
    ("eng", "the red herrings", "red herring"), ("eng", "to run", "run"), ("eng", "ran", "run"),
    ("eng", "pull sb's leg", "pull someone's leg"), ("eng", "pulled her leg", "pull someone's leg"),
    ("eng", "take sb/sth for granted", "take for granted"), ("eng", "give it up", "give up"),
    ("eng", "gave up", "give up"), ("eng", "it's raining cats and dogs", "rain cats and dogs"),
    ("eng", "abide by sth", "to abide by"), ("eng", "enjoy yourself", "enjoy oneself"),
    ("eng", "take one's place", "take one's place"), ("eng", "the sticks", "the sticks"),
    ("eng", "sour grapes", "sour grapes"), ("eng", "hot dogma", None), ("eng", "bowl shape", None),
    ("eng", "my word", None), ("eng", "beat it", None), ("eng", "long walk", None),
    ("eng", "broke the ice", "break the ice"), ("eng", "took off", "take off"),
    ("eng", "someone else", "someone else"),
    ("fra", "rendre compte de qch", "rendre compte"), ("deu", "Bäumen", "Baum"),
    ("deu", "Haeuser", "Haus"), ("deu", "etw. (Akk.) aufgeben", "aufgeben"),
    ("eng", "to the word", None), ("eng", "something", None),
    ("deu", "etw. in Kauf nehmen", "in Kauf nehmen"), ("deu", "Hauses", "Haus"),
    ("deu", "jdm. einen Korb geben", "jemandem einen Korb geben"), ("deu", "gab auf", "aufgeben"),
    ("deu", "gab ihm einen Korb", "jemandem einen Korb geben"),
    ("deu", "auf jdn. warten", "warten"),
    ("deu", "biss ins Gras", "ins Gras beißen"), ("deu", "schwarze Schafe", "schwarzes Schaf"),
    ("spa", "tomar el pelo a alguien", "tomar el pelo"), ("spa", "es pan comido", "pan comido"),
    ("spa", "ovejas negras", "oveja negra"), ("spa", "arboles", "árbol"), ("fra", "l'eau", "eau"),
    ("fra", "faire confiance à qn", "faire confiance à quelqu'un"),
    ("fra", "faire confiance", "faire confiance à quelqu'un"), ("arb", "الأسد", "أسد"),
]  # fmt: skip
# Each process would otherwise index every language's inflected forms for itself.
pytestmark = pytest.mark.xdist_group("finder")


@pytest.mark.parametrize(("language", "typed", "entry"), SPELLINGS + FORMS)
def test_translate_finds_the_entry_that_is_meant(lexicon, language, typed, entry):
    rows = lexicon.translate(typed, language, "epo")
    assert rows["text", "entry"].rows() == ([(typed, entry)] if entry else [])


@pytest.mark.parametrize("language", ["eng", "deu", "spa"])
def test_score_finds_the_same_entries(lexicon, language):
    typed, entries = zip(*(c[1:] for c in SPELLINGS + FORMS if c[0] == language), strict=True)
    assert tuple(pm.score(lexicon, typed, source=language)["entry"]) == entries


def test_the_stored_macros_follow_the_same_policy(lexicon):
    with duckdb.connect(lexicon.path, read_only=True) as db:
        for language, typed, entry in SPELLINGS:
            found = db.execute("SELECT entry FROM translate(?, ?, 'epo')", [typed, language])
            assert found.fetchall() == ([(entry,)] if entry else []), typed


@given(st.text("aAeEuUoßsİıIéëςΣ -_.'’ﬁｶﾞａكِـ,(", max_size=8) | st.text("ёЕе́й -.", max_size=8))
def test_a_text_has_the_key_of_its_own_fold(tiny, text):
    """Otherwise the key would hide a spelling that the policy accepts."""
    query = """
        SELECT spelling_key(nfc) = spelling_key(form)
            AND spelling_key(nfc) = spelling_key(bare(form))
        FROM (SELECT nfc, fold(nfc) AS form FROM (SELECT nfc_normalize(?) AS nfc))"""
    assert tiny.sql(query, [text]).item()


def test_variants_pool_their_evidence_and_placeholders_are_no_components(lexicon):
    typed = ["take for granted", "take sth for granted", "pull his leg", "take one's place"]
    assert pm.score(lexicon, typed)["parts"].to_list() == [
        *["take for granted"] * 2, "pull leg", "take place"
    ]  # fmt: skip

    def translations(text):
        return set(pm.explain(lexicon, text).matches["translation"])

    assert translations(typed[0]) == {"eng take for granted", "eng take something for granted"}
    assert translations(typed[3]) == {"eng take one's place"}


def test_a_well_attested_form_gives_way_only_if_its_translations_are_forms_too(build):
    sources = {f"s{n}": (5, n, "cc", None) for n in range(12)} | SOURCES
    words = {"mouse": "Maus", "mice": "Mäuse", "frost": "Frost", "frosting": "Zuckerguss"}
    meanings = [
        (f"s{n}", [f"eng:{word}", f"deu:{translation}"])
        for word, translation in words.items()
        for n in range(12 if word in ("mouse", "frost") else 4)
    ]
    rows = build(tables(meanings, sources)).translate(["mice", "frosting"], target="deu")
    assert rows["entry"].to_list() == ["mouse", "frosting"]


def test_nothing_is_swapped_or_left_out_in_silence(cli, lexicon):
    ran = cli("translate", "Water", "watre", "--to", "epo", "--db", lexicon.path)
    assert "'Water' was found as 'water'" in ran.err
    assert "'watre'; did you mean 'water'" in ran.err
    ran = cli("translate", "water", "--to", "deu", "--db", lexicon.path)
    assert (ran.rows, "no translation" in ran.err) == ([], True)
    for command in ("score", "explain"):
        assert "did you mean 'red herring'" in cli(command, "red hering", "--db", lexicon.path).err


def test_an_equivalent_is_marked(build):
    meanings = [
        ("one", ["eng:acid rain", "fra:pluie acide"]),
        ("two", ["eng:acid rain", "deu:saurer Regen"]),
        ("one", ["eng:rain", "fra:pluie", "epo:pluvo"]),
        ("one", ["eng:acid", "fra:acide", "epo:acida"]),
    ]
    rows = pm.score(build(tables(meanings)), "acida pluvo", source="epo")
    assert rows["status", "entry"].row(0) == ("equivalent", "acid rain")
