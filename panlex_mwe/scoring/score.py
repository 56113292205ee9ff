"""`score`: one row for each expression, by any method."""

from collections.abc import Iterable
from typing import Any

import polars as pl

from panlex_mwe.client import Lexicon
from panlex_mwe.errors import UsageError
from panlex_mwe.files import StrPath
from panlex_mwe.lexicon.translator import check_texts
from panlex_mwe.lookup.messages import report_unknown
from panlex_mwe.progress import Progress, silent
from panlex_mwe.scoring.chunks import cut_into_chunks, score_chunks
from panlex_mwe.scoring.method import Method
from panlex_mwe.scoring.methods.registry import resolve_method, takes_method_options
from panlex_mwe.scoring.rows import Job, one_row_per_part
from panlex_mwe.tables.frames import beside, word_columns
from panlex_mwe.translating import as_list

Input = str | Iterable[str] | pl.DataFrame

# In a longer list, the column `status` is enough to tell which expressions are unknown.
_FEW = 20


def as_frame(expressions: Input) -> pl.DataFrame:
    """Return a text, a list of texts or a frame as a frame with the column `mwe`."""
    if isinstance(expressions, pl.DataFrame):
        if "mwe" not in expressions.columns:
            raise UsageError("the frame needs a column called mwe")
        return expressions
    texts = as_list(expressions)
    check_texts([text for text in texts if text is not None])
    return pl.DataFrame({"mwe": texts}, {"mwe": pl.String})


def report_missing(lexicon: Lexicon, rows: pl.DataFrame, job: Job) -> None:
    """Log close spellings for the expressions in a few `rows` that have no entry and no score."""
    if len(rows) <= _FEW and job.method.traits.missing_status is None:
        lacking = pl.col("entry").is_null() & pl.col("score").is_null()
        unknown = rows.filter(lacking, pl.col("status") != "empty")["mwe"]
        report_unknown(lexicon.finder(job.source), unknown.unique(maintain_order=True).to_list())


@takes_method_options
def score(
    lexicon: Lexicon,
    expressions: Input,
    method: str | Method | None = None,
    *,
    source: str = "eng",
    weights: StrPath | None = None,
    features: bool = False,
    by_part: bool = False,
    encoding: str | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
    **options: Any,
) -> pl.DataFrame:
    """Score how literal each expression is, from 0 (idiomatic) to 1 (literal).

    Args:
        lexicon: The open database.
        expressions: A text, a list, or a frame with the column `mwe`. A frame's other columns
            are kept, and its columns `word_1`, `word_2` and so on override the split.
        method: The name of a method, or a `Method`. The default is `lexical`.
        source: The language of the expressions.
        weights: A file that `fit` wrote, which also decides the method.
        features: Whether to add a column `feature_NAME` for each feature.
        by_part: Whether to give `mwe position part score`, with one row for each component.
        encoding: The encoding of the corpus, if it is not UTF-8.
        scheduler: The address of a Dask scheduler to send the work to.
        progress: A function of a step's name, the units done and the total.
        **options: The options of the methods.

    Returns:
        One row for each expression, in the order given.
    """
    job = Job(resolve_method(method, weights, options, encoding), source, features, by_part)
    frame = as_frame(expressions)
    needed = frame.select("mwe", *word_columns(frame))
    chunks = cut_into_chunks(needed, job.method.traits.chunk_size)
    done: dict[int, pl.DataFrame] = {}
    for number, rows in score_chunks(lexicon, chunks, job, scheduler):
        done[number] = rows
        if len(chunks) > 1:
            progress("score", sum(map(len, done.values())), len(frame))
    ours, theirs = pl.concat(done[number] for number in chunks), frame.drop("mwe")
    report_missing(lexicon, ours, job)
    if not by_part:
        return beside(ours, theirs)
    repeats = ours["components"].list.len().fill_null(1)
    rows_of_parts = pl.int_range(len(ours), eager=True).repeat_by(repeats).explode()
    return beside(one_row_per_part(ours), theirs[rows_of_parts] if theirs.width else theirs)
