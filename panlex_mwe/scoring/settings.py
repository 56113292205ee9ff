"""What a scoring method is given, and what it gives back."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import polars as pl

from panlex_mwe.database.languages import Names, split_names
from panlex_mwe.errors import DataError, UsageError, require_choice
from panlex_mwe.files import StrPath

METHODS = ("lexical", "semantic", "paper", "corpus")
MEASURES = ("lcs", "sw", "lev1", "lev2")
COMBINATIONS = ("mean", "median", "product", "min", "max")
DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

_BELONGS_TO = {
    "languages": ("lexical", "semantic", "paper"),
    "measure": ("paper",),
    "combine": ("paper",),
    "pivot": ("paper",),
    "alpha": ("paper", "corpus"),
    "corpus": ("corpus",),
    "model": ("semantic",),
}


@dataclass(frozen=True)
class Settings:
    """The options of `score`, `explain` and `evaluate`. None means the method's default."""

    method: str = "lexical"
    source: str = "eng"
    languages: Names | None = None
    measure: str | None = None
    combine: str | None = None
    alpha: float | str | None = None
    pivot: str | None = None
    corpus: StrPath | Sequence[StrPath] | None = None
    model: str | None = None
    encoding: str | None = None
    held_out: bool = False
    """Score each expression by weights fitted without it, as `evaluate` does."""

    def __post_init__(self) -> None:
        require_choice("method", self.method, METHODS)
        require_choice("measure", self.measure or "lcs", MEASURES)
        require_choice("combine", self.combine or "mean", COMBINATIONS)
        require_choice("pivot", self.pivot or "never", ("never", "fallback"))
        for option, methods in _BELONGS_TO.items():
            if getattr(self, option) not in (None, [], ()) and self.method not in methods:
                raise UsageError(f"--{option} belongs to --method {' or '.join(methods)}")
        if self.alpha not in (None, "auto") and not (
            isinstance(self.alpha, int | float) and 0 <= self.alpha <= 1
        ):
            raise UsageError(f"alpha must be from 0 to 1, or auto, not {self.alpha!r}")
        if self.method == "corpus" and not self.corpus:
            raise UsageError("--method corpus needs --corpus FILE")
        for path in self.corpus_files:
            if not path.is_file():
                raise DataError(f"{path}: no such file")

    @property
    def corpus_files(self) -> list[Path]:
        given = [self.corpus] if isinstance(self.corpus, str | os.PathLike) else self.corpus
        return [Path(path) for path in given or []]

    def describe(self) -> dict[str, str]:
        """Every setting that bears on a score, defaults included."""
        values = {
            "languages": ",".join(split_names(self.languages)),
            "measure": self.measure or "lcs",
            "combine": self.combine or "mean",
            "pivot": self.pivot or "fallback",
            "alpha": "default" if self.alpha is None else str(self.alpha),
            "corpus": ",".join(f"{p.name}@{p.stat().st_size}" for p in self.corpus_files),
            "model": self.model or DEFAULT_MODEL,
        }
        used = {k: v for k, v in values.items() if v and self.method in _BELONGS_TO[k]}
        return {"method": self.method, "from": self.source} | used

    @classmethod
    def shared(cls, methods: Sequence[str], **options: Any) -> list["Settings"]:
        """Settings for several methods from one set of options: each takes those that are its."""
        unclaimed = {o for o, takers in _BELONGS_TO.items() if not set(takers) & set(methods)}
        return [
            cls(
                method,
                **{
                    o: v
                    for o, v in options.items()
                    if o in unclaimed or method in _BELONGS_TO.get(o, METHODS)
                },
            )
            for method in methods
        ]


@dataclass(frozen=True)
class Scores:
    """A method's result for the items that it has evidence on, and that evidence."""

    whole: pl.DataFrame
    """`item score confidence languages`"""
    parts: pl.DataFrame
    """`item position score`"""
    matches: pl.DataFrame = field(default_factory=pl.DataFrame)
    """`item position langvar translation part_translation similarity distance via`"""
    paraphrases: pl.DataFrame = field(default_factory=pl.DataFrame)
    """`item paraphrase weight`"""
