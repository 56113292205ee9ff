"""The features that compare meanings, by word vectors."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray
from polars import col

from panlex_mwe.lexicon.vectors import WORD, Vectors, as_sparse, unit
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring.arrays import Floats, to_column, to_grid
from panlex_mwe.scoring.methods.lexical.components import Components, is_form_of
from panlex_mwe.tables.frames import best

Rows = NDArray[np.float32]
_SENSES = 6
# What follows a semicolon is an example or an aside, and so is a remark in brackets.
_ASIDES = r";.*|\([^)]*\)"


@dataclass(frozen=True)
class Nearness:
    """Where each expression and its components lie. NaN marks what cannot be placed.

    Attributes:
        meaning: Each component's cosine with the expression's paraphrases and definitions.
        nearest_sense: The best cosine between one of its senses and the paraphrases' other words.
        relatedness: The mean cosine between an expression's components.
        parts: The vector of each distinct component.
        part_rows: For each expression and position, the row of `parts`.
        words: For each expression, the unit sum of its components' vectors, or zeros.
        sense: For each expression, the vector of its paraphrases and definitions, or zeros.
    """

    meaning: Floats
    nearest_sense: Floats
    relatedness: Floats
    parts: Rows
    part_rows: Floats
    words: Rows
    sense: Rows


def measure_nearness(
    vectors: Vectors,
    expressions: Expressions,
    components: Components,
    paraphrases: pl.DataFrame,
    definitions: pl.DataFrame,
) -> Nearness:
    """Place the expressions and their components in the space of `vectors`.

    Args:
        vectors: The word vectors.
        expressions: The expressions.
        components: Their components.
        paraphrases: `item paraphrase weight`
        definitions: `item definition weight`
    """
    count, rows = len(expressions), components.content
    terms = rows["term"].unique().sort()
    rows = rows.with_columns(vector=terms.search_sorted(rows["term"]))
    numbers = rows.select("term", "vector").unique()
    # A component is dominated by its commonest senses. An expression's weights are flattened by a
    # root, so that its rarer paraphrases count too.
    profiles = components.profiles.join(numbers, "term").select(
        "vector", "weight", txt="paraphrase"
    )
    senses = _bag(vectors, profiles, "vector", 1)
    parts = vectors.embed(senses, "vector", len(terms))
    said = _bag(vectors, paraphrases.select("item", "weight", txt="paraphrase"), "item", 0.25)
    gist = col("definition").str.replace_all(_ASIDES, "")
    # A long definition says more than a short one, though not in proportion.
    defined = definitions.select(
        "item", col("weight") * gist.str.count_matches(WORD).sqrt(), txt=gist
    )
    sense = unit(
        vectors.embed(said, "item", count)
        + vectors.embed(_bag(vectors, defined, "item", 0.5), "item", count)
    )
    repeated = said.join(components.heads, "item").filter(is_form_of(col("word"), col("head")))
    new_words = vectors.embed(said.join(repeated, ["item", "word"], "anti"), "item", count)
    meaning = cosines(sense[rows["item"].to_numpy()], parts[rows["vector"].to_numpy()])
    return Nearness(
        to_grid(expressions, rows.with_columns(value=meaning)),
        to_grid(expressions, _nearest_senses(vectors, rows, senses, new_words)),
        _relatedness(expressions, rows, parts),
        parts,
        to_grid(expressions, rows.rename({"vector": "value"})),
        unit(as_sparse(rows.select("item", "vector", "content"), count, len(terms)) @ parts),
        sense,
    )


def _bag(vectors: Vectors, texts: pl.DataFrame, key: str, power: float) -> pl.DataFrame:
    """Return `key word row weight`: the words of the `texts`, with weights to this `power`."""
    shares = texts.select(key, "txt", share=col("weight") / col("txt").str.count_matches(WORD))
    words = (
        vectors.words(shares)
        .group_by(key, "word", "row")
        .agg(col("weight").first(), col("share").sum())
    )
    return words.with_columns(col("weight") * col("share").round(9) ** power)


def cosines(left: Rows, right: NDArray[np.floating]) -> Floats:
    """Return the cosine of each pair of unit rows, or NaN where either is all zeros."""
    placed = left.any(axis=1) & right.any(axis=1)
    return np.where(placed, np.einsum("ij,ij->i", left, right, dtype=np.float64), np.nan)


def _nearest_senses(
    vectors: Vectors, rows: pl.DataFrame, senses: pl.DataFrame, wholes: Rows
) -> pl.DataFrame:
    """Each of a component's commonest round trips stands for a sense. Rarer ones count less."""
    common = best(senses, _SENSES, col("weight"), "row", "vector")
    common = common.select(
        "vector", "row", support=col("weight") / col("weight").max().over("vector")
    )
    pairs = rows.select("item", "position", "vector").join(common, "vector")
    cosine = cosines(wholes[pairs["item"].to_numpy()], vectors.matrix[pairs["row"].to_numpy()])
    pairs = pairs.with_columns(cosine=cosine).drop_nans()
    return pairs.group_by("item", "position").agg(
        value=(col("cosine") * col("support") ** 0.15).max()
    )


def _relatedness(expressions: Expressions, rows: pl.DataFrame, parts: Rows) -> Floats:
    some = rows.select("item", "position", "vector", "content")
    pairs = some.join(some, "item").filter(col("position") < col("position_right"))
    cosine = cosines(parts[pairs["vector"].to_numpy()], parts[pairs["vector_right"].to_numpy()])
    pairs = pairs.select("item", weight=col("content") * col("content_right"), cosine=cosine)
    # Common words go with everything, so a pair with one says little either way.
    mean = (col("cosine") * col("weight")).sum() / col("weight").sum().clip(1)
    return to_column(expressions, pairs.drop_nans().group_by("item").agg(value=mean))
