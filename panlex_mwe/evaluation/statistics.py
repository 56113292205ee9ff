"""Correlations, bootstrap intervals, a paired test and classification scores.

Predictions are repeats by items. Each figure is the mean of the repeats' figures.
"""

import numpy as np
from scipy.stats import rankdata

from panlex_mwe.errors import UsageError
from panlex_mwe.scoring.arrays import Floats
from panlex_mwe.scoring.correlation import pearson

RESAMPLES = 2000


def check_seed(seed: int) -> None:
    """Refuse a seed that NumPy cannot take."""
    if seed < 0:
        raise UsageError("the seed must be 0 or more")


def mean_pearson(predictions: Floats, ratings: Floats) -> float:
    """Return Pearson's r, or NaN where it is not defined."""
    return float(pearson(predictions, ratings).mean()) if len(ratings) > 2 else float("nan")


def mean_spearman(predictions: Floats, ratings: Floats) -> float:
    """Return Spearman's rho. Values that differ only by rounding error count as ties."""
    return mean_pearson(*(rankdata(side.round(12), axis=-1) for side in (predictions, ratings)))


def bootstrap(predictions: Floats, ratings: Floats, seed: int) -> Floats:
    """Return r on resamples of the items. The same seed draws the same items for any method."""
    random, count = np.random.default_rng(seed), len(ratings)
    batch = max(1, min(RESAMPLES, 2_000_000 // predictions.size))
    figures = []
    for start in range(0, RESAMPLES, batch):
        drawn = (random.random((min(batch, RESAMPLES - start), count)) * count).astype(np.int64)
        figures.append(pearson(predictions[:, drawn], ratings[drawn]).mean(axis=0))
    return np.concatenate(figures)


def interval(figures: Floats) -> tuple[float, float]:
    """Return the ends of the central 95% of `figures`."""
    figures = figures[~np.isnan(figures)]
    low, high = np.percentile(figures, [2.5, 97.5]) if len(figures) else (np.nan, np.nan)
    return float(low), float(high)


def p_value(differences: Floats) -> float:
    """Return how often a paired difference falls on the other side of zero, two-sided."""
    differences = differences[~np.isnan(differences)]
    if not len(differences):
        return float("nan")
    rarer = min((differences <= 0).sum(), (differences >= 0).sum())
    return float(min(1, 2 * (rarer + 1) / (len(differences) + 1)))


def paired_test(ours: Floats, theirs: Floats, ratings: Floats, seed: int) -> dict[str, float]:
    """Compare the correlations of two sets of predictions, by a paired bootstrap."""
    against = mean_pearson(theirs, ratings)
    differences = bootstrap(ours, ratings, seed) - bootstrap(theirs, ratings, seed)
    low, high = interval(differences)
    return {
        "against_pearson": against,
        "difference": mean_pearson(ours, ratings) - against,
        "difference_low": low,
        "difference_high": high,
        "p_value": p_value(differences),
    }


def classification(predictions: Floats, literal: Floats) -> dict[str, float]:
    """Return precision, recall, F1 and accuracy. Literal, above 0.5, is the positive class."""
    said, truth = predictions > 0.5 + 1e-12, literal.astype(bool)
    hits, claimed = (said & truth).sum(axis=1), said.sum(axis=1)
    return {
        "precision": float((hits / np.maximum(claimed, 1)).mean()),
        "recall": float((hits / max(truth.sum(), 1)).mean()),
        "f1": float((2 * hits / np.maximum(claimed + truth.sum(), 1)).mean()),
        "accuracy": float((said == truth).mean()),
    }
