"""The one loop that fits on some items and predicts the rest."""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from panlex_mwe.errors import UsageError
from panlex_mwe.evaluation.predictions import TARGETS, Prediction, Predictions
from panlex_mwe.scoring.arrays import Features, Floats, Indices, Ratings, Scores, widened
from panlex_mwe.scoring.correlation import pearson
from panlex_mwe.scoring.method import Method, predict_scores

# The paper's 100 folds are taken to be ten repeats of ten.
REPEATS, FOLDS = 10, 10
_INNER_FOLDS = 3


@dataclass(frozen=True)
class Fold:
    """Some items to predict, and how.

    Attributes:
        held: The positions of the items.
        variants: The method to fit to all the other items, or several to choose between.
        ready: Whether the method has nothing to learn, or has learned it without these items.
    """

    held: Indices
    variants: Sequence[Method]
    ready: bool = False


def random_folds(
    variants: Sequence[Method], count: int, seed: int, repeats: int = REPEATS, folds: int = FOLDS
) -> list[list[Fold]]:
    """Return, for each of `repeats` shuffles of `count` items, the folds that divide them."""
    if not variants[0].learns:
        return [[Fold(np.arange(count), variants, ready=True)]]
    random = np.random.default_rng(seed)
    shuffles = [random.permutation(count) % folds for _ in range(repeats)]
    return [[Fold(np.flatnonzero(one == n), variants) for n in range(folds)] for one in shuffles]


def fit_and_predict(
    repeats: Sequence[Sequence[Fold]], features: Features, ratings: Ratings, seed: int
) -> tuple[Predictions, list[Method]]:
    """Predict every item by a method that never saw its rating.

    Args:
        repeats: For each repeat, folds that together hold every item once.
        features: The features of all items.
        ratings: Their ratings.
        seed: The seed of the inner folds that choose between variants.

    Returns:
        The predictions for every target, and the method that each fold used.
    """
    count = len(features)
    values = np.zeros((len(TARGETS), len(repeats), count))
    covered, confidence = np.zeros((len(TARGETS), count), bool), np.zeros(count)
    used = []
    for repeat, folds in enumerate(repeats):
        for fold in folds:
            method = fold.variants[0]
            if not fold.ready:
                train = np.delete(np.arange(count), fold.held)
                method = fit_best(fold.variants, features.take(train), ratings.take(train), seed)
            used.append(method)
            if not len(fold.held):
                continue
            scores = predict_scores(method, features.take(fold.held))
            confidence[fold.held] += np.nan if scores.confidence is None else scores.confidence
            for target, found in enumerate(_by_target(scores)):
                present = ~np.isnan(found)
                values[target, repeat, fold.held] = np.where(
                    present, found, _neutral(scores, found)
                )
                covered[target, fold.held] |= present & scores.scored
    predictions = {
        name: Prediction(values[target], covered[target], confidence / len(repeats))
        for target, name in enumerate(TARGETS)
    }
    return predictions, used


def fit_best(variants: Sequence[Method], features: Features, ratings: Ratings, seed: int) -> Method:
    """Fit the one variant, or of several, the one that inner folds of these items find best."""

    def merit(variant: Method) -> float:
        folds = random_folds([variant], len(features), seed, 1, _INNER_FOLDS)
        predicted = fit_and_predict(folds, features, ratings, seed)[0]["whole"].values[0]
        return float(np.nan_to_num(pearson(predicted, ratings.whole), nan=-2))

    best = max(variants, key=merit) if len(variants) > 1 else variants[0]
    # A user's `fit` may change its object, which would carry one fold's ratings into the next.
    own_copy = copy.deepcopy(best)
    fitted: object = own_copy.fit(features, ratings)
    if not isinstance(fitted, Method | None):
        raise UsageError(f"{best.name}.fit must return the fitted method")
    return own_copy if fitted is None else fitted


def _by_target(scores: Scores) -> Iterator[Floats]:
    parts = np.empty((len(scores.whole), 0)) if scores.parts is None else scores.parts
    yield scores.whole
    yield from widened(parts, 2).T[:2]


def _neutral(scores: Scores, found: Floats) -> float:
    if scores.neutral is not None:
        return scores.neutral
    return 0.5 if np.isnan(found).all() else float(np.nanmean(found))
