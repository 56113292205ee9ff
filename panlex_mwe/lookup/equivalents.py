"""Stand-ins for an expression that the lexicon lacks.

Chuva ácida is word for word acid rain, and 'be on the same page' is mostly 'on the same page'.
"""

import polars as pl
from polars import col

from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lookup.finder import Finder
from panlex_mwe.lookup.variants import AFFIX, INNER_CAPITAL, as_frame
from panlex_mwe.tables.frames import best

_GLOSSES = 3
# A shorter text has too little left without one word, and a longer one is a sentence.
_FEWEST_WORDS, _MOST_WORDS = 4, 7


def find_cores(finder: Finder, absent: pl.DataFrame) -> pl.DataFrame:
    """Return `term key node txt meanings`: the entry that is a text less its first or last word.

    Args:
        finder: The look-up.
        absent: `term form`, for the expressions that the lexicon lacks.
    """
    words = col("form").str.split(" ")
    long = absent.filter(words.list.len().is_between(_FEWEST_WORDS, _MOST_WORDS))
    cut = [words.list.slice(1), words.list.head(words.list.len() - 1)]
    cores = pl.concat(long.select("term", key=one.list.join(" ")) for one in cut)
    found = cores.join(as_frame(finder.find(cores["key"].to_list())), "key")
    # One dictionary may list any phrase; two entries make it an expression.
    found = found.filter(
        col("meanings") > 1, col("txt").str.count_matches(" ") >= _FEWEST_WORDS - 2
    )
    chosen = best(found, 1, col("meanings"), "txt", "term")
    return chosen.select("term", col("txt").alias("key"), "node", "txt", "meanings")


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
