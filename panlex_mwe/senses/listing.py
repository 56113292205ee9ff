"""The senses of some texts, each with its gloss and its best translations."""

from collections.abc import Mapping

import polars as pl
from polars import col

from panlex_mwe.database.languages import Variety
from panlex_mwe.lexicon.entries import Entry
from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.senses.grouping import group_meanings
from panlex_mwe.senses.meanings import Meanings, describe, gather_meanings
from panlex_mwe.tables.frames import best

COLUMNS = ["text", "sense", "gloss", "language", "translation", "score", "distance"]
_SYNONYMS = 3
# A definition glosses a sense only if its meaning is this near to the sense's centre.
_TYPICAL = 0.4
_GROUPED = {"meaning": pl.Int32, "sense": pl.UInt32, "nearness": pl.Float64, "origin": pl.Int32}
_SENSE = ["origin", "sense"]


def list_senses(
    graph: Graph,
    source: Variety,
    entries: Mapping[str, Entry],
    translations: pl.DataFrame,
    top: int,
) -> pl.DataFrame:
    """Return the rows of `Lexicon.senses`.

    Args:
        graph: The lexicon.
        source: The language of the texts.
        entries: The entry of each text, in the order in which they were asked for.
        translations: The texts' rows from `translate`, with the inner columns `node` and `pivots`.
        top: How many translations to keep for each sense and language.
    """
    origins = [entry.node for entry in entries.values()]
    texts = pl.DataFrame(
        {"text": [*entries], "origin": origins}, {"text": pl.String, "origin": pl.Int32}
    )
    meanings = gather_meanings(graph, origins, source, [], merge=True)
    described = describe(
        graph,
        meanings,
        texts.with_columns(entry=pl.Series([e.text for e in entries.values()], dtype=pl.String)),
    )
    each = [pl.DataFrame(schema=_GROUPED)]
    for (origin,), members in meanings.members.group_by("origin"):
        vectors = described.vectors[described.meanings.filter(origin=origin)["number"].to_numpy()]
        each.append(group_meanings(members, vectors).with_columns(origin=pl.lit(origin, pl.Int32)))
    grouped = pl.concat(each)
    scores = (
        meanings.members.join(grouped, ["origin", "meaning"])
        # A translation of no known sense is given under the first, if that has no other.
        .filter((col("nearness") > 0) | (col("nearness").max().over(*_SENSE, "langvar") == 0))
        .group_by(*_SENSE, "node", "langvar", "source_group")
        .agg(col("quality").max())
        .group_by(*_SENSE, "node", "langvar")
        .agg(score=col("quality").sum().cast(pl.Int64))
    )
    rows = _translations(translations.with_row_index("place").join(texts, "text"), scores, top)
    return (
        texts.with_row_index("position")
        .join(_glosses(graph, source, meanings, grouped, scores), "origin")
        .join(rows, ["text", "sense"], "left")
        .sort("position", "sense", "language_place", -col("merit"), "place")
        .select(COLUMNS)
        .cast({"sense": pl.Int32})
    )


def _translations(rows: pl.DataFrame, scores: pl.DataFrame, top: int) -> pl.DataFrame:
    """A direct translation is in each sense that has it, and a pivot one in its best pivot's."""
    rows = rows.with_columns(language_place=col("place").min().over("text", "language"))
    direct = rows.filter(distance=1).drop("score").join(scores, ["origin", "node"])
    usual = best(scores, 1, col("score"), "sense", "origin", "node").drop("score")
    far = (
        rows.filter(distance=2)
        .with_columns(node=col("pivots").list.first())
        .join(usual, ["origin", "node"])
    )
    both = pl.concat([direct, far], how="diagonal").with_columns(
        merit=pl.coalesce("pivot_score", "score")
    )
    return best(both, top, col("merit"), "place", "text", "sense", "language").drop("origin")


def _glosses(
    graph: Graph, source: Variety, meanings: Meanings, grouped: pl.DataFrame, scores: pl.DataFrame
) -> pl.DataFrame:
    """Return `origin sense gloss`: a typical definition, or else synonyms, or else translations."""
    defined = meanings.definitions.join(grouped, ["origin", "meaning"]).filter(
        col("nearness") >= _TYPICAL
    )
    defined = defined.join(
        meanings.members.group_by("origin", "meaning").len(), ["origin", "meaning"]
    )
    own_first = col("nearness") * col("len") + 1e6 * (col("langvar") == source.id)
    definitions = best(defined, 1, own_first, "txt", *_SENSE).select(*_SENSE, gloss="txt")

    paraphrases = (
        scores.join(meanings.paraphrases, "node")
        .filter(col("paraphrase") != col("origin"))
        .group_by(*_SENSE, "txt")
        .agg(weight=(col("score") * col("share")).sum())
    )
    strongest = best(scores, _SYNONYMS, col("score"), "node", *_SENSE)
    others = strongest.join(graph.texts(strongest["node"]), "node").rename({"score": "weight"})
    listed = [
        best(words, _SYNONYMS, col("weight"), "txt", *_SENSE)
        .group_by(_SENSE, maintain_order=True)
        .agg(gloss=col("txt").str.join(", "))
        for words in (paraphrases, others)
    ]
    return pl.concat([definitions, *listed]).unique(_SENSE, keep="first", maintain_order=True)
