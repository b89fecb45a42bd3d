"""Emojis, mentions, banners and the welcome, with the real process."""

import asyncio

import psutil
import pytest

from cogs.games import CATALOGUE
from harness.loopback.payloads import APPLICATION, CHANNEL, GUILD, command, guild_of, user_of
from tests.support.waiting import until

VIEW, SEND, ATTACH = 1 << 10, 1 << 11, 1 << 15


def server_with(*denials):
    """A server with a channel for each of these, which is what it denies to everyone."""
    channels = [
        {"id": str(CHANNEL + at), "type": 0, "name": f"channel{at}", "position": at}
        | {"permission_overwrites": [{"id": str(GUILD), "type": 0, "allow": "0", "deny": str(denied)}]}
        for at, denied in enumerate(denials)
    ]
    everyone = {"id": str(GUILD), "name": "@everyone", "permissions": str(VIEW | SEND | ATTACH)}
    member = {"user": user_of(APPLICATION), "roles": [], "flags": 0, "joined_at": None}
    return guild_of(GUILD) | {"channels": channels, "roles": [everyone | {"colors": {}}], "members": [member]}


def sent_to(discord, end):
    return [path for method, path, _ in discord.requests if method == "POST" and path.endswith(end)]


@pytest.mark.slow
async def test_emojis_are_uploaded_once_and_a_restart_finds_them_and_its_commands_again(discord, tmp_path):
    discord.allows_emojis = True
    discord.faults.append(("/emojis", 403, {"message": "Missing Access", "code": 50001}))
    async with discord.bot(tmp_path):
        await until(lambda: not discord.faults)
        assert "<:" not in await discord.ask(command("roll", what="2d6"))
    async with discord.bot(tmp_path):
        await until(lambda: len(discord.emojis) == len(CATALOGUE.core.emojis))
    discord.requests.clear()
    async with discord.bot(tmp_path):
        await until(lambda: any(path.endswith("/emojis") for _, path, _ in discord.requests))
        assert "</sheet create:" in str((await discord.ask(command("sheet show"))).messages)
        assert "(<:d6_" in await discord.ask(command("roll", what="2d6"))
    assert len(discord.syncs) == 1 and not sent_to(discord, "/emojis")


@pytest.mark.slow
async def test_a_new_server_is_welcomed_once_where_everyone_can_read_it(discord, tmp_path):
    async with discord.bot(tmp_path):
        await discord.ask(command("help"))
        await asyncio.sleep(2.2)  # Until then, discord.py takes a server for one that it was already in.
        await discord.dispatch("GUILD_CREATE", server_with(VIEW, SEND, 0, 0))
        await until(lambda: sent_to(discord, "/messages"))
        await discord.dispatch("GUILD_DELETE", {"id": str(GUILD), "unavailable": True})
        await discord.dispatch("GUILD_CREATE", server_with(0) | {"unavailable": False})
        assert "Hex Ranger" in await discord.use("Games")
        assert "Begin" in (await discord.use("An adventure")).buttons
    assert sent_to(discord, "/messages") == [f"/channels/{CHANNEL + 2}/messages"]


async def test_no_result_waits_for_a_banner_and_a_late_one_undoes_no_edit(discord, tmp_path):
    async with discord.bot(tmp_path) as process:
        sheet = await discord.send(command("sheet create", name="Gidget"))
        await until(lambda: "card.jpg" in sheet.files)
        workers = psutil.Process(process.pid).children()
        for worker in workers:
            worker.suspend()
        try:
            lobby = await discord.send(command("adventure start"))
            assert "Begin" in (await lobby.seen()).buttons and not lobby.files
            await discord.use("Begin")
            await until(lambda: "What do you do?" in str(discord.channel.messages))
        finally:
            for worker in workers:
                worker.resume()
        await until(lambda: "place.jpg" in str(discord.channel.messages))
        assert "custom_id" not in str(discord.channel.messages[lobby.original])


async def test_a_portrait_that_discord_refuses_costs_no_roll(discord, tmp_path):
    async with discord.bot(tmp_path):
        sheet = await discord.send(command("sheet create", name="Gidget"))
        await until(lambda: "card.jpg" in sheet.files)
        await discord.ask(command("sheet portrait", link="https://example.com/gidget.png"))
        assert "gidget.png" in str((await discord.ask(command("roll", what="intellect"))).messages)
        discord.faults.append(("/callback", 400, {"message": "Invalid Form Body", "code": 50035}))
        rolled = await discord.ask(command("roll", what="intellect"))
        assert "Gidget" in rolled and "gidget.png" not in str(rolled.messages) and not discord.faults
