"""`explain`: a score, with the evidence that made it."""

import itertools
import unicodedata
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Any

import numpy as np
import polars as pl
from polars import col

from panlex_mwe.client import Lexicon
from panlex_mwe.errors import UsageError
from panlex_mwe.files import StrPath
from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring.method import Method
from panlex_mwe.scoring.methods.registry import resolve_method, takes_method_options
from panlex_mwe.scoring.rows import Job, Outcome, part_rows, run, summary_rows
from panlex_mwe.scoring.score import Input, as_frame, report_missing

_MATCH = {
    "language": pl.String, "name": pl.String, "translation": pl.String, "distance": pl.Int32,
    "via": pl.String, "position": pl.Int64, "part": pl.String, "part_translation": pl.String,
    "similarity": pl.Float64, "start": pl.Int64, "end": pl.Int64,
}  # fmt: skip


@dataclass(frozen=True)
class Translation:
    """One translation, cut into stretches: each with the component that it matches, or 0."""

    name: str
    via: str | None
    stretches: list[tuple[str, int]]
    similarities: dict[int, float]


@dataclass(frozen=True)
class Explanation:
    """One expression's score, and what it rests on.

    Attributes:
        summary: The one row that `score` gives.
        parts: `position part score`, for each component.
        matches: Each translation against each component. `translation[start:end]` is the stretch
            that they share.
        paraphrases: `paraphrase weight calque`, heaviest first. The weights sum to 1.
        features: `feature value effect`. The first row is the baseline, and the effects sum to
            the score. They are empty for a method whose score is not a sum.
        entry: The lexicon's expression that was used, if any.
        definitions: `definition weight own`, heaviest first. One that is not the expression's `own`
            is a translation's. The weights sum to 1.
    """

    summary: pl.DataFrame
    parts: pl.DataFrame
    matches: pl.DataFrame
    paraphrases: pl.DataFrame
    features: pl.DataFrame
    entry: str | None = None
    definitions: pl.DataFrame = field(default_factory=pl.DataFrame)

    def translations(self) -> list[Translation]:
        """Return `matches` with one object for each translation."""
        found = []
        for (name, text, via), rows in self.matches.group_by(
            "name", "translation", "via", maintain_order=True
        ):
            owners = [0] * len(text)
            for position, start, end in (
                rows.drop_nulls("start")
                .sort("similarity", "position")[["position", "start", "end"]]
                .iter_rows()
            ):
                owners[start:end] = [position] * (end - start)
            runs = itertools.groupby(zip(text, owners, strict=True), key=lambda pair: pair[1])
            stretches = [("".join(letter for letter, _ in run), owner) for owner, run in runs]
            found.append(
                Translation(
                    name, via, stretches, dict(rows[["position", "similarity"]].iter_rows())
                )
            )
        return found

    def to_frame(self) -> pl.DataFrame:
        """Return all the frames as one table, in which the column `kind` tells them apart."""
        sections = {
            "score": self.summary.drop("mwe"),
            "part": self.parts,
            "paraphrase": self.paraphrases,
            "match": self.matches,
            "feature": self.features,
            "definition": self.definitions,
        }
        mwe = pl.lit(self.summary["mwe"][0], pl.String).alias("mwe")
        return pl.concat(
            [
                rows.select(mwe, pl.lit(kind).alias("kind"), pl.all())
                for kind, rows in sections.items()
                if len(rows)
            ],
            how="diagonal_relaxed",
        )


@takes_method_options
def explain(
    lexicon: Lexicon,
    expression: Input,
    method: str | Method | None = None,
    *,
    source: str = "eng",
    weights: StrPath | None = None,
    encoding: str | None = None,
    **options: Any,
) -> Explanation:
    """Show why one expression scores as it does.

    Args:
        lexicon: The open database.
        expression: A text, or a frame of one row as `score` takes it.
        method: The name of a method, or a `Method`. The default is `lexical`.
        source: The language of the expression.
        weights: A file that `fit` wrote, which also decides the method.
        encoding: The encoding of the corpus, if it is not UTF-8.
        **options: The options of the methods.
    """
    frame = as_frame(expression)
    if len(frame) != 1:
        raise UsageError(f"explain takes one expression, not {len(frame)}")
    job = Job(resolve_method(method, weights, options, encoding), source)
    outcome = run(lexicon, frame, job, explaining=True)
    expressions = outcome.expressions
    summary = frame.select("mwe").hstack(summary_rows(outcome, job.method))
    report_missing(lexicon, summary, job)
    return Explanation(
        summary,
        part_rows(outcome).drop("item"),
        _matches(lexicon, expressions, outcome.features.matches),
        _as_shares(outcome.features.paraphrases, "paraphrase", "calque"),
        _features(outcome),
        summary["entry"][0],
        _as_shares(outcome.features.definitions, "definition", "own"),
    )


def _features(outcome: Outcome) -> pl.DataFrame:
    scores = outcome.scores
    rows = [
        (name, values[0], scores.effects[name][0] if name in scores.effects else None)
        for name, values in outcome.features.whole.items()
        # An effect that is NaN marks a feature which this expression's model does not use.
        if name not in scores.effects or not np.isnan(scores.effects[name][0])
    ]
    if scores.baseline is not None:
        rows.insert(0, ("baseline", None, scores.baseline[0]))
    schema = {"feature": pl.String, "value": pl.Float64, "effect": pl.Float64}
    features = pl.DataFrame(rows if scores.scored[0] else [], schema, orient="row")
    return features.with_columns(col(pl.Float64).round(4).fill_nan(None))


def _as_shares(found: pl.DataFrame | None, text: str, mark: str) -> pl.DataFrame:
    """Return the columns `text`, `weight` and `mark`, with weights that sum to 1."""
    if found is None:
        return pl.DataFrame(schema={text: pl.String, "weight": pl.Float64, mark: pl.Boolean})
    shares = found.drop("item").with_columns((col("weight") / col("weight").sum()).round(4))
    return shares.sort(-col("weight"), text)


def _matches(
    lexicon: Lexicon, expressions: Expressions, found: pl.DataFrame | None
) -> pl.DataFrame:
    if found is None or found.is_empty():
        return pl.DataFrame(schema=_MATCH)
    varieties = pl.DataFrame(
        [variety[:4] for variety in lexicon.varieties.all],
        ["langvar", "language", "name", "size"],
        orient="row",
    )
    varieties = varieties.with_columns(col("name").str.replace(r" \(.*", ""))
    rows = found.join(varieties.cast({"langvar": pl.Int32}), "langvar")
    rows = rows.join(
        expressions.components.select("item", "position", part="word"), ["item", "position"]
    )
    support = [-col("score")] if "score" in rows.columns else []
    rows = rows.sort(-col("size"), "language", *support, "translation", "position")
    spans = _stretches(lexicon.graph, rows["translation"], rows["part_translation"])
    shared = col("similarity") > 0
    rows = rows.with_columns(
        col("position") + 1,
        col("similarity").round(3),
        start=pl.when(shared).then(pl.Series([start for start, _ in spans])),
        end=pl.when(shared).then(pl.Series([end for _, end in spans])),
    )
    return rows.select(*_MATCH).cast(pl.Schema(_MATCH))


def _stretches(graph: Graph, texts: pl.Series, parts: pl.Series) -> list[tuple[int, int]]:
    """Return where each text's longest common stretch with its part starts and ends."""
    characters = pl.Series("one", sorted(set("".join(texts) + "".join(parts))), pl.String)
    bare = dict(zip(characters, graph.comparable(characters), strict=True))
    spans = []
    for text, part in zip(texts, parts, strict=True):
        places = [index for index, character in enumerate(text) if bare[character]] + [len(text)]
        letters = [[bare[c] for c in side if bare[c]] for side in (text, part)]
        start, _, size = SequenceMatcher(
            None, letters[0], letters[1], autojunk=False
        ).find_longest_match()
        start, end = places[start], places[start + size]
        # A letter stays with its marks, as in Thai, or they would be drawn on nothing.
        while start and start < len(text) and unicodedata.category(text[start]).startswith("M"):
            start -= 1
        while end < len(text) and unicodedata.category(text[end]).startswith("M"):
            end += 1
        spans.append((start, end))
    return spans
