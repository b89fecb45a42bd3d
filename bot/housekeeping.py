"""What the live bot does by the clock."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from bot import emojis
from bot.client import SpaceOperaBot
from bot.settings import Settings
from cogs.core.privacy.erasing import erase_user, revise_old_campaigns
from db import backups, files, upkeep
from db.privacy import departures
from db.transfer import campaign_parts
from db.transfer.campaign_import import discard_abandoned
from db.writer import StorageTrouble

logger = logging.getLogger(__name__)

DAY, HOUR = 86_400, 3_600
EVERY_SECONDS, OUTBOX_SECONDS = 60, 1


async def _every_minute(chore: Callable[[], Awaitable[None]], *, until_done: bool = False) -> None:
    while True:
        try:
            await chore()
            if until_done:
                return
        except (StorageTrouble, files.UnusableDatabase, OSError) as error:
            logger.warning("Housekeeping will try again: %s", error)
        except Exception:
            logger.exception("Housekeeping failed")
        await asyncio.sleep(EVERY_SECONDS)


async def keep_house(bot: SpaceOperaBot, settings: Settings) -> None:
    """Each chore has a loop of its own, so that one that fails or takes long holds up no other."""
    started, store, catalogue = time.time(), bot.services.store, bot.services.catalogue

    async def catch_up() -> None:
        present = {guild.id for guild in bot.guilds}
        await departures.note_absences(store, bot.application_id or 0, present, started)
        await discard_abandoned(store, before=started)
        await revise_old_campaigns(store, catalogue)

    async def delete_what_is_due() -> None:
        left_before = time.time() - settings.space_opera_grace_days * DAY
        await departures.purge(store, left_before, {guild.id for guild in bot.guilds})
        for (user,) in await store.query("SELECT user FROM erasures"):
            await erase_user(store, catalogue, user)
        await upkeep.forget_old_interactions(store)
        await store.scour()

    async def tend_files() -> None:
        bot.services.workers.rest_if_idle()
        await asyncio.to_thread(campaign_parts.forget_old_parts, store.path, time.time())
        await asyncio.to_thread(_tend_backups, settings, time.time())

    await bot.wait_until_ready()
    await asyncio.gather(
        _every_minute(catch_up, until_done=True), _every_minute(delete_what_is_due), _every_minute(tend_files)
    )


async def keep_dressed(bot: SpaceOperaBot) -> None:
    """In the background, as Discord may take minutes over a first start's emojis."""
    wait = EVERY_SECONDS
    while True:
        try:
            if await emojis.dress(bot):
                return
        except Exception:
            logger.exception("The emojis couldn't be made")
        await asyncio.sleep(wait)
        wait = min(2 * wait, DAY)


async def keep_sending(bot: SpaceOperaBot) -> None:
    """The outbox's messages, as they fall due."""
    while True:
        try:
            await bot.outbox_sender.send_due()
        except StorageTrouble as error:
            logger.warning("The outbox will be tried again: %s", error)
        except Exception:
            logger.exception("The outbox failed")
        await asyncio.sleep(OUTBOX_SECONDS)


def _tend_backups(settings: Settings, now: float) -> None:
    hours, copies = settings.space_opera_backup_hours, backups.backups_of(settings.database)
    try:
        if hours and (not copies or copies[-1].stat().st_mtime < now - hours * HOUR):
            backups.back_up_routinely(settings.database)
    finally:  # Expiry is a promise to users, and it frees a full disk.
        backups.expire_backups(settings.database, now - settings.space_opera_backup_days * DAY)
