"""Translate expressions and their components, and find the most similar pair in each language."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from polars import col

from panlex_mwe.database.languages import Variety
from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring.arrays import Floats, Mask
from panlex_mwe.scoring.methods.measures import Measure, similarity

# The 39 that the authors mention, and 15 of our choice to make up their 54.
LANGUAGES = [
    "arb", "eus", "bre", "bul", "cat", "cmn", "ces", "dan", "nld", "fin", "fra", "deu", "heb",
    "hin", "hun", "isl", "ind", "ita", "jpn", "lat", "lit", "ltz", "mar", "nob", "oci", "pol",
    "por", "ron", "rus", "slk", "slv", "spa", "swe", "tgl", "tam", "tha", "tur", "vie", "pes",
    "ell", "epo", "kor", "ukr", "hrv", "srp", "ekk", "lvs", "glg", "zsm", "mkd", "cym", "kat",
    "afr", "tel",
]  # fmt: skip
_PAIRS_AT_ONCE = 2_000_000


def available(graph: Graph, codes: Sequence[str], source: Variety) -> list[Variety]:
    """Return those of `codes` that the lexicon has, with English in the place of `source`."""
    named = ["eng" if source.uid.startswith(code) else code for code in codes]
    return [variety for variety in graph.varieties.present(named) if variety != source]


@dataclass(frozen=True)
class Comparison:
    """The similarities of a list of expressions.

    Attributes:
        translated: Expressions by languages: whether the language translates the expression.
        grids: For each measure, expressions by positions by languages. NaN marks a missing pair.
        matches: The best pair of translations behind each figure of the first measure.
    """

    translated: Mask
    grids: list[Floats]
    matches: pl.DataFrame


def compare(
    graph: Graph,
    expressions: Expressions,
    languages: list[Variety],
    measures: Sequence[Measure],
    pivot: bool,
) -> Comparison:
    """Compare each component's translations with its expression's.

    Args:
        graph: The lexicon.
        expressions: What to compare.
        languages: The languages to translate into.
        measures: The string measures to apply.
        pivot: Whether to go through a pivot where a language has no direct translation.
    """
    known = expressions.known
    components = expressions.components.join(known.rename({"term": "whole"}), "item")
    translations = _translations(graph, expressions, components, languages, pivot)
    column = {variety.id: index for index, variety in enumerate(languages)}
    translations = translations.with_columns(
        column=col("langvar").replace_strict(column, return_dtype=pl.Int32)
    )

    translated = np.zeros((len(expressions), len(languages)), bool)
    reached = known.join(translations.select("term", "column").unique(), "term")
    translated[reached["item"].to_numpy(), reached["column"].to_numpy()] = True

    named = {f"measure_{index}": measure for index, measure in enumerate(measures)}
    best = pl.concat(
        _best_pairs(batch, translations, named) for batch in _batches(components, translations)
    )
    cells = tuple(best[name].to_numpy() for name in ("item", "position", "column"))
    grids = [np.full((len(expressions), expressions.width, len(languages)), np.nan) for _ in named]
    for grid, name in zip(grids, named, strict=True):
        grid[cells] = best[name].to_numpy()
    return Comparison(translated, grids, best.rename({"measure_0": "similarity"}))


def _translations(
    graph: Graph,
    expressions: Expressions,
    components: pl.DataFrame,
    languages: list[Variety],
    pivot: bool,
) -> pl.DataFrame:
    # The paper looks up one entry for each term, and pools nothing.
    used = pl.concat([components["term"], components["whole"]])
    terms = expressions.terms.filter("main", col("term").is_in(used.implode()))
    terms = terms.select("term", origin="node")
    if pivot:
        via = available(graph, LANGUAGES, expressions.variety)
        rows = graph.direct_or_pivot(
            terms["origin"], languages, via, name_pivots=expressions.explaining
        )
    else:
        rows = graph.direct(terms["origin"], languages)
        rows = rows.with_columns(distance=1, via=pl.lit(None, pl.String))
    rows = terms.join(rows, "origin").with_columns(lower=col("txt").str.to_lowercase())
    return rows.select("term", "langvar", "txt", "lower", "distance", "via")


def _batches(components: pl.DataFrame, translations: pl.DataFrame) -> list[pl.DataFrame]:
    """`item position column whole term`, in groups that each make a bounded number of pairs."""
    sizes = translations.group_by("term", "column").len()
    cells = components.join(sizes, left_on="whole", right_on="term").join(sizes, ["term", "column"])
    pairs = col("len").cast(pl.Int64) * col("len_right")
    cells = cells.with_columns(batch=pairs.cum_sum() // _PAIRS_AT_ONCE)
    return cells.partition_by("batch") or [cells]


def _best_pairs(
    cells: pl.DataFrame, translations: pl.DataFrame, measures: dict[str, Measure]
) -> pl.DataFrame:
    parts = translations.select("term", "column", part_translation="txt", part="lower")
    pairs = (
        cells.select("item", "position", "column", "whole", "term")
        .join(translations.rename({"term": "whole", "txt": "translation"}), ["whole", "column"])
        .join(parts, ["term", "column"])
    )
    pairs = pairs.with_columns(
        pl.Series(name, similarity(measure, pairs["lower"], pairs["part"]))
        for name, measure in measures.items()
    )
    cell, (first, *others) = ["item", "position", "column"], measures
    pairs = pairs.with_columns(col(name).max().over(cell) for name in others)
    best = pairs.filter(col(first) == col(first).max().over(cell))
    # Of equally good pairs, the one with the longest component says most.
    best = best.sort(-col("part").str.len_chars().cast(pl.Int32), "translation", "part_translation")
    shown = ["langvar", "translation", "part_translation", "distance", "via"]
    return best.unique(cell, keep="first").select(*cell, *shown, *measures)
