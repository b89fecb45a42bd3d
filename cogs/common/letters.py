"""Putting what an action must send, besides its reply, in the outbox. It is saved in the action's commit."""

import secrets
from dataclasses import replace

from cogs.common.context import Context
from cogs.common.controls import Button, Menu
from cogs.common.reply import Card, Reply, Source
from db import outbox
from db.outbox import OutboxMessage
from games.data import Model


class Body(Model):
    """An outbox message's content, which is a stored format. A standing message is drawn when it is sent.

    Any other is kept as it was written, less its files.
    """

    source: Source | None = None
    pings: list[int] = []
    text: str = ""
    card: Card | None = None
    rows: list[tuple[list[Button], Menu | None]] = []
    closes: bool = False
    wipes_text: bool = False
    wipes_card: bool = False
    # Whose action wrote it, so that it is erased with them.
    author: int = 0
    # The interaction that was to send it, if it is a new message that was due at once.
    interaction: int = 0

    @classmethod
    def of(cls, reply: Reply, author: int) -> "Body":
        if reply.source:
            return cls(source=reply.source, pings=list(reply.pings))
        return cls(
            pings=list(reply.pings),
            text=reply.text,
            card=reply.card and replace(reply.card, thumbnail=None, picture=None),
            rows=[([], row) if isinstance(row, Menu) else (list(row), None) for row in reply.rows],
            closes=reply.closes,
            wipes_text=reply.wipes_text,
            wipes_card=reply.wipes_card,
            author=author,
        )

    def as_written(self) -> Reply:
        rows = [menu or buttons for buttons, menu in self.rows]
        return Reply(
            self.text,
            self.card,
            rows,
            closes=self.closes,
            wipes_text=self.wipes_text,
            wipes_card=self.wipes_card,
        )


def _write(
    context: Context, reply: Reply, channel_id: int, message_id: int | None, due: float
) -> OutboxMessage:
    records, id = context.records, secrets.randbits(62)
    if message_id:
        key = f"edit {message_id}"
    elif reply.source:
        key = f"post {records.campaign} {reply.source.name} {reply.source.arguments}"
    else:
        key = f"post {id}"
    content = Body.of(reply, context.user.id)
    if not message_id and due <= context.now:
        content.interaction = context.user.interaction_id
    body = content.model_dump_json(exclude_defaults=True)
    queued = OutboxMessage(records.scope, key, id, records.campaign, channel_id, message_id, due, 0, body)
    outbox.add(records.transaction, queued)
    return queued


def send_later(context: Context, reply: Reply, due: float, channel_id: int | None = None) -> None:
    """Post a message once that time has come, in this channel unless another is named."""
    _write(context, reply, channel_id or context.user.channel_id, None, due)


def enclose(context: Context, reply: Reply) -> list[OutboxMessage]:
    """Put each edit, turn ping and new board in the outbox, and give its reply the copy."""
    user, owed = context.user, []
    if reply.in_place and user.message_id:  # An older edit that is still waiting would undo this one.
        outbox.cancel(context.records.transaction, user.scope, f"edit {user.message_id}")
    for message in (reply, *reply.followups):
        is_new_board = message is not reply and message.source is not None and not message.voice
        if not message.private and not message.in_place and (message.pings or is_new_board):
            message.queued = _write(context, message, user.channel_id, None, context.now)
            owed.append(message.queued)
        for edit in message.edits:
            edit.reply.queued = _write(context, edit.reply, edit.channel_id, edit.message_id, context.now)
            owed.append(edit.reply.queued)
    return owed
