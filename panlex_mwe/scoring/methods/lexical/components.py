"""What each component means in the hub language, and how much it counts."""

from dataclasses import dataclass

import polars as pl
from polars import col

from panlex_mwe.lexicon.vectors import Vectors
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.lookup.function_words import function_words
from panlex_mwe.tables.frames import best

# An estimate is given for an expression of up to this many words, and this many content words.
_SHORT_WORDS, _SHORT_CONTENT = 6, 4
_SENTENCE_END = r"""[.!?。！？…]["'”’»)\s]*$"""


@dataclass(frozen=True)
class Components:
    """The components of a list of expressions, as the hub language has them.

    Attributes:
        rows: `item position term word gloss content is_particle`. `gloss` is the component as a
            word of the hub language, and `content` its weight: 0 for a function word, up to 1.
        profiles: `term paraphrase weight`: the round trips of each component.
        heads: `item position head`: the words that count as the component itself.
    """

    rows: pl.DataFrame
    profiles: pl.DataFrame
    heads: pl.DataFrame

    @property
    def content(self) -> pl.DataFrame:
        """The `rows` that are not function words."""
        return self.rows.filter(col("content") > 0)


def describe_components(
    expressions: Expressions,
    rows: pl.DataFrame,
    round_trips: pl.DataFrame,
    vectors: Vectors,
    *,
    in_hub: bool,
) -> Components:
    """Gloss and weigh some components.

    Args:
        expressions: The expressions and their entries.
        rows: `item position word term`: the components to describe.
        round_trips: `term paraphrase weight`, for these terms among others.
        vectors: The word vectors, which know how common each word is.
        in_hub: Whether the expressions are in the hub language.
    """
    profiles = round_trips.join(rows, "term", "semi")
    if in_hub:  # An inflected word's best-attested entry is its base form.
        entries = best(expressions.terms, 1, col("meanings"), "txt", "term")
        glosses = entries.select("term", base=col("txt").str.to_lowercase())
    else:
        commonest = best(profiles, 1, col("weight"), "paraphrase", "term")
        glosses = commonest.select("term", base="paraphrase")
    rows = rows.join(glosses, "term", "left").with_columns(gloss="word" if in_hub else "base")
    heads = pl.concat(rows.select("item", "position", head=name) for name in ("word", "base"))

    rarity = (
        vectors.words(rows.select("term", txt="gloss").unique())
        .group_by("term")
        .agg(col("weight").max())
    )
    grammar = col("gloss").is_in(function_words("grammar")).fill_null(False)
    particle = col("gloss").is_in(function_words("particles")).fill_null(False)
    others = (~grammar & ~particle).sum().over("item")
    weightless = (grammar & (~grammar).any().over("item")) | (particle & (others > 1))
    rows = rows.join(rarity, "term", "left").select(
        "item", "position", "term", "word", "gloss",
        content=pl.when(weightless).then(0.0).otherwise(col("weight").fill_null(1)),
        is_particle=particle & ~weightless,
    )  # fmt: skip
    return Components(rows.sort("item", "position"), profiles, heads.drop_nulls().unique())


def short_items(expressions: Expressions) -> pl.DataFrame:
    """Return the `item` of each text that has few words and does not end as a sentence does."""
    short = col("words").list.len() <= _SHORT_WORDS
    return expressions.items.filter(short, ~col("mwe").str.contains(_SENTENCE_END)).select("item")


def estimable_items(expressions: Expressions, components: Components) -> pl.DataFrame:
    """Return the `item` of each short phrase whose content words the lexicon all knows."""
    known = col("term").is_in(components.profiles["term"].unique().implode())
    content = col("content") > 0
    items = components.rows.group_by("item").agg(
        fits=(known | ~content).all()
        & (content.sum() <= _SHORT_CONTENT)
        & ~(
            col("gloss").first().is_in(function_words("subjects")).fill_null(False) & (pl.len() > 2)
        )
    )
    return short_items(expressions).join(items.filter("fits"), "item", "semi")


def is_form_of(word: pl.Expr, head: pl.Expr) -> pl.Expr:
    """Return whether `word` is `head`, or differs from it only in a short ending."""
    length = head.str.len_chars().cast(pl.Int64)
    stem = head.str.head(pl.max_horizontal(4, length - 3))
    near = (length > 3) & word.str.starts_with(stem) & (word.str.len_chars() <= length + 3)
    return (word == head) | (word == head + "s") | near
