"""Rooms on disk, in SQLite. Servers that use one file don't overwrite each other's changes."""

import asyncio
import json
import logging
import os
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from platformdirs import user_data_path

from ...engine import Refusal
from ...locale import gettext
from ...rooms.kinds import KINDS
from ...rooms.room import Room
from . import damage, limits
from .invites import new_code

log = logging.getLogger(__name__)

T = TypeVar("T")

SCHEMA_VERSION = 4  # Rooms of earlier formats are brought up to date as they are read.
_SCHEMA = """
CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    changed REAL NOT NULL,
    revision INTEGER NOT NULL,
    kind TEXT NOT NULL,
    keys TEXT NOT NULL,
    data TEXT NOT NULL
)"""
_COLUMNS = ("code", "changed", "revision", "kind", "keys", "data")
_INSERT = "INSERT OR REPLACE INTO rooms VALUES (?, ?, ?, ?, ?, ?)"


class StoredRoom(NamedTuple):
    room: Room
    keys: dict[str, int]  # from a secret's fingerprint to its member
    revision: int = 0


class Gone(Refusal):
    """There is no such room, or no such member in it."""


class Removed(Gone):
    """The room is there, but has no such member."""


class Unavailable(Refusal):
    """The file can't be used just now. Nothing in it was changed."""


def default_path() -> Path:
    folder = os.environ.get("GOFISH_DATA_DIR") or user_data_path("gofish", appauthor=False)
    return Path(folder) / "rooms.sqlite3"


def _oldest_kept() -> float:
    return time.time() - limits.KEEP_HOURS * 3600


class Store:
    """The file is made at first use, and touched only on the store's own thread."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._thread = ThreadPoolExecutor(1, "gofish-store")
        self._database: sqlite3.Connection | None = None
        # The rooms in memory, which a damaged file needn't cost.
        self.in_use: Callable[[], dict[str, StoredRoom]] = dict
        self.was_damaged = False
        self._set_aside = ""  # the damaged file's name, until a host has been told

    def take_news(self) -> str:
        """For the next host who comes in."""
        name, self._set_aside = self._set_aside, ""
        return name and gettext(
            "The file of rooms was damaged, and has been set aside as {name}. "
            "This room works, but earlier ones may be lost.",
            name=name,
        )

    async def add(self, record: StoredRoom) -> str:
        """Keep a new room, and return its code."""
        values = _row(record)

        def insert(database: sqlite3.Connection) -> str:
            with database:
                database.execute("BEGIN IMMEDIATE")
                codes = {code for (code,) in database.execute("SELECT code FROM rooms")}
                if len(codes) >= limits.ROOMS:
                    raise Refusal(
                        "There are {most} rooms already, which is the limit. A room is "
                        "deleted {hours} hours after it was last used.",
                        most=limits.ROOMS,
                        hours=limits.KEEP_HOURS,
                    )
                code = next(code for code in iter(new_code, None) if code not in codes)
                database.execute(_INSERT, (code, *values))
                return code

        return await self._run(insert)

    async def load(self, code: str) -> StoredRoom | None:
        def select(database: sqlite3.Connection) -> StoredRoom | None:
            query = "SELECT kind, data, keys, revision FROM rooms WHERE code = ? AND changed > ?"
            row = database.execute(query, (code, _oldest_kept())).fetchone()
            if row is None:
                return None
            kind, data, keys, revision = row
            try:
                room = KINDS[kind].from_data(json.loads(data))
                return StoredRoom(room, dict(json.loads(keys)), int(revision))
            except Exception as error:
                log.exception("A stored room could not be read")
                raise Gone("This room's record is damaged. Ask for a new room.") from error

        return await self._run(select) if self._exists() else None

    async def replace(self, code: str, record: StoredRoom) -> bool:
        """Keep a room's next revision. False if another server changed or deleted it first."""
        query = (
            "UPDATE rooms SET changed = ?, revision = ?, keys = ?, data = ? "
            "WHERE code = ? AND revision = ?"
        )
        values = (time.time(), record.revision, *_texts(record), code, record.revision - 1)
        return await self._run(lambda database: database.execute(query, values).rowcount == 1)

    async def scrub(self) -> None:
        """Leave nothing on disk of the rooms' earlier revisions."""
        await self._run(_empty_log)

    async def delete(self, code: str) -> None:
        await self._run(lambda database: _erase(database, "code = ?", code))

    async def expire(self) -> set[str]:
        """Delete the rooms whose time is up, and return the codes of the rest."""

        def delete(database: sqlite3.Connection) -> set[str]:
            _erase(database, "changed <= ?", _oldest_kept())
            damage.delete_set_aside(self.path, before=_oldest_kept())
            return {code for (code,) in database.execute("SELECT code FROM rooms")}

        return await self._run(delete) if self._exists() else set()

    def close(self) -> None:
        if self._database:
            self._thread.submit(self._database.close)
        self._thread.shutdown()

    def _exists(self) -> bool:
        return self._database is not None or os.path.exists(self.path)

    async def _run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        def run() -> T:
            self._database = self._database or self._connect()
            return job(self._database)

        try:
            try:
                return await self._on_thread(run)
            except sqlite3.DatabaseError as error:
                if not damage.is_damage(error):
                    raise
            await self._on_thread(partial(self._mend, self.in_use()))
            return await self._on_thread(run)
        except (sqlite3.Error, OSError) as error:
            log.error("The rooms' file %s can't be used: %s", self.path, error)
            cause = error.strerror if isinstance(error, OSError) else error  # without the path
            raise Unavailable(
                "The host's computer could not use its file of rooms ({cause}). "
                "Nothing was changed.",
                cause=cause,
            ) from error

    def _on_thread(self, job: Callable[[], T]) -> asyncio.Future[T]:
        """In the caller's context, so that a refusal is in the caller's language."""
        return asyncio.wrap_future(self._thread.submit(copy_context().run, job))

    def _mend(self, in_use: dict[str, StoredRoom]) -> None:
        """Go on in a new file, with every room that can still be had."""
        if self._database:
            self._database.close()
            self._database = None
        try:
            # Another job, or another server, may have replaced the file already.
            self._database = self._connect()
            return
        except sqlite3.DatabaseError as error:
            if not damage.is_damage(error):
                raise
        rows = damage.readable_rows(self.path, _COLUMNS)
        aside = damage.set_aside(self.path)
        log.warning("The rooms' file %s was damaged. It is set aside as %s.", self.path, aside.name)
        self.was_damaged = True
        self._set_aside = aside.name
        self._database = self._connect()
        for row in (*rows, *((code, *_row(record)) for code, record in in_use.items())):
            self._database.execute(_INSERT, row)

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(mode=0o600)  # SQLite gives its side files the same permissions.
        database = sqlite3.connect(self.path, isolation_level=None, timeout=3)
        database.text_factory = damage.decode
        try:
            with database:
                database.execute("BEGIN IMMEDIATE")
                (version,) = database.execute("PRAGMA user_version").fetchone()
                if version > SCHEMA_VERSION:
                    raise Unavailable(
                        "The file of rooms was written by a newer Go Fish (its format is "
                        "{found}; this one reads {known}). Update Go Fish, or set "
                        "{setting} to another folder.",
                        found=version,
                        known=SCHEMA_VERSION,
                        setting="GOFISH_DATA_DIR",
                    )
                damage.check(database, _COLUMNS if version else ())
                if version == 0:
                    database.execute(_SCHEMA)
                if version != SCHEMA_VERSION:
                    database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
            for setting in ("journal_mode = WAL", "synchronous = NORMAL", "secure_delete = ON"):
                database.execute(f"PRAGMA {setting}")
        except BaseException:
            database.close()
            raise
        return database


def _erase(database: sqlite3.Connection, condition: str, value: object) -> None:
    if database.execute(f"DELETE FROM rooms WHERE {condition}", (value,)).rowcount:
        _empty_log(database)


def _empty_log(database: sqlite3.Connection) -> None:
    database.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # The log holds names too.


def _row(record: StoredRoom) -> tuple[object, ...]:
    return time.time(), record.revision, record.room.kind, *_texts(record)


def _texts(record: StoredRoom) -> tuple[str, str]:
    return json.dumps(record.keys), json.dumps(record.room.to_data())
