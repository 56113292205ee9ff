"""Features on one scale for every lexicon, so that 0.5 keeps its meaning as sources come and go.

More dictionaries give more paraphrases, which raises `meaning` and lowers `focus` for every
expression alike. The lexicon's own usual phrases show by how much, with no ratings.
"""

from weakref import WeakKeyDictionary

import numpy as np

from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lookup.expressions import Expressions, analyse
from panlex_mwe.scoring import features
from panlex_mwe.scoring.features import Features
from panlex_mwe.scoring.learned import Arrays, learned
from panlex_mwe.scoring.settings import Settings

# A lexicon with few phrases keeps near this level, which counts as much as so many phrases.
_USUAL, _PRIOR_PHRASES = 0.38, 20
_LEVELLED = ("meaning", "focus")
_SAMPLE, _AMONG = 800, 40_000

_offsets: WeakKeyDictionary[Graph, Arrays] = WeakKeyDictionary()


def _learn(graph: Graph) -> Arrays:
    phrases = graph.usual_phrases(graph.hub, _SAMPLE, _AMONG)
    sample = analyse(graph, phrases, graph.hub, loosely=True)
    values = features.measure(graph, sample, Settings()).columns()
    found = {name: values[name][~np.isnan(values[name])] - _USUAL for name in _LEVELLED}
    return {name: np.round(v.sum() / (len(v) + _PRIOR_PHRASES), 4) for name, v in found.items()}


def measure(
    graph: Graph, expressions: Expressions, settings: Settings, *, absent_too: bool = False
) -> Features:
    """`features.measure`, less what this lexicon adds to every expression."""
    if graph not in _offsets:
        _offsets[graph] = learned(graph, "levels", lambda: _learn(graph))
    found = features.measure(graph, expressions, settings, absent_too=absent_too)
    for name, offset in _offsets[graph].items():
        found.parts[name] -= offset
    return found
