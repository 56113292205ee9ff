import polars as pl
import pytest
from scipy import stats

import panlex_mwe as pm
from tests.dumps import tables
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
    assert (1 - averaged["pearson"] < (1 - rows["pearson"]) / 4).all()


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


def test_predictions_that_are_read_back_keep_their_covered(demo, tmp_path):
    ratings = pl.concat([RATINGS, RATINGS.head(5).with_columns(pl.col("mwe") + " qq")])
    for file in (tmp_path / "p.tsv", tmp_path / "p.xlsx"):
        rows = pm.evaluate(demo, ratings, predictions=file)
        again = pm.evaluate(demo, ratings, given=file)
        assert rows["covered"][0] <= 60
        assert again["covered"].equals(rows["covered"])
        assert (again["pearson_covered"] - rows["pearson_covered"]).abs().max() < 2e-4


def test_evaluate_looks_up_as_score_does(build, tmp_path):
    """The expressions are in the lexicon only as titles."""
    names = [f"Big Thing{letter}" for letter in "abcdefghijkl"]
    meanings = [("one", ["eng:big", "fra:grand"])]
    meanings += [
        ("one", [f"eng:{name}", f"fra:{'grand'[: n % 5]}xxxxx"]) for n, name in enumerate(names)
    ]
    lexicon = build(tables(meanings))
    ratings = pl.DataFrame({"mwe": [name.lower() for name in names], "score": range(12)})
    pm.evaluate(lexicon, ratings, "paper", scale=(0, 11), predictions=tmp_path / "p.parquet")
    scores = pm.score(lexicon, ratings["mwe"], "paper")["score"]
    assert scores.null_count() == 0
    assert pl.read_parquet(tmp_path / "p.parquet")["prediction"].to_list() == scores.to_list()
