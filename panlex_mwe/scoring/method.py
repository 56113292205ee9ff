"""`Method`: the interface that every way of scoring has, ours and users' own."""

import dataclasses
import hashlib
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import msgspec
import numpy as np
import polars as pl

from panlex_mwe.client import Lexicon
from panlex_mwe.errors import UsageError
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring.arrays import Features, Ratings, Scores


@dataclass(frozen=True)
class Traits:
    """What the code around a method needs to know about it.

    Attributes:
        equivalents: Whether another entry may stand in for a missing expression.
        chunk_size: The most expressions that `features` gets at once, or None for no limit.
        missing_status: The status of an expression with no score, where the lexicon is not
            the reason.
    """

    equivalents: bool = False
    chunk_size: int | None = 10_000
    missing_status: str | None = None


def option(default: Any, help: str, metavar: str = "NAME", typed_as: Any = str) -> Any:
    """Declare a dataclass field of a method that users can also set by keyword or by flag.

    Args:
        default: The value when the option is not given.
        help: One sentence for `--help` and for the docstrings.
        metavar: The word that stands for the value in `--help`.
        typed_as: The type that the command line reads, such as `str` or `list[Path]`.
    """
    metadata = {"help": help, "metavar": metavar, "typed_as": typed_as}
    return dataclasses.field(default=default, metadata=metadata)


def languages_option() -> Any:
    """Declare the option `languages`, which the methods that use translations share."""
    return option(None, "Take evidence from these languages only.", "LANGS", list[str])


class Method(ABC):
    """A way to score expressions. Subclass it, and write `features` and `predict`.

    A method is best written as a frozen dataclass whose fields are its options and what it has
    learned. If it learns from ratings, write `fit` too, and `evaluate` will cross-validate it.

    Attributes:
        name: The name in tables and signatures. The default is the name of the class.
    """

    name: str

    def __init_subclass__(cls) -> None:
        cls.name = vars(cls).get("name", cls.__name__)

    @abstractmethod
    def features(self, lexicon: Lexicon, expressions: Expressions) -> Features:
        """Measure a whole list of expressions. This is the slow step, and it sees no ratings.

        Args:
            lexicon: The open database.
            expressions: The expressions, with their components and their language.

        Returns:
            A `Features`, or just a frame or a dictionary of numeric columns. Each has one row
            for each expression, in order.
        """

    def fit(self, features: Features, ratings: Ratings) -> Self:
        """Return a copy that has learned from the ratings. By default there is nothing to learn.

        Args:
            features: The features of the training expressions.
            ratings: Their ratings, row for row.
        """
        return self

    @abstractmethod
    def predict(self, features: Features) -> Scores:
        """Turn features into scores from 0 (idiomatic) to 1 (literal), or NaN for no score.

        Args:
            features: What `features` returned, or some of its rows.

        Returns:
            A `Scores`, or just an array with the score of each row.
        """

    @property
    def traits(self) -> Traits:
        """What the code around this method needs to know about it."""
        return Traits()

    @property
    def learns(self) -> bool:
        """Whether `fit` does anything."""
        return type(self).fit is not Method.fit

    @property
    def unwrapped(self) -> "Method":
        """The method itself. A method that only adds to another one returns that other."""
        return self

    def for_fitting(self) -> list[Self]:
        """Return the variants that fitting may choose between. They share their features."""
        return [self]

    def with_fields(self, **values: object) -> Self:
        """Return a copy with new values for those of the named fields that this method has."""
        own = {name: values[name] for name in field_values(self) if name in values}
        return dataclasses.replace(self, **own) if own else self  # type: ignore[type-var]

    @property
    def files(self) -> list[Path]:
        """The files that the method reads, which no output may replace."""
        return []

    def describe(self) -> dict[str, str]:
        """Return every setting that bears on a score, as text for a signature."""
        return describe_fields(self)


def field_values(method: object) -> dict[str, Any]:
    """Return the fields of a method by name. A method that is not a dataclass has none."""
    fields = dataclasses.fields(method) if dataclasses.is_dataclass(method) else ()
    return {field.name: getattr(method, field.name) for field in fields if field.init}


def describe_fields(method: object) -> dict[str, str]:
    """Return each field of a method as short text. What was learned is given by its digest."""
    described = {}
    for name, value in (field_values(method) or vars(method)).items():
        if value is None or value is False or name.startswith("_"):
            continue
        if callable(value):
            value = getattr(value, "__qualname__", type(value).__name__)
        elif isinstance(value, list | tuple) and all(isinstance(one, str) for one in value):
            value = ",".join(value)
        elif not isinstance(value, str | int | float):
            value = digest(value)
        described["weights" if name == "learned" else name] = str(value)
    return described


def digest(value: object) -> str:
    """Return a short hash of `value` that is the same in every process."""

    def plain(other: object) -> object:
        return other.tolist() if hasattr(other, "tolist") else getattr(other, "__dict__", "")

    return hashlib.sha256(msgspec.json.encode(value, enc_hook=plain)).hexdigest()[:8]


def compute_features(method: Method, lexicon: Lexicon, expressions: Expressions) -> Features:
    """Call `method.features`, and check that it gave a row for each expression."""
    found: Any = method.features(lexicon, expressions)
    if isinstance(found, pl.DataFrame):
        found = found.to_dict()
    if isinstance(found, Mapping):
        found = Features(found)
    step = f"{method.name}.features"
    if not isinstance(found, Features) or not found.whole:
        raise UsageError(f"{step} must return a Features, frame or dictionary with a column")
    count = len(expressions)
    whole = {name: _numbers(a, count, 1, f"{step}, {name!r}") for name, a in found.whole.items()}
    parts = {name: _numbers(a, count, 2, f"{step}, {name!r}") for name, a in found.parts.items()}
    return dataclasses.replace(found, whole=whole, parts=parts)


def predict_scores(method: Method, features: Features) -> Scores:
    """Call `method.predict`, and check that it gave a score from 0 to 1, or NaN, for each row."""
    found: Any = method.predict(features)
    scores, step = found if isinstance(found, Scores) else Scores(found), f"{method.name}.predict"
    whole = _numbers(scores.whole, len(features), 1, step)
    parts = None if scores.parts is None else _numbers(scores.parts, len(features), 2, step)
    for values in (whole, parts):
        if values is not None and len(outside := values[np.abs(values - 0.5) > 0.5 + 1e-6]):
            raise UsageError(f"{step} gave {outside[0]:g}; scores run from 0 to 1")
    return dataclasses.replace(scores, whole=whole, parts=parts)


def _numbers(values: Any, rows: int, axes: int, step: str) -> Any:
    try:
        array = np.asarray(values, np.float64)
    except (TypeError, ValueError):
        raise UsageError(f"{step} must give numbers") from None
    if array.ndim != axes or len(array) != rows:
        raise UsageError(
            f"{step} must give one row for each of the {rows} expressions, "
            f"not an array of the shape {array.shape}"
        )
    return array
