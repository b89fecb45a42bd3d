"""`space-opera run`: the bot on Discord."""

import asyncio
import gc
import logging
import re
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from functools import partial

import aiohttp
import discord

from bot.client import SpaceOperaBot
from bot.housekeeping import keep_dressed, keep_house, keep_sending
from bot.listener.service import LocalListener
from bot.narrator.service import open_narrator
from bot.settings import HostError, Settings
from cogs.common.actions.admission import IDS_REMEMBERED, Admission
from cogs.common.actions.services import Services
from cogs.common.context import Hosting
from cogs.common.messages.renderer import Renderer
from cogs.common.worker import Workers
from cogs.games import CATALOGUE
from db import upkeep
from db.shards import Shards, dedicate
from db.store import open_store
from games.dice.source import Dice

WHERE = "Copy it from Bot → Reset Token at https://discord.com/developers/applications"
SECONDS_TO_FINISH = 20
# At the longest wait, that is 720 tries a day.
FIRST_WAIT, LONGEST_WAIT = 1, 120
LOGINS_IN_RESERVE = 10
logger = logging.getLogger(__name__)
LOG_FORMAT = "%(asctime)s %(levelname)s %(name)s: %(message)s"


class TokenlessFormatter(logging.Formatter):
    """Blanks the bot's token, any interaction's and the narrator's key, wherever they are."""

    def __init__(self, token: str, key: str = "") -> None:
        super().__init__(LOG_FORMAT)
        ours = "|".join(map(re.escape, filter(None, (token, key))))
        self._secrets = re.compile(rf"{ours}|(?P<path>/(?:webhooks|interactions)/\d+/)[\w-]+")

    def format(self, record: logging.LogRecord) -> str:
        return self._secrets.sub(lambda found: f"{found['path'] or ''}[token]", super().format(record))


def checked_token(settings: Settings) -> str:
    token = settings.token
    if not token:
        raise HostError(
            f"DISCORD_TOKEN isn't set. {WHERE} into a .env file, or play with `space-opera table`."
        )
    if not token.isascii() or not token.isprintable():
        raise HostError(f"DISCORD_TOKEN has characters that no token has. {WHERE}.")
    return token


class Unreachable(HostError):
    """It may pass by itself."""


@contextmanager
def explaining_login() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise HostError(f"Discord refused DISCORD_TOKEN. {WHERE}.") from None
    except (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound) as error:
        reason = " ".join(str(error).split())[:200]
        raise Unreachable(f"Can't reach Discord ({reason or 'no answer'}). Check the network.") from None


async def run(
    settings: Settings,
    shard_count: int | None = None,
    shard_ids: list[int] | None = None,
    force_sync: bool = False,
) -> None:
    token = checked_token(settings)
    for handler in logging.getLogger().handlers:
        handler.setFormatter(TokenlessFormatter(token, settings.narrator_key))
    shards = Shards.of(shard_count, shard_ids) if shard_count and shard_ids else Shards()
    admission, catalogue = (
        Admission(settings.space_opera_actions_a_minute),
        CATALOGUE.with_only(settings.games),
    )
    hosting = Hosting(0 in shards.ids, shards.total > 1, settings.space_opera_backup_days)
    kinds = catalogue.kinds
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(open_store(settings.database, kinds.hot, kinds.listed))
        await asyncio.to_thread(dedicate, settings.database, shards)
        for id in await upkeep.lately_handled(store, IDS_REMEMBERED):
            admission.is_new(id)
        listener = LocalListener(settings.listener_folder)
        narrator = await stack.enter_async_context(open_narrator(settings, store, time.time))
        workers = Workers()
        stack.callback(workers.close)
        services = Services(
            store=store,
            dice=Dice(),
            clock=time.time,
            catalogue=catalogue,
            hosting=hosting,
            admission=admission,
            workers=workers,
            renderer=Renderer(workers.pictures),
            listener=listener,
            narrator=narrator,
        )
        new_bot = partial(
            SpaceOperaBot, services, shard_count=shard_count, shard_ids=shard_ids, always_sync=force_sync
        )
        await _until_stopped(asyncio.create_task(_keep_trying(new_bot, settings)), admission, listener)


async def _until_stopped(serving: asyncio.Task[None], admission: Admission, listener: LocalListener) -> None:
    stopping = asyncio.Event()
    with suppress(NotImplementedError):  # Windows has no such handlers.
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    stopped = asyncio.create_task(stopping.wait())
    try:
        await asyncio.wait([serving, stopped], return_when=asyncio.FIRST_COMPLETED)
        listener.stop_fetching()
        await admission.close(SECONDS_TO_FINISH)
        if serving.done():
            serving.result()
    finally:
        serving.cancel()
        stopped.cancel()
        await asyncio.wait([serving, stopped])


async def _keep_trying(new_bot: Callable[[], SpaceOperaBot], settings: Settings) -> None:
    """After a reboot, the network may well come up later than the bot."""
    wait = FIRST_WAIT
    while True:
        try:
            async with new_bot() as bot:
                return await _serve(bot, settings)
        except Unreachable as error:
            logger.warning("%s Trying again in %d s.", error, wait)
        await asyncio.sleep(wait)
        wait = min(2 * wait, LONGEST_WAIT)


async def _serve(bot: SpaceOperaBot, settings: Settings) -> None:
    async with AsyncExitStack() as stack:
        if settings.space_opera_health_port:
            from bot.monitoring import serving  # Its libraries stay unloaded unless it is wanted.

            await stack.enter_async_context(
                serving(bot, settings.space_opera_health_host, settings.space_opera_health_port)
            )
        with explaining_login():
            await bot.login(checked_token(settings))
            await _keep_within_login_limit(bot)
        logging.getLogger().setLevel(logging.INFO)
        print(f"Database: {settings.database}\nInvite the bot: {bot.invite_link}", flush=True)
        gc.freeze()  # What is loaded by now lives for good, so the collector needn't keep walking it.
        gc.set_threshold(20_000)  # At the default of 700 it runs for almost every roll.
        jobs = (keep_house(bot, settings), keep_sending(bot), keep_dressed(bot))
        background = [asyncio.create_task(job) for job in jobs]
        try:
            with explaining_login():
                await bot.connect()
        except discord.ConnectionClosed as error:
            raise HostError(
                f"Discord closed the connection for good (code {error.code}). Run `space-opera doctor`."
            ) from None
        finally:
            for task in background:
                task.cancel()
            await asyncio.wait(background)


async def _keep_within_login_limit(bot: SpaceOperaBot) -> None:
    """Discord resets a token that uses up its day's logins, as a supervisor's restarts could.

    So once half are gone, the rest are spread over what is left of the day.
    """
    limits = await bot.fetch_session_start_limits()
    if limits.remaining < limits.total / 2:
        starts_left = (limits.remaining - LOGINS_IN_RESERVE) // (bot.shard_count or 1)
        wait = limits.reset_after / 1_000 / max(1, starts_left)
        logger.warning("Only %d of today's logins are left, so this one waits %d s.", limits.remaining, wait)
        await asyncio.sleep(wait)
