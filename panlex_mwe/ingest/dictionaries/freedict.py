"""FreeDict's TEI: a header with the credits, and an entry for each headword."""

import itertools
import re
from collections.abc import Iterator

import pyarrow as pa

from panlex_mwe.errors import DataError
from panlex_mwe.ingest.aliases import iso_code
from panlex_mwe.ingest.dictionaries.codes import is_well_known, pair_in_name, require_uid
from panlex_mwe.ingest.dictionaries.interface import (
    BATCH,
    DEFINITION,
    HEADWORD,
    Context,
    Credit,
    Dictionary,
    Format,
    run_step,
    table_of,
)
from panlex_mwe.ingest.dictionaries.licences import classify_licence
from panlex_mwe.ingest.dictionaries.unpacking import Member
from panlex_mwe.ingest.dictionaries.xml import Element, elements, name_of, root_name, text_of

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_BATCH_ROWS = 200_000
# FreeDict keeps its schema and its ontology beside its dictionaries, and they too are TEI.
_NOT_DICTIONARIES = ("freedict-p5.xml", "freedict_ontology.xml")
_PARSED = BATCH.append(pa.field("headword", pa.string()))

Sense = list[tuple[str, Element]]
"""The elements of one sense, each with its name: `quote` for a translation, or `def`."""


def _recognises(member: Member, _: Context) -> bool:
    return root_name(member) in ("TEI", "TEI.2") and member.name.lower() not in _NOT_DICTIONARIES


def _read(member: Member, context: Context) -> Iterator[Dictionary]:
    parts = elements(member, "teiHeader", "entry")
    header = next(parts, None)
    if header is None or name_of(header) != "teiHeader":
        raise DataError(f"{member.location} has no teiHeader")
    title = _plain(header.find(".//{*}titleStmt/{*}title"))
    source, target = _languages(member, context, title)
    credit = _credit(header, title or member.name, f"{source[:3]}-{target[:3]}")
    # WikDict keeps Wiktionary's definitions, which are in the headword's language.
    defined_in = source if "wikdict" in title.lower() else target

    def batches() -> Iterator[pa.Table]:
        rows: list[tuple[int, str, str, str, str]] = []
        numbers = itertools.count()
        for entry in parts:
            for headwords, senses in _entries(entry):
                translated = any(name == "quote" for sense in senses for name, _ in sense)
                # In an entry with no other translation, a `def` may be one. The step decides.
                kinds = {
                    "quote": ("translation", target),
                    "def": (DEFINITION, defined_in) if translated else ("gloss", target),
                }
                first = headwords[0] if headwords else ""
                for sense, number in zip(senses or [[]], numbers, strict=False):
                    rows += [(number, source, word, HEADWORD, first) for word in headwords]
                    for name, element in sense:
                        kind, language = kinds[name]
                        if name == "def":
                            language = element.get(_LANGUAGE, language)
                        rows.append((number, language, text_of(element), kind, first))
            if len(rows) >= _BATCH_ROWS:
                yield run_step(context.db, "freedict", table_of(rows, _PARSED))
                rows = []
        yield run_step(context.db, "freedict", table_of(rows, _PARSED))

    yield Dictionary(credit, batches(), identity=f"{source} {target}")


def _entries(entry: Element) -> Iterator[tuple[list[str], list[Sense]]]:
    """Yield the headwords and senses of `entry`, and then those of each phrase listed in it."""
    for each in entry.iter("{*}entry", "{*}re"):
        headwords = [word for form in each if name_of(form) == "form" for word in _spellings(form)]
        yield headwords, _senses(each)


def _spellings(form: Element) -> Iterator[str]:
    if not form.get("type", "").startswith("infl"):
        for child in form:
            if name_of(child) == "orth":
                yield text_of(child)
            elif name_of(child) == "form":
                yield from _spellings(child)


def _senses(element: Element) -> list[Sense]:
    """Return the senses within `element`. An inner one that only defines joins the outer one."""
    own: Sense = []
    inner: list[Sense] = []
    for child in element:
        name = name_of(child)
        if name == "def":
            own.append(("def", child))
        elif name == "trans" or (name == "cit" and child.get("type", "").startswith("trans")):
            own += [("quote", each) for each in child if name_of(each) in ("quote", "tr")]
            own += [("def", each) for each in child if name_of(each) == "def"]
        elif name in ("sense", "hom"):
            inner += _senses(child)
    if not any(name == "quote" for name, _ in own):
        return [own, *inner] if own else inner
    senses = [own]
    for sense in inner:
        if any(name == "quote" for name, _ in sense):
            senses.append(sense)
        else:
            own += sense
    return senses


def _languages(member: Member, context: Context, title: str) -> tuple[str, str]:
    """Return the two languages, from the file's name, else the options, else its title."""
    pair = pair_in_name(member.name)
    # FreeDict pairs rare languages with well-known ones. Any other name must be plainer than that.
    believed = any if re.match(r"[a-z]{3}-[a-z]{3}\.", member.name) else all
    if pair and believed(map(is_well_known, pair)):
        return pair
    if context.source and context.target:
        return require_uid(context.db, context.source), require_uid(context.db, context.target)
    names = re.match(r"(\w+) ?[-–] ?(\w+)", title)
    if names and (source := iso_code(names[1])) and (target := iso_code(names[2])):
        return source, target
    raise DataError(
        f"{member.location}: cannot tell its languages; name it as in eng-deu.tei, "
        "or pass --from and --to"
    )


def _plain(element: Element | None) -> str:
    return " ".join(text_of(element).split())


def _credit(header: Element, title: str, pair: str) -> Credit:
    terms = header.findall(".//{*}availability")
    links = [each.get("target", "") for part in terms for each in part.iter("{*}*")]
    statement = " ".join(filter(None, [*map(_plain, terms), *links]))
    people = [
        *header.findall(".//{*}titleStmt/{*}author"),
        *header.findall(".//{*}titleStmt//{*}name"),
    ]
    year = re.search(r"\d{4}", _plain(header.find(".//{*}publicationStmt/{*}date")))
    publisher = _plain(header.find(".//{*}publicationStmt/{*}publisher"))
    is_freedict = "freedict" in f"{title} {publisher}".lower()
    return Credit(
        label=f"{'freedict' if is_freedict else 'tei'}-{pair}",
        title=title,
        author="; ".join(dict.fromkeys(filter(None, map(_plain, people)))) or None,
        publisher=publisher or None,
        year=year[0] if year else None,
        url="https://freedict.org/" if is_freedict else None,
        license=classify_licence(statement)[0],
        ip_claim=statement or None,
    )


FREEDICT = Format(_recognises, _read)
