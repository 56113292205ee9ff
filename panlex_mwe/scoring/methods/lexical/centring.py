"""Measure a lexicon against a sample of its own phrases, so that 0.5 means the same in every one.

More dictionaries, more languages or definitions move a feature for every expression alike, and
spread the scores further. The sample shows by how much, with no need for ratings.
"""

from collections.abc import Callable
from weakref import WeakKeyDictionary

import numpy as np

from panlex_mwe.client import Lexicon
from panlex_mwe.lexicon.cache import Arrays, cached_arrays, scoring_digest
from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lookup.expressions import Expressions, analyse
from panlex_mwe.scoring.arrays import Floats
from panlex_mwe.scoring.method import digest
from panlex_mwe.scoring.methods.lexical.features import Measurements, weighted_mean

# The sample is drawn from the best-attested phrases of two words.
_SAMPLE, _AMONG = 800, 40_000

# A sample is padded to this size with the means of the open lexicon, and its shift is then halved.
_PRIOR_PHRASES = 20
_TYPICAL = {
    "meaning": 0.6, "nearest_sense": 0.5, "string": 0.17, "definition": 0.52, "shared": 0.07,
    "phrases": 0.33, "relatedness": 0.24, "defined": 0.27,
}  # fmt: skip
# Scores that spread further than in the open lexicon are raised by no more than this, in log-odds.
_MOST_RAISED = 0.3

_known: WeakKeyDictionary[Graph, dict[str, Arrays]] = WeakKeyDictionary()


def _from_sample(
    lexicon: Lexicon, kind: str, settings: object, work_out: Callable[[Expressions], Arrays]
) -> Arrays:
    """Return what `work_out` makes of the sample, which is done once for these `settings`."""
    graph = lexicon.graph

    def build() -> Arrays:
        phrases = graph.usual_phrases(graph.hub, _SAMPLE, _AMONG)
        return work_out(analyse(graph, lexicon.finder(graph.hub.uid), phrases, equivalents=False))

    name, known = f"{kind}-{graph.fingerprint}-{digest(settings)}", _known.setdefault(graph, {})
    if name not in known:
        known[name] = cached_arrays(name, scoring_digest(), build)
    return known[name]


def _means(found: Measurements) -> Arrays:
    values = {name: weighted_mean(grid, found.content) for name, grid in found.parts.items()}
    means = {
        name: _mean(column, _TYPICAL.get(name, 0))
        for name, column in (values | found.wholes).items()
    }
    for name, rows in found.placed.items():
        means[name] = rows.sum(axis=0) / max(rows.any(axis=1).sum(), 1)
    return means


def _mean(values: Floats, typical: float) -> Floats:
    present = values[~np.isnan(values)]
    padding = np.full(max(_PRIOR_PHRASES - len(present), 0), typical)
    return np.asarray(np.append(present, padding).mean().round(4))


def measure_centred(
    lexicon: Lexicon,
    measure: Callable[[Expressions], Measurements],
    settings: object,
    expressions: Expressions,
) -> Measurements:
    """Measure `expressions`, and subtract from each feature its mean over a sample of the lexicon.

    Args:
        lexicon: The open database.
        measure: The function that measures a list of expressions.
        settings: All that `measure` depends on, other than the lexicon.
        expressions: What to measure.
    """
    means = _from_sample(lexicon, "means", settings, lambda sample: _means(measure(sample)))
    found = measure(expressions)
    for feature, values in (found.parts | found.wholes).items():
        values -= means[feature]
    for feature, rows in found.placed.items():
        rows -= means[feature] * rows.any(axis=1, keepdims=True)
    return found


def sample_log_odds(
    lexicon: Lexicon, log_odds: Callable[[Expressions], Floats], settings: object
) -> Floats:
    """Return the log-odds of those phrases of the sample that get a score.

    Args:
        lexicon: The open database.
        log_odds: The function that scores a list of expressions. It gives NaN for no score.
        settings: All that `log_odds` depends on, other than the lexicon.
    """
    values = _from_sample(lexicon, "odds", settings, lambda sample: {"all": log_odds(sample)})[
        "all"
    ]
    return np.asarray(values[~np.isnan(values)])


def shift_for(sample: Floats, lean: float) -> float:
    """Return what to add to every log-odds, so that the mean of `sample` is `lean` × its variance.

    A lexicon's phrases are mostly literal. How far above 0.5 they belong depends on how well the
    evidence tells them from idioms: for calibrated log-odds, the mean goes with the variance.
    """
    if not len(sample):
        return 0.0
    shift = min(lean * sample.var() - sample.mean(), _MOST_RAISED)
    return round(float(shift * len(sample) / (len(sample) + _PRIOR_PHRASES)), 3)
