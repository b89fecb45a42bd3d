"""Getting a reply to Discord inside its three-second deadline."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import aiohttp
import discord

from cogs.common.payloads import Origin, message_parts, modal_of
from cogs.common.reply import Edit, Reply

logger = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 1.8
ALREADY_ANSWERED = 40060


class Delivery:
    def __init__(self, interaction: discord.Interaction, *, private: bool, may_attach: bool) -> None:
        self.interaction = interaction
        self.origin = Origin(0, 0)
        self._private, self._may_attach = private, may_attach
        self._deferring: asyncio.Task[object] | None = None
        self._timer: asyncio.TimerHandle | None = None
        # Whether a "thinking…" message is waiting to be replaced.
        self._thinking = False

    @contextmanager
    def deadline(self) -> Iterator[None]:
        """Acknowledge the interaction if the work inside runs close to Discord's deadline."""
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer)
        try:
            yield
        finally:
            self._timer.cancel()

    def _defer(self) -> None:
        self._thinking = self.interaction.message is None
        deferral = self.interaction.response.defer(ephemeral=self._private, thinking=self._thinking)
        self._deferring = asyncio.create_task(deferral)

    async def send(self, reply: Reply) -> int | None:
        """Send one message, and return its id."""
        parts = await self._parts(reply)
        if self._timer:
            self._timer.cancel()
        try:
            return await self._send(reply, parts)
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            if getattr(error, "code", 0) == ALREADY_ANSWERED:  # A retry of a request that did arrive.
                raise
            logger.warning("Discord refused a reply, so it goes to the channel: %s", error)
            return await self._send_to_channel(reply)

    async def _send_to_channel(self, reply: Reply) -> int | None:
        """For when the interaction's token has lapsed, or its message is gone."""
        message = self.interaction.message
        if reply.closes:
            return None
        if reply.private or reply.form or (reply.in_place and message and message.flags.ephemeral):
            user = self.interaction.user.id
            reply = Reply(
                f"<@{user}>, my private reply didn't reach you. `/log` shows what happened.", pings=[user]
            )
        channel = self.interaction.client.get_partial_messageable(self.interaction.channel_id or 0)
        return (await channel.send(**await self._parts(reply))).id

    async def _parts(self, reply: Reply) -> dict[str, Any]:
        return await message_parts(
            reply, self.origin, self.interaction.filesize_limit if self._may_attach else 0
        )

    async def _send(self, reply: Reply, parts: dict[str, Any]) -> int | None:
        if self._deferring:
            await self._deferring
        response = self.interaction.response
        in_place = reply.in_place and self.interaction.message is not None
        if response.is_done():
            return await self._send_late(reply, parts, in_place)
        if reply.form:
            await response.send_modal(modal_of(reply.form, self.origin))
            return None
        if in_place:
            await response.edit_message(**_as_edit(parts))
            return self.interaction.message.id if self.interaction.message else None
        return (await response.send_message(ephemeral=reply.private, **parts)).message_id

    async def _send_late(self, reply: Reply, parts: dict[str, Any], in_place: bool) -> int | None:
        if reply.form:
            return await self.send(Reply("That took too long to open a form. Try once more.", private=True))
        thinking, self._thinking = self._thinking, False
        if in_place or (thinking and reply.private == self._private):
            return (await self.interaction.edit_original_response(**_as_edit(parts))).id
        # A deferral's privacy is fixed, and the first follow-up would take its place and its privacy.
        if thinking:
            await self.interaction.edit_original_response(content="…")
        message = await self.interaction.followup.send(ephemeral=reply.private, wait=True, **parts)
        if thinking:
            await self.interaction.delete_original_response()
        return int(message.id)

    async def edit(self, edit: Edit) -> None:
        """Bring an older message up to date. The reply has already said it all, so this may fail."""
        parts = await self._parts(edit.reply)
        channel = self.interaction.client.get_partial_messageable(edit.channel_id)
        try:
            await channel.get_partial_message(edit.message_id).edit(**_as_edit(parts))
        except discord.HTTPException as error:
            logger.info("An old message couldn't be edited: %s", error)


def _as_edit(parts: dict[str, Any]) -> dict[str, Any]:
    return {"attachments" if name == "files" else name: value for name, value in parts.items()}
