"""Methods that users write, through every function that takes a method."""

import inspect
from dataclasses import dataclass

import numpy as np
import polars as pl
import pytest

import panlex_mwe as pm
from panlex_mwe.scoring.method import option
from panlex_mwe.scoring.methods import registry
from tests.golds import RATINGS


@dataclass(frozen=True)
class Length(pm.Method):
    longest: int = option(20, "The length that scores 1.", "N", int)

    def features(self, lexicon, expressions):
        return expressions.items.select(letters=pl.col("form").str.len_chars())

    def predict(self, features):
        return (features["letters"] / self.longest).clip(0, 1)


class Memoriser:
    """It is no subclass, it changes itself in `fit`, and it recites any rating that it has seen."""

    def __init__(self):
        self.seen = {}

    def features(self, lexicon, expressions):
        return {"number": np.arange(len(expressions))}

    def fit(self, features, ratings):
        self.seen |= dict(zip(features["number"], ratings.whole, strict=True))
        return self

    def predict(self, features):
        return [self.seen.get(number, number % 2) for number in features["number"]]


def test_the_least_that_a_method_needs(demo):
    rows = pm.score(demo, ["red tape", "no such thing"], Length(), features=True)
    assert rows["score", "confidence", "status", "feature_letters"].rows() == [
        (0.4, None, "ok", 8),
        (0.65, None, "ok", 13),
    ]
    assert pm.explain(demo, "red tape", Length()).features.rows() == [("letters", 8, None)]
    row = pm.evaluate(demo, RATINGS, Length(longest=99)).row(named=True)
    expected = np.corrcoef(RATINGS["mwe"].str.len_chars(), RATINGS["score"])[0, 1]
    assert (row["method"], row["pearson"]) == ("Length", pytest.approx(expected, abs=1e-4))
    assert "longest:99" in row["signature"]


def test_a_method_that_memorises_gains_nothing(demo):
    expected = np.corrcoef(np.arange(len(RATINGS)) % 2, RATINGS["score"])[0, 1]
    method = Memoriser()
    fitted = pm.fit(demo, RATINGS, method)
    figures = [
        pm.evaluate(demo, RATINGS, method)["pearson"][0],
        pm.evaluate(demo, RATINGS, fitted)["pearson"][0],
        fitted.figures["pearson_after"][0],
    ]
    assert figures == pytest.approx([expected] * 3, abs=1e-4)
    assert method.seen == {}
    recited = pm.score(demo, RATINGS["mwe"], fitted)["score"]
    assert (5 * recited).to_list() == pytest.approx(RATINGS["score"].to_list())


def test_reproduce_compares_it_with_the_others(demo, tmp_path):
    own = [Length(), pm.Lexical(languages="fin")]
    rows = pm.reproduce(demo, tmp_path, tmp_path / "out", method=own, semantic=False)
    wholes = rows.filter(target="whole")
    assert wholes["method"].to_list() == ["paper", "lexical", "Length", "lexical-2"]
    assert wholes["pearson"][2] == pm.evaluate(demo, "demo", Length())["pearson"][0]
    assert "Length" in (tmp_path / "out/methods.svg").read_text()


@pytest.mark.parametrize(
    ("features", "scores", "cause"),
    [
        ({"x": [1]}, [0, 0], "one row for each of the 2"),
        ({"x": ["a", "b"]}, [0, 0], "must give numbers"),
        ([1, 2], [0, 0], "must return a Features"),
        ({"x": [1, 2]}, [0], "one row for each of the 2"),
        ({"x": [1, 2]}, [0, 5], "gave 5; scores run from 0 to 1"),
    ],
)
def test_a_faulty_method_is_told_what_is_wrong(tiny, features, scores, cause):
    faulty = type("Faulty", (), {"features": lambda *_: features, "predict": lambda *_: scores})
    with pytest.raises(pm.UsageError, match=cause):
        pm.score(tiny, ["a b", "c d"], faulty())


def test_one_line_in_the_registry_gives_a_name_and_a_flag(demo, cli, monkeypatch):
    monkeypatch.setitem(registry.METHODS, "Length", Length)
    monkeypatch.setattr(pm, "score", inspect.unwrap(pm.score))  # Keywords are fixed on import.
    ran = cli("score", "--demo", "red tape", "--method", "Length", "--longest", "16")
    assert ran.rows[0]["score"] == "0.5"
    cli("score", "--demo", "red tape", "--longest", "16").fails(2, "belongs to --method Length")
