"""The outbox: messages and edits that are owed to Discord, kept until it has taken them."""

from typing import NamedTuple

from db.store import Store
from db.transaction import Transaction

_ONE = "WHERE scope = ? AND key = ? AND id = ?"


class OutboxMessage(NamedTuple):
    scope: int
    key: str
    # Tells it from a newer letter with the same key.
    id: int
    campaign: int
    channel_id: int
    message_id: int | None
    due: float
    tries: int
    body: str


def add(transaction: Transaction, queued: OutboxMessage) -> None:
    transaction.write(f"INSERT OR REPLACE INTO outbox VALUES ({', '.join('?' * len(queued))})", queued)


def remove(transaction: Transaction, queued: OutboxMessage) -> None:
    transaction.write(f"DELETE FROM outbox {_ONE}", queued[:3])


def cancel(transaction: Transaction, scope: int, key: str) -> None:
    transaction.write("DELETE FROM outbox WHERE scope = ? AND key = ?", (scope, key))


def postpone(transaction: Transaction, queued: OutboxMessage, until: float) -> None:
    transaction.write(f"UPDATE outbox SET due = ?, tries = tries + 1 {_ONE}", (until, *queued[:3]))


async def is_waiting(store: Store, queued: OutboxMessage) -> bool:
    return bool(await store.query(f"SELECT 1 FROM outbox {_ONE}", queued[:3]))


async def due_by(store: Store, now: float, limit: int) -> list[OutboxMessage]:
    rows = await store.query("SELECT * FROM outbox WHERE due <= ? ORDER BY due LIMIT ?", (now, limit))
    return [OutboxMessage(*row) for row in rows]
