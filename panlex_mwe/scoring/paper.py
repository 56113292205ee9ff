"""Salehi and Cook 2013: how much of each component's translation is in the expression's."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from polars import col

from panlex_mwe.database.languages import Variety
from panlex_mwe.errors import DataError
from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring.combining import (
    combine,
    component_grid,
    fixed_alpha,
    over_components,
    part_frame,
)
from panlex_mwe.scoring.measures import Floats, similarity
from panlex_mwe.scoring.settings import Scores, Settings

# The 39 that the authors mention, and 15 of our choice to make up their 54.
LANGUAGES = [
    "arb", "eus", "bre", "bul", "cat", "cmn", "ces", "dan", "nld", "fin", "fra", "deu", "heb",
    "hin", "hun", "isl", "ind", "ita", "jpn", "lat", "lit", "ltz", "mar", "nob", "oci", "pol",
    "por", "ron", "rus", "slk", "slv", "spa", "swe", "tgl", "tam", "tha", "tur", "vie", "pes",
    "ell", "epo", "kor", "ukr", "hrv", "srp", "ekk", "lvs", "glg", "zsm", "mkd", "cym", "kat",
    "afr", "tel",
]  # fmt: skip
TABLE_2 = ["ces", "nob", "por", "tha", "fra", "cmn", "nld", "ron", "hin", "rus"]
MISSING = 0.5
_PAIRS_AT_ONCE = 2_000_000


def available(graph: Graph, codes: Sequence[str], source: Variety) -> list[Variety]:
    """Those of the languages that the lexicon has, with English in the source language's place."""
    named = ["eng" if source.uid.startswith(code) else code for code in codes]
    return [variety for variety in graph.varieties.present(named) if variety != source]


@dataclass(frozen=True)
class Comparison:
    """Every similarity that the paper's tables need, computed once."""

    languages: list[Variety]
    translated: Floats
    """Items by languages: 1 where the language translates the expression."""
    grids: dict[str, Floats]
    """For each measure, items by positions by languages."""
    matches: pl.DataFrame
    """The best pair behind each figure of the first measure."""


def compare(
    graph: Graph,
    expressions: Expressions,
    languages: list[Variety],
    measures: Sequence[str],
    *,
    pivot: bool = True,
    name_pivots: bool = False,
) -> Comparison:
    known = expressions.known
    components = expressions.components.join(known.rename({"term": "whole"}), "item")
    translations = _translations(graph, expressions, components, languages, pivot, name_pivots)
    column = {variety.id: index for index, variety in enumerate(languages)}
    translations = translations.with_columns(
        column=col("langvar").replace_strict(column, return_dtype=pl.Int32)
    )

    translated = np.zeros((len(expressions.items), len(languages)))
    reached = known.join(translations.select("term", "column").unique(), "term")
    translated[reached["item"].to_numpy(), reached["column"].to_numpy()] = 1

    best = pl.concat(
        _best_pairs(batch, translations, measures) for batch in _batches(components, translations)
    )
    grids = {}
    for measure in measures:
        grids[measure] = component_grid(expressions, MISSING, len(languages))
        cells = tuple(best[name].to_numpy() for name in ("item", "position", "column"))
        grids[measure][cells] = best[measure].to_numpy()
    return Comparison(languages, translated, grids, best.rename({measures[0]: "similarity"}))


def _translations(
    graph: Graph,
    expressions: Expressions,
    components: pl.DataFrame,
    languages: list[Variety],
    pivot: bool,
    name_pivots: bool,
) -> pl.DataFrame:
    # The paper looks up one spelling: the lower-case one, or else the commonest.
    used = pl.concat([components["term"], components["whole"]])
    terms = expressions.terms.filter(col("term").is_in(used.implode()))
    terms = terms.sort(col("txt") == col("form"), "meanings", "txt", descending=True)
    terms = terms.unique("term", keep="first").select("term", origin="node")
    if pivot:
        via = available(graph, LANGUAGES, expressions.variety)
        rows = graph.direct_or_pivot(terms["origin"], languages, via, name_pivots=name_pivots)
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
    cells: pl.DataFrame, translations: pl.DataFrame, measures: Sequence[str]
) -> pl.DataFrame:
    parts = translations.select("term", "column", part_translation="txt", part="lower")
    pairs = (
        cells.select("item", "position", "column", "whole", "term")
        .join(translations.rename({"term": "whole", "txt": "translation"}), ["whole", "column"])
        .join(parts, ["term", "column"])
    )
    pairs = pairs.with_columns(
        pl.Series(measure, similarity(measure, pairs["lower"], pairs["part"]))
        for measure in measures
    )
    cell = ["item", "position", "column"]
    pairs = pairs.with_columns(col(measure).max().over(cell) for measure in measures[1:])
    best = pairs.filter(col(measures[0]) == col(measures[0]).max().over(cell))
    # Of equally good pairs, the one with the longest component says most.
    best = best.sort(-col("part").str.len_chars().cast(pl.Int32), "translation", "part_translation")
    shown = ["langvar", "translation", "part_translation", "distance", "via"]
    return best.unique(cell, keep="first").select(*cell, *shown, *measures)


def predict(graph: Graph, expressions: Expressions, settings: Settings) -> Scores:
    """With no ratings to choose languages by, it takes the ten that the paper found best."""
    if settings.languages:
        languages = graph.varieties.resolve(settings.languages)
    else:
        languages = available(graph, TABLE_2, expressions.variety)
    if not languages:
        raise DataError(
            "the lexicon has none of the paper's ten languages; name some with --languages"
        )
    measure, how = settings.measure or "lcs", settings.combine or "mean"
    alpha = fixed_alpha(settings.alpha, expressions)
    comparison = compare(
        graph,
        expressions,
        languages,
        [measure],
        pivot=settings.pivot != "never",
        name_pivots=len(expressions.items) <= 100,
    )
    parts = combine(comparison.grids[measure], how, axis=2)
    whole = expressions.items.select(
        "item",
        score=pl.Series(over_components(parts, how, alpha)),
        confidence=pl.Series(comparison.translated.mean(axis=1)),
        languages=pl.Series(comparison.translated.sum(axis=1)).cast(pl.Int32),
    )
    # With no component translated, the score would be the default and nothing else.
    whole = whole.join(comparison.matches, "item", "semi")
    return Scores(whole, part_frame(expressions, parts), comparison.matches)
