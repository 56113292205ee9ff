"""The signs of literalness that the lexicon alone gives. docs/lexical.md explains each."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from polars import col

from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.lookup.spelling import letters
from panlex_mwe.scoring.combining import component_grid
from panlex_mwe.scoring.evidence import PARAPHRASES, gather, string_matches
from panlex_mwe.scoring.measures import Floats
from panlex_mwe.scoring.settings import Settings
from panlex_mwe.scoring.vectors import WORD, Vectors, vectors_for
from panlex_mwe.tables.frames import best

# A word that is in this share of all phrases counts half: 'of' hardly counts, 'tower' fully.
FUNCTION_WORD = 0.005
# One weak translation is mostly noise, so the string sign starts from a typical value, which
# counts as much as translations that score this much in all.
_TYPICAL_MATCH, _PRIOR_SCORE = 0.2, 15


@dataclass
class Features:
    """Arrays have a row for each item, and NaN where the lexicon gives no sign."""

    parts: dict[str, Floats]
    """Items by positions."""
    wholes: dict[str, Floats]
    content: Floats
    """Items by positions: how far each component is a content word."""
    support: pl.DataFrame
    """`item languages capitalised entries equivalent titled initial irregular paraphrased`"""
    matches: pl.DataFrame
    paraphrases: pl.DataFrame
    """`item paraphrase weight calque`"""
    glosses: pl.DataFrame
    """`item position gloss`: each component as a word of the hub language."""

    def columns(self) -> dict[str, Floats]:
        """One value of each feature for each item: parts are averaged, function words less."""
        return {name: self.average(grid) for name, grid in self.parts.items()} | self.wholes

    def average(self, grid: Floats) -> Floats:
        weights = np.where(np.isnan(grid), 0, np.sqrt(np.nan_to_num(self.content)))
        with np.errstate(invalid="ignore"):
            mean: Floats = np.nansum(grid * weights, axis=1) / weights.sum(axis=1)
        return mean


def spread(expressions: Expressions, values: pl.DataFrame) -> Floats:
    """From `item position value` to a grid."""
    grid = component_grid(expressions, np.nan)
    grid[values["item"].to_numpy(), values["position"].to_numpy()] = values["value"].to_numpy()
    return grid


def measure(
    graph: Graph, expressions: Expressions, settings: Settings, *, absent_too: bool = False
) -> Features:
    """With `absent_too`, the components of expressions that the lexicon lacks are measured too."""
    hub, vectors = graph.hub, vectors_for(graph)
    known = expressions.known.rename({"term": "whole"})
    components = expressions.components.join(known, "item", "left" if absent_too else "inner")
    terms = pl.concat([known["whole"], components["term"]]).unique()
    languages = graph.varieties.resolve(settings.languages or "all")
    evidence = gather(graph, expressions, terms, languages, hub)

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
    content = spread(expressions, share.with_columns(value=weight))

    paraphrases = _paraphrases(expressions, evidence.round_trips, heads)
    matches = string_matches(evidence, components, expressions.variety)
    meaning, relatedness = _in_vector_space(
        expressions, vectors, components, profiles, paraphrases, heads, content
    )
    focus = profiles.group_by("term").agg(value=col("weight").max() / col("weight").sum())
    parts = {
        "meaning": meaning,
        "string": spread(expressions, _string_share(matches)),
        "focus": spread(expressions, components.join(focus, "term")),
    }
    support = _support(expressions, evidence.translations, paraphrases)
    glosses = glosses.select("item", "position", "gloss").drop_nulls()
    return Features(
        parts, {"relatedness": relatedness}, content, support, matches, paraphrases, glosses
    )


def _paraphrases(
    expressions: Expressions, round_trips: pl.DataFrame, heads: pl.DataFrame
) -> pl.DataFrame:
    """Each item's round trips but itself. One that uses every component again is a calque."""
    items = expressions.items.join(expressions.known, "item", "semi")
    others = items.select("item", "term", form=letters(col("form"))).join(round_trips, "term")
    others = others.filter(~letters(col("paraphrase")).str.starts_with(col("form")))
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
    """How near each component is to what the paraphrases say anew, and to the other components."""
    count = len(expressions.items)
    # A component is its commonest senses; an expression is all that it brings to mind.
    words = vectors.embed(
        _bag(profiles, "term", 1), "term", components["term"].to_numpy().max(initial=0) + 1
    )
    news = _bag(paraphrases, "item", 0.25).join(
        heads, left_on=["item", "word"], right_on=["item", "head"], how="anti"
    )
    item, position, term = (components[name].to_numpy() for name in ("item", "position", "term"))
    cosines = np.einsum("ij,ij->i", vectors.embed(news, "item", count)[item], words[term])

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
    relatedness = np.full(count, np.nan)
    relatedness[related["item"].to_numpy()] = related["value"].to_numpy()
    return spread(expressions, components.with_columns(value=cosines)), relatedness


def _string_share(matches: pl.DataFrame) -> pl.DataFrame:
    """How much of the expression's translations the component's translations make up."""
    covers = col("part_translation").str.len_chars() / col("translation").str.len_chars()
    matched = (col("similarity") * covers.clip(0, 1) * col("score")).sum()
    value = (matched + _TYPICAL_MATCH * _PRIOR_SCORE) / (col("score").sum() + _PRIOR_SCORE)
    return matches.group_by("item", "position").agg(value=value)


def _support(
    expressions: Expressions, translations: pl.DataFrame, paraphrases: pl.DataFrame
) -> pl.DataFrame:
    """How much evidence each item has, and how far it behaves as a name does."""
    spellings = expressions.terms.group_by("term").agg(
        entries=col("meanings").sum(),
        equivalent=col("equivalent").any(),
        titled=col("txt").str.contains(r"^\p{Lu}.*[\s-]\p{Lu}").any(),
        initial=col("txt").str.contains(r"^\p{Lu}.*\s").all(),
        irregular=col("txt").str.contains(r"[^\p{L}\p{M}\p{Pd}\s'’]").all(),
    )
    cased = col("txt").str.contains(r"^[\p{Lu}\p{Ll}]")
    rows = (
        expressions.known.join(translations, "term")
        .group_by("item", "term")
        .agg(
            languages=col("langvar").n_unique(),
            capitalised=col("txt").str.contains(r"^\p{Lu}").sum() / cased.sum().clip(1),
        )
    )
    weight = (
        paraphrases.filter(~col("calque")).group_by("item").agg(paraphrased=col("weight").sum())
    )
    rows = rows.join(spellings, "term").join(weight, "item", "left")
    return rows.with_columns(col("paraphrased").fill_null(0)).drop("term")
