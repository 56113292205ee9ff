"""The lexicon as the look-up sees it. It needs no frames, so that a look-up starts quickly."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from panlex_mwe import limits
from panlex_mwe.database.connection import Connection
from panlex_mwe.database.languages import Languages, Variety


class Entry(NamedTuple):
    """An expression of the lexicon: its number, its text and how many meanings it has."""

    node: int
    text: str
    meanings: int


class Spelling(NamedTuple):
    """The entry that a text is a spelling of.

    Attributes:
        entry: The entry.
        spacing: 0 if its words and hyphens are as typed, 1 if only its words are, and else 2.
        respelled: Whether it has other letters than were typed, or capitals that were not.
    """

    entry: Entry
    spacing: int = 0
    respelled: bool = False


class FormEvidence(NamedTuple):
    """What the lexicon says about an entry and what may be its base form.

    Attributes:
        form_sources: The number of sources that list the entry.
        base_sources: The number that list the base form.
        resemblance: The share of languages in which the two have a similar translation.
    """

    form_sources: int
    base_sources: int
    resemblance: float


class Entries:
    """The queries behind the look-up. Each takes a whole list.

    Attributes:
        varieties: The database's languages.
        fingerprint: What tells this database from another.
    """

    def __init__(self, db: Connection, varieties: Languages, fingerprint: str) -> None:
        self._db = db
        self.varieties = varieties
        self.fingerprint = fingerprint

    def as_typed(self, texts: Sequence[str], variety: Variety) -> dict[str, tuple[Entry, bool]]:
        """Return each text's own entry, and whether that is its best-attested spelling."""
        rows = self._db.rows("steps/as_typed", texts=list(texts), langvar=variety.id)
        return {text: (Entry(*entry), best) for text, *entry, best in rows}

    def by_spelling(self, texts: Iterable[str], variety: Variety) -> dict[str, Spelling]:
        """Return the entry that each text is a spelling of, for those that have one."""
        if not (asked := list(set(texts))):
            return {}
        langvars = [tried.id for tried in self.varieties.with_fallback(variety)]
        rows = self._db.rows("steps/look_up", texts=asked, langvars=langvars)
        return {
            text: Spelling(Entry(*entry), spacing, respelled)
            for text, *entry, spacing, respelled in rows
        }

    def forms(self, texts: Sequence[str]) -> list[tuple[str, str]]:
        """Return each text's fold, and its bare form, which is the fold without accents."""
        return self._db.rows("steps/fold", texts=list(texts)) if texts else []

    def phrases(self, variety: Variety) -> list[tuple[int, str, int, str]]:
        """Return the node, text, meanings and bare form of each entry that has several words."""
        longest = limits.TRANSLATION_CHARACTERS
        return self._db.rows("steps/phrase_forms", langvar=variety.id, longest=longest)

    def folded_lemmas(
        self, forms: list[str], lemmas: list[str], unsure: list[bool]
    ) -> list[tuple[str, str]]:
        """Apply the text policy to the rows of a dictionary of lemmas. See the step `lemmas`."""
        import pyarrow as pa

        pairs = pa.table({"form": forms, "lemma": lemmas, "unsure": unsure})
        with self._db.tables(dictionary=pairs):
            return self._db.rows("steps/lemmas")

    def form_evidence(
        self, pairs: Iterable[tuple[int, int]], variety: Variety
    ) -> dict[tuple[int, int], FormEvidence]:
        """Compare pairs of nodes, each an entry and what may be its base form."""
        if not (asked := list(set(pairs))):
            return {}
        forms, bases = map(list, zip(*asked, strict=True))
        nodes = list({*forms, *bases})
        rows = self._db.rows(
            "steps/form_evidence", forms=forms, bases=bases, nodes=nodes, langvar=variety.id
        )
        return {(form, base): FormEvidence(*evidence) for form, base, *evidence in rows}

    def close_spellings(self, texts: Sequence[str], variety: Variety) -> dict[str, list[str]]:
        """Return the few entries spelled most like each text. It reads the whole language."""
        return dict(self._db.rows("steps/close_spellings", texts=list(texts), langvar=variety.id))
