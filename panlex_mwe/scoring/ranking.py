"""The best few rows of each group, the same on every run."""

import polars as pl
from polars import col


def best(frame: pl.DataFrame, count: int, weight: pl.Expr, tie: str, *within: str) -> pl.DataFrame:
    """The `count` heaviest rows of each group, whatever order they came in."""
    ranked = frame.sort(*within, -weight.cast(pl.Float64).round(9), tie)
    row = pl.int_range(pl.len())
    first = pl.any_horizontal(col(key).ne_missing(col(key).shift()) for key in within)
    return ranked.filter(row - pl.when(first).then(row).forward_fill() < count)
