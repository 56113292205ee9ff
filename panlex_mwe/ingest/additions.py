"""Add dictionaries to a database: find them in files and folders, stage them, and merge them."""

import hashlib
import logging
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from panlex_mwe.database.connection import Connection
from panlex_mwe.database.languages import Names
from panlex_mwe.errors import DataError
from panlex_mwe.ingest.dictionaries.interface import Context, Dictionary, Format
from panlex_mwe.ingest.dictionaries.licences import classify_licence
from panlex_mwe.ingest.dictionaries.registry import files_in, find_format, is_partial
from panlex_mwe.ingest.dictionaries.unpacking import Member, members
from panlex_mwe.ingest.merging.staging import Staging
from panlex_mwe.ingest.summary import SummaryRow, dictionary_row
from panlex_mwe.progress import Progress
from panlex_mwe.tables.grid import display_name

log = logging.getLogger(__name__)


class Additions:
    """One run of `ingest --add`. Each dictionary becomes a source.

    Args:
        context: The database, and the user's options for the readers.
        languages: The languages to keep. None keeps them all.
        filter_tables: Whether `languages` also applies to the user's own tables.
        progress: Where to report how much of each file has been read.
    """

    def __init__(
        self, context: Context, languages: Names | None, filter_tables: bool, progress: Progress
    ) -> None:
        self._context, self._filter_tables, self._progress = context, filter_tables, progress
        self._staging = Staging(context.db)
        self._wanted = self._staging.varieties.choose(languages)
        self._paths: set[str] = set()
        self._contents: dict[str, str] = {}
        # For each row of the summary: its name, and its source or else why it has none.
        self._rows: list[tuple[str, int | str]] = []
        self._tables: set[int] = set()
        self._notes: list[str] = []
        self._other_members: dict[str, None] = {}

    def add(self, paths: Sequence[Path]) -> tuple[list[SummaryRow], int]:
        """Add the dictionaries in `paths`, which are files or folders.

        A dictionary replaces an earlier one that had the same path or the same content.

        Returns:
            The rows of the summary, and the number of denotations that now lie out of order.
        """
        for path in paths:
            is_folder = str(path) != "-" and path.is_dir()
            files = list(files_in(path)) if is_folder else [path]
            if not sum(self._read_file(file, named=not is_folder) for file in files):
                raise DataError(f"{display_name(path)} holds no dictionary with entries")
        unsorted = self._staging.merge(self._paths)
        if not len(self._context.db.duckdb.table("denotation")):
            among = " in these --languages" if self._wanted else ""
            raise DataError(f"the dictionaries have no translations or definitions{among}")
        self._report()
        uids = {str(number): uid for uid, number in self._staging.varieties.ids.items()}
        return [
            SummaryRow(name, 0, 0, 0, 0, skipped=source)
            if isinstance(source, str)
            else dictionary_row(name, self._staging.counts[source], uids, source in self._tables)
            for name, source in self._rows
        ], unsorted

    def _read_file(self, path: Path, *, named: bool) -> int:
        """Stage the dictionaries in one file, and return how many senses they have."""
        if not named and is_partial(path):
            # The database's own draft is one of these, if it is written into the folder.
            if path.resolve() != self._context.scratch:
                self._rows.append((path.name, "a partial download"))
            return 0
        # A stream has no lasting path, so only its content can tell it again.
        is_stream = str(path) == "-" or not path.is_file()
        path_digest = None if is_stream else _digest((str(path.resolve()), self._context.sheet))
        rows, senses = len(self._rows), 0
        for member in members(path, self._progress):
            if format := find_format(member, self._context, named=named and not member.archived):
                senses += self._read_member(member, format, path_digest)
            elif member.archived:
                self._other_members[member.name] = None
            member.report()
        if len(self._rows) == rows:
            self._rows.append((path.name, "not a dictionary"))
        elif path_digest:
            self._paths.add(path_digest)
        return senses

    def _read_member(self, member: Member, format: Format, path_digest: str | None) -> int:
        staged: list[tuple[int, Dictionary, set[str] | None]] = []
        for dictionary in format.read(member, self._context):
            wanted = self._wanted if self._filter_tables or not dictionary.is_table else None
            staged.append(
                (self._staging.stage(dictionary, wanted, member.report), dictionary, wanted)
            )
        checksum = member.checksum()
        for source, dictionary, wanted in staged:
            name = member.name + (dictionary.part and f":{dictionary.part}")
            content = _digest((checksum, dictionary.part, dictionary.identity))
            if content in self._contents:
                self._staging.discard(source)
                self._rows.append((name, f"the same as {self._contents[content]}"))
                continue
            self._contents[content] = name
            selection = _digest(sorted(wanted)) if wanted else ""
            self._staging.describe(
                source, dictionary, (path_digest or content, content + selection)
            )
            self._rows.append((name, source))
            self._tables |= {source} if dictionary.is_table else set()
            self._notes += dictionary.notes
        return sum(self._staging.counts[source]["senses"].total() for source, _, _ in staged)

    def _report(self) -> None:
        """Tell the user how the files were read. This waits until none of them can fail."""
        for note in self._notes:
            log.warning("%s", note)
        if names := list(self._other_members):
            more = f" and {len(names) - 12} more" if len(names) > 12 else ""
            log.info("skipped in archives, as not dictionaries: %s%s", ", ".join(names[:12]), more)


def added_licences(db: Connection) -> str:
    """Return the licences of the dictionaries that were added to `db`, each with its count."""
    claims = db.duckdb.sql("SELECT ip_claim FROM source WHERE id IN (SELECT source FROM addition)")
    names = Counter(classify_licence(claim)[1] for (claim,) in claims.fetchall())
    return "; ".join(f"{name} ({count})" for name, count in sorted(names.items()))


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:32]
