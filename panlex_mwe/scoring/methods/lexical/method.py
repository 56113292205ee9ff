"""The default method: a small logistic model over what the lexicon alone shows."""

from dataclasses import dataclass, replace
from functools import cache, partial
from typing import ClassVar, Self

import msgspec
import numpy as np
from scipy.special import expit

from panlex_mwe.client import Lexicon
from panlex_mwe.database.languages import Names
from panlex_mwe.errors import TooLittleEvidence, UsageError
from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lexicon.vectors import Vectors, vectors_for
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring.arrays import Features, Floats, Ratings, Scores, widened
from panlex_mwe.scoring.method import Method, Traits, digest, languages_option
from panlex_mwe.scoring.methods.combining import combine
from panlex_mwe.scoring.methods.lexical.centring import measure_centred, sample_log_odds, shift_for
from panlex_mwe.scoring.methods.lexical.features import (
    Measurements,
    measure,
    topic_vectors,
    weighted_mean,
)
from panlex_mwe.scoring.methods.lexical.linear import Linear, fit_linear
from panlex_mwe.scoring.methods.lexical.reliability import confidence
from panlex_mwe.scoring.weights import WeightsFile, read_weights, shipped_weights

# With fewer ratings than this for one of the models, `fit` leaves that model as it was.
FEWEST_RATINGS = 5


@dataclass(frozen=True)
class Weights:
    """What `lexical` and `semantic` learn.

    Attributes:
        whole: The model that scores an expression.
        part: The model that scores a component.
        estimate: The model for an expression that the lexicon has no evidence on.
        topics: For each feature `plain_…`, how much nearness to each of some words counts.
        lean: The mean of `Lexical.sample` over its variance, where the shipped weights were fitted.
    """

    whole: Linear
    part: Linear
    estimate: Linear
    topics: dict[str, dict[str, float]]
    lean: float | None = None


@cache
def _shipped(method: str) -> Weights:
    return msgspec.convert(read_weights(shipped_weights(method), WeightsFile).learned, Weights)


@dataclass(frozen=True)
class Lexical(Method):
    """Score an expression by its paraphrases, its definitions and the wording of its translations.

    Attributes:
        languages: The languages to take evidence from. The default is all of them.
        learned: The weights. The default is those that come with the package.
    """

    name = "lexical"
    weights_name: ClassVar[str] = "lexical"
    # The features of each model. 1 marks one that points to literal, and -1 to idiomatic.
    whole_features: ClassVar[dict[str, int]] = {
        "meaning": 1, "nearest_sense": 1, "definition": 1, "string": 1, "shared": 1,
        "relatedness": 1, "plain_words": 1, "plain_sense": 1, "phrases": -1, "defined": -1,
    }  # fmt: skip
    part_features: ClassVar[dict[str, int]] = dict.fromkeys(
        ["whole", "meaning", "definition", "string", "plain_words"], 1
    )
    estimate_features: ClassVar[dict[str, int]] = dict.fromkeys(
        ["relatedness", "plain_words", "absence"], 1
    )

    languages: Names | None = languages_option()
    learned: Weights | None = None

    def __post_init__(self) -> None:
        if self.learned:
            unknown = self.learned.whole.features.keys() - self.whole_features
            unknown |= self.learned.part.features.keys() - self.part_features
            unknown |= self.learned.estimate.features.keys() - self.estimate_features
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

    def vectors(self, graph: Graph) -> Vectors:
        """Return the word vectors by which meanings are compared."""
        return vectors_for(graph, "broad")

    def measure_uncentred(self, graph: Graph, expressions: Expressions) -> Measurements:
        """Return all that the lexicon shows about `expressions`."""
        return measure(graph, self.vectors(graph), expressions, self.languages)

    def measure(self, lexicon: Lexicon, expressions: Expressions) -> Measurements:
        """Return the same, centred on the lexicon's own means."""
        uncentred = partial(self.measure_uncentred, lexicon.graph)
        return measure_centred(lexicon, uncentred, self._settings(lexicon.graph), expressions)

    def _settings(self, graph: Graph) -> tuple[str, list[int]]:
        languages = graph.varieties.resolve(self.languages or "all")
        return self.vectors(graph).name, sorted(variety.id for variety in languages)

    def sample(self, lexicon: Lexicon) -> Floats:
        """Return the log-odds of a fixed sample of the lexicon's phrases, before any shift."""

        def log_odds(sample: Expressions) -> Floats:
            found = self.as_features(self.measure(lexicon, sample), self.vectors(lexicon.graph))
            scored = self.weights.whole.log_odds(found.whole)
            return np.where(found.details["covered"], scored, np.nan)

        return sample_log_odds(lexicon, log_odds, (self._settings(lexicon.graph), self.weights))

    def features(self, lexicon: Lexicon, expressions: Expressions) -> Features:
        """Measure the features that docs/lexical.md describes."""
        shift = 0.0
        if self.weights.lean is not None:
            # The shipped weights give the shift, so that fitting does not move it.
            shift = shift_for(replace(self, learned=None).sample(lexicon), self.weights.lean)
        return self.as_features(
            self.measure(lexicon, expressions), self.vectors(lexicon.graph), shift
        )

    def as_features(self, found: Measurements, vectors: Vectors, shift: float = 0.0) -> Features:
        """Sum the components' measurements up, and note which of them have evidence.

        Args:
            found: The measurements.
            vectors: The word vectors that they were made with.
            shift: What to add to every log-odds in this lexicon.
        """
        whole = {name: weighted_mean(grid, found.content) for name, grid in found.parts.items()}
        whole["shared"] = combine(found.parts["shared"], "max", axis=1)
        directions = {}
        for name, rows in found.placed.items():
            topics = self.weights.topics.get(name, {})
            directions[name] = np.array([*topics.values()]) @ topic_vectors(vectors, [*topics])
            whole[name] = np.where(rows.any(axis=1), rows @ directions[name], np.nan)
        # A position with no component reads the last value, which is missing.
        plain = np.append(found.part_vectors @ directions["plain_words"], np.nan)
        parts = found.parts | {
            "plain_words": plain[np.nan_to_num(found.part_rows, nan=-1).astype(int)]
        }
        whole |= found.wholes
        comparisons = [found.parts[name] for name in ("meaning", "string")]
        compared = ~np.isnan(comparisons).all(axis=0)
        content = np.nan_to_num(found.content)
        share = (compared * content).sum(axis=1) / content.sum(axis=1).clip(1e-9)
        details = {
            "content": found.content,
            "covered": (share > 0) & (found.languages > 0),
            "shift": np.full(len(share), shift),
            "estimable": found.estimable,
            "languages": found.languages,
            "reliability": found.reliability * share,
        }
        used = {name: whole[name] for name in self.whole_features | self.estimate_features}
        return Features(used, parts, details, found.matches, found.paraphrases, found.definitions)

    def fit(self, features: Features, ratings: Ratings, importance: Floats | None = None) -> Self:
        """Move the weights towards the ratings. A model that they say too little about stays.

        Args:
            features: The features of the training expressions.
            ratings: Their ratings, row for row.
            importance: How much each expression counts. By default they all count 1.
        """
        covered, weights = features.details["covered"], self.weights
        counts = np.ones(len(covered)) if importance is None else importance
        rated = counts * ~np.isnan(ratings.whole)
        part_ratings = widened(ratings.parts, features.details["content"].shape[1])
        rated_parts = (
            (counts * covered)[:, None]
            * ~np.isnan(part_ratings)
            * (features.details["content"] > 0)
        )
        if not (_enough(rated * covered) or _enough(rated_parts)):
            raise TooLittleEvidence(
                f"the lexicon has evidence for {covered.sum()} of the {len(covered)} training "
                "expressions, which is too few to fit to; is --from right?"
            )
        if _enough(rated * covered):
            whole = fit_linear(
                features.whole, self.whole_features, ratings.whole, rated * covered, weights.whole
            )
            whole = whole.shifted(-_shift(features))
            # Few expressions are absent, so the others help to give the estimate's slopes.
            usable = rated * (covered | features.details["estimable"])
            estimate = fit_linear(
                features.whole, self.estimate_features, ratings.whole, usable, weights.estimate
            )
            weights = replace(weights, whole=whole, estimate=estimate)
        if _enough(rated_parts):
            values = _part_values(
                features, weights.whole.log_odds(features.whole) + _shift(features)
            )
            weights = replace(
                weights,
                part=fit_linear(
                    values, self.part_features, part_ratings, rated_parts, weights.part
                ),
            )
        return replace(self, learned=weights)

    def predict(self, features: Features) -> Scores:
        """Weigh the features. A short phrase with no evidence of its own gets an estimate."""
        weights, details = self.weights, features.details
        covered, whole = details["covered"], weights.whole.shifted(_shift(features))
        estimated = ~covered & details["estimable"]

        def either(scored: Floats | float, estimate: Floats | float) -> Floats:
            return np.where(covered, scored, np.where(estimated, estimate, np.nan))

        log_odds = either(whole.log_odds(features.whole), weights.estimate.log_odds(features.whole))
        parts = expit(weights.part.log_odds(_part_values(features, log_odds)))
        effects = whole.effects(features.whole), weights.estimate.effects(features.whole)
        return Scores(
            expit(log_odds),
            np.where((details["content"] > 0) & ~np.isnan(log_odds)[:, None], parts, np.nan),
            confidence=confidence(expit(log_odds), details["reliability"], estimated),
            languages=details["languages"] * covered,
            estimated=estimated,
            baseline=expit(either(whole.intercept, weights.estimate.intercept)),
            effects={
                name: either(*(one.get(name, np.nan) for one in effects)) for name in features.whole
            },
        )


def _shift(features: Features) -> float:
    return float(features.details["shift"][0]) if len(features) else 0.0


def _enough(importance: Floats) -> bool:
    return bool(np.count_nonzero(importance) >= FEWEST_RATINGS)


def _part_values(features: Features, whole: Floats) -> dict[str, Floats]:
    """A component starts from the whole's log-odds, and moves by how it differs from the others."""
    content = features.details["content"]
    values = {
        name: grid - weighted_mean(grid, content)[:, None] for name, grid in features.parts.items()
    }
    return values | {"whole": np.broadcast_to(whole[:, None], content.shape)}
