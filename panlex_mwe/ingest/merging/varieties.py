"""The varieties that dictionaries' words go into, which are made when they are first needed."""

import pyarrow as pa

from panlex_mwe.database.connection import Connection
from panlex_mwe.database.languages import Names, split_names
from panlex_mwe.ingest.dictionaries.codes import (
    SIMPLIFIED_CHINESE,
    TRADITIONAL_CHINESE,
    UID,
    language_of_tag,
    require_uid,
)


class Varieties:
    """The varieties of the database `db`, and those that the dictionaries bring."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self.ids: dict[str, int] = dict(db.duckdb.sql("SELECT uid, id FROM langvar").fetchall())
        self._usual: dict[str, str] = dict(db.rows("ingest/usual_varieties"))
        self._next_id = min([0, *self.ids.values()]) - 1
        self._new: list[str] = []

    def uid_of(self, tag: str) -> str | None:
        """Return the uid of the variety for a language's `tag`, or None if it is unknown."""
        language = language_of_tag(tag)
        if language is None or UID.fullmatch(language):
            return language
        return self._usual.get(language, f"{language}-000")

    def id_of(self, uid: str) -> int:
        """Return the id of the variety `uid`. If it is new, `write` will store it."""
        if uid not in self.ids:
            self.ids[uid] = self._next_id - len(self._new)
            self._new.append(uid)
        return self.ids[uid]

    def choose(self, names: Names | None) -> set[str] | None:
        """Return the uids that the user's `names` stand for, or None for every variety."""
        wanted = split_names(names)
        if not wanted or any(name.lower() == "all" for name in wanted):
            return None
        uids = {require_uid(self._db, name) for name in wanted}
        return uids | {TRADITIONAL_CHINESE} if SIMPLIFIED_CHINESE in uids else uids

    def write(self) -> None:
        """Store those of the new varieties that the staged words and definitions use."""
        ids = pa.array([self.ids[uid] for uid in self._new], pa.int32())
        with self._db.tables(new=pa.table({"id": ids, "uid": pa.array(self._new, pa.string())})):
            self._db.execute("ingest/new_varieties")
