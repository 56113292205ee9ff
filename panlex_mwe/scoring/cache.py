"""What scoring learns from a database once, kept in the user's cache folder."""

import hashlib
import os
import uuid
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs
from numpy.typing import NDArray

from panlex_mwe.database.connection import SQL
from panlex_mwe.lexicon.graph import Graph

Arrays = dict[str, NDArray[Any]]


@cache
def code_digest() -> str:
    """Return a hash of all code that bears on a score, so that stale results are never reused."""
    package = Path(__file__).parents[1]
    files = [*package.glob("scoring/**/*.py"), *package.glob("lookup/*.py")]
    files += [*SQL.glob("macros/*"), *SQL.glob("steps/*")]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(files))).hexdigest()[:8]


def cached(graph: Graph, name: str, learn: Callable[[], Arrays]) -> Arrays:
    """Return the arrays stored for this database under `name`, or else store what `learn` returns.

    A cache that cannot be read or written only costs time.
    """
    folder = platformdirs.user_cache_path("panlex-mwe", appauthor=False)
    path = folder / f"{name}-{graph.fingerprint}-{code_digest()}.npz"
    unusable = OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile
    with suppress(*unusable), path.open("rb") as file, np.load(file) as stored:
        return dict(stored)
    arrays = learn()
    draft = folder / f".{os.getpid()}-{uuid.uuid4().hex[:8]}.npz"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        for stale in folder.glob(f"{name}-{graph.fingerprint}-*.npz"):
            stale.unlink()
        try:
            np.savez(draft, allow_pickle=False, **arrays)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    return arrays
