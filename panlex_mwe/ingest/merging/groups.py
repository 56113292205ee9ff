"""Source groups for added dictionaries, so that copies of one dictionary count once."""

import re
from typing import NamedTuple

import pyarrow as pa

from panlex_mwe.database.connection import Connection
from panlex_mwe.ingest.aliases import iso_code
from panlex_mwe.ingest.dictionaries import export, pairs
from panlex_mwe.ingest.dictionaries.codes import language_of_tag, pair_in_name
from panlex_mwe.ingest.dictionaries.interface import table_of

_GROUPED = pa.schema({"id": pa.int32(), "grp": pa.int32(), "source_group": pa.int64()})


class _Source(NamedTuple):
    id: int
    label: str
    title: str
    url: str
    grp: int | None
    source_group: int | None
    is_added: bool


def regroup(db: Connection) -> None:
    """Give each added source of `db` the group of the dump's copy of it, or of its first copy."""
    sources = [_Source(*row) for row in db.rows("ingest/source_names")]
    in_dump: dict[str, _Source] = {}
    copies: dict[str, list[tuple[_Source, list[str]]]] = {}
    for source in sources:
        works = _works(source)
        if source.is_added:
            copies.setdefault(works[0] if works else str(source.id), []).append((source, works))
        elif source.source_group is not None:
            in_dump = dict.fromkeys(works, source) | in_dump
    rows = []
    for members in copies.values():
        first = members[0][0].id
        found = (in_dump[work] for _, works in members for work in works if work in in_dump)
        group = next(((each.grp, each.source_group) for each in found), (first, first))
        rows += [(source.id, *group) for source, _ in members]
    with db.tables(grouped=table_of(rows, _GROUPED)):
        db.execute("ingest/regroup")


def _works(source: _Source) -> list[str]:
    """Return names for the work that a source is a copy of, the broadest first."""
    if source.is_added and source.title == source.label:
        return []  # A user's table is a work of its own, whatever it is called.
    if source.is_added and source.title == export.TITLE:
        return ["export"]
    if source.is_added and source.title.startswith(pairs.TITLE):
        return [f"pairs {sorted(source.title.split()[-1].split('-'))}"]
    text = f"{source.label} {source.title} {source.url}".lower()
    if ("freedict" in text or "wikdict" in text) and (pair := pair_in_name(source.label)):
        first, second = (language[:3] for language in pair)
        # WikDict takes each direction from the Wiktionary of its first language.
        origin = (
            f"wiktionary {first}" if "wikdict" in text else f"freedict {sorted([first, second])}"
        )
        return [origin, f"freedict {first}-{second}"]
    if edition := _wiktionary_edition(text):
        return [f"wiktionary {edition[:3]}"]
    # Wordnets share their meanings, so a pair that two of them give is still one piece of evidence.
    return ["wordnet"] if "wordnet" in text and "wikt" not in text else []


def _wiktionary_edition(text: str) -> str | None:
    if address := re.search(r"\b([a-z]{2,3})\.wiktionary\.org", text):
        return language_of_tag(address[1])
    title = re.search(r"(\w{4,}) wiktionary", text)
    return iso_code(title[1]) if title else None
