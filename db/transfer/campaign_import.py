"""Storing an imported campaign a little at a time, so that nobody waits for it.

Its rows go under a reserved id. Nothing can reach them until the campaign's own record is saved, last of all.
"""

import asyncio
import marshal
import zlib
from collections.abc import Iterable
from typing import Any

from db.campaigns import Campaign, Reservation, close_campaign, next_campaign_id
from db.files import opened
from db.log import Undoer
from db.records import Records
from db.store import Store
from db.upkeep import delete_all

PARCEL_BYTES = 256 * 1024

Row = tuple[Any, ...]
# Rows that are saved in one commit. They are compressed, so that a long log waits in little memory.
Parcel = bytes

_ADD_RECORD = "INSERT INTO records VALUES {rows}"
# The log comes without its snapshots, so the past can't be undone.
_ADD_ENTRY = (
    "INSERT INTO log (scope, campaign, id, at, actor, actor_name, kind, subject, audience, summary, data, "
    f"faces, undone, story, undoer, changes) SELECT *, '{Undoer.NOBODY}', '[]' FROM (VALUES {{rows}})"
)
_IS_OPEN = "SELECT 1 FROM records WHERE scope = ? AND campaign = ? AND kind = ?"


def parcels_of(rows: Iterable[Row]) -> list[Parcel]:
    parcels, batch, size = [], [], 0
    for row in rows:
        batch.append(row)
        size += 100 + sum(len(value) for value in row if isinstance(value, str))
        if size >= PARCEL_BYTES:
            parcels.append(zlib.compress(marshal.dumps(batch), 3))
            batch, size = [], 0
    return [*parcels, zlib.compress(marshal.dumps(batch), 3)]


async def reserve(records: Records, user: int, now: float) -> int:
    id = await next_campaign_id(records)
    await records.of_campaign(id).put(Reservation(owner=user, at=now))
    return id


async def unload(store: Store, scope: int, id: int, records: list[Parcel], log: list[Parcel]) -> None:
    for sql, parcels in ((_ADD_RECORD, records), (_ADD_ENTRY, log)):
        for parcel in parcels:
            async with store.transaction(scope) as transaction:
                transaction.goes_round_cache = True
                for row in marshal.loads(zlib.decompress(parcel)):
                    transaction.changes.add_row(sql, (scope, id, *row))


async def open_up(records: Records, campaign: Campaign) -> bool:
    """Make the campaign reachable. False if its server's data was deleted while it arrived."""
    reservation = await records.first(Reservation)
    if reservation:
        await records.delete(reservation)
        await records.put(campaign)
    return reservation is not None


async def condemn(records: Records, campaign: Campaign) -> None:
    """Leave a campaign as if it were an import that didn't finish, for `discard` or else the next start."""
    await close_campaign(records, campaign)
    await records.of_campaign(campaign.id).put(Reservation(at=0))


async def discard(store: Store, scope: int, id: int) -> None:
    """Delete what there is of an import that didn't finish."""
    if not await store.query(_IS_OPEN, (scope, id, Campaign.KIND)):
        await delete_all(store, scope, id)


async def discard_abandoned(store: Store, before: float) -> None:
    """Imports that a stop cut short. The scan has its own connection."""

    def abandoned() -> list[tuple[int, int]]:
        sql = "SELECT scope, campaign FROM records WHERE kind = ? AND json_extract(body, '$.at') < ?"
        with opened(store.path) as connection:
            return connection.execute(sql, (Reservation.KIND, before)).fetchall()

    for scope, id in await asyncio.to_thread(abandoned):
        await discard(store, scope, id)
