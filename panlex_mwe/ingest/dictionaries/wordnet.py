"""WN-LMF: lexicons whose entries point to synsets, which the Interlingual Index ties together."""

import re
from collections.abc import Iterator

from panlex_mwe.ingest.dictionaries.interface import (
    DEFINITION,
    WORD,
    Context,
    Credit,
    Dictionary,
    Format,
    table_of,
)
from panlex_mwe.ingest.dictionaries.licences import classify_licence
from panlex_mwe.ingest.dictionaries.unpacking import Member
from panlex_mwe.ingest.dictionaries.xml import Element, elements, name_of, root_name, text_of

_ENTRIES = ("LexicalEntry", "ExternalLexicalEntry")
_LEXICONS = ("Lexicon", "LexiconExtension")
_CONCEPT = re.compile(r"i([1-9]\d{0,7})")
_ELSEWHERE = "words whose entry or synset is in another file"
# Some wordnets put these in place of a word that their language lacks.
_GAPS = {"GAP!", "PSEUDOGAP!"}


def _read(member: Member, context: Context) -> Iterator[Dictionary]:
    # An extension refers to the entries and synsets of an earlier lexicon, so these are kept.
    lemmas: dict[str | None, str] = {}
    senses: dict[str | None, int] = {}
    words: list[tuple[str | None, str | None]] = []
    definitions: list[tuple[str | None, str | None, str]] = []
    for element in elements(member, *_ENTRIES, "Synset", *_LEXICONS):
        name, identifier = name_of(element), element.get("id")
        if name in _ENTRIES:
            for lemma in element.iterchildren("{*}Lemma"):
                lemmas[identifier] = lemma.get("writtenForm", "")
            synsets = [sense.get("synset") for sense in element.iterchildren("{*}Sense")]
            words += [(synset, lemmas.get(identifier)) for synset in synsets]
        elif name == "Synset":
            concept = _CONCEPT.fullmatch(element.get("ili", ""))
            senses[identifier] = -int(concept[1]) if concept else len(senses)
            definitions += [
                (identifier, each.get("language"), text_of(each))
                for each in element.iterchildren("{*}Definition")
            ]
        else:
            language = element.get("language", "")
            rows = [
                (senses[synset], language, word, WORD)
                if word is not None and synset in senses
                else (
                    senses.setdefault(f"elsewhere {synset}", len(senses)),
                    language,
                    word,
                    _ELSEWHERE,
                )
                for synset, word in words
                if word not in _GAPS
            ]
            rows += [
                (senses[each], own or language, text, DEFINITION) for each, own, text in definitions
            ]
            yield Dictionary(_credit(element), [table_of(rows)], part=identifier or "")
            words, definitions = [], []


def _credit(lexicon: Element) -> Credit:
    # The Dublin Core attributes have another namespace in each version of the format.
    facts = {str(key).rpartition("}")[2]: str(value) for key, value in lexicon.items()}
    name = facts.get("label") or facts.get("id", "")
    return Credit(
        label=f"wordnet-{facts.get('id', '')}",
        title=f"{name} {facts.get('version', '')}".strip(),
        author=facts.get("creator") or facts.get("citation") or facts.get("email"),
        publisher=facts.get("publisher"),
        url=facts.get("url"),
        license=classify_licence(facts.get("license"))[0],
        ip_claim=facts.get("license"),
    )


WORDNET = Format(lambda member, _: root_name(member) == "LexicalResource", _read)
