"""What the user is told about a look-up, so that nothing is swapped or left out in silence."""

import logging
from collections.abc import Iterable, Mapping, Sequence

from panlex_mwe.lexicon.entries import Entry
from panlex_mwe.lookup.finder import Finder

log = logging.getLogger(__name__)

# Finding close spellings reads a whole language for each text, so only this many get them.
_ONE_BY_ONE = 5
_LISTED = 20


def report_swaps(texts: Sequence[str], found: Mapping[str, Entry]) -> None:
    """Name the entry of each text that was not found as typed, if there are only a few texts."""
    for text in texts if len(texts) <= _ONE_BY_ONE else ():
        if text in found and found[text].text != text:
            log.info("%r was found as %r", text, found[text].text)


def report_unknown(finder: Finder, texts: Sequence[str]) -> None:
    """Name the `texts` that the lexicon lacks, and give close spellings for the first few."""
    first, rest = texts[:_ONE_BY_ONE], texts[_ONE_BY_ONE:]
    close = finder.entries.close_spellings(first, finder.variety) if first else {}
    for text in first:
        hint = f"; did you mean {' or '.join(map(repr, close[text]))}?" if text in close else ""
        log.warning("not in the lexicon: %r%s", text, hint)
    if rest:
        log.warning("not in the lexicon: %s", _listed(rest))


def report_untranslated(known: Sequence[str], translated: Iterable[str]) -> None:
    """Name the `known` texts that are not among those that a request `translated`."""
    answered = set(translated)
    if texts := [text for text in known if text not in answered]:
        log.warning("in the lexicon, but with no translation as asked for: %s", _listed(texts))


def _listed(texts: Sequence[str]) -> str:
    more = f" and {len(texts) - _LISTED:,} more" if len(texts) > _LISTED else ""
    return ", ".join(map(repr, texts[:_LISTED])) + more
