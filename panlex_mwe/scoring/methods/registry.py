"""The methods that have a name, and how a name, options or a file become a method."""

import dataclasses
import inspect
import textwrap
import typing
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import msgspec

from panlex_mwe.client import Lexicon
from panlex_mwe.errors import (
    Arguments,
    DataError,
    Result,
    UsageError,
    checks_keywords,
    require_choice,
)
from panlex_mwe.files import StrPath
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring.arrays import Features, Ratings, Scores
from panlex_mwe.scoring.method import Method, describe_fields, field_values
from panlex_mwe.scoring.methods.corpus import Corpus
from panlex_mwe.scoring.methods.lexical.method import Lexical
from panlex_mwe.scoring.methods.paper.method import Paper
from panlex_mwe.scoring.methods.semantic import Semantic
from panlex_mwe.scoring.weights import WeightsFile, read_weights

METHODS: dict[str, type[Method]] = {m.name: m for m in (Lexical, Semantic, Paper, Corpus)}
DEFAULT_METHOD = Lexical.name


@dataclass(frozen=True)
class Option:
    """One option of the registered methods, as `method.option` declared it."""

    name: str
    methods: list[str]
    help: str
    metavar: str
    typed_as: Any


def all_options() -> list[Option]:
    """Return the options of all registered methods. Methods may share an option by its name."""
    found: dict[str, Option] = {}
    for name, method in METHODS.items():
        for field in dataclasses.fields(method):  # type: ignore[arg-type]
            if field.metadata:
                shared = found.setdefault(field.name, Option(field.name, [], **field.metadata))
                shared.methods.append(name)
    return list(found.values())


def takes_method_options(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Decorate a function with `**options`, to give it a documented keyword for each option.

    The line `**options:` of its docstring is replaced by the list of them.
    """
    signature, options = inspect.signature(function), all_options()
    own = [p for p in signature.parameters.values() if p.kind is not p.VAR_KEYWORD]
    added = [
        inspect.Parameter(option.name, inspect.Parameter.KEYWORD_ONLY, default=None)
        for option in options
    ]
    function.__signature__ = signature.replace(parameters=own + added)  # type: ignore[attr-defined]
    listed = [
        textwrap.fill(
            f"{option.name}: For {', '.join(option.methods)}. {option.help}",
            width=96,
            initial_indent=" " * 4,
            subsequent_indent=" " * 8,
        )
        for option in options
    ]
    function.__doc__ = "\n".join(
        "\n".join(listed) if line.lstrip().startswith("**options:") else line
        for line in inspect.cleandoc(function.__doc__ or "").splitlines()
    )
    return checks_keywords(function)


def resolve_methods(
    methods: Sequence[object], options: Mapping[str, Any], encoding: str | None
) -> list[Method]:
    """Make each name or object a method, with those of the options that belong to it.

    Args:
        methods: Names of registered methods, None for the default, or objects.
        options: Values by name. One that none of the methods takes is a UsageError, and one
            that is None counts as not given.
        encoding: The encoding of the user's files, for any method that reads one.
    """
    given = {name: value for name, value in options.items() if value not in (None, [], ())}
    resolved, taken = [], set()
    for method in methods:
        if method is None or isinstance(method, str):
            name = DEFAULT_METHOD if method is None else method
            require_choice("method", name, METHODS)
            own = {o.name for o in all_options() if name in o.methods}
            resolved.append(METHODS[name](**{n: v for n, v in given.items() if n in own}))
        else:
            instance = _as_method(method)
            own = set(field_values(instance.unwrapped))
            resolved.append(instance.with_fields(**given))
        taken |= own
    for option in all_options():
        if option.name in given.keys() - taken:
            raise UsageError(f"--{option.name} belongs to --method {' or '.join(option.methods)}")
    return [one.with_fields(encoding=encoding) for one in resolved] if encoding else resolved


def resolve_method(
    method: object, weights: StrPath | None, options: Mapping[str, Any], encoding: str | None
) -> Method:
    """Return the method that the arguments of `score`, `score_all` or `explain` stand for."""
    if weights is not None:
        method = from_weights(read_weights(weights, WeightsFile), weights, method)
    (resolved,) = resolve_methods([method], options, encoding)
    if len(resolved.for_fitting()) > 1:
        raise UsageError("auto needs ratings to choose by: use it with evaluate or fit")
    return resolved


def from_weights(contents: WeightsFile, path: StrPath, asked: object = None) -> Method:
    """Build the method that a file of weights describes.

    Args:
        contents: What the file holds.
        path: The file, for messages.
        asked: The method that the user named beside the file, if any. It must be the same one.
    """
    if asked not in (None, contents.method):
        raise UsageError(f"{path} holds weights for {contents.method}; leave --method out")
    try:
        require_choice("its method", contents.method, METHODS)
        method: Any = METHODS[contents.method]
        learned = msgspec.convert(contents.learned, typing.get_type_hints(method)["learned"])
        return typing.cast(Method, method(**contents.options, learned=learned))
    except (msgspec.MsgspecError, UsageError, TypeError, KeyError) as error:
        raise DataError(f"{path} holds weights that this release cannot use: {error}") from error


def is_reproducible(method: Method) -> bool:
    """Return whether a name and plain values say all that a method does, with no user's code."""
    method = method.unwrapped
    registered = type(method) in METHODS.values()
    return registered and not any(map(callable, field_values(method).values()))


@dataclass(frozen=True)
class _Adapter(Method):
    """An object that has the functions of a `Method` without being its subclass."""

    method: Any

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", getattr(self.method, "name", type(self.method).__name__))

    def features(self, lexicon: Lexicon, expressions: Expressions) -> Features:
        return typing.cast(Features, self.method.features(lexicon, expressions))

    def fit(self, features: Features, ratings: Ratings) -> Self:
        fitted = self.method.fit(features, ratings)
        return self if fitted is None else type(self)(fitted)

    def predict(self, features: Features) -> Scores:
        return typing.cast(Scores, self.method.predict(features))

    @property
    def learns(self) -> bool:
        return hasattr(self.method, "fit")

    def describe(self) -> dict[str, str]:
        return describe_fields(self.method)


def _as_method(method: object) -> Method:
    if isinstance(method, Method):
        return method
    if isinstance(method, type):
        raise UsageError(f"method must be an instance: write {method.__name__}()")
    if not all(hasattr(method, name) for name in ("features", "predict")):
        raise UsageError(f"method must be a name or a Method, not {method!r}")
    return _Adapter(method)
