"""Fetch the dump, the mirror and the gold sets. A file gets its name only once it is checked."""

import hashlib
import http.client
import logging
import shutil
import tarfile
import urllib.error
import urllib.request
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from panlex_mwe.database.languages import Names, split_names
from panlex_mwe.errors import DataError, PanlexError, UsageError, checks_keywords
from panlex_mwe.evaluation.datasets import DATASETS, UNIONS, Dataset, gold_folder
from panlex_mwe.files import DUMP_NAME, StrPath, data_folder, publish, scratch_for
from panlex_mwe.ingest.aliases import iso_code
from panlex_mwe.progress import Progress, silent
from panlex_mwe.version import __version__

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 15
_RETRIES = 5
MIRROR = "https://huggingface.co/datasets/cointegrated/panlex-meanings/resolve/main/data"

Check = Callable[[Path], None]


@dataclass(frozen=True)
class Remote:
    """A file to download.

    Attributes:
        url: Its address.
        file: Its path in the folder that it goes to.
        check: Raises DataError unless the download is right. It may unpack it where it lies.
        unpacks_to: The files that the check unpacks, which are kept in place of the download.
    """

    url: str
    file: str
    check: Check
    unpacks_to: tuple[str, ...] = ()


def sha256_is(expected: str) -> Check:
    """Return a check that a file has this SHA-256."""

    def check(path: Path) -> None:
        with path.open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != expected:
                raise DataError("its SHA-256 is not the published one")

    return check


def _unpacking(dataset: Dataset) -> Check:
    """Return a check that takes a data set's files out of an archive, and counts their items."""

    def check(path: Path) -> None:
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

    return check


def _check_mirror(path: Path) -> None:
    with path.open("rb") as file:
        if not {b"txt", b"meaning", b"langvar_uid"} <= set(file.readline(1000).split()):
            raise DataError("it does not have the mirror's header")


CATALOGUE = {
    "panlex": Remote(
        f"https://web.archive.org/web/20240614064246id_/https://db.panlex.org/{DUMP_NAME}",
        DUMP_NAME,
        sha256_is("e7a53a3851ce4cecd8e60497a2e0d0c3285cdfb67d4ce65da466beee315bb3be"),
    ),
} | {
    name: Remote(
        dataset.url,
        dataset.file,
        sha256_is(dataset.sha256) if dataset.sha256 else _unpacking(dataset),
        dataset.members,
    )
    for name, dataset in DATASETS.items()
    if dataset.url
}
_GROUPS = {
    "gold": tuple(name for name in DATASETS if name in CATALOGUE),
    "dump": ("panlex",),
    **UNIONS,
}


@checks_keywords
def download(
    names: Names,
    dir: StrPath | None = None,
    *,
    languages: Names | None = None,
    url: str | None = None,
    progress: Progress = silent,
) -> list[Path]:
    """Download files, going on from any earlier attempt. One failure does not stop the others.

    Args:
        names: `panlex`, `mirror`, `gold`, or the name of one data set; or a list of them.
        dir: Where to put the files. The default is the user's data folder.
        languages: The languages to take from the mirror.
        url: Another address for the same file, if there is only one name.
        progress: A function of a step's name, the units done and the total.

    Returns:
        The paths of the files.
    """
    wanted = [
        one for name in split_names(names) for one in _GROUPS.get(name.lower(), [name.lower()])
    ]
    if url and len(wanted) != 1:
        raise UsageError("--url is for one name at a time")
    plan = [pair for name in wanted for pair in _plan(name, dir, languages, url)]
    paths, failures = [], []
    for remote, target in plan:
        try:
            paths.append(_fetch(remote, target, progress))
        except PanlexError as error:
            failures.append(str(error))
    if failures:
        for failure in failures[:-1]:
            log.error("%s", failure)
        raise PanlexError(f"{failures[-1]}. With no network, `make demo` still works")
    return paths


def _plan(
    name: str, dir: StrPath | None, languages: Names | None, url: str | None
) -> Iterable[tuple[Remote, Path]]:
    if name in DATASETS and not DATASETS[name].url:
        raise UsageError(
            f"{name} has no public copy; put yours at {gold_folder(dir) / DATASETS[name].file}"
        )
    if name == "mirror":
        if not languages:
            raise UsageError("say which languages of the mirror, such as --languages eng,fra")
        remotes = []
        for language in split_names(languages):
            if not (code := iso_code(language.partition("-0")[0])):
                raise UsageError(f"{language!r} is not an ISO 639 code or name")
            remotes.append(
                Remote(
                    f"{url or MIRROR}/{code}.tsv", f"panlex-meanings/data/{code}.tsv", _check_mirror
                )
            )
    elif name in CATALOGUE:
        remotes = [replace(CATALOGUE[name], url=url or CATALOGUE[name].url)]
    else:
        raise UsageError(
            f"cannot download {name!r}; choose from gold, mirror, {', '.join(CATALOGUE)}"
        )
    folder = gold_folder(dir) if name in DATASETS else Path(dir or data_folder())
    return [(remote, folder / remote.file) for remote in remotes]


def _fetch(remote: Remote, target: Path, progress: Progress) -> Path:
    if target.exists():
        return target
    with scratch_for(target, resumable=True) as scratch:
        part = scratch / hashlib.sha256(remote.url.encode()).hexdigest()[:16]
        try:
            _transfer(remote.url, part, lambda done, total: progress(target.name, done, total))
            try:
                remote.check(part)
            except DataError:
                part.unlink()
                raise
        except DataError as error:
            place = (
                f"unpack {', '.join(sorted(remote.unpacks_to))} into {target.parent}"
                if remote.unpacks_to
                else f"save it as {target}"
            )
            raise DataError(
                f"cannot download {remote.url}: {error}. Fetch it another way, and {place}"
            ) from error
        for name in remote.unpacks_to:
            publish(scratch / name, target.with_name(name))
        if not remote.unpacks_to:
            publish(part, target)
    return target


def _transfer(url: str, part: Path, progress: Callable[[int, int], None]) -> None:
    """Go on from what `part` holds, and try again for as long as that makes headway."""
    for retries_left in reversed(range(_RETRIES)):
        before = _size(part)
        try:
            return _request(url, part, progress)
        except (
            urllib.error.URLError,
            http.client.HTTPException,
            ConnectionError,
            TimeoutError,
            ValueError,
        ) as error:
            if isinstance(error, urllib.error.HTTPError) and error.code == 416:
                return None  # Nothing is left to send. The check decides.
            if _size(part) <= before or not retries_left:
                raise DataError(str(getattr(error, "reason", error))) from error
    return None


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _request(url: str, part: Path, progress: Callable[[int, int], None]) -> None:
    have = _size(part)
    headers = {"User-Agent": f"panlex-mwe/{__version__}"} | (
        {"Range": f"bytes={have}-"} if have else {}
    )
    with urllib.request.urlopen(
        urllib.request.Request(url, headers=headers), timeout=TIMEOUT_SECONDS
    ) as reply:
        have = have if reply.status == 206 else 0
        total = have + int(reply.headers.get("Content-Length", 0))
        if total - have > shutil.disk_usage(part.parent).free:
            raise DataError(f"it needs {(total - have) / 1e9:.2f} GB, more than is free")
        with part.open("ab" if have else "wb") as file:
            while block := reply.read1(1 << 20):
                have += file.write(block)
                progress(have, max(total, have))
    if have < total:
        raise ConnectionError("the connection broke; the same command goes on from there")
