"""Joins and sorts on integer ids, done with numpy arrays.

A dump's ids are dense, so an array indexed by id can stand for a column of a table, and a join
becomes an array look-up.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from panlex_mwe.errors import DataError

Array = NDArray[Any]

# What a look-up gives in place of an id: the dump lacks the row, or the user left it out.
MISSING, FILTERED = -1, -2


def require_unique(ids: Array, location: str) -> None:
    """Sort `ids` in place, and raise a DataError if one is negative or repeated."""
    ids.sort()
    if len(ids) and ids[0] < 0:
        raise DataError(f"{location} has the negative id {ids[0]}")
    if len(repeated := ids[1:][ids[1:] == ids[:-1]]):
        raise DataError(f"{location} has the id {repeated[0]} more than once")


class IdIndex:
    """Gives each id of a table a position in arrays of length `size`.

    Position 0 stands for the ids that are out of range. Sparse ids are found by binary search,
    so that one very large id does not make every array large.

    Args:
        ids: The table's ids, which must be unique and not negative.
        location: How an error message refers to the table.
    """

    def __init__(self, ids: Array, location: str) -> None:
        ordered = ids.copy()
        require_unique(ordered, location)
        largest = int(ordered[-1]) if len(ids) else 0
        self._sparse_ids = ordered if largest > 4 * len(ids) + 1_000_000 else None
        self.size = (largest + 1 if self._sparse_ids is None else len(ids)) + 1

    def positions(self, ids: Array) -> Array:
        """Return the position of each of `ids`, which need not be in the table."""
        if self._sparse_ids is None:
            positions = ids + np.int32(1)
            # Read as unsigned, a negative position is also out of range.
            positions[positions.view(np.uint32) >= self.size] = 0
            return positions
        found = np.searchsorted(self._sparse_ids, ids).clip(max=len(self._sparse_ids) - 1)
        return np.where(self._sparse_ids[found] == ids, found + 1, 0)


@dataclass(frozen=True)
class IdMap:
    """A mapping from the ids of a table to integers.

    Attributes:
        index: The position of each id.
        values: The value at each position, or `MISSING` where the table has no such id.
    """

    index: IdIndex
    values: Array

    def look_up(self, ids: Array) -> Array:
        """Return the value for each of `ids`, or `MISSING` for one that the table lacks."""
        return self.values[self.index.positions(ids)]


def map_ids(ids: Array, values: Array, location: str) -> IdMap:
    """Map each of `ids` to its value. `location` names the table if an id is repeated."""
    index = IdIndex(ids, location)
    by_position = np.full(index.size, MISSING, np.int32)
    by_position[index.positions(ids)] = values
    return IdMap(index, by_position)


def concatenate(parts: list[Array]) -> Array:
    """Join arrays of ids, and empty the list `parts` so that their memory is freed."""
    whole = np.concatenate([np.empty(0, np.int32), *parts])
    parts.clear()
    return whole


def pack(high: Array, low: Array) -> Array:
    """Combine two non-negative 32-bit columns into one that sorts by `high` and then by `low`.

    Sorting 3 million packed pairs takes 0.02 s, where `np.lexsort` takes 0.13 s.
    """
    packed = high.astype(np.int64)
    packed <<= 32
    packed |= low
    return packed


def unpack(packed: Array) -> tuple[Array, Array]:
    """Return the two columns that `pack` combined."""
    return (packed >> 32).astype(np.int32), packed.astype(np.int32)
