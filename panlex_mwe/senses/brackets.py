"""Hints in brackets, as word lists have them: bark (of tree)."""

import re
from collections.abc import Sequence

from panlex_mwe.lexicon.entries import Entry
from panlex_mwe.lookup.finder import Finder
from panlex_mwe.lookup.function_words import function_words

_OPEN, _CLOSE, _OTHER = r"[(（\[]", r"[)）\]]", r"[^()（）\[\]]"
# A text may end in several pairs of brackets, and each may have another pair within it.
_BRACKETS = rf"{_OPEN}(?:{_OTHER}|{_OPEN}{_OTHER}*{_CLOSE})+{_CLOSE}"
_HINTED = re.compile(rf"\s*([^(（\[]*[^(（\[\s])\s*((?:{_BRACKETS}\s*)+)")
# A word of this many letters or fewer in brackets may complete the expression: depend (on).
_PARTICLE_LETTERS = 2


def find_with_hints(
    finder: Finder, texts: Sequence[str], *, exact: bool
) -> tuple[dict[str, Entry], dict[str, str]]:
    """Return the entry of each text that has one, and the hint of each that ends in one.

    Args:
        finder: The look-up.
        texts: What the user typed.
        exact: Whether to find a text only exactly as it is typed, brackets and all.
    """
    matches = (_HINTED.fullmatch(text) for text in texts if not exact)
    parts = {match[0]: (match[1], _without_brackets(match[2])) for match in matches if match}
    heads = finder.find([head for head, _ in parts.values()]) if parts else {}
    hints = {text: hint for text, (head, hint) in parts.items() if head in heads}
    whole = [text for text in texts if text not in hints or _completes(finder, hints[text])]
    found = finder.find(whole, exact=exact)
    hints = {text: hint for text, hint in hints.items() if text not in found}
    return found | {text: heads[parts[text][0]] for text in hints}, hints


def _without_brackets(text: str) -> str:
    return " ".join(re.sub(f"{_OPEN}|{_CLOSE}", " ", text).split())


def _completes(finder: Finder, bracket: str) -> bool:
    """Return whether `bracket` holds only such words as dictionaries add to an expression."""
    words = re.findall(r"[\w'/]+", bracket.lower())
    return all(
        finder.citation.touches([word])
        or word in function_words("particles")
        or (word.isascii() and len(word) <= _PARTICLE_LETTERS)
        for word in words
    )
