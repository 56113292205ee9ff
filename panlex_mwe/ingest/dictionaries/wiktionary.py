"""Wiktionary as Wiktextract writes it: one entry in JSON on each line."""

import codecs
import itertools
import re
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import PurePosixPath

import numpy as np
import pyarrow as pa
import pycountry

from panlex_mwe.database.connection import Connection
from panlex_mwe.errors import DataError, PanlexError
from panlex_mwe.ingest.dictionaries.editions import find_edition
from panlex_mwe.ingest.dictionaries.interface import (
    Context,
    Credit,
    Dictionary,
    Format,
    define_macros,
    run_step,
)
from panlex_mwe.ingest.dictionaries.unpacking import Member

# A chunk takes about ten times its size while it is parsed, so these two limit the memory.
_CHUNK_BYTES = 32 << 20
_MOST_THREADS = 4
_FIELD = re.compile(rb'[{,]\s*"(senses|lang_code|head_templates|forms|redirect)"\s*:')
_LICENCE = "CC BY-SA 4.0, https://creativecommons.org/licenses/by-sa/4.0/"


def _recognises(member: Member, context: Context) -> bool:
    first_line = member.head.removeprefix(codecs.BOM_UTF8).lstrip().partition(b"\n")[0]
    return first_line.startswith(b"{") and bool(_FIELD.search(first_line))


def _read(member: Member, context: Context) -> Iterator[Dictionary]:
    chunks = _chunks(member)
    first = next(chunks)
    _check(context.db, member, first)
    with context.db.tables(parsed=first):
        names = context.db.rows("ingest/dictionaries/wiktionary_names")
    edition = find_edition(member, context, names)
    language = pycountry.languages.get(**{f"alpha_{len(edition)}": edition})
    credit = Credit(
        label=f"wiktionary-{edition}/{PurePosixPath(member.name).stem}",
        title=f"{language.name if language else edition} Wiktionary",
        author="Wiktionary contributors",
        publisher="Wiktextract (Tatu Ylonen), kaikki.org",
        url=f"https://{edition}.wiktionary.org/",
        license="cc",
        ip_claim=_LICENCE,
    )
    yield Dictionary(credit, _batches(member, context, itertools.chain([first], chunks), edition))


def _chunks(member: Member) -> Iterator[pa.Table]:
    """Yield the file as tables of whole lines, with the columns `line` (its number) and `json`."""
    lines_read = 0
    if member.head.startswith(codecs.BOM_UTF8):
        member.stream.read(len(codecs.BOM_UTF8))
    while data := member.stream.read(_CHUNK_BYTES):
        rest = member.stream.readline(_CHUNK_BYTES)
        data += rest
        ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n")) + 1
        if len(rest) == _CHUNK_BYTES:
            raise DataError(f"{member.location}, line {lines_read + len(ends) + 1}: over 32 MB")
        offsets = np.unique([0, *ends, len(data)]).astype(np.int32)
        count = len(offsets) - 1
        lines = pa.StringArray.from_buffers(count, pa.py_buffer(offsets), pa.py_buffer(data))
        yield pa.table({"line": np.arange(count) + lines_read + 1, "json": lines})
        lines_read += count


def _require_utf8(member: Member, chunk: pa.Table) -> None:
    try:
        chunk.validate(full=True)
    except pa.ArrowInvalid as error:
        index = re.search(r"index (\d+)", str(error))
        line = chunk["line"][int(index[1]) if index else 0]
        raise DataError(f"{member.location}, line {line}: cut short, or not UTF-8") from error


def _check(db: Connection, member: Member, chunk: pa.Table) -> None:
    """Raise a DataError that names the first line of `chunk` that is not a JSON object, if any."""
    _require_utf8(member, chunk)
    with db.tables(parsed=chunk):
        ((line,),) = db.rows("ingest/dictionaries/malformed_json")
    if line:
        raise DataError(f"{member.location}, line {line}: cut short, or not a JSON object")


def _batches(
    member: Member, context: Context, chunks: Iterator[pa.Table], edition: str
) -> Iterator[pa.Table]:
    """Yield a batch for each chunk, in order. DuckDB gives so few rows only one thread, so each
    of several threads parses a chunk on a connection of its own.
    """
    threads = min(context.threads, _MOST_THREADS)
    local = threading.local()

    def parse(chunk: pa.Table) -> pa.Table:
        if not hasattr(local, "db"):
            local.db = stack.enter_context(closing(Connection(threads=1, scratch=context.scratch)))
            define_macros(local.db)
        _require_utf8(member, chunk)
        try:
            return run_step(local.db, "wiktionary", chunk, edition=edition)
        except PanlexError:
            _check(local.db, member, chunk)
            raise

    with ExitStack() as stack, ThreadPoolExecutor(threads) as pool:
        pending: deque[Future[pa.Table]] = deque()
        for chunk in chunks:
            pending.append(pool.submit(parse, chunk))
            if len(pending) > threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


WIKTIONARY = Format(_recognises, _read)
