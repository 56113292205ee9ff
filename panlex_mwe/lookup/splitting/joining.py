"""How words change when they join in a compound, as `data/splitting.toml` lists it."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from panlex_mwe.database.languages import Variety

DATA = Path(__file__).parents[2] / "data"


class Joining(NamedTuple):
    """The rules of one language.

    Attributes:
        links: Linking elements and particles, which stand between two parts.
        endings: What a first part may have lost.
        replacements: Pairs of how a first part ends in a compound and how it ends alone.
        onsets: Pairs of how a last part begins in a compound and how it begins alone.
        finals: Pairs of how a last part ends in a compound and how it ends alone.
        prefixes: Derivational prefixes, which are never a first part.
        suffixes: Derivational suffixes, which are never a last part.
        doubtful: Suffixes that are also words, and may be a last part.
    """

    links: list[str]
    endings: list[str]
    replacements: list[list[str]]
    onsets: list[list[str]]
    finals: list[list[str]]
    prefixes: list[str]
    suffixes: list[str]
    doubtful: list[str]


@cache
def joining(variety: Variety) -> Joining:
    """Return the rules for the language of `variety`, or general ones if it is not listed."""
    languages = tomllib.loads((DATA / "splitting.toml").read_text(encoding="utf-8"))
    listed = languages.get(variety.uid[:3], languages["other"])
    rules = {name: listed.get(name, "").split() for name in Joining._fields}
    for name in ("replacements", "onsets", "finals"):
        rules[name] = [pair.split(":") for pair in rules[name]]
    return Joining(**rules)
