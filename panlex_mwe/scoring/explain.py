"""`explain`: a score, with the evidence that made it."""

import itertools
import unicodedata
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

import polars as pl
from polars import col

from panlex_mwe.client import Lexicon
from panlex_mwe.errors import UsageError
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.lookup.spelling import plain
from panlex_mwe.scoring.score import Input, as_frame, run_method, tabulate
from panlex_mwe.scoring.settings import Scores, Settings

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
    summary: pl.DataFrame
    """The one row that `score` gives."""
    parts: pl.DataFrame
    """`position part score`"""
    matches: pl.DataFrame
    """Each translation against each component; `translation[start:end]` is the shared stretch."""
    paraphrases: pl.DataFrame
    """`paraphrase weight calque`, heaviest first; the weights sum to 1."""
    entry: str | None = None
    """The word-for-word equivalent that stood in, if the lexicon lacks the expression."""

    def translations(self) -> list[Translation]:
        """`matches`, a translation at a time."""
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
        """All four as one table, told apart by `kind`."""
        sections = {
            "score": self.summary.drop("mwe").with_columns(entry=pl.lit(self.entry, pl.String)),
            "part": self.parts,
            "paraphrase": self.paraphrases,
            "match": self.matches,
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


def explain(
    lexicon: Lexicon, expression: Input, method: str = "lexical", **options: Any
) -> Explanation:
    """Why one expression scores as it does. It takes `score`'s options."""
    frame = as_frame(expression)
    if len(frame) != 1:
        raise UsageError(f"explain takes one expression, not {len(frame)}")
    return explain_each(lexicon, frame, Settings(method, **options))[0]


def explain_each(lexicon: Lexicon, frame: pl.DataFrame, settings: Settings) -> list[Explanation]:
    expressions, scores = run_method(lexicon, frame, settings)
    rows = frame.select("mwe").hstack(tabulate(expressions, scores, settings))
    parts = expressions.components.join(scores.parts, ["item", "position"]).sort("item", "position")
    parts = parts.select(
        "item", position=col("position") + 1, part="word", score=col("score").round(3)
    )
    parts = parts.with_columns(
        pl.when(col("item").is_in(scores.whole["item"].implode())).then("score")
    )
    matches, paraphrases = _matches(lexicon, expressions, scores), _paraphrases(scores)
    stand_ins = expressions.items.join(expressions.terms.filter("equivalent"), "term")
    entries = dict(stand_ins.group_by("item").agg(col("txt").max()).iter_rows())

    def one(item: int) -> Explanation:
        own = [f.filter(col("item") == item).drop("item") for f in (parts, matches, paraphrases)]
        return Explanation(rows[item], own[0], own[1], own[2], entries.get(item))

    return [one(item) for item in range(len(rows))]


def _paraphrases(scores: Scores) -> pl.DataFrame:
    if scores.paraphrases.is_empty():
        return pl.DataFrame(
            schema={
                "item": pl.UInt32,
                "paraphrase": pl.String,
                "weight": pl.Float64,
                "calque": pl.Boolean,
            }
        )
    shares = scores.paraphrases.with_columns(
        (col("weight") / col("weight").sum().over("item")).round(4)
    )
    return shares.sort(-col("weight"), "paraphrase")


def _matches(lexicon: Lexicon, expressions: Expressions, scores: Scores) -> pl.DataFrame:
    if scores.matches.is_empty():
        return pl.DataFrame(schema={"item": pl.UInt32} | _MATCH)
    varieties = pl.DataFrame(
        lexicon.varieties.all, ["langvar", "language", "name", "size"], orient="row"
    )
    varieties = varieties.with_columns(col("name").str.replace(r" \(.*", ""))
    rows = scores.matches.join(varieties.cast({"langvar": pl.Int32}), "langvar")
    rows = rows.join(
        expressions.components.select("item", "position", part="word"), ["item", "position"]
    )
    support = [-col("score")] if "score" in rows.columns else []
    rows = rows.sort(-col("size"), "language", *support, "translation", "position")
    spans = _stretches(rows["translation"], rows["part_translation"])
    shared = col("similarity") > 0
    rows = rows.with_columns(
        col("position") + 1,
        col("similarity").round(3),
        start=pl.when(shared).then(pl.Series([start for start, _ in spans])),
        end=pl.when(shared).then(pl.Series([end for _, end in spans])),
    )
    return rows.select("item", *_MATCH).cast(pl.Schema(_MATCH))


def _stretches(texts: pl.Series, parts: pl.Series) -> list[tuple[int, int]]:
    """Where each text and part run together longest, counted in the text as it is written."""
    characters = pl.Series("one", sorted(set("".join(texts) + "".join(parts)))).to_frame()
    bare = dict(characters.with_columns(bare=plain(col("one"))).iter_rows())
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
