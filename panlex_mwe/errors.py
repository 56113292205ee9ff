"""The errors that the library raises. Each message is one line, fit to show to a user."""

import functools
import inspect
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class PanlexError(Exception):
    """Base class: a step failed."""


class DataError(PanlexError):
    """A dump, table or database cannot be read as it is."""


class TooLittleEvidence(DataError):
    """The lexicon has too few of a data set's expressions for a method to be evaluated on it."""


class MethodUnavailable(PanlexError):
    """A method needs a package or a model that is not there."""


class UsageError(PanlexError):
    """An argument cannot be right, whatever the data."""


class LanguageError(UsageError):
    """A language name is unknown or ambiguous."""


def require_choice(name: str, value: object, choices: Collection[str]) -> None:
    """Raise a UsageError unless `value`, which was given for the option `name`, is a choice."""
    if not isinstance(value, str) or value not in choices:
        raise UsageError(f"{name} must be one of {', '.join(choices)}, not {value!r}")


def checks_keywords(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Decorate a public function, so that a keyword which it does not take is a UsageError."""

    known = [name for name in inspect.signature(function).parameters if name != "self"]

    @functools.wraps(function)
    def checked(*args: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        if unknown := [name for name in keywords if name not in known]:
            raise UsageError(
                f"{function.__qualname__} has no option {unknown[0]!r}; it takes {', '.join(known)}"
            )
        return function(*args, **keywords)

    return checked


@contextmanager
def failing_as(step: str, kind: type[PanlexError] = PanlexError) -> Iterator[None]:
    """Turn DuckDB's errors into one line that names `step`, raised as `kind`."""
    import duckdb

    try:
        yield
    except duckdb.InterruptException:
        raise KeyboardInterrupt from None
    except duckdb.Error as error:
        cause = " ".join(str(error).split("\n\n")[0].split())
        raise kind(f"{step}: {cause}") from error
