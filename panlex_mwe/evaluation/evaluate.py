"""`evaluate`: how well a method's scores agree with people's ratings."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import polars as pl

from panlex_mwe.client import Lexicon
from panlex_mwe.errors import DataError
from panlex_mwe.evaluation.datasets import Scale
from panlex_mwe.evaluation.fitted import load_fitted
from panlex_mwe.evaluation.given import given_result, read_predictions
from panlex_mwe.evaluation.gold import Datasets, files_of, load_golds
from panlex_mwe.evaluation.result import Result, predict_gold
from panlex_mwe.evaluation.statistics import check_seed
from panlex_mwe.files import StrPath
from panlex_mwe.scoring.method import Method
from panlex_mwe.scoring.methods.registry import resolve_methods, takes_method_options
from panlex_mwe.tables.output import Output
from panlex_mwe.tables.read import TableOptions


@takes_method_options
def evaluate(
    lexicon: Lexicon,
    datasets: Datasets,
    method: str | Method | None = None,
    *,
    source: str | None = None,
    weights: StrPath | None = None,
    gold_dir: StrPath | None = None,
    scale: Scale | None = None,
    seed: int = 0,
    predictions: StrPath | None = None,
    average_with: StrPath | pl.DataFrame | None = None,
    against: str | Method | None = None,
    given: StrPath | pl.DataFrame | None = None,
    phrasal_verbs: bool = False,
    columns: Mapping[str, str] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    **options: Any,
) -> pl.DataFrame:
    """Measure how well a method agrees with ratings, never scoring an item by its own rating.

    Args:
        lexicon: The open database.
        datasets: The name of a published set, a file or a frame, or a list of them.
        method: The name of a method, or a `Method`. The default is `lexical`.
        source: The language of your own tables. The default is English.
        weights: A file that `fit` wrote, which also decides the method.
        gold_dir: Where the published sets are. The default is where `download` puts them.
        scale: Your tables' ratings for wholly idiomatic and for wholly literal.
        seed: The seed of the folds and the bootstrap.
        predictions: A file to write each item's prediction to.
        average_with: A file or frame of predictions to average with the method's.
        against: A second method, for a paired test.
        given: A file or frame of predictions to evaluate in place of a method's.
        phrasal_verbs: Whether `paper` and `corpus` take the verb's score for the whole.
        columns: Your tables' names for our columns, such as `{"mwe": "Kompositum"}`.
        sheet: The sheet of a workbook.
        encoding: The encoding of your files, if it is not UTF-8.
        **options: The options of the methods.

    Returns:
        A row of figures for each data set and target.
    """
    check_seed(seed)
    first = method if weights is None else load_fitted(weights, method)
    ours, *rivals = resolve_methods(
        [first, *([] if against is None else [against])], options, encoding
    )
    files = files_of(datasets, gold_dir) + files_of([weights, average_with, given], gold_dir)
    files += [lexicon.path, *(path for each in (ours, *rivals) for path in each.files)]
    output = Output(predictions, None, files) if predictions else None
    tables = TableOptions(columns or {}, sheet, encoding)
    golds = load_golds(datasets, gold_dir, scale, tables, source, phrasal_verbs)
    own, other = (
        None if t is None else read_predictions(t, encoding) for t in (given, average_with)
    )

    figures, items = [], []
    for gold in golds:
        result = (
            given_result(lexicon, own, gold) if own else predict_gold(lexicon, gold, ours, seed)
        )
        if other:
            result = _averaged(result, given_result(lexicon, other, gold), other.name)
        rival = predict_gold(lexicon, gold, rivals[0], seed) if rivals else None
        if rival:
            result = result.noting(against=",".join(rival.settings.values()))
        figures.append(result.figures(lexicon, seed, rival))
        items.append(result.item_rows())
    if output:
        output.send(pl.concat(items))
    return pl.concat(figures, how="diagonal_relaxed")


def _averaged(result: Result, other: Result, file: str) -> Result:
    shared = [target for target in result.predictions if target in other.predictions]
    if not shared:
        raise DataError(f"{file} has no target in common with the other predictions")
    means = {t: result.predictions[t].averaged_with(other.predictions[t]) for t in shared}
    averaged = replace(result, label=f"{result.label}+average", predictions=means)
    return averaged.noting(average_with=other.settings["method"])
