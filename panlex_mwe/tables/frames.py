"""Operations on frames that several stages need."""

import re
from collections.abc import Iterable

import polars as pl


def word_columns(frame: pl.DataFrame) -> list[str]:
    """Return the names of the columns `word_1`, `word_2` and so on that `frame` has, in order."""
    named = [name for name in frame.columns if re.fullmatch(r"word_\d+", name)]
    return sorted(named, key=lambda name: int(name[5:]))


def free_names(names: Iterable[str], taken: Iterable[str]) -> list[str]:
    """Return the user's column names, with `input_` before any that clashes, whatever its case."""
    used, free = {name.lower() for name in taken}, []
    for name in names:
        while name.lower() in used:
            name = f"input_{name}"
        used.add(name.lower())
        free.append(name)
    return free


def beside(ours: pl.DataFrame, theirs: pl.DataFrame) -> pl.DataFrame:
    """Return our columns, and then the user's."""
    names = free_names(theirs.columns, ours.columns)
    return ours.hstack([column.alias(name) for column, name in zip(theirs, names, strict=True)])


def best(frame: pl.DataFrame, count: int, weight: pl.Expr, tie: str, *within: str) -> pl.DataFrame:
    """Return the `count` heaviest rows of each group `within`. The column `tie` breaks ties."""
    ranked = frame.sort(*within, -weight.cast(pl.Float64).round(9), tie)
    # Counting from each group's first row takes a quarter less time in scoring than a window does.
    row = pl.int_range(pl.len())
    first = pl.any_horizontal(pl.col(key).ne_missing(pl.col(key).shift()) for key in within)
    return ranked.filter(row - pl.when(first).then(row).forward_fill() < count)
