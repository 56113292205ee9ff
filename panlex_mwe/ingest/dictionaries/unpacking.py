"""From a file, however it is compressed or archived, to streams of the files within it."""

import bz2
import io
import lzma
import shutil
import sys
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any

from isal import igzip, isal_zlib

from panlex_mwe.errors import DataError
from panlex_mwe.progress import Progress
from panlex_mwe.tables.grid import WORKBOOKS, display_name

_HEAD_BYTES = 1 << 16
_LAYERS = 4
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": igzip.open,
    b"\xfd7zXZ\0": lzma.open,
    **{b"BZh%d1AY&SY" % level: bz2.open for level in range(1, 10)},
}
_COMPRESSED_SUFFIXES = {".gz", ".xz", ".bz2"}
# The module zipfile raises the last two for a password, and for a method that it lacks.
_DAMAGE: tuple[Any, ...] = (
    EOFError, OSError, lzma.LZMAError, zlib.error, isal_zlib.error, tarfile.TarError,
    zipfile.BadZipFile, RuntimeError, NotImplementedError,
)  # fmt: skip


@contextmanager
def _reading(location: str) -> Iterator[None]:
    """Turn the errors of the libraries that unpack into one line that names the file."""
    try:
        yield
    except _DAMAGE as error:
        if isinstance(error, OSError) and error.strerror:
            raise DataError(f"{location}: {error.strerror}") from error
        raise DataError(f"{location} is cut short or damaged: {error}") from error


class _Checked(io.RawIOBase):
    """A stream that reports damage as a DataError, and keeps a checksum of what was read."""

    def __init__(self, stream: IO[bytes], location: str) -> None:
        self._stream, self._location = stream, location
        self.size = self.crc = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _reading(self._location):
            count: int = self._stream.readinto(buffer)  # type: ignore[attr-defined]
        self.size += count
        self.crc = isal_zlib.crc32(memoryview(buffer)[:count], self.crc)
        return count


@dataclass(frozen=True)
class Member:
    """One unpacked file, which can be read once.

    Attributes:
        name: Its name, without a folder or the suffix of its compression.
        location: What a message calls it.
        stream: Its bytes.
        head: Its first bytes, which `stream` also yields.
        archived: Whether it is one of the files of an archive.
        path: Where it lies, if it is a plain file.
        report: Tells the user how much of the file has been read.
    """

    name: str
    location: str
    stream: io.BufferedReader
    head: bytes
    archived: bool
    path: Path | None
    report: Callable[[], None]

    def checksum(self) -> tuple[int, int]:
        """Read to the end, and return the number of bytes and their CRC."""
        while self.stream.read(1 << 20):
            pass
        checked: Any = self.stream.raw
        return checked.size, checked.crc

    @contextmanager
    def as_file(self, scratch: Path) -> Iterator[Path]:
        """Yield a plain file with these bytes, which is made in `scratch` if there is none."""
        if self.path:
            yield self.path
            return
        with tempfile.TemporaryDirectory(dir=scratch) as folder:
            copy = Path(folder, "copy" + PurePosixPath(self.name).suffix)
            with copy.open("wb") as file:
                shutil.copyfileobj(self.stream, file)
            try:
                yield copy
            except DataError as error:
                raise DataError(str(error).replace(str(copy), self.location)) from error


def members(path: Path, progress: Progress) -> Iterator[Member]:
    """Yield the file at `path` unpacked, or each file within it if it is an archive.

    Args:
        path: A file, or `-` for standard input. Its first bytes tell how it is packed.
        progress: Where to report the bytes read.
    """
    location = display_name(path)
    with _reading(location):
        file = sys.stdin.buffer if str(path) == "-" else path.open("rb")
    plain = path if str(path) != "-" and path.is_file() else None

    def report() -> None:
        if plain:
            progress(f"read {path.name}", file.tell(), plain.stat().st_size)

    try:
        yield from _unpack(_member(file, path.name, location, False, plain, report), _LAYERS)
    finally:
        if str(path) != "-":
            file.close()


def _member(
    file: IO[bytes],
    name: str,
    location: str,
    archived: bool,
    path: Path | None,
    report: Callable[[], None],
) -> Member:
    stream: Any = io.BufferedReader(_Checked(file, location), _HEAD_BYTES)
    return Member(name, location, stream, stream.peek(), archived, path, report)


def _unpack(outer: Member, layers: int) -> Iterator[Member]:
    """Yield the files within `outer`, taking off no more than this many `layers` of packing."""
    name = PurePosixPath(outer.name)
    decompress = next((f for m, f in _DECOMPRESSORS.items() if outer.head.startswith(m)), None)
    if layers and decompress:
        bare = name.stem if name.suffix.lower() in _COMPRESSED_SUFFIXES else name.name
        with decompress(outer.stream) as file:
            inner = _member(file, bare, outer.location, outer.archived, None, outer.report)
            yield from _unpack(inner, layers - 1)
    elif layers and (entries := _archive_entries(outer)):
        for entry, file in entries:
            location = f"{outer.location}: {entry}"
            inner = _member(file, PurePosixPath(entry).name, location, True, None, outer.report)
            yield from _unpack(inner, layers - 1)
    else:
        yield outer


def _archive_entries(outer: Member) -> Iterator[tuple[str, IO[bytes]]] | None:
    if outer.head[257:262] == b"ustar":
        return _tar_entries(outer)
    is_workbook = PurePosixPath(outer.name).suffix.lower() in WORKBOOKS
    if outer.head.startswith(b"PK\3\4") and outer.path and not is_workbook:
        return _zip_entries(outer.path, outer.location)
    return None


def _tar_entries(outer: Member) -> Iterator[tuple[str, IO[bytes]]]:
    with _reading(outer.location), tarfile.open(fileobj=outer.stream, mode="r|") as archive:
        for entry in archive:
            if entry.isfile() and (file := archive.extractfile(entry)):
                yield entry.name, file
    # The checksum of the compression around the archive lies past the archive's end.
    outer.checksum()


def _zip_entries(path: Path, location: str) -> Iterator[tuple[str, IO[bytes]]]:
    with _reading(location), zipfile.ZipFile(path) as archive:
        for entry in archive.infolist():
            if not entry.is_dir():
                with archive.open(entry) as file:
                    yield entry.filename, file
