"""What the live bot does by the clock."""

import asyncio
import logging
import time

from bot import wardrobe
from bot.client import SpaceOperaBot
from bot.settings import Settings
from cogs.privacy.requests import erase_user
from db import files, upkeep
from db.campaign_import import discard_abandoned
from db.journal import take_in_old_entries
from db.writer import StorageTrouble

logger = logging.getLogger(__name__)

DAY, HOUR = 86_400, 3_600
EVERY_SECONDS, OUTBOX_SECONDS = 60, 1


async def keep_house(bot: SpaceOperaBot, settings: Settings) -> None:
    started = time.time()
    await bot.wait_until_ready()
    store, caught_up = bot.services.store, False
    while True:
        try:
            present, now = {guild.id for guild in bot.guilds}, time.time()
            if not caught_up:
                await upkeep.catch_up_on_departures(store, present, now)
                await discard_abandoned(store, before=started)
                await take_in_old_entries(store, bot.services.hosting.catalogue.teller.words_of)
                caught_up = True
            await upkeep.purge_departed(store, now - settings.space_opera_grace_days * DAY, present)
            for (user,) in await store.query("SELECT user FROM erasures"):
                await erase_user(store, bot.services.hosting.catalogue, user)
            await upkeep.forget_old_interactions(store)
            await store.scour()
            bot.services.workers.rest_if_idle()
            await asyncio.to_thread(_tend_backups, settings, now)
        except (StorageTrouble, files.UnusableDatabase, OSError) as error:
            logger.warning("Housekeeping will try again: %s", error)
        except Exception:
            logger.exception("Housekeeping failed")
        await asyncio.sleep(EVERY_SECONDS)


async def keep_dressed(bot: SpaceOperaBot) -> None:
    """In the background, as Discord may take minutes over a first start's emojis."""
    wait = EVERY_SECONDS
    while True:
        try:
            if await wardrobe.dress(bot):
                return
        except Exception:
            logger.exception("The emojis couldn't be made")
        await asyncio.sleep(wait)
        wait = min(2 * wait, DAY)


async def keep_sending(bot: SpaceOperaBot) -> None:
    """The outbox's letters, as they fall due."""
    while True:
        try:
            await bot.courier.send_due()
        except StorageTrouble as error:
            logger.warning("The outbox will be tried again: %s", error)
        except Exception:
            logger.exception("The outbox failed")
        await asyncio.sleep(OUTBOX_SECONDS)


def _tend_backups(settings: Settings, now: float) -> None:
    hours, copies = settings.space_opera_backup_hours, files.backups_of(settings.database)
    try:
        if hours and (not copies or copies[-1].stat().st_mtime < now - hours * HOUR):
            files.back_up(settings.database)
    finally:  # Expiry is a promise to users, and it frees a full disk.
        files.expire_backups(settings.database, now - settings.space_opera_backup_days * DAY)
