"""Word vectors learned from the lexicon itself, from the words that it uses together."""

import logging
from dataclasses import dataclass
from typing import Any, Literal
from weakref import WeakKeyDictionary

import numpy as np
import polars as pl
from numpy.typing import NDArray
from polars import col
from scipy import sparse

from panlex_mwe.lexicon.cache import Arrays, cached_arrays, code_digest
from panlex_mwe.lexicon.graph import Graph

log = logging.getLogger(__name__)

WORD = r"[\p{L}\p{M}\p{N}]+"
_VOCABULARY = 60_000
# Each kind of vector has a number of dimensions, and a power of the singular values that scales
# them. Broad vectors are better at telling how related two words are, and fine ones at telling
# senses apart.
_KINDS = {"broad": (128, 1.0), "fine": (256, 0.5)}
_DIMENSIONS = max(dimensions for dimensions, _ in _KINDS.values())
# The iteration keeps this many more directions than it needs, so that those it needs converge.
_SPARE_DIMENSIONS = 32
_ROUNDS = 4
# A word that is in this share of all phrases has half the weight of a rare one.
_COMMON = 0.003
# Among a few phrases every word is common, so this many are added to their number.
_PRIOR_PHRASES = 10_000

_loaded: WeakKeyDictionary[Graph, dict[str, "Vectors"]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Vectors:
    """A vector for each common word of the hub language.

    Attributes:
        vocabulary: `word row weight`. The weight is near 0 for a function word, and else near 1.
        matrix: One row of unit length for each word.
        name: What tells these vectors from others for the same lexicon.
    """

    vocabulary: pl.DataFrame
    matrix: NDArray[np.float16]
    name: str

    def words(self, texts: pl.DataFrame) -> pl.DataFrame:
        """Return a row for each known word in the column `txt`, with `word row weight` for it."""
        words = col("txt").str.to_lowercase().str.extract_all(WORD).list.unique()
        return (
            texts.with_columns(word=words).drop("txt").explode("word").join(self.vocabulary, "word")
        )

    def embed(self, words: pl.DataFrame, key: str, count: int) -> NDArray[np.float32]:
        """Return the unit sum of the `words` for each `key` below `count`, or zeros for none.

        Args:
            words: The columns `row` and `weight`, and the column that `key` names.
            key: The column that numbers the sums.
            count: How many sums there are.
        """
        used = words["row"].unique().sort()
        cells = words.select(key, used.search_sorted(words["row"]), "weight")
        return unit(
            as_sparse(cells, count, len(used)) @ self.matrix[used.to_numpy()].astype(np.float32)
        )


def as_sparse(cells: pl.DataFrame, height: int, width: int) -> sparse.csr_array:
    """Return the matrix whose rows, columns and values are the three columns of `cells`."""
    # Cells that repeat are added, in an order that must not depend on threads.
    rows, columns, values = (column.to_numpy() for column in cells.sort(pl.all()))
    return sparse.csr_array((values.astype(np.float32), (rows, columns)), shape=(height, width))


def unit(rows: NDArray[Any]) -> NDArray[Any]:
    """Scale rows to length 1. Those of length 0 stay as they are."""
    scaled: NDArray[Any] = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9)
    return scaled


def learn(documents: pl.DataFrame) -> dict[str, Vectors]:
    """Learn each kind of vectors, by positive pointwise mutual information, reduced by an SVD.

    Args:
        documents: `txt is_phrase`: texts in lower case whose words belong together.
    """
    words = col("txt").str.extract_all(WORD).list.unique().list.sort()
    tokens = documents.select("is_phrase", word=words).sort("word", "is_phrase")
    tokens = tokens.with_row_index("document").explode("word").drop_nulls()
    counts = tokens.group_by("word").agg(pl.len(), phrases=col("is_phrase").sum())
    counts = counts.filter(col("len") > 2).sort("len", "word", descending=True).head(_VOCABULARY)
    share = col("phrases") / (int(documents["is_phrase"].sum()) + _PRIOR_PHRASES)
    vocabulary = counts.with_row_index("row").select(
        "word", "row", weight=_COMMON / (_COMMON + share)
    )
    cells = tokens.join(vocabulary, "word").select("document", "row", value=1)
    holds = as_sparse(cells, len(documents), len(counts))
    basis, strength = _leading_directions(_mutual_information(holds))
    learned = {}
    for kind, (dimensions, power) in _KINDS.items():
        reduced = unit((basis * strength**power)[:, :dimensions])
        if len(counts):
            # What all words share says nothing about any, and would differ between lexicons.
            usual = np.average(reduced, axis=0, weights=np.sqrt(counts["len"].to_numpy()))
            reduced = unit(reduced - usual) * reduced.any(axis=1, keepdims=True)
        learned[kind] = Vectors(vocabulary, reduced.astype(np.float16), kind)
    return learned


def _mutual_information(holds: sparse.csr_array) -> sparse.csr_array:
    """Return how much more often than by chance each two words are in one document."""
    size = holds.shape[1]
    weights = sparse.diags_array(1 / np.maximum(np.diff(holds.indptr), 1), dtype=np.float32)
    together = (holds.T @ (weights @ holds)).tocoo()
    apart = together.row != together.col
    rows, columns, count = together.row[apart], together.col[apart], together.data[apart]
    total = np.bincount(rows, count, size)
    smoothed = total**0.75  # Keeps rare contexts from taking over.
    information = np.log(count * smoothed.sum() / total[rows] / smoothed[columns]).clip(0)
    matrix = sparse.csr_array((information.astype(np.float32), (rows, columns)), shape=(size, size))
    matrix.eliminate_zeros()
    return matrix


def _leading_directions(matrix: sparse.csr_array) -> tuple[NDArray[Any], NDArray[Any]]:
    """Return the leading singular vectors and values."""
    from sklearn.utils.extmath import randomized_svd
    from threadpoolctl import threadpool_limits

    if not matrix.nnz:
        return np.zeros((matrix.shape[0], 1), np.float32), np.ones(1)
    # One thread gives the same result whatever the number of cores.
    with threadpool_limits(1):
        basis, strength, _ = randomized_svd(
            matrix, _DIMENSIONS, n_oversamples=_SPARE_DIMENSIONS, n_iter=_ROUNDS, random_state=0
        )
    return basis, strength


def _learn_from(graph: Graph) -> Arrays:
    log.info("learning word vectors from this database; this is done once, and takes seconds")
    learned = learn(graph.frame("documents", langvar=graph.hub.id))
    vocabulary = learned["broad"].vocabulary
    return {kind: vectors.matrix for kind, vectors in learned.items()} | {
        "words": np.frombuffer(" ".join(vocabulary["word"]).encode(), np.uint8),
        "weight": vocabulary["weight"].to_numpy(),
    }


def vectors_for(graph: Graph, kind: Literal["broad", "fine"]) -> Vectors:
    """Return one kind of word vectors for a lexicon's hub language, learning them on first use."""
    if graph not in _loaded:
        code = code_digest("steps/documents.sql", "lexicon/vectors.py")
        arrays = cached_arrays(f"words-{graph.fingerprint}", code, lambda: _learn_from(graph))
        words = pl.Series(arrays["words"].tobytes().decode().split(), dtype=pl.String)
        vocabulary = pl.DataFrame({"word": words, "weight": arrays["weight"]}).with_row_index("row")
        _loaded[graph] = {name: Vectors(vocabulary, arrays[name], name) for name in _KINDS}
    return _loaded[graph][kind]
