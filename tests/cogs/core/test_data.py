"""Campaign files and /privacy."""

import gzip
import json
from pathlib import Path

import pytest

from cogs.operation_future.party.records import SavedSheet
from db.games import SavedGame
from db.records import Records
from db.transfer import campaign_import
from tests.support.stored import dump, inspect

PACK = Path(__file__).parents[2] / "fixtures/pack-v1.toml"


async def test_a_campaign_comes_back_whole_less_what_the_gm_may_not_see(play, tmp_path):
    await play(
        "/macro save name:Zqprivate roll:1d6",
        "/roll 1d6 blind # Hush",
        "/hex start",
        "click Launch",
        "/adventure start",
    )
    exported = (await play("@gm /campaign export")).files["main-campaign.json"]
    assert b"Hush" in exported and b"Zqprivate" not in exported
    assert "Only a GM" in await play("/campaign export")
    (tmp_path / "c.json.gz").write_bytes(gzip.compress(exported))
    await play(f"@gm #rim /campaign import file:{tmp_path}/c.json.gz name:Copy", "@gm #rim click Play it")
    assert await play.records(SavedSheet, 2) == await play.records(SavedSheet)
    assert not any(
        board.message_id for game in await play.records(SavedGame, 2) for board in game.boards.values()
    )
    again = json.loads((await play("@gm #rim /campaign export")).files["copy.json"])
    first = json.loads(exported)
    assert again["records"] == first["records"] and again["log"][: len(first["log"])] == first["log"]
    assert "What do you do" in await play("#rim /adventure status", "#rim click Begin")
    assert "Hush" not in await play("#rim /log")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"Intellect": 3', '"Intellect": 99'),
        ('"version": 2', '"version": 3'),
        ('"level": 1', '"level": 7'),
        ('"sheet": 1', '"sheet": 0'),
        ("}", ""),
    ],
)
async def test_a_damaged_campaign_changes_nothing(play, tmp_path, old, new):
    await play("/hex start")
    exported = (await play("@gm /campaign export")).files["main-campaign.json"].decode()
    assert old in exported
    (tmp_path / "c.json").write_text(exported.replace(old, new), encoding="utf-8")
    before = await dump(play)
    assert (await play(f"@gm /campaign import file:{tmp_path}/c.json name:Copy")).buttons == []
    assert await dump(play) == before


async def test_a_long_log_is_packed(play, tmp_path):
    await play("/roll intellect sensors tn:7")
    store, guild = play.world.services.store, play.world.guild.id
    async with store.transaction(guild) as transaction:
        transaction.rewrite(
            "WITH RECURSIVE n(i) AS (SELECT 4 UNION ALL SELECT i + 1 FROM n WHERE i < 3000) "
            "INSERT INTO log SELECT scope, campaign, i, at, actor, actor_name, kind, subject, audience, "
            "hex(randomblob(50)), data, faces, undoer, 0, NULL, NULL, changes, NULL, NULL "
            "FROM n, log WHERE id = 3"
        )
    exported = await play("@gm /campaign export")
    assert exported.private
    (tmp_path / "c.gz").write_bytes(packed := exported.files["main-campaign.json.gz"])
    await play(f"@gm #rim /campaign import file:{tmp_path}/c.gz name:Copy", "@gm #rim click Play it")
    again = (await play("@gm #rim /campaign export")).files["copy.json.gz"]
    log = json.loads(gzip.decompress(packed))["log"]
    assert len(log) == 3000 and json.loads(gzip.decompress(again))["log"][:3000] == log


async def test_an_import_that_was_cut_short_is_unreachable_and_cleared_away(play):
    store, guild = play.world.services.store, play.world.guild.id
    inspected = inspect((await play("@gm /campaign export")).files["main-campaign.json"])
    async with store.transaction() as transaction:
        id = await campaign_import.reserve(Records(transaction, guild, 1), user=1, now=100)
    await campaign_import.unload(store, guild, id, inspected.records, inspected.log)
    await play("@gm #rim /campaign create Rim", "@gm #rim click Play it")
    assert "no sheets yet" in await play("#rim /sheet list")
    await campaign_import.discard_abandoned(store, before=100)
    assert await play.sheet("Gidget", campaign=id)
    await campaign_import.discard_abandoned(store, before=101)
    assert f"({guild}, {id}, " not in await dump(play) and await play.sheet("Gidget")


async def test_a_user_sees_exports_and_deletes_their_data(play):
    await play(
        "/sheet rename Zorblax",
        "/sheet add note:zqnote",
        "/macro save name:zqmacro roll:1d6",
        "#dm /sheet create zqsolo",
    )
    await play(
        "/roll int sens # zqlabel",
        "@gm /undo 6",
        "/roll 1d6 blind # zqblind",
        "@gm /hero award Zorblax reason:the GM's why",
    )
    await play(
        "@player2 /sheet create Rex",
        "@gm /check intellect sensors",
        "click Assist Rex",
        "@player2 click Roll for Rex",
    )
    await play(
        "/hex start",
        "click Change names",
        "submit character:Zqranger ship:Zqship",
        "click Launch",
        "@player2 /hex join",
        "@player2 click Launch",
    )
    await play(f"@gm /adventure pack file:{PACK}", "/adventure start", "click Begin", "@player2 click Join")
    await play(
        "click Do something else",
        "submit action:zqidea cuts the weld",
        "click Roll ·",
        dice=[6, 1],
    )
    assert "2 sheets" in await play("/privacy show")
    mine = (await play("/privacy export")).files["my-data.json"].decode()
    assert (
        all(word in mine for word in ("zqnote", "zqmacro", "zqsolo", "zqlabel"))
        and "zqblind" not in mine
        and "Rex" not in mine
    )
    await play("/privacy delete", "click Delete my data")
    left = await dump(play)
    assert "Someone gained 1 Hero Point: the GM's why" in await play("@gm /journal show")
    for trace in ("zq", "Zq", "Zorblax", "Gidget", "player1", str(play.world.member("player1").id)):
        assert trace not in left, left[left.index(trace) - 300 :][:400]
    assert "Someone rolled" in left and "Rex" in await play("@player2 /log")
    assert "What do you do, Rex?" in await play("@player2 /adventure status")
    assert "Fight it out" in (await play("@player2 /hex status")).buttons
    assert "no hero" in await play("/sheet show")


async def test_a_manager_deletes_the_servers_data(play):
    await play("#dm /sheet create Solo")
    assert "Only a server manager" in await play("/privacy delete-server")
    assert "Nothing was deleted" in await play("@gm /privacy delete-server", "@gm submit confirm:no")
    await play("@gm /privacy delete-server", "@gm submit confirm:Delete")
    left = await dump(play)
    assert "Gidget" not in left and "Solo" in left and "no hero" in await play("/roll intellect sensors")
