"""The default method: a small model over what the lexicon alone shows."""

import numpy as np
import polars as pl
from polars import col

from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring.combining import part_frame
from panlex_mwe.scoring.features import Features
from panlex_mwe.scoring.levelling import measure
from panlex_mwe.scoring.measures import Floats
from panlex_mwe.scoring.settings import Scores, Settings
from panlex_mwe.scoring.weights import logits, squash


def predict(graph: Graph, expressions: Expressions, settings: Settings) -> Scores:
    return weigh(measure(graph, expressions, settings), expressions, settings)


def part_values(features: Features, whole: Floats) -> dict[str, Floats]:
    """A component starts from the whole, and moves by how it differs from its fellows."""
    values = {name: grid - features.average(grid)[:, None] for name, grid in features.parts.items()}
    return values | {"whole": np.broadcast_to(whole[:, None], features.content.shape)}


def has_evidence(features: Features) -> Floats:
    """Items by positions: 1 where something compares the component with its expression."""
    compared = [~np.isnan(grid) for name, grid in features.parts.items() if name != "focus"]
    return np.where(np.any(compared, axis=0), 1.0, np.nan)


def weigh(features: Features, expressions: Expressions, settings: Settings) -> Scores:
    method, held_out = settings.method, settings.held_out
    whole = logits(method, "whole", features.columns(), expressions, held_out)
    parts = logits(method, "part", part_values(features, whole), expressions, held_out)
    compared = has_evidence(features)
    weights = np.nan_to_num(features.content)
    scores = expressions.items.select(
        "item",
        score=pl.Series(squash(whole)),
        compared=pl.Series(np.nansum(compared * weights, axis=1) / weights.sum(axis=1).clip(1e-9)),
    )
    scores = scores.filter(col("compared") > 0).join(features.support, "item")
    matches = features.matches.with_columns(distance=1, via=pl.lit(None, pl.String))
    return Scores(
        scores.select(
            "item", "score", confidence=_confidence(), languages=col("languages").cast(pl.Int32)
        ),
        part_frame(expressions, squash(parts) * compared),
        matches,
        features.paraphrases,
    )


def _confidence() -> pl.Expr:
    """From 0 to 1. Each factor is one reason to doubt a score; none is fitted."""
    entries = pl.min_horizontal("entries", 3 * col("languages"))
    attested = entries / (entries + 2)
    paraphrased = 0.4 + 0.6 * col("paraphrased") / (col("paraphrased") + 10)
    decided = 0.5 + 0.5 * ((col("score") - 0.5).abs() / 0.3).clip(0, 1)
    # A name is capitalised in nearly every language that has capitals.
    common = 1 - 0.9 * ((col("capitalised") - 0.7) / 0.25).clip(0, 1)
    # So is its own entry, as in Buenos Aires; a first capital alone is often a species'.
    regular = (
        pl.when(col("irregular") | col("titled")).then(0.4).when("initial").then(0.7).otherwise(1)
    )
    itself = pl.when("equivalent").then(0.4).otherwise(1)
    return attested * paraphrased * decided * common * regular * itself * col("compared")
