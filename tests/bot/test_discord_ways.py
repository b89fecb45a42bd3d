"""Ways of live Discord that simcord lacks, each acted out by the loopback server."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from harness.crawler_input import FILES
from harness.loopback.payloads import ATTACH_FILES, GUILD, MANAGE_WEBHOOKS, USER, command, guild_of, upload
from harness.seen import Seen
from tests.support.stored import rows
from tests.support.waiting import until


def shown(discord, words):
    return [message for message in discord.channel.messages.values() if words in Seen([message])]


async def start_a_conflict(discord, **who):
    await discord.ask(command("sheet random", name="Gidget"), **who)
    await discord.ask(command("conflict start", foes="Zarn tn:30 ranks:9"), **who)
    await discord.ask(command("hero show"), **who)  # By now the board's id is saved.


async def test_boards_go_on_where_the_bot_cannot_see_the_channel(discord, tmp_path):
    discord.sees_channel = False
    async with discord.bot(tmp_path):
        await start_a_conflict(discord)
        await discord.use("Hold my action")
        await until(lambda: shown(discord, "held their action"))
        assert len(shown(discord, "Round 1")) == len(shown(discord, "the foes act")) == 1

        await discord.ask(command("conflict damage", foe="Zarn", amount=8))
        await until(lambda: shown(discord, "▰▱▱▱▱▱▱▱▱"))
        discord.sees_channel = True
        await discord.ask(command("hero show"))
        await discord.ask(command("conflict damage", foe="Zarn"))
        await until(lambda: shown(discord, "Every foe is down"))
        assert not shown(discord, "▰▱▱▱▱▱▱▱▱")


async def test_a_slow_reply_still_pings_and_shows_nobody_its_options(discord, tmp_path):
    async with discord.bot(tmp_path):
        await discord.ask(command("sheet random"), user=USER + 1)
        with closing(sqlite3.connect(tmp_path / "live.db", isolation_level=None)) as lock:
            lock.execute("BEGIN IMMEDIATE")
            slow = await discord.send(command("check", what="intellect sensors"))
            await slow.acknowledged.wait()
            assert discord.channel.is_private(slow.original)
        assert not (await slow.seen()).text.startswith("(only you")
    assert discord.channel.pinged == [USER + 1]


async def test_the_same_option_can_be_chosen_twice(discord, tmp_path):
    async with discord.bot(tmp_path):
        await discord.ask(command("roll", what="1d6 # Again"))
        await discord.ask(command("log"))
        for times in (1, 2):
            await discord.use("1. user1 rolled")
            await until(lambda times=times: len(shown(discord, "[Roll again]")) == 1 + times)
        await start_a_conflict(discord)
        for _ in range(2):
            assert "no hero" in await discord.use("Zarn", user=USER + 1)


async def test_a_large_file_is_uploaded_after_a_deferral(discord, tmp_path):
    async with discord.bot(tmp_path):
        await discord.ask(command("campaign gm"))
        await discord.ask(command("campaign export"))  # The worker is awake, so the next one is quick.
        for _ in range(25):
            await discord.ask(command("roll", what="1000d10000"))
        discord.bytes_a_second = 125_000
        exchange = await discord.send(command("campaign export"))
        assert len((await exchange.seen()).files["main-campaign.json"]) > 3 * 125_000
        assert discord.channel.is_private(exchange.original)


async def test_a_board_that_is_forced_private_is_edited_in_place(discord, tmp_path):
    discord.channel.forces_private, discord.sees_channel = True, False
    async with discord.bot(tmp_path):
        await discord.ask(command("hex start"), user_install=True)
        await discord.ask(command("roll", what="1d6"), user_install=True)
        assert "Report for duty" not in await discord.use("Launch", user_install=True)
        assert len(discord.channel.messages) == 2


@pytest.mark.slow
async def test_a_user_install_that_is_not_allowed_is_named_and_gone_without(discord, tmp_path):
    discord.allows_user_installs = False
    for _ in range(2):
        async with discord.bot(tmp_path) as process:
            assert "1d6 (" in await discord.ask(command("roll", what="1d6"))
        assert "User Install isn't ticked" in process.output and "network" not in process.output
    [commands] = discord.syncs
    assert {(*each["integration_types"], *each["contexts"]) for each in commands} == {(0, 0, 1)}
    discord.allows_user_installs = True
    for arguments, syncs in ((["run"], 2), (["run", "--sync"], 3)):
        async with discord.bot(tmp_path, *arguments):
            assert len(discord.syncs) == syncs and discord.syncs[-1][0]["integration_types"] == [0, 1]


@pytest.mark.slow
async def test_a_login_is_tried_again_and_paced(discord, tmp_path):
    discord.connections_to_drop = 4  # aiohttp itself tries each request twice.
    discord.logins |= {"remaining": 11, "reset_after": 1_000}
    async with discord.bot(tmp_path) as process:
        assert "1d6 (" in await discord.ask(command("roll", what="1d6"))
    for words in ("Can't reach Discord", "again in 1 s", "again in 2 s", "Only 11 of today's logins"):
        assert words in process.output


async def test_a_bot_that_is_waiting_for_the_network_stops_when_told(discord, tmp_path):
    discord.connections_to_drop = 1_000
    process = await discord.start(tmp_path, "run")
    await until(lambda: discord.connections_to_drop < 1_000)
    process.terminate()
    assert await asyncio.wait_for(process.wait(), 10) == 0


@pytest.mark.slow
async def test_a_server_with_only_the_commands_keeps_its_data(discord, tmp_path):
    database, gone = tmp_path / "live.db", GUILD + 1
    discord.guilds = [GUILD, gone]
    async with discord.bot(tmp_path):
        for guild in discord.guilds:
            await discord.ask(command("sheet create", name="Kept"), guild=guild)
            await discord.dispatch("GUILD_DELETE", guild_of(guild))
        await until(lambda: len(rows(database, "departures")) == 2)
        await discord.ask(command("help"), guild=gone, user_install=True)
        await discord.ask(command("help"))
        await until(lambda: len(rows(database, "departures")) == 1)
    discord.guilds = []
    async with discord.bot(tmp_path, SPACE_OPERA_GRACE_DAYS=0):
        await until(lambda: gone not in {row[0] for row in rows(database, "records")})
        assert rows(database, "departures") == []
        assert "Kept" in await discord.ask(command("sheet show"))


async def test_an_edit_that_the_network_loses_is_sent_again(discord, tmp_path):
    async with discord.bot(tmp_path):
        await start_a_conflict(discord)
        discord.faults.append(("/channels/", 503, {}))
        await discord.ask(command("conflict damage", foe="Zarn", amount=8))
        await until(lambda: shown(discord, "▰▱▱▱▱▱▱▱▱") and not rows(tmp_path / "live.db", "outbox"))
        assert not discord.faults


async def test_a_turn_ping_and_a_boards_edit_outlive_a_kill(discord, tmp_path):
    async with discord.bot(tmp_path):
        await start_a_conflict(discord)
        await discord.ask(command("sheet random"), user=USER + 1)
        discord.connections_to_drop = 1_000
        await discord.send(command("conflict damage", foe="Zarn", amount=8))
        await discord.send(command("check", what="intellect sensors"))
        await until(lambda: len(rows(tmp_path / "live.db", "outbox")) == 2)
    discord.connections_to_drop = 0
    async with discord.bot(tmp_path):
        await until(lambda: not rows(tmp_path / "live.db", "outbox"))
        assert shown(discord, "▰▱▱▱▱▱▱▱▱") and discord.channel.pinged == [USER + 1]
        assert "against TN 8" in await discord.use("Roll for Gidget")


async def test_voices_in_a_thread_with_portraits_and_without_permission(discord, tmp_path):
    async def say(text, **who):
        await discord.ask(command("say", text=text), **who)
        [message] = shown(discord, text)
        return message

    here, in_thread = (
        {"may": ATTACH_FILES | MANAGE_WEBHOOKS},
        {"may": ATTACH_FILES | MANAGE_WEBHOOKS, "thread": 77},
    )
    async with discord.bot(tmp_path):
        await discord.ask(command("sheet random", name="Gidget"))
        await discord.ask(upload("sheet portrait", "picture", discord.attachment(*FILES[0])))
        line = await say("In a thread", **in_thread)
        assert (line["username"], line["thread"]) == ("Gidget", "77") and line["face"].startswith(
            "data:image/jpeg"
        )
        await discord.use("Delete", **in_thread)
        await until(lambda: not shown(discord, "In a thread"))
        await discord.ask(command("sheet portrait", link="https://example.com/a.png"))
        assert (await say("By link", **here))["face"] == "https://example.com/a.png"
        await discord.ask(command("sheet portrait", link="none"))
        assert (await say("Faceless", **here))["face"] is None and len(discord.webhooks.all) == 1
        discord.webhooks.all.clear()
        assert (await say("After a moderator", **here))["username"] == "Gidget"
        assert "Said by" in Seen([await say("No permission")])
        discord.faults.append(("/hook", 403, {"message": "Missing Permissions", "code": 50013}))
        assert "Said by" in Seen([await say("Refused", **here)]) and discord.channel.pinged == []


async def test_an_activitys_entry_point_is_sent_back_with_the_commands(discord, tmp_path):
    discord.entry_point = {"id": "7", "application_id": "1", "name": "launch", "type": 4, "handler": 2}
    discord.entry_point |= {"description": "Launch it", "integration_types": [0]}
    async with discord.bot(tmp_path) as process:
        assert "</sheet create:" in str((await discord.ask(command("sheet show"))).messages)
    [commands] = discord.syncs
    assert commands[-1] == discord.entry_point and commands[0]["integration_types"] == [0, 1]
    assert "User Install" not in process.output and "refused the commands" not in process.output


async def test_a_message_is_closed_without_read_message_history(discord, tmp_path):
    discord.guilds, discord.reads_history = [GUILD], False
    async with discord.bot(tmp_path):
        await discord.ask(command("hex start"))
        await until(lambda: discord.channel.messages)
        board = min(discord.channel.messages)
        with closing(sqlite3.connect(tmp_path / "live.db")) as database:
            saved = "SELECT 1 FROM records WHERE kind = 'game' AND instr(body, ?)"
            await until(lambda: database.execute(saved, [str(board)]).fetchall())
        assert "custom_id" in str(discord.channel.messages[board])
        await discord.ask(command("hex status"))
        await until(lambda: "custom_id" not in str(discord.channel.messages[board]))
        assert "Report for duty" in Seen([discord.channel.messages[board]])


@pytest.mark.slow
@pytest.mark.parametrize("killed_during", ["/callback", "/messages"])
async def test_a_ping_that_was_sent_just_before_a_kill_is_not_sent_again(discord, tmp_path, killed_during):
    async with discord.bot(tmp_path):
        await discord.ask(command("sheet random"), user=USER + 1)
        if killed_during == "/messages":  # It goes through the channel, where only its nonce can tell.
            discord.faults.append(("/callback", 404, {"message": "Unknown interaction", "code": 10062}))
            discord.reads_history = False
        discord.unanswered.append(killed_during)
        await discord.send(command("check", what="intellect sensors"))
        await until(lambda: discord.channel.pinged)
        assert rows(tmp_path / "live.db", "outbox")
    async with discord.bot(tmp_path):
        await until(lambda: not rows(tmp_path / "live.db", "outbox"))
    assert len(shown(discord, "against TN 8")) == 1 and discord.channel.pinged == [USER + 1]


@pytest.mark.slow
async def test_a_burst_of_lines_meets_the_rate_limit_and_each_is_acknowledged_and_shown(discord, tmp_path):
    discord.webhooks.rate = (5, 3)
    async with discord.bot(tmp_path):
        await discord.ask(command("sheet random", name="Gidget"))
        lines = [f"Line {number}." for number in range(20)]
        sent = [await discord.send(command("say", text=line), may=MANAGE_WEBHOOKS) for line in lines]
        async with asyncio.timeout(3):
            for exchange in sent:
                await exchange.acknowledged.wait()
        await until(lambda: all(shown(discord, line) for line in lines))
        assert discord.webhooks.times_limited and [len(shown(discord, line)) for line in lines] == [1] * 20


@pytest.mark.slow
async def test_a_quiet_server_that_the_bot_was_never_in_keeps_its_data(discord, tmp_path):
    database, left = tmp_path / "live.db", GUILD + 1
    discord.guilds = [left]
    async with discord.bot(tmp_path):
        for guild in (GUILD, left):
            await discord.ask(command("sheet create", name="Kept"), guild=guild)
        await until(lambda: rows(database, "memberships"))
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE log SET at = at - 3 * 365 * 86400")
    discord.guilds = []
    async with discord.bot(tmp_path, SPACE_OPERA_GRACE_DAYS=0):
        await until(lambda: not rows(database, "memberships"))
    assert GUILD not in [scope for scope, _ in rows(database, "departures")]
    async with discord.bot(tmp_path, SPACE_OPERA_GRACE_DAYS=0):
        await until(lambda: {row[0] for row in rows(database, "records")} == {GUILD})
