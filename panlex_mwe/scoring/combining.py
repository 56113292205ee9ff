"""The paper's ways to make one score of several: over languages, then over components."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl

from panlex_mwe.errors import UsageError
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring.measures import Floats

_REDUCERS: dict[str, Callable[..., Any]] = {
    "mean": np.nanmean,
    "median": np.nanmedian,
    "product": np.nanprod,
    "min": np.nanmin,
    "max": np.nanmax,
}


def combine(scores: Floats, how: str, axis: int) -> Floats:
    """NaN marks a component that an expression does not have, and stays NaN if all are."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        return np.where(np.isnan(scores).all(axis), np.nan, _REDUCERS[how](scores, axis=axis))


def over_components(scores: Floats, how: str, alpha: float) -> Floats:
    """Axis 1 is the components'. With two, the mean gives the first the weight `alpha`."""
    whole = combine(scores, how, axis=1)
    if how != "mean":
        return whole
    two = ~np.isnan(scores[:, :2]).any(axis=1) & np.isnan(scores[:, 2:]).all(axis=1)
    return np.where(two, alpha * scores[:, 0] + (1 - alpha) * scores[:, 1], whole)


def fixed_alpha(alpha: float | str | None, expressions: Expressions) -> float:
    if isinstance(alpha, str):
        raise UsageError(
            "--alpha auto needs ratings to choose by: use it with evaluate --method paper"
        )
    if alpha is None:
        return 0.7 if expressions.variety.uid.startswith("eng") else 0.5
    return alpha


def component_grid(expressions: Expressions, fill: float, *depth: int) -> Floats:
    """Items by positions (by `depth`): `fill` where there is a component, NaN elsewhere."""
    item, position = (expressions.components[name].to_numpy() for name in ("item", "position"))
    grid = np.full((len(expressions.items), int(position.max(initial=1)) + 1, *depth), np.nan)
    grid[item, position] = fill
    return grid


def part_frame(expressions: Expressions, grid: Floats) -> pl.DataFrame:
    parts = expressions.components.select("item", "position")
    scores = grid[parts["item"].to_numpy(), parts["position"].to_numpy()]
    return parts.with_columns(score=pl.Series(scores).fill_nan(None))
