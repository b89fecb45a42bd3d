"""The database as a file: who has it open, and whether it is ours."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

# "SOGM". It tells our files from other programs' databases.
APPLICATION_ID = 0x534F474D


class UnusableDatabase(Exception):
    """The file can't be used. The message is one line for the host."""

    def __init__(self, path: Path, why: str) -> None:
        super().__init__(f"Can't use the database {path}: {why}.")


@contextmanager
def claim(path: Path) -> Iterator[None]:
    """One process at a time, because each trusts its own cache. A killed process lets go by itself."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(f"{path.resolve()}-lock", thread_local=False)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise UnusableDatabase(path, "another process has it open. Stop that one first") from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def opened(path: Path, *, create: bool = False) -> Iterator[sqlite3.Connection]:
    """A plain connection for the host's commands, to a file that is ours."""
    if not create and not path.is_file():
        raise UnusableDatabase(path, "there is no such file")
    try:
        with closing(sqlite3.connect(path, isolation_level=None, timeout=30)) as connection:
            [(owner,)] = connection.execute("PRAGMA application_id")
            [(tables,)] = connection.execute("SELECT count(*) FROM sqlite_master")
            if owner != APPLICATION_ID and (tables or not create):
                raise UnusableDatabase(
                    path, "it is empty, or belongs to another program. Choose another file"
                )
            yield connection
    except (sqlite3.Error, OSError) as error:
        raise UnusableDatabase(path, str(error)) from error


def check_integrity(connection: sqlite3.Connection, path: Path) -> None:
    [(verdict,)] = connection.execute("PRAGMA integrity_check(1)")
    if verdict != "ok":
        raise UnusableDatabase(path, f"it is damaged ({' '.join(verdict.split())}). Restore a backup")
