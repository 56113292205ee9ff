"""What the lexicon says about each term: its translations, and its round trips."""

from dataclasses import dataclass

import polars as pl
from polars import col

from panlex_mwe.database.languages import Variety
from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring.methods.measures import common_substring
from panlex_mwe.tables.frames import best

PIVOTS = 40
PARAPHRASES = 30
PART_TRANSLATIONS = 5
# A direct translation into the hub language counts this much beside a pivot of the same score.
DIRECT = 0.5
# A component of another language is described mainly by its direct translations.
COMPONENT_DIRECT = 3.5
# A match of less than three quarters of a component's translation is taken for chance.
_LEAST_SIMILARITY = 0.5


@dataclass(frozen=True)
class Evidence:
    """What the lexicon says about some terms.

    Attributes:
        translations: `term node langvar score meanings txt worded`. One is not `worded` if it
            is in a list of codes, whose spelling says nothing of how a language words a thing.
        pivots: The best of them, which lead back to the hub language.
        round_trips: `term paraphrase weight`: expressions of the hub language, folded.
    """

    translations: pl.DataFrame
    pivots: pl.DataFrame
    round_trips: pl.DataFrame


def _varieties_of(graph: Graph, code: str) -> list[int]:
    return [variety.id for variety in graph.varieties.all if variety.uid[:3] == code]


def gather(
    graph: Graph, expressions: Expressions, terms: pl.Series, languages: list[Variety]
) -> Evidence:
    """Translate `terms` into `languages`, and their best translations back into the hub."""
    hub = graph.hub
    spellings = expressions.terms.filter(col("term").is_in(terms.implode()))
    spellings = spellings.select("term", origin="node")
    translations = (
        spellings.join(graph.direct(spellings["origin"], list({*languages, hub})), "origin")
        .join(spellings, left_on=["term", "node"], right_on=["term", "origin"], how="anti")
        .group_by("term", "node")
        .agg(col("score").max().clip(1), col("langvar", "meanings", "txt").first())
        .with_columns(worded=~col("langvar").is_in(_varieties_of(graph, "art")))
    )
    # A pivot with many meanings leads anywhere, so it ranks lower, and each pivot shares one
    # vote among all that it leads to.
    pivots = best(translations, PIVOTS, col("score") / col("meanings") ** 0.25, "node", "term")
    back = graph.to_hub(pivots["node"]).select("txt", node="origin", share="share")
    back = best(back, PARAPHRASES, col("share"), "txt", "node")
    back = back.with_columns(paraphrase=graph.fold(back["txt"]))
    trips = pivots.select("term", "node", "score").join(back.drop("txt"), "node")
    direct = translations.filter(col("langvar") == hub.id)
    is_part = col("term").is_in(expressions.components["term"].unique().implode())
    factor = (
        pl.when(is_part & (expressions.variety != hub)).then(COMPONENT_DIRECT).otherwise(DIRECT)
    )
    paths = [
        trips.select("term", "paraphrase", weight=col("score") * col("share")),
        direct.select("term", paraphrase=graph.fold(direct["txt"]), weight=col("score") * factor),
    ]
    round_trips = pl.concat(paths).group_by("term", "paraphrase").agg(col("weight").sum())
    # A few more than are used, since the expression itself comes back and is then set aside.
    return Evidence(
        translations,
        pivots,
        best(round_trips, PARAPHRASES + 5, col("weight"), "paraphrase", "term"),
    )


def string_matches(
    graph: Graph, expressions: Expressions, evidence: Evidence, components: pl.DataFrame
) -> pl.DataFrame:
    """Pair each translation of an expression with the closest translation of each component.

    Only a component's best few translations are tried: with hundreds, one always matches. The
    varieties of the expression's own language would match too, so they are left out.
    """
    own = _varieties_of(graph, expressions.variety.uid[:3])
    foreign = evidence.translations.filter("worded", ~col("langvar").is_in(own))
    components = components.join(expressions.known.rename({"term": "whole"}), "item")
    wholes = foreign.join(components, left_on="term", right_on="whole", how="semi")
    wholes = best(wholes, PIVOTS, col("score") / col("meanings") ** 0.25, "node", "term")
    wholes = wholes.select(
        "langvar", "score", whole="term", translation="txt", text=graph.comparable(wholes["txt"])
    )
    needed = components.join(wholes.select("whole", "langvar").unique(), "whole")
    parts = foreign.join(needed, ["term", "langvar"], "semi")
    commonest = col("score") + col("meanings").clip(upper_bound=999) / 1000
    parts = best(parts, PART_TRANSLATIONS, commonest, "node", "term", "langvar")
    parts = parts.select(
        "term", "langvar", part_translation="txt", part=graph.comparable(parts["txt"])
    )
    pairs = (
        components.select("item", "position", "whole", "term")
        .join(wholes, "whole")
        .with_row_index("cell")
        .join(parts, ["term", "langvar"])
    )
    shared, length = col("shared"), col("part").str.len_chars()
    # Three letters are the least that is no accident, or one character of a syllabic script.
    telling = (
        (shared >= 3)
        | (col("part").str.len_bytes() > 2.5 * length)
        | (shared == length) & (length == 2)
    )
    pairs = pairs.with_columns(shared=common_substring(pairs["text"], pairs["part"]))
    similarity = (2 * shared / length.clip(1) - 1).clip(0, 1)
    pairs = pairs.with_columns(
        similarity=similarity * (telling & (similarity >= _LEAST_SIMILARITY))
    )
    return best(pairs, 1, col("similarity") + shared / 1e6, "part_translation", "cell").drop(
        "cell", "shared", "part"
    )
