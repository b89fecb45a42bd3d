"""What an action knows: who is asking, in which campaign, and the transaction that it runs in."""

import json
from asyncio import Queue
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, TypeVarTuple, cast

from cogs.common.catalogue import Catalogue
from cogs.common.controls import Action, Button
from cogs.common.door import Door
from cogs.common.fair_queue import Asker
from cogs.common.forms import OpenForms
from cogs.common.hosting import Hosting
from cogs.common.narrating import LentModel
from cogs.common.reply import Reply
from cogs.common.sentences import sentence
from cogs.common.story import words_in
from cogs.common.worker import Job, Listener, Utterance, Workers, WorkNeeded
from db.campaigns import Campaign
from db.log import Audience, Entry, Log, Undoer, Viewer
from db.records import Records
from db.store import Store
from games.dice.source import Dice, WatchedDice
from games.errors import Refusal
from games.facts import Fact, Sentence
from games.hearing import Heard
from games.operation_future.house_rules import HouseRules
from games.references import references_in, worded

if TYPE_CHECKING:
    from cogs.common.request import Request

CLAIM_GM = Action("gm.claim")
UNDO = Action("undo")

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Services(NamedTuple):
    """What the program hands to the cogs."""

    store: Store
    dice: Dice
    clock: Callable[[], float]
    door: Door
    hosting: Hosting = Hosting()
    workers: Workers = Workers()
    # The ids of letters that their own interactions are sending, which the courier must leave alone.
    letters_in_hand: set[int] = set()  # noqa: RUF012
    # Each is told every interaction's handler, outcome and seconds.
    observers: list[Callable[[str, str, float], None]] = []  # noqa: RUF012
    listener: Listener | None = None
    narrator: LentModel | None = None
    # If there is one, it is handed each sequel to run. Otherwise its interaction's task runs it.
    sequels: "Queue[Callable[[], Awaitable[None]]] | None" = None
    forms: OpenForms = OpenForms()

    def context(self, user: "Caller", campaign: Campaign, records: Records) -> "Context":
        dice = WatchedDice(self.dice)
        context = Context(user, campaign, records, dice, self.clock(), self.door, self.hosting)
        context.listener, context.narrator, context.forms = self.listener, self.narrator, self.forms
        return context


class Offer(Refusal):
    """A refusal that comes with buttons for the way forward."""

    def __init__(self, message: str, buttons: Sequence[Button]) -> None:
        super().__init__(message)
        self.buttons = buttons


@dataclass(frozen=True)
class Caller:
    id: int
    name: str
    # A guild's id or, in a DM or a server without the bot, the user's own.
    scope: int
    channel_id: int
    parent_channel_id: int | None = None
    roles: Sequence[int] = ()
    is_manager: bool = False
    may_attach: bool = True
    # For a control: its message, and what was chosen or typed.
    message_id: int | None = None
    message_is_private: bool = False
    chosen: str = ""
    fields: Mapping[str, str] = field(default_factory=dict)
    interaction_id: int = 0

    @property
    def in_private(self) -> bool:
        return self.scope == self.id

    @property
    def asker(self) -> Asker:
        return Asker(self.scope, self.id)

    def is_gm_of(self, campaign: Campaign) -> bool:
        return self.in_private or campaign.is_gm(self.id, self.roles)


@dataclass
class Context:
    user: Caller
    campaign: Campaign
    records: Records
    dice: WatchedDice
    now: float
    door: Door
    hosting: Hosting = field(default_factory=Hosting)
    jobs_done: Sequence[tuple[Job | Utterance, Any]] = ()
    # Work too long for a transaction. It is done after the commit, and before the reply is sent.
    afterwards: list[Callable[[], Awaitable[None]]] = field(default_factory=list)
    listener: Listener | None = None
    # The facts' entries that this action has added, which the log doesn't show until they are saved.
    told: list[Entry] = field(default_factory=list)
    narrator: LentModel | None = None
    # Work that nobody waits for. It begins once the reply has been sent, and a restart loses it.
    sequels: list[Callable[["Request"], Awaitable[None]]] = field(default_factory=list)
    forms: OpenForms | None = None

    @property
    def rules(self) -> HouseRules:
        """A released name, and all that this package knows of any game. Cogs use `rules_of`."""
        return HouseRules.model_validate(self.campaign.rules)

    @property
    def catalogue(self) -> Catalogue:
        return self.hosting.catalogue

    @property
    def store(self) -> Store:
        return self.records.transaction.store

    @property
    def log(self) -> Log:
        return Log(self.records)

    @property
    def is_gm(self) -> bool:
        return self.user.is_gm_of(self.campaign)

    @property
    def has_gm(self) -> bool:
        return self.user.in_private or self.campaign.has_gm

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.user.id, self.is_gm)

    @property
    def deadline(self) -> float:
        """For a decision that is asked for now."""
        return self.now + self.campaign.patience

    def in_campaign(self, campaign: Campaign) -> "Context":
        return replace(self, campaign=campaign, records=self.records.of_campaign(campaign.id))

    def in_worker(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """The function's result, from a worker process. Call it before changing anything or rolling.

        No transaction may wait that long. So the first call stops the action, which is run again
        once the result is in. If the arguments have changed by then, so is the function.
        """
        return cast(T, self._result_of(Job(function, arguments)))

    def listen(self, text: str, phrases: Sequence[str]) -> Heard | None:
        """What the listener makes of a text. It stops and reruns the action, as `in_worker` does."""
        if self.listener is None:
            return None
        return cast(Heard | None, self._result_of(Utterance(text, tuple(phrases))))

    def _result_of(self, job: Job | Utterance) -> Any:
        for done, result in self.jobs_done:
            if done == job:
                return result
        raise WorkNeeded(job)

    def require_gm(self, deed: str) -> None:
        if self.is_gm:
            return
        if self.has_gm:
            raise Refusal(f"Only a GM can {deed}. ⟦/campaign show⟧ says who that is.")
        raise Offer(f"Only a GM can {deed}, and this campaign has none yet.", [CLAIM_GM.button("I'm the GM")])

    def require_gm_if_any(self, deed: str) -> None:
        if self.has_gm:
            self.require_gm(deed)

    async def tell(
        self,
        fact: Fact,
        *,
        undoer: Undoer = Undoer.ACTOR,
        audience: str = Audience.PUBLIC,
        subject: int | None = None,
    ) -> Entry:
        """Log a fact, with its sentence."""
        data = json.dumps(fact.as_data(), ensure_ascii=False)
        entry = Entry(
            0,
            self.now,
            self.user.id,
            self.user.name,
            fact.log_kind,
            subject,
            audience,
            sentence(fact),
            data,
            undoer,
        )
        self.told.append(entry)
        return await self.log.append(entry, self.dice.take_faces(), self._story_of(fact))

    async def retell(self, entry: Entry, fact: Fact) -> None:
        """Change an entry's fact. The next entry owns the change, so undoing that one reverses it."""
        data = json.dumps(fact.as_data(), ensure_ascii=False)
        await self.log.update(entry, data=data, summary=sentence(fact), story=self._story_of(fact))

    async def bring_up_to_date(self, entry: Entry, reply: Reply) -> None:
        """Add to a reply whatever follows from a change to an old entry, such as an edit of its message."""
        for declaration in self.catalogue.everything_on:
            for react in declaration.after_change:
                await react(self, entry, reply)

    def fact_in(self, entry: Entry) -> Fact | None:
        return self.catalogue.kinds.fact_of(entry.kind, json.loads(entry.data))

    def _story_of(self, fact: Fact) -> str | None:
        return words_in(self.catalogue.teller.lines_of(fact))

    async def record(
        self,
        kind: str,
        summary: str,
        *,
        undoer: Undoer = Undoer.ACTOR,
        audience: str = Audience.PUBLIC,
        subject: int | None = None,
        data: str = "{}",
    ) -> Entry:
        """Log what was just done, with the changes made and the dice rolled since the last entry.

        A summary that names anyone but the caller does so with `games.references.ref`.
        """
        summary = worded(summary)
        if data == "{}" and references_in(summary):
            data = json.dumps(Sentence(text=summary).as_data(), ensure_ascii=False)
        entry = Entry(
            0, self.now, self.user.id, self.user.name, kind, subject, audience, summary, data, undoer
        )
        story = self.catalogue.teller.words_of(kind, summary, data)
        return await self.log.append(entry, self.dice.take_faces(), story)
