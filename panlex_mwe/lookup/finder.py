"""The one look-up: from what people type to the entry that they mean."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from panlex_mwe.database.languages import Variety
from panlex_mwe.lexicon.entries import Entries, Entry, Spelling
from panlex_mwe.lookup import choice
from panlex_mwe.lookup.lemmas import Lemmas

if TYPE_CHECKING:
    from panlex_mwe.lookup.citation import Citation, Word
    from panlex_mwe.lookup.phrases import Candidate, Phrases


class Finder:
    """The look-up for one language. docs/look-up.md describes its rules.

    What it needs for inflection and citation forms is loaded only when a text calls for it.
    """

    def __init__(self, entries: Entries, variety: Variety) -> None:
        self.entries = entries
        self.variety = variety

    @cached_property
    def lemmas(self) -> Lemmas:
        """The lemmas of the language."""
        return Lemmas(self.entries, self.variety)

    @cached_property
    def citation(self) -> "Citation":
        """The words that the language's dictionaries put around an expression."""
        from panlex_mwe.lookup.citation import load_citation

        return load_citation(self.entries, self.variety)

    @cached_property
    def phrases(self) -> "Phrases":
        """The index of the language's entries of several words."""
        from panlex_mwe.lookup.phrases import Phrases

        return Phrases(self.entries, self.variety, self.citation, self.lemmas)

    def find(self, texts: Sequence[str], *, exact: bool = False) -> dict[str, Entry]:
        """Return the entry that each text means, for those that have one.

        Args:
            texts: What the user typed.
            exact: Whether to find a text only exactly as it is typed.
        """
        texts = list(dict.fromkeys(texts))
        own = self.entries.as_typed(texts, self.variety)
        spelled = {text: Spelling(entry) for text, (entry, best) in own.items() if best or exact}
        if not exact:
            spelled |= self.entries.by_spelling(set(texts) - spelled.keys(), self.variety)
        found = {text: spelling.entry for text, spelling in spelled.items()}
        if exact:
            return found
        other = self._other_forms(texts, spelled)
        # A text that was respelled goes where its entry would: Haeuser, Häuser, Haus.
        far = {t: one.entry for t, one in spelled.items() if choice.is_far(one) and t not in other}
        as_listed = {entry.text: Spelling(entry) for entry in far.values()}
        onward = self._other_forms(list(as_listed), as_listed)
        return found | other | {t: onward[e.text] for t, e in far.items() if e.text in onward}

    def _is_doubtful(self, text: str, spelling: Spelling | None) -> bool:
        """Return whether another form could be meant. Most texts are cleared without a query."""
        if spelling is None:
            return True
        common = self.variety.common_meanings
        if common is not None and spelling.entry.meanings >= common:
            return False
        if choice.is_far(spelling):
            return True
        words = [word.strip(".") for word in spelling.entry.text.lower().split()]
        if len(words) == 1:
            return any(not lemma.unsure for lemma in self.lemmas.of(words[0]))
        inflected = spelling.entry.meanings <= choice.FIXED_PHRASE and any(
            map(self.lemmas.of, words)
        )
        return inflected or self.citation.touches(words)

    def _other_forms(self, texts: list[str], spelled: dict[str, Spelling]) -> dict[str, Entry]:
        """Return the citation or base form of each text that has a better one than its spelling."""
        if not (texts := [text for text in texts if self._is_doubtful(text, spelled.get(text))]):
            return {}
        found, undecided = {}, {}
        for text, candidates in self._candidates(texts).items():
            own = spelled.get(text)
            if own is not None:
                candidates = [one for one in candidates if choice.may_replace(own, one)]
            if not candidates:
                continue
            best = max(candidates, key=lambda one: (choice.weight(one, text), one.entry.text))
            if own is None or choice.outweighs(best, own, text):
                found[text] = best.entry
            elif choice.can_be_compared(own, best):
                undecided[text] = own.entry, best.entry
        pairs = ((own.node, other.node) for own, other in undecided.values())
        evidence = self.entries.form_evidence(pairs, self.variety)
        return found | {
            text: other
            for text, (own, other) in undecided.items()
            if choice.is_only_a_form(evidence.get((own.node, other.node)))
        }

    def _candidates(self, texts: list[str]) -> dict[str, list["Candidate"]]:
        from panlex_mwe.lookup.citation import to_words
        from panlex_mwe.lookup.phrases import MOST_WORDS, Candidate

        forms = zip(texts, self.entries.forms(texts), strict=True)
        typed = {text: to_words(*form) for text, form in forms}
        typed = {text: words for text, words in typed.items() if 0 < len(words) <= MOST_WORDS}
        singles = {text: list(self._single_words(words)) for text, words in typed.items()}
        asked = (word for each in singles.values() for word, _ in each)
        spelled = self.entries.by_spelling(asked, self.variety)
        return {
            text: [
                *(self.phrases.candidates(words) if len(words) > 1 else ()),
                *(
                    Candidate(spelled[word].entry, changes)
                    for word, changes in singles[text]
                    if word in spelled and spelled[word].spacing < 2
                ),
            ]
            for text, words in typed.items()
        }

    def _single_words(self, words: Sequence["Word"]) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Yield the single words that `words` may stand for, with the changes that each needs."""
        from panlex_mwe.lookup.citation import Reading
        from panlex_mwe.lookup.phrases import slot_changes

        for reading, needed in self.phrases.typed_readings(words):
            *before, last = reading.content
            slots = slot_changes(reading, Reading(reading.content))
            # A separable verb is one word again once its particle is in front: gab auf, aufgeben.
            if slots is None or len(before) != len(needed):
                continue
            prefix, changes = "".join(w.form for w in before), (*needed, *slots, *reading.dropped)
            if reading.slots and reading.slots[0][0] == 0 and not self.citation.verb_last:
                changes += ("pronoun_first",)
            if changes and not needed:
                yield last.form, changes
            for word in self.citation.without_prefix(last):
                yield word, (*changes, "articles")
            for lemma in self.lemmas.of(last.form):
                inflected = (*changes, "inflection", *["unsure"] * lemma.unsure)
                if not (prefix and lemma.text[0].isupper()):  # A noun takes no particle.
                    yield prefix + lemma.text, inflected
                for ending in self.citation.lists.get("verb_endings", ()):
                    yield lemma.text + ending, (*inflected, "verb_endings")
