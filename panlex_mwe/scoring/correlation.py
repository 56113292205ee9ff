"""Pearson's r for many pairs of lists at once."""

import numpy as np

from panlex_mwe.scoring.arrays import Floats


def pearson(predictions: Floats, ratings: Floats) -> Floats:
    """Return the correlation along the last axis, or NaN where either side does not vary."""
    x, y = (side - side.mean(axis=-1, keepdims=True) for side in (predictions, ratings))
    varies = (np.ptp(predictions, axis=-1) > 1e-12) & (np.ptp(ratings, axis=-1) > 1e-12)
    spread = np.sqrt((x * x).sum(axis=-1) * (y * y).sum(axis=-1))
    return np.where(varies, (x * y).sum(axis=-1) / np.where(varies, spread, 1), np.nan)
