"""The formats of dictionary that ingest reads, and the files that it finds in a folder."""

from collections.abc import Iterator
from pathlib import Path

from panlex_mwe.errors import DataError
from panlex_mwe.ingest.dictionaries.export import EXPORT
from panlex_mwe.ingest.dictionaries.freedict import FREEDICT
from panlex_mwe.ingest.dictionaries.interface import Context, Format
from panlex_mwe.ingest.dictionaries.pairs import PAIRS
from panlex_mwe.ingest.dictionaries.table import TABLE
from panlex_mwe.ingest.dictionaries.unpacking import Member
from panlex_mwe.ingest.dictionaries.wiktionary import WIKTIONARY
from panlex_mwe.ingest.dictionaries.wordnet import WORDNET

# The first that recognises a file reads it.
FORMATS = (FREEDICT, WORDNET, WIKTIONARY, EXPORT, PAIRS, TABLE)
_PARTIAL_SUFFIXES = {".part", ".partial", ".crdownload", ".download", ".tmp"}
_NOT_TABLES = {".json", ".jsonl", ".ndjson", ".tei", ".xml"}
_PAPERS = ("readme", "licen", "copying", "changelog", "authors", "news", "install", "makefile", ".")


def find_format(member: Member, context: Context, *, named: bool) -> Format | None:
    """Return the format of a file, or None if it is no dictionary.

    Args:
        member: The file.
        context: The user's options.
        named: Whether the user named this very file. If no format recognises it, it is then
            read as a table, whose reader says what is wrong with it.
    """
    if not named and member.name.lower().startswith(_PAPERS):
        return None
    found = next((each for each in FORMATS if each.recognises(member, context)), None)
    if found or not named:
        return found
    if not member.head:
        raise DataError(f"{member.location} is empty")
    if Path(member.name).suffix.lower() in _NOT_TABLES:
        raise DataError(
            f"{member.location} is not TEI, WN-LMF, or the JSON Lines of Wiktextract or of "
            "`export`, which have one object on each line"
        )
    return TABLE


def files_in(folder: Path) -> Iterator[Path]:
    """Yield the files in `folder` and its subfolders, by name. A partial folder counts as one."""
    for path in sorted(folder.iterdir()):
        if path.is_dir() and not (is_partial(path) or path.is_symlink()):
            if not path.name.startswith("."):
                yield from files_in(path)
        elif path.is_file() or is_partial(path):
            yield path


def is_partial(path: Path) -> bool:
    """Return whether `path` has the name of a file that is still being downloaded or written."""
    return path.suffix.lower() in _PARTIAL_SUFFIXES
