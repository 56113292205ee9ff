"""DuckDB relations, through which every result streams on its way out."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

if TYPE_CHECKING:
    import polars as pl

Relation = duckdb.DuckDBPyRelation


def connect(
    memory: str | None = None, threads: int | None = None, scratch: Path | None = None
) -> duckdb.DuckDBPyConnection:
    """Start a private DuckDB instance that prints nothing and installs nothing.

    Args:
        memory: The most memory that it may use, such as `2GB`.
        threads: The number of threads. The default is one for each core.
        scratch: The folder that it spills to. The default is the system's temporary folder.
    """
    spill = (scratch or Path(tempfile.gettempdir())) / f"panlex-mwe-{os.urandom(16).hex()}"
    config: dict[str, Any] = {
        "autoinstall_known_extensions": False,
        "temp_directory": str(spill),
        "python_enable_replacements": False,
    }
    if memory:
        config["memory_limit"] = memory
    if threads:
        config["threads"] = threads
    connection = duckdb.connect(config=config)
    # In a notebook without ipywidgets, DuckDB has no bar and refuses the setting.
    with suppress(duckdb.InvalidInputException):
        connection.execute("SET enable_progress_bar = false")
    return connection


def as_relation(rows: "Relation | pl.DataFrame") -> Relation:
    """Return `rows` as a relation, whether it is one already or a frame."""
    return rows if isinstance(rows, Relation) else connect().from_arrow(rows.to_arrow())


def quote_name(name: str) -> str:
    """Quote `name` for use as a table or column in SQL."""
    return '"' + name.replace('"', '""') + '"'
