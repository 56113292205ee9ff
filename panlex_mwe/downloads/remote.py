"""A file to download, and the checks that it must pass before it gets its name."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from panlex_mwe.errors import DataError

Check = Callable[[Path], None]
"""Raises a DataError unless the file at a path is the expected one."""


@dataclass(frozen=True)
class Remote:
    """A file to download.

    Attributes:
        url: Its address.
        file: Its path in the folder that it goes to.
        check: Raises a DataError unless the download is right. It may unpack it where it lies.
        unpacks_to: The files that the check unpacks, which are kept in place of the download.
        size: Its size in bytes, if its publisher's index gives it, and otherwise 0.
        check_detects_cut: Whether the check is sure to fail on a file that lacks its end.
    """

    url: str
    file: str
    check: Check
    unpacks_to: tuple[str, ...] = ()
    size: int = 0
    check_detects_cut: bool = True


@dataclass(frozen=True)
class Checksum:
    """A check that a file has its published checksum.

    Attributes:
        algorithm: `sha256` or `sha512`.
        expected: The checksum in hexadecimal digits.
    """

    algorithm: str
    expected: str

    def __call__(self, path: Path) -> None:
        """Raise a DataError unless the file at `path` has the checksum."""
        with path.open("rb") as file:
            if hashlib.file_digest(file, self.algorithm).hexdigest() != self.expected.lower():
                name = self.algorithm.replace("sha", "SHA-")
                raise DataError(f"its {name} is not the published one")


def describe_size(size: int) -> str:
    """Return `size`, a number of bytes, as a text such as `1.3 GB` or `450 MB`."""
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{size / 1e6:,.0f} MB"
