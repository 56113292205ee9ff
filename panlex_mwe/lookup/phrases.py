"""Find the entries of which a text is a citation form or an inflected form."""

import itertools
import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

from panlex_mwe.database.languages import Variety
from panlex_mwe.lexicon.cache import cached_trie, code_digest
from panlex_mwe.lexicon.entries import Entries, Entry
from panlex_mwe.lookup.citation import PLACEHOLDERS, PRONOUNS, Citation, Reading, Word, to_words
from panlex_mwe.lookup.lemmas import Lemmas, lemma_version

if TYPE_CHECKING:
    from marisa_trie import BytesTrie

log = logging.getLogger(__name__)

# A longer text is found only as it is spelled.
MOST_WORDS = 12
_MOST_KEYS = 64
_FILLS = {"pronouns": "placeholders", "possessive_pronouns": "possessives"}


class Candidate(NamedTuple):
    """An entry that a text may stand for.

    Attributes:
        entry: The entry.
        changes: What had to change, once for each word: `inflection`, `order`, or the name of
            the list in `citation.toml` from which a word was added or dropped. `unsure` marks
            such a lemma, and `pronoun_first` a lone word that followed its placeholder.
    """

    entry: Entry
    changes: tuple[str, ...]


class Phrases:
    """An index of one language's entries of several words, by the lemmas of their content words.

    It is built on first use, and kept in the cache.
    """

    def __init__(self, entries: Entries, variety: Variety, citation: Citation, lemmas: Lemmas):
        self._entries, self._variety = entries, variety
        self._citation, self._lemmas = citation, lemmas
        self._bare_lemmas = cache(self._look_up_lemmas)

    def typed_readings(self, words: Sequence[Word]) -> Iterator[tuple[Reading, tuple[str, ...]]]:
        """Yield the readings of what a user typed, each with the changes that it already needs."""
        kinds = (*PLACEHOLDERS, *PRONOUNS)
        yield from ((reading, ()) for reading in self._citation.readings(words, kinds))
        first = self._bare_lemmas(words[0].form)
        if self._citation.verb_last and first and len(words) > 1:
            moved = self._citation.readings([*words[1:], words[0]], kinds)
            yield from ((reading, ("order",)) for reading in moved)
        if not first.isdisjoint(self._citation.lists.get("openers", ())):  # A conjugated copula.
            for reading in self._citation.readings(words[1:], kinds):
                if len(reading.content) > 1:
                    yield reading._replace(dropped=reading.dropped | {"openers"}), ()

    def candidates(self, words: Sequence[Word]) -> Iterator[Candidate]:
        """Yield the entries of several words that the typed `words` may stand for."""
        typed_text = " ".join(word.bare for word in words)
        for typed, needed in self.typed_readings(words):
            roots = itertools.product(*(sorted(self._roots(word)) for word in typed.content))
            for key in itertools.islice(roots, _MOST_KEYS):
                for entry, bare, changes in self._matches(typed, key):
                    # Where only the accents differ, the stricter rules of spelling have decided.
                    if bare != typed_text:
                        yield Candidate(entry, needed + changes)

    def citation_forms(self, words: Sequence[Word]) -> Iterator[Candidate]:
        """Yield the other entries that have the same content words as the entry with `words`."""
        own_text = " ".join(word.bare for word in words)
        for reading in self._citation.readings(words):
            if len(reading.content) > 1:
                key = [self._root(word.bare) for word in reading.content]
                matches = self._matches(reading, key)
                yield from (
                    Candidate(e, changes) for e, bare, changes in matches if bare != own_text
                )

    def _matches(
        self, typed: Reading, key: Sequence[str]
    ) -> Iterator[tuple[Entry, str, tuple[str, ...]]]:
        """Yield each entry under `key` that fits the reading, its bare form and the changes."""
        for value in self._index.get(" ".join(key), ()):
            node, meanings, bare, text = value.decode().split("\t", 3)
            for listed in self._citation.readings(to_words(bare, bare)):
                titled = listed.dropped and text[0].isupper()
                if not titled and (changes := self._changes(typed, listed)) is not None:
                    yield Entry(int(node), text, int(meanings)), bare, changes

    def _changes(self, typed: Reading, listed: Reading) -> tuple[str, ...] | None:
        """Return what turns one reading into the other, or None if they are not one expression."""
        # 'A bit' and 'the bit' differ, though each is 'bit' with an article.
        if len(typed.content) != len(listed.content) or typed.dropped & listed.dropped:
            return None
        if typed.dropped and listed.dropped - {"prepositions"} and len(typed.content) < 2:
            return None
        changes = slot_changes(typed, listed)
        if changes is None:
            return None
        for ours, theirs in zip(typed.content, listed.content, strict=True):
            if ours.bare != theirs.bare:
                if not self._is_form_of(ours, theirs):
                    return None
                changes += ("inflection",)
        # 'Se rendre compte' is not 'rendre compte', so an opener that was not typed counts thrice.
        added = ("openers",) * 2 * ("openers" in listed.dropped)
        return changes + tuple(typed.dropped | listed.dropped) + added

    def _is_form_of(self, typed: Word, listed: Word) -> bool:
        """The typed word must be the inflected one: 'bowl shape' is not 'bowl-shaped'."""
        lemmas = self._bare_lemmas(typed.form)
        shared = self._citation.agreement and lemmas & self._bare_lemmas(listed.bare)
        return listed.bare in lemmas or bool(shared)

    def _look_up_lemmas(self, word: str) -> frozenset[str]:
        reflexives = self._citation.lists.get("reflexives", [])
        cited = reflexives[:1] if word in reflexives[1:] else []
        return frozenset([*cited, *(lemma.bare for lemma in self._lemmas.of(word))])

    def _root(self, bare: str) -> str:
        """Return the one word under which an entry's word is indexed."""
        return min(self._bare_lemmas(bare), default=bare)

    def _roots(self, typed: Word) -> set[str]:
        """Return the roots of every word that a typed word can match."""
        lemmas = self._bare_lemmas(typed.form)
        return {self._root(typed.bare), *lemmas, *map(self._root, lemmas)}

    @cached_property
    def _index(self) -> "BytesTrie":
        code = code_digest("steps/phrase_forms.sql", "lookup/phrases.py", "*/citation.*")
        name = f"phrases-{self._entries.fingerprint}-{self._variety.uid}"
        return cached_trie(name, f"{code}-{lemma_version()}", self._build)

    def _build(self) -> "BytesTrie":
        from marisa_trie import BytesTrie

        log.info("indexing the phrases of %s; this is done once", self._variety.name)
        return BytesTrie(self._keyed_entries())

    def _keyed_entries(self) -> Iterator[tuple[str, bytes]]:
        root = cache(self._root)
        for node, text, meanings, bare in self._entries.phrases(self._variety):
            words = bare.split()
            if len(words) > MOST_WORDS:
                continue
            value = f"{node}\t{meanings}\t{bare}\t{text}".encode()
            # Most entries have only one reading. Not spelling it out saves a quarter of the time.
            if not self._citation.touches(words):
                yield " ".join(map(root, words)), value
                continue
            for reading in self._citation.readings(to_words(bare, bare)):
                # The article of a title is a part of it: 'The Great Escape'.
                if not (reading.dropped and text[0].isupper()):
                    yield " ".join([root(word.bare) for word in reading.content]), value


def slot_changes(typed: Reading, listed: Reading) -> tuple[str, ...] | None:
    """Return the kinds of the slots that only one reading has, or None if that cannot be."""
    open_slots, changes = Counter(listed.slots), []
    for position, kind in typed.slots:
        if open_slots[slot := (position, _FILLS.get(kind, kind))]:
            open_slots[slot] -= 1
        # 'My word' is not 'word', nor 'beat it' 'beat'.
        elif kind == "possessive_pronouns" or (kind == "pronouns" and len(typed.content) < 2):
            return None
        else:
            changes.append(kind)
    return (*changes, *(kind for _, kind in open_slots.elements()))
