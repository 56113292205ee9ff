"""What the lexicon says about each meaning of some texts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray
from polars import col

from panlex_mwe.database.languages import Variety
from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lexicon.vectors import as_sparse, vectors_for
from panlex_mwe.tables.frames import best

# A member's rarer translations into the hub add little but time.
_PARAPHRASES = 20


@dataclass(frozen=True)
class Meanings:
    """The meanings of some expressions, which are called the origins.

    Attributes:
        members: `origin meaning node langvar source_group quality`: each meaning's other
            expressions.
        paraphrases: `node paraphrase txt share`: each member's translations into the hub language,
            with their shares. A member in that language is its own paraphrase.
        definitions: `origin meaning langvar txt`, in the origins' language or the hub.
    """

    members: pl.DataFrame
    paraphrases: pl.DataFrame
    definitions: pl.DataFrame


def gather_meanings(
    graph: Graph, origins: Sequence[int], source: Variety, omit: Sequence[int], *, merge: bool
) -> Meanings:
    """Fetch the meanings of some expressions.

    Args:
        graph: The lexicon.
        origins: The nodes of the expressions.
        source: Their language.
        omit: The ids of the sources to leave out.
        merge: Whether spellings that differ only in marks count as one expression.
    """
    asked = {"origins": sorted(set(origins)), "merge": merge}
    members = graph.frame("members", omit=list(omit), both_sides=bool(omit), **asked)
    members = members.unique().sort(pl.all())
    in_hub = col("langvar") == graph.hub.id
    back = graph.to_hub(members.filter(~in_hub)["node"])
    back = back.select(node="origin", paraphrase="node", txt="txt", share="share")
    own = graph.texts(members.filter(in_hub)["node"])
    paraphrases = [
        best(back, _PARAPHRASES, col("share"), "paraphrase", "node"),
        own.select("node", paraphrase="node", txt="txt", share=1.0),
    ]
    definitions = graph.frame("definitions", langvars=[source.id, graph.hub.id], **asked)
    return Meanings(
        members,
        pl.concat(paraphrases),
        definitions.join(members, ["origin", "meaning"], "semi").sort(pl.all()),
    )


@dataclass(frozen=True)
class Described:
    """A vector for each meaning.

    Attributes:
        meanings: `number origin meaning`, in order. `number` is the row of `vectors`.
        vectors: The rows, which are longer the more there is to describe a meaning.
    """

    meanings: pl.DataFrame
    vectors: NDArray[np.float32]


def describe(graph: Graph, meanings: Meanings, entries: pl.DataFrame) -> Described:
    """Sum the word vectors of each meaning's definitions and of its members' paraphrases.

    Args:
        graph: The lexicon.
        meanings: The meanings.
        entries: `origin entry`: the text of each origin.
    """
    vectors, key = vectors_for(graph, "fine"), ["origin", "meaning"]
    numbered = meanings.members.group_by(key, maintain_order=True).len().with_row_index("number")
    paraphrases = meanings.members.join(meanings.paraphrases, "node").select(*key, "txt", "share")
    # A definition counts for more where it has many members to outweigh.
    definitions = meanings.definitions.filter(langvar=graph.hub.id).join(numbered, key)
    described = pl.concat([paraphrases, definitions.select(*key, "txt", share=col("len").sqrt())])
    texts = described.select("origin", "txt").unique().sort(pl.all()).with_row_index("text")
    # Every paraphrase leads back to the text itself, which therefore tells no senses apart.
    own = entries.select("origin", word=col("entry").str.to_lowercase())
    words = vectors.words(texts).join(own, ["origin", "word"], "anti")
    cells = (
        described.join(texts, ["origin", "txt"])
        .join(words.group_by("text").agg(col("weight").max()), "text")
        .join(numbered, key)
        .select("number", "text", weight=col("share") * col("weight"))
    )
    shares = as_sparse(cells, len(numbered), len(texts))
    return Described(numbered.drop("len"), shares @ vectors.embed(words, "text", len(texts)))
