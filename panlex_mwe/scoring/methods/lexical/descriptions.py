"""What an expression means, in the words of its paraphrases and its definitions."""

import polars as pl
from polars import col

from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lexicon.vectors import WORD
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring.methods.lexical.components import Components, is_form_of
from panlex_mwe.scoring.methods.lexical.evidence import PARAPHRASES, Evidence
from panlex_mwe.tables.frames import best

_NOT_WORD = r"[^\p{L}\p{M}\p{N}]+"
_DEFINITIONS = 5
# An expression's own definition starts with the votes of one translation, and they count threefold.
_OWN_VOTES, _OWN_FACTOR = 5, 3


def paraphrases_of(
    expressions: Expressions, evidence: Evidence, components: Components
) -> pl.DataFrame:
    """Return `item paraphrase weight calque`: each item's round trips that do not repeat it.

    A calque has a form of every content word.
    """
    items = expressions.items.join(expressions.known, "item", "semi")
    rows = items.select("item", "term", "form").join(evidence.round_trips, "term")
    ours, theirs = (col(name).str.replace_all(_NOT_WORD, "") for name in ("form", "paraphrase"))
    respelled = (theirs == ours) | (theirs == ours + "s") | (theirs == ours + "es")
    extended = (" " + col("paraphrase") + " ").str.contains(" " + col("form") + " ", literal=True)
    rows = rows.filter(~respelled, ~extended).select("item", "paraphrase", "weight")
    rows = best(rows, PARAPHRASES, col("weight"), "paraphrase", "item").with_row_index("row")

    content = components.content.select("item", "position")
    used = (
        rows.select("row", "item", word=col("paraphrase").str.extract_all(WORD))
        .explode("word")
        .join(components.heads.join(content, ["item", "position"]), "item")
        .filter(is_form_of(col("word"), col("head")))
        .group_by("row")
        .agg(used=col("position").n_unique())
    )
    marked = rows.join(used, "row", "left").join(content.group_by("item").len(), "item", "left")
    return marked.select(
        "item", "paraphrase", "weight", calque=(col("used") == col("len")).fill_null(False)
    )


def definitions_of(graph: Graph, expressions: Expressions, evidence: Evidence) -> pl.DataFrame:
    """Return `item definition weight own`: definitions in the hub language, heaviest first.

    They are those of the expression's `own` meanings, and of its best translations' meanings. Each
    translation shares one vote among its definitions, so the sense that they agree on comes first.
    """
    known = expressions.known
    entries = known.join(expressions.terms, "term").select("item", "node", score=0.0, own=True)
    pivots = known.join(evidence.pivots, "term").select(
        "item", "node", col("score").cast(pl.Float64), own=False
    )
    voters = pl.concat([entries, pivots])
    found = graph.frame(
        "definitions",
        origins=voters["node"].unique().to_list(),
        langvars=[graph.hub.id],
        merge=False,
    )
    found = (
        found.select(node="origin", definition="txt")
        .unique()
        .with_columns(count=pl.len().over("node"))
    )
    rows = (
        voters.join(found, "node")
        .group_by("item", "definition")
        .agg(col("own").any(), votes=(col("score") / col("count")).sum())
    )
    weight = pl.when("own").then((col("votes") + _OWN_VOTES) * _OWN_FACTOR).otherwise("votes")
    rows = rows.select("item", "definition", weight.alias("weight"), "own")
    return best(rows, _DEFINITIONS, col("weight"), "definition", "item")
