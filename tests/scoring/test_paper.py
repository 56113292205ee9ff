import math
import statistics

import pytest
from rapidfuzz.distance import Levenshtein

import panlex_mwe as pm
from tests.dumps import tables

MEANINGS = [
    ("one", ["eng:red tape", "fra:abcd", "fra:zz", "nld:Rood", "ron:x"]),
    ("one", ["eng:red", "fra:abxx", "fra:abcx", "nld:rood"]),
    ("one", ["eng:tape", "fra:dq", "nld:band"]),
    # Czech reaches the expression only through French.
    ("two", ["fra:zz", "ces:cervena paska"]),
    ("one", ["eng:red", "ces:cervena"]),
    ("one", ["eng:tape", "ces:pasek"]),
]
# French, Dutch, Czech, and Romanian, which lacks the components.
RED, TAPE = [3 / 4, 1, 1, 0.5], [1 / 2, 1 / 4, 3 / 5, 0.5]


@pytest.fixture
def lexicon(build):
    return build(tables(MEANINGS))


@pytest.mark.parametrize(
    ("how", "over"),
    [("median", statistics.median), ("product", math.prod), ("min", min), ("max", max)],
)
def test_combinations_by_hand(lexicon, how, over):
    found = pm.score(lexicon, "red tape", "paper", combine=how)["score"][0]
    assert found == pytest.approx(over([over(RED), over(TAPE)]), abs=1e-4)


@pytest.mark.parametrize(("alpha", "weight"), [(None, 0.7), (0.2, 0.2)])
def test_the_mean_weighs_the_first_component_more(lexicon, alpha, weight):
    row = pm.score(lexicon, "red tape", "paper", alpha=alpha).row(0, named=True)
    expected = weight * statistics.mean(RED) + (1 - weight) * statistics.mean(TAPE)
    assert (row["score"], row["languages"]) == (pytest.approx(expected, abs=1e-4), 4)


def test_without_pivots_a_missing_language_counts_half(lexicon):
    rows = pm.score(lexicon, "red tape", "paper", languages="fra,ces", pivot="never")
    assert rows["part_scores"][0] == "0.625 0.500"


def test_an_unknown_expression_gets_no_made_up_score(lexicon):
    assert pm.score(lexicon, "tape red", "paper").row(0)[1:4] == (None, None, "not_in_lexicon")


def test_explain_names_the_pivot(lexicon):
    czech = pm.explain(lexicon, "red tape", "paper").matches.filter(language="ces-000")
    assert czech.select("distance", "via", "start", "end").rows() == [
        (2, "zz (fra-000)", 0, 7),
        (2, "zz (fra-000)", 8, 11),
    ]


@pytest.mark.parametrize(
    "measure",
    [Levenshtein.normalized_similarity, lambda a, b: Levenshtein.normalized_similarity(a, b)],
)
def test_any_function_is_a_measure(lexicon, measure):
    named = pm.score(lexicon, "red tape", "paper", measure="lev1")
    assert pm.score(lexicon, "red tape", "paper", measure=measure).equals(named)
    assert not named.equals(pm.score(lexicon, "red tape", "paper"))
