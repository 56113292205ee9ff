"""`score`: one row for each expression, by any method."""

import importlib
from collections.abc import Iterable
from typing import Any

import polars as pl
from polars import col

from panlex_mwe.client import Lexicon, as_list
from panlex_mwe.errors import UsageError
from panlex_mwe.lexicon.translator import check_texts
from panlex_mwe.lookup.expressions import Expressions, analyse
from panlex_mwe.progress import Progress, silent
from panlex_mwe.scoring.settings import Scores, Settings
from panlex_mwe.tables.frames import beside, word_columns

# Expressions scored at once. Larger chunks share more components, and take more memory.
_CHUNK = {"lexical": 40_000, "semantic": 5_000, "paper": 10_000, "corpus": 1 << 40}

Input = str | Iterable[str] | pl.DataFrame


def chunk_size(settings: Settings) -> int:
    return _CHUNK[settings.method]


def run_method(
    lexicon: Lexicon, frame: pl.DataFrame, settings: Settings
) -> tuple[Expressions, Scores]:
    variety = lexicon.varieties.one(settings.source)
    loosely = settings.method in ("lexical", "semantic")
    expressions = analyse(lexicon.graph, frame, variety, loosely=loosely)
    method = importlib.import_module(f"panlex_mwe.scoring.{settings.method}")
    return expressions, method.predict(lexicon.graph, expressions, settings)


def tabulate(expressions: Expressions, scores: Scores, settings: Settings) -> pl.DataFrame:
    """Our columns but `mwe`, for each item in order."""
    shown = col("score").round(3).cast(pl.Decimal(4, 3)).cast(pl.String).fill_null("?")
    parts = scores.parts.group_by("item").agg(part_scores=shown.sort_by("position").str.join(" "))
    components = expressions.components.join(expressions.terms, "term", "semi")
    rows = (
        expressions.items.join(scores.whole, "item", "left")
        .join(parts.join(scores.parts.drop_nulls(), "item", "semi"), "item", "left")
        .sort("item")
    )
    scored = col("score").is_not_null()
    status = (
        pl.when(scored).then(pl.lit("ok"))
        .when(col("form") == "").then(pl.lit("empty"))
        .when(col("words").list.len() < 2).then(pl.lit("single_word"))
        .when(pl.lit(settings.method == "corpus")).then(pl.lit("not_in_corpus"))
        .when(~col("item").is_in(expressions.known["item"].implode())).then(pl.lit("not_in_lexicon"))
        .when(~col("item").is_in(components["item"].implode())).then(pl.lit("unknown_parts"))
        .otherwise(pl.lit("no_evidence"))
    )  # fmt: skip
    words = col("words").list.eval(pl.element().str.replace_all(" ", "_")).list.join(" ")
    return rows.select(
        score=col("score").round(4),
        confidence=col("confidence").round(3),
        status=status,
        languages=col("languages").fill_null(0),
        parts=pl.when(col("form") != "").then(words),
        part_scores=pl.when(scored).then("part_scores"),
    )


def as_frame(expressions: Input) -> pl.DataFrame:
    if isinstance(expressions, pl.DataFrame):
        if "mwe" not in expressions.columns:
            raise UsageError("the frame needs a column called mwe")
        return expressions
    texts = as_list(expressions)
    check_texts([text for text in texts if text is not None])
    return pl.DataFrame({"mwe": texts}, {"mwe": pl.String})


def score_chunk(lexicon: Lexicon, frame: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """Our columns for one chunk. This is all that a cluster's worker runs."""
    ours = tabulate(*run_method(lexicon, frame, settings), settings)
    return frame.select("mwe").hstack(ours)


def score(
    lexicon: Lexicon,
    expressions: Input,
    method: str = "lexical",
    *,
    scheduler: str | None = None,
    progress: Progress = silent,
    **options: Any,
) -> pl.DataFrame:
    """How literal each expression is, from 0 (idiomatic) to 1 (literal), in the order given.

    `expressions` is a list, or a frame with the column `mwe`, whose other columns are kept.
    Options: `source`, `languages`, `measure`, `combine`, `alpha`, `pivot`, `corpus`, `model`.
    """
    from panlex_mwe.scoring.chunks import score_chunks

    settings, frame = Settings(method, **options), as_frame(expressions)
    needed = frame.select("mwe", *word_columns(frame))
    chunks = dict(enumerate(needed.iter_slices(chunk_size(settings)))) or {0: needed}
    done: dict[int, pl.DataFrame] = {}
    for number, rows in score_chunks(lexicon, chunks, settings, scheduler):
        done[number] = rows
        if len(chunks) > 1:
            progress("score", sum(map(len, done.values())), len(frame))
    return beside(pl.concat(done[number] for number in chunks), frame.drop("mwe"))
