"""The one look-up: from what people type to the entry that they mean."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from panlex_mwe.database.languages import Variety
from panlex_mwe.lexicon.entries import Entries, Entry, FormEvidence, Spelling
from panlex_mwe.lookup.lemmas import Lemmas

if TYPE_CHECKING:
    from panlex_mwe.lookup.citation import Citation, Word
    from panlex_mwe.lookup.phrases import Candidate, Phrases

# An entry with this few meanings is a stray, if another form has this many times as many.
_STRAY_MEANINGS, _STRAY_RATIO = 2, 5
# A phrase with up to this many meanings is a stray too, beside one with this many times as many.
# With more, it is an expression in its own right, as 'sour grapes' is.
_FIXED_PHRASE, _PHRASE_RATIO = 8, 25
# A better-attested entry is still only a form of another if the ratio of their sources, times the
# share of languages in which their best translations are alike, reaches this.
_FORM_EVIDENCE = 1.8
# That evidence is fetched only if the other has this many times the meanings.
_LEAST_RATIO = 2.5
# Each change that a candidate needs divides its weight by this much.
_CHANGE_ODDS = 3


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
        far = {t: one.entry for t, one in spelled.items() if _is_far(one) and t not in other}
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
        if _is_far(spelling):
            return True
        words = [word.strip(".") for word in spelling.entry.text.lower().split()]
        if len(words) == 1:
            return any(not lemma.unsure for lemma in self.lemmas.of(words[0]))
        inflected = spelling.entry.meanings <= _FIXED_PHRASE and any(map(self.lemmas.of, words))
        return inflected or self.citation.touches(words)

    def _other_forms(self, texts: list[str], spelled: dict[str, Spelling]) -> dict[str, Entry]:
        """Return the citation or base form of each text that has a better one than its spelling."""
        if not (texts := [text for text in texts if self._is_doubtful(text, spelled.get(text))]):
            return {}
        found, undecided = {}, {}
        for text, candidates in self._candidates(texts).items():
            own = spelled.get(text)
            if own is not None:
                candidates = [one for one in candidates if _may_replace(own, one)]
            if not candidates:
                continue
            best = max(candidates, key=lambda one: (_weight(one, text), one.entry.text))
            if own is None or _outweighs(best, own, text):
                found[text] = best.entry
            elif _can_be_compared(own, best):
                undecided[text] = own.entry, best.entry
        pairs = ((own.node, other.node) for own, other in undecided.values())
        evidence = self.entries.form_evidence(pairs, self.variety)
        return found | {
            text: other
            for text, (own, other) in undecided.items()
            if _is_only_a_form(evidence.get((own.node, other.node)))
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


def _is_far(spelling: Spelling) -> bool:
    return spelling.respelled or spelling.spacing == 2


def _may_replace(own: Spelling, candidate: "Candidate") -> bool:
    """Some changes are worth trying on a text that is missing, but would alter one that is there.

    'Take one's place' is not 'take place', 'the sticks' are not 'sticks', 'someone else' is not
    'else', and 'be lit up' is not 'light up'.
    """
    changes = set(candidate.changes)
    if not changes and candidate.entry.text.lower() == own.entry.text.lower():
        return False
    if _is_far(own):
        return "unsure" not in changes
    shortened = " " not in candidate.entry.text and changes & {
        "articles",
        "openers",
        "pronoun_first",
    }
    passive = {"openers", "inflection"} <= changes and own.entry.meanings > _STRAY_MEANINGS
    return not shortened and not passive and not changes & {"possessives", "unsure"}


def _weight(candidate: "Candidate", typed: str) -> float:
    titled = sum(map(str.isupper, candidate.entry.text)) > sum(map(str.isupper, typed))
    return float(candidate.entry.meanings / _CHANGE_ODDS ** (len(candidate.changes) + titled))


def _outweighs(other: "Candidate", own: Spelling, typed: str) -> bool:
    """Return whether the counts of meanings alone show that `other` is meant."""
    ratio = other.entry.meanings / own.entry.meanings
    if _is_far(own):
        contraction = "'" in own.entry.text
        return not contraction and ratio > (1 if own.spacing == 2 else _CHANGE_ODDS)
    # The capital of German 'Bäumen' marks a form of 'Baum', and not the verb 'bäumen'.
    if typed.istitle() and own.entry.text.islower() and other.entry.text.istitle():
        return ratio > _CHANGE_ODDS
    # A lemma that does not even start as its form does may be a mistake in the dictionary.
    if " " not in other.entry.text and other.entry.text[0].lower() != own.entry.text[0].lower():
        return False
    if " " in own.entry.text and own.entry.meanings <= _FIXED_PHRASE and ratio >= _PHRASE_RATIO:
        return True
    return own.entry.meanings <= _STRAY_MEANINGS and ratio >= _STRAY_RATIO


def _can_be_compared(own: Spelling, candidate: "Candidate") -> bool:
    """A well-attested phrase keeps its inflection, pronouns and articles."""
    if candidate.entry.meanings < _LEAST_RATIO * own.entry.meanings:
        return False
    if " " not in own.entry.text or own.entry.meanings <= _FIXED_PHRASE:
        return True
    return set(candidate.changes) <= {"infinitive", "placeholders", "prepositions"}


def _is_only_a_form(evidence: FormEvidence | None) -> bool:
    """*Mice* is only the plural of *mouse*, but *frosting* is more than a form of *frost*."""
    if evidence is None:
        return False
    return evidence.base_sources / evidence.form_sources * evidence.resemblance >= _FORM_EVIDENCE
