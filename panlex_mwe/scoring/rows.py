"""From a method's arrays to the rows that users get."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from polars import col

from panlex_mwe.client import Lexicon
from panlex_mwe.lookup.expressions import Expressions, analyse
from panlex_mwe.scoring.arrays import Features, Floats, Scores, widened
from panlex_mwe.scoring.method import Method, compute_features, predict_scores
from panlex_mwe.scoring.verdicts import verdict


@dataclass(frozen=True)
class Job:
    """What to compute for each chunk of a list.

    Attributes:
        method: How to score.
        source: The language of the expressions.
        features: Whether to add a column for each feature.
        by_part: Whether the rows will be cut into one for each component.
    """

    method: Method
    source: str
    features: bool = False
    by_part: bool = False


@dataclass(frozen=True)
class Outcome:
    """All that a method made of a list of expressions."""

    expressions: Expressions
    features: Features
    scores: Scores


def look_up_for(method: Method, lexicon: Lexicon, frame: pl.DataFrame, source: str) -> Expressions:
    """Look the expressions of `frame` up as `method` needs them, for scoring or evaluation."""
    finder = lexicon.finder(source)
    return analyse(lexicon.graph, finder, frame, equivalents=method.traits.equivalents)


def run(lexicon: Lexicon, frame: pl.DataFrame, job: Job, *, explaining: bool = False) -> Outcome:
    """Look up, measure and score the expressions of `frame`."""
    expressions = look_up_for(job.method, lexicon, frame, job.source)
    expressions = replace(expressions, explaining=explaining)
    features = compute_features(job.method, lexicon, expressions)
    return Outcome(expressions, features, predict_scores(job.method, features))


def score_chunk(lexicon: Lexicon, frame: pl.DataFrame, job: Job) -> pl.DataFrame:
    """Return our columns for each row of `frame`. This is all that a cluster's worker runs.

    For a job by part, each row also has the list `components`, which `one_row_per_part` unpacks.
    """
    outcome = run(lexicon, frame, job)
    rows = frame.select("mwe").hstack(summary_rows(outcome, job.method))
    if job.by_part:
        parts = part_rows(outcome, features=job.features)
        lists = parts.group_by("item").agg(components=pl.struct(pl.exclude("item")))
        items = outcome.expressions.items.select("item")
        return rows.hstack(items.join(lists, "item", "left", maintain_order="left").drop("item"))
    shown = outcome.features.whole if job.features else {}
    return rows.with_columns(_numbers(f"feature_{name}", shown[name], 4) for name in shown)


def one_row_per_part(rows: pl.DataFrame) -> pl.DataFrame:
    """Unpack `score_chunk`'s rows. An expression with no components keeps one empty row."""
    return rows.select("mwe", "components").explode("components").unnest("components")


def part_rows(outcome: Outcome, *, features: bool = False) -> pl.DataFrame:
    """Return `item position part score`, with positions from 1, and perhaps the features."""
    expressions, scores = outcome.expressions, outcome.scores
    components = expressions.components
    cells = components["item"].to_numpy(), components["position"].to_numpy()

    def at_cells(grid: Floats) -> Floats:
        values: Floats = widened(grid, expressions.width)[cells]
        return values

    parts = np.empty((len(expressions), 0)) if scores.parts is None else scores.parts
    shown = outcome.features.parts if features else {}
    return components.select("item", position=col("position") + 1, part="word").with_columns(
        _numbers("score", np.where(scores.scored[cells[0]], at_cells(parts), np.nan), 3),
        *(_numbers(f"feature_{name}", at_cells(grid), 4) for name, grid in shown.items()),
    )


def summary_rows(outcome: Outcome, method: Method) -> pl.DataFrame:
    """Return the columns of `score` other than `mwe`, for each expression in order."""
    expressions, scores = outcome.expressions, outcome.scores
    shown = col("score").cast(pl.Decimal(4, 3)).cast(pl.String).fill_null("?")
    parts = part_rows(outcome).filter(col("score").is_not_null().any().over("item"))
    parts = parts.group_by("item").agg(part_scores=shown.str.join(" "))

    def if_scored(values: ArrayLike | None) -> Floats:
        return np.where(scores.scored, np.nan if values is None else values, np.nan)

    words = col("words").list.eval(pl.element().str.replace_all(" ", "_")).list.join(" ")
    return (
        expressions.items.join(parts, "item", "left", maintain_order="left")
        .select(
            _numbers("score", if_scored(scores.whole), 4),
            _numbers("confidence", if_scored(scores.confidence), 3),
            status=_status(outcome, method),
            languages=_numbers("", if_scored(scores.languages), 0).fill_null(0).cast(pl.Int32),
            parts=pl.when(col("form") != "").then(words),
            part_scores="part_scores",
            entry="entry",
        )
        .with_columns(verdict=verdict(col("score"), col("confidence")))
    )


def _status(outcome: Outcome, method: Method) -> pl.Expr:
    expressions = outcome.expressions
    known = col("item").is_in(expressions.known["item"].implode())
    components = expressions.components.join(expressions.terms, "term", "semi")
    lacking = (
        pl.when(~known).then(pl.lit("not_in_lexicon"))
        .when(~col("item").is_in(components["item"].implode())).then(pl.lit("unknown_parts"))
        .otherwise(pl.lit("no_evidence"))
    )  # fmt: skip
    equivalent = col("term").is_in(expressions.terms.filter("equivalent")["term"].implode())
    scored, estimated = outcome.scores.scored, outcome.scores.estimated
    estimated = scored & (False if estimated is None else estimated)
    return (
        pl.when(pl.Series(estimated)).then(pl.lit("estimate"))
        .when(pl.Series(scored) & equivalent).then(pl.lit("equivalent"))
        .when(pl.Series(scored)).then(pl.lit("ok"))
        .when(col("form") == "").then(pl.lit("empty"))
        .when(col("words").list.len() < 2).then(pl.lit("single_word"))
        .otherwise(pl.coalesce(pl.lit(method.traits.missing_status, pl.String), lacking))
    )  # fmt: skip


def _numbers(name: str, values: Floats, decimals: int) -> pl.Series:
    return pl.Series(name, values, pl.Float64).round(decimals).fill_nan(None)
