"""Refit the shipped weights to the model-labelled expressions. It needs the `semantic` extra.

    python tools/refit.py DATABASE [--method lexical]

No published rating is used, so every rated set stays a test.
"""

import argparse
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec
import numpy as np
import polars as pl
from polars import col
from scipy.special import expit
from sklearn.cluster import KMeans

import panlex_mwe as pm
from panlex_mwe.lexicon.vectors import Vectors
from panlex_mwe.scoring.arrays import Floats
from panlex_mwe.scoring.methods.lexical.features import topic_vectors
from panlex_mwe.scoring.methods.lexical.linear import Linear
from panlex_mwe.scoring.methods.lexical.models import Weights
from panlex_mwe.scoring.methods.registry import METHODS
from panlex_mwe.scoring.rows import look_up_for
from panlex_mwe.scoring.weights import WeightsFile, shipped_weights

LABELS = Path(__file__).parents[1] / "benchmarks" / "labels" / "literalness.tsv"
NOTHING = Weights(Linear(0, {}), Linear(0, {}), Linear(0, {}), {})
# Topics are the centres of this many clusters of common words.
TOPICS, TOPIC_WORDS = 300, slice(100, 9000)
TOPIC_PENALTY, FOLDS = 50, 5
# The labels are more lenient than people's ratings. This much off the log-odds puts 0.5 between
# the plain cases of verdicts-a.tsv, and nearer to where the rated sets have it.
LENIENCY, ESTIMATE_LENIENCY = 0.5, 0.6


@dataclass(frozen=True)
class Training:
    """The labelled expressions, measured. `cosines` has their nearness to each of the `topics`."""

    labels: pl.DataFrame
    with_topics: Callable[[Weights], pm.Features]
    features: pm.Features
    topics: list[str]
    cosines: dict[str, Floats]

    @property
    def ratings(self) -> pm.Ratings:
        return pm.Ratings(
            self.labels["score"].to_numpy() / 10, self.labels["score_1", "score_2"].to_numpy() / 10
        )

    @property
    def importance(self) -> Floats:
        """A lexicon's phrases are mostly literal, unlike users' lists, so its idioms count more."""
        drawn = 1 + 3 * (1 - col("score") / 10)
        return (
            self.labels.select(pl.when(col("kind") == "written").then(1.5).otherwise(drawn))
            .to_series()
            .to_numpy()
        )


def choose_topics(vectors: Vectors) -> list[str]:
    """Return a common word near the centre of each cluster of the vocabulary."""
    words = vectors.vocabulary[TOPIC_WORDS].filter(col("word").str.contains("^[a-z]{4,}$"))
    rows = vectors.matrix[words["row"].to_numpy()].astype(np.float32)
    centres = KMeans(TOPICS, n_init=1, random_state=0).fit(rows).cluster_centers_
    merit = centres @ rows.T / np.linalg.norm(centres, axis=1, keepdims=True) - 0.03 * np.log(
        words["row"].to_numpy()
    )
    return words["word"].gather(merit.argmax(axis=1)).unique().sort().to_list()


def measure_labels(lexicon: pm.Lexicon, method: pm.Lexical) -> Training:
    labels = pl.read_csv(LABELS, separator="\t", quote_char=None, comment_prefix="#").sort(
        "language", maintain_order=True
    )
    vectors = method.vectors(lexicon.graph)
    topics = choose_topics(vectors)
    found = [
        method.measure(lexicon, look_up_for(method, lexicon, rows.select("mwe"), language))
        for (language,), rows in labels.group_by("language", maintain_order=True)
    ]
    cosines = {
        name: np.vstack([one.placed[name] for one in found]) @ topic_vectors(vectors, topics).T
        for name in found[0].placed
    }

    def with_topics(weights: Weights) -> pm.Features:
        return pm.Features.concat(
            [replace(method, learned=weights).as_features(one, vectors) for one in found]
        )

    return Training(labels, with_topics, with_topics(NOTHING), topics, cosines)


def fit_topics(training: Training, names: list[str], rows: np.ndarray) -> dict[str, Floats]:
    """Return the topics' weights in a ridge logistic regression that has the other features too."""
    others = np.ma.masked_invalid(
        [training.features[name] for name in names if name not in training.cosines]
    ).T
    others = ((others - others.mean(axis=0)) / others.std(axis=0)).filled(0)
    used = [name for name in training.cosines if name in names]
    design = np.hstack(
        [*(training.cosines[name] for name in used), others, np.ones((len(others), 1))]
    )[rows]
    count, targets, importance = (
        len(training.topics),
        training.ratings.whole[rows],
        training.importance[rows],
    )
    penalty = np.where(np.arange(design.shape[1]) < count * len(used), TOPIC_PENALTY, 1)
    slopes = np.zeros(design.shape[1])
    for _ in range(5):  # Newton's method.
        scores = expit(design @ slopes)
        curvature = (design.T * importance * scores * (1 - scores)) @ design + np.diag(penalty)
        slopes += np.linalg.solve(
            curvature, design.T @ (importance * (targets - scores)) - penalty * slopes
        )
    return {name: slopes[number * count : (number + 1) * count] for number, name in enumerate(used)}


def learn(method: pm.Lexical, training: Training) -> Weights:
    """Fit the topics, and then the three models."""
    names, covered = [*method.whole_features], training.features.details["covered"]
    # The models must see the topic features as they are for new expressions, so these are held out.
    whole, fold_of = (
        {name: values.copy() for name, values in training.features.whole.items()},
        np.arange(len(covered)) % FOLDS,
    )
    for fold in range(FOLDS):
        for name, slopes in fit_topics(training, names, covered & (fold_of != fold)).items():
            cosines = training.cosines[name][fold_of == fold]
            whole[name][fold_of == fold] = np.where(cosines.any(axis=1), cosines @ slopes, np.nan)
    topics = {
        name: dict(zip(training.topics, slopes.round(4).tolist(), strict=True))
        for name, slopes in fit_topics(training, names, covered).items()
    }
    # The components' own values need no holding out, as they only tell one from another.
    parts = training.with_topics(replace(NOTHING, topics=topics)).parts
    features = replace(training.features, whole=whole, parts=parts)
    weights = method.fit(features, training.ratings, training.importance).weights
    whole, estimate = weights.whole.shifted(-LENIENCY), weights.estimate.shifted(-ESTIMATE_LENIENCY)
    return Weights(whole, weights.part, estimate, topics)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("database")
    parser.add_argument("--method", nargs="+", default=["lexical", "semantic"])
    args = parser.parse_args()
    with pm.Lexicon(args.database) as lexicon:
        for name in args.method:
            method = METHODS[name](learned=NOTHING)
            weights = learn(method, measure_labels(lexicon, method))
            sample = replace(method, learned=weights).sample(lexicon)
            lean = round(float(sample.mean() / sample.var()), 4)
            contents = WeightsFile(name, {}, replace(weights, lean=lean))
            shipped_weights(name).write_bytes(
                msgspec.json.format(msgspec.json.encode(contents)) + b"\n"
            )
            print(f"wrote {shipped_weights(name)}")


if __name__ == "__main__":
    main()
