"""Gradient-boosted decision trees, read from JSON and applied with NumPy."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from panlex_mwe.lookup.splitting.joining import DATA

# What stands for a missing value. It is below every real one.
MISSING = -100.0
_BLOCK = 256


@dataclass(frozen=True)
class Trees:
    """Complete binary trees of one depth, with their nodes numbered level by level.

    Attributes:
        features: The names of the columns that the trees read.
        bias: The log-odds before any tree is added.
        tested: For each tree and inner node, the position of the feature that it tests.
        thresholds: For each tree and inner node, the value above which a row goes right.
        leaves: For each tree and leaf, what it adds to the log-odds.
    """

    features: list[str]
    bias: float
    tested: NDArray[np.intp]
    thresholds: NDArray[np.float32]
    leaves: NDArray[np.float64]

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        """Return the trees that `stored` describes, with a key for each attribute."""
        return cls(
            stored["features"],
            stored["bias"],
            np.array(stored["tested"], np.intp),
            np.array(stored["thresholds"], np.float32),
            np.array(stored["leaves"], np.float64),
        )

    def probability(self, rows: pl.DataFrame) -> pl.Series:
        """Return the probability of each of the `rows`, which have a column for each feature."""
        values = feature_matrix(rows, self.features)
        odds = np.empty(len(values))
        for start in range(0, len(values), _BLOCK):
            odds[start : start + _BLOCK] = self._log_odds(values[start : start + _BLOCK])
        return pl.Series("probability", 1 / (1 + np.exp(-odds)))

    def _log_odds(self, values: NDArray[np.float32]) -> NDArray[np.float64]:
        count, inner = self.tested.shape
        trees = np.arange(count)
        rows = np.arange(len(values))[:, None] * values.shape[1]
        nodes = np.zeros((len(values), count), np.intp)
        for _ in range(inner.bit_length()):
            at = trees * inner + nodes
            right = values.take(rows + self.tested.take(at)) > self.thresholds.take(at)
            nodes = 2 * nodes + 1 + right
        added = self.leaves.take(trees * (inner + 1) + nodes - inner)
        return np.asarray(self.bias + added.sum(axis=1))


def feature_matrix(rows: pl.DataFrame, features: list[str]) -> NDArray[np.float32]:
    """Return the columns `features` of `rows` as the trees read them."""
    columns = rows.select(pl.col(features).cast(pl.Float32).fill_nan(None).fill_null(MISSING))
    return np.ascontiguousarray(columns.to_numpy(), np.float32)


@cache
def fitted_trees() -> dict[str, Trees]:
    """Return the packaged models: `screen`, which needs no translations, and `judge`."""
    stored = json.loads((DATA / "splitting.json").read_text(encoding="utf-8"))
    return {name: Trees.from_json(trees) for name, trees in stored.items()}
