"""A stand-in for an expression that the lexicon lacks: chuva ácida is word for word acid rain."""

import polars as pl
from polars import col

from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lookup.variants import AFFIX, INNER_CAPITAL
from panlex_mwe.tables.frames import best

_GLOSSES = 3


def find_equivalents(graph: Graph, pairs: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """Return `term node txt meanings main`: the hub's entries that translate a pair word for word.

    Args:
        graph: The lexicon.
        pairs: `term first second`, the two components of each missing expression.
        words: `key node`, the entries of the components.
    """
    hub, words = graph.hub, words.rename({"key": "form"})
    words = words.filter(col("form").is_in(pl.concat([pairs["first"], pairs["second"]]).implode()))
    glosses = words.select("form", origin="node").join(graph.direct(words["node"], [hub]), "origin")
    glosses = glosses.group_by("form", gloss=col("txt").str.to_lowercase()).agg(col("score").sum())
    glosses = best(glosses, _GLOSSES, col("score"), "gloss", "form")
    glosses = glosses.with_columns(gloss=graph.fold(glosses["gloss"]))
    both = pairs.join(glosses, left_on="first", right_on="form").join(
        glosses, left_on="second", right_on="form"
    )
    orders = [("gloss", "gloss_right"), ("gloss_right", "gloss")]
    tried = pl.concat(
        both.select(
            "term",
            form=pl.concat_str(order, separator=" "),
            merit=col("score") * col("score_right"),
        )
        for order in orders
    )
    found = graph.spellings(tried["form"], hub).filter(
        ~col("txt").str.contains(f"{AFFIX}|{INNER_CAPITAL}")
    )
    found = found.filter(col("spaced_alike") == col("spaced_alike").max().over("form"))
    # One dictionary may list any phrase; two entries make it an expression.
    attested = found.group_by("form").agg(entries=col("meanings").sum()).filter(col("entries") > 1)
    chosen = best(tried.join(attested, "form"), 1, col("merit") * col("entries"), "form", "term")
    rows = chosen.join(found, "form").sort("term", -col("meanings"), "txt")
    return rows.select("term", "node", "txt", "meanings", main=col("term").is_first_distinct())
