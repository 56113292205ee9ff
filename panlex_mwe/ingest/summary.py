"""The summary that ingest returns."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

_MOST_LANGUAGES = 12
_MOST_CODES = 5


class SummaryRow(NamedTuple):
    """What became of the rows of one table of a dump, or of the senses of one added dictionary.

    Attributes:
        table: The name of the table or the file.
        read: The sum of the next three.
        loaded: Those that are now in the database.
        filtered: Those that the options left out.
        rejected: Those that could not be used.
        languages: A dictionary's varieties, with the largest first.
        skipped: How much was left out, and why.
    """

    table: str
    read: int
    loaded: int
    filtered: int
    rejected: int
    languages: str | None = None
    skipped: str | None = None


def dictionary_row(
    name: str, counts: Mapping[str, Counter[str]], uids: Mapping[str, str], is_table: bool
) -> SummaryRow:
    """Return the row of the summary for one dictionary.

    Args:
        name: The name of its file.
        counts: The counts of its `senses`, its words by `varieties`, what was `skipped`, and the
            texts under `unknown` codes.
        uids: The uid for the id of each variety.
        is_table: Whether it is a user's table, whose rows without a word count as filtered.
    """
    senses = counts["senses"]
    rejected = 0 if is_table else senses["rejected"]
    filtered = senses.total() - senses["loaded"] - rejected
    sizes = Counter({uids[variety]: size for variety, size in counts["varieties"].items()})
    reasons = []
    for reason, count in _largest_first(counts["skipped"]):
        codes = _listed(counts["unknown"], _MOST_CODES) if "unknown" in reason else ""
        reasons.append(f"{reason}: {count:,}" + (codes and f" ({codes})"))
    return SummaryRow(
        name,
        senses.total(),
        senses["loaded"],
        filtered,
        rejected,
        languages=_listed(sizes, _MOST_LANGUAGES) or None,
        skipped="; ".join(reasons) or None,
    )


def _largest_first(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def _listed(counts: Counter[str], most: int) -> str:
    names = [name or "no code" for name, _ in _largest_first(counts)]
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")
