"""The paper's ways to make one score of several: over languages, and then over components."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from panlex_mwe.errors import UsageError
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring.arrays import Floats
from panlex_mwe.scoring.method import option

COMBINATIONS: dict[str, Callable[..., Any]] = {
    "mean": np.nanmean,
    "median": np.nanmedian,
    "product": np.nanprod,
    "min": np.nanmin,
    "max": np.nanmax,
}


def combine(scores: Floats, how: str, axis: int) -> Floats:
    """Combine `scores` along `axis`, passing over NaN. Where all are NaN, so is the result."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        return np.where(np.isnan(scores).all(axis), np.nan, COMBINATIONS[how](scores, axis=axis))


def over_components(scores: Floats, how: str, alpha: Floats, phrasal_verbs: bool) -> Floats:
    """Combine the scores of each expression's components into one.

    Args:
        scores: Expressions by positions, perhaps by languages too. NaN marks a missing component.
        how: One of `COMBINATIONS`.
        alpha: For each expression, the weight that the mean gives the first of two components.
        phrasal_verbs: Whether to take the first component, which is the verb, alone.
    """
    if phrasal_verbs:
        return scores[:, 0]
    whole = combine(scores, how, axis=1)
    if how != "mean":
        return whole
    alpha = alpha.reshape(-1, *[1] * (scores.ndim - 2))
    two = ~np.isnan(scores[:, :2]).any(axis=1) & np.isnan(scores[:, 2:]).all(axis=1)
    return np.where(two, alpha * scores[:, 0] + (1 - alpha) * scores[:, 1], whole)


def alpha_option() -> Any:
    """Declare the option `alpha`, which `paper` and `corpus` share."""
    return option(
        None,
        "The weight of the first of two components: by default 0.7 in English, and otherwise 0.5. "
        "With paper, evaluate and fit also take auto.",
        "N",
    )


def read_alpha(alpha: object) -> float:
    """Return `alpha`, which may have been typed as text, as a number from 0 to 1."""
    try:
        if 0 <= (number := float(alpha)) <= 1:  # type: ignore[arg-type]
            return number
    except (TypeError, ValueError):
        pass
    raise UsageError(f"alpha must be a number from 0 to 1 (or for paper, auto), not {alpha!r}")


def default_alpha(expressions: Expressions) -> Floats:
    """Return each expression's alpha. The paper found its 0.7 for English compounds only."""
    return np.full(len(expressions), 0.7 if expressions.variety.uid.startswith("eng") else 0.5)
