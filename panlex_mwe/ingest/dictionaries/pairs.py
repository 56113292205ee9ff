"""Word pairs as MUSE and VecMap have them: two words on each line, with no header."""

from collections.abc import Iterator
from pathlib import PurePosixPath

import pyarrow as pa
import pyarrow.compute as pc

from panlex_mwe.errors import DataError
from panlex_mwe.ingest.dictionaries.codes import stated_language
from panlex_mwe.ingest.dictionaries.header import first_rows, is_header, name_columns
from panlex_mwe.ingest.dictionaries.interface import Context, Credit, Dictionary, Format, run_step
from panlex_mwe.ingest.dictionaries.unpacking import Member
from panlex_mwe.tables.grid import read_text

TITLE = "Word pairs"
_SUFFIXES = {".txt", ".tsv", ".dict", ".pairs", ""}
# Most such lists were made by machine translation.
_QUALITY = 3


def _recognises(member: Member, context: Context) -> bool:
    if PurePosixPath(member.name).suffix.lower() not in _SUFFIXES:
        return False
    headers = [row for row in first_rows(member, context) if is_header(context.db, row)]
    if headers and not member.name.lower().endswith(".txt"):
        return False
    stated = [stated_language(member, context, side) for side in (0, 1)]
    if not all(stated):
        return False
    for row in headers:
        named = {column.uid[:3] for column in name_columns(context.db, row)}
        if named >= {each[:3] for each in stated if each}:
            return False
        if not (context.source and context.target):
            raise DataError(
                f"{member.location}: its first line reads as a header of other languages than "
                "its name's; pass --from and --to if it is a pair of words, or else rename the file"
            )
    return True


def _read(member: Member, context: Context) -> Iterator[Dictionary]:
    source, target = (stated_language(member, context, side) or "" for side in (0, 1))
    with member.as_file(context.scratch) as path:
        text = pa.array([read_text(path, context.encoding)], pa.large_string())
    lines = pc.split_pattern_regex(text, r"\r\n?|\n").flatten()
    rows = pa.table({"line": pa.arange(1, len(lines) + 1), "txt": lines})
    batch = run_step(context.db, "pairs", rows, source=source, target=target)
    # A few phrases are usual in such lists. If most lines are not pairs, it is another format.
    others = batch.filter(pc.field("language").is_null())
    if len(others) * 4 > len(batch):
        raise DataError(
            f"{member.location}, line {pc.min(others['sense'])}: not two words with a space or "
            "a tab between them; a table needs a header of languages, such as eng and fra"
        )
    credit = Credit(member.name, f"{TITLE} {source[:3]}-{target[:3]}", _QUALITY)
    yield Dictionary(credit, [batch], identity=f"{source} {target}")


PAIRS = Format(_recognises, _read)
