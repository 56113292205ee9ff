from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from panlex_mwe.evaluation.fitting import FEATURES, Sample, fit_logistic, fit_models
from scipy import stats

import panlex_mwe as pm
from panlex_mwe.scoring import weights
from tests.golds import RATINGS, write_gold

COLUMNS = (
    "dataset method target n covered pearson pearson_low pearson_high pearson_covered spearman "
    "precision recall f1 accuracy signature"
)


def test_figures_follow_from_the_predictions(demo, tmp_path):
    rows = pm.evaluate(demo, "demo", predictions=tmp_path / "p.tsv")
    assert rows.columns == COLUMNS.split()
    assert rows["target"].to_list() == ["whole", "word_1", "word_2"]
    items = pl.read_csv(tmp_path / "p.tsv", separator="\t").filter(target="whole")
    whole = rows.row(0, named=True)
    assert (whole["n"], whole["covered"]) == (60, items["covered"].sum())
    for name, some in (("pearson", items), ("pearson_covered", items.filter("covered"))):
        expected = stats.pearsonr(some["gold"], some["prediction"])[0]
        assert whole[name] == pytest.approx(expected, abs=2e-4)
    again = pm.evaluate(demo, "demo", given=tmp_path / "p.tsv")
    assert again["pearson"].to_list() == pytest.approx(rows["pearson"].to_list(), abs=2e-4)


def test_the_signature_names_all_that_a_result_depends_on(demo):
    row = pm.evaluate(demo, "demo", "paper", measure="sw", seed=3).row(0, named=True)
    named = [demo.fingerprint, "gold:demo@", "method:paper", "measure:sw", "seed:3", pm.__version__]
    assert all(part in row["signature"] for part in named)
    assert pm.evaluate(demo, "demo", "paper", measure="sw", seed=3).row(0, named=True) == row


def test_against_and_average_with(demo):
    paper = pm.evaluate(demo, RATINGS, "paper")["pearson"]
    rows = pm.evaluate(demo, RATINGS, against="paper")
    assert rows["against_pearson"].to_list() == paper.to_list()
    assert (rows["pearson"] - paper - rows["difference"]).abs().max() < 2e-4
    averaged = pm.evaluate(demo, RATINGS, average_with=RATINGS)
    assert (averaged["pearson"] > rows["pearson"] + 0.2).all()


def test_phrasal_verbs_take_the_verbs_score_and_bannard_has_no_whole(demo, tmp_path):
    gold = write_gold(tmp_path)
    assert pm.evaluate(demo, "bannard", gold_dir=gold)["target"].to_list() == ["word_1", "word_2"]
    same = RATINGS.with_columns(score="score_1")
    whole, verb, _ = pm.evaluate(demo, same, "paper", phrasal_verbs=True)["pearson"]
    assert whole == verb


@pytest.mark.parametrize(("method", "cause"), [("paper", "coverage"), ("lexical", "--from")])
def test_a_lexicon_that_lacks_the_items_gives_no_figure(tiny, method, cause):
    with pytest.raises(pm.DataError, match=cause):
        pm.evaluate(tiny, "demo", method)


def test_evaluate_uses_only_the_weights_fitted_without_an_items_fold(demo, tmp_path, monkeypatch):
    def predictions():
        pm.evaluate(demo, "demo", predictions=tmp_path / "p.parquet")
        return pl.read_parquet(tmp_path / "p.parquet").filter("covered", target="whole")

    before, stored = predictions(), weights.stored("lexical")
    spoilt = stored[0] | {"whole": weights.Linear(9, stored[0]["whole"].features)}
    monkeypatch.setattr(weights, "stored", lambda _: stored | {weights.ALL: spoilt, 2: spoilt})
    changed = (predictions()["prediction"] != before["prediction"]).to_numpy()
    assert changed.any()
    assert (changed == (weights.folds_of(before["mwe"]) == 2)).all()


def test_fitting_recovers_known_weights_and_ignores_held_out_ratings():
    random, count = np.random.default_rng(0), 4000
    values = {name: random.normal(0, 1, count) for name in FEATURES["lexical"]["whole"]}
    ratings, fold = weights.squash(2 * values["meaning"] - values["focus"]), np.arange(count) % 5
    slopes = fit_logistic(values, ["meaning", "focus"], ratings, fold >= 0).features
    assert [slope for _, slope in slopes.values()] == pytest.approx([2, -1], abs=0.03)

    parts, covered = random.random((count, 2)), random.random(count) < 0.9
    data = Sample(fold.astype(str), fold, covered, ratings, parts, values, {"meaning": parts})
    other = replace(
        data, rating=np.where(fold == 0, 1, ratings), part_ratings=parts * (fold > 0)[:, None]
    )
    first, second = (fit_models(d, FEATURES["lexical"], fold != 0) for d in (data, other))
    assert first == second
