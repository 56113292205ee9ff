"""The multiword expressions and closed compounds of a whole language, with or without names."""

import polars as pl
from polars import col

from panlex_mwe import limits
from panlex_mwe.database.languages import Variety
from panlex_mwe.lexicon.graph import Graph

_CHUNK = 100_000
# An entry is no name if more than this share of languages translate it in lower case.
_COMMON_SHARE = 1 / 3
# The scientific name of a species has this shape, and many languages leave it unchanged.
_BINOMIAL = r"^[A-Z][a-z]+( [a-z]+\.?){1,3}$"
_NOUN_CAPITALS = ("deu", "ltz")


def all_expressions(graph: Graph, variety: Variety, *, names: bool) -> pl.Series:
    """Return the entries that may have components, sorted so that neighbours share words.

    Single words are among them, since only splitting tells which of those are compounds.

    Args:
        graph: The lexicon.
        variety: The language.
        names: Whether to keep the names of people, places, works and species.
    """
    entries = graph.frame("all_entries", langvar=variety.id)
    spaces = col("form").str.count_matches(" ")
    word = col("form").str.contains(r"^[\p{L}\p{M}]{2,}$")
    entries = entries.filter(spaces.is_between(1, limits.COMPONENTS - 1) | word)
    if not names:
        chunks = entries.iter_slices(_CHUNK)
        found = [_names(graph, variety, chunk) for chunk in chunks]
        entries = entries.join(
            pl.concat([entries.clear(), *found]), "node", "anti", maintain_order="left"
        )
    return entries["txt"]


def _names(graph: Graph, variety: Variety, entries: pl.DataFrame) -> pl.DataFrame:
    """A name is capitalised in nearly every language that has capitals."""
    evidence = graph.frame("name_evidence", origins=entries["node"].to_list(), langvar=variety.id)
    # With no translation to tell by, a capital marks a name, except where every noun has one.
    by_look = col("txt").str.contains(r"\p{Lu}") & (variety.uid[:3] not in _NOUN_CAPITALS)
    proper = col("common") <= _COMMON_SHARE * col("languages")
    species = col("txt").str.contains(_BINOMIAL) & (
        col("unchanged") >= _COMMON_SHARE * col("languages")
    )
    # Some sources write names in lower case. Other languages then have the same text, capitalised.
    lower_case = ~col("txt").str.contains(r"\p{Lu}") & col("txt").str.contains(r"\p{Ll}")
    lowered = (col("common") == 0) & (col("unchanged") > 0)
    is_name = pl.when(lower_case).then(lowered).otherwise(proper | species).fill_null(by_look)
    return entries.join(evidence, "node", "left").filter(is_name).select(entries.columns)
