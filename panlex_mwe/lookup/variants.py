"""The entries whose evidence is pooled in scoring, because they are one expression."""

from collections.abc import Mapping

import polars as pl
from polars import col

from panlex_mwe.lexicon.entries import Entry
from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lookup.citation import to_words
from panlex_mwe.lookup.finder import Finder
from panlex_mwe.lookup.phrases import MOST_WORDS

AFFIX = r"^\p{Pd}|\p{Pd}$"
INNER_CAPITAL = r".\p{Lu}"
ENTRY_SCHEMA = {"key": pl.String, "node": pl.Int32, "txt": pl.String, "meanings": pl.Int32}

# A spelling with inner capitals is a name or a title, unless it has this many times the meanings
# of the others, as German's 'schwarzes Schaf' has.
_USUAL = 4
# A component with fewer meanings than this is pooled with a lemma that has many times as many.
_RARE, _LEMMA_RATIO = 30, 4
# Entries that differ only by these are one expression. A possessive or a copula can make another.
_SAME_EXPRESSION = {"infinitive", "articles", "placeholders"}


def as_frame(found: Mapping[str, Entry]) -> pl.DataFrame:
    """Return `key node txt meanings`, for entries that were found under these keys."""
    return pl.DataFrame([(key, *e) for key, e in found.items()], ENTRY_SCHEMA, orient="row")


def spellings_of(graph: Graph, finder: Finder, entries: pl.DataFrame) -> pl.DataFrame:
    """Add to `key node txt meanings` the other spellings of each entry, but not names or titles."""
    forms = entries.select("key", form=graph.fold(entries["txt"]))
    found = graph.spellings(forms["form"], finder.variety)
    found = found.filter("spaced_alike", ~col("txt").str.contains(AFFIX))
    fallback = col("langvar") != finder.variety.id
    found = found.filter(fallback == fallback.min().over("form"))
    titled = col("txt").str.contains(INNER_CAPITAL)
    common = (col("meanings") * ~titled).sum().over("form")
    found = found.filter(~titled | (col("meanings") > _USUAL * common))
    return _united(entries, forms.join(found, "form"))


def citation_forms_of(finder: Finder, entries: pl.DataFrame) -> pl.DataFrame:
    """Add to `key node txt meanings` the other ways in which dictionaries cite each phrase."""
    if not finder.citation.lists:
        return entries
    phrases = entries.filter(col("txt").str.contains(" ", literal=True))
    forms = finder.entries.forms(phrases["txt"].to_list())
    rows = [
        (key, *candidate.entry)
        for key, text, form in zip(phrases["key"], phrases["txt"], forms, strict=True)
        if 1 < len(words := to_words(*form)) <= MOST_WORDS
        for candidate in finder.phrases.citation_forms(words)
        if set(candidate.changes) <= _SAME_EXPRESSION
        and sum(map(str.isupper, candidate.entry.text)) <= sum(map(str.isupper, text))
    ]
    return _united(entries, pl.DataFrame(rows, ENTRY_SCHEMA, orient="row"))


def with_base_forms(finder: Finder, words: list[str], entries: pl.DataFrame) -> pl.DataFrame:
    """Add to the `entries` of the folded `words` the base form of each that is rare or missing.

    The base is its lemma, or the longer side of its apostrophe: *ivoire* for *d'ivoire*.
    """
    own = dict(entries.group_by("key").agg(col("meanings").sum()).iter_rows())
    tried = [
        (word, base)
        for word in words
        if own.get(word, 0) < _RARE
        for base in (
            *(lemma.text for lemma in finder.lemmas.of(word) if not lemma.unsure),
            *([max(word.split("'"), key=len)] if "'" in word else []),
        )
    ]
    spelled = finder.entries.by_spelling((base for _, base in tried), finder.variety)
    rows = [
        (word, *spelled[base].entry)
        for word, base in tried
        if base in spelled and spelled[base].entry.meanings > _LEMMA_RATIO * own.get(word, 0)
    ]
    return _united(entries, pl.DataFrame(rows, ENTRY_SCHEMA, orient="row"))


def _united(entries: pl.DataFrame, more: pl.DataFrame) -> pl.DataFrame:
    return pl.concat([entries, more.select(*ENTRY_SCHEMA)]).unique(
        ["key", "node"], maintain_order=True
    )
