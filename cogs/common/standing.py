"""Messages that are kept current, such as boards. Each can be drawn again from the store at any time."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import ClassVar

from cogs.common.context import Context
from cogs.common.reply import Edit, Reply, Source
from db.records import Record, Records
from games.data import Model

Draw = Callable[..., Awaitable[Reply | None]]


class Standing:
    """A kind of standing message. The outbox holds its name and arguments, so never change those."""

    registry: ClassVar[dict[str, "Standing"]] = {}
    draw: Draw

    def __init__(self, name: str) -> None:
        self.name = name
        self.registry[name] = self

    def drawn_by(self, function: Draw) -> Draw:
        """It takes a context and the arguments, and gives None if there is no longer anything to show."""
        self.draw = function
        return function

    def source(self, *arguments: int) -> Source:
        return Source(self.name, arguments)


async def redraw(context: Context, source: Source) -> Reply | None:
    return await Standing.registry[source.name].draw(context, *source.arguments)


class Posted(Model):
    """For a record that has one standing message, and a time after which it needn't wait for a player."""

    channel_id: int | None = None
    message_id: int | None = None
    deadline: float = 0

    def edits_to(self, reply: Reply) -> list[Edit]:
        """The edit that makes its message this one, if it has a message."""
        return [Edit(self.channel_id, self.message_id, reply)] if self.channel_id and self.message_id else []


def as_message_of(record: Record, standing: Standing, reply: Reply) -> Reply:
    """Mark a reply as a `Posted` record's message."""
    reply.source = standing.source(record.id)
    reply.remember = partial(_remember, type(record), record.id)
    return reply


async def _remember(model: type[Record], id: int, records: Records, channel_id: int, message_id: int) -> None:
    if found := await records.get(model, id):
        await records.put(found.model_copy(update={"channel_id": channel_id, "message_id": message_id}))
