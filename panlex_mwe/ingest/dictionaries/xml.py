"""XML as a stream of elements. No entity, DTD or address is ever resolved."""

import re
from collections.abc import Iterator
from typing import TypeAlias

from lxml import etree

from panlex_mwe.errors import DataError
from panlex_mwe.ingest.dictionaries.unpacking import Member

Element: TypeAlias = etree._Element
_SAFE = {"resolve_entities": False, "load_dtd": False, "no_network": True}
_ASIDES = {"note", "usg", "gramGrp", "lbl"}


def root_name(member: Member) -> str | None:
    """Return the name of the root element of `member`, or None if it does not start as XML."""
    parser = etree.XMLPullParser(["start"], recover=True, **_SAFE)
    if re.match(rb"[\s\0\xef\xbb\xbf\xfe\xff]*<", member.head):
        parser.feed(member.head)
    return next((name_of(element) for _, element in parser.read_events()), None)


def elements(member: Member, *names: str) -> Iterator[Element]:
    """Yield each element of `member` that has one of these `names`, when it ends, and free it."""
    tags = [f"{{*}}{name}" for name in names]
    try:
        for _, element in etree.iterparse(
            member.stream, tag=tags, remove_comments=True, remove_pis=True, **_SAFE
        ):
            yield element
            element.clear()
            if (previous := element.getprevious()) is not None and not len(previous):
                element.getparent().remove(previous)
    except etree.XMLSyntaxError as error:
        cause = " ".join(error.msg.split())
        raise DataError(f"{member.location} is cut short or is not valid XML: {cause}") from error


def name_of(element: Element) -> str:
    """Return the name of `element` without its namespace. An entity has an empty name."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def text_of(element: Element | None) -> str:
    """Return the text of `element` without the notes within it. An entity stays as `&name;`."""
    if element is None:
        return ""
    if not len(element):
        return element.text or ""
    inner = (
        ("" if name_of(child) in _ASIDES else text_of(child)) + (child.tail or "")
        for child in element
    )
    return (element.text or "") + "".join(inner)
