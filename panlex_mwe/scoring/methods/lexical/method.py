"""The default method: a small logistic model over what the lexicon alone shows."""

from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, Self

import numpy as np
from scipy.special import expit

from panlex_mwe.client import Lexicon
from panlex_mwe.database.languages import Names
from panlex_mwe.errors import UsageError
from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lexicon.vectors import Vectors, vectors_for
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring.arrays import Features, Floats, Ratings, Scores
from panlex_mwe.scoring.method import Method, Traits, digest, languages_option
from panlex_mwe.scoring.methods.combining import combine
from panlex_mwe.scoring.methods.lexical.centring import measure_centred, sample_log_odds, shift_for
from panlex_mwe.scoring.methods.lexical.features import (
    Measurements,
    measure,
    topic_vectors,
    weighted_mean,
)
from panlex_mwe.scoring.methods.lexical.models import (
    Weights,
    part_values,
    refitted,
    shift_of,
    shipped,
)
from panlex_mwe.scoring.methods.lexical.reliability import confidence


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
        return self.learned or shipped(self.weights_name)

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
        signs = self.whole_features, self.part_features, self.estimate_features
        counts = np.ones(len(features)) if importance is None else importance
        return replace(self, learned=refitted(self.weights, signs, features, ratings, counts))

    def predict(self, features: Features) -> Scores:
        """Weigh the features. A short phrase with no evidence of its own gets an estimate."""
        weights, details = self.weights, features.details
        covered, whole = details["covered"], weights.whole.shifted(shift_of(features))
        estimated = ~covered & details["estimable"]

        def either(scored: Floats | float, estimate: Floats | float) -> Floats:
            return np.where(covered, scored, np.where(estimated, estimate, np.nan))

        log_odds = either(whole.log_odds(features.whole), weights.estimate.log_odds(features.whole))
        parts = expit(weights.part.log_odds(part_values(features, log_odds)))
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
