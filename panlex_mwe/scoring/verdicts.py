"""From a score and its confidence to a word: literal, idiomatic or unsure."""

import polars as pl

# A score nearer than this to 0.5 is middling, whatever its evidence.
LEAST_MARGIN = 0.1
# Above this confidence, people's ratings agree with about 85% of the verdicts.
LEAST_CONFIDENCE = 0.42


def verdict(score: pl.Expr, confidence: pl.Expr) -> pl.Expr:
    """Return the verdict on each `score`, or null for none. The `confidence` may be null."""
    weak = ((score - 0.5).abs().round(4) < LEAST_MARGIN) | (
        confidence < LEAST_CONFIDENCE
    ).fill_null(False)
    return (
        pl.when(score.is_null()).then(None)
        .when(weak).then(pl.lit("unsure"))
        .when(score > 0.5).then(pl.lit("literal"))
        .otherwise(pl.lit("idiomatic"))
    )  # fmt: skip
