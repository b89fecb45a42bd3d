"""Having the host's model read a line, within the table's consent and budget. No lock is held meanwhile."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from cogs.common.actions.request import Request
from cogs.common.context import Context
from cogs.common.improviser import Improviser, SecondOpinion
from cogs.common.language_model import LentModel
from cogs.common.markup import small
from cogs.common.reply import Reply
from cogs.core.narrator import consent as terms
from cogs.core.narrator.records import consent_of, is_on
from games.hearing import Ear
from games.narration.consulting import Consultation
from games.narration.replies import MARK

# It is given the listener's reading, and looks up what the model is to be told. What it returns changes
# nothing, and runs outside any transaction. None if the model isn't wanted after all.
Preparing = Callable[[Context, Any], Awaitable[Callable[[Ear | None], Consultation[Any]] | None]]

SPENT = "has used this campaign's budget for today"


async def is_ruling(context: Context) -> bool:
    model = context.narrator
    return bool(
        model and model.fitness == "fit" and await is_on(context) and (await consent_of(context)).may_rule
    )


async def improviser(context: Context, prepare: Preparing) -> Improviser | None:
    """None unless the table has a narrator that might rule."""
    model = context.narrator
    if model is None or model.fitness == "unfit" or not await is_on(context):
        return None
    consent = await consent_of(context)
    if consent.may_rule:
        return partial(_second_opinion, model, context.campaign.id, prepare)
    return _asking_again if not consent.knows_it_could_rule else None


@asynccontextmanager
async def _asking_again(request: Request, heard: Any) -> AsyncIterator[SecondOpinion]:
    """A table that agreed to colour is told once that more is on offer."""
    yield SecondOpinion(heard, afterwards=terms.offer_ruling)


@asynccontextmanager
async def _second_opinion(
    model: LentModel, campaign: int, prepare: Preparing, request: Request, heard: Any
) -> AsyncIterator[SecondOpinion]:
    """The campaign's turn is kept until the line has been answered, so that the next is read after it."""
    asking = _Asking(model, request, heard)
    if model.fitness == "untried":
        yield SecondOpinion(heard, afterwards=terms.audition_afterwards)
        return
    async with AsyncExitStack() as turn:
        deadline = asyncio.get_running_loop().time() + model.reading_seconds
        try:
            async with asyncio.timeout_at(deadline):
                has_turn = await turn.enter_async_context(model.turn(request.caller.asker, campaign))
        except TimeoutError:
            has_turn = False
        yield await asking.opinion(prepare, deadline) if has_turn else asking.without_it("is busy")


@dataclass
class _Asking:
    model: LentModel
    request: Request
    heard: Any

    async def opinion(self, prepare: Preparing, deadline: float) -> SecondOpinion:
        request = self.request
        async with request.reading() as context:
            consent = await consent_of(context)
            build = await prepare(context, self.heard) if await is_ruling(context) else None
        if build is None:
            return SecondOpinion(self.heard)
        listener = request.services.listener
        consultation = (await listener.listen(build, request.caller.asker) if listener else None) or build(
            None
        )
        allowance = self.model.campaign_tokens - consent.tokens
        if consultation.most_tokens > allowance:
            return self.without_it(SPENT)
        request.delivery.show_thinking()
        seconds = deadline - asyncio.get_running_loop().time()
        consulted = await self.model.consult(consultation, seconds, allowance)
        async with request.writing() as context:  # Even if the line is then refused, it has been paid for.
            consent = await consent_of(context)
            consent.tokens, consent.lines = (
                consent.tokens + consulted.tokens,
                consent.lines + bool(consulted.tokens),
            )
            consent.told_of_trouble = consent.told_of_trouble and consulted.reading is None
            await context.records.put(consent)
            is_still_wanted = await is_on(context) and consent.may_rule
        if consulted.reading is None:
            return self.without_it(consulted.trouble)._replace(has_cost=True)
        return SecondOpinion(consulted.reading if is_still_wanted else self.heard, has_cost=True)

    def without_it(self, trouble: str) -> SecondOpinion:
        return SecondOpinion(self.heard, afterwards=partial(_tell_once, trouble))


async def _tell_once(trouble: str, context: Context, reply: Reply) -> None:
    consent = await consent_of(context)
    if not consent.told_of_trouble:
        consent.told_of_trouble = True
        await context.records.put(consent)
        note = f"{MARK} The narrator {trouble}, so I am answering from what is written until it is back."
        reply.then(Reply(small(note)))
