"""The host's commands for the database: backup, restore, reshard and erase."""

import time
from pathlib import Path

from bot.settings import HostError, Settings
from db import backups, files, schema
from db.shards import Shards, reshard
from games.text import listed


def backup(settings: Settings, to: Path | None) -> str:
    copy = backups.back_up(settings.database, to) if to else backups.back_up_routinely(settings.database)
    backups.expire_backups(settings.database, time.time() - settings.space_opera_backup_days * 86_400)
    return f"Backed up to {copy}"


def restore(settings: Settings, copy: Path) -> str:
    kept = schema.restore(copy, settings.database)
    return f"Restored {settings.database} from {copy}." + (f" What was there is now {kept}" if kept else "")


def divide(sources: list[Path], count: int, groups: list[list[int]] | None, folder: Path) -> str:
    groups = groups or [[id] for id in range(count)]
    if sorted(id for group in groups for id in group) != list(range(count)):
        raise HostError(f"Between them, the --shard-ids must name each shard from 0 to {count - 1} once.")
    targets = {folder / f"shards-{'-'.join(map(str, group))}-of-{count}.db": group for group in groups}
    reshard(sources, {path: Shards.of(count, group) for path, group in targets.items()})
    return "\n".join(
        f"SPACE_OPERA_DB={path} space-opera run --shards {count} --shard-ids {','.join(map(str, group))}"
        for path, group in targets.items()
    )


def erase(paths: list[Path], user: int) -> str:
    """Only the process that has a file open may change its records, so this leaves it a request."""
    for path in paths:
        with files.opened(path) as connection:
            connection.execute("INSERT OR IGNORE INTO erasures VALUES (?)", (user,))
    return (
        f"User {user} will be erased from {listed([str(path) for path in paths])}: within a minute by each "
        "running bot, or else when it next starts."
    )
