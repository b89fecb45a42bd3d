"""Getting the bot's own emojis, and its commands' ids, from Discord. Until it has them, replies use text."""

import logging
from collections.abc import Callable

from bot.client import SpaceOperaBot
from cogs.common.fair_queue import Asker
from cogs.common.messages.delivery import SENDING_FAILURES
from cogs.common.messages.look import Emoji
from cogs.common.worker import Job

logger = logging.getLogger(__name__)

# Discord keeps an emoji for good, so one that is redrawn needs a new edition.
EDITION = "_1"


def drawings_of(bot: SpaceOperaBot) -> dict[str, Job]:
    declared = bot.services.catalogue.everything_on
    return {name: job for each in declared for name, job in each.emojis.items()}


async def dress(bot: SpaceOperaBot, on_upload: Callable[[Emoji, bytes], None] | None = None) -> bool:
    """Whether there is nothing left to try again for."""
    try:
        if not bot.services.renderer.look.command_ids:  # There was no sync to learn them from.
            bot.learn_commands(await bot.tree.fetch_commands())
        return await _get_emojis(bot, on_upload)
    except SENDING_FAILURES as error:
        logger.warning("Dice are shown as text for now, as Discord refused the emojis or commands: %s", error)
        return False


async def _get_emojis(bot: SpaceOperaBot, on_upload: Callable[[Emoji, bytes], None] | None) -> bool:
    wanted, had = drawings_of(bot), bot.services.renderer.look.emojis
    for emoji in await bot.fetch_application_emojis():
        if emoji.name.endswith(EDITION):
            had[emoji.name.removesuffix(EDITION)] = Emoji(str(emoji), emoji.url)
    missing = {name: job for name, job in wanted.items() if name not in had}
    # They belong to the application, so one process uploads them for all.
    if not missing or not bot.services.hosting.holds_private_campaigns:
        return not missing
    for name, job in missing.items():
        picture = await bot.services.workers.pictures.run(job, Asker(0, 0))
        emoji = await bot.create_application_emoji(name=name + EDITION, image=picture)
        had[name] = Emoji(str(emoji), emoji.url)
        if on_upload:
            on_upload(had[name], picture)
    return True
