"""What the program builds once, and hands down to every action."""

from asyncio import Queue
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from cogs.common.actions.admission import Admission
from cogs.common.actions.forms import OpenForms
from cogs.common.catalogue import Catalogue
from cogs.common.context import Caller, Context, Hosting
from cogs.common.language_model import LentModel, Listener
from cogs.common.messages.renderer import Renderer
from cogs.common.worker import Workers
from db.campaigns import Campaign
from db.records import Records
from db.store import Store
from games.dice.source import Dice, WatchedDice


@dataclass(frozen=True, kw_only=True)
class Services:
    store: Store
    dice: Dice
    clock: Callable[[], float]
    catalogue: Catalogue
    hosting: Hosting
    admission: Admission
    workers: Workers
    renderer: Renderer
    listener: Listener | None
    narrator: LentModel | None
    # If there is one, it is handed each sequel to run. Otherwise its interaction's task runs it.
    sequels: Queue[Callable[[], Awaitable[None]]] | None = None
    forms: OpenForms = field(default_factory=OpenForms)
    # The ids of outbox messages that their own interactions are sending, which the sender leaves alone.
    being_sent: set[int] = field(default_factory=set)
    # Each is told every interaction's handler, outcome and seconds.
    observers: list[Callable[[str, str, float], None]] = field(default_factory=list)

    def context(self, user: Caller, campaign: Campaign, records: Records) -> Context:
        return Context(
            user=user,
            campaign=campaign,
            records=records,
            dice=WatchedDice(self.dice),
            now=self.clock(),
            store=self.store,
            catalogue=self.catalogue,
            hosting=self.hosting,
            listener=self.listener,
            narrator=self.narrator,
        )
