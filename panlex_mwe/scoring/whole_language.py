"""`score --all`: every multiword expression of a language, the surest idioms first."""

import hashlib
import logging
import shutil
from pathlib import Path
from typing import Any

import polars as pl
from polars import col

from panlex_mwe import limits
from panlex_mwe.client import Lexicon
from panlex_mwe.database.languages import Variety
from panlex_mwe.errors import failing_as
from panlex_mwe.files import StrPath, publish, scratch_for
from panlex_mwe.lookup.spelling import AFFIX
from panlex_mwe.progress import Progress, silent
from panlex_mwe.scoring.chunks import score_chunks
from panlex_mwe.scoring.learned import code_digest
from panlex_mwe.scoring.score import chunk_size
from panlex_mwe.scoring.settings import Settings
from panlex_mwe.scoring.weights import WEIGHTS_FILE
from panlex_mwe.tables.write import check_output, write_file

log = logging.getLogger(__name__)

# Small languages are still cut into this many chunks, so that workers have shares to take.
_FEWEST_CHUNKS, _SMALLEST_CHUNK = 8, 500
_UNSPACED = r"^[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]+$"


def _candidates(lexicon: Lexicon, variety: Variety) -> pl.DataFrame:
    """Sorted, so that a chunk shares its first words. Scripts without spaces give their words."""
    phrases = lexicon.graph.phrases(variety)
    within_limit = col("form").str.count_matches(" ") < limits.COMPONENTS
    spaced = phrases.filter(within_limit, ~col("txt").str.contains(AFFIX))["txt"]
    words = lexicon.graph.words(variety)
    closed = words.filter(words.str.contains(_UNSPACED)).unique().sort()
    return pl.concat([spaced.alias("mwe"), closed.alias("mwe")]).to_frame()


def _ranked(rows: pl.DataFrame) -> pl.DataFrame:
    idiomatic = col("confidence") * (0.5 - col("score"))
    return rows.sort(-idiomatic, "mwe", nulls_last=True)


def score_all(
    lexicon: Lexicon,
    source: str = "eng",
    method: str = "lexical",
    *,
    output: StrPath | None = None,
    format: str | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
    **options: Any,
) -> pl.DataFrame:
    """Score a whole language, ranked by confidence × (0.5 − score).

    With `output`, finished chunks are kept beside that file until it is whole, and the same call
    after an interruption goes on from them.
    """
    settings = Settings(method, source, **options)
    if output is not None:
        format = check_output(output, format, [lexicon.path, *settings.corpus_files])
    frame = _candidates(lexicon, lexicon.varieties.one(source))
    size = chunk_size(settings)
    if method != "corpus":  # Each chunk would read the corpus again.
        size = min(size, max(len(frame) // _FEWEST_CHUNKS + 1, _SMALLEST_CHUNK))
    chunks = dict(enumerate(frame.iter_slices(size))) or {0: frame}

    def run(done: dict[int, pl.DataFrame], folder: Path | None) -> pl.DataFrame:
        todo = {number: chunk for number, chunk in chunks.items() if number not in done}
        progress("score", sum(map(len, done.values())), len(frame))
        for number, rows in score_chunks(lexicon, todo, settings, scheduler):
            done[number] = rows
            if folder:
                with (folder / "draft").open("wb") as file:
                    rows.write_ipc(file)
                publish(folder / "draft", folder / f"{number}.arrow")
            progress("score", sum(map(len, done.values())), len(frame))
        return _ranked(pl.concat(done[number] for number in chunks))

    if output is None:
        return run({}, None)
    with scratch_for(Path(output), resumable=True) as scratch:
        folder = _job_folder(scratch, lexicon, settings, size)
        done = {int(p.stem): pl.read_ipc(p.read_bytes()) for p in folder.glob("*.arrow")}
        if done:
            log.info("resuming: %d of %d chunks are already scored", len(done), len(chunks))
        rows = run(done, folder)
        with failing_as(f"cannot write {output}"):
            write_file(rows, folder / "draft", format or "tsv")
        publish(folder / "draft", Path(output))
    return rows


def _job_folder(scratch: Path, lexicon: Lexicon, settings: Settings, size: int) -> Path:
    """Chunks from another database, release or setting are thrown away, not mixed in."""
    corpus = [path.stat().st_mtime_ns for path in settings.corpus_files]
    job = (
        lexicon.fingerprint,
        code_digest(),
        settings.describe(),
        corpus,
        size,
        WEIGHTS_FILE.read_bytes(),
    )
    folder = scratch / hashlib.sha256(repr(job).encode()).hexdigest()[:16]
    for other in scratch.iterdir():
        if other.is_dir() and other != folder:
            shutil.rmtree(other)
    folder.mkdir(exist_ok=True)
    return folder
