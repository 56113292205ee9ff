"""The lexical method, with a pretrained encoder reading the paraphrases too."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, ClassVar, Self

import numpy as np
import polars as pl
from polars import col
from scipy.special import expit

from panlex_mwe.client import Lexicon
from panlex_mwe.errors import MethodUnavailable
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring.arrays import Features, Ratings, Scores, to_column, to_grid
from panlex_mwe.scoring.method import Traits, option
from panlex_mwe.scoring.methods.combining import combine
from panlex_mwe.scoring.methods.lexical.centring import measure_centred
from panlex_mwe.scoring.methods.lexical.features import Measurements
from panlex_mwe.scoring.methods.lexical.linear import Linear, fit_linear
from panlex_mwe.scoring.methods.lexical.method import Lexical, enough
from panlex_mwe.tables.frames import best

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
PARAPHRASES = 12
_USUAL_COSINE = 0.55
# This is below the confidence of nearly every score that has evidence from the lexicon.
ESTIMATE_CONFIDENCE = 0.02


@dataclass(frozen=True)
class Semantic(Lexical):
    """`Lexical`, with a pretrained sentence encoder reading the paraphrases too.

    Attributes:
        model: The encoder's name on Hugging Face, or its folder.
    """

    name = "semantic"
    weights_name = "semantic"
    whole_features = (*Lexical.whole_features, "encoded_whole", "encoded_least")
    part_features = (*Lexical.part_features, "encoded_part")
    estimate_features: ClassVar[tuple[str, ...]] = ("relatedness", "encoded_pair")

    model: str = option(DEFAULT_MODEL, "The encoder: a Hugging Face name or a folder.")

    @property
    def traits(self) -> Traits:
        """Chunks are smaller than those of `Lexical`, because the encodings take memory."""
        return replace(super().traits, chunk_size=5_000)

    def features(self, lexicon: Lexicon, expressions: Expressions) -> Features:
        """Measure the features of `Lexical`, and the cosines that the encoder gives."""
        model = encoder(str(self.model))
        found = measure_centred(lexicon, expressions, self.languages, absent_too=True)
        return self.as_features(_with_encoded(found, expressions, model))

    def fit(self, features: Features, ratings: Ratings) -> Self:
        """Fit the weights of `Lexical`, and the estimate for expressions with no entry."""
        fitted, absent = super().fit(features, ratings), ~features.details["covered"]
        usable = ~np.isnan(features["relatedness"]) & ~np.isnan(ratings.whole)
        if not enough(usable & absent):
            return fitted
        # Few expressions are absent, so all of them give the slopes, and the absent ones the level.
        values = {**features.whole, "absent": absent.astype(float)}
        model = fit_linear(values, [*self.estimate_features, "absent"], ratings.whole, usable)
        level = model.features.pop("absent")
        intercept = round(model.intercept + (1 - level.centre) * level.slope, 4)
        weights = replace(fitted.weights, estimate=Linear(intercept, model.features))
        return replace(fitted, learned=weights)

    def predict(self, features: Features) -> Scores:
        """Score as `Lexical` does. With no entry, estimate from how the components go together."""
        scores, model = super().predict(features), self.weights.estimate
        if model is None:
            return scores
        estimated = np.isnan(scores.whole) & ~np.isnan(features["relatedness"])

        def either(estimate: Any, score: Any) -> Any:
            return np.where(estimated, estimate, score)

        effects = model.effects(features.whole)
        return replace(
            scores,
            whole=either(expit(model.log_odds(features.whole)), scores.whole),
            confidence=either(ESTIMATE_CONFIDENCE, scores.confidence),
            estimated=estimated,
            languages=either(0, scores.languages),
            baseline=either(expit(model.intercept), scores.baseline),
            effects={
                n: either(effects.get(n, 0), scores.effects.get(n, 0)) for n in features.whole
            },
        )


@lru_cache(maxsize=1)
def encoder(name: str) -> Any:
    """Load the sentence encoder with this name or in this folder."""
    try:
        from sentence_transformers import SentenceTransformer
        from transformers.utils import logging
    except ImportError:
        raise MethodUnavailable(
            "--method semantic needs its extra: in the project's folder, pip install '.[semantic]'"
        ) from None
    logging.disable_progress_bar()
    try:
        return SentenceTransformer(name, device="cpu")
    except Exception as error:  # The hub's client raises many kinds, with no common base.
        cause = str(error).strip().partition("\n")[0]
        raise MethodUnavailable(
            f"cannot load the model {name} (--model also takes a folder): {cause}"
        ) from error


class _Encoded:
    """Texts, each encoded once."""

    def __init__(self, model: Any, *texts: pl.Series) -> None:
        self._texts = pl.concat([t.alias("text") for t in texts]).unique().sort()
        self._rows = model.encode(
            self._texts.to_list() or [""],
            batch_size=256,
            normalize_embeddings=True,
            show_progress_bar=False,
        )

    def cosine(self, left: pl.Series, right: pl.Series) -> pl.Series:
        rows = [self._rows[self._texts.search_sorted(side).to_numpy()] for side in (left, right)]
        return pl.Series(np.einsum("ij,ij->i", *rows, dtype=np.float64))


def _with_encoded(found: Measurements, expressions: Expressions, model: Any) -> Measurements:
    paraphrases = best(found.paraphrases, PARAPHRASES, col("weight"), "paraphrase", "item")
    paraphrases = paraphrases.with_columns(col("weight").sqrt())
    # An encoder reads most idioms literally, so the words themselves give the literal reading.
    readings = expressions.items.join(paraphrases, "item", "semi")
    readings = readings.select("item", reading=col("words").list.join(" "))
    glosses = found.glosses
    encoded = _Encoded(model, paraphrases["paraphrase"], readings["reading"], glosses["gloss"])

    def nearness(pairs: pl.DataFrame, other: str, *key: str) -> pl.DataFrame:
        pairs = pairs.with_columns(cosine=encoded.cosine(pairs["paraphrase"], pairs[other]))
        return pairs.group_by(key).agg(
            value=(col("cosine") * col("weight")).sum() / col("weight").sum()
        )

    new = paraphrases.filter(~col("calque")).join(glosses, "item")
    pairs = glosses.rename({"gloss": "paraphrase"}).join(glosses, "item")
    pairs = pairs.filter(col("position") < col("position_right")).with_columns(weight=1.0)
    found.parts["encoded_part"] = to_grid(expressions, nearness(new, "gloss", "item", "position"))
    found.wholes["encoded_least"] = combine(found.parts["encoded_part"], "min", axis=1)
    whole = to_column(expressions, nearness(paraphrases.join(readings, "item"), "reading", "item"))
    # It does know the idiomatic sense of 'give up', so with a function word this says little.
    trust = combine(found.content, "min", axis=1) ** 2
    found.wholes["encoded_whole"] = (whole - _USUAL_COSINE) * trust
    found.wholes["encoded_pair"] = to_column(expressions, nearness(pairs, "gloss", "item"))
    return found
