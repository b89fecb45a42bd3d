"""One interaction, from its arrival to its last message. Nothing is shown that isn't saved."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial
from time import perf_counter
from typing import Any, Concatenate, ParamSpec, TypeVar, TypeVarTuple, cast

import discord

from cogs.common import letters
from cogs.common.actions.caller import caller_of
from cogs.common.actions.failures import explain
from cogs.common.actions.services import Services
from cogs.common.context import Context
from cogs.common.controls import Stale
from cogs.common.messages.components import Origin
from cogs.common.messages.delivery import SENDING_FAILURES, Delivery, may_pass
from cogs.common.reply import Reply
from cogs.common.worker import Job
from db import outbox
from db.campaigns import Campaign, get_campaign, linked_campaign
from db.log import note_message
from db.records import SCOPE_WIDE, Records
from db.upkeep import note_handled
from db.writer import StorageTrouble
from games.errors import Refusal

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Request:
    """Most actions are one transaction. One with slow work reads, computes, and only then writes."""

    def __init__(self, interaction: discord.Interaction) -> None:
        client: Any = interaction.client
        self.services: Services = client.services
        self.interaction, self.caller = interaction, caller_of(interaction)
        self.handler = f"/{interaction.command.qualified_name}" if interaction.command else "unknown"
        self.delivery = Delivery(
            interaction, self.services.renderer, client.webhooks, self.caller.asker, self.caller.may_attach
        )
        # A control names its campaign. A command's is its channel's, as the first transaction finds it.
        self.campaign_id: int | None = None
        # For a control that starts something new. It is stale once its channel plays another campaign.
        self.follows_channel = False
        self._queued_ids: list[int] = []
        self._sequels: list[Callable[[Request], Awaitable[None]]] = []

    async def answer(self, work: Callable[[], Awaitable[Reply]]) -> None:
        """Do the work, and send its reply or else what went wrong."""
        services, started, outcome = self.services, perf_counter(), "ok"
        if not services.admission.is_new(self.interaction.id):
            return
        with services.admission.passing(), self.delivery.deadline():
            try:
                services.admission.check(self.caller.id)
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
            finally:  # Whatever is still in the outbox is now the sender's.
                services.being_sent.difference_update(self._queued_ids)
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

    def reading(self) -> AbstractAsyncContextManager[Context]:
        """A transaction that saves nothing."""
        return self._transaction(writes=False)

    def writing(self) -> AbstractAsyncContextManager[Context]:
        """A transaction that has committed once its block is left."""
        return self._transaction(writes=True)

    @asynccontextmanager
    async def _transaction(self, *, writes: bool) -> AsyncIterator[Context]:
        caller = self.caller
        if caller.in_private and not self.services.hosting.holds_private_campaigns:
            raise Refusal(
                "I can't reach your private campaign from this server. Send me the command in a DM."
            )
        async with self.services.store.transaction(caller.scope, writes=writes) as transaction:
            transaction.interaction = self.interaction.id if writes else None
            records = Records(transaction, caller.scope, SCOPE_WIDE)
            campaign = await self._campaign_in(records)
            self.delivery.origin = Origin(caller.scope, campaign.id)
            yield self.services.context(caller, campaign, records.of_campaign(campaign.id))
            note_handled(transaction)

    async def _campaign_in(self, records: Records) -> Campaign:
        channel = self.caller.channel_id, self.caller.parent_channel_id
        if self.campaign_id is None:
            self.campaign_id = await linked_campaign(records, *channel)
        campaign = await get_campaign(records, self.campaign_id)
        if campaign is None:
            raise Stale("That campaign no longer exists.")
        if self.follows_channel and await linked_campaign(records, *channel) != campaign.id:
            raise Stale(
                f"That is from {campaign.name}, and this channel now plays another campaign. "
                "Run the command again."
            )
        return campaign

    async def in_worker(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Call a function in a worker process. No transaction may be open, as it would hold up its server."""
        return cast(T, await self.services.workers.files.run(Job(function, arguments), self.caller.asker))

    async def perform(
        self, action: Callable[Concatenate[Context, P], Awaitable[Reply]], *args: P.args, **kwargs: P.kwargs
    ) -> Reply:
        """Run an action in a transaction, and commit it with all that follows from it."""
        async with self.writing() as context:
            return await self.round_off(context, await action(context, *args, **kwargs))

    async def round_off(self, context: Context, reply: Reply) -> Reply:
        """Let each game react to an action, and put what its reply owes in the outbox."""
        if context.records.kinds_written:
            await self.services.catalogue.follow_action(context, reply)
        self._queued_ids += [queued.id for queued in letters.enclose(context, reply)]
        self.services.being_sent.update(self._queued_ids)
        self._sequels += context.sequels
        if reply.campaign:
            self.delivery.origin = Origin(self.caller.scope, reply.campaign)
        return reply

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
        """Strike off a message's copy in the outbox, and save where it is if it is to be edited later."""
        store, origin, channel_id = self.services.store, self.delivery.origin, self.caller.channel_id
        if message.shows_entry and new_id:
            note_message(store, *origin, message.shows_entry, channel_id, new_id)
        if message.queued or (message.remember and new_id):
            async with store.transaction(origin.scope) as transaction:
                if message.queued:
                    outbox.remove(transaction, message.queued)
                if message.remember and new_id:
                    await message.remember(Records(transaction, *origin), channel_id, new_id)
