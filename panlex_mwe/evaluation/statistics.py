"""Correlations, bootstrap intervals, a paired test and classification scores.

Predictions are repeats by items. Each figure is the mean of the repeats' figures.
"""

import numpy as np

from panlex_mwe.scoring.measures import Floats

RESAMPLES = 2000


def pearson(predictions: Floats, ratings: Floats) -> Floats:
    """Along the last axis; NaN where either side does not vary."""
    x, y = (side - side.mean(axis=-1, keepdims=True) for side in (predictions, ratings))
    varies = (np.ptp(predictions, axis=-1) > 1e-12) & (np.ptp(ratings, axis=-1) > 1e-12)
    spread = np.sqrt((x * x).sum(axis=-1) * (y * y).sum(axis=-1))
    return np.where(varies, (x * y).sum(axis=-1) / np.where(varies, spread, 1), np.nan)


def _ranks(values: Floats) -> Floats:
    """Ties share their mean rank. scipy.stats would do, but takes two seconds to import."""
    _, group, sizes = np.unique(values.round(12), return_inverse=True, return_counts=True)
    ranks: Floats = (np.cumsum(sizes) - (sizes - 1) / 2)[group]
    return ranks


def mean_pearson(predictions: Floats, ratings: Floats) -> float:
    return float(pearson(predictions, ratings).mean()) if len(ratings) > 2 else float("nan")


def mean_spearman(predictions: Floats, ratings: Floats) -> float:
    return mean_pearson(np.array([_ranks(row) for row in predictions]), _ranks(ratings))


def bootstrap(predictions: Floats, ratings: Floats, seed: int) -> Floats:
    """r on resamples of the items. One seed gives one set of resamples, which pairs two methods."""
    random, count = np.random.default_rng(seed), len(ratings)
    batch = max(1, min(RESAMPLES, 2_000_000 // predictions.size))
    figures = []
    for start in range(0, RESAMPLES, batch):
        drawn = (random.random((min(batch, RESAMPLES - start), count)) * count).astype(np.int64)
        figures.append(pearson(predictions[:, drawn], ratings[drawn]).mean(axis=0))
    return np.concatenate(figures)


def interval(figures: Floats) -> tuple[float, float]:
    """The central 95%."""
    figures = figures[~np.isnan(figures)]
    low, high = np.percentile(figures, [2.5, 97.5]) if len(figures) else (np.nan, np.nan)
    return float(low), float(high)


def p_value(differences: Floats) -> float:
    """Two-sided: how often a paired difference falls on the other side of zero."""
    differences = differences[~np.isnan(differences)]
    rarer = min((differences <= 0).sum(), (differences >= 0).sum())
    return float(min(1, 2 * (rarer + 1) / (len(differences) + 1)))


def classification(predictions: Floats, literal: Floats) -> dict[str, float]:
    """Literal is the positive class, and a prediction above 0.5 says literal."""
    said, truth = predictions > 0.5 + 1e-12, literal.astype(bool)
    hits, claimed = (said & truth).sum(axis=1), said.sum(axis=1)
    return {
        "precision": float((hits / np.maximum(claimed, 1)).mean()),
        "recall": float((hits / max(truth.sum(), 1)).mean()),
        "f1": float((2 * hits / np.maximum(claimed + truth.sum(), 1)).mean()),
        "accuracy": float((said == truth).mean()),
    }
