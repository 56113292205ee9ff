"""Centre two features on the lexicon's own mean, so that 0.5 means the same in every lexicon.

More dictionaries give more paraphrases, which raises `meaning` and lowers `focus` for every
expression alike. A sample of the lexicon's phrases shows by how much, with no need for ratings.
"""

from weakref import WeakKeyDictionary

import numpy as np

from panlex_mwe.client import Lexicon
from panlex_mwe.database.languages import Names
from panlex_mwe.lexicon.cache import Arrays, cached_arrays, scoring_digest
from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lookup.expressions import Expressions, analyse
from panlex_mwe.scoring.methods.lexical.features import Measurements, measure, weighted_mean

_CENTRED = ("meaning", "focus")
# The features are shifted to have this mean. A small sample is padded with 20 phrases at that
# mean, so that a lexicon with few phrases is hardly shifted at all.
_TARGET_MEAN, _PRIOR_PHRASES = 0.38, 20
# The sample is drawn from the best-attested phrases of two words.
_SAMPLE, _AMONG = 800, 40_000

_offsets: WeakKeyDictionary[Graph, Arrays] = WeakKeyDictionary()


def _learn_offsets(lexicon: Lexicon) -> Arrays:
    graph = lexicon.graph
    phrases = graph.usual_phrases(graph.hub, _SAMPLE, _AMONG)
    sample = analyse(graph, lexicon.finder(graph.hub.uid), phrases, equivalents=False)
    found = measure(graph, sample, None)
    offsets = {}
    for name in _CENTRED:
        values = weighted_mean(found.parts[name], found.content)
        excess = values[~np.isnan(values)] - _TARGET_MEAN
        offsets[name] = np.round(excess.sum() / (len(excess) + _PRIOR_PHRASES), 4)
    return offsets


def measure_centred(
    lexicon: Lexicon, expressions: Expressions, languages: Names | None, *, absent_too: bool = False
) -> Measurements:
    """Call `measure` with these arguments, and subtract the lexicon's offset from each feature."""
    graph = lexicon.graph
    if graph not in _offsets:
        _offsets[graph] = cached_arrays(
            f"offsets-{graph.fingerprint}", scoring_digest(), lambda: _learn_offsets(lexicon)
        )
    found = measure(graph, expressions, languages, absent_too=absent_too)
    for name, offset in _offsets[graph].items():
        found.parts[name] -= offset
    return found
