import json

import numpy as np
import polars as pl
import pytest
from scipy.special import expit

import panlex_mwe as pm
from panlex_mwe.scoring.methods.lexical.linear import Linear, Weight, fit_linear
from panlex_mwe.scoring.weights import shipped_weights
from tests.golds import RATINGS

REVERSED = RATINGS.with_columns(-pl.exclude("mwe") + 5)
METHODS = pytest.mark.parametrize("method", ["lexical", "paper"])


def predictions(lexicon, folder, ratings, *method, **options):
    pm.evaluate(lexicon, ratings, *method, predictions=folder / "p.parquet", **options)
    return pl.read_parquet(folder / "p.parquet")


def test_the_regression_recovers_known_weights():
    random = np.random.default_rng(0)
    values = {name: random.normal(0, 1, 4000) for name in "ab"}
    ratings = expit(2 * values["a"] - values["b"])
    counts = np.full(4000, 100.0)
    weights = fit_linear(values, {"a": 1, "b": -1}, ratings, counts, Linear(0, {})).features
    assert [weight.slope for weight in weights.values()] == pytest.approx([2, -1], abs=0.03)
    assert (
        fit_linear(values, {"a": 1, "b": 1}, ratings, counts, Linear(0, {})).features["b"].slope
        == 0
    )


def test_few_ratings_move_the_weights_little():
    values = {"a": np.random.default_rng(0).normal(0, 1, 4000)}
    prior, ratings = Linear(0, {"a": Weight(0, 0.5)}), expit(2 * values["a"])
    few, many = (
        fit_linear(values, {"a": 1}, ratings, 1.0 * (np.arange(4000) < count), prior)
        .features["a"]
        .slope
        for count in (10, 4000)
    )
    assert 0.5 < few < 0.8 < 1.8 < many < 2


def test_fit_learns_other_ratings_and_says_so(demo, caplog):
    fitted = pm.fit(demo, REVERSED)
    whole = fitted.figures.row(0, named=True)
    assert whole["pearson_before"] == pm.evaluate(demo, REVERSED)["pearson"][0] < 0
    assert whole["pearson_after"] == pm.evaluate(demo, REVERSED, fitted)["pearson"][0] > 0
    assert "no gain" not in caplog.text
    idiom, literal = pm.score(demo, ["red tape", "swimming pool"], fitted)["score"]
    assert idiom > literal


def test_fit_warns_when_the_shipped_weights_are_as_good(demo, caplog):
    noise = np.random.default_rng(0).normal(0, 0.1, len(RATINGS))
    ratings = pm.score(demo, RATINGS["mwe"]).select("mwe", (pl.col("score") + noise).clip(0, 1))
    pm.fit(demo, ratings.drop_nulls())
    assert "no gain" in caplog.text


@METHODS
def test_a_file_of_weights_is_the_fitted_method(demo, tmp_path, method):
    path, options = tmp_path / "w.json", {"languages": "fin,jpn,cmn,swe"}
    fitted = pm.fit(demo, REVERSED, method, output=path, **options)
    assert json.loads(path.read_text())["method"] == method
    scores = pm.score(demo, RATINGS["mwe"], fitted)
    assert pm.score(demo, RATINGS["mwe"], weights=path).equals(scores)
    assert pm.explain(demo, scores["mwe"][0], weights=path).summary.equals(scores[0])
    assert pm.evaluate(demo, RATINGS, weights=path).equals(pm.evaluate(demo, RATINGS, fitted))


@METHODS
def test_an_items_own_rating_cannot_change_its_evaluation(demo, tmp_path, method):
    changed = pl.concat([REVERSED.head(1), RATINGS.slice(1)])
    before, after = (
        predictions(demo, tmp_path, RATINGS, pm.fit(demo, ratings, method))
        for ratings in (RATINGS, changed)
    )
    own = pl.col("mwe") == RATINGS["mwe"][0]
    assert before.filter(own).equals(after.filter(own))
    assert method == "paper" or not before.equals(after)  # The demo has under ten languages.


def test_items_that_were_not_rated_are_evaluated_as_they_are_scored(demo, tmp_path):
    fitted = pm.fit(demo, RATINGS[::2])
    found = predictions(demo, tmp_path, RATINGS[1::2], fitted).filter("covered", target="whole")
    assert found["prediction"].to_list() == pm.score(demo, found["mwe"], fitted)["score"].to_list()


def test_the_shipped_weights_are_evaluated_as_they_score(demo, tmp_path):
    found = predictions(demo, tmp_path, "demo").filter("covered", target="whole")
    assert found["prediction"].to_list() == pm.score(demo, found["mwe"])["score"].to_list()


def test_fitting_to_the_methods_own_scores_keeps_them(demo):
    own = pm.score(demo, RATINGS["mwe"]).filter(status="ok").select("mwe", "score")
    again = pm.score(demo, own["mwe"], pm.fit(demo, own, scale=(0, 1)))
    assert again["score"].to_list() == pytest.approx(own["score"].to_list(), abs=0.005)


def test_the_command(cli, demo, tmp_path):
    ratings, weights = tmp_path / "ratings.tsv", tmp_path / "w.json"
    REVERSED.write_csv(ratings, separator="\t")
    rows = cli("fit", "--demo", ratings, "--scale", "0", "5", "-o", weights).rows
    assert float(rows[0]["pearson_before"]) < 0 < float(rows[0]["pearson_after"])
    assert float(cli("score", "--demo", "red tape", "--weights", weights).rows[0]["score"]) > 0.5
    cli("score", "--demo", "a b", "--weights", weights, "--method", "paper").fails(2, "lexical")
    cli("score", "--demo", "a b", "--weights", weights, "-o", weights, "--format", "tsv").fails(2)
    cli("fit", "--demo", ratings, "-o", ratings).fails(2, ".json")
    cli("fit", "--demo", ratings, "--method", "corpus", "--corpus", ratings).fails(2, "nothing")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("{", ""),
        ('"lexical"', '"magic"'),
        ('"slope"', '"slop"'),
        ('"shared"', '"fame"'),
        ('"options": {}', '"options": {"colour": 1}'),
    ],
)
@pytest.mark.parametrize("command", [["score", "a b"], ["evaluate", "demo"]])
def test_a_bad_file_of_weights(cli, tiny_db, tmp_path, old, new, command):
    (tmp_path / "w.json").write_text(shipped_weights("lexical").read_text().replace(old, new, 1))
    cli(*command, "--db", tiny_db, "--weights", tmp_path / "w.json").fails(1, "w.json")


def test_a_users_own_measure_can_be_fitted_but_not_saved(demo, tmp_path):
    fitted = pm.fit(demo, RATINGS, "paper", measure=lambda a, b: float(b in a))
    assert fitted.figures["pearson_after"][0] > 0
    with pytest.raises(pm.UsageError, match="cannot be saved"):
        fitted.save(tmp_path / "w.json")
