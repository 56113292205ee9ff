"""`evaluate`: how well a method's scores agree with people's ratings."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from panlex_mwe.client import Lexicon
from panlex_mwe.errors import DataError, UsageError, require_choice
from panlex_mwe.evaluation import statistics
from panlex_mwe.evaluation.gold import NAMES, TARGETS, Gold, Scale, files_of, load_gold
from panlex_mwe.evaluation.predictions import (
    Predictions,
    digest,
    from_table,
    predict,
    read_predictions,
)
from panlex_mwe.files import StrPath
from panlex_mwe.scoring.settings import METHODS, Settings
from panlex_mwe.tables.read import TableOptions
from panlex_mwe.tables.write import check_output, write
from panlex_mwe.version import __version__

Dataset = StrPath | pl.DataFrame


def signature(lexicon: Lexicon, gold: Gold, settings: Settings, seed: int, **more: str) -> str:
    """Everything that a result depends on, so that it can be run again."""
    facts = {
        "lexicon": f"{lexicon.name}@{lexicon.fingerprint}",
        "gold": f"{gold.name}@{gold.digest}",
        "scale": "{:g}-{:g}".format(*gold.scale),
        **({"phrasal-verbs": "yes"} if gold.phrasal_verbs else {}),
        **settings.describe(),
        **more,
        "seed": str(seed),
        "version": __version__,
    }
    return "|".join(f"{key}:{value}" for key, value in facts.items())


def figures(
    gold: Gold, method: str, predictions: Predictions, seed: int, rival: Predictions | None = None
) -> pl.DataFrame:
    """A row for each target, without its signature. A figure that is not defined is null."""
    rows = []
    for target, found in predictions.items():
        ratings = gold.items[TARGETS[target]].to_numpy()
        resampled = statistics.bootstrap(found.values, ratings, seed)
        low, high = statistics.interval(resampled)
        row: dict[str, Any] = {
            "dataset": gold.name,
            "method": method,
            "target": target,
            "n": len(ratings),
            "covered": int(found.covered.sum()),
            "pearson": statistics.mean_pearson(found.values, ratings),
            "pearson_low": low,
            "pearson_high": high,
            "pearson_covered": statistics.mean_pearson(
                found.values[:, found.covered], ratings[found.covered]
            ),
            "spearman": statistics.mean_spearman(found.values, ratings),
            **statistics.classification(
                found.values, gold.items[f"literal_{TARGETS[target]}"].to_numpy()
            ),
        }
        if row["covered"] < 3 or np.isnan(row["pearson"]):
            raise DataError(
                f"{gold.name}: {method} gives {row['covered']} of {len(ratings)} expressions "
                f"a score for {target}, which leaves nothing to correlate; is --from right?"
            )
        if rival:
            theirs = statistics.mean_pearson(rival[target].values, ratings)
            differences = resampled - statistics.bootstrap(rival[target].values, ratings, seed)
            row |= {"against_pearson": theirs, "difference": row["pearson"] - theirs}
            row |= dict(
                zip(
                    ("difference_low", "difference_high"),
                    statistics.interval(differences),
                    strict=True,
                )
            )
            row["p_value"] = statistics.p_value(differences)
        rows.append(row)
    return pl.DataFrame(rows).with_columns(pl.col(pl.Float64).round(4).fill_nan(None))


def item_rows(gold: Gold, method: str, predictions: Predictions) -> pl.DataFrame:
    """Each item's rating and prediction, both from 0 to 1. Repeats are averaged."""
    return pl.concat(
        gold.items.select(
            pl.lit(gold.name).alias("dataset"),
            pl.lit(method).alias("method"),
            pl.lit(target).alias("target"),
            "mwe",
            gold=pl.col(TARGETS[target]).round(4),
            prediction=pl.Series(found.values.mean(axis=0)).round(4),
            covered=pl.Series(found.covered),
            confidence=pl.lit(None, pl.Float64)
            if found.confidence is None
            else pl.Series(found.confidence).fill_nan(None).round(3),
        )
        for target, found in predictions.items()
    )


def evaluate(
    lexicon: Lexicon,
    datasets: Dataset | Sequence[Dataset],
    method: str = "lexical",
    *,
    source: str | None = None,
    gold_dir: StrPath | None = None,
    scale: Scale | None = None,
    seed: int = 0,
    predictions: StrPath | None = None,
    average_with: StrPath | pl.DataFrame | None = None,
    against: str | None = None,
    given: StrPath | pl.DataFrame | None = None,
    phrasal_verbs: bool = False,
    columns: Mapping[str, str] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    **options: Any,
) -> pl.DataFrame:
    """A row for each data set and target. It takes `score`'s options too.

    A data set is a name, a file or a frame. `predictions` is a file to write each item's to.
    `given` are predictions to evaluate in place of the method's, and `average_with` ones to
    average with them. `against` is a second method, for a paired test.
    """
    single = isinstance(datasets, str | os.PathLike | pl.DataFrame)
    listed: Sequence[Any] = [datasets] if single else datasets  # type: ignore[assignment]
    if not listed or seed < 0:
        raise UsageError("name a data set" if not listed else "the seed must be 0 or more")
    if against is not None:
        require_choice("against", against, METHODS)
    shared = Settings.shared([method, *filter(None, [against])], encoding=encoding, **options)
    if predictions:
        files = files_of([*listed, average_with, given], gold_dir)
        check_output(predictions, None, [lexicon.path, *files, *shared[0].corpus_files])
    tables = TableOptions(columns or {}, sheet, encoding)
    if scale and all(isinstance(name, str) and name.lower() in NAMES for name in listed):
        raise UsageError("--scale is for your own tables: the published sets have their own")
    golds = [load_gold(dataset, gold_dir, scale, tables) for dataset in listed]
    own, other = (
        None if t is None else read_predictions(t, encoding) for t in (given, average_with)
    )

    results, items = [], []
    for gold in golds:
        gold = replace(gold, phrasal_verbs=gold.phrasal_verbs or phrasal_verbs)
        settings = [replace(s, source=gold.language or source or "eng") for s in shared]
        label, notes = method, {}
        if own:
            found, label = from_table(lexicon, own, gold), "given"
            notes["method"] = f"given@{digest(own)}"
        else:
            found = predict(lexicon, gold, settings[0], seed)
        if other:
            theirs = from_table(lexicon, other, gold)
            found = {t: found[t].averaged_with(theirs[t]) for t in found if t in theirs}
            if not found:
                raise DataError(f"{other.name} has no target in common with the other predictions")
            label, notes["average-with"] = f"{label}+average", digest(other)
        rival = predict(lexicon, gold, settings[1], seed) if against else None
        rows = figures(gold, label, found, seed, rival)
        if against:
            notes["against"] = ",".join(settings[1].describe().values())
            rows = rows.insert_column(
                rows.get_column_index("against_pearson"), pl.lit(against).alias("against")
            )
        signed = pl.lit(signature(lexicon, gold, settings[0], seed, **notes)).alias("signature")
        results.append(rows.insert_column(rows.get_column_index("accuracy") + 1, signed))
        items.append(item_rows(gold, label, found))
    if predictions:
        write(pl.concat(items), predictions)
    return pl.concat(results)
