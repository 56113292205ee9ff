"""From what users typed to numbered items, their components, and both in the lexicon."""

from dataclasses import dataclass

import polars as pl
from polars import col

from panlex_mwe import limits
from panlex_mwe.database.languages import Variety
from panlex_mwe.errors import DataError
from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lexicon.translator import check_texts
from panlex_mwe.lookup.citation import to_words
from panlex_mwe.lookup.compounds import segment
from panlex_mwe.lookup.equivalents import find_cores, find_equivalents
from panlex_mwe.lookup.finder import Finder
from panlex_mwe.lookup.variants import as_frame, citation_forms_of, spellings_of, with_base_forms
from panlex_mwe.tables.frames import word_columns


@dataclass(frozen=True)
class Expressions:
    """A list of expressions, split into components and looked up in the lexicon.

    An *item* is a row of the input, counted from 0. A *term* is an expression or a component,
    numbered so that one that repeats is translated once.

    Attributes:
        variety: The language of the expressions. `variety.uid` names it to `Lexicon.translate`.
        items: `item mwe entry form words certainty term`, in the order of the input. `mwe` is
            the text as typed, and `entry` the lexicon's expression that is used for it, if any.
            `form` is the normal spelling of its own entry or else of the text, and `words` lists
            its components. `certainty` is below 1 for a word that may not be a compound at all.
        components: `item position word term`, for the items that have two or more. Positions
            count from 0.
        terms: `term node txt meanings main equivalent`: the entries whose evidence is pooled for
            each term. One of them is the `main` one. An `equivalent` stands in for a missing one.
        explaining: Whether the evidence will be shown, so that it is worth naming in full.
    """

    variety: Variety
    items: pl.DataFrame
    components: pl.DataFrame
    terms: pl.DataFrame
    explaining: bool = False

    def __len__(self) -> int:
        return len(self.items)

    @property
    def width(self) -> int:
        """The number of positions in an array of components, which is at least two."""
        return int(self.components["position"].to_numpy().max(initial=1)) + 1

    @property
    def known(self) -> pl.DataFrame:
        """The `item` and `term` of the items that are in the lexicon and have components."""
        items = self.items.filter(col("words").list.len() > 1).select("item", "term")
        return items.join(self.terms, "term", "semi")


def analyse(graph: Graph, finder: Finder, frame: pl.DataFrame, *, equivalents: bool) -> Expressions:
    """Look a list of expressions up, split them, and look their components up.

    Args:
        graph: The lexicon.
        finder: The look-up for the language of the expressions.
        frame: The column `mwe`, and perhaps `word_1` and so on, which override the split.
        equivalents: Whether another entry may stand in for a missing expression.
    """
    typed = _texts(frame["mwe"])
    found = finder.find(typed.filter(typed != "").to_list())
    entries = pl.Series(
        [found[text].text if text in found else None for text in typed], dtype=pl.String
    )
    items = pl.DataFrame({"mwe": frame["mwe"].cast(pl.String), "entry": entries}).with_row_index(
        "item"
    )
    items = _with_components(graph, finder, items, frame)
    components = (
        items.filter(col("words").list.len() > 1)
        .select("item", position=pl.int_ranges(col("words").list.len()), word="words")
        .explode("position", "word")
    )

    identity = ["entry", "form", "words"]
    distinct = items.select(identity).unique(maintain_order=True).with_row_index("term")
    word_terms = components.select(col("word").unique().sort()).with_row_index(
        "term", len(distinct)
    )
    wholes = _pooled(graph, finder, as_frame({entry.text: entry for entry in found.values()}))
    words = _component_entries(graph, finder, word_terms["word"].to_list())
    terms = pl.concat(
        [
            distinct.select("term", key="entry").join(_marking_main(wholes), "key"),
            word_terms.rename({"word": "key"}).join(_marking_main(words), "key"),
        ]
    ).select(pl.exclude("key"), equivalent=False)

    items = items.join(distinct, identity, nulls_equal=True).sort("item")
    absent = distinct.filter(col("entry").is_null())
    if equivalents and len(absent):
        cores = find_cores(finder, absent)
        pooled = _pooled(graph, finder, cores.drop("term").unique(maintain_order=True))
        stand_ins = cores.select("term", "key").join(_marking_main(pooled), "key").drop("key")
        pairs = absent.filter(col("words").list.len() == 2).select(
            "term", first=col("words").list.first(), second=col("words").list.last()
        )
        if finder.variety != graph.hub and len(pairs):
            word_for_word = find_equivalents(graph, pairs.join(stand_ins, "term", "anti"), words)
            stand_ins = pl.concat([stand_ins, word_for_word])
        terms = pl.concat([terms, stand_ins.with_columns(equivalent=True)])
        items = items.update(stand_ins.filter("main").select("term", entry="txt"), on="term")
    components = components.join(word_terms, "word").sort("item", "position")
    return Expressions(finder.variety, items, components, terms)


def _pooled(graph: Graph, finder: Finder, entries: pl.DataFrame) -> pl.DataFrame:
    """Return `entries` with their other spellings and citation forms, to pool their evidence."""
    return citation_forms_of(finder, spellings_of(graph, finder, entries))


def _texts(column: pl.Series) -> pl.Series:
    texts = column.cast(pl.String).fill_null("")
    check_texts(texts.to_list())
    return texts


def _with_components(
    graph: Graph, finder: Finder, items: pl.DataFrame, frame: pl.DataFrame
) -> pl.DataFrame:
    """Add `form` and `words`. They come from the entry, so that the way of typing has no effect."""
    forms = finder.entries.forms(items["entry"].fill_null(items["mwe"]).fill_null("").to_list())
    words = [[w.form for w in finder.citation.components(to_words(*form))] for form in forms]
    items = items.with_columns(
        form=pl.Series([form for form, _ in forms], dtype=pl.String),
        words=pl.Series(words, dtype=pl.List(pl.String)),
    )
    # Whoever types 'tooth brush' for the entry 'toothbrush' has said how to split it.
    typed = graph.fold(items["mwe"].fill_null(""))
    spaced = typed.str.replace_all(" ", "") == items["form"]
    chosen = pl.when(spaced, col("form") != "").then(typed.str.split(" ")).otherwise("words")
    if overrides := word_columns(frame):
        given = pl.DataFrame({name: graph.fold(_texts(frame[name])) for name in overrides})
        given_words = given.select(
            pl.concat_list(overrides).list.filter(pl.element() != "")
        ).to_series()
        chosen = pl.when(given_words.list.len() > 1).then(given_words).otherwise(chosen)
    items = items.with_columns(words=chosen, certainty=1.0)
    if len(long := items.filter(col("words").list.len() > limits.COMPONENTS)):
        raise DataError(
            f"{long['form'][0][:30]!r}… has over {limits.COMPONENTS} components, which is the limit"
        )
    closed = items.filter(col("words").list.len() == 1).select("item", "form")
    cut = closed.join(segment(graph, closed["form"], finder.variety), "form").drop("form")
    return items.update(cut, on="item")


def _component_entries(graph: Graph, finder: Finder, words: list[str]) -> pl.DataFrame:
    """A component is found by its spelling. If it is inflected, it keeps its own evidence too."""
    spelled = finder.entries.by_spelling(words, finder.variety)
    own = as_frame({word: spelled[word].entry for word in words if word in spelled})
    return with_base_forms(finder, words, spellings_of(graph, finder, own))


def _marking_main(entries: pl.DataFrame) -> pl.DataFrame:
    return entries.with_columns(main=col("key").is_first_distinct())
