"""Centre features on the lexicon's own means, so that 0.5 means the same in every lexicon.

More dictionaries, more languages or definitions move a feature for every expression alike. A sample
of the lexicon's phrases shows by how much, with no need for ratings.
"""

from weakref import WeakKeyDictionary

import numpy as np

from panlex_mwe.client import Lexicon
from panlex_mwe.database.languages import Names
from panlex_mwe.lexicon.cache import Arrays, cached_arrays, scoring_digest
from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lexicon.vectors import Vectors
from panlex_mwe.lookup.expressions import analyse
from panlex_mwe.scoring.arrays import Floats
from panlex_mwe.scoring.method import digest
from panlex_mwe.scoring.methods.lexical.features import Measurements, measure, weighted_mean

# The sample is drawn from the best-attested phrases of two words.
_SAMPLE, _AMONG = 800, 40_000

_means: WeakKeyDictionary[Graph, dict[str, Arrays]] = WeakKeyDictionary()


def _measure_means(lexicon: Lexicon, vectors: Vectors, languages: Names | None) -> Arrays:
    graph = lexicon.graph
    phrases = graph.usual_phrases(graph.hub, _SAMPLE, _AMONG)
    sample = analyse(graph, lexicon.finder(graph.hub.uid), phrases, equivalents=False)
    found = measure(graph, vectors, sample, languages)
    values = {name: weighted_mean(grid, found.content) for name, grid in found.parts.items()}
    means = {name: _mean(column) for name, column in (values | found.wholes).items()}
    for name, rows in found.placed.items():
        means[name] = rows.sum(axis=0) / max(rows.any(axis=1).sum(), 1)
    return means


def _mean(values: Floats) -> Floats:
    """A feature that the sample never shows has no mean, and so is not used."""
    present = values[~np.isnan(values)]
    return np.asarray(present.mean().round(4) if len(present) else np.nan)


def centre(
    lexicon: Lexicon, vectors: Vectors, found: Measurements, languages: Names | None
) -> None:
    """Subtract from each of the `found` features its mean over a sample of the lexicon.

    Args:
        lexicon: The open database.
        vectors: The word vectors that the features were measured with.
        found: The features, which are changed in place.
        languages: The languages that they took evidence from, or None for all.
    """
    graph = lexicon.graph
    used = sorted(variety.id for variety in graph.varieties.resolve(languages or "all"))
    name, known = (
        f"means-{graph.fingerprint}-{digest([vectors.name, used])}",
        _means.setdefault(graph, {}),
    )
    if name not in known:
        known[name] = cached_arrays(
            name, scoring_digest(), lambda: _measure_means(lexicon, vectors, languages)
        )
    means = known[name]
    for feature, values in (found.parts | found.wholes).items():
        values -= means[feature]
    for feature, rows in found.placed.items():
        rows -= means[feature] * rows.any(axis=1, keepdims=True)
