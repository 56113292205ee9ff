"""The files of the English Wiktionary, as Wiktextract parses it and kaikki.org publishes it."""

import re
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, urlsplit

import pycountry
from isal import igzip, isal_zlib

from panlex_mwe.downloads.languages import language_codes, means_all
from panlex_mwe.downloads.remote import Remote
from panlex_mwe.errors import DataError, UsageError
from panlex_mwe.ingest.aliases import STANDARD_MEMBER

URL = "https://kaikki.org/dictionary"
_WHOLE_EDITION = "raw-wiktextract-data.jsonl.gz"
_GZIP_ERRORS: tuple[Any, ...] = (igzip.BadGzipFile, EOFError, isal_zlib.error)

_MACROLANGUAGE = {member: macro for macro, member in STANDARD_MEMBER.items()}
# The files go by Wiktionary's names for languages. These are the common ones that are not ISO's.
_NAMES = {
    "bos": "Serbo-Croatian", "hrv": "Serbo-Croatian", "srp": "Serbo-Croatian", "yue": "Chinese",
    "ell": "Greek", "fry": "West Frisian", "hat": "Haitian Creole", "kir": "Kyrgyz",
    "kmr": "Northern Kurdish", "nob": "Norwegian Bokmål", "nya": "Chichewa", "ory": "Odia",
    "pan": "Punjabi", "pbu": "Pashto", "sin": "Sinhalese", "slv": "Slovene", "uig": "Uyghur",
}  # fmt: skip


def files(url: str, languages: list[str]) -> list[Remote]:
    """Return the file of each language, or the one file of the whole edition.

    Args:
        url: The address of Kaikki's folder `dictionary`, or of one `.gz` file.
        languages: The languages whose entries are wanted. An empty list or `all` means all of them.
    """
    if url.endswith(".gz"):
        return [Remote(url, PurePosixPath(urlsplit(url).path).name, _check_gzip)]
    paths = [_WHOLE_EDITION]
    if languages and not means_all(languages):
        names = dict.fromkeys(map(_wiktionary_name, language_codes(languages)))
        paths = [f"{name}/kaikki.org-dictionary-{_letters_of(name)}.jsonl.gz" for name in names]
    return [
        Remote(f"{url.rstrip('/')}/{quote(path)}", PurePosixPath(path).name, _check_gzip)
        for path in paths
    ]


def _wiktionary_name(code: str) -> str:
    if code in _NAMES:
        return _NAMES[code]
    if not (language := pycountry.languages.get(alpha_3=_MACROLANGUAGE.get(code, code))):
        raise UsageError(f"Wiktionary has no language with the code {code!r}")
    return re.sub(r" \(.*", "", language.name)


def _letters_of(name: str) -> str:
    return re.sub(r"\W", "", name)


def _check_gzip(path: Path) -> None:
    """Read the file to its end, since gzip's CRC is the only checksum that it has."""
    try:
        with igzip.open(path, "rb") as file:
            if not file.read(1 << 10).lstrip().startswith(b"{"):
                raise DataError("it does not hold JSON Lines")
            while file.read(1 << 20):
                pass
    except _GZIP_ERRORS as error:
        raise DataError("it is not a whole gzip file") from error
