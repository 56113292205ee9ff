"""What is worked out once and then kept in the user's cache folder."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from panlex_mwe.database.connection import SQL, macros_behind
from panlex_mwe.files import cache_folder

if TYPE_CHECKING:
    from marisa_trie import BytesTrie
    from numpy.typing import NDArray

Arrays = dict[str, "NDArray[Any]"]
Value = TypeVar("Value")

_PACKAGE = Path(__file__).parents[1]


@cache
def code_digest(*patterns: str) -> str:
    """Return a hash of the steps and package files that match `patterns`, and of their macros.

    It goes into the name of a cached file, so that one made by other code is never reused.
    """
    files = {path for one in patterns for root in (SQL, _PACKAGE) for path in root.glob(one)}
    # Python code applies the text policy through the step `fold`.
    steps = {"fold"} | {path.stem for path in files if path.suffix == ".sql"}
    files |= {SQL / f"{macro}.sql" for step in steps for macro in macros_behind(f"steps/{step}")}
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(files))).hexdigest()[:8]


def scoring_digest() -> str:
    """Return a hash of all code and data that bear on a score, other than the weights."""
    return code_digest(
        "steps/*",
        "scoring/**/*.py",
        "lookup/**/*.py",
        "lexicon/vectors.py",
        "data/*.toml",
        "data/splitting*",
    )


def cached_arrays(name: str, version: str, build: Callable[[], Arrays]) -> Arrays:
    """Return the arrays stored as `name` in this `version`, or store what `build` returns."""
    import numpy as np

    def load(path: Path) -> Arrays:
        with path.open("rb") as file, np.load(file) as stored:
            return dict(stored)

    def save(arrays: Arrays, path: Path) -> None:
        np.savez(path, allow_pickle=False, **arrays)

    return _cached(name, f"{version}.npz", build, load, save)


def cached_trie(name: str, version: str, build: Callable[[], "BytesTrie"]) -> "BytesTrie":
    """Return the trie stored under `name` in this `version`, or else store what `build` returns.

    A trie is a compact dictionary of texts that is ready in a millisecond, whatever its size.
    """
    from marisa_trie import BytesTrie

    def load(path: Path) -> "BytesTrie":
        return BytesTrie().mmap(str(path))

    return _cached(name, f"{version}.trie", build, load, lambda trie, path: trie.save(str(path)))


def _cached(
    name: str,
    ending: str,
    build: Callable[[], Value],
    load: Callable[[Path], Value],
    save: Callable[[Value, Path], None],
) -> Value:
    """A cache that cannot be read or written only costs time."""
    path = cache_folder() / f"{name}.{ending}"
    with suppress(Exception):  # A damaged file raises many kinds of error, with no common base.
        return load(path)
    value = build()
    draft = path.with_name(f".{os.getpid()}-{os.urandom(4).hex()}{path.suffix}")
    with suppress(OSError, RuntimeError):
        path.parent.mkdir(parents=True, exist_ok=True)
        for stale in path.parent.glob(f"{name}.*{path.suffix}"):
            stale.unlink()
        try:
            save(value, draft)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    return value
