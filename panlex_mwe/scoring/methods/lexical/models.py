"""The three models that `lexical` and `semantic` weigh their features by, and fitting them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import msgspec
import numpy as np

from panlex_mwe.errors import TooLittleEvidence
from panlex_mwe.scoring.arrays import Features, Floats, Ratings, widened
from panlex_mwe.scoring.methods.lexical.features import weighted_mean
from panlex_mwe.scoring.methods.lexical.linear import Linear, fit_linear
from panlex_mwe.scoring.weights import WeightsFile, read_weights, shipped_weights

# With fewer ratings than this for one of the models, `fit` leaves that model as it was.
FEWEST_RATINGS = 5


@dataclass(frozen=True)
class Weights:
    """What `lexical` and `semantic` learn.

    Attributes:
        whole: The model that scores an expression.
        part: The model that scores a component.
        estimate: The model for an expression that the lexicon has no evidence on.
        topics: For each feature `plain_…`, how much nearness to each of some words counts.
        lean: The mean of `Lexical.sample` over its variance, where the shipped weights were fitted.
    """

    whole: Linear
    part: Linear
    estimate: Linear
    topics: dict[str, dict[str, float]]
    lean: float | None = None


@cache
def shipped(method: str) -> Weights:
    """Return the weights that come with the package, for the method of this name."""
    return msgspec.convert(read_weights(shipped_weights(method), WeightsFile).learned, Weights)


def refitted(
    weights: Weights,
    signs: Sequence[Mapping[str, int]],
    features: Features,
    ratings: Ratings,
    importance: Floats,
) -> Weights:
    """Return `weights` moved towards the ratings.

    Args:
        weights: The weights to start from.
        signs: The features of the whole, the part and the estimate, as `fit_linear` takes them.
        features: The features of the training expressions.
        ratings: Their ratings, row for row.
        importance: How much each expression counts.
    """
    whole_signs, part_signs, estimate_signs = signs
    covered, content = features.details["covered"], features.details["content"]
    rated = importance * ~np.isnan(ratings.whole)
    part_ratings = widened(ratings.parts, content.shape[1])
    rated_parts = (importance * covered)[:, None] * ~np.isnan(part_ratings) * (content > 0)
    if not (_enough(rated * covered) or _enough(rated_parts)):
        raise TooLittleEvidence(
            f"the lexicon has evidence for {covered.sum()} of the {len(covered)} training "
            "expressions, which is too few to fit to; is --from right?"
        )
    values, shift = features.whole, shift_of(features)
    if _enough(rated * covered):
        whole = fit_linear(values, whole_signs, ratings.whole, rated * covered, weights.whole)
        # Few expressions are absent, so the others help to give the estimate's slopes.
        usable = rated * (covered | features.details["estimable"])
        estimate = fit_linear(values, estimate_signs, ratings.whole, usable, weights.estimate)
        weights = replace(weights, whole=whole.shifted(-shift), estimate=estimate)
    if _enough(rated_parts):
        parts = part_values(features, weights.whole.log_odds(values) + shift)
        part = fit_linear(parts, part_signs, part_ratings, rated_parts, weights.part)
        weights = replace(weights, part=part)
    return weights


def shift_of(features: Features) -> float:
    """Return what is added to every log-odds in the lexicon that `features` come from."""
    return float(features.details["shift"][0]) if len(features) else 0.0


def _enough(importance: Floats) -> bool:
    return bool(np.count_nonzero(importance) >= FEWEST_RATINGS)


def part_values(features: Features, whole: Floats) -> dict[str, Floats]:
    """Return the `whole`'s log-odds, and how each differs from the rest."""
    content = features.details["content"]
    values = {
        name: grid - weighted_mean(grid, content)[:, None] for name, grid in features.parts.items()
    }
    return values | {"whole": np.broadcast_to(whole[:, None], content.shape)}
