"""A pair from two wordnets rests on both, for licences, credit and counts."""

import polars as pl
import pytest

import panlex_mwe as pm
from tests.dictionaries import lmf, written

CREATIVE_COMMONS = "https://creativecommons.org/licenses/by/4.0/"


@pytest.fixture
def lexicon(tmp_path):
    english = lmf("en", ("i1", "a building", "tower"), ("i2", "an animal", "dog"))
    files = {
        "en.xml": english.replace(CREATIVE_COMMONS, "https://opensource.org/licenses/MIT"),
        "de.xml": lmf("de", ("i1", "ein Bau", "Turm")),
        "fr.xml": lmf("fr", ("i1", "un bâtiment", "tour"), ("i2", "un animal", "chien")),
        "de-fi.csv": "deu,fin\nTurm,torni\n",
        "en-sv.csv": "eng,swe\ntower,torn\n",
        "sv-de.csv": "swe,deu\ntorn,Bergfried\n",
    }
    pm.ingest(db=tmp_path / "db", add=[written(tmp_path / n, text) for n, text in files.items()])
    with pm.Lexicon(tmp_path / "db") as opened:
        yield opened


@pytest.mark.parametrize(
    "option",
    [{"license": "cc"}, {"license": "mi"}, *({"exclude_source": f"*-{n}"} for n in ("en", "de"))],
)
@pytest.mark.parametrize(
    ("text", "source", "target"), [("tower", "en", "de"), ("Turm", "de", "en")]
)
def test_leaving_out_either_wordnet_drops_the_pair(lexicon, option, text, source, target):
    assert len(lexicon.translate(text, source, target, "never")) == 1
    assert lexicon.translate(text, source, target, "never", **option).is_empty()
    assert lexicon.translate(text, source, target, "never", hint="building", **option).is_empty()
    assert lexicon.export(source, target, **option).is_empty()


def test_the_other_wordnets_keep_their_pairs(lexicon):
    rows = lexicon.translate("Turm", "de", "fr", license="cc", with_sources=True)
    assert rows["translation", "score", "sources"].rows() == [("tour", 5, "wordnet-de; wordnet-fr")]


def test_pivots_see_both_wordnets_of_each_leg(lexicon):
    for asked in [("tower", "en", "fi"), ("torni", "fi", "en")]:
        rows = lexicon.translate(*asked, with_sources=True)
        assert rows["sources"].item() == "de-fi.csv; wordnet-de; wordnet-en"
        for label in ("wordnet-en", "wordnet-de"):
            assert lexicon.translate(*asked, exclude_source=label).is_empty()


def test_a_dropped_pair_leaves_room_for_a_pivot(lexicon):
    rows = lexicon.translate("tower", "en", "de", exclude_source="wordnet-en")
    assert rows["translation", "distance"].rows() == [("Bergfried", 2)]


def test_credits_name_both_wordnets(lexicon, tmp_path):
    lexicon.export("en", "fr", credits=tmp_path / "credits.csv")
    credited = pl.read_csv(tmp_path / "credits.csv")["label", "rows"].rows()
    assert credited == [("wordnet-en", 2), ("wordnet-fr", 2)]


def test_a_shared_meaning_counts_for_each_wordnet(lexicon):
    counts = dict(lexicon.sources()["label", "meanings"].rows())
    assert [counts[f"wordnet-{code}"] for code in ("en", "de", "fr")] == [2, 1, 2]
