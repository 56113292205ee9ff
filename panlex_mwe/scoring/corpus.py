"""The distributional method: do an expression and its components keep the same company?"""

import gzip
import itertools
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
from polars import col
from scipy import sparse

from panlex_mwe.errors import DataError, UsageError
from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring.combining import component_grid, fixed_alpha, over_components, part_frame
from panlex_mwe.scoring.settings import Scores, Settings

# The dimensions are the 51st to the 1,050th commonest words (Salehi, Cook and Baldwin 2018).
SKIPPED, DIMENSIONS = 50, 1000
_BLOCK = 4 << 20
_WORDS_COUNTED = 200_000
_TOKEN = r"\p{Han}|[[\p{L}\p{M}\p{N}]--\p{Han}]+"


def _tokens(text: pl.Expr) -> pl.Expr:
    return text.str.normalize().str.to_lowercase().str.extract_all(_TOKEN)


def _blocks(path: Path, encoding: str | None) -> Iterator[str]:
    opener = gzip.open if path.suffix == ".gz" else open
    try:
        with opener(path, "rt", encoding=encoding or "utf-8") as file:
            while block := file.read(_BLOCK):
                yield block + file.readline(_BLOCK)
    except UnicodeError:
        raise DataError(
            f"{path} is not {encoding or 'UTF-8'}; name its encoding with --encoding"
        ) from None
    except LookupError:
        raise UsageError(f"--encoding: unknown encoding {encoding!r}") from None
    except (OSError, EOFError, zlib.error) as error:
        raise DataError(f"cannot read {path}: {error}") from error


def _token_frames(settings: Settings) -> Iterator[pl.DataFrame]:
    """`sentence word`, a block at a time. A sentence ends at . ! ? or the end of a line."""
    files = (_blocks(path, settings.encoding) for path in settings.corpus_files)
    for block in itertools.chain.from_iterable(files):
        sentences = pl.Series("word", [block]).str.extract_all(r"[^.!?。！？\n]+").explode()
        tokens = sentences.to_frame().select(_tokens(col("word"))).with_row_index("sentence")
        yield tokens.explode("word").drop_nulls()


def _dimensions(settings: Settings) -> pl.DataFrame:
    counts = pl.DataFrame(schema={"word": pl.String, "len": pl.Int64})
    for tokens in _token_frames(settings):
        counts = pl.concat([counts, tokens.group_by("word").len().cast({"len": pl.Int64})])
        # Words this far down never reach the top, so forgetting them bounds the memory.
        counts = (
            counts.group_by("word").sum().sort("len", "word", descending=True).head(_WORDS_COUNTED)
        )
    if len(counts) <= SKIPPED:
        raise DataError(f"the corpus has {len(counts)} different words, too few to compare by")
    return counts.slice(SKIPPED, DIMENSIONS).select("word").with_row_index("dimension")


def _occurrences(tokens: pl.DataFrame, targets: pl.DataFrame) -> pl.DataFrame:
    """`term sentence`, found by extending each match of a first word one word at a time."""
    tokens = tokens.with_row_index("at")
    steps = targets.with_columns(step=pl.int_ranges(col("tokens").list.len()))
    steps = steps.explode("step").with_columns(
        prefix=col("tokens").list.head(col("step") + 1).list.join(" ")
    )
    ends = targets.select("term", prefix=col("tokens").list.join(" "))
    prefixes = steps.select("prefix").unique()
    open_ = tokens.rename({"word": "prefix"}).join(prefixes, "prefix", "semi")
    found = [open_.join(ends, "prefix")]
    while len(open_):
        open_ = open_.with_columns(col("at") + 1).join(tokens, ["at", "sentence"])
        open_ = open_.select("at", "sentence", prefix=col("prefix") + " " + col("word"))
        open_ = open_.join(prefixes, "prefix", "semi")
        found.append(open_.join(ends, "prefix"))
    return pl.concat(hits.select("term", "sentence") for hits in found).unique()


def _counts(rows: pl.Series, columns: pl.Series, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array(
        (np.ones(len(rows)), (rows.to_numpy(), columns.to_numpy())), shape=shape
    )


def predict(graph: Graph, expressions: Expressions, settings: Settings) -> Scores:
    alpha = fixed_alpha(settings.alpha, expressions)
    items, components = expressions.items, expressions.components
    targets = pl.concat([items.select("term", word="form"), components.select("term", "word")])
    targets = targets.unique("term").select("term", tokens=_tokens(col("word")))
    count = len(targets)
    targets = targets.filter(col("tokens").list.len() > 0)

    dimensions = _dimensions(settings)
    company, seen = sparse.csr_array((count, DIMENSIONS)), np.zeros(count)
    for tokens in _token_frames(settings):
        sentences = int(tokens["sentence"].to_numpy().max(initial=0)) + 1
        hits, context = _occurrences(tokens, targets), tokens.join(dimensions, "word")
        holds = _counts(hits["term"], hits["sentence"], (count, sentences))
        company += holds @ _counts(
            context["sentence"], context["dimension"], (sentences, DIMENSIONS)
        )
        seen += holds.sum(axis=1)
    # A word is not its own company.
    own = targets.explode("tokens").join(dimensions, left_on="tokens", right_on="word")
    company -= sparse.diags_array(seen) @ _counts(own["term"], own["dimension"], company.shape)

    pairs = components.join(items.select("item", whole="term"), "item")
    whole, part = pairs["whole"].to_numpy(), pairs["term"].to_numpy()
    lengths = np.sqrt((company * company).sum(axis=1))
    grid = component_grid(expressions, np.nan)
    with np.errstate(invalid="ignore"):
        cosines = (company[whole] * company[part]).sum(axis=1) / (lengths[whole] * lengths[part])
    grid[pairs["item"].to_numpy(), pairs["position"].to_numpy()] = cosines.clip(0, 1)
    met = seen[items["term"].to_numpy()]
    scores = items.select(
        "item",
        score=pl.Series(over_components(grid, "mean", alpha)),
        confidence=pl.Series(met / (met + 20)),
        languages=pl.lit(0, pl.Int32),
    )
    return Scores(scores.drop_nans("score"), part_frame(expressions, grid))
