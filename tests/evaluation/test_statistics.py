import numpy as np
import pytest
from scipy import stats

from panlex_mwe.evaluation import statistics


@pytest.fixture
def data():
    random = np.random.default_rng(0)
    ratings = random.random(80).round(1)
    return (ratings + random.normal(0, 0.3, 80)).round(1), ratings


def test_correlations_equal_scipys(data):
    guess, ratings = data
    assert statistics.mean_pearson(guess[None], ratings) == pytest.approx(stats.pearsonr(*data)[0])
    assert statistics.mean_spearman(guess[None], ratings) == pytest.approx(
        stats.spearmanr(*data)[0]
    )


def test_the_interval_is_near_scipys(data):
    def r(x, y, axis):
        return stats.pearsonr(x, y, axis=axis)[0]

    theirs = stats.bootstrap(data, r, paired=True, method="percentile", random_state=0)
    ours = statistics.interval(statistics.bootstrap(data[0][None], data[1], 0))
    assert ours == pytest.approx(tuple(theirs.confidence_interval), abs=0.015)


def test_the_paired_test_tells_a_better_method_from_an_equal_one(data):
    guess, ratings = data
    ours, better = (statistics.bootstrap(g[None], ratings, 0) for g in (guess, guess + ratings))
    assert statistics.p_value(better - ours) < 0.01
    assert statistics.p_value(ours - ours) == 1


def test_classification():
    found = statistics.classification(np.array([[0.9, 0.6, 0.5, 0.1, 0]]), np.r_[1, 0, 1, 1, 0])
    assert found == pytest.approx({"precision": 0.5, "recall": 1 / 3, "f1": 0.4, "accuracy": 0.4})
