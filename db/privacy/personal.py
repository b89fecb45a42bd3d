"""One user's data, across every scope in the file: finding it, counting it and writing it out."""

import json
import sqlite3
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path

from db.files import opened
from db.log import Audience
from db.store import Store
from db.transfer.campaign_file import PLAIN_BYTES, Written, as_json_pieces, packed, unpacked
from games.references import as_plain, stored_references

# A user may not see their own blind rolls, unless they are the GM of their private campaign.
_THEIR_ENTRIES = (
    f"FROM log WHERE scope = ? AND actor = ? AND (audience != '{Audience.BLIND}' OR scope = actor)"
)
_THEIR_RECORDS = "FROM records WHERE scope = ? AND owner = ?"
ENTRIES = "log entry"


async def scopes_of(store: Store, user: int) -> list[int]:
    sql = "SELECT scope FROM records WHERE owner = ?1 OR instr(body, ?1) "
    sql += "UNION SELECT scope FROM log WHERE ?1 IN (actor, subject) OR instr(data, ?1)"
    return [scope for (scope,) in await store.query(sql, (user,))]


async def count(store: Store, user: int, scope: int, kinds: Collection[str]) -> Counter[str]:
    """A user's records of these kinds, and their log entries as ENTRIES."""
    records = await store.query(f"SELECT kind, count(*) {_THEIR_RECORDS} GROUP BY kind", (scope, user))
    [(entries,)] = await store.query(f"SELECT count(*) {_THEIR_ENTRIES}", (scope, user))
    return +Counter({kind: number for kind, number in records if kind in kinds} | {ENTRIES: entries})


def _words_in_others_records(connection: sqlite3.Connection, scope: int, user: int) -> Iterator[str]:
    """Such as a paragraph on someone else's codex page."""
    sql = "SELECT body FROM records WHERE scope = ?1 AND owner != ?2 AND instr(body, ?2)"
    for (body,) in connection.execute(sql, (scope, user)):
        for reference in stored_references(json.loads(body)):
            if (reference.user, reference.role) == (user, "words"):
                yield reference.text


def write_file(database: Path, user: int, scopes: Collection[int], kinds: Collection[str]) -> Written:
    """What a user made and did, from a connection of its own. This runs in a worker."""
    with opened(database) as connection:
        records = [
            {"scope": str(scope), "campaign": campaign, "kind": kind, "body": as_plain(json.loads(body))}
            for scope in scopes
            for campaign, kind, body in connection.execute(
                f"SELECT campaign, kind, body {_THEIR_RECORDS}", (scope, user)
            )
            if kind in kinds
        ]

        def entries() -> Iterator[str]:
            for scope in scopes:
                sql = f"SELECT campaign, at, kind, summary {_THEIR_ENTRIES}"
                for campaign, at, kind, summary in connection.execute(sql, (scope, user)):
                    entry = {
                        "scope": str(scope),
                        "campaign": campaign,
                        "at": at,
                        "kind": kind,
                        "summary": summary,
                    }
                    yield json.dumps(entry, ensure_ascii=False)

        head = {"format": "space-opera-user", "version": 1, "user": str(user), "records": records}
        head["words"] = [
            words for scope in scopes for words in _words_in_others_records(connection, scope, user)
        ]
        content, size = packed(as_json_pieces(head, entries()))
    return Written(unpacked(content), False) if size <= PLAIN_BYTES else Written(content, True)
