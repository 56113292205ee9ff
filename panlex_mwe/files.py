"""Where files live, and how they are written so that none is ever seen half-made."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from panlex_mwe.errors import PanlexError, UsageError

StrPath = str | os.PathLike[str]
DATA = Path(__file__).parent / "data"
DUMP_NAME = "panlex-20190901-csv.zip"


def data_folder() -> Path:
    """Return the folder for downloads and the default database."""
    import platformdirs

    return platformdirs.user_data_path("panlex-mwe", appauthor=False)


def cache_folder() -> Path:
    """Return the folder for files that can be made again."""
    import platformdirs

    return platformdirs.user_cache_path("panlex-mwe", appauthor=False)


def is_writable(folder: Path) -> bool:
    """Make `folder` if it is not there, and return whether files can be written in it."""
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return os.access(folder, os.W_OK) and folder.is_dir()


def database_path(path: StrPath | None = None) -> Path:
    """Return the given path, else PANLEX_DB, else the file in the user's data folder."""
    chosen = path or os.environ.get("PANLEX_DB") or data_folder() / "panlex.duckdb"
    return Path(chosen).expanduser()


def refuse_overwrite(target: Path, inputs: Iterable[StrPath | None]) -> None:
    """Raise a UsageError if `target` is one of the `inputs`, under any name."""
    for given in filter(None, inputs):
        both_exist = target.exists() and Path(given).exists()
        same = target.samefile(given) if both_exist else target.resolve() == Path(given).resolve()
        if same and str(target) != "-":
            raise UsageError(f"this command already uses {target}; write to another file")


def _clear(folder: Path, keep: Path) -> None:
    for entry in folder.iterdir():
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        elif entry != keep:
            entry.unlink()


@contextmanager
def scratch_for(target: Path, *, resumable: bool = False) -> Iterator[Path]:
    """Yield a locked scratch folder beside `target`.

    Its name is fixed, so the next run finds what a killed one left: it is wiped, unless the
    work is `resumable`, which also keeps it after a failure.
    """
    import filelock

    target = target.resolve()
    folder = target.with_name(f".{target.name}.partial")
    lock = filelock.FileLock(folder / "lock", blocking=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout:
        raise PanlexError(f"another process is writing {target}; wait for it to end") from None
    except OSError as error:
        raise PanlexError(f"cannot write in {target.parent}: {error.strerror}") from error
    finished = False
    try:
        if not resumable:
            _clear(folder, keep=folder / "lock")
        yield folder
        finished = True
    except OSError as error:
        name = error.filename2 or error.filename
        if name and not Path(name).is_relative_to(folder):
            raise
        raise PanlexError(f"cannot write {target}: {error.strerror or error}") from error
    finally:
        if finished or not resumable or not any(p.name != "lock" for p in folder.iterdir()):
            shutil.rmtree(folder, ignore_errors=True)
        lock.release()


def publish(draft: Path, target: Path) -> None:
    """Give a finished file its name, in one step that survives a power cut."""
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    if target.exists():
        shutil.copymode(target, draft)
    draft.replace(target.resolve())


@contextmanager
def drafting(target: Path) -> Iterator[Path]:
    """Yield a path to write, which becomes `target` only if the block ends well."""
    if target.is_dir():
        raise UsageError(f"{target} is a folder; name a file")
    with scratch_for(target) as folder:
        draft = folder / "draft"
        yield draft
        publish(draft, target)
