import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import panlex_mwe as pm
from panlex_mwe.lookup.compounds import segment
from panlex_mwe.lookup.splitting.trees import Trees
from tests.dumps import tables, write_dump

# Each line is a meaning, in German, English, Dutch, Swedish and Spanish.
LANGUAGES = ["deu", "eng", "nld", "swe", "spa"]
DICTIONARY = """
Schule, school, school, skola, escuela
Buch, book, boek, bok, libro
Schulbuch, schoolbook, schoolboek, skolbok, libro de escuela
Arbeit, work, werk, arbete, trabajo
Zimmer, room, kamer, rum, cuarto
Arbeitszimmer, workroom, werkkamer, arbetsrum, cuarto de trabajo
Honig, honey, honing, honung, miel
Mond, moon, maan, måne, luna
Flitterwochen, honeymoon, huwelijksreis, smekmånad, luna de miel
waschen, wash, wassen, tvätta, lavar
Maschine, machine, machine, maskin, máquina
Waschmaschine, washing machine, wasmachine, tvättmaskin, lavadora
Olive, olive, olijf, oliv, oliva
Öl, oil, olie, olja, aceite
Olivenöl, olive oil, olijfolie, olivolja, aceite de oliva
Hut, hat, hoed, hatt, sombrero
hassen, hate, haten, hata, odiar
Nadel, pin, speld, nål, alfiler
Hutnadel, hatpin, hoedenspeld, hattnål, alfiler de sombrero
Holz, wood, hout, trä, madera
Tisch, table, tafel, bord, mesa
Auto, car, auto, bil, coche
Haustier, pet, huisdier, husdjur, mascota
Teppich, carpet, tapijt, matta, alfombra
nicht, not, niet, inte, no
Eis, ice, ijs, is, hielo
bemerken, notice, opmerken, märka, notar
ziehen, pull, trekken, dra, sacar
Korken, cork, kurk, kork, corcho
Korkenzieher, corkscrew, kurkentrekker, korkskruv, sacacorchos
Haar, hair, haar, hår, pelo
rot, red, rood, röd, rojo
rothaarig, red-haired, roodharig, rödhårig, pelirrojo
Heim, home, thuis, hem, hogar
weniger, less, minder, mindre, menos
heimatlos, homeless, dakloos, hemlös, sin hogar
"""
COMPOUNDS = {
    *("Schulbuch", "Arbeitszimmer", "Flitterwochen", "Waschmaschine", "Olivenöl", "Hutnadel"),
    *("Korkenzieher", "rothaarig"),
}
OTHERS = {
    # These show that the pieces of carpet and notice mostly occur by chance.
    "eng": "carbon cargo carry carve trumpet puppet snippet notion notable police office justice",
    "cmn": "电 脑 火 火 火车 车站 站",
    "jpn": "腹 立つ 腹が立つ 油 売る 油を売る",
}


@pytest.fixture(scope="module")
def lexicon(tmp_path_factory, own_folders):
    """As in real dictionaries, simple words have more meanings and sources than compounds."""
    rows = [line.split(", ") for line in DICTIONARY.strip().splitlines()]
    meanings = [
        (source, [f"{code}:{text}" for code, text in zip(LANGUAGES, row, strict=True)])
        for row in rows
        for source in (["one"] if row[0] in COMPOUNDS else ["one", "two", "three"])
    ]
    meanings += [("one", [f"{k}:{w}", f"fra:{w}"]) for k, ws in OTHERS.items() for w in ws.split()]
    folder = tmp_path_factory.mktemp("compounds")
    pm.ingest(write_dump(folder / "dump.zip", tables(meanings)), folder / "compounds.duckdb")
    with pm.Lexicon(folder / "compounds.duckdb") as opened:
        yield opened


def split(lexicon, language, *forms):
    (variety,) = lexicon.graph.varieties.resolve(language)
    found = segment(lexicon.graph, pl.Series(forms, dtype=pl.String), variety)
    assert found.schema == {"form": pl.String, "words": pl.List(pl.String), "certainty": pl.Float64}
    assert found["certainty"].is_between(0, 1).all()
    return {form: " ".join(words) for form, words, _ in found.rows()}


@pytest.mark.parametrize(
    ("language", "compound", "parts"),
    [
        ("deu", "schulbuch", "schule buch"),
        ("deu", "arbeitszimmer", "arbeit zimmer"),
        ("deu", "waschmaschine", "waschen maschine"),
        ("deu", "olivenöl", "olive öl"),
        ("eng", "honeymoon", "honey moon"),
        ("eng", "hatpin", "hat pin"),
        ("spa", "sacacorchos", "sacar corcho"),
        ("spa", "pelirrojo", "pelo rojo"),
        ("jpn", "腹が立つ", "腹 立つ"),
        ("jpn", "油を売る", "油 売る"),
        ("cmn", "电脑", "电 脑"),
        ("cmn", "火车站", "火车 站"),
    ],
)
def test_compounds_are_split(lexicon, language, compound, parts):
    assert split(lexicon, language, compound) == {compound: parts}


@pytest.mark.parametrize(
    ("compound", "parts"),
    [
        ("holztisch", "holz tisch"),
        ("schulbuchzimmer", "schulbuch zimmer"),
        ("honigholztisch", "honig holz tisch"),
    ],
)
def test_a_compound_that_the_lexicon_lacks_is_split_into_the_fewest_parts(lexicon, compound, parts):
    assert split(lexicon, "deu", compound) == {compound: parts}


@pytest.mark.parametrize("word", ["carpet", "carpets", "notice", "homeless", "honey", "xyzzy"])
def test_simple_words_stay_whole(lexicon, word):
    assert split(lexicon, "eng", word) == {}


def test_the_demo_tells_compounds_from_simple_words(demo):
    words = ["toothbrush", "honeymoon", "backup", "notice", "teacher", "carpet"]
    assert split(demo, "eng", *words) == {
        "toothbrush": "tooth brush",
        "honeymoon": "honey moon",
        "backup": "back up",
    }


def test_an_empty_list_does_not_touch_the_lexicon():
    assert segment(None, pl.Series([], dtype=pl.String), None).is_empty()


def test_a_language_without_single_words_has_no_compounds(build):
    lexicon = build(tables([("one", ["eng:ivory tower", "fra:tour d'ivoire"])]))
    assert split(lexicon, "eng", "ivorytower", "电脑") == {}


WORDS = ["schulbuch", "holztisch", "honigholztisch", "buch", "电脑", "", "a", "holz" * 40, None]


@settings(max_examples=10)
@given(forms=st.lists(st.sampled_from(WORDS) | st.text(max_size=12), max_size=5))
def test_a_word_is_split_alike_in_any_list(lexicon, forms):
    alone = {form: parts for one in forms for form, parts in split(lexicon, "deu", one).items()}
    assert split(lexicon, "deu", *forms) == alone


def test_trees_add_the_leaves_that_a_row_reaches():
    stored = {
        "features": ["a", "b"],
        "bias": 1.0,
        "tested": [[0, 1, 1]],
        "thresholds": [[0.5, 0.0, 2.0]],
        "leaves": [[-3.0, -2.0, -1.0, 4.0]],
    }
    rows = pl.DataFrame({"a": [0, 0, 1, 1], "b": [None, 1, 2, 3]})
    expected = 1 / (1 + np.exp(-np.array([-2.0, -1.0, 0.0, 5.0])))
    assert Trees.from_json(stored).probability(rows).to_list() == pytest.approx(expected)
