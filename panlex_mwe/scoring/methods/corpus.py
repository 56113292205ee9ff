"""The distributional method: does an expression occur with the same words as its components?"""

import gzip
import itertools
import os
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from polars import col
from scipy import sparse

from panlex_mwe.client import Lexicon
from panlex_mwe.errors import DataError, UsageError
from panlex_mwe.files import StrPath
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring.arrays import Features, Floats, Scores, to_grid
from panlex_mwe.scoring.method import Method, Traits, option
from panlex_mwe.scoring.methods.combining import (
    alpha_option,
    default_alpha,
    over_components,
    read_alpha,
)

# The dimensions are the 51st to the 1,050th commonest words (Salehi, Cook and Baldwin 2018).
SKIPPED, DIMENSIONS = 50, 1000
_BLOCK = 4 << 20
_WORDS_COUNTED = 200_000
_TOKEN = r"\p{Han}|[[\p{L}\p{M}\p{N}]--\p{Han}]+"


@dataclass(frozen=True)
class Corpus(Method):
    """Score an expression by the cosine between its co-occurrence counts and its components'.

    Attributes:
        corpus: One or more files of plain or gzipped text.
        alpha: The weight of the first of two components.
        encoding: The encoding of the files, if it is not UTF-8.
        phrasal_verbs: Whether the score of the whole is that of the verb.
    """

    name = "corpus"

    corpus: StrPath | Sequence[StrPath] = option(
        (), "Plain or gzipped text, in one file or more.", "FILE", list[Path]
    )
    alpha: float | None = alpha_option()
    encoding: str | None = None
    phrasal_verbs: bool = False

    def __post_init__(self) -> None:
        if not self.corpus:
            raise UsageError("--method corpus needs --corpus FILE")
        for path in self.files:
            if not path.is_file():
                raise DataError(f"{path}: no such file")
        if self.alpha is not None:
            object.__setattr__(self, "alpha", read_alpha(self.alpha))

    @property
    def files(self) -> list[Path]:
        """The files of the corpus."""
        given = [self.corpus] if isinstance(self.corpus, str | os.PathLike) else self.corpus
        return [Path(path) for path in given]

    @property
    def traits(self) -> Traits:
        """There is only one chunk, because each chunk would read the corpus again."""
        return Traits(chunk_size=None, missing_status="not_in_corpus")

    def describe(self) -> dict[str, str]:
        """Return the settings, with each file given by its name and size."""
        files = ",".join(f"{path.name}@{path.stat().st_size}" for path in self.files)
        return super().describe() | {"corpus": files}

    def features(self, lexicon: Lexicon, expressions: Expressions) -> Features:
        """Measure each component's cosine with its expression, and count the sentences."""
        cosines, sentences = _cosines(expressions, self)
        alpha = default_alpha(expressions)
        if self.alpha is not None:
            alpha.fill(self.alpha)
        whole = over_components(cosines, "mean", alpha, self.phrasal_verbs)
        return Features({"cosine": whole, "sentences": sentences}, {"cosine": cosines})

    def predict(self, features: Features) -> Scores:
        """Return the cosines. They rise with the size of a corpus, so no fixed one is neutral."""
        confidence = features["sentences"] / (features["sentences"] + 20)
        return Scores(features["cosine"], features.parts["cosine"], confidence, neutral=None)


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


def _token_frames(corpus: Corpus) -> Iterator[pl.DataFrame]:
    """`sentence word`, a block at a time. A sentence ends at . ! ? or the end of a line."""
    files = (_blocks(path, corpus.encoding) for path in corpus.files)
    for block in itertools.chain.from_iterable(files):
        sentences = pl.Series("word", [block]).str.extract_all(r"[^.!?。！？\n]+").explode()
        tokens = sentences.to_frame().select(_tokens(col("word"))).with_row_index("sentence")
        yield tokens.explode("word").drop_nulls()


def _dimensions(corpus: Corpus) -> pl.DataFrame:
    counts = pl.DataFrame(schema={"word": pl.String, "len": pl.Int64})
    for tokens in _token_frames(corpus):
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


def _cosines(expressions: Expressions, corpus: Corpus) -> tuple[Floats, Floats]:
    """Return the cosines, as expressions by positions, and each expression's sentence count."""
    items, components = expressions.items, expressions.components
    targets = pl.concat([items.select("term", word="form"), components.select("term", "word")])
    targets = targets.unique("term").select("term", tokens=_tokens(col("word")))
    count = len(targets)
    targets = targets.filter(col("tokens").list.len() > 0)

    dimensions = _dimensions(corpus)
    cooccurrences, seen = sparse.csr_array((count, DIMENSIONS)), np.zeros(count)
    for tokens in _token_frames(corpus):
        sentences = int(tokens["sentence"].to_numpy().max(initial=0)) + 1
        hits, context = _occurrences(tokens, targets), tokens.join(dimensions, "word")
        holds = _counts(hits["term"], hits["sentence"], (count, sentences))
        cooccurrences += holds @ _counts(
            context["sentence"], context["dimension"], (sentences, DIMENSIONS)
        )
        seen += holds.sum(axis=1)
    # A word does not co-occur with itself.
    own = targets.explode("tokens").join(dimensions, left_on="tokens", right_on="word")
    cooccurrences -= sparse.diags_array(seen) @ _counts(
        own["term"], own["dimension"], cooccurrences.shape
    )

    pairs = components.join(items.select("item", whole="term"), "item")
    whole, part = pairs["whole"].to_numpy(), pairs["term"].to_numpy()
    lengths = np.sqrt((cooccurrences * cooccurrences).sum(axis=1))
    with np.errstate(invalid="ignore"):
        cosines = (cooccurrences[whole] * cooccurrences[part]).sum(axis=1) / (
            lengths[whole] * lengths[part]
        )
    grid = to_grid(expressions, pairs.with_columns(value=cosines.clip(0, 1)))
    return grid, seen[items["term"].to_numpy()]
