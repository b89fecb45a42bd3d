"""Acting on typed words: see how things stand, read the words, then commit if things still stand so."""

from collections.abc import Awaitable, Callable

from cogs.common.actions.request import Request
from cogs.common.context import Context, Overtaken
from cogs.common.declaration import Hearing
from cogs.common.reply import Reply

MOST_TRIES = 5
DEAF = (
    "I can't read what you type just now, because my language model isn't ready, so I will ask by menu. "
    "The host can run `space-opera doctor` to see why."
)


async def act_on_words(request: Request, hearing_in: Callable[[Context], Awaitable[Hearing]]) -> Reply:
    """No transaction waits for the listener. If a friend changes the scene meanwhile, it listens afresh."""
    listener, caller = request.services.listener, request.caller
    for _ in range(MOST_TRIES):
        async with request.reading() as context:
            first = await hearing_in(context)
        heard = await listener.listen(first.read, caller.asker) if listener and first.read else None
        async with request.writing() as context:
            hearing = await hearing_in(context)
            if (hearing.moment, hearing.read is None) != (first.moment, first.read is None):
                continue
            reply = await hearing.answer(heard)
            if listener and first.read and heard is None and not listener.has_told(caller.scope):
                reply.then(Reply(DEAF, private=reply.private))
            return await request.round_off(context, reply)
    raise Overtaken
