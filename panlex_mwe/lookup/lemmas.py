"""The lemmas of inflected words, from libraries' dictionaries. No ending is cut by guesswork."""

import logging
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from panlex_mwe.database.languages import Variety
from panlex_mwe.lexicon.cache import cached_trie, code_digest
from panlex_mwe.lexicon.entries import Entries

if TYPE_CHECKING:
    from marisa_trie import BytesTrie

log = logging.getLogger(__name__)

# The name of simplemma's dictionary for each of PanLex's language codes.
DICTIONARIES = {
    "als": "sq", "arb": "ar", "ast": "ast", "bos": "hbs", "bul": "bg", "cat": "ca", "ces": "cs",
    "cym": "cy", "dan": "da", "deu": "de", "ekk": "et", "ell": "el", "eng": "en", "enm": "enm",
    "epo": "eo", "fin": "fi", "fra": "fr", "gla": "gd", "gle": "ga", "glg": "gl", "glv": "gv",
    "grc": "grc", "hbs": "hbs", "heb": "he", "hin": "hi", "hrv": "hbs", "hun": "hu", "hye": "hy",
    "ind": "id", "isl": "is", "ita": "it", "kat": "ka", "lat": "la", "lit": "lt", "ltz": "lb",
    "lvs": "lv", "mal": "ml", "mkd": "mk", "nld": "nl", "nno": "nn", "nob": "nb", "pes": "fa",
    "pol": "pl", "por": "pt", "ron": "ro", "rus": "ru", "slk": "sk", "slv": "sl", "sme": "se",
    "spa": "es", "srp": "hbs", "swe": "sv", "swh": "sw", "tgl": "tl", "tur": "tr", "ukr": "uk",
    "zsm": "ms",
}  # fmt: skip


class Lemma(NamedTuple):
    """A lemma of a word.

    Attributes:
        text: The lemma as the dictionary writes it.
        bare: Its fold, without accents.
        unsure: Whether the word is its form only once accents are restored, or is a lemma itself.
    """

    text: str
    bare: str
    unsure: bool = False


class Lemmas:
    """The lemmas of one language. A language with no dictionary has none.

    The dictionary takes seconds to load, so it is folded once and kept in the cache as a trie.
    """

    def __init__(self, entries: Entries, variety: Variety) -> None:
        self._trie = None
        if name := DICTIONARIES.get(variety.uid[:3]):
            self._trie = cached_trie(
                f"lemmas-{name}", lemma_version(), lambda: _build(entries, name, variety)
            )

    def of(self, word: str) -> list[Lemma]:
        """Return the lemmas of a folded `word`, which may lack its accents, if it is inflected."""
        found = self._trie.get(word, ()) if self._trie is not None else ()
        fields = (value.decode().split("\t") for value in sorted(found))
        return [Lemma(text, bare, bool(unsure)) for text, bare, unsure in fields]


def lemma_version() -> str:
    """Return a text that changes with simplemma's release or with the text policy."""
    # Importing simplemma, or asking for its version, would take a sixth of a look-up's time.
    spec = find_spec("simplemma")
    installed = int(Path(spec.origin).stat().st_mtime) if spec and spec.origin else 0
    return f"{code_digest('steps/lemmas.sql', 'lookup/lemmas.py')}-{installed:x}"


def _build(entries: Entries, name: str, variety: Variety) -> "BytesTrie":
    from marisa_trie import BytesTrie
    from simplemma.strategies import DefaultDictionaryFactory

    log.info("indexing the inflected forms of %s; this is done once", variety.name)
    dictionary = DefaultDictionaryFactory().get_dictionary(name)
    forms, lemmas = list(dictionary), list(dictionary.values())
    second = _second_lemmas(dictionary) if name == "en" else []
    pairs = entries.folded_lemmas(
        forms + [form for form, _ in second],
        lemmas + [lemma for _, lemma in second],
        [False] * len(forms) + [True] * len(second),
    )
    return BytesTrie((form, lemma.encode()) for form, lemma in pairs)


def _second_lemmas(dictionary: Mapping[str, str]) -> list[tuple[str, str]]:
    """Return the English lemmas that simplemma lacks, since it gives a form only one.

    To simplemma, *bit* and *broke* are words of their own, which would lose *bit the dust*.
    """
    from lemminflect import getAllLemmas

    return [
        (form, other)
        for form, lemma in dictionary.items()
        if form.islower()
        for other in sorted({one for each in getAllLemmas(form).values() for one in each})
        if other not in (form, lemma)
    ]
