"""The summary that ingest returns."""

from typing import NamedTuple


class SummaryRow(NamedTuple):
    """What became of the rows of one table of a dump, or of one added dictionary."""

    table: str
    read: int
    loaded: int
    filtered: int
    rejected: int
