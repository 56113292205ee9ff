"""Download one file, which gets its name only once it is whole and checked."""

import hashlib
import tempfile
from pathlib import Path
from typing import TypeVar

import msgspec

from panlex_mwe.downloads.attempt import Interruption, PartialFile
from panlex_mwe.downloads.remote import Remote
from panlex_mwe.downloads.retries import complete
from panlex_mwe.errors import DataError
from panlex_mwe.files import publish, scratch_for
from panlex_mwe.progress import Progress

Index = TypeVar("Index")

_RESUME = "Run the same command again to resume"


def save(remote: Remote, target: Path, progress: Progress) -> None:
    """Download a file unless it is there already, going on from any earlier attempt.

    Args:
        remote: The file.
        target: Where to put it.
        progress: Where to report the bytes that have arrived.

    Raises:
        Interruption: The server could not be reached, or the download stopped making headway.
        DataError: The server does not have the file, or sent a wrong one.
    """
    if target.exists():
        return
    with scratch_for(target, resumable=True) as scratch:
        path = scratch / hashlib.sha256(remote.url.encode()).hexdigest()[:16]
        part = PartialFile(remote, path, lambda done, total: progress(target.name, done, total))
        try:
            complete(part, target.name)
            try:
                remote.check(path)
            except DataError as error:
                part.discard()
                raise DataError(f"{error}, so the next run will start over") from error
        except DataError as error:
            place = (
                f"unpack {', '.join(sorted(remote.unpacks_to))} into {target.parent}"
                if remote.unpacks_to
                else f"save it as {target}"
            )
            failure = f"cannot download {remote.url}: {error}"
            if isinstance(error, Interruption) or part.size:
                advice = f"{_RESUME}, or fetch it another way and {place}"
                raise Interruption(f"{failure}. {advice}") from error
            raise DataError(f"{failure}. Fetch it another way, and {place}") from error
        for name in remote.unpacks_to:
            publish(scratch / name, target.with_name(name))
        if not remote.unpacks_to:
            publish(path, target)


def read_index(url: str, schema: type[Index]) -> Index:
    """Download a publisher's list of files, which is not kept.

    Args:
        url: The address of the list, which is in JSON.
        schema: The type that msgspec decodes it to.
    """

    def decode(path: Path) -> Index:
        try:
            return msgspec.json.decode(path.read_bytes(), type=schema, strict=False)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise DataError(f"it is not the expected list of files ({error})") from error

    def check(path: Path) -> None:
        decode(path)

    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "index")
        try:
            complete(PartialFile(Remote(url, path.name, check), path, lambda *_: None), url)
            return decode(path)
        except DataError as error:
            advice = f". {_RESUME}" if isinstance(error, Interruption) else ""
            raise DataError(f"cannot download {url}: {error}{advice}") from error
