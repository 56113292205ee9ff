"""From the names that users give to the varieties of one database."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from panlex_mwe.database.connection import Connection
from panlex_mwe.errors import LanguageError

Names = str | Sequence[str]


class Variety(NamedTuple):
    """A language variety.

    Attributes:
        id: Its number in the database.
        uid: Its code, such as `eng-000`.
        name: Its name, in English if that is known.
        expressions: How many expressions it has.
        common_meanings: How many meanings its thousandth best-attested expression has, if any.
    """

    id: int
    uid: str
    name: str
    expressions: int
    common_meanings: int | None


def split_names(names: Names | None) -> list[str]:
    """Return a list of names, from a list or from a text with commas."""
    items = [names] if isinstance(names, str) else names or []
    return [name.strip() for item in items for name in item.split(",") if name.strip()]


class Languages:
    """The varieties of one database, and the names that stand for them."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self._fits: dict[str, list[Variety]] = {}

    @cached_property
    def all(self) -> list[Variety]:
        """The varieties that have words."""
        return [Variety(*row) for row in self._db.rows("steps/varieties_with_words")]

    def candidates(self, names: Sequence[str]) -> list[list[Variety]]:
        """Return, for each name, the varieties that it fits best."""
        if new := sorted(set(names) - self._fits.keys()):
            fits: dict[str, list[Variety]] = {name: [] for name in new}
            for name, *variety in self._db.rows("steps/named_varieties", names=new):
                fits[name].append(Variety(*variety))
            self._fits |= fits
        return [self._fits[name] for name in names]

    def present(self, names: Sequence[str]) -> list[Variety]:
        """Return those of the named languages that this database has words for."""
        clear = [fits[0] for fits in self.candidates(names) if len(fits) == 1]
        return list(dict.fromkeys(variety for variety in clear if variety.expressions))

    def resolve(self, names: Names) -> list[Variety]:
        """Return the varieties that `names` stand for, or raise a LanguageError."""
        wanted = split_names(names)
        if not wanted:
            raise LanguageError("name at least one language")
        if any(name.lower() == "all" for name in wanted):
            return self.all
        for name, fits in zip(wanted, self.candidates(wanted), strict=True):
            if len(fits) > 1:
                raise LanguageError(f"the language {name!r} could be {_listed(fits)}")
            if not fits:
                raise LanguageError(f"unknown language {name!r}; {self._nearest(name)}")
        return list(dict.fromkeys(fits[0] for fits in self.candidates(wanted)))

    def one(self, name: str) -> Variety:
        """Return the one variety with words that `name` stands for, or raise a LanguageError."""
        found = self.resolve(name)
        if len(found) != 1:
            raise LanguageError(f"give one source language, not {name!r}")
        if not found[0].expressions:
            raise LanguageError(f"this database has no words in {_listed(found)}")
        return found[0]

    def with_fallback(self, variety: Variety) -> list[Variety]:
        """Return where to look for a text. A miss in simplified Chinese is tried in traditional."""
        return [variety, *(self.present(["cmn-001"]) if variety.uid == "cmn-000" else [])]

    def _nearest(self, name: str) -> str:
        near = [Variety(*row) for row in self._db.rows("steps/nearest_varieties", name=name)]
        return f"did you mean {_listed(near)}?" if near else "`panlex-mwe languages` lists them"


def _listed(varieties: list[Variety]) -> str:
    return " or ".join(f"{variety.uid} ({variety.name})" for variety in varieties[:12])
