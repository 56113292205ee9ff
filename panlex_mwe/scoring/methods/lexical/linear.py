"""The logistic model that turns features into scores."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from panlex_mwe.scoring.arrays import Floats

# The ridge penalty, for features of unit variance. It weighs about as much as a hundred ratings.
_PENALTY = 20.0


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

    def shifted(self, by: float) -> "Linear":
        """Return the model with `by` added to its log-odds."""
        return Linear(round(self.intercept + by, 4), self.features)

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
    values: Mapping[str, Floats],
    signs: Mapping[str, int],
    ratings: Floats,
    importance: Floats,
    prior: Linear,
) -> Linear:
    """Fit a logistic regression to graded ratings, keeping near to the slopes that it had.

    Args:
        values: The features, each of the same shape as `ratings`.
        signs: The features to use, each with 1 if it points to literal and -1 if to idiomatic. No
            slope may have the other sign, so that a feature's effect never belies its meaning.
        ratings: The targets, from 0 to 1.
        importance: How much each of them counts. Those that count 0 may be NaN.
        prior: The model to keep near to. A feature that it lacks is kept near to no effect. If
            it runs against the ratings, they measure something else, so the fit starts afresh.
    """
    from scipy.optimize import minimize

    rows = importance > 0
    targets, counts = ratings[rows], importance[rows]
    columns = np.ma.masked_invalid([values[name][rows] for name in signs]).T
    centres, spreads = columns.mean(axis=0).filled(0), columns.std(axis=0).filled(0)
    spreads[spreads < 1e-9] = 1
    design = np.column_stack([np.ones(len(targets)), ((columns - centres) / spreads).filled(0)])
    start = np.r_[0, [prior.features.get(name, Weight(0, 0)).slope for name in signs] * spreads]
    penalty = np.r_[0, np.full(len(signs), _PENALTY)]

    bounds: list[tuple[int | None, int | None]]
    bounds = [(None, None), *((0, None) if sign > 0 else (None, 0) for sign in signs.values())]
    if design @ start @ (targets - targets.mean()) < 0:
        start, penalty, bounds = 0 * start, penalty / _PENALTY, [(None, None)] * len(start)

    def loss(slopes: Floats) -> tuple[float, Floats]:
        log_odds, moved = design @ slopes, slopes - start
        value = counts @ (np.logaddexp(0, log_odds) - targets * log_odds) + penalty @ moved**2 / 2
        return value, design.T @ (counts * (expit(log_odds) - targets)) + penalty * moved

    intercept, *slopes = minimize(loss, start, jac=True, bounds=bounds, tol=1e-12).x
    weights = zip(centres.round(4).tolist(), (slopes / spreads).round(4).tolist(), strict=True)
    return Linear(
        round(float(intercept), 4),
        {name: Weight(*weight) for name, weight in zip(signs, weights, strict=True)},
    )
