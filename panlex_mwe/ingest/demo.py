"""The embedded lexicon, ingested into the user's cache on first use."""

import hashlib
import os
import uuid
from pathlib import Path

from panlex_mwe.database.format import FORMAT_VERSION
from panlex_mwe.files import DATA, cache_folder

DEMO_DUMP = DATA / "demo.zip"
DEMO_NAME = "panlex-mwe-demo"


def demo_database() -> Path:
    """Return the path of the demo's database, building it if the cache does not have it."""
    digest = hashlib.sha256(DEMO_DUMP.read_bytes()).hexdigest()[:12]
    folder = cache_folder()
    path = folder / f"demo-{FORMAT_VERSION}-{digest}.duckdb"
    if not path.exists():
        from panlex_mwe.ingest.build import ingest

        # Each process builds under its own name, because a second writer would be refused.
        own = folder / f"demo-{os.getpid()}-{uuid.uuid4().hex[:8]}.duckdb"
        ingest(DEMO_DUMP, own)
        own.replace(path)
    return path
