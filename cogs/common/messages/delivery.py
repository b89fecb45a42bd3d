"""Getting a reply to Discord inside its three-second deadline."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any

import aiohttp
import discord

from cogs.common.fair_queue import Asker
from cogs.common.messages.components import Origin, Ready
from cogs.common.messages.renderer import (
    NO_PINGS,
    Destination,
    Renderer,
    as_edit,
    components_of,
    modal_of,
    size_of_files,
)
from cogs.common.messages.webhooks import Webhooks
from cogs.common.reply import Edit, Reply, Voice

logger = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 1.8
# What a home connection of 1 Mbit/s uploads in the second that may be left.
DEFER_OVER_BYTES = 128 * 1024
ALREADY_ANSWERED, UNKNOWN_CHANNEL, INVALID_MESSAGE = 40060, 10003, 50035
PLACEHOLDER = "…"
SENDING_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


class Delivery:
    def __init__(
        self,
        interaction: discord.Interaction,
        renderer: Renderer,
        webhooks: Webhooks,
        asker: Asker,
        may_attach: bool,
    ) -> None:
        self._renderer, self._webhooks = renderer, webhooks
        self.interaction, self._asker = interaction, asker
        self.origin = Origin(0, 0)
        self._may_attach = may_attach
        self._deferring: asyncio.Task[object] | None = None
        self._timer: asyncio.TimerHandle | None = None
        # Whether a "thinking…" message is waiting to be replaced, and whether it is private.
        self._thinking = self._thinking_privately = False
        # The interaction's "original" is the message that was pressed, until it answers with a new one.
        self._holds_pressed = interaction.message is not None
        # Each adds a banner to a message that has been sent. They are for when all the rest is done.
        self.banners_owed: list[Callable[[], Awaitable[None]]] = []

    @contextmanager
    def deadline(self) -> Iterator[None]:
        """Acknowledge the interaction if the work inside runs close to Discord's deadline.

        Privately, because anyone can read a command's options from a public reply, and they may be secret.
        """
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer, True)
        try:
            yield
        finally:
            self._timer.cancel()

    def show_thinking(self) -> None:
        """Let the whole table see that an answer is on its way."""
        if self._timer and not self._deferring and not self.interaction.response.is_done():
            self._timer.cancel()
            self._defer(False)

    def _defer(self, privately: bool) -> None:
        self._thinking, self._thinking_privately = self.interaction.message is None, privately
        deferral = self.interaction.response.defer(ephemeral=privately, thinking=self._thinking)
        self._deferring = asyncio.create_task(deferral)

    async def _take_over_from_the_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def update_pressed(self, reply: Reply) -> list[Reply]:
        """Before a reply that is a new message, see to the message that was pressed.

        Once the reply is out, only the channel could edit it, and the bot may have no access to that.
        Returns the edits that this has made, which are taken off the reply.
        """
        pressed = self.interaction.message
        if pressed is None or reply.in_place or reply.form:
            return []
        messages = (reply, *reply.followups)
        edits = [edit for message in messages for edit in message.edits if edit.message_id == pressed.id]
        with suppress(*SENDING_FAILURES):  # The reply matters more, and has its own fallback.
            if edits and not self._may_edit_in_channel:
                update = replace(edits[-1].reply, in_place=True)
                await self._send_before_its_banner(update)
                for message in messages:
                    message.edits = [edit for edit in message.edits if edit.message_id != pressed.id]
                return [edit.reply for edit in edits]
            if not edits:
                await self._reset_menu()
        return []

    @property
    def _may_edit_in_channel(self) -> bool:
        interaction = self.interaction
        if interaction.message and interaction.message.flags.ephemeral:
            return False
        if interaction.guild_id is None:
            return not interaction.context.private_channel
        is_member = interaction.client.get_guild(interaction.guild_id) is not None
        return is_member and interaction.app_permissions.view_channel

    async def _reset_menu(self) -> None:
        """A menu keeps its choice until its message is edited, and to choose that again sends nothing."""
        pressed = self.interaction.message
        if pressed is None or "values" not in (self.interaction.data or {}) or not components_of(pressed):
            return
        view = Ready(components_of(pressed))
        await self._take_over_from_the_timer()
        if self.interaction.response.is_done():
            await self.interaction.edit_original_response(view=view, allowed_mentions=NO_PINGS)
        else:
            await self.interaction.response.edit_message(view=view, allowed_mentions=NO_PINGS)

    async def send(self, reply: Reply) -> int | None:
        """Send one message, and return its id."""
        if reply.voice and (spoken := await self._speak(reply.voice)):
            return spoken
        try:
            return await self._send_before_its_banner(reply)
        except SENDING_FAILURES as error:
            code, card = getattr(error, "code", 0), reply.card
            if code == ALREADY_ANSWERED:  # A retry of a request that did arrive.
                raise
            if code == INVALID_MESSAGE and card and card.thumbnail:
                # A portrait's link that Discord dislikes would otherwise cost its hero every roll.
                logger.warning("Discord refused a reply, so it goes without its portrait: %s", error)
                return await self.send(replace(reply, card=replace(card, thumbnail=None)))
            logger.warning("Discord refused a reply, so it goes to the channel: %s", error)
            return await self._send_to_channel(reply)

    async def _send_before_its_banner(self, reply: Reply) -> int | None:
        renderer, pressed = self._renderer, self._replaced_by(reply)
        banner = reply.banner if self._may_attach else None
        if pressed:
            await renderer.banners.call_off(pressed.id)
        if not (banner and renderer.sends_banner_later(banner, is_an_edit=pressed is not None)):
            return await self._send(reply, await self._parts(reply))
        parts = await self._parts(replace(reply, banner=None))
        message_id = await self._send(reply, parts)
        if message_id and parts["view"].has_components_v2():
            claim = renderer.banners.owe(message_id)
            self.banners_owed.append(partial(self._add_banner, reply, message_id, claim, bool(pressed)))
        return message_id

    async def _add_banner(
        self, reply: Reply, message_id: int, claim: asyncio.Lock, was_pressed: bool
    ) -> None:
        parts = await self._renderer.parts(reply, self._destination, must_be_layout=True)
        change = {
            "view": parts["view"],
            "attachments": parts["files"],
            "allowed_mentions": parts["allowed_mentions"],
        }
        async with self._renderer.banners.paying(message_id, claim) as is_owed:
            if is_owed and was_pressed:
                await self.interaction.edit_original_response(**change)
            elif is_owed:
                await self.interaction.followup.edit_message(message_id, **change)

    async def _speak(self, voice: Voice) -> int | None:
        interaction, spoken = self.interaction, None
        if interaction.guild_id and interaction.app_permissions.manage_webhooks:
            with suppress(*SENDING_FAILURES):  # Then it is a card.
                spoken = await self._webhooks.say(voice, interaction.channel_id or 0, self._parent_id)
        if spoken and voice.receipt:
            with suppress(*SENDING_FAILURES):  # The line is out, and where it is must still be noted.
                await self._send(voice.receipt, await self._parts(voice.receipt))
        return spoken

    @property
    def _destination(self) -> Destination:
        return Destination(
            self.origin, self.interaction.filesize_limit if self._may_attach else 0, self._asker
        )

    @property
    def _parent_id(self) -> int | None:
        return getattr(self.interaction.channel, "parent_id", None)

    async def _send_to_channel(self, reply: Reply) -> int | None:
        """For when the interaction's token has lapsed, or its message is gone."""
        message = self.interaction.message
        if reply.closes:
            return None
        is_private = reply.private or reply.form or (reply.in_place and message and message.flags.ephemeral)
        if is_private:
            user = self.interaction.user.id
            reply = Reply(
                f"<@{user}>, my private reply didn't reach you. `/log` shows what happened.", pings=[user]
            )
        channel = self.interaction.client.get_partial_messageable(self.interaction.channel_id or 0)
        parts = await self._renderer.parts(reply, self._destination)
        sent = await channel.send(**parts, nonce=reply.queued.id if reply.queued else secrets.randbits(62))
        return None if is_private else sent.id

    def _replaced_by(self, reply: Reply) -> discord.Message | None:
        return self.interaction.message if reply.in_place and self._holds_pressed else None

    async def _parts(self, reply: Reply) -> dict[str, Any]:
        pressed = self._replaced_by(reply)
        if reply.closes:
            return self._renderer.closing_parts(reply, self.origin, pressed)
        is_layout = bool(pressed and pressed.flags.components_v2)
        return await self._renderer.parts(reply, self._destination, must_be_layout=is_layout)

    async def _send(self, reply: Reply, parts: dict[str, Any]) -> int | None:
        response = self.interaction.response
        await self._take_over_from_the_timer()
        if not response.is_done() and size_of_files(parts) > DEFER_OVER_BYTES:
            self._defer(reply.private or bool(reply.pings))
            await self._take_over_from_the_timer()
        in_place = reply.in_place and self._holds_pressed
        if response.is_done():
            return await self._send_late(reply, parts, in_place)
        if reply.form:
            await response.send_modal(modal_of(reply.form, self.origin))
            with suppress(*SENDING_FAILURES):  # The form may be cancelled, and then wanted again.
                await self._reset_menu()
            return None
        if in_place:
            await response.edit_message(**as_edit(parts))
            return self.interaction.message.id if self.interaction.message else None
        self._holds_pressed = False
        return (await response.send_message(ephemeral=reply.private, **parts)).message_id

    async def _send_late(self, reply: Reply, parts: dict[str, Any], in_place: bool) -> int | None:
        if reply.form:
            return await self.send(Reply("That took too long to open a form. Try once more.", private=True))
        thinking, self._thinking = self._thinking, False
        # "Thinking…" keeps its privacy, and what replaces it is an edit, which pings nobody.
        can_replace_it = thinking and reply.private == self._thinking_privately and not reply.pings
        if in_place or can_replace_it:
            return (await self.interaction.edit_original_response(**as_edit(parts))).id
        if thinking:  # Or else the first follow-up would replace it all the same.
            await self.interaction.edit_original_response(content=PLACEHOLDER)
        message = await self.interaction.followup.send(ephemeral=reply.private, wait=True, **parts)
        if thinking:
            with suppress(*SENDING_FAILURES):
                await self.interaction.delete_original_response()
        return int(message.id)

    async def edit(self, edit: Edit) -> int | None:
        """Bring an older message up to date.

        A board that is out of the bot's reach is posted afresh, and then its new id is returned.
        """
        parent_id = self._parent_id if edit.channel_id == self.interaction.channel_id else None
        voice = edit.reply.voice if self.interaction.guild_id else None
        if voice and await self._webhooks.change(voice, edit.channel_id, parent_id, edit.message_id):
            return None
        channel = self.interaction.client.get_partial_messageable(edit.channel_id)
        message = channel.get_partial_message(edit.message_id)
        try:
            await self._renderer.edit(message, edit.reply, self._destination)
        except discord.HTTPException as error:
            is_out_of_reach = isinstance(error, discord.Forbidden) or error.code == UNKNOWN_CHANNEL
            if is_out_of_reach and edit.reply.remember and edit.channel_id == self.interaction.channel_id:
                return await self.send(edit.reply)
            raise
        return None


def may_pass(error: Exception) -> bool:
    """Whether a failure to send is the network's or Discord's own, and so worth another try."""
    return not isinstance(error, discord.HTTPException) or error.status >= 500 or error.status == 429
