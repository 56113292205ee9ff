"""The files of a dump, whether in a zip or a folder. They are read as streams."""

import hashlib
import io
import re
import shutil
import struct
import zipfile
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any

from isal import isal_zlib

from panlex_mwe.errors import DataError

_ZIP_ERRORS: tuple[Any, ...] = (
    zipfile.BadZipFile,
    isal_zlib.error,
    EOFError,
    NotImplementedError,
    struct.error,
    ValueError,
)


class _Inflater(io.RawIOBase):
    """A deflate stream, read with ISA-L.

    Inflating and checking 1 GB takes 1.4 s this way, and 2.5 s with `zipfile`.
    """

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._state = isal_zlib.decompressobj(-15)

    def read(self, size: int = -1) -> bytes:
        """Return up to `size` inflated bytes, or none at the end of the stream."""
        while not self._state.eof:
            packed = self._state.unconsumed_tail or self._file.read(1 << 18)
            if data := self._state.decompress(packed, size):
                return data
            if not packed:
                raise EOFError("it ends early")
        return b""


@dataclass
class Member:
    """One file in a zip or a folder.

    Attributes:
        container: The zip or folder.
        path: The file's path inside it.
        size: Its unpacked size in bytes.
        info: Its entry in the zip's directory, or None in a folder.
        crc: Its CRC-32, which is known once it has been read to the end.
    """

    container: Path
    path: PurePosixPath
    size: int
    info: zipfile.ZipInfo | None = None
    crc: int | None = None

    def __str__(self) -> str:
        return f"{self.container.name}: {self.path.name}"

    @contextmanager
    def _open(self) -> Iterator[Any]:
        with ExitStack() as stack:
            if self.info is None:
                yield stack.enter_context((self.container / self.path).open("rb"))
            elif self.info.flag_bits & 1:
                raise DataError(f"{self} is encrypted; unpack the zip and ingest the folder")
            elif self.info.compress_type == zipfile.ZIP_DEFLATED:
                file = stack.enter_context(self.container.open("rb"))
                # The local header ends with the lengths of two fields that precede the data.
                file.seek(self.info.header_offset + 26)
                file.seek(sum(struct.unpack("<HH", file.read(4))), io.SEEK_CUR)
                yield _Inflater(file)
            else:
                archive = stack.enter_context(zipfile.ZipFile(self.container))
                yield stack.enter_context(archive.open(self.info))

    def blocks(
        self, size: int, advance: Callable[[int], None] = lambda _: None
    ) -> Generator[bytes, None, None]:
        """Yield the file's content, and check it against the zip's CRC at the end.

        Args:
            size: The most bytes in a block.
            advance: Called for each block with the number of bytes read so far.
        """
        crc = done = 0
        try:
            with self._open() as file:
                while (block := file.read(size)) and done <= self.size:
                    crc, done = isal_zlib.crc32(block, crc), done + len(block)
                    advance(done)
                    yield block
        except _ZIP_ERRORS as error:
            raise DataError(f"{self} is damaged: {error}") from error
        if self.info and (crc, done) != (self.info.CRC, self.size):
            raise DataError(f"{self} is damaged: it fails its CRC check")
        self.crc = crc


def list_members(container: Path) -> list[Member]:
    """List the files at any depth, except hidden ones and the metadata that macOS adds."""
    if container.is_dir():
        members = [
            Member(container, PurePosixPath(p.relative_to(container).as_posix()), p.stat().st_size)
            for p in container.rglob("*")
            if p.is_file()
        ]
    elif not container.exists():
        raise DataError(f"{container}: no such file or folder")
    else:
        try:
            with zipfile.ZipFile(container) as archive:
                members = [
                    Member(container, PurePosixPath(i.filename.replace("\\", "/")), i.file_size, i)
                    for i in archive.infolist()
                    if not i.is_dir()
                ]
        except _ZIP_ERRORS as error:
            raise DataError(f"{container} is not a zip file, or is cut off") from error
    return sorted(
        (m for m in members if "__MACOSX" not in m.path.parts and not m.path.name.startswith(".")),
        key=lambda member: member.path,
    )


def licence_text(members: list[Member]) -> str:
    """Return the first megabyte of the licence file, or an empty text if there is none."""
    found = [m for m in members if re.fullmatch(r"(?i)licen[cs]e(\.\w+)?", m.path.name)]
    if not found:
        return ""
    return b"".join(found[0].blocks(1 << 20))[: 1 << 20].decode("utf-8", "replace")


def digest_members(members: Mapping[str, Member]) -> str:
    """Return a digest of the keys, sizes and CRCs of files that have been read to the end.

    It is the same for a zip and for its unpacked folder.
    """
    facts = [(name, member.size, member.crc) for name, member in members.items()]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def require_free_space(path: Path, members: Iterable[Member], scratch: Path) -> None:
    """Raise a DataError unless the disk of `scratch` has room for these files of `path`."""
    unpacked, free = sum(member.size for member in members), shutil.disk_usage(scratch).free
    if unpacked > free:
        raise DataError(
            f"{path} unpacks to {unpacked / 1e9:,.2f} GB, and ingesting needs as much free space "
            f"in {scratch.parent}, which has {free / 1e9:,.2f} GB"
        )
