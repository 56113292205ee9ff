"""A fitted method that can still be evaluated honestly, because it keeps held-out versions."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import msgspec
import numpy as np
import polars as pl

from panlex_mwe.client import Lexicon
from panlex_mwe.errors import DataError, UsageError
from panlex_mwe.files import StrPath, drafting
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring.arrays import Features, Indices, Ratings, Scores
from panlex_mwe.scoring.method import Method, Traits, digest, field_values
from panlex_mwe.scoring.methods.registry import METHODS, from_weights, is_reproducible
from panlex_mwe.scoring.weights import WeightsFile, read_weights, shipped_weights
from panlex_mwe.tables.output import check_output
from panlex_mwe.version import __version__

HELD_OUT_FOLDS = 5


@dataclass(frozen=True)
class _FittedFile(WeightsFile):
    held_out: list[Any]
    seen: list[str]
    version: str = __version__


def keys_of(expressions: Expressions) -> list[str]:
    """Return a short hash of each expression's letters, which is the same in every data set."""
    letters = expressions.items["form"].str.replace_all(r"[ ']", "")
    return [hashlib.sha256(text.encode()).hexdigest()[:8] for text in letters]


def folds_of(keys: Sequence[str]) -> Indices:
    """Return the fold that each of the `keys` belongs to."""
    return np.array([int(key[:2], 16) % HELD_OUT_FOLDS for key in keys], np.int64)


@dataclass(frozen=True)
class Fitted(Method):
    """What `fit` returns. It scores as `method` does, and `evaluate` keeps it out of sample.

    Attributes:
        method: The method, fitted to all the ratings.
        held_out: For each fold, the method fitted without the expressions of that fold.
        seen: The keys of the expressions that were rated.
        figures: The cross-validated figures before and after fitting.
    """

    method: Method
    held_out: Sequence[Method] = field(repr=False)
    seen: frozenset[str] = field(default=frozenset(), repr=False)
    figures: pl.DataFrame = field(default_factory=pl.DataFrame, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", self.method.name)

    def features(self, lexicon: Lexicon, expressions: Expressions) -> Features:
        """Return the features of `method`."""
        return self.method.features(lexicon, expressions)

    def fit(self, features: Features, ratings: Ratings) -> Any:
        """Fit `method` again. The result has no held-out versions; `panlex_mwe.fit` makes those."""
        return self.method.fit(features, ratings)

    def predict(self, features: Features) -> Scores:
        """Return the scores of `method`."""
        return self.method.predict(features)

    @property
    def traits(self) -> Traits:
        """The traits of `method`."""
        return self.method.traits

    @property
    def unwrapped(self) -> Method:
        """The method that does the scoring."""
        return self.method

    def with_fields(self, **values: object) -> Self:
        """Return a copy in which `method` and its held-out versions have these values."""
        held_out = [method.with_fields(**values) for method in self.held_out]
        return replace(self, method=self.method.with_fields(**values), held_out=held_out)

    def describe(self) -> dict[str, str]:
        """Return the settings, with one digest for the weights and all their held-out versions."""
        each = [method.describe() for method in (self.method, *self.held_out)]
        return each[0] | {"weights": digest([each, sorted(self.seen)])}

    def out_of_sample(self, keys: Sequence[str]) -> list[tuple[Method, Indices]]:
        """Divide expressions, given by their `keys`, among the versions that never saw them."""
        new = np.array([key not in self.seen for key in keys])
        folds = np.where(new, HELD_OUT_FOLDS, folds_of(keys))
        versions = enumerate((*self.held_out, self.method))
        return [(method, np.flatnonzero(folds == fold)) for fold, method in versions]

    def save(self, path: StrPath) -> None:
        """Write the weights to `path` as JSON, for the option `weights`."""
        check_can_save(self.method, path, [])
        options = {
            name: value
            for name, value in field_values(self.method).items()
            if name != "learned" and value != getattr(type(self.method), name, None)
        }
        learned, *held_out = (field_values(m)["learned"] for m in (self.method, *self.held_out))
        contents = _FittedFile(self.name, options, learned, held_out, sorted(self.seen))
        with drafting(Path(path)) as draft:
            draft.write_bytes(
                msgspec.json.format(msgspec.json.encode(contents, enc_hook=str)) + b"\n"
            )


def check_can_save(method: Method, path: StrPath, inputs: Sequence[StrPath | None]) -> None:
    """Refuse to save a method that JSON cannot describe, or to write over one of the `inputs`."""
    if not is_reproducible(method):
        raise UsageError("a method or measure of your own cannot be saved as JSON; pickle it")
    if str(path) == "-" or Path(path).suffix.lower() not in (".json", ""):
        raise UsageError(f"the weights are JSON, so name a .json file, not {path}")
    check_output(path, "jsonl", inputs)


def load_fitted(path: StrPath, asked: object = None) -> Fitted:
    """Read a file that `fit` wrote. `asked` is the method that the user named too, if any."""
    contents = read_weights(path, _FittedFile)
    if len(contents.held_out) != HELD_OUT_FOLDS:
        raise DataError(f"{path} does not hold the weights of {HELD_OUT_FOLDS} held-out folds")
    method, *held_out = (
        from_weights(replace(contents, learned=learned), path, asked)
        for learned in (contents.learned, *contents.held_out)
    )
    return Fitted(method, held_out, frozenset(contents.seen))


def as_shipped(method: Method) -> Method:
    """Mark a method that uses the package's weights as fitted. They have seen no one's ratings."""
    is_ours = type(method) is METHODS.get(method.name) and shipped_weights(method.name).exists()
    if not is_ours or field_values(method)["learned"]:
        return method
    return Fitted(method, [method] * HELD_OUT_FOLDS)
