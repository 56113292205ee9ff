"""The features that look for the components themselves, in translations and in definitions."""

import polars as pl
from polars import col

from panlex_mwe.lexicon.vectors import WORD
from panlex_mwe.scoring.methods.lexical.components import Components, is_form_of

# One weak translation is mostly noise, so each share starts from a typical value. That prior counts
# as much as translations whose scores sum to this.
_PRIOR_SCORE = 15
_TYPICAL_MATCH, _TYPICAL_PHRASES = 0.15, 0.4
# A synonym counts by this root of its weight beside the component's best round trip.
_SYNONYM_POWER = 0.3


def _share(part: pl.Expr, typical: float) -> pl.Expr:
    return ((part * col("score")).sum() + typical * _PRIOR_SCORE) / (
        col("score").sum() + _PRIOR_SCORE
    )


def string_shares(matches: pl.DataFrame) -> pl.DataFrame:
    """Return `item position value`: how much of the translations each component's make up.

    A translation that is the component's alone does not count, since it was not put together.
    """
    covers = col("part_translation").str.len_chars() / col("translation").str.len_chars()
    matched = pl.when(covers < 1).then(col("similarity") * covers).otherwise(0)
    return matches.group_by("item", "position").agg(value=_share(matched, _TYPICAL_MATCH))


def phrase_shares(translations: pl.DataFrame) -> pl.DataFrame:
    """Return `item value`: the share of each item's `translations` that take several words."""
    return translations.group_by("item").agg(
        value=_share(col("txt").str.contains(" "), _TYPICAL_PHRASES)
    )


def shared_translations(
    wholes: pl.DataFrame, parts: pl.DataFrame, components: Components
) -> pl.DataFrame:
    """Return `item position value`: the share of the translations that are a component's too.

    Args:
        wholes: `item node score`: the translations of the expressions.
        parts: `term node`: those of the components.
        components: The components.
    """
    pairs = components.content.select("item", "position", "term").join(
        wholes.select("item", "node", "score"), "item"
    )
    pairs = pairs.join(parts.select("term", "node", shared=True), ["term", "node"], "left")
    return pairs.group_by("item", "position").agg(value=_share(col("shared").is_not_null(), 0))


def named_in_definitions(definitions: pl.DataFrame, components: Components) -> pl.DataFrame:
    """Return `item position value`: how plainly a definition names each component or a synonym."""
    synonyms = components.profiles.select(
        "term", head="paraphrase", likeness=col("weight") / col("weight").max().over("term")
    ).filter(~col("head").str.contains(" "))
    cells = components.content.join(definitions, "item", "semi").select("item", "position", "term")
    heads = pl.concat(
        [
            components.heads.join(cells, ["item", "position"], "semi").with_columns(likeness=1.0),
            cells.join(synonyms, "term").drop("term"),
        ]
    )
    words = definitions.select(
        "item",
        word=col("definition").str.to_lowercase().str.extract_all(WORD).list.unique(),
        support=col("weight") / col("weight").max().over("item"),
    ).explode("word")
    # Forms of a word start alike, and joining on that is far quicker than comparing all pairs.
    start = words.with_columns(start=col("word").str.head(3))
    named = start.join(heads.with_columns(start=col("head").str.head(3)), ["item", "start"])
    named = named.filter(is_form_of(col("word"), col("head")))
    values = named.group_by("item", "position").agg(
        value=(col("likeness") * col("support")).max() ** _SYNONYM_POWER
    )
    return cells.join(values, ["item", "position"], "left").with_columns(col("value").fill_null(0))
