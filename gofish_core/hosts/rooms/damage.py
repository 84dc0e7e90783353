"""Telling a damaged file of rooms from a busy one, and saving what can be saved of it."""

import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any

_SIDE_FILES = ("-wal", "-shm", "-journal")


class Damaged(sqlite3.DatabaseError):
    """SQLite can open the file, but it doesn't hold what was written."""


def is_damage(error: sqlite3.DatabaseError) -> bool:
    """False for a file that is locked, read-only or on a full disk: its rooms are still good."""
    cause = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, Damaged) or cause in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def decode(text: bytes) -> str:
    """One bad byte must not stop a query that reads every room."""
    return text.decode(errors="replace")


def check(database: sqlite3.Connection, columns: tuple[str, ...]) -> None:
    """Raises unless the file is sound and its table of rooms has just these columns."""
    try:
        found = database.execute("SELECT name FROM pragma_table_info('rooms')").fetchall()
        verdict = database.execute("PRAGMA integrity_check(1)").fetchall()
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged bytes.
        raise Damaged("its table is unreadable") from error
    if verdict != [("ok",)] or tuple(name for (name,) in found) != columns:
        raise Damaged("it fails its check")


def readable_rows(path: Path, columns: tuple[str, ...]) -> list[tuple[Any, ...]]:
    """Each row is read by itself, so that a bad page costs only the rooms on it."""
    with closing(sqlite3.connect(path)) as database:
        database.text_factory = decode

        def read(query: str, *values: object) -> list[tuple[Any, ...]]:
            rows: list[tuple[Any, ...]] = []
            with suppress(sqlite3.DatabaseError, UnicodeDecodeError):
                rows.extend(database.execute(query, values))  # keeps those before an error
            return rows

        read("PRAGMA writable_schema = ON")  # Or a file that was cut short isn't read at all.
        by_index, by_table = "SELECT rowid FROM rooms ORDER BY code", "SELECT rowid FROM rooms"
        ids = {*read(by_index), *read(f"{by_table} NOT INDEXED")}
        one_row = f"SELECT {', '.join(columns)} FROM rooms WHERE rowid = ?"
        return [row for it in ids for row in read(one_row, *it) if None not in row]


def set_aside(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    for ending in ("", *_SIDE_FILES):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{aside}{ending}").touch()
    return aside


def delete_set_aside(path: Path, before: float) -> None:
    """They hold nicknames, so they are kept no longer than a room is."""
    for file in path.parent.glob(f"{path.name}.damaged-*"):
        with suppress(OSError):
            if file.stat().st_mtime <= before:
                file.unlink()
