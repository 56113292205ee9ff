"""`score --all`: every multiword expression of a language, the surest idioms first."""

import hashlib
import logging
import shutil
import uuid
from pathlib import Path
from typing import Any

import polars as pl
from polars import col

from panlex_mwe.client import Lexicon
from panlex_mwe.errors import UsageError, failing_as
from panlex_mwe.files import StrPath, publish, scratch_for
from panlex_mwe.lexicon.cache import scoring_digest
from panlex_mwe.lookup.whole_language import all_expressions
from panlex_mwe.progress import Progress, silent
from panlex_mwe.scoring.chunks import cut_into_chunks, score_chunks
from panlex_mwe.scoring.method import Method
from panlex_mwe.scoring.methods.registry import (
    is_reproducible,
    resolve_method,
    takes_method_options,
)
from panlex_mwe.scoring.rows import Job, one_row_per_part
from panlex_mwe.tables.output import check_output
from panlex_mwe.tables.write import write_file

log = logging.getLogger(__name__)

# Small languages are still cut into this many chunks, so that workers have shares to take.
_FEWEST_CHUNKS, _SMALLEST_CHUNK = 8, 500


def _ranked(rows: pl.DataFrame, min_confidence: float) -> pl.DataFrame:
    confidence = col("confidence").fill_null(col("score").is_not_null().cast(pl.Float64))
    rows = rows.filter(col("status") != "single_word", confidence >= min_confidence)
    # A stray form is scored as the entry that it stands for, which needs only one row.
    rows = rows.sort(col("mwe").ne_missing(col("entry")), "mwe").unique("entry", keep="first")
    return rows.sort(confidence * (col("score") - 0.5), "mwe", nulls_last=True)


@takes_method_options
def score_all(
    lexicon: Lexicon,
    source: str = "eng",
    method: str | Method | None = None,
    *,
    names: bool = False,
    min_confidence: float = 0,
    weights: StrPath | None = None,
    features: bool = False,
    by_part: bool = False,
    output: StrPath | None = None,
    format: str | None = None,
    encoding: str | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
    **options: Any,
) -> pl.DataFrame:
    """Score every multiword expression and closed compound of a language.

    Args:
        lexicon: The open database.
        source: The language.
        method: The name of a method, or a `Method`. The default is `lexical`.
        names: Whether to keep the names of people, places, works and species.
        min_confidence: Leave out the rows whose confidence is lower.
        weights: A file that `fit` wrote, which also decides the method.
        features: Whether to add a column `feature_NAME` for each feature.
        by_part: Whether to give `mwe position part score`, with one row for each component.
        output: A file to write. Finished chunks are kept beside it until it is whole, and after
            an interruption the same call goes on from them, unless it runs code of your own.
        format: The format of that file, if its suffix does not say.
        encoding: The encoding of the corpus, if it is not UTF-8.
        scheduler: The address of a Dask scheduler to send the work to.
        progress: A function of a step's name, the units done and the total.
        **options: The options of the methods.

    Returns:
        The rows of `score`, ranked by confidence × (0.5 − score), so the surest idioms are first.
    """
    job = Job(resolve_method(method, weights, options, encoding), source, features, by_part)
    if not 0 <= min_confidence <= 1:
        raise UsageError(f"the least confidence must be from 0 to 1, not {min_confidence}")
    if output is not None:
        format = check_output(output, format, [lexicon.path, weights, *job.method.files])
    frame = all_expressions(lexicon.graph, lexicon.varieties.one(source), names=names).to_frame(
        "mwe"
    )
    size = job.method.traits.chunk_size
    size = size and min(size, max(len(frame) // _FEWEST_CHUNKS + 1, _SMALLEST_CHUNK))
    chunks = cut_into_chunks(frame, size)

    def run(done: dict[int, pl.DataFrame], folder: Path | None) -> pl.DataFrame:
        todo = {number: chunk for number, chunk in chunks.items() if number not in done}
        progress("score", sum(map(len, done.values())), len(frame))
        for number, rows in score_chunks(lexicon, todo, job, scheduler):
            done[number] = rows
            if folder:
                with (folder / "draft").open("wb") as file:
                    rows.write_ipc(file)
                publish(folder / "draft", folder / f"{number}.arrow")
            progress("score", sum(map(len, done.values())), len(frame))
        ranked = _ranked(pl.concat(done[number] for number in chunks), min_confidence)
        return one_row_per_part(ranked) if by_part else ranked

    if output is None:
        return run({}, None)
    with scratch_for(Path(output), resumable=True) as scratch:
        folder = _job_folder(scratch, lexicon, job, (size, names))
        done = {int(p.stem): pl.read_ipc(p.read_bytes()) for p in folder.glob("*.arrow")}
        if done:
            log.info("resuming: %d of %d chunks are already scored", len(done), len(chunks))
        rows = run(done, folder)
        with failing_as(f"cannot write {output}"):
            write_file(rows, folder / "draft", format or "tsv")
        publish(folder / "draft", Path(output))
    return rows


def _job_folder(scratch: Path, lexicon: Lexicon, job: Job, chunking: object) -> Path:
    """Chunks from another database, release or setting are thrown away, not mixed in."""
    # There is no telling whether a user's own code has changed, so its chunks are never reused.
    method = job.method.name if is_reproducible(job.method) else uuid.uuid4()
    files = [path.stat().st_mtime_ns for path in job.method.files]
    settings = job.method.describe(), job.source, job.features, job.by_part
    facts = lexicon.fingerprint, scoring_digest(), method, files, settings, chunking
    folder = scratch / hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
    for other in scratch.iterdir():
        if other.is_dir() and other != folder:
            shutil.rmtree(other)
    folder.mkdir(exist_ok=True)
    return folder
