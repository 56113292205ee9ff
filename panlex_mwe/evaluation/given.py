"""Predictions that users bring: `mwe` and `score`, or what `--predictions` wrote."""

import hashlib

import numpy as np
import polars as pl
from polars import col

from panlex_mwe.client import Lexicon
from panlex_mwe.errors import DataError
from panlex_mwe.evaluation.gold import Gold
from panlex_mwe.evaluation.predictions import TARGETS, Prediction
from panlex_mwe.evaluation.result import Result
from panlex_mwe.files import StrPath
from panlex_mwe.tables.read import Table, TableOptions, frame_table, read_table

_TRUTH = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


def read_predictions(given: StrPath | pl.DataFrame, encoding: str | None = None) -> Table:
    """Read a file or a frame of predictions."""
    if isinstance(given, pl.DataFrame):
        return frame_table(given, "the predictions")
    return read_table(given, "mwe", TableOptions(encoding=encoding))


def given_result(lexicon: Lexicon, table: Table, gold: Gold) -> Result:
    """Match a table's predictions to the items of `gold`. An item that it lacks counts 0.5."""
    digest = hashlib.sha256(table.frame.write_csv().encode()).hexdigest()[:8]
    if "dataset" in table.frame and gold.name in table.frame["dataset"]:
        table = table.where(table.frame["dataset"] == gold.name)
    found = {}
    for target in gold.targets:
        if "prediction" in table.frame and ("target" in table.frame or target == "whole"):
            column, rows = "prediction", table.frame.get_column("target", default=None)
            part = table if rows is None else table.where(rows == target)
        elif (column := TARGETS[target]) in table.frame:
            part = table
        else:
            continue
        part = part.where(part.frame[column].is_not_null())
        if part.lines and (prediction := _for_items(lexicon, part, column, gold)):
            found[target] = prediction
    if not found:
        raise DataError(
            f"{table.name} predicts nothing in {gold.name}: it needs the columns mwe and score"
        )
    return Result(gold, "given", {"method": f"given@{digest}"}, found)


def _for_items(lexicon: Lexicon, table: Table, column: str, gold: Gold) -> Prediction | None:
    forms = lexicon.graph.fold(gold.items["mwe"]).to_frame()
    given = pl.DataFrame(
        {
            "form": lexicon.graph.fold(table.frame["mwe"].fill_null("")),
            "value": _on_our_scale(table, column, gold),
            "covered": _covered(table),
        }
    )
    given = given.with_row_index().join(forms, "form", "semi").sort("index")
    given = given.unique(["form", "value"], keep="first", maintain_order=True)
    if len(again := given.filter(~col("form").is_first_distinct())):
        raise table.fault(again["index"][0], f"{again['form'][0]!r} has two different predictions")
    if given.is_empty():
        return None
    items = forms.join(given, "form", "left", maintain_order="left")
    values, covered = items["value"].fill_null(0.5), items["covered"].fill_null(False)
    return Prediction(values.to_numpy()[None], covered.to_numpy(), np.full(len(items), np.nan))


def _covered(table: Table) -> pl.Series:
    """Read the column `covered`, which marks the predictions that are only a neutral value."""
    if "covered" not in table.frame:
        return pl.repeat(True, len(table.lines), eager=True)
    texts = table.frame["covered"].fill_null("true").str.strip_chars().str.to_lowercase()
    covered = texts.replace_strict(_TRUTH, default=None)
    if len(bad := covered.is_null().arg_true()):
        raise table.fault(bad[0], f"covered is {texts[bad[0]]!r}, neither true nor false")
    return covered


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
