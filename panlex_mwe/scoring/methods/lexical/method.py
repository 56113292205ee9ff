"""The default method: a small logistic model over what the lexicon alone shows."""

from dataclasses import dataclass, replace
from functools import cache
from typing import ClassVar, Self

import msgspec
import numpy as np
from scipy.special import expit

from panlex_mwe.client import Lexicon
from panlex_mwe.database.languages import Names
from panlex_mwe.errors import TooLittleEvidence, UsageError
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring.arrays import Features, Floats, Mask, Ratings, Scores, widened
from panlex_mwe.scoring.method import Method, Traits, digest, languages_option
from panlex_mwe.scoring.methods.lexical.centring import measure_centred
from panlex_mwe.scoring.methods.lexical.features import Measurements, weighted_mean
from panlex_mwe.scoring.methods.lexical.linear import Linear, fit_linear
from panlex_mwe.scoring.weights import WeightsFile, read_weights, shipped_weights

# With fewer ratings than this for one of the models, `fit` leaves that model as it was.
FEWEST_RATINGS = 5


@dataclass(frozen=True)
class Weights:
    """What `lexical` and `semantic` learn.

    Attributes:
        whole: The model that scores an expression.
        part: The model that scores a component.
        neutral: The mean rating of the expressions that had no evidence.
        estimate: The model for an expression that the lexicon lacks, if the method has one.
    """

    whole: Linear
    part: Linear
    neutral: float
    estimate: Linear | None = None


@cache
def _shipped(method: str) -> Weights:
    return msgspec.convert(read_weights(shipped_weights(method), WeightsFile).learned, Weights)


@dataclass(frozen=True)
class Lexical(Method):
    """Score an expression by its round-trip paraphrases and the spelling of its translations.

    Attributes:
        languages: The languages to take evidence from. The default is all of them.
        learned: The weights. The default is those that come with the package.
    """

    name = "lexical"
    weights_name: ClassVar[str] = "lexical"
    whole_features: ClassVar[tuple[str, ...]] = ("meaning", "string", "relatedness", "focus")
    part_features: ClassVar[tuple[str, ...]] = ("whole", "meaning")

    languages: Names | None = languages_option()
    learned: Weights | None = None

    def __post_init__(self) -> None:
        if self.learned:
            unknown = self.learned.whole.features.keys() - self.whole_features
            unknown |= self.learned.part.features.keys() - self.part_features
            if unknown:
                raise UsageError(f"{self.name} has no feature {min(unknown)!r}")

    @property
    def traits(self) -> Traits:
        """Large chunks share more of their components, which are the slow part."""
        return Traits(equivalents=True, chunk_size=40_000)

    @property
    def weights(self) -> Weights:
        """The weights in use: those that were learned, or else the shipped ones."""
        return self.learned or _shipped(self.weights_name)

    def describe(self) -> dict[str, str]:
        """Return the settings, and a digest of the weights in use."""
        return super().describe() | {"weights": digest(self.weights)}

    def features(self, lexicon: Lexicon, expressions: Expressions) -> Features:
        """Measure `meaning`, `string`, `relatedness` and `focus`."""
        return self.as_features(measure_centred(lexicon, expressions, self.languages))

    def as_features(self, found: Measurements) -> Features:
        """Average the components' measurements, and note which of them have evidence."""
        means = {name: weighted_mean(grid, found.content) for name, grid in found.parts.items()}
        whole = {name: found.wholes.get(name, means.get(name)) for name in self.whole_features}
        # `focus` describes a component alone, so it is no evidence about the expression.
        comparisons = [grid for name, grid in found.parts.items() if name != "focus"]
        compared = np.where(np.isnan(comparisons).all(axis=0), np.nan, 1.0)
        content = np.nan_to_num(found.content)
        share = np.nansum(compared * content, axis=1) / content.sum(axis=1).clip(1e-9)
        details = {
            "content": found.content,
            "compared": compared,
            "covered": (share > 0) & (found.languages > 0),
            "languages": found.languages,
            "reliability": found.reliability * share,
        }
        return Features(
            whole | found.wholes,  # type: ignore[arg-type]
            found.parts,
            details,
            found.matches,
            found.paraphrases,
        )

    def fit(self, features: Features, ratings: Ratings) -> Self:
        """Fit the weights afresh. A model that the ratings say too little about stays as it is."""
        covered, rated = features.details["covered"], ~np.isnan(ratings.whole)
        part_ratings = widened(ratings.parts, features.details["content"].shape[1])
        rated_parts = covered[:, None] & ~np.isnan(part_ratings)
        if not (enough(covered & rated) or enough(rated_parts)):
            raise TooLittleEvidence(
                f"the lexicon has evidence for {covered.sum()} of the {len(covered)} training "
                "expressions, which is too few to fit to; is --from right?"
            )
        weights = self.weights
        if enough(covered & rated):
            whole = fit_linear(features.whole, self.whole_features, ratings.whole, covered & rated)
            weights = replace(weights, whole=whole)
        if enough(rated_parts):
            values = _part_values(features, weights.whole.log_odds(features.whole))
            part = fit_linear(values, self.part_features, part_ratings, rated_parts)
            weights = replace(weights, part=part)
        if enough(~covered & rated):
            # Dictionaries favour idioms, so an expression that they lack is more often literal.
            neutral = round(float(ratings.whole[~covered & rated].mean()), 4)
            weights = replace(weights, neutral=neutral)
        return replace(self, learned=weights)

    def predict(self, features: Features) -> Scores:
        """Weigh the features. The confidence also falls as a score nears 0.5."""
        weights, details = self.weights, features.details
        log_odds = weights.whole.log_odds(features.whole)
        whole = np.where(details["covered"], expit(log_odds), np.nan)
        parts = expit(weights.part.log_odds(_part_values(features, log_odds)))
        decided = 0.5 + 0.5 * (np.abs(whole - 0.5) / 0.3).clip(0, 1)
        return Scores(
            whole,
            parts * details["compared"],
            confidence=details["reliability"] * decided,
            languages=details["languages"],
            neutral=weights.neutral,
            baseline=np.full(len(whole), expit(weights.whole.intercept)),
            effects=weights.whole.effects(features.whole),
        )


def enough(rows: Mask) -> bool:
    """Return whether `rows` marks enough ratings to fit a model to."""
    return bool(rows.sum() >= FEWEST_RATINGS)


def _part_values(features: Features, whole: Floats) -> dict[str, Floats]:
    """A component starts from the whole's log-odds, and moves by how it differs from the others."""
    content = features.details["content"]
    values = {
        name: grid - weighted_mean(grid, content)[:, None] for name, grid in features.parts.items()
    }
    return values | {"whole": np.broadcast_to(whole[:, None], content.shape)}
