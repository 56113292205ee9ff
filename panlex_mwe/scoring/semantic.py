"""The lexical method, with a pretrained encoder reading the paraphrases too."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
import polars as pl
from polars import col

from panlex_mwe.errors import PanlexError
from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring import levelling
from panlex_mwe.scoring.combining import combine
from panlex_mwe.scoring.features import Features, spread
from panlex_mwe.scoring.lexical import weigh
from panlex_mwe.scoring.measures import Floats
from panlex_mwe.scoring.settings import DEFAULT_MODEL, Scores, Settings
from panlex_mwe.scoring.weights import logits, squash
from panlex_mwe.tables.frames import best

PARAPHRASES = 12
_USUAL_COSINE = 0.55
# Below nearly every score that has evidence from the lexicon.
ESTIMATE_CONFIDENCE = 0.02


@lru_cache(maxsize=1)
def encoder(name: str) -> Any:
    try:
        from sentence_transformers import SentenceTransformer
        from transformers.utils import logging
    except ImportError:
        raise PanlexError(
            "--method semantic needs its extra: in the project's folder, pip install '.[semantic]'"
        ) from None
    logging.disable_progress_bar()
    try:
        return SentenceTransformer(name, device="cpu")
    except Exception as error:  # The hub's client raises many kinds, with no common base.
        cause = str(error).strip().partition("\n")[0]
        raise PanlexError(
            f"cannot load the model {name} (--model also takes a folder): {cause}"
        ) from error


class _Encoded:
    """Texts, each encoded once."""

    def __init__(self, model: str, *texts: pl.Series) -> None:
        self._texts = pl.concat([t.alias("text") for t in texts]).unique().sort()
        self._rows = encoder(model).encode(
            self._texts.to_list() or [""],
            batch_size=256,
            normalize_embeddings=True,
            show_progress_bar=False,
        )

    def cosine(self, left: pl.Series, right: pl.Series) -> pl.Series:
        rows = [self._rows[self._texts.search_sorted(side).to_numpy()] for side in (left, right)]
        return pl.Series(np.einsum("ij,ij->i", *rows, dtype=np.float64))


def measure(graph: Graph, expressions: Expressions, settings: Settings) -> Features:
    found = levelling.measure(graph, expressions, settings, absent_too=True)
    paraphrases = best(found.paraphrases, PARAPHRASES, col("weight"), "paraphrase", "item")
    paraphrases = paraphrases.with_columns(col("weight").sqrt())
    # An encoder reads most idioms literally, so the words themselves give the literal reading.
    readings = expressions.items.join(paraphrases, "item", "semi")
    readings = readings.select("item", reading=col("words").list.join(" "))
    glosses = found.glosses
    encoded = _Encoded(
        settings.model or DEFAULT_MODEL,
        paraphrases["paraphrase"],
        readings["reading"],
        glosses["gloss"],
    )

    def nearness(pairs: pl.DataFrame, other: str, *key: str) -> pl.DataFrame:
        pairs = pairs.with_columns(cosine=encoded.cosine(pairs["paraphrase"], pairs[other]))
        return pairs.group_by(key).agg(
            value=(col("cosine") * col("weight")).sum() / col("weight").sum()
        )

    def per_item(values: pl.DataFrame) -> Floats:
        return spread(expressions, values.with_columns(position=0))[:, 0]

    anew = paraphrases.filter(~col("calque")).join(glosses, "item")
    pairs = glosses.rename({"gloss": "paraphrase"}).join(glosses, "item")
    pairs = pairs.filter(col("position") < col("position_right")).with_columns(weight=1.0)
    found.parts["encoded_part"] = spread(expressions, nearness(anew, "gloss", "item", "position"))
    found.wholes["encoded_least"] = combine(found.parts["encoded_part"], "min", axis=1)
    whole = per_item(nearness(paraphrases.join(readings, "item"), "reading", "item"))
    # It does know the idiomatic sense of 'give up', so with a function word this says little.
    trust = combine(found.content, "min", axis=1) ** 2
    found.wholes["encoded_whole"] = (whole - _USUAL_COSINE) * trust
    found.wholes["encoded_pair"] = per_item(nearness(pairs, "gloss", "item"))
    return found


def predict(graph: Graph, expressions: Expressions, settings: Settings) -> Scores:
    found = measure(graph, expressions, settings)
    scores = weigh(found, expressions, settings)
    # With no entry for the expression, all that is left is how well its components go together.
    values = found.columns()
    estimates = expressions.items.select(
        "item",
        score=pl.Series(
            squash(logits("semantic", "estimate", values, expressions, settings.held_out))
        ),
        confidence=pl.lit(ESTIMATE_CONFIDENCE),
        languages=pl.lit(0, pl.Int32),
    ).filter(pl.Series(~np.isnan(values["relatedness"])))
    estimates = estimates.join(scores.whole, "item", "anti")
    return replace(scores, whole=pl.concat([scores.whole, estimates]))
