"""A stand-in for an expression that the lexicon lacks: chuva ácida is word for word acid rain."""

import polars as pl
from polars import col

from panlex_mwe.database.languages import Variety
from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lookup.spelling import INNER_CAPITAL, find
from panlex_mwe.tables.frames import best

_GLOSSES = 3


def find_equivalents(
    graph: Graph, pairs: pl.DataFrame, words: pl.DataFrame, hub: Variety
) -> pl.DataFrame:
    """`key node txt meanings`: the hub language's entry that translates each pair word for word.

    `pairs` has `key first second`, and `words` has `form node`.
    """
    words = words.filter(col("form").is_in(pl.concat([pairs["first"], pairs["second"]]).implode()))
    glosses = words.select("form", origin="node").join(graph.direct(words["node"], [hub]), "origin")
    glosses = glosses.group_by("form", gloss=col("txt").str.to_lowercase()).agg(col("score").sum())
    glosses = best(glosses, _GLOSSES, col("score"), "gloss", "form")
    both = pairs.join(glosses, left_on="first", right_on="form").join(
        glosses, left_on="second", right_on="form"
    )
    orders = [("gloss", "gloss_right"), ("gloss_right", "gloss")]
    tried = pl.concat(
        both.select(
            "key", form=pl.concat_str(order, separator=" "), merit=col("score") * col("score_right")
        )
        for order in orders
    )
    found = find(graph, tried["form"], hub).filter(~col("txt").str.contains(INNER_CAPITAL))
    # One dictionary may list any phrase; two entries make it an expression.
    attested = found.group_by("form").agg(entries=col("meanings").sum()).filter(col("entries") > 1)
    chosen = best(tried.join(attested, "form"), 1, col("merit") * col("entries"), "form", "key")
    return chosen.join(found, "form").select("key", "node", "txt", "meanings")
