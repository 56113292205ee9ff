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
from panlex_mwe.errors import DataError, PanlexError, UsageError
from panlex_mwe.evaluation.gold import PUBLISHED, gold_folder, read_mccarthy
from panlex_mwe.files import DUMP_NAME, StrPath, data_folder, publish, scratch_for
from panlex_mwe.ingest.aliases import iso_code
from panlex_mwe.progress import Progress, silent
from panlex_mwe.version import __version__

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 15
_RETRIES = 5
_JUDGES = ("Judge2", "Judge3", "Judge1")  # Judge1 last: it is what marks the set as present.
_MCCARTHY_ITEMS = 111
_GITHUB = "https://raw.githubusercontent.com"
MIRROR = "https://huggingface.co/datasets/cointegrated/panlex-meanings/resolve/main/data"

Check = Callable[[Path], None]


@dataclass(frozen=True)
class Remote:
    url: str
    file: str
    check: Check
    """Raises DataError unless the download is right; it may unpack it where it lies."""
    unpacks_to: tuple[str, ...] = ()


def sha256_is(expected: str) -> Check:
    def check(path: Path) -> None:
        with path.open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != expected:
                raise DataError("its SHA-256 is not the published one")

    return check


def _check_mccarthy(path: Path) -> None:
    try:
        with tarfile.open(path) as archive:
            for member in archive:
                name = PurePosixPath(member.name).name
                if name in _JUDGES and member.isfile() and (file := archive.extractfile(member)):
                    path.with_name(name).write_bytes(file.read(1 << 20))
    except (tarfile.TarError, EOFError) as error:
        raise DataError("it is not the expected archive") from error
    if len(read_mccarthy(path.with_name("Judge1")).frame) != _MCCARTHY_ITEMS:
        raise DataError(f"it does not hold the {_MCCARTHY_ITEMS} rated verbs")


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
    "reddy": Remote(
        f"{_GITHUB}/julieweeds/Compositionality/c6e97ec26e872f25259950704292979062fead42"
        "/data/ijcnlp_compositionality_data/MeanAndDeviations.clean.txt",
        PUBLISHED["reddy"].file,
        sha256_is("7554f410a4898bd5c49ea42a3514751d234d37a7968da4c1af17c9bed055a516"),
    ),
    "compounds90": Remote(
        f"{_GITHUB}/prajitdhar/Compounding/189b343e76d16c585bf5d013ef28ad4551f67fe9"
        "/data/compounds90.txt",
        PUBLISHED["compounds90"].file,
        sha256_is("69b792fb42c116d081c547fb86f810ede201eb5187b12b26949bc7c2667bad46"),
    ),
    "pt-comp": Remote(
        f"{_GITHUB}/marcospln/nctti/98126bd4b848df91aedacd8dfcd0f44e71aaa210/data/data_pt.tsv",
        PUBLISHED["pt-comp"].file,
        sha256_is("2da76b2b50725cbd6edc2d3b1859c46e79eaf4e1f9efd29f5409d26afab7e1ee"),
    ),
    "mccarthy": Remote(
        "http://www.dianamccarthy.co.uk/files/McCarthyGS.tar.gz",
        PUBLISHED["mccarthy"].file,
        _check_mccarthy,
        _JUDGES,
    ),
}
_GROUPS = {
    "gold": ["reddy", "compounds90", "mccarthy", "pt-comp"],
    "reddy++": ["reddy", "compounds90"],
    "dump": ["panlex"],
}


def download(
    names: Names,
    dir: StrPath | None = None,
    *,
    languages: Names | None = None,
    url: str | None = None,
    progress: Progress = silent,
) -> list[Path]:
    """Fetch `panlex`, `mirror` (for `languages`), `gold` or one gold set, and return the paths.

    `url` is another address for a single name. One failure does not stop the others.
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
    if name == "bannard":
        raise UsageError(
            f"bannard has no public copy; put yours at {gold_folder(dir) / PUBLISHED[name].file}"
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
    folder = gold_folder(dir) if name in PUBLISHED else Path(dir or data_folder())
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
                f"unpack its Judge files into {target.parent}"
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
