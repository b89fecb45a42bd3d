"""A whole campaign as a versioned file: what it holds, its limits, and writing one."""

import gzip
import io
import json
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from db.campaigns import Campaign
from db.files import opened
from db.games import SavedGame, SavedState
from db.kinds import Kinds
from db.log import Viewer, seen_by
from games.errors import Refusal

FORMAT, VERSION = "space-opera-campaign", 2
# Version 1 differs only in having no references. See games.references.
VERSIONS_READ = (1, VERSION)
# Writing keeps to these limits as reading does, so that every export can be imported.
MAX_PACKED, MAX_UNPACKED, MAX_ENTRIES = 50 * 2**20, 400 * 2**20, 500_000
# Of one upload.
MAX_FILE = 25 * 2**20
# Past either of these the file is compressed.
PLAIN_ENTRIES, PLAIN_BYTES = 2_000, 4 * 2**20

_ENTRY_AS_JSON = """json_object(
    'id', id, 'actor', actor, 'actor_name', actor_name, 'kind', kind, 'subject', subject,
    'audience', audience, 'summary', summary, 'data', json(data), 'faces', json(faces),
    'undone', json(iif(undone, 'true', 'false'))
)"""


class Export(NamedTuple):
    """What to write: all that this GM may see, so no one else's private records or secret games."""

    scope: int
    campaign: Campaign
    viewer: Viewer
    secret_games: Collection[int]
    kinds: Kinds


class Written(NamedTuple):
    content: bytes
    is_packed: bool


def unposted(content: Any) -> Any:
    """Without its messages. They stay behind, and a file must never point the bot at someone else's."""
    for holder in (content, *content.get("boards", {}).values()):
        holder.update({key: None for key in ("channel_id", "message_id") if key in holder})
    return content


def write_file(database: Path, export: Export, plain_limit: int) -> Written:
    """All of it, from a connection of its own. It is compressed if it is large, or past `plain_limit`."""
    with opened(database) as connection:
        connection.execute("BEGIN")  # One snapshot for all that follows.
        [(total,)] = _select_from_log(connection, export, "count(*)")
        if total > MAX_ENTRIES:
            raise _too_large(f"{MAX_ENTRIES:,} log entries")
        head = _all_but_the_log(connection, export)
        content, size = packed(as_json_pieces(head, _entries(connection, export)))
    if len(content) > MAX_PACKED or size > MAX_UNPACKED:
        raise _too_large(f"{MAX_PACKED // 2**20} MB, or {MAX_UNPACKED // 2**20} MB unpacked")
    if total <= PLAIN_ENTRIES and size <= PLAIN_BYTES and len(plain := unpacked(content)) <= plain_limit:
        return Written(plain, False)
    return Written(content, True)


def _too_large(limit: str) -> Refusal:
    return Refusal(f"This campaign is past an export's limit of {limit}. The host's backups have all of it.")


def _all_but_the_log(connection: sqlite3.Connection, export: Export) -> dict[str, Any]:
    records: dict[str, list[Any]] = {}
    # The last id given to each kind of record, so that none is ever used again.
    last_ids = {}
    for kind, id, owner, body in connection.execute(
        "SELECT kind, id, owner, body FROM records WHERE scope = ? AND campaign = ?",
        (export.scope, export.campaign.id),
    ):
        model = export.kinds.records.get(kind)
        if kind.startswith("last "):
            last_ids[kind.removeprefix("last ")] = int(body)
        elif model is None or not model.TRAVELS or (model.IS_PRIVATE and owner != export.viewer.user):
            continue
        elif model not in (SavedGame, SavedState) or id not in export.secret_games:
            records.setdefault(kind, []).append(unposted(json.loads(body)))
    campaign = export.campaign.model_dump(mode="json")
    return {
        "format": FORMAT,
        "version": VERSION,
        "campaign": campaign,
        "records": records,
        "last_ids": last_ids,
    }


def _select_from_log(
    connection: sqlite3.Connection, export: Export, columns: str, order: str = ""
) -> sqlite3.Cursor:
    seen, parameters = seen_by(export.viewer)
    return connection.execute(
        f"SELECT {columns} FROM log WHERE scope = ? AND campaign = ? AND {seen} {order}",
        (export.scope, export.campaign.id, *parameters),
    )


def _entries(connection: sqlite3.Connection, export: Export) -> Iterator[str]:
    for at, entry in _select_from_log(connection, export, f"at, {_ENTRY_AS_JSON}", "ORDER BY id"):
        yield f'{{"at":{at!r},{entry[1:]}'  # SQLite would round the time.


def as_json_pieces(head: dict[str, Any], entries: Iterable[str]) -> Iterator[str]:
    """The head with a log added, whose entries are never all in memory."""
    yield json.dumps(head, ensure_ascii=False).removesuffix("}") + ', "log": ['
    for index, entry in enumerate(entries):
        yield f",\n{entry}" if index else entry
    yield "]}"


def packed(pieces: Iterable[str]) -> tuple[bytes, int]:
    """The compressed bytes, and their size unpacked."""
    output = io.BytesIO()
    with gzip.GzipFile(fileobj=output, mode="wb", compresslevel=6) as file:
        size = sum(file.write(piece.encode()) for piece in pieces)
    return output.getvalue(), size


def unpacked(content: bytes) -> bytes:
    """A small file laid out for people to read."""
    return json.dumps(json.loads(gzip.decompress(content)), ensure_ascii=False, indent=1).encode()
