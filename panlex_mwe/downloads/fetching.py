"""The function `download`, which fetches the files of each name and gathers the failures."""

import logging
from pathlib import Path

from panlex_mwe.database.languages import Names, split_names
from panlex_mwe.downloads.attempt import LARGE_BYTES, Interruption
from panlex_mwe.downloads.catalogue import GROUPS, Plan, plan_for
from panlex_mwe.downloads.remote import describe_size
from panlex_mwe.downloads.saving import save
from panlex_mwe.errors import PanlexError, UsageError, checks_keywords
from panlex_mwe.files import StrPath
from panlex_mwe.progress import Progress, silent

log = logging.getLogger(__name__)

# With more files than this, progress is counted in files, and not in the bytes of each.
_FEW_FILES = 10
# When this many files in a row are given up, their server is down, and the rest are not tried.
_INTERRUPTED_FILES = 3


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
        names: `panlex`, `mirror`, `wiktionary`, `freedict`, `wordnet`, `gold`, or the name of one
            data set; or a list of them.
        dir: Where to put the files. The default is the user's data folder.
        languages: The languages to take from the mirror, Wiktionary and FreeDict, or `all`.
        url: Another address for the same thing, if there is only one name. For the mirror and
            Wiktionary it is their folder, and for FreeDict its index.
        progress: A function of a step's name, the units done and the total.

    Returns:
        The paths of the files. For the dictionaries and the whole mirror, their folders.
    """
    wanted = [
        one for name in split_names(names) for one in GROUPS.get(name.lower(), [name.lower()])
    ]
    if url and len(wanted) != 1:
        raise UsageError("--url is for one name at a time")
    plans = [plan_for(name, dir, split_names(languages), url) for name in wanted]
    paths: list[Path] = []
    failures: list[PanlexError] = []
    for plan in plans:
        try:
            paths += _carry_out(plan, progress, failures)
        except PanlexError as error:
            failures.append(error)
    if failures:
        for failure in failures[:-1]:
            log.error("%s", failure)
        raise PanlexError(f"{failures[-1]}. With no network, `make demo` still works")
    if plans and not paths:
        raise PanlexError("there is nothing to download for these languages")
    return paths


def _carry_out(plan: Plan, progress: Progress, failures: list[PanlexError]) -> list[Path]:
    """Download the files of one name, add to `failures`, and return the paths to report."""
    files = {plan.folder / remote.file: remote for remote in plan.list_files()}
    missing = {target: remote for target, remote in files.items() if not target.exists()}
    size = sum(remote.size for remote in missing.values())
    if len(missing) > 1 and size >= LARGE_BYTES:
        log.info(
            "downloading %s: %s files, %s", plan.name, f"{len(missing):,}", describe_size(size)
        )
    many, interrupted = len(missing) > _FEW_FILES, 0
    for done, (target, remote) in enumerate(missing.items()):
        if interrupted == _INTERRUPTED_FILES:
            raise PanlexError(
                f"{len(missing) - done:,} more files of {plan.name} were not tried. "
                "Run the same command again to resume"
            )
        try:
            save(remote, target, silent if many else progress)
            interrupted = 0
        except PanlexError as error:
            failures.append(error)
            interrupted = interrupted + 1 if isinstance(error, Interruption) else 0
        if many:
            progress(plan.name, done + 1, len(missing))
    return [plan.folder] if plan.reports_folder and files else list(files)
