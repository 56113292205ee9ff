import polars as pl
import pytest

import panlex_mwe as pm
from panlex_mwe.scoring.verdicts import verdict
from tests.dumps import MEANINGS, tables
from tests.golds import RATINGS


@pytest.mark.parametrize(
    ("score", "confidence", "expected"),
    [
        (0.9, 0.8, "literal"),
        (0.2, 0.5, "idiomatic"),
        (0.9, 0.1, "unsure"),
        (0.55, 1.0, "unsure"),
        (0.4, None, "idiomatic"),
        (None, None, None),
    ],
)
def test_verdicts(score, confidence, expected):
    assert (
        pl.select(verdict(pl.lit(score, pl.Float64), pl.lit(confidence, pl.Float64))).item()
        == expected
    )


def test_a_short_phrase_of_known_words_gets_an_estimate_and_a_sentence_none(demo):
    phrases = ["juice bottle", "door of the hospital"]
    others = [
        "juice qqq",
        "The juice is cold.",
        "we drink juice",
        "cold juice in a big red glass bottle",
    ]
    rows = pm.score(demo, phrases + others)
    assert rows["status"].to_list() == ["estimate"] * 2 + ["not_in_lexicon"] * 4
    assert rows["languages"].sum() == 0
    explained = pm.explain(demo, phrases[0]).features
    assert explained["feature"].to_list() == ["baseline", "relatedness", "plain_words", "absence"]
    assert explained["effect"].sum() == pytest.approx(rows["score"][0], abs=1e-3)


def test_a_phrases_core_stands_in_for_it(demo):
    row = pm.score(demo, "finally kick the bucket").row(0, named=True)
    assert (row["status"], row["entry"]) == ("equivalent", "kick the bucket")
    assert row["score"] < 0.5


def test_function_words_have_no_score_and_no_matches_but_particles_do(demo):
    explained = pm.explain(demo, "kick the bucket")
    assert explained.parts["score"].is_null().to_list() == [False, True, False]
    assert "the" not in explained.matches["part"]
    assert pm.explain(demo, "give up").parts["score"].is_not_null().all()


def test_no_effect_points_against_its_feature(demo):
    rows = pl.concat(pm.explain(demo, mwe).features for mwe in RATINGS["mwe"][::6]).drop_nulls()
    for name, sign in pm.Lexical.whole_features.items():
        centre = pm.Lexical().weights.whole.features[name].centre
        agreement = rows.filter(feature=name).select(
            (pl.col("value") - centre) * pl.col("effect") * sign
        )
        assert len(agreement)
        assert agreement.min().item() > -1e-6


def test_a_paraphrase_is_dropped_only_if_it_has_the_expression_as_words(build):
    others = ["give information", "give in to", "give-in", "yield"]
    meanings = [("one", ["eng:give in", "fra:céder"]), ("one", ["eng:give", "fra:donner"])]
    meanings += [("two", [f"eng:{text}", "fra:céder"]) for text in others]
    found = pm.explain(build(tables(meanings)), "give in").paraphrases
    assert found.drop("weight").rows() == [("give information", False), ("yield", False)]


def test_codes_are_no_evidence_of_wording(build, tiny):
    codes = [
        ("two", [f"eng:{text}", f"art-274:{text}"]) for text in ("ivory tower", "ivory", "tower")
    ]
    explained = pm.explain(build(tables(MEANINGS + codes)), "ivory tower")
    assert explained.matches.equals(pm.explain(tiny, "ivory tower").matches)


def test_a_definition_reaches_other_languages(build):
    content = tables([*MEANINGS, ("two", ["deu:hoher Turm", "fra:tour d'ivoire"])])
    english = next(row[0] for row in content["langvar"] if row[1] == "eng")
    content["definition"] = [["id", "meaning", "langvar", "txt"], [1, 2, english, "a retreat"]]
    lexicon = build(content)
    assert pm.explain(lexicon, "ivory tower").definitions.rows() == [("a retreat", 1, True)]
    assert pm.explain(lexicon, "hoher Turm", source="deu").definitions.rows() == [
        ("a retreat", 1, False)
    ]


@pytest.mark.parametrize("languages", [None, "jpn", "fin,swe"])
def test_features_are_centred_with_the_languages_in_use(demo, languages):
    phrases = demo.graph.usual_phrases(demo.graph.hub, 800, 40_000)
    rows = pm.score(demo, phrases, languages=languages, features=True)
    for name in ("meaning", "string", "phrases"):
        assert rows[f"feature_{name}"].mean() == pytest.approx(0, abs=1e-3)


def test_the_middle_of_the_scale_divides_the_demos_ratings(demo):
    assert pm.evaluate(demo, "demo")["accuracy"][0] > 0.8
