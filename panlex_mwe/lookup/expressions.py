"""From what users typed to numbered items, their components, and both in the lexicon."""

from dataclasses import dataclass

import polars as pl
from polars import col

from panlex_mwe import limits
from panlex_mwe.database.languages import Variety
from panlex_mwe.errors import DataError
from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lexicon.translator import check_texts
from panlex_mwe.lookup.compounds import segment
from panlex_mwe.lookup.equivalents import find_equivalents
from panlex_mwe.lookup.spelling import base_forms, find, find_words
from panlex_mwe.tables.frames import word_columns


@dataclass(frozen=True)
class Expressions:
    """A list of expressions, split into components and looked up in the lexicon.

    An *item* is a row of the input, counted from 0. A *term* is an expression or a component,
    numbered so that one that repeats is translated once.

    Attributes:
        variety: The language of the expressions. `variety.uid` names it to `Lexicon.translate`.
        items: `item mwe form words term`, in the order of the input. `mwe` is the text as typed,
            `form` its normalised spelling, and `words` the list of its components.
        components: `item position word term`, for the items that have two or more. Positions
            count from 0.
        terms: `term form node txt meanings equivalent`: the lexicon's entries for the terms.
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
        """`item term`, for the items that are in the lexicon and have components."""
        items = self.items.filter(col("words").list.len() > 1).select("item", "term")
        return items.join(self.terms, "term", "semi")


def analyse(graph: Graph, frame: pl.DataFrame, variety: Variety, *, inexact: bool) -> Expressions:
    """`frame` has `mwe`, and perhaps `word_1` and so on. `inexact` allows for inflection,
    and lets a word-for-word equivalent stand in for a missing expression.
    """
    items = _split(graph, frame, variety)
    components = (
        items.filter(col("words").list.len() > 1)
        .select("item", position=pl.int_ranges(col("words").list.len()), word="words")
        .explode("position", "word")
    )
    wholes = find(graph, items["form"], variety)
    if inexact:
        missing = items.join(wholes, "form", "anti")["form"].unique()
        wholes = pl.concat([wholes, _find_inflected(graph, missing, variety)])
    words = (find_words if inexact else find)(graph, components["word"], variety)

    distinct = items.select("form", "words").unique(maintain_order=True).with_row_index("term")
    word_terms = components.select(form=col("word").unique().sort())
    word_terms = word_terms.with_row_index("term", len(distinct))
    terms = pl.concat([distinct.drop("words").join(wholes, "form"), word_terms.join(words, "form")])
    terms = terms.with_columns(equivalent=False)
    absent = distinct.filter(col("words").list.len() == 2).join(terms, "term", "anti")
    if inexact and variety != graph.hub and len(absent):
        pairs = absent.select(
            key="term", first=col("words").list.first(), second=col("words").list.last()
        )
        found = find_equivalents(graph, pairs, words, graph.hub).rename({"key": "term"})
        terms = pl.concat(
            [terms, absent.drop("words").join(found, "term").with_columns(equivalent=True)]
        )
    return Expressions(
        variety,
        items.join(distinct, ["form", "words"])
        .sort("item")
        .insert_column(1, frame["mwe"].cast(pl.String)),
        components.join(word_terms, left_on="word", right_on="form").sort("item", "position"),
        terms,
    )


def _split(graph: Graph, frame: pl.DataFrame, variety: Variety) -> pl.DataFrame:
    folded = {}
    for name in ["mwe", *word_columns(frame)]:
        texts = frame[name].cast(pl.String).fill_null("")
        check_texts(texts.to_list())
        folded[name] = graph.fold(texts)
    items = pl.DataFrame(folded).rename({"mwe": "form"}).with_row_index("item")
    words = col("form").str.split(" ")
    if overrides := word_columns(frame):
        given = pl.concat_list(overrides).list.filter(pl.element() != "")
        words = pl.when(given.list.len() > 1).then(given).otherwise(words)
    items = items.select("item", "form", words=words)
    if len(long := items.filter(col("words").list.len() > limits.COMPONENTS)):
        raise DataError(
            f"{long['form'][0][:30]!r}… has over {limits.COMPONENTS} components, which is the limit"
        )
    closed = items.filter(col("words").list.len() == 1).select("item", "form")
    cut = closed.join(segment(graph, closed["form"], variety), "form").drop("form")
    return items.update(cut, on="item")


def _find_inflected(graph: Graph, forms: pl.Series, variety: Variety) -> pl.DataFrame:
    """`find`, with one word, or every word, put in its base form: swimming pools."""
    words = forms.to_frame("typed").with_columns(word=col("typed").str.split(" ")).explode("word")
    words = words.with_columns(position=pl.int_range(pl.len()).over("typed")).drop_nulls()
    bases = base_forms(graph, words["word"], variety).filter(
        col("word").str.starts_with(col("base")), col("cut").is_between(1, 2)
    )
    bases = bases.sort("meanings", "base", descending=True).unique("word", keep="first")
    words = words.join(bases.select("word", "base"), "word", "left")
    changes = words.drop_nulls("base").select("typed", changed="position")
    changes = pl.concat([changes, changes.with_columns(changed=pl.lit(-1, pl.Int64)).unique()])
    here = (col("changed") == col("position")) | (col("changed") < 0)
    word = pl.coalesce(pl.when(here).then("base"), "word").sort_by("position")
    tried = changes.join(words, "typed").group_by("typed", "changed").agg(form=word.str.join(" "))
    found = tried.unique(["typed", "form"]).join(find(graph, tried["form"], variety), "form")
    found = found.filter(col("form") == col("form").max().over("typed"))
    return found.select(col("typed").alias("form"), "node", "txt", "meanings")
