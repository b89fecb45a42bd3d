"""What an action knows: who is asking, in which campaign, and the transaction that it runs in."""

import json
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol

from cogs.common.controls import Action, Button
from cogs.common.fair_queue import Asker
from cogs.common.language_model import LentModel, Listener
from cogs.common.reply import Reply
from cogs.common.sentences import sentence
from cogs.common.story import Teller, words_in
from db.campaigns import Campaign
from db.kinds import Kinds
from db.log import Audience, Entry, Log, Undoer, Viewer
from db.records import Records
from db.store import Store
from games.dice.source import WatchedDice
from games.errors import Refusal
from games.facts import Fact, Sentence
from games.references import references_in, worded

CLAIM_GM = Action("gm.claim")
UNDO = Action("undo")


class Hosting(NamedTuple):
    """What the host has chosen, as far as an action needs to know."""

    # With several processes, only shard 0's does.
    holds_private_campaigns: bool = True
    # Whether other processes hold other guilds.
    has_peers: bool = False
    backup_days: float = 0


class Games(Protocol):
    """What any action may ask of the declared games. `catalogue_of` gives their whole declarations."""

    kinds: Kinds
    teller: Teller
    presenters: Mapping[str, Any]

    def offers(self, name: str) -> bool: ...

    def require_offered(self, name: str) -> None: ...

    async def follow_change(self, context: "Context", entry: Entry, reply: Reply) -> None: ...


class Overtaken(Refusal):
    """What some slow work was based on changed before it could be saved."""

    def __init__(self) -> None:
        super().__init__("Someone changed that while I was working on it, so nothing happened. Try again.")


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
    store: Store
    catalogue: Games
    hosting: Hosting
    listener: Listener | None
    narrator: LentModel | None
    # The facts' entries that this action has added, which the log doesn't show until they are saved.
    told: list[Entry] = field(default_factory=list)
    # Work that nobody waits for. Each is given the `Request` once its reply is out. A restart loses it.
    sequels: list[Callable[[Any], Awaitable[None]]] = field(default_factory=list)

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
        """This context, for another campaign of the same scope and in the same transaction."""
        return replace(self, campaign=campaign, records=self.records.of_campaign(campaign.id))

    def require_gm(self, deed: str) -> None:
        """Refuse anyone but a GM. `deed` completes “Only a GM can…”."""
        if self.is_gm:
            return
        if self.has_gm:
            raise Refusal(f"Only a GM can {deed}. ⟦/campaign show⟧ says who that is.")
        raise Offer(f"Only a GM can {deed}, and this campaign has none yet.", [CLAIM_GM.button("I'm the GM")])

    def require_gm_if_any(self, deed: str) -> None:
        """Refuse a player if the campaign has a GM. With none, anyone may."""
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
        entry = self._entry(fact.log_kind, subject, audience, sentence(fact), fact.as_json(), undoer)
        self.told.append(entry)
        return await self.log.append(entry, self.dice.take_faces(), self._story_of(fact))

    async def retell(self, entry: Entry, fact: Fact) -> None:
        """Change an entry's fact. The next entry owns the change, so undoing that one reverses it."""
        data = fact.as_json()
        await self.log.update(entry, data=data, summary=sentence(fact), story=self._story_of(fact))

    async def bring_up_to_date(self, entry: Entry, reply: Reply) -> None:
        """Add to a reply whatever follows from a change to an old entry, such as an edit of its message."""
        await self.catalogue.follow_change(self, entry, reply)

    def fact_in(self, entry: Entry) -> Fact | None:
        return self.catalogue.kinds.fact_of(entry.kind, json.loads(entry.data))

    def _entry(
        self, kind: str, subject: int | None, audience: str, line: str, data: str, undoer: Undoer
    ) -> Entry:
        return Entry(0, self.now, self.user.id, self.user.name, kind, subject, audience, line, data, undoer)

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
            data = Sentence(text=summary).as_json()
        entry = self._entry(kind, subject, audience, summary, data, undoer)
        story = self.catalogue.teller.words_of(kind, summary, data)
        return await self.log.append(entry, self.dice.take_faces(), story)
