"""Copies of the database: making them, letting them expire, and knowing when they are failing."""

import os
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from db.files import UnusableDatabase, check_integrity, opened


def backups_of(path: Path) -> list[Path]:
    """Oldest first."""
    found = (path.parent / "backups").glob("*.db")
    return sorted((copy for copy in found if copy.name.rpartition("@")[0] == path.stem), key=os.path.getmtime)


def back_up(path: Path, to: Path | None = None) -> Path:
    """A consistent copy, even of a database in use. It gets its name only once it is whole."""
    to = to or path.parent / "backups" / f"{path.stem}@{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.db"
    partial = to.with_name(f"{to.name}.partial")
    with opened(path) as source:
        if to.exists():
            raise UnusableDatabase(to, "it already exists. Choose a new name")
        to.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(partial)) as copy:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
                check_integrity(copy, path)
            partial.replace(to)
        finally:
            partial.unlink(missing_ok=True)
    return to


def _failure_note(path: Path) -> Path:
    """A file, so that `doctor` can read it from another process even if the database is damaged."""
    return Path(f"{path.resolve()}-backup-failed")


def back_up_routinely(path: Path) -> Path:
    """Into backups/. A failure is kept for `last_failure`, until one succeeds."""
    try:
        copy = back_up(path)
    except (UnusableDatabase, OSError) as error:
        with suppress(OSError):  # A full disk may take only an empty note, or none.
            _failure_note(path).write_text(str(error), encoding="utf-8")
        raise
    _failure_note(path).unlink(missing_ok=True)
    return copy


def last_failure(path: Path) -> str:
    """Empty if the last routine backup worked."""
    try:
        return _failure_note(path).read_text(encoding="utf-8") or "The disk may be full."
    except OSError:
        return ""


def _is_good(copy: Path) -> bool:
    try:
        with opened(copy) as connection:
            check_integrity(connection, copy)
    except UnusableDatabase:
        return False
    return True


def expire_backups(path: Path, older_than: float) -> None:
    """The newest good one is kept, however old. It may be all that there is."""
    copies = backups_of(path)
    expired = [copy for copy in copies if copy.stat().st_mtime < older_than]
    if not expired or expired == copies[-1:]:  # Then no copy needs checking, which takes a while.
        return
    kept = next(filter(_is_good, reversed(copies)), copies[-1])
    for copy in expired:
        if copy != kept:
            copy.unlink()
