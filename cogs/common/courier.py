"""Sending the outbox's letters through their channels, when their own interactions couldn't."""

import asyncio
import logging
from contextlib import suppress
from typing import Any, cast

import discord

from cogs.common.components import Ready, walk
from cogs.common.context import Caller, Services
from cogs.common.delivery import SENDING_FAILURES, may_pass
from cogs.common.fair_queue import Asker
from cogs.common.letters import Body
from cogs.common.markup import mention
from cogs.common.payloads import Origin, components_of
from cogs.common.reply import Reply
from cogs.common.standing import redraw
from cogs.common.studio import Studio
from cogs.common.webhooks import Webhooks
from db import outbox
from db.campaigns import get_campaign
from db.outbox import Letter
from db.records import Records

logger = logging.getLogger(__name__)

LETTERS_AT_ONCE, MESSAGES_SEARCHED = 50, 100
# The wait doubles up to the longest, so that the tries span about a day.
FIRST_WAIT, LONGEST_WAIT, MOST_TRIES = 2, 3_600, 35
UPLOAD_LIMIT = 10 * 2**20


class Courier:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client, self._services = client, services

    async def send_due(self) -> None:
        services = self._services
        limit = LETTERS_AT_ONCE + len(services.letters_in_hand)
        due = await outbox.due_by(services.store, services.clock(), limit)
        await asyncio.gather(
            *(self._try(letter) for letter in due if letter.id not in services.letters_in_hand)
        )

    async def _try(self, letter: Letter) -> None:
        services, reply, new_id, tries_again = self._services, None, None, False
        if not await outbox.is_waiting(services.store, letter):  # Its own interaction has just sent it.
            return
        try:
            reply = await self._opened(letter)
            new_id = await self._send(letter, reply) if reply else None
        except SENDING_FAILURES as error:
            tries_again = may_pass(error) and letter.tries < MOST_TRIES
            logger.info("A letter wasn't delivered%s: %s", " yet" if tries_again else "", error)
        except Exception:
            logger.exception("A letter couldn't be written, and is dropped")
        async with services.store.transaction(letter.scope) as transaction:
            if tries_again:
                wait = min(FIRST_WAIT * 2**letter.tries, LONGEST_WAIT)
                outbox.postpone(transaction, letter, services.clock() + wait)
                return
            outbox.remove(transaction, letter)
            if reply and reply.remember and new_id:
                await reply.remember(
                    Records(transaction, letter.scope, letter.campaign), letter.channel_id, new_id
                )

    async def _opened(self, letter: Letter) -> Reply | None:
        body = Body.model_validate_json(letter.body)
        reply: Reply | None = body.as_written()
        if body.source:
            async with self._services.store.transaction(letter.scope, writes=False) as transaction:
                records = Records(transaction, letter.scope, letter.campaign)
                campaign = await get_campaign(records, letter.campaign)
                nobody = Caller(0, "", letter.scope, letter.channel_id)
                reply = (
                    await redraw(self._services.context(nobody, campaign, records), body.source)
                    if campaign
                    else None
                )
        if reply:
            reply.pings = body.pings or reply.pings
        return reply

    async def _send(self, letter: Letter, reply: Reply) -> int | None:
        """Returns a new message's id."""
        if reply.voice and letter.message_id:
            webhooks: Webhooks = cast(Any, self._client).webhooks
            if await webhooks.change(reply.voice, letter.channel_id, None, letter.message_id):
                return None
        studio: Studio = cast(Any, self._client).studio
        origin = Origin(letter.scope, letter.campaign)
        channel = self._client.get_partial_messageable(letter.channel_id)
        # Nobody is waiting for it, so it takes its server's turns and no user's.
        packer = studio.packer(UPLOAD_LIMIT, Asker(letter.scope, letter.scope))
        if letter.message_id:
            await studio.edit(channel.get_partial_message(letter.message_id), reply, origin, packer)
            return None
        parts = await packer.parts(reply, origin)
        if delivered := await _delivered_by_its_interaction(channel, letter, reply, parts["view"]):
            return delivered
        # Discord makes one message of a nonce, however often it is sent within a few minutes.
        return (await channel.send(**parts, nonce=letter.id)).id


async def _delivered_by_its_interaction(
    channel: discord.PartialMessageable, letter: Letter, reply: Reply, view: Ready
) -> int | None:
    """The message, if a kill came between sending it and striking it off. A reply can't carry a nonce."""
    interaction = Body.model_validate_json(letter.body).interaction
    if not interaction:
        return None
    controls = [each["custom_id"] for each in walk(view.to_components()) if "custom_id" in each]
    signs = [*controls, *map(mention, reply.pings)]
    with suppress(discord.Forbidden):  # Without Read Message History, twice is better than never.
        async for message in channel.history(after=discord.Object(interaction), limit=MESSAGES_SEARCHED):
            answers = message.interaction_metadata and message.interaction_metadata.id
            said = f"{message.content} {components_of(message)}"
            if answers == interaction and signs and all(sign in said for sign in signs):
                return message.id
    return None
