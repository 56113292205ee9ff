"""The logistic model that turns features into scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from panlex_mwe.scoring.arrays import Floats, Mask


@dataclass(frozen=True)
class Weight:
    """How one feature counts: its distance from `centre`, times `slope`."""

    centre: float
    slope: float


@dataclass(frozen=True)
class Linear:
    """A logistic model. A missing feature is taken to be at its centre, and so has no effect."""

    intercept: float
    features: dict[str, Weight]

    def terms(self, values: Mapping[str, Floats]) -> dict[str, Floats]:
        """Return what each feature adds to the log-odds, given the features' `values`."""
        return {
            name: np.nan_to_num(values[name] - weight.centre) * weight.slope
            for name, weight in self.features.items()
        }

    def log_odds(self, values: Mapping[str, Floats]) -> Floats:
        """Return the model's output before the sigmoid."""
        return np.asarray(self.intercept + sum(self.terms(values).values()))

    def effects(self, values: Mapping[str, Floats]) -> dict[str, Floats]:
        """Share out each score's distance from the baseline, in proportion to the terms."""
        baseline, total = expit(self.intercept), self.log_odds(values) - self.intercept
        moved = expit(self.intercept + total) - baseline
        # Where the terms cancel, the ratio is the slope of the sigmoid at the baseline.
        ratio = np.full(total.shape, baseline * (1 - baseline))
        np.divide(moved, total, out=ratio, where=np.abs(total) > 1e-9)
        return {name: term * ratio for name, term in self.terms(values).items()}


def fit_linear(
    values: Mapping[str, Floats], names: Sequence[str], ratings: Floats, rows: Mask
) -> Linear:
    """Fit a ridge logistic regression to graded ratings.

    Args:
        values: The features, each of the same shape as `ratings`.
        names: The features to use.
        ratings: The targets, from 0 to 1.
        rows: Which of them to learn from.
    """
    from sklearn.linear_model import LogisticRegression

    columns = np.ma.masked_invalid([values[name][rows] for name in names]).T
    centres, spreads = columns.mean(axis=0).filled(0), columns.std(axis=0).filled(0)
    spreads[spreads < 1e-9] = 1
    design = ((columns - centres) / spreads).filled(0)
    # A rating of 0.8 is four fifths of a literal example and one fifth of an idiomatic one.
    fitted = LogisticRegression(solver="newton-cholesky", tol=1e-8).fit(
        np.vstack([design, design]),
        np.repeat([1, 0], len(design)),
        sample_weight=np.concatenate([ratings[rows], 1 - ratings[rows]]).clip(1e-9),
    )
    weights = zip(
        centres.round(4).tolist(), (fitted.coef_[0] / spreads).round(4).tolist(), strict=True
    )
    return Linear(
        round(float(fitted.intercept_[0]), 4),
        {name: Weight(*weight) for name, weight in zip(names, weights, strict=True)},
    )
