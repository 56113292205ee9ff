"""The paper's four string measures, each from 0 to 1, on code points."""

from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from rapidfuzz.distance import Indel, Levenshtein, SmithWaterman
from rapidfuzz.process import cpdist

from panlex_mwe.errors import UsageError
from panlex_mwe.scoring.arrays import Floats

MEASURES = ("lcs", "sw", "lev1", "lev2")
Measure = str | Callable[[str, str], float]


def _aligned(left: list[str], right: list[str], match: int, penalty: int) -> NDArray[np.int64]:
    weights = {"weights": (match, -penalty, -penalty)}
    scorer = SmithWaterman.similarity
    return cpdist(left, right, scorer=scorer, scorer_kwargs=weights, dtype=np.int64, workers=-1)


def common_substring(left: pl.Series, right: pl.Series) -> NDArray[np.int64]:
    """Return the length of each pair's longest common substring, as an alignment with no edit."""
    return _aligned(left.to_list(), right.to_list(), 1, 10**6)


def _own_measure(measure: Callable[[str, str], float], left: pl.Series, right: pl.Series) -> Floats:
    """Apply a user's function. RapidFuzz runs its own scorers natively, and calls any other."""
    # RapidFuzz would pass keywords to a Python function, which need not take any.
    scorer: Any = measure if hasattr(measure, "_RF_Scorer") else lambda a, b, **_: measure(a, b)
    found: Floats = cpdist(left.to_list(), right.to_list(), scorer=scorer, dtype=np.float64)
    if len(bad := np.flatnonzero(~((found >= 0) & (found <= 1 + 1e-9)))):
        row = int(bad[0])
        raise UsageError(
            f"the measure gave {found[row]:g} for {left[row]!r} and {right[row]!r}; "
            "it must give a similarity from 0 to 1"
        )
    return found


def similarity(measure: Measure, left: pl.Series, right: pl.Series) -> Floats:
    """Return the similarity of each pair of texts, by a named measure or by a function."""
    if callable(measure):
        return _own_measure(measure, left, right)
    if measure in ("lev1", "lev2"):
        scorer = (Levenshtein if measure == "lev1" else Indel).normalized_similarity
        return cpdist(left.to_list(), right.to_list(), scorer=scorer, dtype=np.float64, workers=-1)
    lengths = np.array([left.str.len_chars().to_numpy(), right.str.len_chars().to_numpy()])
    if measure == "lcs":
        matched = common_substring(left, right)
    else:
        # Weights (2, -1, -1) scaled by k, less 1 for each match: the best alignment stays best,
        # the fewest matches win ties, and their count can be read off the remainder.
        k = int(lengths.max(initial=0)) + 1
        matched = -_aligned(left.to_list(), right.to_list(), 2 * k - 1, k) % k
    both_empty = lengths.max(axis=0, initial=0) == 0
    result: Floats = np.where(both_empty, 1.0, matched / np.maximum(lengths.min(axis=0), 1))
    return result
