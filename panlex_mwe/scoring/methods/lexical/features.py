"""The features that the lexicon alone gives. docs/lexical.md explains each."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from polars import col

from panlex_mwe.database.languages import Names
from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring.arrays import Floats, to_column, to_grid
from panlex_mwe.scoring.methods.lexical.evidence import PARAPHRASES, gather, string_matches
from panlex_mwe.scoring.methods.lexical.reliability import reliability
from panlex_mwe.scoring.methods.lexical.vectors import WORD, Vectors, vectors_for
from panlex_mwe.tables.frames import best

# A word that is in this share of all phrases counts half: 'of' hardly counts, 'tower' fully.
FUNCTION_WORD = 0.005
NOT_WORD = r"[^\p{L}\p{M}\p{N}]+"
# One weak translation is mostly noise, so `string` starts from a typical value. That prior counts
# as much as translations whose scores sum to 15.
_TYPICAL_MATCH, _PRIOR_SCORE = 0.2, 15


@dataclass(frozen=True)
class Measurements:
    """What the lexicon shows about a list of expressions. NaN marks what it does not show.

    Attributes:
        parts: The features of components, as expressions by positions.
        wholes: The features that only a whole expression has.
        content: How far each component is a content word, from 0 to 1.
        languages: The number of languages that translate each expression.
        reliability: How far its evidence can be trusted, from 0 to 1.
        matches: Each translation beside the closest translation of each component.
        paraphrases: `item paraphrase weight calque`
        glosses: `item position gloss`: each component as a word of the hub language.
    """

    parts: dict[str, Floats]
    wholes: dict[str, Floats]
    content: Floats
    languages: Floats
    reliability: Floats
    matches: pl.DataFrame
    paraphrases: pl.DataFrame
    glosses: pl.DataFrame


def weighted_mean(grid: Floats, content: Floats) -> Floats:
    """Average `grid` over each expression's components, giving function words less weight."""
    weights = np.where(np.isnan(grid), 0, np.sqrt(np.nan_to_num(content)))
    with np.errstate(invalid="ignore"):
        mean: Floats = np.nansum(grid * weights, axis=1) / weights.sum(axis=1)
    return mean


def measure(
    graph: Graph, expressions: Expressions, languages: Names | None, *, absent_too: bool = False
) -> Measurements:
    """Measure the features of `lexical`, before they are centred.

    Args:
        graph: The lexicon.
        expressions: What to measure.
        languages: The languages to take evidence from, or None for all.
        absent_too: Whether to measure the components of expressions that the lexicon lacks.
    """
    hub, vectors = graph.hub, vectors_for(graph)
    known = expressions.known.rename({"term": "whole"})
    components = expressions.components.join(known, "item", "left" if absent_too else "inner")
    terms = pl.concat([known["whole"], components["term"]]).unique()
    evidence = gather(graph, expressions, terms, graph.varieties.resolve(languages or "all"), hub)

    profiles = evidence.round_trips.join(components, "term", "semi")
    top = best(profiles, 1, col("weight"), "paraphrase", "term").select("term", gloss="paraphrase")
    glosses = components.join(top, "term", "left")
    heads = pl.concat(
        glosses.select("item", "position", head=name).drop_nulls() for name in ("word", "gloss")
    ).unique()
    if expressions.variety == hub:
        glosses = glosses.with_columns(gloss="word")
    share = glosses.join(vectors.vocabulary, left_on="gloss", right_on="word", how="left")
    weight = FUNCTION_WORD / (FUNCTION_WORD + col("share").fill_null(0))
    content = to_grid(expressions, share.with_columns(value=weight))

    paraphrases = _paraphrases(expressions, evidence.round_trips, heads)
    matches = string_matches(graph, evidence, components, expressions.variety)
    meaning, relatedness = _in_vector_space(
        expressions, vectors, components, profiles, paraphrases, heads, content
    )
    focus = profiles.group_by("term").agg(value=col("weight").max() / col("weight").sum())
    parts = {
        "meaning": meaning,
        "string": to_grid(expressions, _string_share(matches)),
        "focus": to_grid(expressions, components.join(focus, "term")),
    }
    support = reliability(expressions, evidence.translations, paraphrases)
    return Measurements(
        parts,
        {"relatedness": relatedness},
        content,
        np.nan_to_num(to_column(expressions, support.rename({"languages": "value"}))),
        to_column(expressions, support.rename({"reliability": "value"})),
        matches.with_columns(distance=1, via=pl.lit(None, pl.String)),
        paraphrases,
        glosses.select("item", "position", "gloss").drop_nulls(),
    )


def _paraphrases(
    expressions: Expressions, round_trips: pl.DataFrame, heads: pl.DataFrame
) -> pl.DataFrame:
    """Return each item's round trips other than itself. A calque repeats every component."""
    items = expressions.items.join(expressions.known, "item", "semi")
    others = items.select("item", "term", form=col("form").str.replace_all(NOT_WORD, "")).join(
        round_trips, "term"
    )
    others = others.filter(
        ~col("paraphrase").str.replace_all(NOT_WORD, "").str.starts_with(col("form"))
    )
    others = best(others.drop("term", "form"), PARAPHRASES, col("weight"), "paraphrase", "item")
    others = others.with_row_index("row")

    kept = pl.max_horizontal(4, col("head").str.len_chars().cast(pl.Int64) - 3)
    stems = heads.select("item", "position", stem=col("head").str.head(kept))
    used = others.join(stems, "item").filter(
        col("paraphrase").str.contains(col("stem"), literal=True)
    )
    used = used.group_by("row").agg(used=col("position").n_unique())
    sizes = items.select("item", size=col("words").list.len())
    marked = others.join(used, "row", "left").join(sizes, "item")
    return marked.select("item", "paraphrase", "weight", calque=col("used").eq_missing(col("size")))


def _bag(phrases: pl.DataFrame, key: str, power: float) -> pl.DataFrame:
    words = phrases.select(key, "weight", word=col("paraphrase").str.extract_all(WORD))
    words = words.with_columns(col("weight") / col("word").list.len()).explode("word")
    return words.group_by(key, "word").agg(col("weight").sum() ** power)


def _in_vector_space(
    expressions: Expressions,
    vectors: Vectors,
    components: pl.DataFrame,
    profiles: pl.DataFrame,
    paraphrases: pl.DataFrame,
    heads: pl.DataFrame,
    content: Floats,
) -> tuple[Floats, Floats]:
    """Return each component's cosine with the paraphrases' new words, and with the others."""
    count = len(expressions.items)
    # A component is dominated by its commonest senses. An expression's weights are flattened by
    # a fourth root, so that its rarer paraphrases count too.
    words = vectors.embed(
        _bag(profiles, "term", 1), "term", components["term"].to_numpy().max(initial=0) + 1
    )
    new_words = _bag(paraphrases, "item", 0.25).join(
        heads, left_on=["item", "word"], right_on=["item", "head"], how="anti"
    )
    item, position, term = (components[name].to_numpy() for name in ("item", "position", "term"))
    cosines = np.einsum("ij,ij->i", vectors.embed(new_words, "item", count)[item], words[term])

    pairs = components.select(
        "item", "term", weight=pl.Series(content[item, position]), position="position"
    )
    pairs = pairs.join(pairs, "item").filter(col("position") < col("position_right"))
    left, right = words[pairs["term"].to_numpy()], words[pairs["term_right"].to_numpy()]
    pairs = pairs.select(
        "item",
        weight=col("weight") * col("weight_right"),
        cosine=np.einsum("ij,ij->i", left, right),
    )
    # Function words go with everything, so a pair with one says little either way.
    lift = (col("cosine") * col("weight")).sum() / col("weight").sum().clip(1)
    related = pairs.drop_nans().group_by("item").agg(value=lift)
    meaning = to_grid(expressions, components.with_columns(value=cosines))
    return meaning, to_column(expressions, related)


def _string_share(matches: pl.DataFrame) -> pl.DataFrame:
    """Return how much of the expression's translations each component's translations make up."""
    covers = col("part_translation").str.len_chars() / col("translation").str.len_chars()
    matched = (col("similarity") * covers.clip(0, 1) * col("score")).sum()
    value = (matched + _TYPICAL_MATCH * _PRIOR_SCORE) / (col("score").sum() + _PRIOR_SCORE)
    return matches.group_by("item", "position").agg(value=value)
