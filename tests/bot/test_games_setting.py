"""SPACE_OPERA_GAMES, on the real process."""

from cogs.games import CATALOGUE
from harness.loopback.payloads import command, press


def registered(discord):
    return {root["name"] for root in discord.syncs[-1]}


async def test_a_game_that_is_off_is_unregistered_and_kept(discord, tmp_path):
    async with discord.bot(tmp_path):
        board = await discord.ask(command("strider start"))
    everything = registered(discord)
    assert {name for game in CATALOGUE.games.values() for name in game.commands} <= everything
    async with discord.bot(tmp_path, SPACE_OPERA_GAMES="Hex, starguard"):
        assert {"hex", "starguard", "roll"} <= registered(discord)
        assert {"sheet", "adventure", "race", "strider"} <= everything - registered(discord)
        assert "turned off here" in await discord.ask(command("roll", what="intellect sensors"))
        button = board.id_of("Place it")
        assert "turned that game off" in await discord.ask(press(button))
        assert "turned that game off" in await discord.ask(press(f"strider.start:{button.split(':')[1]}:1"))
        assert "Nothing." in await discord.ask(command("status"))
        listing = await discord.ask(command("help"))
        assert "Patrol the frontier" in listing and "Strider" not in listing and "Hero Points" not in listing
    async with discord.bot(tmp_path):
        assert registered(discord) == everything and "cloud 4 of 4" in await discord.ask(press(button))


async def test_a_wrong_name_says_what_is_allowed(discord, tmp_path):
    code, said = await discord.run(tmp_path, "run", SPACE_OPERA_GAMES="hex,chess")
    assert code == 1 and "SPACE_OPERA_GAMES" in said and ", ".join(CATALOGUE.games) in said
