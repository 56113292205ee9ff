"""How far the evidence for an expression can be trusted, and the confidence in its score."""

import numpy as np
import polars as pl
from polars import col

from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring.arrays import Floats, Mask


def confidence(scores: Floats, reliability: Floats, estimated: Mask) -> Floats:
    """Return how far to trust each score, from 0 to 1.

    Args:
        scores: The scores. The further one is from 0.5, the more its evidence agrees.
        reliability: How much evidence there is for each, from 0 to 1.
        estimated: Which scores rest on the components alone.
    """
    decided = 2 * np.abs(scores - 0.5)
    return np.asarray(np.where(estimated, 0.6 * decided, 0.75 * decided + 0.25 * reliability))


def reliability(
    expressions: Expressions,
    translations: pl.DataFrame,
    paraphrases: pl.DataFrame,
    definitions: pl.DataFrame,
) -> pl.DataFrame:
    """Return `item languages reliability`, for the items that have translations.

    Args:
        expressions: The items and their entries.
        translations: `term langvar txt`, the translations of the entries.
        paraphrases: `item weight calque`, their round trips.
        definitions: `item weight`, their definitions.
    """
    spellings = expressions.terms.group_by("term").agg(
        entries=col("meanings").sum(),
        equivalent=col("equivalent").any(),
        titled=col("txt").str.contains(r"^\p{Lu}.*[\s-]\p{Lu}").any(),
        initial=col("txt").str.contains(r"^\p{Lu}.*\s").all(),
        irregular=col("txt").str.contains(r"[^\p{L}\p{M}\p{Pd}\s'’]").all(),
    )
    cased = col("txt").str.contains(r"^[\p{Lu}\p{Ll}]")
    rows = (
        expressions.known.join(translations, "term")
        .group_by("item", "term")
        .agg(
            languages=col("langvar").n_unique(),
            capitalised=col("txt").str.contains(r"^\p{Lu}").sum() / cased.sum().clip(1),
        )
    )
    described = [
        one.select("item", "weight") for one in (paraphrases.filter(~col("calque")), definitions)
    ]
    weight = pl.concat(described).group_by("item").agg(paraphrased=col("weight").sum())
    rows = rows.join(spellings, "term").join(weight, "item", "left")
    rows = rows.with_columns(col("paraphrased").fill_null(0))
    rows = rows.join(expressions.items.select("item", "certainty"), "item")
    return rows.select("item", "languages", reliability=_product_of_doubts())


def _product_of_doubts() -> pl.Expr:
    """Each factor, from 0 to 1, is one reason to doubt a score. None is fitted."""
    entries = pl.min_horizontal("entries", 3 * col("languages"))
    attested = entries / (entries + 2)
    paraphrased = 0.4 + 0.6 * col("paraphrased") / (col("paraphrased") + 10)
    # A name is capitalised in nearly every language that has capitals.
    common = 1 - 0.9 * ((col("capitalised") - 0.7) / 0.25).clip(0, 1)
    # So is its own entry, as in Buenos Aires. A first capital alone often marks a species.
    regular = (
        pl.when(col("irregular") | col("titled")).then(0.4).when("initial").then(0.7).otherwise(1)
    )
    own_entry = pl.when("equivalent").then(0.4).otherwise(1)
    return attested * paraphrased * common * regular * own_entry * col("certainty") ** 2
