import asyncio
import sqlite3
from contextlib import closing

import pytest

from cogs.operation_future.party.records import SavedSheet
from db.files import UnusableDatabase
from db.records import Records
from db.scopes import MAX_CHARACTERS
from db.store import open_store


@pytest.mark.parametrize("hot_kinds", [[], ["sheet"]])
async def test_concurrent_changes_all_land_and_a_failed_one_leaves_nothing(tmp_path, hot_kinds):
    async with open_store(tmp_path / "a.db", hot_kinds) as store:

        async def add_point(fail):
            async with store.transaction(1) as transaction:
                records = Records(transaction, 1, 1)
                sheet = await records.get(SavedSheet, 1) or SavedSheet(id=1, name="'; DROP TABLE records; --")
                sheet.hero_points += 1
                await records.put(sheet)
                if fail:
                    raise ValueError

        await asyncio.gather(*(add_point(number % 3 == 0) for number in range(75)), return_exceptions=True)
        async with store.transaction(writes=False) as transaction:
            assert (await Records(transaction, 1, 1).get(SavedSheet, 1)).hero_points == 50
            assert await Records(transaction, 2, 1).all(SavedSheet) == []


@pytest.mark.parametrize(
    ("sql", "message"),
    [("CREATE TABLE theirs (a)", "another program"), ("PRAGMA user_version = 99", "newer")],
)
async def test_a_file_that_is_not_ours_to_change_is_left_untouched(tmp_path, sql, message):
    path = tmp_path / "a.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(sql)
    before = path.read_bytes()
    with pytest.raises(UnusableDatabase, match=message):
        async with open_store(path):
            pass
    assert path.read_bytes() == before


async def test_one_bad_write_does_not_fail_its_batch(tmp_path):
    async with open_store(tmp_path / "a.db", ["sheet"]) as store:

        async def save(scope, sheet_id, owner=0):
            async with store.transaction(scope) as transaction:
                await Records(transaction, scope, 1).put(SavedSheet(id=sheet_id, name="A", owner=owner))

        for scope in (1, 2, 3):
            await save(scope, 1)
        endings = await asyncio.gather(
            save(1, 2), save(2, 3, owner=2**70), save(2, 2), save(3, 2), return_exceptions=True
        )
        assert [ending is None for ending in endings] == [True, False, False, True]
        for scope, ids in ((1, [1, 2]), (2, [1]), (3, [1, 2])):
            for writes in (True, False):
                async with store.transaction(scope, writes=writes) as transaction:
                    assert [sheet.id for sheet in await Records(transaction, scope, 1).all(SavedSheet)] == ids


async def test_an_action_that_waits_delays_only_its_own_scope(tmp_path):
    async with open_store(tmp_path / "a.db") as store:
        has_begun, may_go_on = asyncio.Event(), asyncio.Event()

        async def add_sheet(scope, waits=False):
            async with store.transaction(scope) as transaction:
                sheet = await Records(transaction, scope, 1).add(SavedSheet(name="A"))
                if waits:
                    has_begun.set()
                    await may_go_on.wait()
            return sheet.id

        slow = asyncio.create_task(add_sheet(1, waits=True))
        await has_begun.wait()
        neighbour = asyncio.create_task(add_sheet(1))
        async with asyncio.timeout(10):
            assert await add_sheet(2) == 1
            async with store.transaction(1, writes=False) as transaction:
                assert await Records(transaction, 1, 1).all(SavedSheet) == []
        assert not neighbour.done()
        may_go_on.set()
        assert await asyncio.gather(slow, neighbour) == [1, 2]


@pytest.mark.parametrize("hot_kinds", [[], ["sheet"]])
async def test_a_transaction_sees_its_own_changes(tmp_path, hot_kinds):
    async with open_store(tmp_path / "a.db", hot_kinds) as store:
        async with store.transaction(1) as transaction:
            records = Records(transaction, 1, 1)
            first, second = [await records.add(SavedSheet(name=name, owner=7)) for name in "AB"]
        async with store.transaction(1) as transaction:
            records = Records(transaction, 1, 1)
            await records.delete(first)
            await records.put(second.model_copy(update={"owner": 8}))
            await records.add(SavedSheet(name="C", owner=7))
            assert [sheet.name for sheet in await records.all(SavedSheet)] == ["B", "C"]
            assert [sheet.name for sheet in await records.all(SavedSheet, owner=7)] == ["C"]
            assert await records.get(SavedSheet, first.id) is None


async def test_scopes_that_fall_out_of_memory_are_read_again(tmp_path):
    async with open_store(tmp_path / "a.db", ["sheet"]) as store:
        for _ in range(2):
            for scope in range(1, 6):
                async with store.transaction(scope) as transaction:
                    await Records(transaction, scope, 1).add(SavedSheet(name="A" * (MAX_CHARACTERS // 3)))
        async with store.transaction(1) as transaction:
            assert [sheet.id for sheet in await Records(transaction, 1, 1).all(SavedSheet)] == [1, 2]
