"""`space-opera run`: the bot on Discord."""

import asyncio
import logging
import signal
import time
from contextlib import suppress

import aiohttp
import discord

from bot.client import SpaceOperaBot
from bot.settings import HostError, Settings
from cogs.common.context import Services
from db.store import open_store
from games.dice.source import Dice

WHERE = "Copy it from Bot → Reset Token at https://discord.com/developers/applications"


async def run(settings: Settings) -> None:
    token = settings.token
    if not token:
        raise HostError(
            f"DISCORD_TOKEN isn't set. {WHERE} into a .env file, or play with `space-opera table`."
        )
    if not token.isascii() or not token.isprintable():
        raise HostError(f"DISCORD_TOKEN has characters that no token has. {WHERE}.")
    async with (
        open_store(settings.database) as store,
        SpaceOperaBot(Services(store, Dice(), time.time)) as bot,
    ):
        try:
            await bot.login(token)
        except discord.LoginFailure:
            raise HostError(f"Discord refused DISCORD_TOKEN. {WHERE}.") from None
        except (aiohttp.ClientError, OSError, discord.HTTPException) as error:
            reason = " ".join(str(error).split())[:200]
            raise HostError(f"Can't reach Discord ({reason}). Check the network, and try again.") from None
        logging.getLogger().setLevel(logging.INFO)
        print(f"Database: {settings.database}\nInvite the bot: {bot.invite_link}", flush=True)
        with suppress(NotImplementedError):  # Windows has no such handlers.
            asyncio.get_running_loop().add_signal_handler(
                signal.SIGTERM, lambda: asyncio.create_task(bot.close())
            )
        await bot.connect()
