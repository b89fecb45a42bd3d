"""Bringing a database file up to this version's tables."""

import sqlite3
from importlib import resources
from pathlib import Path

from db.backups import back_up
from db.files import APPLICATION_ID, UnusableDatabase, check_integrity, claim, opened


def migrations() -> list[str]:
    files = sorted(resources.files("db").joinpath("migrations").iterdir(), key=lambda file: file.name)
    return [file.read_text(encoding="utf-8") for file in files if file.name.endswith(".sql")]


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    [(version,)] = connection.execute("PRAGMA user_version")
    if version > len(migrations()):
        raise UnusableDatabase(path, "a newer version of the bot wrote it. Upgrade the bot")
    return int(version)


def migrate(path: Path) -> None:
    """After a backup, and all or nothing."""
    steps = migrations()
    with opened(path, create=True) as connection:
        version = version_of(connection, path)
        if version < len(steps):
            if version:
                back_up(path)
            connection.executescript(
                f"BEGIN IMMEDIATE; {''.join(steps[version:])}"
                f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(steps)}; COMMIT;"
            )
        connection.execute("PRAGMA journal_mode = WAL")


def restore(backup: Path, path: Path) -> Path | None:
    """Put a backup in the database's place. Returns where the file that it replaced has gone."""
    with claim(path):
        with opened(backup) as source:
            version_of(source, backup)
            check_integrity(source, backup)
        incoming = path.with_name(f"{path.name}.incoming")
        incoming.unlink(missing_ok=True)
        back_up(backup, incoming)
        kept = _set_aside(path) if path.exists() else None
        for suffix in ("-wal", "-shm"):
            Path(f"{path}{suffix}").unlink(missing_ok=True)
        incoming.replace(path)
        return kept


def _set_aside(path: Path) -> Path:
    try:
        return back_up(path)
    except UnusableDatabase:  # Damage is the usual reason to restore, so keep the bytes as they are.
        kept = path.with_name(f"{path.name}.damaged-{path.stat().st_mtime_ns}")
        for suffix in ("", "-wal"):
            if (part := Path(f"{path}{suffix}")).exists():
                part.replace(f"{kept}{suffix}")
        return kept
