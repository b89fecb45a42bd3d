"""Speaking in a voice, through a webhook of our own in each channel. Its token is never stored."""

import asyncio
import logging
import re
import zlib
from dataclasses import dataclass, field
from typing import Any

import discord
from cachetools import TTLCache

from cogs.common.reply import Voice
from games.text import shorten

logger = logging.getLogger(__name__)

NAME = "Space Opera voices"
UNKNOWN_WEBHOOK = 10015
# A burst meets the webhook's rate limit. A line that has waited this long is a card, which has none.
SECONDS_IN_LINE = 5
# Discord refuses these in a webhook's name. A hair space gets past that, and looks the same.
_RESERVED = re.compile(r"(cly)(de)|(dis)(cord)|^(every)(one)$|^(he)(re)$", re.IGNORECASE)
_NO_PINGS = discord.AllowedMentions.none()


def _allowed_name(name: str) -> str:
    return shorten(_RESERVED.sub(lambda found: "\u200a".join(filter(None, found.groups())), name), 80)


@dataclass
class _Mouth:
    """One channel's webhook. Its threads share it."""

    webhook: discord.Webhook | None = None
    # A checksum of the picture that it wears: 0 for none, and None if that isn't known.
    face: int | None = None
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class Webhooks:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._mouths: TTLCache[int, _Mouth] = TTLCache(1_000, ttl=86_400)

    def _place(self, channel_id: int, parent_id: int | None) -> tuple[int, dict[str, Any]]:
        """The channel that has the webhook, and the arguments that lead on to its thread."""
        parent_id = parent_id or getattr(self._client.get_channel(channel_id), "parent_id", None)
        return (parent_id, {"thread": discord.Object(channel_id)}) if parent_id else (channel_id, {})

    async def _find(self, mouth: _Mouth, channel_id: int, *, may_make: bool) -> discord.Webhook | None:
        # By ids alone, as the channel may not be in the cache.
        http, us = self._client.http, str(self._client.user and self._client.user.id)
        if mouth.webhook is None:
            listed: list[Any] = await http.channel_webhooks(channel_id)
            ours = [each for each in listed if each.get("token") and each.get("user", {}).get("id") == us]
            found = ours[0] if ours else None
            if found is None and may_make:
                found = await http.create_webhook(channel_id, name=NAME)
            if found:
                mouth.webhook = discord.Webhook.partial(int(found["id"]), found["token"], client=self._client)
                mouth.face = None if found.get("avatar") else 0
        return mouth.webhook

    async def _say(self, mouth: _Mouth, voice: Voice, channel_id: int, in_thread: dict[str, Any]) -> int:
        webhook = await self._find(mouth, channel_id, may_make=True)
        assert webhook
        link = voice.face if isinstance(voice.face, str) else ""
        picture = voice.face if isinstance(voice.face, bytes) else b""
        # An uploaded portrait has no link that lasts, so the webhook itself must wear it.
        if not link and mouth.face != zlib.crc32(picture):
            mouth.face = None
            await webhook.edit(avatar=picture or None, prefer_auth=False)
            mouth.face = zlib.crc32(picture)
        sent = await webhook.send(
            voice.text,
            username=_allowed_name(voice.name),
            avatar_url=link or discord.utils.MISSING,
            allowed_mentions=_NO_PINGS,
            wait=True,
            **in_thread,
        )
        return int(sent.id)

    async def say(self, voice: Voice, channel_id: int, parent_id: int | None) -> int | None:
        """The message's id, or None if Discord won't have it, or not soon."""
        channel_id, in_thread = self._place(channel_id, parent_id)
        mouth = self._mouths.setdefault(channel_id, _Mouth())
        try:
            await asyncio.wait_for(mouth.turn.acquire(), SECONDS_IN_LINE)
        except TimeoutError:
            return None
        try:
            for _ in range(2):  # A moderator may have deleted the one that is remembered.
                try:
                    return await self._say(mouth, voice, channel_id, in_thread)
                except discord.HTTPException as error:
                    logger.info("A webhook was refused: %s", error)
                    if error.code != UNKNOWN_WEBHOOK:
                        break
                    mouth.webhook = None
        finally:
            mouth.turn.release()
        return None

    async def change(self, voice: Voice, channel_id: int, parent_id: int | None, message_id: int) -> bool:
        """False if it isn't our webhook's message."""
        channel_id, in_thread = self._place(channel_id, parent_id)
        mouth = self._mouths.setdefault(channel_id, _Mouth())
        try:
            webhook = await self._find(mouth, channel_id, may_make=False)
            if webhook and voice.text:
                await webhook.edit_message(
                    message_id, content=voice.text, allowed_mentions=_NO_PINGS, **in_thread
                )
            elif webhook:
                await webhook.delete_message(message_id, **in_thread)
        except discord.HTTPException as error:
            if error.status >= 500 or error.status == 429:
                raise
            return False
        return webhook is not None
