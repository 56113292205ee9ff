"""How well each translation of a text fits the sense that a hint points to.

The nearer a meaning's vector lies to the hint's, the more it counts in a translation's score.
"""

import logging
from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray
from polars import col

from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lexicon.vectors import WORD, Vectors, vectors_for
from panlex_mwe.lookup.finder import Finder
from panlex_mwe.senses.meanings import Described, describe, gather_meanings
from panlex_mwe.tables.frames import best

log = logging.getLogger(__name__)

# A meaning counts e times as much for each sixth that its fit is higher.
_STRENGTH = 6.0
# A meaning whose vector has this length, as from half a paraphrase, has its cosine halved.
_SCANT = 0.5
_HINT_TRANSLATIONS = 5
# The name of a part of speech says nothing of a sense, so it stands for words that are found beside
# that part of speech. A noun is whatever is least like a verb.
_NOUN = ["noun", "n"]
_PARTS_OF_SPEECH = dict.fromkeys(
    ["verb", "v", "vb", "vt", "vi", *_NOUN], "sb sth somebody something"
)
_PARTS_OF_SPEECH |= dict.fromkeys(["adjective", "adj"], "very")
_CHUNK = 50
_WEIGHTS = {"position": pl.Int64, "node": pl.Int32, "weight": pl.Float64}


def hint_weights(
    graph: Graph, finder: Finder, asked: pl.DataFrame, omit: Sequence[int], *, merge: bool
) -> Iterator[pl.DataFrame]:
    """Yield `position node weight`: what a hint multiplies the score of each translation by.

    Args:
        graph: The lexicon.
        finder: The look-up for the language of the texts and their hints.
        asked: `position origin entry hint`, for the texts that were found and have a hint.
        omit: The ids of the sources to leave out.
        merge: Whether spellings that differ only in marks count as one expression.
    """
    vectors = vectors_for(graph, "fine")
    words = _hint_words(graph, finder, vectors, asked)
    if len(unknown := asked.join(words, "position", "anti")):
        hints = unknown["hint"].unique(maintain_order=True).head(20)
        log.warning(
            "these hints have no known word, and no effect: %s", ", ".join(map(repr, hints))
        )
    yield pl.DataFrame(schema=_WEIGHTS)
    for chunk in asked.join(words, "position", "semi").sort("origin").iter_slices(_CHUNK):
        chunk = chunk.with_row_index("item")
        meanings = gather_meanings(
            graph, chunk["origin"].to_list(), finder.variety, omit, merge=merge
        )
        hinted = vectors.embed(words.join(chunk, "position"), "item", len(chunk))
        fits = _fits(describe(graph, meanings, chunk), chunk, hinted)
        quality = col("quality").clip(1)
        yield (
            meanings.members.join(
                fits.with_columns(factor=(_STRENGTH * col("fit")).exp()), ["origin", "meaning"]
            )
            .group_by("position", "node", "source_group")
            .agg(weighed=(quality * col("factor")).max().round(6), plain=quality.max())
            .group_by("position", "node")
            .agg(weight=(col("weighed").sum() / col("plain").sum()).round(4))
        )


def _hint_words(
    graph: Graph, finder: Finder, vectors: Vectors, asked: pl.DataFrame
) -> pl.DataFrame:
    """Return `position row weight`: the words of each hint, in the hub language."""
    texts = asked.select("position", txt="hint", share=1.0)
    if finder.variety != graph.hub:
        texts = _in_hub(graph, finder, asked)
    name = col("txt").str.to_lowercase().str.strip_chars(". ")
    texts = texts.with_columns(
        txt=name.replace(_PARTS_OF_SPEECH),
        share=col("share") * (1 - 2 * name.is_in(_NOUN).cast(int)),
    )
    own = asked.select("position", word=col("entry").str.to_lowercase())
    words = vectors.words(texts).join(own, ["position", "word"], "anti")
    return words.select("position", "row", weight=col("weight") * col("share"))


def _in_hub(graph: Graph, finder: Finder, asked: pl.DataFrame) -> pl.DataFrame:
    """Return `position txt share`: the best translations of each hint, and of each of its words."""
    pieces = pl.concat_list("hint", col("hint").str.extract_all(WORD)).list.unique()
    typed = asked.select("position", piece=pieces).explode("piece")
    found = finder.find(typed["piece"].to_list())
    typed = typed.with_columns(
        origin=col("piece").replace_strict(
            {t: e.node for t, e in found.items()}, default=None, return_dtype=pl.Int32
        )
    )
    back = graph.to_hub(typed["origin"].drop_nulls())
    back = best(back, _HINT_TRANSLATIONS, col("score"), "node", "origin")
    share = col("score") / col("score").sum().over("origin") / col("txt").str.count_matches(WORD)
    translated = typed.join(back.with_columns(share=share), "origin")
    # A word that the source language lacks may be in the hub language already.
    foreign = typed.join(back, "origin", "anti").filter(~col("piece").str.contains(" "))
    texts = [
        translated.select("position", "txt", "share"),
        foreign.select("position", txt="piece", share=1.0),
    ]
    return pl.concat(texts)


def _fits(described: Described, chunk: pl.DataFrame, hints: NDArray[np.float32]) -> pl.DataFrame:
    """Return `position origin meaning fit`: the cosine of each meaning with its text's hint."""
    pairs = chunk.join(described.meanings, "origin")
    meanings = described.vectors[pairs["number"].to_numpy()]
    fit = np.einsum("ij,ij->i", meanings, hints[pairs["item"].to_numpy()])
    fit /= np.linalg.norm(meanings, axis=1) + _SCANT
    return pairs.select("position", "origin", "meaning", fit=pl.Series(fit, dtype=pl.Float64))
