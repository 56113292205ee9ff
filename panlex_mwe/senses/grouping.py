"""Group one text's meanings into a few senses, by the expressions that they share."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from polars import col
from scipy import sparse
from scipy.cluster import hierarchy

from panlex_mwe.lexicon.vectors import as_sparse, unit

MOST_SENSES = 6
# Only this many meanings, the largest, are clustered. The others join the nearest sense.
_CLUSTERED = 300
# Meanings form a group while the mean cosine between them is above this.
_SAME_GROUP = 0.3
# A group joins a larger one that has this share of its members, or has a vector this near.
_SHARED_MEMBERS = 0.4
_SAME_TOPIC = 0.6
# A sense needs this share of the support that the best one has.
_LEAST_SUPPORT = 0.05
_BELONGS = 0.25
# A shorter vector than this rests on a stray paraphrase or two, and is not used.
_DESCRIBED = 0.5

Floats = NDArray[np.float32]
Groups = NDArray[np.intp]


def group_meanings(members: pl.DataFrame, vectors: Floats) -> pl.DataFrame:
    """Return `meaning sense nearness` for those meanings of one text that belong to a sense.

    Senses count from 1, best attested first. `nearness` is the cosine with the sense's centre.

    Args:
        members: `meaning node source_group quality`: the other expressions of each meaning.
        vectors: A vector for each meaning, in the order of their ids.
    """
    members = members.with_columns(
        row=col("meaning").rank("dense") - 1, column=col("node").rank("dense") - 1
    )
    cells = members.select("row", "column", value=1).unique()
    holds = as_sparse(cells, len(vectors), members["node"].n_unique())
    sizes = holds.sum(axis=1)
    vectors = unit(vectors) * (np.linalg.norm(vectors, axis=1, keepdims=True) >= _DESCRIBED)
    # Two meanings are alike by their members, and as much by the words that describe them.
    profiles = _unit_rows(sparse.hstack([_unit_rows(holds), sparse.csr_array(vectors)], "csr"))
    # A lone translation that nothing describes is no evidence of a sense of its own.
    telling = (sizes > 1) | vectors.any(axis=1)
    seeds = np.lexsort((-sizes, ~telling))[: np.clip(telling.sum(), 1, _CLUSTERED)]
    centres = _unit_rows(_totals(_cluster(profiles[seeds]), sizes[seeds]) @ profiles[seeds])
    # The first round joins the groups of the seeds. The second sees what that has brought together.
    for _ in range(2):
        groups = np.unique(_assign(profiles, centres)["group"].to_numpy(), return_inverse=True)[1]
        groups = _absorb(_totals(groups) @ holds, unit(_totals(groups, sizes) @ vectors))[groups]
        centres = _unit_rows(_totals(groups, sizes * telling + 1e-3) @ profiles)

    ranked = _by_support(
        members, _assign(profiles, centres).filter(pl.Series(telling | ~telling.any()))
    )
    kept = ranked.filter(col("support") >= _LEAST_SUPPORT * col("support").max()).head(MOST_SENSES)
    # The meanings of a minor sense are left out, unless they are near to one that was kept.
    assigned = _assign(profiles, centres[kept["group"].to_numpy()])
    assigned = assigned.filter((col("nearness") >= _BELONGS) | pl.Series(~telling))
    order = _by_support(members, assigned).with_row_index("sense", 1)
    meanings = members.select("meaning", "row").unique()
    return (
        meanings.join(assigned, "row").join(order, "group").select("meaning", "sense", "nearness")
    )


def _unit_rows(rows: sparse.csr_array) -> sparse.csr_array:
    return sparse.diags_array(1 / np.sqrt(rows.power(2).sum(axis=1)).clip(1e-9)) @ rows


def _totals(groups: Groups, weights: Floats | float = 1.0) -> sparse.csr_array:
    """Return the matrix that adds up the rows of each group."""
    return sparse.csr_array((np.ones(len(groups)) * weights, (groups, np.arange(len(groups)))))


def _cluster(rows: sparse.csr_array) -> Groups:
    """Return each row's group, counted from 0, by average linkage."""
    count = rows.shape[0]
    if count == 1:
        return np.zeros(1, np.intp)
    distances = (1 - (rows @ rows.T).toarray()[np.triu_indices(count, 1)]).round(5).clip(0)
    tree = hierarchy.linkage(distances, "average")
    return np.asarray(hierarchy.fcluster(tree, 1 - _SAME_GROUP, "distance") - 1, np.intp)


def _absorb(counts: sparse.csr_array, vectors: Floats) -> Groups:
    """Return, for each group, the largest-first group that it is mostly a part of, or itself."""
    sizes = counts.sum(axis=1)
    shared = (counts @ (counts > 0).T).toarray() / sizes[:, None]
    likeness = np.maximum(shared / _SHARED_MEMBERS, vectors @ vectors.T / _SAME_TOPIC)
    into, senses = np.arange(len(sizes)), list[int]()
    for group in np.argsort(-sizes, kind="stable"):
        if senses and likeness[group, senses].max() >= 1:
            into[group] = senses[likeness[group, senses].argmax()]
        else:
            senses.append(int(group))
    return into


def _assign(profiles: sparse.csr_array, centres: sparse.csr_array) -> pl.DataFrame:
    cosines = (profiles @ centres.T).toarray().astype(float).round(5)
    nearest = pl.DataFrame({"group": cosines.argmax(axis=1), "nearness": cosines.max(axis=1)})
    return nearest.with_row_index("row")


def _by_support(members: pl.DataFrame, assigned: pl.DataFrame) -> pl.DataFrame:
    """Return `group support`, best first. The support is the sum of its translations' scores."""
    links = members.join(assigned, "row").group_by("group", "node", "source_group")
    support = (
        links.agg(col("quality").max().clip(1)).group_by("group").agg(support=col("quality").sum())
    )
    return support.sort(-col("support"), "group")
