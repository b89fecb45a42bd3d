"""Which of Discord's shards a file serves, and dividing files anew."""

import json
import sqlite3
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from db.files import UnusableDatabase, claim, opened
from db.schema import migrate

KEY = "shards"
SCOPED_TABLES = ("records", "log", "departures", "outbox", "old_campaigns")
# A private campaign's scope is its user's id, so that user is an actor or an owner in it.
SCOPES = """
SELECT scope, max(private) FROM (
    SELECT scope, max(owner = scope) AS private FROM records GROUP BY scope
    UNION ALL SELECT scope, max(actor = scope) FROM log GROUP BY scope
) GROUP BY scope
"""


class Shards(NamedTuple):
    total: int = 1
    ids: tuple[int, ...] = (0,)

    @classmethod
    def of(cls, count: int, ids: Sequence[int]) -> "Shards":
        """A file with every shard has every guild, whatever their count."""
        return cls() if len(set(ids)) == count else cls(count, tuple(sorted(set(ids))))

    def holds(self, scope: int, private: bool) -> bool:
        """Discord sends DMs to shard 0, so private campaigns live there."""
        return (0 if private else (scope >> 22) % self.total) in self.ids

    def __str__(self) -> str:
        return (
            "all shards"
            if self.total == 1
            else f"--shards {self.total} --shard-ids {','.join(map(str, self.ids))}"
        )


def shards_of(connection: sqlite3.Connection) -> Shards | None:
    """None for a new file, which may serve any."""
    for (saved,) in connection.execute("SELECT value FROM meta WHERE key = ?", (KEY,)):
        count, ids = json.loads(saved)
        return Shards(count, tuple(ids))
    [(has_data,)] = connection.execute("SELECT EXISTS (SELECT 1 FROM log) OR EXISTS (SELECT 1 FROM records)")
    return Shards() if has_data else None


def dedicate(path: Path, shards: Shards) -> None:
    with opened(path) as connection:
        if (made_for := shards_of(connection)) not in (None, shards):
            raise UnusableDatabase(
                path, f"it was made for {made_for}, not {shards}. `space-opera reshard` divides it"
            )
        connection.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (KEY, json.dumps(shards)))


def reshard(sources: Sequence[Path], targets: dict[Path, Shards]) -> None:
    """Write new files from a whole set of old ones, which keep their data."""
    with ExitStack() as stack:
        layouts = []
        for source in sources:
            stack.enter_context(claim(source))
            with opened(source) as connection:
                layouts.append(shards_of(connection) or Shards())
            migrate(source)
        covered = sorted(id for layout in layouts for id in layout.ids)
        if any(covered != list(range(layout.total)) for layout in layouts):
            raise UnusableDatabase(
                sources[0], "these files don't cover each shard once. Name every process's file"
            )
        if taken := [path for path in targets if path.exists()]:
            raise UnusableDatabase(taken[0], "it already exists. Choose an empty folder")
        for path, shards in targets.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            partial = path.with_name(f"{path.name}.partial")
            partial.unlink(missing_ok=True)
            migrate(partial)
            dedicate(partial, shards)
            for source in sources:
                _copy_share(source, partial, shards)
            partial.replace(path)


def _copy_share(source: Path, target: Path, shards: Shards) -> None:
    with opened(source) as old:
        scopes = [(scope,) for scope, private in old.execute(SCOPES) if shards.holds(scope, private)]
    with opened(target) as new:
        new.execute("ATTACH ? AS old", (str(source),))
        new.execute("BEGIN")
        for table in SCOPED_TABLES:
            new.executemany(f"INSERT INTO main.{table} SELECT * FROM old.{table} WHERE scope = ?", scopes)
        for table in ("handled", "erasures"):
            new.execute(f"INSERT OR IGNORE INTO main.{table} SELECT * FROM old.{table}")
        new.execute("COMMIT")
