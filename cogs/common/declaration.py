"""All that the rest of the bot needs to know of a game, in one object."""

from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, NamedTuple

from discord import Interaction, Message
from discord.app_commands import Command, Group
from discord.ext.commands import Cog

from cogs.common.context import Context
from cogs.common.controls import Button
from cogs.common.heroes import Heroes
from cogs.common.improviser import Improviser
from cogs.common.reply import Reply
from cogs.common.runner import Presenter
from cogs.common.story import Line
from cogs.common.worker import Job
from db.log import Entry
from db.privacy.revising import Reviser
from db.records import Record
from games.data import Data, load
from games.facts import Fact
from games.hearing import Ear
from games.simulation import Report
from games.turns import Game

MessageCommand = Callable[[Interaction, Message], Coroutine[Any, Any, None]]
AnyCommand = Command[Any, ..., Any] | Group


class Topic(Data):
    title: str
    about: str
    text: str
    # Where it comes in the menu. Topics with the same place keep their games' order.
    place: int = 50


class _Help(Data):
    topics: list[Topic]


def help_of(package: str) -> list[Topic]:
    """The topics in a package's data/help.toml."""
    return load(package, "help.toml", _Help).topics


class Invitation(NamedTuple):
    text: str
    button: Button


class Wait(NamedTuple):
    """A decision that someone owes, for /status."""

    what: str
    is_mine: bool
    who: str
    own_buttons: Sequence[Button] = ()
    # What anyone may do once the deadline has passed, if this is holding others up.
    default: Button | None = None
    deadline: float = 0
    # Whom to remind of it, and where if it has a message.
    players: Sequence[int] = ()
    channel_id: int | None = None


class Hearing(NamedTuple):
    """How some typed words will be answered."""

    # It changes nothing, and runs outside any transaction. None if the words need no listener.
    read: Callable[[Ear], Any] | None
    # It is given what was read, or None if there was no listener.
    answer: Callable[[Any], Awaitable[Reply]]
    # The circumstances that the reading depends on. If they have changed since, the words are read again.
    moment: object = None
    improviser: Improviser | None = None


class Play(NamedTuple):
    """A kind of log entry that a bare /undo treats as a roll of the dice."""

    noun: str = "roll"
    # Which of that kind, if not all.
    includes: Callable[[Entry], bool] | None = None
    # Whether everyone is told when one is undone, even one that was hidden.
    stays_on_record: bool = False
    # Shows it again, given its entry's id, for the menu under /log.
    show: Callable[[Context, int], Awaitable[Reply]] | None = None


@cache
def _commands_of(cog_type: type[Cog]) -> list[AnyCommand]:
    cog = cog_type()
    return [cog.app_command] if cog.app_command else cog.get_app_commands()


@dataclass(frozen=True)
class Declaration:
    # Its name in SPACE_OPERA_GAMES. Declarations with the same key are parts of one game.
    key: str
    title: str = ""
    # For /help: what it is, the command that begins it, and whose it is.
    about: str = ""
    start: str = ""
    credit: str = ""
    help: Sequence[Topic] = ()
    cogs: Sequence[type[Cog]] = ()
    # Commands in a message's menu, by name.
    message_commands: Mapping[str, MessageCommand] = field(default_factory=dict)
    # How its controls' actions begin, if not with one of its commands.
    other_controls: Sequence[str] = ()
    records: Sequence[type[Record]] = ()
    facts: Sequence[type[Fact]] = ()
    # See Teller.frames. A move's event goes by "move" and its kind.
    story_frames: Mapping[str, Line | None] = field(default_factory=dict)
    presenters: Sequence[Presenter[Any]] = ()
    # Turn-based rules that its cogs show in their own way, and not on the shared runner.
    other_rules: Sequence[Game[Any]] = ()
    simulations: Mapping[str, Report] = field(default_factory=dict)
    # By their kind of log entry.
    plays: Mapping[str, Play] = field(default_factory=dict)
    # Each may refuse to have an entry undone.
    before_undo: Sequence[Callable[[Context, Entry], Awaitable[None]]] = ()
    # /do asks each, from the last declared, until one says that the words are for it.
    hearers: Sequence[Callable[[Context, str], Awaitable[Hearing | None]]] = ()
    heroes: Heroes | None = None
    # Brings a campaign that an older version stored up to date. It is given the catalogue.
    reviser: Callable[[Any], Reviser] | None = None
    waits: Sequence[Callable[[Context], AsyncIterator[Wait]]] = ()
    # Run after any action that changed a record, whichever cog ran it. They add to its reply.
    after_action: Sequence[Callable[[Context, Reply], Awaitable[None]]] = ()
    # Run for an entry that has been reworded, undone or put back. They add to the action's reply.
    after_change: Sequence[Callable[[Context, Entry, Reply], Awaitable[None]]] = ()
    # Application emojis by name, each with how to draw it. See markup.emoji.
    emojis: Mapping[str, Job] = field(default_factory=dict)
    # For a newcomer: one or two things to do, with the best first.
    invitations: Sequence[Invitation] = ()

    @property
    def app_commands(self) -> list[AnyCommand]:
        """Its slash commands, with a group as one."""
        return [command for cog in self.cogs for command in _commands_of(cog)]

    @property
    def commands(self) -> list[str]:
        return [command.name for command in self.app_commands]

    @property
    def rules(self) -> list[Game[Any]]:
        return [*(presenter.game for presenter in self.presenters), *self.other_rules]


def joined(parts: Sequence[Declaration]) -> Declaration:
    """One declaration from several. Lists and mappings add up, and of anything else the last stands."""
    whole: dict[str, Any] = {}
    for name in (each.name for each in fields(Declaration)):
        values = [getattr(part, name) for part in parts]
        if isinstance(values[0], Mapping):
            whole[name] = {key: value for mapping in values for key, value in mapping.items()}
        elif isinstance(values[0], list | tuple):
            whole[name] = [value for sequence in values for value in sequence]
        else:
            whole[name] = next(filter(None, reversed(values)), values[0])
    return Declaration(**whole)
