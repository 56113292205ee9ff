"""What the whole lexicon says about each word of a language, computed once and then cached."""

import io
from typing import NamedTuple

import numpy as np
import polars as pl
from polars import col

from panlex_mwe.database.languages import Variety
from panlex_mwe.lexicon.cache import Arrays, cached_arrays, code_digest
from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lookup.splitting.cuts import candidate_cuts, long_enough, pieces, search_key
from panlex_mwe.lookup.splitting.joining import Joining, joining

# A cut counts towards a piece's productivity if the other part is attested this well.
ESTABLISHED = 0.7
_CHUNK = 50_000


class Vocabulary(NamedTuple):
    """The statistics of one language.

    Attributes:
        words: A row for each search key: its best spelling `word` and that one's `node`, its
            `meanings` and `sources`, its `rank` from 0 to 1 by these, the share `lower_case` of its
            meanings, its meanings `as_prefix` and `as_suffix`, and how many phrases it `opens`
            and `closes`.
        spaced: `front back spaced`: the phrases of two words, and the number of their sources.
        fronts: `front words compounds twins`: how many words begin with a piece, how many of those
            go on with an established word, and how many are also written as a phrase.
        backs: The same for the pieces that words end with.
    """

    words: pl.DataFrame
    spaced: pl.DataFrame
    fronts: pl.DataFrame
    backs: pl.DataFrame


def vocabulary(graph: Graph, variety: Variety) -> Vocabulary:
    """Return the statistics of `variety` in the lexicon `graph`."""

    def build() -> Arrays:
        frames = _measure(graph, variety)._asdict()
        return {name: _to_bytes(frame) for name, frame in frames.items()}

    sources = [f"lookup/splitting/{name}.py" for name in ("vocabulary", "cuts", "joining")]
    code = code_digest("steps/split_vocabulary.sql", "data/splitting.toml", *sources)
    stored = cached_arrays(f"splitting-{variety.uid}-{graph.fingerprint}", code, build)
    return Vocabulary(**{name: pl.read_ipc(array.tobytes()) for name, array in stored.items()})


def _to_bytes(frame: pl.DataFrame) -> "np.typing.NDArray[np.uint8]":
    buffer = io.BytesIO()
    frame.write_ipc(buffer, compression="lz4")
    return np.frombuffer(buffer.getvalue(), np.uint8)


def _measure(graph: Graph, variety: Variety) -> Vocabulary:
    langvars = [tried.id for tried in graph.varieties.with_fallback(variety)]
    entries = graph.frame("split_vocabulary", langvars=langvars)
    entries = entries.with_columns(key=search_key(col("word")))
    halves = col("key").str.split_exact(" ", 1).struct.rename_fields(["front", "back"])
    phrases = entries.filter(kind="phrase").select(halves.struct.unnest(), "sources").drop_nulls()
    spaced = phrases.group_by("front", "back").agg(spaced=col("sources").max())
    words = _words(entries, spaced)
    return Vocabulary(words, spaced, *_productivity(words, spaced, joining(variety)))


def _words(entries: pl.DataFrame, spaced: pl.DataFrame) -> pl.DataFrame:
    meanings = col("meanings")
    words = (
        entries.filter(kind="word")
        .sort("meanings", "node", descending=True)
        .group_by("key")
        .agg(
            col("word", "node").first(),
            meanings.sum(),
            col("sources").max(),
            lower_case=(meanings * col("lower_case")).sum() / meanings.sum(),
        )
    )
    counts = [
        entries.filter(kind="prefix").group_by("key").agg(as_prefix=meanings.sum()),
        entries.filter(kind="suffix").group_by("key").agg(as_suffix=meanings.sum()),
        spaced.group_by(key="front").len("opens"),
        spaced.group_by(key="back").len("closes"),
    ]
    for count in counts:
        words = words.join(count, "key", "left")
    return words.fill_null(0).with_columns(rank=(meanings * col("sources")).rank("max") / pl.len())


def _productivity(
    words: pl.DataFrame, spaced: pl.DataFrame, rules: Joining
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Count, for each front piece and each back piece, the words in which it occurs."""
    keys = words["key"]
    chunks = [keys.slice(start, _CHUNK) for start in range(0, max(len(keys), 1), _CHUNK)]
    cuts = pl.concat(candidate_cuts(chunk, words, rules, None) for chunk in chunks)
    established = words.filter(col("rank") >= ESTABLISHED, long_enough(col("key"), 3))["key"]
    twins = spaced.filter((col("front") + col("back")).is_in(keys.implode()))

    def count(piece: str, other: str) -> pl.DataFrame:
        seen = cuts.select(piece).unique()
        occurrences = pl.concat(pieces(chunk).select(piece).join(seen, piece) for chunk in chunks)
        compounds = cuts.filter(col(other).is_in(established.implode())).unique(["form", piece])
        return (
            occurrences.group_by(piece)
            .len("words")
            .join(compounds.group_by(piece).len("compounds"), piece, "left")
            .join(twins.group_by(piece).len("twins"), piece, "left")
            .fill_null(0)
        )

    return count("front", "last"), count("back", "first")
