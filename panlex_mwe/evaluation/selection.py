"""The paper's protocol: choose ten languages on each training partition, and predict the rest."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from panlex_mwe.evaluation.statistics import pearson
from panlex_mwe.scoring.combining import combine, over_components
from panlex_mwe.scoring.measures import Floats

REPEATS, FOLDS, BEST = 10, 10, 10
LEAST_COVERAGE = 0.5
ALPHAS = np.arange(11) / 10

Indices = NDArray[np.int64]


def partitions(
    count: int, folds: int, random: np.random.Generator
) -> Iterator[tuple[Indices, Indices]]:
    """(training, held out), for each fold of one shuffle."""
    fold = random.permutation(count) % folds
    for held in range(min(folds, count)):
        yield np.flatnonzero(fold != held), np.flatnonzero(fold == held)


@dataclass(frozen=True)
class Predictor:
    """How a grid (items by positions by languages) becomes predictions for one target."""

    how: str
    alpha: float
    position: int | None
    """The component whose score is wanted, or None for the whole."""

    def from_parts(self, parts: Floats) -> Floats:
        if self.position is not None:
            return parts[:, self.position]
        return over_components(parts, self.how, self.alpha)

    def predict(self, grid: Floats, languages: Indices) -> Floats:
        return self.from_parts(combine(grid[:, :, languages], self.how, axis=2))


def usefulness(by_language: Floats, ratings: Floats) -> Floats:
    """Each language's own correlation with the ratings."""
    return pearson(by_language.T, ratings)


def _best(by_language: Floats, ratings: Floats, count: int) -> Indices:
    merit = np.nan_to_num(usefulness(by_language, ratings), nan=-2)
    return np.argsort(-merit, kind="stable")[:count]


@dataclass(frozen=True)
class Outcome:
    predictions: Floats
    """Repeats by items."""
    chosen: NDArray[np.int64]
    """For each language, the number of folds that chose it."""
    alphas: list[float]


def cross_validate(
    grid: Floats,
    ratings: Floats,
    predictor: Predictor,
    seed: int,
    *,
    tune_alpha: bool = False,
    best: int = BEST,
) -> Outcome:
    tuned = tune_alpha and predictor.position is None and predictor.how == "mean"
    options = [Predictor(predictor.how, a, None) for a in ALPHAS.tolist()] if tuned else [predictor]
    by_language = {option: option.from_parts(grid) for option in options}

    def predict(option: Predictor, train: Indices, held: Indices) -> tuple[Floats, Indices]:
        languages = _best(by_language[option][train], ratings[train], best)
        return option.predict(grid[held], languages), languages

    def inner_merit(option: Predictor, train: Indices) -> float:
        pooled = np.zeros(len(train))
        for inner, held in partitions(len(train), 3, np.random.default_rng(seed)):
            pooled[held] = predict(option, train[inner], train[held])[0]
        return float(np.nan_to_num(pearson(pooled, ratings[train]), nan=-2))

    random = np.random.default_rng(seed)
    predictions, chosen = np.zeros((REPEATS, len(ratings))), np.zeros(grid.shape[2], np.int64)
    alphas = []
    for repeat in range(REPEATS):
        for train, held in partitions(len(ratings), FOLDS, random):
            option = options[np.argmax([inner_merit(o, train) for o in options]) if tuned else 0]
            predictions[repeat, held], languages = predict(option, train, held)
            chosen[languages] += 1
            alphas.append(option.alpha)
    return Outcome(predictions, chosen, alphas)
