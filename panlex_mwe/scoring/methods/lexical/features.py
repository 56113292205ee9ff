"""The features that the lexicon gives. docs/lexical.md explains each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from polars import col

from panlex_mwe.database.languages import Names
from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lexicon.vectors import Vectors
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring.arrays import Floats, Mask, to_column, to_grid
from panlex_mwe.scoring.methods.lexical import wording
from panlex_mwe.scoring.methods.lexical.components import (
    describe_components,
    estimable_items,
    short_items,
)
from panlex_mwe.scoring.methods.lexical.descriptions import definitions_of, paraphrases_of
from panlex_mwe.scoring.methods.lexical.evidence import gather, string_matches
from panlex_mwe.scoring.methods.lexical.nearness import Rows, measure_nearness
from panlex_mwe.scoring.methods.lexical.reliability import reliability

# Absence says nothing in a language of the first size, in expressions, and most at the second.
_THIN, _THICK = 20_000, 1_000_000


@dataclass(frozen=True)
class Measurements:
    """What the lexicon shows about a list of expressions. NaN marks what it does not show.

    Attributes:
        parts: The features of components, as expressions by positions.
        wholes: The features that only a whole expression has.
        content: How much each component counts, from 0 for a function word up to 1.
        placed: For each feature that comes from topics, a vector for each expression: that of its
            components, or of its paraphrases and definitions. A phrasal verb has zeros.
        readings: Each expression word for word in the hub language, or null for a phrasal verb.
        part_vectors: The vector of each distinct component.
        part_rows: For each expression and position, the row of `part_vectors`.
        languages: The number of languages that translate each expression.
        reliability: How far its evidence can be trusted, from 0 to 1.
        estimable: Whether it is a short phrase of known words.
        matches: Each translation beside the closest translation of each component.
        paraphrases: `item paraphrase weight calque`
        definitions: `item definition weight own`
    """

    parts: dict[str, Floats]
    wholes: dict[str, Floats]
    content: Floats
    placed: dict[str, Rows]
    readings: pl.Series
    part_vectors: Rows
    part_rows: Floats
    languages: Floats
    reliability: Floats
    estimable: Mask
    matches: pl.DataFrame
    paraphrases: pl.DataFrame
    definitions: pl.DataFrame


def weighted_mean(grid: Floats, content: Floats) -> Floats:
    """Average `grid` over each expression's components, giving common words less weight."""
    weights = np.where(np.isnan(grid), 0, np.sqrt(np.nan_to_num(content)))
    with np.errstate(invalid="ignore"):
        mean: Floats = np.nansum(grid * weights, axis=1) / weights.sum(axis=1)
    return mean


def topic_vectors(vectors: Vectors, topics: Sequence[str]) -> Floats:
    """Return the vector of each of the words `topics`, or zeros for one that the lexicon lacks."""
    words = vectors.words(pl.DataFrame({"txt": topics}, {"txt": pl.String}).with_row_index("topic"))
    return vectors.embed(words, "topic", len(topics)).astype(np.float64)


def measure(
    graph: Graph, vectors: Vectors, expressions: Expressions, languages: Names | None
) -> Measurements:
    """Measure the features, before they are centred.

    Args:
        graph: The lexicon.
        vectors: The word vectors to compare meanings by.
        expressions: What to measure.
        languages: The languages to take evidence from, or None for all.
    """
    known, in_hub = expressions.known, expressions.variety == graph.hub
    wanted = pl.concat([known.select("item"), short_items(expressions)])
    rows = expressions.components.join(wanted, "item", "semi")
    terms = pl.concat([known["term"], rows["term"]]).unique()
    evidence = gather(graph, expressions, terms, graph.varieties.resolve(languages or "all"))

    components = describe_components(
        expressions, rows, evidence.round_trips, vectors, in_hub=in_hub
    )
    paraphrases = paraphrases_of(expressions, evidence, components)
    definitions = definitions_of(graph, expressions, evidence)
    matches = string_matches(graph, expressions, evidence, components.content)
    near = measure_nearness(vectors, expressions, components, paraphrases, definitions)
    translations = known.join(evidence.translations.filter("worded"), "term")
    parts = {
        "meaning": near.meaning,
        "nearest_sense": near.nearest_sense,
        "string": to_grid(expressions, wording.string_shares(matches)),
        "definition": to_grid(expressions, wording.named_in_definitions(definitions, components)),
        "shared": to_grid(
            expressions,
            wording.shared_translations(translations, evidence.translations, components),
        ),
    }

    def column(rows: pl.DataFrame, value: pl.Expr | str) -> Floats:
        return to_column(expressions, rows.select("item", value=value))

    # A rare sense, which few translations vote for, counts as only a part of one.
    senses = (col("weight") / col("weight").max()).sqrt().sum()
    own = known.join(definitions.filter("own").group_by("item").agg(senses=senses), "item", "left")
    counted = components.rows.group_by("item").agg(col("is_particle").any(), pl.len())
    coverage = np.interp(np.log(expressions.variety.expressions), np.log([_THIN, _THICK]), [0, 1])
    wholes = {
        "phrases": column(wording.phrase_shares(translations), "value"),
        "relatedness": near.relatedness,
        # Dictionaries of the hub language define the expressions that need a definition.
        "defined": column(own.filter(in_hub), col("senses").fill_null(0).log1p()),
        "absence": coverage * np.isnan(column(known, "term")),
    }
    # The kinds of word that make a compound literal do not make a phrasal verb so.
    is_phrasal = (column(counted, col("is_particle") & (col("len") == 2)) == 1)[:, None]
    readings = (
        components.rows.drop_nulls("gloss").group_by("item").agg(reading=col("gloss").str.join(" "))
    )
    readings = expressions.items.join(readings, "item", "left", maintain_order="left")
    support = reliability(expressions, evidence.translations, paraphrases, definitions)
    return Measurements(
        parts,
        wholes,
        to_grid(expressions, components.rows.rename({"content": "value"})),
        {"plain_words": near.words * ~is_phrasal, "plain_sense": near.sense * ~is_phrasal},
        pl.select(pl.when(pl.Series(~is_phrasal[:, 0])).then(readings["reading"])).to_series(),
        near.parts,
        near.part_rows,
        np.nan_to_num(column(support, "languages")),
        column(support, "reliability"),
        column(estimable_items(expressions, components), pl.lit(1)) == 1,
        matches.with_columns(distance=1, via=pl.lit(None, pl.String)),
        paraphrases,
        definitions,
    )
