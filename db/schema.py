"""Bringing a database file up to this version's tables."""

from importlib import resources

import aiosqlite

# "SOGM". It tells our files from other programs' databases.
APPLICATION_ID = 0x534F474D


class UnusableDatabase(Exception):
    """The file can't be opened. The message is one line for the host."""


def migrations() -> list[str]:
    files = sorted(resources.files("db").joinpath("migrations").iterdir(), key=lambda file: file.name)
    return [file.read_text(encoding="utf-8") for file in files if file.name.endswith(".sql")]


async def migrate(connection: aiosqlite.Connection) -> None:
    steps = migrations()
    [(owner, version, tables)] = await connection.execute_fetchall(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    )
    if owner != APPLICATION_ID and tables:
        raise UnusableDatabase("it belongs to another program. Choose another file")
    if version > len(steps):
        raise UnusableDatabase("a newer version of the bot wrote it. Upgrade the bot")
    await connection.execute_fetchall("PRAGMA journal_mode = WAL")
    if version < len(steps):
        await connection.executescript(
            f"BEGIN IMMEDIATE; {''.join(steps[version:])}"
            f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(steps)}; COMMIT;"
        )
