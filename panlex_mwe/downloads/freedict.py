"""FreeDict's dictionaries, as its index lists them."""

import logging
import re

import msgspec

from panlex_mwe.downloads.remote import Checksum, Remote
from panlex_mwe.downloads.saving import read_index
from panlex_mwe.ingest.aliases import STANDARD_MEMBER

log = logging.getLogger(__name__)

URL = "https://freedict.org/freedict-database.json"
_SOURCE_SUFFIX = ".src.tar.xz"


class _Release(msgspec.Struct):
    url: str = msgspec.field(name="URL", default="")
    checksum: str | None = None
    size: int | None = None
    date: str | None = None


class _Entry(msgspec.Struct):
    """A dictionary, or the one entry with no name, which describes FreeDict's software."""

    name: str = ""
    releases: list[_Release] = []


def files(url: str, codes: list[str]) -> list[Remote]:
    """Download the index, and return the newest TEI source of each dictionary that is wanted.

    Args:
        url: The address of the index.
        codes: ISO 639-3 codes. An empty list means every dictionary, one code those from or into
            that language, and several codes those between any two of them.
    """
    wanted = {STANDARD_MEMBER.get(code, code) for code in codes}
    remotes, covered = [], set()
    for entry in read_index(url, list[_Entry]):
        pair = {STANDARD_MEMBER.get(code, code) for code in entry.name.split("-")}
        if not entry.name or not (wanted <= pair or pair <= wanted):
            continue
        if remote := _source_of(entry):
            remotes.append(remote)
            covered |= pair
        else:
            log.warning(
                "left out %r, for which FreeDict's index gives no usable source", entry.name
            )
    if lacking := sorted(wanted - covered):
        among = " among these languages" if len(wanted) > 1 else ""
        log.warning("FreeDict has no dictionary for %s%s", ", ".join(lacking), among)
    return remotes


def _source_of(entry: _Entry) -> Remote | None:
    # The index is not trusted to name a file to write, or to point at a file on this computer.
    sources = [
        release
        for release in entry.releases
        if release.url.startswith(("https://", "http://")) and release.url.endswith(_SOURCE_SUFFIX)
    ]
    newest = max(sources, key=lambda release: release.date or "", default=None)
    if not (newest and newest.checksum and re.fullmatch(r"[a-z]{3}-[a-z]{3}", entry.name)):
        return None
    # The name has no version, so that the folder never holds two versions of one dictionary.
    file = f"freedict-{entry.name}{_SOURCE_SUFFIX}"
    return Remote(newest.url, file, Checksum("sha512", newest.checksum), size=newest.size or 0)
