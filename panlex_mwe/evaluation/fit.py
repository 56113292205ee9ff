"""`fit`: a method fitted to ratings, with cross-validated figures that show what it gained."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl
from polars import col

from panlex_mwe.client import Lexicon
from panlex_mwe.errors import UsageError
from panlex_mwe.evaluation import statistics
from panlex_mwe.evaluation.datasets import Scale
from panlex_mwe.evaluation.fitted import HELD_OUT_FOLDS, Fitted, check_can_save, folds_of, keys_of
from panlex_mwe.evaluation.folds import Fold, fit_and_predict, fit_best
from panlex_mwe.evaluation.gold import Datasets, Gold, files_of, load_golds
from panlex_mwe.evaluation.predictions import TARGETS, Predictions
from panlex_mwe.evaluation.result import result_of, suited_to
from panlex_mwe.files import StrPath
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring.arrays import Features, Ratings
from panlex_mwe.scoring.method import Method, compute_features
from panlex_mwe.scoring.methods.registry import METHODS, resolve_methods, takes_method_options
from panlex_mwe.scoring.rows import look_up_for
from panlex_mwe.tables.read import TableOptions

log = logging.getLogger(__name__)

_SIGNIFICANT = 0.05
_LEAST_GAIN = 0.005


@takes_method_options
def fit(
    lexicon: Lexicon,
    ratings: Datasets,
    method: str | Method | None = None,
    *,
    source: str | None = None,
    gold_dir: StrPath | None = None,
    scale: Scale | None = None,
    seed: int = 0,
    output: StrPath | None = None,
    phrasal_verbs: bool = False,
    columns: Mapping[str, str] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    **options: Any,
) -> Fitted:
    """Fit a method to ratings. It logs a warning if cross-validation shows no gain.

    Args:
        lexicon: The open database.
        ratings: The name of a published set, a file or a frame, or a list of them.
        method: The name of a method, or a `Method`. The default is `lexical`.
        source: The language of your own tables. The default is English.
        gold_dir: Where the published sets are. The default is where `download` puts them.
        scale: Your tables' ratings for wholly idiomatic and for wholly literal.
        seed: The seed of the bootstrap, and of the folds that choose alpha.
        output: A JSON file to write the weights to, for the option `weights`.
        phrasal_verbs: Whether `paper` takes the verb's score for the whole.
        columns: Your tables' names for our columns, such as `{"mwe": "Kompositum"}`.
        sheet: The sheet of a workbook.
        encoding: The encoding of your files, if it is not UTF-8.
        **options: The options of the methods.

    Returns:
        A `Method` to pass to `score`, `explain` or `evaluate`. Its attribute `figures` has the
        cross-validated figures before and after, and `save(path)` writes it as JSON.
    """
    statistics.check_seed(seed)
    (start,) = resolve_methods([method], options, encoding)
    if not start.learns:
        raise UsageError(f"{start.name} learns nothing from ratings, so there is nothing to fit")
    if output is not None:
        check_can_save(start, output, [lexicon.path, *files_of(ratings, gold_dir)])
    tables = TableOptions(columns or {}, sheet, encoding)
    golds = load_golds(ratings, gold_dir, scale, tables, source, phrasal_verbs)
    start = suited_to(start, golds)

    lists = [look_up_for(start, lexicon, gold.expressions, gold.language) for gold in golds]
    keys = [key for expressions in lists for key in keys_of(expressions)]
    rated = Ratings.concat([gold.ratings for gold in golds])
    variants = start.unwrapped.for_fitting()
    features = _features(variants[0], lexicon, lists)

    # Each fold starts from weights that never saw it, because a fit may keep some of them.
    starts = start.held_out if isinstance(start, Fitted) else [start] * HELD_OUT_FOLDS
    fold_of = folds_of(keys)
    folds = [Fold(np.flatnonzero(fold_of == n), one.for_fitting()) for n, one in enumerate(starts)]
    after, held_out = fit_and_predict([folds], features, rated, seed)

    before = None
    if isinstance(start, Fitted):
        as_it_is = [Fold(held, [one], ready=True) for one, held in start.out_of_sample(keys)]
        before = fit_and_predict([as_it_is], features, rated, seed)[0]
    elif type(start) in METHODS.values():  # A user's own method may not work until it is fitted.
        as_it_is = [Fold(np.arange(len(keys)), [start], ready=True)]
        before = fit_and_predict([as_it_is], _features(start, lexicon, lists), rated, seed)[0]

    figures = _figures(golds, start, before, after, seed)
    _warn_of_no_gain(figures)
    seen = frozenset(keys) | (start.seen if isinstance(start, Fitted) else frozenset())
    fitted = Fitted(fit_best(variants, features, rated, seed), held_out, seen, figures)
    if output is not None:
        fitted.save(output)
    return fitted


def _features(method: Method, lexicon: Lexicon, lists: Sequence[Expressions]) -> Features:
    return Features.concat([compute_features(method, lexicon, one) for one in lists])


def _figures(
    golds: Sequence[Gold], method: Method, before: Predictions | None, after: Predictions, seed: int
) -> pl.DataFrame:
    """Return a row for each data set and target, from predictions for all the sets in a row."""
    rows, start = [], 0
    for gold in golds:
        own = slice(start, start + len(gold.items))
        start = own.stop
        result = result_of(gold, method, {target: after[target].take(own) for target in TARGETS})
        for target, new in result.predictions.items():
            ratings = gold.items[TARGETS[target]].to_numpy()
            old = before[target].values[:, own] if before else np.full_like(new.values, np.nan)
            test = statistics.paired_test(new.values, old, ratings, seed)
            rows.append(
                {
                    "dataset": gold.name,
                    "target": target,
                    "n": len(ratings),
                    "covered": int(new.covered.sum()),
                    "pearson_before": test["against_pearson"],
                    "pearson_after": statistics.mean_pearson(new.values, ratings),
                    "p_value": test["p_value"],
                    "error_before": np.abs(old - ratings).mean(),
                    "error_after": np.abs(new.values - ratings).mean(),
                }
            )
    return pl.DataFrame(rows).with_columns(col(pl.Float64).round(4).fill_nan(None))


def _warn_of_no_gain(figures: pl.DataFrame) -> None:
    """Judge by each data set's first target, which is the whole if that was rated."""
    rows = figures.unique("dataset", keep="first").drop_nulls(["pearson_before", "pearson_after"])
    if rows.is_empty():
        return
    before, after = rows.select("pearson_before", "pearson_after").mean().row(0)
    gained = (col("pearson_after") > col("pearson_before")) & (col("p_value") < _SIGNIFICANT)
    change = f"r goes from {before:.3f} to {after:.3f}"
    if after - before < _LEAST_GAIN:
        log.warning("cross-validation shows no gain over the shipped weights: %s", change)
    elif rows.filter(gained).is_empty():
        log.warning(
            "cross-validation shows no gain beyond chance over the shipped weights: %s", change
        )
