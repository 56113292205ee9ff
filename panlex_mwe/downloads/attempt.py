"""One HTTP request, which goes on from the part of a file that is already on disk.

The requests are made with `urllib`, which takes its proxies from the environment.
"""

import http.client
import logging
import re
import shutil
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from email.message import Message
from email.utils import mktime_tz, parsedate_tz
from pathlib import Path
from typing import NamedTuple

from panlex_mwe.downloads.remote import Checksum, Remote, describe_size
from panlex_mwe.errors import DataError
from panlex_mwe.version import __version__

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 120.0
LARGE_BYTES = 100_000_000
_TEMPORARY_STATUSES = {408, 425, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524}


class Interruption(DataError):
    """An attempt failed, and a later one may succeed.

    Args:
        reason: What went wrong.
        retry_after: The seconds that the server asked us to wait.
    """

    def __init__(self, reason: str, retry_after: float = 0) -> None:
        super().__init__(reason)
        self.retry_after = retry_after


class Unreachable(Interruption):
    """No connection could be made."""


class _Span(NamedTuple):
    """Where in the file a reply starts, and the size of the whole file if the reply gives it."""

    start: int
    total: int | None


class PartialFile:
    """The part of a download that has arrived.

    Args:
        remote: What is being downloaded.
        path: Where the bytes are kept. A file beside it records which version they belong to.
        progress: Called with the bytes written and the bytes in all.

    Attributes:
        received: The number of bytes that the latest attempt brought.
    """

    def __init__(self, remote: Remote, path: Path, progress: Callable[[int, int], None]) -> None:
        self._remote, self._path, self._progress = remote, path, progress
        self._version_file = path.with_suffix(".version")
        self._size_was_logged = False
        self.received = 0

    @property
    def size(self) -> int:
        """The number of bytes on disk."""
        return self._path.stat().st_size if self._path.exists() else 0

    def discard(self) -> None:
        """Delete what has arrived."""
        self._path.unlink(missing_ok=True)
        self._version_file.unlink(missing_ok=True)

    def request_rest(self) -> None:
        """Make one request for the rest, and raise an Interruption unless the file is now whole."""
        self.received, had = 0, self.size
        known = self._version_file.read_text("utf-8") if self._version_file.exists() else ""
        with self._open(had, known) as reply:
            span = _span_of(reply, had)
            if reply.status == 416:  # The file ends at or before the first byte that we asked for.
                if span.total in (None, had) and self._version_of(reply.headers) in ("", known):
                    return
                self.discard()
                raise Interruption("the file changed on the server")
            version = self._version_of(reply.headers)
            if span.start > had or (span.start and version not in ("", known)):
                self.discard()
                raise Interruption("the server sent a part that does not follow what had arrived")
            # A server that ignores `Range` starts again. What has arrived is written over and not
            # deleted, so that it still counts if the next reply does honour `Range`.
            same = isinstance(self._remote.check, Checksum) or (known and version == known)
            if not span.start and not same:
                self.discard()
            self._prepare(span, version)
            end = self._save(reply, span)
        if span.total is None and not (reply.chunked and reply.status == 200):
            self._require_proof_of_end(range_was_ignored=had > 0 and reply.status != 206)
        elif end < (span.total or 0):
            raise Interruption("the connection broke")
        else:
            with self._path.open("rb+") as file:
                file.truncate(end)

    def _open(self, start: int, version: str) -> http.client.HTTPResponse:
        headers = {"User-Agent": f"panlex-mwe/{__version__}"}
        if start:
            headers |= {"Range": f"bytes={start}-"} | ({"If-Range": version} if version else {})
        with _network_errors():
            try:
                request = urllib.request.Request(self._remote.url, headers=headers)
                reply: http.client.HTTPResponse
                reply = urllib.request.urlopen(request, timeout=TIMEOUT_SECONDS)
            except urllib.error.HTTPError as error:
                if error.code != 416 or not start:
                    error.close()
                    raise
                reply = error  # type: ignore[assignment]
        return reply

    def _version_of(self, headers: Message) -> str:
        """Return what `If-Range` calls this version of the file, or an empty text."""
        if isinstance(self._remote.check, Checksum):
            return ""  # It has only one version, even if an archive's servers label it differently.
        etag = headers.get("ETag", "")
        return etag if etag and not etag.startswith("W/") else headers.get("Last-Modified", "")

    def _prepare(self, span: _Span, version: str) -> None:
        total = span.total or 0
        if total - self.size > shutil.disk_usage(self._path.parent).free:
            raise DataError(f"it needs {describe_size(total - self.size)}, more than is free")
        if total >= LARGE_BYTES and not self._size_was_logged:
            log.info("downloading %s: %s", Path(self._remote.file).name, describe_size(total))
            self._size_was_logged = True
        if version:
            self._version_file.write_text(version, "utf-8")

    def _save(self, reply: http.client.HTTPResponse, span: _Span) -> int:
        """Write the body of the reply, and return the position at which it ended."""
        with self._path.open("rb+" if self._path.exists() else "wb") as file:
            position = file.seek(span.start)
            while True:
                with _network_errors():  # An error in writing, such as a full disk, is not retried.
                    block = reply.read1(1 << 20)
                if not block:
                    return position
                position += file.write(block)
                self.received += len(block)
                self._progress(position, max(span.total or 0, position))

    def _require_proof_of_end(self, *, range_was_ignored: bool) -> None:
        """Decide whether a reply that gave no length was whole, which closing does not show.

        If the check cannot tell, the next attempt asks for more, and the server's answer does.
        """
        if self._remote.check_detects_cut:
            try:
                self._remote.check(self._path)
            except DataError as error:
                raise Interruption(str(error)) from error
        elif range_was_ignored:
            self.discard()
            raise DataError("the server does not give its length, so it may have been cut")
        else:
            raise Interruption("the server does not give its length")


def _span_of(reply: http.client.HTTPResponse, asked_start: int) -> _Span:
    partial = reply.status in (206, 416)
    given = re.match(r"bytes (?:(\d+)-\d+|\*)/(\d+)?", reply.headers.get("Content-Range", ""))
    if partial and given:
        return _Span(int(given[1] or asked_start), int(given[2]) if given[2] else None)
    start = asked_start if partial else 0
    length = None if reply.status == 416 else reply.length
    return _Span(start, None if length is None else start + length)


@contextmanager
def _network_errors() -> Iterator[None]:
    """Raise an Interruption for an error that may pass, and a DataError for one that will not."""
    try:
        yield
    except urllib.error.HTTPError as error:
        reason = f"the server answered {error.code} {error.reason}".splitlines()[0].strip()
        if error.code in _TEMPORARY_STATUSES:
            raise Interruption(reason, _retry_after(error.headers)) from error
        raise DataError(reason) from error
    except urllib.error.URLError as error:
        kind = Interruption if isinstance(error.reason, ConnectionResetError) else Unreachable
        raise kind(str(error.reason)) from error
    except (ValueError, http.client.InvalidURL) as error:
        raise DataError(str(error)) from error
    except TimeoutError as error:
        raise Interruption(f"the server sent nothing for {TIMEOUT_SECONDS:g} s") from error
    except (OSError, http.client.HTTPException) as error:
        raise Interruption("the connection broke") from error


def _retry_after(headers: Message) -> float:
    """Return the seconds that `Retry-After` asks for, whether it gives a number or a date."""
    value = headers.get("Retry-After", "").strip()
    if value.isdecimal():
        return float(value)
    date = parsedate_tz(value)
    return max(mktime_tz(date) - time.time(), 0) if date else 0
