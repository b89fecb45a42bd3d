"""One interaction, from its arrival to its last message. Nothing is shown that isn't saved."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from time import perf_counter
from typing import Any, cast

import discord

from cogs.common import letters
from cogs.common.caller import caller_of
from cogs.common.context import Context, Services
from cogs.common.controls import Stale
from cogs.common.delivery import SENDING_FAILURES, Delivery, may_pass
from cogs.common.failures import explain
from cogs.common.payloads import Origin
from cogs.common.reply import Reply
from cogs.common.worker import Job, Utterance, WorkNeeded
from db import outbox
from db.campaigns import get_campaign, linked_campaign
from db.log import note_message
from db.records import SCOPE_WIDE, Records
from db.upkeep import note_handled
from db.writer import StorageTrouble
from games.errors import Refusal

logger = logging.getLogger(__name__)

MOST_JOBS = 5


class Request:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.services: Services = cast(Any, interaction.client).services
        self.interaction, self.caller = interaction, caller_of(interaction)
        self.handler = f"/{interaction.command.qualified_name}" if interaction.command else "unknown"
        self.delivery = Delivery(interaction, self.caller.asker, may_attach=self.caller.may_attach)
        self._jobs_done: list[tuple[Job | Utterance, Any]] = []
        self._letters: list[int] = []
        self._sequels: list[Callable[[Request], Awaitable[None]]] = []

    async def answer(self, work: Callable[[], Awaitable[Reply]]) -> None:
        """Do the work, and send its reply or else what went wrong."""
        services, started, outcome = self.services, perf_counter(), "ok"
        if not services.door.is_new(self.interaction.id):
            return
        with services.door.passing(), self.delivery.deadline():
            try:
                services.door.check(self.caller.id)
                if self.caller.in_private:
                    services.hosting.require_private_campaigns()
                reply = await work()
            except Exception as error:
                reply = explain(error, self.caller)
                outcome = "refused" if isinstance(error, Refusal) else "failed"
                if not isinstance(error, Stale):
                    self._offer_the_form_again(reply)
            if reply.form:
                form_id = reply.form.target.custom_id(*self.delivery.origin)
                services.forms.note(self.caller.id, form_id, reply.form)
            try:
                await self._deliver(reply)
            except (*SENDING_FAILURES, StorageTrouble) as error:
                logger.warning("A reply was lost after its action was settled: %s", error)
                outcome = "lost"
            except Exception as error:
                await self.delivery.send(explain(error, self.caller))
                outcome = "failed"
            finally:  # Whatever is still in the outbox is now the courier's.
                services.letters_in_hand.difference_update(self._letters)
        for observe in services.observers:
            observe(self.handler, outcome, perf_counter() - started)
        sequels: list[Callable[[], Awaitable[None]]] = [
            *self.delivery.banners_owed,
            *(partial(sequel, self) for sequel in self._sequels),
        ]
        for sequel in sequels if outcome == "ok" else ():
            run = partial(self._run_sequel, sequel)
            await (services.sequels.put(run) if services.sequels else run())

    def _offer_the_form_again(self, refusal: Reply) -> None:
        if self.interaction.type is discord.InteractionType.modal_submit:
            form_id = cast(Any, self.interaction.data)["custom_id"]
            if button := self.services.forms.fill_in(self.caller.id, form_id, self.caller.fields):
                refusal.rows = [[button], *refusal.rows[:4]]

    async def _run_sequel(self, sequel: Callable[[], Awaitable[None]]) -> None:
        """Its action has had its answer, so nobody is told if it fails."""
        try:
            await sequel()
        except (*SENDING_FAILURES, StorageTrouble, Refusal) as error:
            logger.info("What was to follow %s was lost: %s", self.handler, error)
        except Exception:
            logger.exception("What was to follow %s failed", self.handler)

    async def follow_up(self, message: Reply) -> None:
        """Send one more message, which leaves all others as they are."""
        await self._note_sent(message, await self.delivery.send(message))

    @asynccontextmanager
    async def context(self, *, writes: bool = True, campaign_id: int | None = None) -> AsyncIterator[Context]:
        """A transaction, in the channel's campaign unless another is named."""
        caller = self.caller
        async with self.services.store.transaction(caller.scope, writes=writes) as transaction:
            transaction.interaction = self.interaction.id if writes else None
            records = Records(transaction, caller.scope, SCOPE_WIDE)
            if campaign_id is None:
                campaign_id = await linked_campaign(records, caller.channel_id, caller.parent_channel_id)
            campaign = await get_campaign(records, campaign_id)
            if campaign is None:
                raise Stale("That campaign no longer exists.")
            self.delivery.origin = Origin(caller.scope, campaign.id)
            context = self.services.context(caller, campaign, records.of_campaign(campaign.id))
            context.jobs_done = self._jobs_done
            yield context
            note_handled(transaction)

    async def perform(
        self,
        action: Callable[[Context], Awaitable[Reply]],
        *,
        writes: bool = True,
        campaign_id: int | None = None,
    ) -> Reply:
        """Run an action in a transaction, and again after each job that it needs a worker for."""
        takes_lock = writes
        while len(self._jobs_done) <= MOST_JOBS:
            try:
                async with self.context(writes=takes_lock, campaign_id=campaign_id) as context:
                    reply = await action(context)
                    if writes:
                        await self._round_off(context, reply)
            except WorkNeeded as need:
                self._jobs_done.append((need.job, await self._do(need.job)))
            except (LookupError, AssertionError):
                # A read waits for nobody, so it may see half of a move. Under the lock it can't.
                if takes_lock:
                    raise
                takes_lock = True
            else:
                for long_task in context.afterwards:
                    await long_task()
                self._sequels += context.sequels
                if reply.campaign:
                    self.delivery.origin = Origin(self.caller.scope, reply.campaign)
                return reply
        raise Refusal("The campaign kept changing while I worked on that. Try again.")

    async def _do(self, job: Job | Utterance) -> Any:
        if isinstance(job, Job):
            return await self.services.workers.files.run(job, self.caller.asker)
        assert self.services.listener
        return await self.services.listener.hear(job.text, job.phrases, self.caller.asker)

    async def _round_off(self, context: Context, reply: Reply) -> None:
        if context.records.kinds_written:
            for declaration in context.catalogue.everything_on:
                for react in declaration.after_action:
                    await react(context, reply)
        self._letters += [letter.id for letter in letters.enclose(context, reply)]
        self.services.letters_in_hand.update(self._letters)

    async def _deliver(self, reply: Reply) -> None:
        for update in await self.delivery.update_pressed(reply):
            await self._note_sent(update, None)
        for message in (reply, *reply.followups):
            await self.follow_up(message)
            for edit in message.edits:
                try:
                    await self._note_sent(edit.reply, await self.delivery.edit(edit))
                except SENDING_FAILURES as error:
                    logger.info("An old message couldn't be edited: %s", error)
                    if not may_pass(error):
                        await self._note_sent(edit.reply, None)

    async def _note_sent(self, message: Reply, new_id: int | None) -> None:
        """Strike off a message's letter, and save where it is if it is to be edited later."""
        store, origin, channel_id = self.services.store, self.delivery.origin, self.caller.channel_id
        if message.shows_entry and new_id:
            note_message(store, *origin, message.shows_entry, channel_id, new_id)
        if message.letter or (message.remember and new_id):
            async with store.transaction(origin.scope) as transaction:
                if message.letter:
                    outbox.remove(transaction, message.letter)
                if message.remember and new_id:
                    await message.remember(Records(transaction, *origin), channel_id, new_id)
