"""The real `space-opera run` process, against a loopback server."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from harness.loopback.payloads import APPLICATION, GUILD, USER, command, press


async def test_a_hero_survives_a_kill(discord, tmp_path):
    async with discord.bot(tmp_path) as process:
        await discord.ask(command("sheet create", name="Gidget"))
        await discord.ask(command("sheet set", values="intellect 3 sensors 2"))
        rolled = await discord.ask(command("roll", what="intellect sensors tn:99 assist"))
        assert "Intellect 3 + Sensors 2" in rolled
    assert process.returncode == -9 and f"client_id={APPLICATION}" in process.output
    async with discord.bot(tmp_path) as process:
        assert "3 Intellect" in await discord.ask(command("sheet show"))
        presses = [await discord.send(press(rolled.id_of("Spend"))) for _ in range(2)]
        assert sorted(["2 Hero Points left" in await each.seen() for each in presses]) == [False, True]
        assert "⭐⭐ 2" in await discord.ask(command("hero show"))
        process.terminate()
        assert await process.wait() == 0
    assert len(discord.syncs) == 1
    assert discord.intents == 1


@pytest.mark.slow
async def test_changed_commands_are_synced_again_by_a_bare_command(discord, tmp_path):
    async with discord.bot(tmp_path):
        pass
    with closing(sqlite3.connect(tmp_path / "live.db")) as database, database:
        database.execute("UPDATE meta SET value = 'older' WHERE key LIKE 'commands%'")
    process = await discord.start(tmp_path)
    await asyncio.wait_for(discord.ready.wait(), 30)
    process.kill()
    await process.wait()
    assert len(discord.syncs) == 2


@pytest.mark.parametrize("token", ["", "wrong", "“quoted”"])
async def test_a_bad_token_gets_one_line(discord, tmp_path, token):
    code, output = await discord.run(tmp_path, "run", DISCORD_TOKEN=token)
    assert code == 1 and output.count("\n") == 1 and "DISCORD_TOKEN" in output


async def test_a_locked_database_is_acknowledged_in_time(discord, tmp_path):
    async with discord.bot(tmp_path):
        with closing(sqlite3.connect(tmp_path / "live.db", isolation_level=None)) as lock:
            lock.execute("BEGIN IMMEDIATE")
            sent = [await discord.send(command("roll", what=what)) for what in ("2d6", "2d6 secert")]
            await asyncio.wait_for(asyncio.gather(*(each.acknowledged.wait() for each in sent)), 3)
            assert "How to play" in await discord.ask(command("help"))
            await asyncio.sleep(3.2)
            assert not sent[0].answered.is_set()
        assert "2d6 (" in await sent[0].seen()
        await sent[1].seen()
        await discord.ask(command("help"))
        [refusal] = [body for body in sent[1].bodies if body and "secert" in body.get("content", "")]
        assert refusal["flags"] == 64


async def test_a_user_install_is_a_private_campaign_and_ids_cannot_be_forged(discord, tmp_path):
    async with discord.bot(tmp_path):
        await discord.ask(command("sheet create", name="Mine"), user_install=True)
        shown = await discord.ask(command("sheet show"), user_install=True, guild=GUILD + 1)
        assert "Mine" in shown
        assert "no hero" in await discord.ask(command("sheet show"))
        assert "someone else's" in await discord.ask(
            press(shown.id_of("Edit")), user=USER + 1, user_install=True
        )
        for forged in (
            "nothing",
            "roll.again:zz:1:1",
            f"roll.again:{GUILD:x}:1",
            f"roll.again:{GUILD:x}:1:{10**30}",
        ):
            assert "no longer" in await discord.ask(press(forged))
