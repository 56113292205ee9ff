"""What `download` has saved, sorted into a dump and dictionaries for `ingest`."""

import logging
from collections.abc import Sequence
from pathlib import Path

from panlex_mwe.files import DUMP_NAME, data_folder
from panlex_mwe.ingest.formats.mirror import MIRROR_FOLDER

log = logging.getLogger(__name__)

# `download` saves each of these in a folder of the same name.
DICTIONARIES = ("wiktionary", "freedict", "wordnet")


def find_downloads() -> list[Path]:
    """Return the data folder's dump or else its mirror, and its dictionaries, and log each."""
    folder = data_folder()
    if (folder / DUMP_NAME).exists():
        found = [folder / DUMP_NAME]
    else:
        found = [folder / MIRROR_FOLDER] if _has_files(folder / MIRROR_FOLDER / "data") else []
    found += [folder / name for name in DICTIONARIES if _has_files(folder / name)]
    for path in found:
        log.info("taking %s", path)
    return found


def separate_dictionaries(paths: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """Return those of `paths` that belong to a dump, and those that are a dictionary's folder."""
    dictionaries = [path for path in paths if _is_dictionary_folder(path)]
    return [path for path in paths if path not in dictionaries], dictionaries


def _is_dictionary_folder(path: Path) -> bool:
    return path.name in DICTIONARIES and path.is_dir() and not any(path.rglob("*.csv"))


def _has_files(folder: Path) -> bool:
    """Tell whether a download into `folder` has finished. Unfinished ones are hidden folders."""
    return any(folder.glob("[!.]*"))
