"""From a cue to a narration. It all happens after the reply is out, and holds no lock while it waits."""

import hashlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial

from cogs.common.actions.request import Request
from cogs.common.catalogue import catalogue_of
from cogs.common.context import Context
from cogs.common.controls import Row
from cogs.common.language_model import LentModel, Written
from cogs.common.markup import small
from cogs.common.reply import Reply
from cogs.core.journal.pages import stretch_of
from cogs.core.narrator.messages import card_of
from cogs.core.narrator.records import NARRATION, Narrated, consent_of, is_on
from db import journal
from db.log import EVERYONE, Entry, Undoer
from games.narration.prompts import Prompt
from games.narration.replies import MARK

# How many of the log's entries back a narration is looked for.
REMEMBERED = 1_000
SPENT = f"{MARK} The narrator has used this campaign's budget for today. It is back at midnight UTC."


@dataclass
class Cue:
    # The public entry that it follows. If that is undone or changed, the narration is dropped.
    about: Entry
    # Or a way to make it, if that takes reading which the action shouldn't wait for.
    prompt: Prompt | Callable[[Context], Awaitable[Prompt | None]]
    title: str = ""
    # What it answers, which is shown with it if play has gone on meanwhile.
    quote: str = ""
    # Cues with the same key get the same words. By default it is the prompt.
    key: str = ""
    # It is dropped once more than this many entries have been added to the story.
    patience: int = 3
    rows: Sequence[Row] = ()
    # For a pick among choices, which is no part of the story: its message, if it is still wanted.
    offer: Callable[[Context, str], Awaitable[Reply | None]] | None = None


async def give(context: Context, cue: Cue) -> None:
    if cue.about.is_public and context.narrator and await is_on(context):
        context.sequels.append(partial(_narrate, cue, context.narrator, context.campaign.id))


async def _narrate(cue: Cue, model: LentModel, campaign: int, request: Request) -> None:
    async with model.turn(request.caller.asker, campaign) as has_turn:
        if has_turn and (reply := await _Telling(cue, model, request).reply()):
            await request.follow_up(reply)


@dataclass
class _Telling:
    cue: Cue
    model: LentModel
    request: Request

    async def reply(self) -> Reply | None:
        cue = self.cue
        async with self.request.reading() as context:
            if not await self._is_wanted(context):
                return None
            prompt = cue.prompt if isinstance(cue.prompt, Prompt) else await cue.prompt(context)
            if prompt is None:
                return None
            asked = hashlib.sha256((cue.key or prompt.material).encode()).hexdigest()[:16]
            earlier = await recall(context, cue.about, 1, asked=asked)
            consent = await consent_of(context)
        if earlier:
            return await self._keep(Written(earlier[0].text, 0), asked)
        if consent.is_spent:
            return None
        if consent.tokens + prompt.most_tokens > self.model.campaign_tokens:
            return await self._call_it_a_day()
        written = await self.model.write(prompt)
        return await self._keep(written, asked) if written.text or written.tokens else None

    async def _entries_since(self, context: Context) -> int:
        stretch = stretch_of(context, EVERYONE, self.cue.about.id)
        entries = await journal.read(context.records, stretch, 2 * self.cue.patience + 3)
        return sum(entry.kind != NARRATION for entry in entries)

    async def _is_wanted(self, context: Context) -> bool:
        then, now = self.cue.about, await context.log.get(self.cue.about.id, EVERYONE)
        stands = now is not None and not now.undone and (now.actor, now.summary) == (then.actor, then.summary)
        return stands and await is_on(context) and await self._entries_since(context) <= self.cue.patience

    async def _call_it_a_day(self) -> Reply:
        async with self.request.writing() as context:
            consent = await consent_of(context)
            consent.is_spent = True
            await context.records.put(consent)
        return Reply(small(SPENT))

    async def _keep(self, written: Written, asked: str) -> Reply | None:
        cue = self.cue
        if self.request.services.admission.is_closing:
            return None
        async with self.request.writing() as context:
            if await context.log.get(cue.about.id) is None:  # The campaign has been deleted meanwhile.
                return None
            consent = await consent_of(context)
            consent.tokens += written.tokens
            await context.records.put(consent)
            is_unwelcome = consent.manners.subject_in(written.text)
            if not written.text or is_unwelcome or not await self._is_wanted(context):
                return None
            if cue.offer:
                return await cue.offer(context, written.text)
            quote = cue.quote if await self._entries_since(context) else ""
            text = await catalogue_of(context).heroes.with_references(context, written.text)
            fact = Narrated(by=self.model.name, text=text, about=cue.about.id, title=cue.title, asked=asked)
            entry = await context.tell(fact, undoer=Undoer.NOBODY)
            return Reply(card=card_of(fact, quote), rows=cue.rows, shows_entry=entry.id)


async def recall(context: Context, near: Entry, most: int, **holding: object) -> list[Narrated]:
    """Recent narrations that have these fields, oldest first. Any that were deleted are left out."""
    entries = await context.log.latest(
        EVERYONE, most, after=near.id - REMEMBERED, kind=NARRATION, holding=holding
    )
    facts = [context.fact_in(entry) for entry in reversed(entries)]
    return [fact for fact in facts if isinstance(fact, Narrated) and fact.text]
