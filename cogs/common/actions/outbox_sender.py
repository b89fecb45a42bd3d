"""Sending the outbox's messages through their channels, when their own interactions couldn't."""

import asyncio
import logging
from contextlib import suppress

import discord

from cogs.common.actions.services import Services
from cogs.common.context import Caller
from cogs.common.fair_queue import Asker
from cogs.common.letters import Body
from cogs.common.markup import mention
from cogs.common.messages.components import Origin, Ready, walk
from cogs.common.messages.delivery import SENDING_FAILURES, may_pass
from cogs.common.messages.renderer import UPLOAD_LIMIT, Destination, components_of
from cogs.common.messages.webhooks import Webhooks
from cogs.common.reply import Reply
from cogs.common.standing import redraw
from db import outbox
from db.campaigns import get_campaign
from db.outbox import OutboxMessage
from db.records import Records

logger = logging.getLogger(__name__)

SENT_AT_ONCE, MESSAGES_SEARCHED = 50, 100
# The wait doubles up to the longest, so that the tries span about a day.
FIRST_WAIT, LONGEST_WAIT, MOST_TRIES = 2, 3_600, 35


class OutboxSender:
    def __init__(self, client: discord.Client, services: Services, webhooks: Webhooks) -> None:
        self._client, self._services, self._webhooks = client, services, webhooks

    async def send_due(self) -> None:
        services = self._services
        limit = SENT_AT_ONCE + len(services.being_sent)
        due = await outbox.due_by(services.store, services.clock(), limit)
        await asyncio.gather(*(self._try(queued) for queued in due if queued.id not in services.being_sent))

    async def _try(self, queued: OutboxMessage) -> None:
        services, reply, new_id, tries_again = self._services, None, None, False
        if not await outbox.is_waiting(services.store, queued):  # Its own interaction has just sent it.
            return
        try:
            reply = await self._opened(queued)
            new_id = await self._send(queued, reply) if reply else None
        except SENDING_FAILURES as error:
            tries_again = may_pass(error) and queued.tries < MOST_TRIES
            logger.info("An outbox message wasn't delivered%s: %s", " yet" if tries_again else "", error)
        except Exception:
            logger.exception("An outbox message couldn't be written, and is dropped")
        async with services.store.transaction(queued.scope) as transaction:
            if tries_again:
                wait = min(FIRST_WAIT * 2**queued.tries, LONGEST_WAIT)
                outbox.postpone(transaction, queued, services.clock() + wait)
                return
            outbox.remove(transaction, queued)
            if reply and reply.remember and new_id:
                await reply.remember(
                    Records(transaction, queued.scope, queued.campaign), queued.channel_id, new_id
                )

    async def _opened(self, queued: OutboxMessage) -> Reply | None:
        body = Body.model_validate_json(queued.body)
        reply: Reply | None = body.as_written()
        if body.source:
            async with self._services.store.transaction(queued.scope, writes=False) as transaction:
                records = Records(transaction, queued.scope, queued.campaign)
                campaign = await get_campaign(records, queued.campaign)
                nobody = Caller(0, "", queued.scope, queued.channel_id)
                reply = (
                    await redraw(self._services.context(nobody, campaign, records), body.source)
                    if campaign
                    else None
                )
        if reply:
            reply.pings = body.pings or reply.pings
        return reply

    async def _send(self, queued: OutboxMessage, reply: Reply) -> int | None:
        """Returns a new message's id."""
        voice, message_id = reply.voice, queued.message_id
        if voice and message_id and await self._webhooks.change(voice, queued.channel_id, None, message_id):
            return None
        channel = self._client.get_partial_messageable(queued.channel_id)
        # Nobody is waiting for it, so it takes its server's turns and no user's.
        to = Destination(
            Origin(queued.scope, queued.campaign), UPLOAD_LIMIT, Asker(queued.scope, queued.scope)
        )
        if message_id:
            await self._services.renderer.edit(channel.get_partial_message(message_id), reply, to)
            return None
        parts = await self._services.renderer.parts(reply, to)
        if delivered := await _delivered_by_its_interaction(channel, queued, reply, parts["view"]):
            return delivered
        # Discord makes one message of a nonce, however often it is sent within a few minutes.
        return (await channel.send(**parts, nonce=queued.id)).id


async def _delivered_by_its_interaction(
    channel: discord.PartialMessageable, queued: OutboxMessage, reply: Reply, view: Ready
) -> int | None:
    """The message, if a kill came between sending it and striking it off. A reply can't carry a nonce."""
    interaction = Body.model_validate_json(queued.body).interaction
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
