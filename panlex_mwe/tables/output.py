"""Where a result goes, checked before any work is done."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from panlex_mwe.errors import UsageError, require_choice
from panlex_mwe.files import StrPath, refuse_overwrite

if TYPE_CHECKING:
    import polars as pl

    from panlex_mwe.tables.relations import Relation

FORMATS = ("tsv", "csv", "jsonl", "parquet", "xlsx", "pairs")
_SUFFIXES = {f".{name}": name for name in FORMATS} | {".ndjson": "jsonl", ".txt": "tsv", "": "tsv"}


def check_output(path: StrPath, format: str | None, inputs: Iterable[StrPath | None] = ()) -> str:
    """Return the format to write to `path`, once it is clear that none of `inputs` is harmed."""
    target = Path(path)
    refuse_overwrite(target, inputs)
    if target.is_dir():
        raise UsageError(f"{target} is a folder; name a file")
    if target.is_file():
        with target.open("rb") as file:
            if file.read(12)[8:] == b"DUCK":
                raise UsageError(f"{target} is a database; write to another file")
    by_suffix = _SUFFIXES.get(target.suffix.lower())
    chosen = format or by_suffix
    if chosen is None:
        raise UsageError(f"cannot tell a format from {target.name}; end it in .tsv, .csv, .jsonl, "
                         ".parquet or .xlsx, or pass --format")  # fmt: skip
    require_choice("the format of a file", chosen, FORMATS)
    if by_suffix in ("parquet", "xlsx") and chosen != by_suffix:
        raise UsageError(f"--format {chosen} does not suit {target.name}")
    return chosen


class Output:
    """Where rows go. It is checked when it is made, so that no work is lost to a bad name.

    Args:
        path: A file, or `-` for standard output.
        format: Its format, if its suffix does not say.
        inputs: The files that it must not replace.
    """

    def __init__(self, path: StrPath, format: str | None, inputs: Iterable[StrPath | None]) -> None:
        self.path = path
        self.format = check_output(path, format, inputs)

    def send(self, rows: "Relation | pl.DataFrame") -> int:
        """Write `rows`, and return about how many bytes they took."""
        from panlex_mwe.tables.write import write

        return write(rows, self.path, self.format)
