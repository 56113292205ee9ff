"""The rules that choose between a text's own entry and the other entries that it may stand for."""

from typing import TYPE_CHECKING

from panlex_mwe.lexicon.entries import FormEvidence, Spelling

if TYPE_CHECKING:
    from panlex_mwe.lookup.phrases import Candidate

# An entry with this few meanings is a stray, if another form has this many times as many.
_STRAY_MEANINGS, _STRAY_RATIO = 2, 5
# A phrase with up to this many meanings is a stray too, beside one with this many times as many.
# With more, it is an expression in its own right, as 'sour grapes' is.
FIXED_PHRASE, _PHRASE_RATIO = 8, 25
# A better-attested entry is still only a form of another if the ratio of their sources, times the
# share of languages in which their best translations are alike, reaches this.
_FORM_EVIDENCE = 1.8
# That evidence is fetched only if the other has this many times the meanings.
_LEAST_RATIO = 2.5
# Each change that a candidate needs divides its weight by this much.
_CHANGE_ODDS = 3
# A phrase that has an entry is never shortened to one word by dropping these.
_PART_OF_A_PHRASE = {"articles", "openers", "pronoun_first"}


def is_far(spelling: Spelling) -> bool:
    """Return whether an entry differs from the text by more than a capital or punctuation."""
    return spelling.respelled or spelling.spacing == 2


def may_replace(own: Spelling, candidate: "Candidate") -> bool:
    """Return whether `candidate` could be meant although the text has its `own` entry.

    Some changes are worth trying on a text that is missing, but would alter one that is there.
    'Take one's place' is not 'take place', 'the sticks' are not 'sticks', 'someone else' is not
    'else', and 'be lit up' is not 'light up'.
    """
    changes = set(candidate.changes)
    if not changes and candidate.entry.text.lower() == own.entry.text.lower():
        return False
    if is_far(own):
        return "unsure" not in changes
    shortened = " " not in candidate.entry.text and changes & _PART_OF_A_PHRASE
    passive = {"openers", "inflection"} <= changes and own.entry.meanings > _STRAY_MEANINGS
    return not shortened and not passive and not changes & {"possessives", "unsure"}


def weight(candidate: "Candidate", typed: str) -> float:
    """Return how likely a candidate is: its meanings, less for each change and added capital."""
    titled = sum(map(str.isupper, candidate.entry.text)) > sum(map(str.isupper, typed))
    return float(candidate.entry.meanings / _CHANGE_ODDS ** (len(candidate.changes) + titled))


def outweighs(other: "Candidate", own: Spelling, typed: str) -> bool:
    """Return whether the counts of meanings alone show that `other` is meant."""
    ratio = other.entry.meanings / own.entry.meanings
    if is_far(own):
        contraction = "'" in own.entry.text
        return not contraction and ratio > (1 if own.spacing == 2 else _CHANGE_ODDS)
    # The capital of German 'Bäumen' marks a form of 'Baum', and not the verb 'bäumen'.
    if typed.istitle() and own.entry.text.islower() and other.entry.text.istitle():
        return ratio > _CHANGE_ODDS
    # A lemma that does not even start as its form does may be a mistake in the dictionary.
    if " " not in other.entry.text and other.entry.text[0].lower() != own.entry.text[0].lower():
        return False
    if " " in own.entry.text and own.entry.meanings <= FIXED_PHRASE and ratio >= _PHRASE_RATIO:
        return True
    return own.entry.meanings <= _STRAY_MEANINGS and ratio >= _STRAY_RATIO


def can_be_compared(own: Spelling, candidate: "Candidate") -> bool:
    """Return whether the two entries' translations are worth comparing.

    A well-attested phrase keeps its inflection, pronouns and articles in any case.
    """
    if candidate.entry.meanings < _LEAST_RATIO * own.entry.meanings:
        return False
    if " " not in own.entry.text or own.entry.meanings <= FIXED_PHRASE:
        return True
    return set(candidate.changes) <= {"infinitive", "placeholders", "prepositions"}


def is_only_a_form(evidence: FormEvidence | None) -> bool:
    """Return whether an entry is only a form of another, as 'mice' is and 'frosting' is not."""
    if evidence is None:
        return False
    return evidence.base_sources / evidence.form_sources * evidence.resemblance >= _FORM_EVIDENCE
