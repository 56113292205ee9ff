"""Citation forms: the words that dictionaries put around an expression, such as `to` and `sb`."""

import itertools
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from panlex_mwe.database.languages import Variety
from panlex_mwe.files import DATA
from panlex_mwe.lexicon.entries import Entries

# The lists that fill a slot in an entry. A pronoun does so only in what people type.
PLACEHOLDERS = ("placeholders", "possessives")
PRONOUNS = ("pronouns", "possessive_pronouns")
# A text is read in at most this many ways, however many of its words are on the lists.
_MOST_READINGS = 32


class Word(NamedTuple):
    """A word in its normal spelling, and without its accents."""

    form: str
    bare: str


class Reading(NamedTuple):
    """One way to tell a text's own words from those around them.

    Attributes:
        content: The words of the expression itself.
        slots: For each placeholder or pronoun, the number of content words before it, and the
            name of its list.
        dropped: The names of the other lists from which a word was set aside.
    """

    content: tuple[Word, ...]
    slots: tuple[tuple[int, str], ...] = ()
    dropped: frozenset[str] = frozenset()


def to_words(form: str, bare: str) -> tuple[Word, ...]:
    """Return the words of a text, given its fold and its bare form."""
    return tuple(map(Word, form.split(), bare.split()))


@dataclass(frozen=True)
class Citation:
    """One language's part of `data/citation.toml`, which describes the lists.

    Attributes:
        lists: The members of each list, as bare texts.
        words: Every word of the lists, with and without its accents.
        verb_last: Whether the infinitive ends an entry.
        agreement: Whether an entry's inflected words change to agree with others.
    """

    lists: dict[str, list[str]] = field(default_factory=dict)
    words: frozenset[str] = frozenset()
    verb_last: bool = False
    agreement: bool = True

    def readings(self, words: Sequence[Word], kinds: Sequence[str] = PLACEHOLDERS) -> list[Reading]:
        """Return the ways to read `words`, in which members of the lists `kinds` fill slots."""
        if not any(self._is_listed(word.bare) for word in words):
            return [Reading(tuple(words))]
        each = (
            reading
            for rest, dropped in self._openings(tuple(words))
            for reading in self._with_slots(rest, kinds, Reading((), (), dropped))
        )
        return [one for one in itertools.islice(each, _MOST_READINGS) if one.content]

    def components(self, words: Sequence[Word]) -> Sequence[Word]:
        """Return `words` without their placeholders, unless that leaves fewer than two."""
        content = next((one.content for one in self.readings(words) if not one.dropped), ())
        return content if len(content) > 1 else words

    def touches(self, words: Sequence[str]) -> bool:
        """Return whether any of the folded `words` is on a list, or may start with a member."""
        return any(map(self._is_listed, words))

    def _is_listed(self, word: str) -> bool:
        return word in self.words or "'" in word or "/" in word

    def without_prefix(self, word: Word) -> list[str]:
        """Return `word` less an article that is joined to it, if enough of it is left."""
        prefixes = (one for one in self.lists.get("prefixes", ()) if word.form.startswith(one))
        return [rest for one in prefixes if len(rest := word.form.removeprefix(one)) > 2]

    def _openings(self, words: tuple[Word, ...]) -> list[tuple[tuple[Word, ...], frozenset[str]]]:
        """Return `words` with and without what may come first: to, be, a, in that order."""
        found = [(words, frozenset[str]())]
        if not self._is_listed(words[0].bare):
            return found
        for kind in ("infinitive", "openers", "articles"):
            for rest, dropped in list(found):
                if (after := self._without(rest, kind)) is None:
                    continue
                # In 'to the letter' and 'to my mind', the first word marks no infinitive.
                nouns = ("articles", "possessives", "possessive_pronouns")
                if kind != "infinitive" or all(self._without(after, n) is None for n in nouns):
                    found.append((after, dropped | {kind}))
        return found

    def _with_slots(
        self, words: tuple[Word, ...], kinds: Sequence[str], start: Reading
    ) -> Iterator[Reading]:
        """Yield the readings that go on from `start` with these remaining `words`."""
        if not words:
            yield start
            return
        is_placeholder = False
        for kind in kinds if self._is_listed(words[0].bare) else ():
            filled = start._replace(slots=(*start.slots, (len(start.content), kind)))
            if (rest := self._without(words, kind)) is not None:
                is_placeholder |= kind in PLACEHOLDERS
                yield from self._with_slots(rest, kinds, filled)
            after = self._without(words, "prepositions") if kind in PLACEHOLDERS else None
            if after and (rest := self._without(after, kind)) is not None:
                dropped = filled.dropped | {"prepositions"}
                yield from self._with_slots(rest, kinds, filled._replace(dropped=dropped))
        if not is_placeholder:
            longer = start._replace(content=(*start.content, words[0]))
            yield from self._with_slots(words[1:], kinds, longer)

    def _without(self, words: tuple[Word, ...], kind: str) -> tuple[Word, ...] | None:
        """Return `words` less the member of the list `kind` that they start with, if any."""
        members = self.lists.get(kind)
        if not (members and words and self._is_listed(words[0].bare)):
            return None
        for length in (3, 2, 1):
            # Dictionaries often give a choice of placeholders, as in sb/sth.
            choices = " ".join(word.bare for word in words[:length]).split("/")
            if length <= len(words) and all(one.rstrip(".") in members for one in choices):
                return words[length:]
        if "'" in words[0].bare:
            (_, _, form), (elided, _, bare) = (text.partition("'") for text in words[0])
            if bare and f"{elided}'" in members:
                return (Word(form, bare), *words[1:])
        return None


def load_citation(entries: Entries, variety: Variety) -> Citation:
    """Read the lists of `variety`, and put them through the text policy."""
    languages = tomllib.loads((DATA / "citation.toml").read_text(encoding="utf-8"))
    own = languages.get(variety.uid[:3], {})
    own = languages.get(own.get("same_as"), own)
    listed = [
        (kind, member)
        for kind, members in own.items()
        if isinstance(members, str)
        for member in members.split(",")
    ]
    forms = entries.forms([member for _, member in listed])
    lists: dict[str, list[str]] = {}
    for (kind, _), (_, bare) in zip(listed, forms, strict=True):
        lists.setdefault(kind, []).append(bare)
    words = frozenset(word for pair in forms for text in pair for word in text.split())
    return Citation(lists, words, own.get("verb_last", False), own.get("agreement", True))
