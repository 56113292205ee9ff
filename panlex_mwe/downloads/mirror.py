"""The files of PanLex's mirror on Hugging Face, one for each language code."""

import re
from pathlib import Path

import msgspec

from panlex_mwe.downloads.remote import Remote
from panlex_mwe.downloads.saving import read_index
from panlex_mwe.errors import DataError, UsageError

_REVISION = "0422f0e60f39a5ed9306ee637555789fdc5b5837"
URL = f"https://huggingface.co/datasets/cointegrated/panlex-meanings/resolve/{_REVISION}/data"


class _File(msgspec.Struct):
    rfilename: str
    size: int | None = None


class _Repository(msgspec.Struct):
    siblings: list[_File]


def language_file(url: str, code: str, size: int = 0) -> Remote:
    """Return the file of one language.

    Args:
        url: The address of the mirror's folder `data`.
        code: The language's three-letter code.
        size: The size of the file, if it is known.
    """
    address = f"{url.rstrip('/')}/{code}.tsv"
    return Remote(address, f"data/{code}.tsv", _check_header, size=size, check_detects_cut=False)


def index_url(url: str) -> str:
    """Return the address at which Hugging Face's API lists the files that are under `url`."""
    parts = re.fullmatch(r"(.+)/datasets/([^/]+/[^/]+)/resolve/([^/]+)/data/?", url)
    if not parts:
        raise UsageError(
            "with --languages all, --url must end in /datasets/OWNER/NAME/resolve/REVISION/data, "
            "because the list of languages comes from Hugging Face's API"
        )
    return f"{parts[1]}/api/datasets/{parts[2]}/revision/{parts[3]}?blobs=true"


def all_files(url: str) -> list[Remote]:
    """Return the file of every language in the mirror whose folder `data` is at `url`."""
    return [
        language_file(url, name[1], file.size or 0)
        for file in read_index(index_url(url), _Repository).siblings
        if (name := re.fullmatch(r"data/([a-z]{3})\.tsv", file.rfilename))
    ]


def _check_header(path: Path) -> None:
    with path.open("rb") as file:
        if not {b"txt", b"meaning", b"langvar_uid"} <= set(file.readline(1000).split()):
            raise DataError("it does not have the mirror's header")
