"""What a method is given and what it returns, as arrays with one row for each expression."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from panlex_mwe.lookup.expressions import Expressions

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indices = NDArray[np.int64]

_GROUPS = ("whole", "parts", "details")


@dataclass(frozen=True)
class Features:
    """What a method has measured. NaN marks a value that could not be measured.

    `features["name"]` is short for `features.whole["name"]`.

    Attributes:
        whole: One number for each expression, by name. `--features` and `explain` show these.
        parts: Arrays of expressions by component positions, which `--by-part --features` shows.
        details: Any other arrays that `fit` or `predict` need. Their first axis is the expression.
        matches: For `explain`, the translations in which a component was looked for, with the
            columns `item position langvar translation part_translation similarity distance via`.
        paraphrases: For `explain`, with the columns `item paraphrase weight calque`.
        definitions: For `explain`, with the columns `item definition weight own`.
    """

    whole: Mapping[str, Floats]
    parts: Mapping[str, Floats] = field(default_factory=dict)
    details: Mapping[str, NDArray[Any]] = field(default_factory=dict)
    matches: pl.DataFrame | None = None
    paraphrases: pl.DataFrame | None = None
    definitions: pl.DataFrame | None = None

    def __len__(self) -> int:
        return len(next(iter(self.whole.values())))

    def __getitem__(self, name: str) -> Floats:
        return self.whole[name]

    def take(self, rows: Indices) -> "Features":
        """Return the features of the expressions at the positions `rows`."""
        groups = ({name: a[rows] for name, a in getattr(self, g).items()} for g in _GROUPS)
        return Features(next(groups), next(groups), next(groups))

    @staticmethod
    def concat(each: Sequence["Features"]) -> "Features":
        """Join the features of several lists, keeping those that all of them have."""

        def joined(group: str) -> dict[str, NDArray[Any]]:
            arrays = [getattr(features, group) for features in each]
            shared = [name for name in arrays[0] if all(name in other for other in arrays)]
            return {name: stack_rows([other[name] for other in arrays]) for name in shared}

        return Features(joined("whole"), joined("parts"), joined("details"))


@dataclass(frozen=True)
class Ratings:
    """People's ratings, from 0 (idiomatic) to 1 (literal). NaN marks what nobody rated.

    Attributes:
        whole: The rating of each expression.
        parts: The ratings of its first and second components, as expressions by two.
    """

    whole: Floats
    parts: Floats

    def take(self, rows: Indices) -> "Ratings":
        """Return the ratings of the expressions at the positions `rows`."""
        return Ratings(self.whole[rows], self.parts[rows])

    @staticmethod
    def concat(each: Sequence["Ratings"]) -> "Ratings":
        """Join the ratings of several lists."""
        return Ratings(np.hstack([r.whole for r in each]), np.vstack([r.parts for r in each]))


@dataclass(frozen=True)
class Scores:
    """What a method predicts, from 0 (idiomatic) to 1 (literal). NaN marks a missing score.

    Attributes:
        whole: The score of each expression.
        parts: The scores of its components, as expressions by positions.
        confidence: How far to trust each score, from 0 to 1.
        languages: The number of languages that gave evidence for each expression.
        covered: Which scores rest on evidence. `score` leaves the others empty, and `evaluate`
            counts them as they are. By default, every score that is not NaN is covered.
        estimated: Which scores rest on the components alone, because there is no entry.
        neutral: The value at which `evaluate` counts a missing score. None stands for the mean
            of the other scores.
        baseline: The score that each expression would get if no feature moved it.
        effects: How far each feature moved each score from the baseline, for `explain`.
    """

    whole: Floats
    parts: Floats | None = None
    confidence: Floats | None = None
    languages: NDArray[Any] | None = None
    covered: Mask | None = None
    estimated: Mask | None = None
    neutral: float | None = 0.5
    baseline: Floats | None = None
    effects: Mapping[str, Floats] = field(default_factory=dict)

    @property
    def scored(self) -> Mask:
        """Which expressions have a score that rests on evidence."""
        present: Mask = ~np.isnan(self.whole)
        return present if self.covered is None else present & self.covered


def stack_rows(arrays: Sequence[NDArray[Any]]) -> NDArray[Any]:
    """Join arrays along their first axis. Narrower ones get NaN in the positions that they lack."""
    if arrays[0].ndim == 2:
        arrays = [widened(array, max(other.shape[1] for other in arrays)) for array in arrays]
    return np.concatenate(arrays)


def widened(grid: NDArray[Any], positions: int) -> NDArray[Any]:
    """Return `grid` with at least this many positions, of which the new ones hold NaN."""
    missing = positions - grid.shape[1]
    return np.hstack([grid, np.full((len(grid), missing), np.nan)]) if missing > 0 else grid


def to_grid(expressions: Expressions, values: pl.DataFrame) -> Floats:
    """Turn the rows `item position value` into an array of expressions by positions.

    The array has at least two positions, and NaN wherever `values` has no row.
    """
    grid = np.full((len(expressions), expressions.width), np.nan)
    grid[values["item"].to_numpy(), values["position"].to_numpy()] = values["value"].to_numpy()
    return grid


def to_column(expressions: Expressions, values: pl.DataFrame) -> Floats:
    """Turn the rows `item value` into one number for each expression, and NaN for the others."""
    column = np.full(len(expressions), np.nan)
    column[values["item"].to_numpy()] = values["value"].to_numpy()
    return column
