"""Predictions for a data set's targets, none of them made with knowledge of its own rating."""

import hashlib
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from numpy.typing import NDArray
from polars import col

from panlex_mwe.client import Lexicon
from panlex_mwe.errors import DataError
from panlex_mwe.evaluation.gold import TARGETS, Gold
from panlex_mwe.evaluation.paper_run import PaperRun, run_paper
from panlex_mwe.files import StrPath
from panlex_mwe.scoring.features import spread
from panlex_mwe.scoring.measures import Floats
from panlex_mwe.scoring.score import run_method
from panlex_mwe.scoring.settings import Settings
from panlex_mwe.scoring.weights import logits, squash
from panlex_mwe.tables.read import Table, TableOptions, frame_table, read_table


@dataclass(frozen=True)
class Prediction:
    """For one target. Items that are not `covered` stand at the method's neutral value."""

    values: Floats
    """Repeats by items."""
    covered: NDArray[np.bool_]
    confidence: Floats | None = None

    def averaged_with(self, other: "Prediction") -> "Prediction":
        return Prediction((self.values + other.values) / 2, self.covered | other.covered)


Predictions = dict[str, Prediction]


def from_paper(run: PaperRun, measure: str, how: str, seed: int) -> Predictions:
    return {
        target: Prediction(run.outcome(target, measure, how, seed).predictions, run.covered)
        for target in run.gold.targets
    }


def predict(lexicon: Lexicon, gold: Gold, settings: Settings, seed: int) -> Predictions:
    if settings.method == "paper":
        measure = settings.measure or "lcs"
        run = run_paper(lexicon, gold, settings, [measure])
        return from_paper(run, measure, settings.combine or "mean", seed)

    expressions, scores = run_method(lexicon, gold.expressions, replace(settings, held_out=True))
    whole = expressions.items.join(scores.whole, "item", "left").sort("item")
    parts = spread(expressions, scores.parts.rename({"score": "value"}))
    values = {"whole": whole["score"].to_numpy(), "word_1": parts[:, 0], "word_2": parts[:, 1]}
    neutral: dict[str, Floats | float]
    if settings.method == "corpus":
        if gold.phrasal_verbs:
            values["whole"] = values["word_1"]
        neutral = {target: _usual(cosines) for target, cosines in values.items()}
    else:
        fitted = squash(logits(settings.method, "neutral", {}, expressions, held_out=True))
        neutral = dict.fromkeys(values, fitted)
    confidence = whole["confidence"].to_numpy()
    return {target: _filled(values[target], neutral[target], confidence) for target in gold.targets}


def _usual(cosines: Floats) -> float:
    """Cosines rise with the size of a corpus, so no fixed value is neutral among them."""
    return 0.5 if np.isnan(cosines).all() else float(np.nanmean(cosines))


def _filled(
    values: Floats, neutral: Floats | float, confidence: Floats | None = None
) -> Prediction:
    covered = ~np.isnan(values)
    return Prediction(np.where(covered, values, neutral)[None], covered, confidence)


def read_predictions(given: StrPath | pl.DataFrame, encoding: str | None = None) -> Table:
    if isinstance(given, pl.DataFrame):
        return frame_table(given, "the predictions")
    return read_table(given, "mwe", TableOptions(encoding=encoding))


def digest(table: Table) -> str:
    return hashlib.sha256(table.frame.write_csv().encode()).hexdigest()[:8]


def from_table(lexicon: Lexicon, table: Table, gold: Gold) -> Predictions:
    """Anyone's predictions: `mwe` and `score` (`score_1` …), or what --predictions writes."""
    found = {}
    forms = lexicon.graph.fold(gold.items["mwe"]).to_frame()
    for target in gold.targets:
        if "prediction" in table.frame and ("target" in table.frame or target == "whole"):
            column, rows = "prediction", table.frame.get_column("target", default=None)
            part = table if rows is None else table.where(rows == target)
        elif (column := TARGETS[target]) in table.frame:
            part = table
        else:
            continue
        part = part.where(part.frame[column].is_not_null())
        if not part.lines:
            continue
        values = _on_our_scale(part, column, gold)
        given = pl.DataFrame(
            {"form": lexicon.graph.fold(part.frame["mwe"].fill_null("")), "value": values}
        )
        given = given.with_row_index().join(forms, "form", "semi").sort("index")
        given = given.unique(["form", "value"], keep="first", maintain_order=True)
        if len(again := given.filter(~col("form").is_first_distinct())):
            raise part.fault(
                again["index"][0], f"{again['form'][0]!r} has two different predictions"
            )
        if len(given):
            found[target] = _filled(
                forms.join(given, "form", "left", maintain_order="left")["value"].to_numpy(), 0.5
            )
    if not found:
        raise DataError(
            f"{table.name} predicts nothing in {gold.name}: it needs the columns mwe and score"
        )
    return found


def _on_our_scale(table: Table, column: str, gold: Gold) -> pl.Series:
    """Predictions run from 0 to 1, or are cosines, or are on the scale of the ratings."""
    values, (low, high) = table.numbers(column), gold.scale
    if values.is_between(-1, 1).all():
        return values
    scaled = (values - low) / (high - low)
    if len(off := (~scaled.is_between(-0.1, 1.1)).arg_true()):
        raise table.fault(
            off[0],
            f"{column} is {values[off[0]]:g}: neither from 0 to 1 nor from {low:g} to {high:g}",
        )
    return scaled
