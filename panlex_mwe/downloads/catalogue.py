"""The names that `download` takes, and the files and the folder that each stands for."""

import tarfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath

from panlex_mwe.downloads import freedict, mirror, wiktionary
from panlex_mwe.downloads.languages import language_codes, means_all
from panlex_mwe.downloads.remote import Checksum, Remote
from panlex_mwe.errors import DataError, UsageError
from panlex_mwe.evaluation.datasets import DATASETS, UNIONS, Dataset, gold_folder
from panlex_mwe.files import DUMP_NAME, StrPath, data_folder
from panlex_mwe.ingest.downloaded import DICTIONARIES
from panlex_mwe.ingest.formats.mirror import MIRROR_FOLDER


@dataclass(frozen=True)
class Plan:
    """What one name stands for.

    Attributes:
        name: The name.
        folder: Where its files go.
        list_files: Returns its files. It may have to download an index to do so.
        reports_folder: Whether `download` returns the folder, in place of each file.
    """

    name: str
    folder: Path
    list_files: Callable[[], list[Remote]]
    reports_folder: bool = False


def _unpack_and_count(dataset: Dataset, path: Path) -> None:
    """Take a data set's files out of its archive, and check their number of items."""
    try:
        with tarfile.open(path) as archive:
            for member in archive:
                name = PurePosixPath(member.name).name
                wanted = name in dataset.members and member.isfile()
                if wanted and (file := archive.extractfile(member)):
                    path.with_name(name).write_bytes(file.read(1 << 20))
    except (tarfile.TarError, EOFError) as error:
        raise DataError("it is not the expected archive") from error
    if len(dataset.read(path.with_name(Path(dataset.file).name)).frame) != dataset.items:
        raise DataError(f"it does not hold the {dataset.items} rated items")


# The names that stand for one file.
CATALOGUE = {
    "panlex": Remote(
        f"https://web.archive.org/web/20240614064246id_/https://db.panlex.org/{DUMP_NAME}",
        DUMP_NAME,
        Checksum("sha256", "e7a53a3851ce4cecd8e60497a2e0d0c3285cdfb67d4ce65da466beee315bb3be"),
    ),
    "wordnet": Remote(
        "https://github.com/omwn/omw-data/releases/download/v2.0/omw-2.0.tar.xz",
        "omw-2.0.tar.xz",
        Checksum("sha256", "c369a2ad773a31e182ac4cc753132fa7c31ad423586d6783bacce08090cb8d7d"),
    ),
} | {
    name: Remote(
        data.url,
        data.file,
        Checksum("sha256", data.sha256) if data.sha256 else partial(_unpack_and_count, data),
        data.members,
    )
    for name, data in DATASETS.items()
    if data.url
}

# The names that stand for other names.
GROUPS = {
    "gold": tuple(name for name in DATASETS if name in CATALOGUE),
    "dump": ("panlex",),
    **UNIONS,
}


def plan_for(name: str, dir: StrPath | None, languages: list[str], url: str | None) -> Plan:
    """Return what a name stands for, or raise a UsageError. Nothing is downloaded yet.

    Args:
        name: A name that is not one of the `GROUPS`, in lower case.
        dir: The folder that the user gave, if any.
        languages: The languages that the user gave.
        url: The address that the user gave in place of ours, if any.
    """
    folder = gold_folder(dir) if name in DATASETS else Path(dir or data_folder())
    if name == "mirror":
        return _plan_mirror(folder / MIRROR_FOLDER, languages, url or mirror.URL)
    if name == "freedict":
        codes = [] if means_all(languages) else language_codes(languages)
        return Plan(name, folder / name, partial(freedict.files, url or freedict.URL, codes), True)
    if name == "wiktionary":
        remotes = wiktionary.files(url or wiktionary.URL, languages)
    elif name in CATALOGUE:
        remotes = [replace(CATALOGUE[name], url=url or CATALOGUE[name].url)]
    elif name in DATASETS:
        raise UsageError(f"{name} has no public copy; put yours at {folder / DATASETS[name].file}")
    else:
        choices = dict.fromkeys(["panlex", "mirror", *DICTIONARIES, "gold", *CATALOGUE])
        raise UsageError(f"cannot download {name!r}; choose from {', '.join(choices)}")
    if name in DICTIONARIES:
        return Plan(name, folder / name, lambda: remotes, reports_folder=True)
    return Plan(name, folder, lambda: remotes)


def _plan_mirror(folder: Path, languages: list[str], url: str) -> Plan:
    if not languages:
        raise UsageError("say which languages of the mirror, such as --languages eng,fra, or all")
    if means_all(languages):
        mirror.index_url(url)  # Refuse an address that has no index before anything is fetched.
        return Plan("mirror", folder, partial(mirror.all_files, url), reports_folder=True)
    remotes = [mirror.language_file(url, code) for code in language_codes(languages)]
    return Plan("mirror", folder, lambda: remotes)
