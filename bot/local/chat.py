"""Keeping the local channel's last messages between runs, as Discord would, so their buttons still work."""

import base64
from typing import Any

from pydantic import BaseModel
from simcord import Env
from simcord.backend.models import Message

from cogs.common.messages import webhooks
from db.store import Store

KEY = "local chat"
MESSAGES_KEPT = 40


class _Kept(BaseModel):
    """The fields of simcord's message that we keep, so that our format doesn't follow its versions."""

    id: int
    content: str
    timestamp: str
    flags: int
    embeds: list[dict[str, Any]]
    components: list[dict[str, Any]]
    attachments: list[dict[str, Any]]
    interaction_metadata: dict[str, Any] | None
    # For a line that was said through a webhook.
    author_name: str | None = None
    author_avatar: str | None = None


class _Chat(BaseModel):
    messages: list[_Kept]
    files: dict[str, str]


async def save(env: Env, channel: int, store: Store) -> None:
    backend = env.backend
    own = [
        message
        for message in backend.messages[channel].values()
        if message.author_id == backend.bot_user.id or message.author_name
    ]
    kept = [_Kept.model_validate(message, from_attributes=True) for message in own[-MESSAGES_KEPT:]]
    urls = [attachment["url"] for message in kept for attachment in message.attachments]
    files = {url: base64.b64encode(backend.cdn.get(url) or b"").decode() for url in urls}
    await store.save_setting(KEY, _Chat(messages=kept, files=files).model_dump_json())


async def restore(env: Env, channel: int, store: Store) -> None:
    if saved := await store.setting(KEY):
        backend, chat = env.backend, _Chat.model_validate_json(saved)
        has_voices = any(kept.author_name for kept in chat.messages)
        # The bot finds it again, so that it can still edit what was said.
        voices = (
            backend.create_webhook(channel, webhooks.NAME, backend.bot_user.id).id if has_voices else None
        )
        for kept in chat.messages:
            webhook = voices if kept.author_name else None
            backend.messages[channel][kept.id] = Message(
                channel_id=channel,
                author_id=webhook or backend.bot_user.id,
                webhook_id=webhook,
                **kept.model_dump(),
            )
            for file in kept.attachments:
                content = base64.b64decode(chat.files[file["url"]])
                backend.cdn.store_attachment(int(file["id"]), channel, file["filename"], content, None)
