"""One method on one data set: the step that `evaluate`, `reproduce` and `fit` all take."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from panlex_mwe.client import Lexicon
from panlex_mwe.errors import TooLittleEvidence
from panlex_mwe.evaluation import statistics
from panlex_mwe.evaluation.fitted import Fitted, as_shipped, keys_of
from panlex_mwe.evaluation.folds import Fold, fit_and_predict, random_folds
from panlex_mwe.evaluation.gold import Gold
from panlex_mwe.evaluation.predictions import TARGETS, Predictions
from panlex_mwe.scoring.arrays import Features
from panlex_mwe.scoring.method import Method, compute_features
from panlex_mwe.scoring.rows import look_up_for
from panlex_mwe.version import __version__

_FEWEST_COVERED = 3


@dataclass(frozen=True)
class Result:
    """Predictions for a data set, and where they came from.

    Attributes:
        gold: The data set.
        label: The name of the method in tables.
        settings: All that the predictions depend on, other than the lexicon, data and seed.
        predictions: The predictions for each target that has both ratings and predictions.
    """

    gold: Gold
    label: str
    settings: Mapping[str, str]
    predictions: Predictions

    def signature(self, lexicon: Lexicon, seed: int) -> str:
        """Return everything that the result depends on, so that it can be run again."""
        gold = self.gold
        facts = {
            "lexicon": f"{lexicon.name}@{lexicon.fingerprint}",
            "gold": f"{gold.name}@{gold.digest}",
            "scale": "{:g}-{:g}".format(*gold.scale),
            "from": gold.language,
            **self.settings,
            "seed": str(seed),
            "version": __version__,
        }
        return "|".join(f"{key}:{value}" for key, value in facts.items())

    def figures(self, lexicon: Lexicon, seed: int, rival: "Result | None" = None) -> pl.DataFrame:
        """Return a row for each target, and with a `rival`, a paired test against it."""
        rows = []
        for target, found in self.predictions.items():
            ratings, covered = self.gold.items[TARGETS[target]].to_numpy(), found.covered
            pearson = statistics.mean_pearson(found.values, ratings)
            if covered.sum() < _FEWEST_COVERED or np.isnan(pearson):
                raise TooLittleEvidence(
                    f"{self.gold.name}: {self.label} gives {covered.sum()} of {len(ratings)} "
                    f"expressions a score for {target}, and no two that differ, or too few to "
                    "correlate; is --from right?"
                )
            low, high = statistics.interval(statistics.bootstrap(found.values, ratings, seed))
            literal = self.gold.items[f"literal_{TARGETS[target]}"].to_numpy()
            row: dict[str, Any] = {
                "dataset": self.gold.name,
                "method": self.label,
                "target": target,
                "n": len(ratings),
                "covered": int(covered.sum()),
                "pearson": pearson,
                "pearson_low": low,
                "pearson_high": high,
                "pearson_covered": statistics.mean_pearson(
                    found.values[:, covered], ratings[covered]
                ),
                "spearman": statistics.mean_spearman(found.values, ratings),
                **statistics.classification(found.values, literal),
                "signature": self.signature(lexicon, seed),
            }
            if rival and target in rival.predictions:
                theirs = rival.predictions[target].values
                row["against"] = rival.label
                row |= statistics.paired_test(found.values, theirs, ratings, seed)
            rows.append(row)
        return pl.DataFrame(rows).with_columns(pl.col(pl.Float64).round(4).fill_nan(None))

    def item_rows(self) -> pl.DataFrame:
        """Return each item's rating and prediction, both from 0 to 1. Repeats are averaged."""
        return pl.concat(
            self.gold.items.select(
                pl.lit(self.gold.name).alias("dataset"),
                pl.lit(self.label).alias("method"),
                pl.lit(target).alias("target"),
                "mwe",
                gold=pl.col(TARGETS[target]).round(4),
                prediction=pl.Series(found.values.mean(axis=0)).round(4),
                covered=pl.Series(found.covered),
                confidence=pl.Series(found.confidence).fill_nan(None).round(3),
            )
            for target, found in self.predictions.items()
        )

    def noting(self, **settings: str) -> "Result":
        """Return the result with more settings in its signature."""
        return replace(self, settings={**self.settings, **settings})


def suited_to(method: Method, golds: Sequence[Gold]) -> Method:
    """Return `method` marked as fitted if it is, and told if these are all phrasal verbs."""
    method = as_shipped(method)
    phrasal_verbs = all(gold.phrasal_verbs for gold in golds)
    return method.with_fields(phrasal_verbs=True) if phrasal_verbs else method


def predict_gold(
    lexicon: Lexicon, gold: Gold, method: Method, seed: int, features: Features | None = None
) -> Result:
    """Predict every item of a data set out of sample.

    A fitted method uses the version of itself that never saw the item. Any other method that
    learns is cross-validated on the data set.

    Args:
        lexicon: The open database.
        gold: The data set.
        method: The method.
        seed: The seed of the folds.
        features: The method's features for these items, if they are already measured.
    """
    method = suited_to(method, [gold])
    variants = method.unwrapped.for_fitting()
    expressions = look_up_for(method, lexicon, gold.expressions, gold.language)
    features = features or compute_features(variants[0], lexicon, expressions)
    if isinstance(method, Fitted):
        versions = method.out_of_sample(keys_of(expressions))
        folds = [[Fold(held, [version], ready=True) for version, held in versions]]
    else:
        folds = random_folds(variants, len(features), seed)
    try:
        predictions, _ = fit_and_predict(folds, features, gold.ratings, seed)
    except TooLittleEvidence as error:
        raise TooLittleEvidence(f"{gold.name}: {error}") from error
    return result_of(gold, method, predictions)


def result_of(gold: Gold, method: Method, predictions: Predictions) -> Result:
    """Label a method's predictions. If it scores no component, keep only those of the whole."""
    scored = [target for target in gold.targets if predictions[target].covered.any()]
    kept = {target: predictions[target] for target in scored or list(gold.targets)[:1]}
    return Result(gold, method.name, {"method": method.name} | method.describe(), kept)
