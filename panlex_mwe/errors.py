"""The errors that the library raises. Each message is one line, fit to show to a user."""


class PanlexError(Exception):
    """Base class: a step failed."""


class DataError(PanlexError):
    """A dump, table or database cannot be read as it is."""


class UsageError(PanlexError):
    """An argument cannot be right, whatever the data."""


class LanguageError(UsageError):
    """A language name is unknown or ambiguous."""


def require_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise UsageError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
