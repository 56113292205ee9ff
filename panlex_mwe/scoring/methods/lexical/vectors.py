"""Word vectors learned from the lexicon itself, from the words that share its phrases."""

import logging
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import polars as pl
from numpy.typing import NDArray
from polars import col
from scipy import sparse

from panlex_mwe.lexicon.cache import Arrays, cached_arrays, scoring_digest
from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lookup.variants import INNER_CAPITAL

log = logging.getLogger(__name__)

WORD = r"[\p{L}\p{M}\p{N}]+"
_VOCABULARY = 50_000
_DIMENSIONS = 128
_ROUNDS = 6

_loaded: WeakKeyDictionary[Graph, "Vectors"] = WeakKeyDictionary()


@dataclass(frozen=True)
class Vectors:
    """A vector for each common word.

    Attributes:
        vocabulary: `word row share`, where `share` is the part of all phrases that hold the word.
        matrix: One row of unit length for each word.
    """

    vocabulary: pl.DataFrame
    matrix: NDArray[np.float16]

    def embed(self, bags: pl.DataFrame, key: str, count: int) -> NDArray[np.float64]:
        """Return the unit sum of the words in `bags` for each `key` below `count`, or else NaN."""
        known = bags.join(self.vocabulary, "word").sort(key, "row")
        used, rows = np.unique(known["row"].to_numpy(), return_inverse=True)
        cells = known[key].to_numpy(), rows
        weights = sparse.csr_array((known["weight"].to_numpy(), cells), shape=(count, len(used)))
        directions = unit(weights @ self.matrix[used].astype(np.float64))
        directions[~directions.any(axis=1)] = np.nan
        return directions


def learn(phrases: pl.Series) -> Vectors:
    """Learn vectors from `phrases`: positive pointwise mutual information, reduced by an SVD."""
    from scipy import linalg
    from threadpoolctl import threadpool_limits

    tokens = phrases.str.extract_all(WORD).list.unique().to_frame("word").with_row_index("phrase")
    tokens = tokens.explode("word").drop_nulls()
    counts = tokens.group_by("word").len().filter(col("len") > 2)
    counts = counts.sort("len", "word", descending=True).head(_VOCABULARY).with_row_index("row")
    vocabulary = counts.select("word", "row", share=col("len") / max(len(phrases), 1))
    tokens = tokens.join(vocabulary, "word").sort("phrase", "row")
    size, cells = len(vocabulary), (tokens["phrase"].to_numpy(), tokens["row"].to_numpy())
    if not size:
        return Vectors(vocabulary, np.zeros((0, _DIMENSIONS), np.float16))

    holds = sparse.csr_array((np.ones(len(tokens)), cells), shape=(len(phrases), size))
    weights = sparse.diags_array(1 / np.maximum(np.diff(holds.indptr), 1))
    together = (holds.T @ (weights @ holds)).tocoo()
    apart = together.row != together.col
    rows, columns, count = together.row[apart], together.col[apart], together.data[apart]
    total = np.bincount(rows, count, size)
    smoothed = total**0.75  # Keeps rare contexts from taking over.
    information = np.log(count * smoothed.sum() / total[rows] / smoothed[columns]).clip(0)
    matrix = sparse.csr_array((information.astype(np.float32), (rows, columns)), shape=(size, size))
    matrix.eliminate_zeros()

    # Subspace iteration finds the leading directions. It runs on one thread, so that the result
    # is the same whatever the number of cores.
    with threadpool_limits(1):
        basis = np.random.default_rng(0).standard_normal((size, _DIMENSIONS), np.float32)
        for _ in range(_ROUNDS):
            basis, _ = linalg.qr(matrix @ basis, mode="economic")
        basis, strength, _ = linalg.svd(matrix @ basis, full_matrices=False)
    reduced = unit(basis * np.sqrt(strength))
    # What all words share says nothing about any, and would differ from lexicon to lexicon.
    usual = np.average(reduced, axis=0, weights=np.sqrt(vocabulary["share"].to_numpy()))
    return Vectors(vocabulary, unit(reduced - usual).astype(np.float16))


def unit(rows: NDArray[Any]) -> NDArray[Any]:
    """Scale rows to length 1. Those of length 0 stay as they are."""
    scaled: NDArray[Any] = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9)
    return scaled


def _learn_from(graph: Graph) -> Arrays:
    log.info("learning word vectors from this database; this is done once, and takes seconds")
    # Names and titles put words together for other reasons than their meanings.
    common = graph.phrases(graph.hub).filter(~col("txt").str.contains(INNER_CAPITAL))
    vectors = learn(common["form"])
    return {
        "words": np.frombuffer(" ".join(vectors.vocabulary["word"]).encode(), np.uint8),
        "share": vectors.vocabulary["share"].to_numpy(),
        "matrix": vectors.matrix,
    }


def vectors_for(graph: Graph) -> Vectors:
    """Return the word vectors of a lexicon's hub language, learning them on first use."""
    if graph not in _loaded:
        arrays = cached_arrays(
            f"vectors-{graph.fingerprint}", scoring_digest(), lambda: _learn_from(graph)
        )
        words = pl.Series(arrays["words"].tobytes().decode().split(), dtype=pl.String)
        vocabulary = pl.DataFrame({"word": words, "share": arrays["share"]}).with_row_index("row")
        _loaded[graph] = Vectors(vocabulary, arrays["matrix"])
    return _loaded[graph]
