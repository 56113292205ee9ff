"""The fit-and-predict loop, on the paper's method with made-up similarities."""

import numpy as np
import pytest

import panlex_mwe as pm
from panlex_mwe.evaluation.folds import fit_and_predict, random_folds


def cross_validate(grid, whole, alpha):
    count, _, languages = grid.shape
    parts = {str(number): grid[:, :, number] for number in range(languages)}
    details = {
        "missing": np.full((count, 2), 0.5),
        "alpha": np.full(count, 0.7),
        "eligible": np.full(count, frozenset(parts), object),
    }
    features = pm.Features({name: part[:, 0] for name, part in parts.items()}, parts, details)
    folds = random_folds(pm.Paper(alpha=alpha).for_fitting(), count, 0, repeats=3)
    return fit_and_predict(folds, features, pm.Ratings(whole, np.full((count, 2), np.nan)), 0)


@pytest.mark.parametrize("alpha", [None, "auto"])
def test_a_held_out_rating_cannot_change_its_prediction(alpha):
    random = np.random.default_rng(1)
    grid, ratings = random.random((20, 2, 25)), random.random(20)
    changed = np.r_[50, ratings[1:]]
    before, after = (cross_validate(grid, r, alpha)[0]["whole"].values for r in (ratings, changed))
    assert (before[:, 0] == after[:, 0]).all()
    assert (before[:, 1:] != after[:, 1:]).any()


def test_fitting_finds_the_useful_languages_and_alpha():
    random = np.random.default_rng(2)
    grid, parts = random.random((60, 2, 30)), random.random((60, 2))
    grid[:, :, 5:15] = parts[:, :, None]
    _, fitted = cross_validate(grid, parts @ [0.3, 0.7], "auto")
    assert {int(name) for method in fitted for name in method.learned.whole} == set(range(5, 15))
    assert {method.learned.alpha for method in fitted} == {0.3}
