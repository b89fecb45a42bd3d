"""Acting on typed words: see how things stand, read the words, then commit if things still stand so."""

from collections.abc import Awaitable, Callable
from contextlib import nullcontext

from cogs.common.actions.request import Request
from cogs.common.context import Context, Overtaken
from cogs.common.declaration import Hearing
from cogs.common.improviser import SecondOpinion
from cogs.common.reply import Reply

MOST_TRIES = 5
DEAF = (
    "I can't read what you type just now, because my language model isn't ready, so I will ask by menu. "
    "The host can run `space-opera doctor` to see why."
)


async def act_on_words(request: Request, hearing_in: Callable[[Context], Awaitable[Hearing]]) -> Reply:
    """No transaction waits for a model. If a friend changes the scene meanwhile, it listens afresh."""
    listener, caller, may_improvise = request.services.listener, request.caller, True
    for _ in range(MOST_TRIES):
        async with request.reading() as context:
            first = await hearing_in(context)
        heard = await listener.listen(first.read, caller.asker) if listener and first.read else None
        improviser = first.improviser if may_improvise and first.read else None
        async with (
            improviser(request, heard) if improviser else nullcontext(SecondOpinion(heard)) as opinion,
            request.writing() as context,
        ):
            hearing, may_improvise = await hearing_in(context), may_improvise and not opinion.has_cost
            if (hearing.moment, hearing.read is None) != (first.moment, first.read is None):
                continue
            reply = await hearing.answer(opinion.heard)
            if listener and first.read and opinion.heard is None and not listener.has_told(caller.scope):
                reply.then(Reply(DEAF, private=reply.private))
            if opinion.afterwards:
                await opinion.afterwards(context, reply)
            return await request.round_off(context, reply)
    raise Overtaken
