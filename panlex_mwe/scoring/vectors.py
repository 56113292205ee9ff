"""Word vectors learned from the lexicon itself, from the words that share its phrases."""

import logging
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import polars as pl
from numpy.typing import NDArray
from polars import col

from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lookup.spelling import INNER_CAPITAL
from panlex_mwe.scoring.learned import Arrays, learned

log = logging.getLogger(__name__)

WORD = r"[\p{L}\p{M}\p{N}]+"
_VOCABULARY = 50_000
_DIMENSIONS = 128
_ROUNDS = 6

_loaded: WeakKeyDictionary[Graph, "Vectors"] = WeakKeyDictionary()


@dataclass(frozen=True)
class Vectors:
    vocabulary: pl.DataFrame
    """`word row share`, where `share` is the part of all phrases that hold the word."""
    matrix: NDArray[np.float16]
    """One row of unit length for each word."""

    def embed(self, bags: pl.DataFrame, key: str, count: int) -> NDArray[np.float64]:
        """For each `key` below `count`, the direction of its weighted words; NaN if it has none."""
        from scipy import sparse

        known = bags.join(self.vocabulary, "word").sort(key, "row")
        used, rows = np.unique(known["row"].to_numpy(), return_inverse=True)
        cells = known[key].to_numpy(), rows
        weights = sparse.csr_array((known["weight"].to_numpy(), cells), shape=(count, len(used)))
        directions = unit(weights @ self.matrix[used].astype(np.float64))
        directions[~directions.any(axis=1)] = np.nan
        return directions


def learn(phrases: pl.Series) -> Vectors:
    """Positive pointwise mutual information, reduced by a randomised SVD."""
    from scipy import sparse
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

    # One thread, so that the result is the same whatever the number of cores.
    with threadpool_limits(1):
        basis = np.random.default_rng(0).standard_normal((size, _DIMENSIONS), np.float32)
        for _ in range(_ROUNDS):
            basis, _ = _principal(matrix @ basis)
        basis, strength = _principal(matrix @ basis)
    reduced = unit(basis * np.sqrt(strength))
    # What all words share says nothing about any, and would differ from lexicon to lexicon.
    usual = np.average(reduced, axis=0, weights=np.sqrt(vocabulary["share"].to_numpy()))
    return Vectors(vocabulary, unit(reduced - usual).astype(np.float16))


def unit(rows: NDArray[Any]) -> NDArray[Any]:
    """Rows scaled to length 1. Those of length 0 stay as they are."""
    scaled: NDArray[Any] = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9)
    return scaled


def _principal(tall: NDArray[np.float32]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """The left singular vectors and the singular values, by way of the small Gram matrix."""
    wide = tall.astype(np.float64)
    squares, axes = np.linalg.eigh(wide.T @ wide)
    values = np.sqrt(squares.clip(0))
    scale = np.divide(1, values, out=np.zeros_like(values), where=values > 1e-5 * values.max())
    return (wide @ (axes * scale)).astype(np.float32), values.astype(np.float32)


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
    if graph not in _loaded:
        arrays = learned(graph, "vectors", lambda: _learn_from(graph))
        words = pl.Series(arrays["words"].tobytes().decode().split(), dtype=pl.String)
        vocabulary = pl.DataFrame({"word": words, "share": arrays["share"]}).with_row_index("row")
        _loaded[graph] = Vectors(vocabulary, arrays["matrix"])
    return _loaded[graph]
