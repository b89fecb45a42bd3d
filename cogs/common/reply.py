"""What an action answers with, as data. Nothing is sent until its transaction has committed."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple, Self

from cogs.common.controls import Form, Row
from db.outbox import OutboxMessage
from db.records import Records


class Colour(IntEnum):
    INFO = 0x5B8DEF
    GOOD = 0x3BB273
    GREAT = 0x22B8CF
    HERO = 0xF2B134
    BAD = 0xE5484D
    QUIET = 0x6B7280


class Section(NamedTuple):
    name: str
    text: str
    inline: bool = False


class Choice(NamedTuple):
    """A passage with its button beside it. The button is one of the reply's rows, which it then leaves."""

    text: str
    # How the button's id ends: a move's key, or the whole of `Target.path`.
    button: str
    # What the button says there, where the passage has said the rest. By default, what it says in its row.
    label: str = ""
    emoji: str | None = None


class Stock(NamedTuple):
    """A picture that Discord already has, as one of the bot's emojis."""

    emoji: str


class File(NamedTuple):
    """An attachment. Content that takes work to make is a function, which is run off the event loop.

    A `Job` is run in the worker that draws, and any other function in a thread.
    """

    name: str
    content: bytes | Callable[[], bytes]
    alt_text: str = ""


@dataclass
class Card:
    """A box with a coloured edge. The heading and the footer are plain text, and the rest is Markdown."""

    title: str = ""
    text: str = ""
    colour: Colour = Colour.INFO
    heading: str = ""
    sections: Sequence[Section] = ()
    footer: str = ""
    thumbnail: str | File | Stock | None = None
    picture: File | None = None
    # These two follow the text.
    choices: Sequence[Choice] = ()
    closing: str = ""

    @property
    def whole_text(self) -> str:
        return "\n".join(filter(None, [self.text, *(choice.text for choice in self.choices), self.closing]))


class Source(NamedTuple):
    """How to draw a standing message again. See cogs.common.standing."""

    name: str
    arguments: tuple[int, ...]


class Voice(NamedTuple):
    """A message under someone else's name and face, where a webhook can be had. Without text, it is gone."""

    name: str
    # A link, or a JPEG.
    face: str | bytes
    text: str
    # What its author is told in private, as their command would otherwise go unanswered.
    receipt: "Reply | None" = None


class Edit(NamedTuple):
    channel_id: int
    message_id: int
    reply: "Reply"


@dataclass
class Reply:
    text: str = ""
    card: Card | None = None
    rows: Sequence[Row] = ()
    files: Sequence[File] = ()
    private: bool = False
    # Replace the message whose control was pressed, rather than post a new one.
    in_place: bool = False
    # With in_place: take away that message's controls, and leave the rest of it as it is.
    closes: bool = False
    # With closes: replace its text as well, by this reply's or by none, and leave its card.
    wipes_text: bool = False
    form: Form | None = None
    # The only users whom this message may notify.
    pings: Sequence[int] = ()
    # Given the channel's and the message's ids once it is sent, so that it can be edited later.
    remember: Callable[[Records, int, int], Awaitable[None]] | None = None
    followups: list["Reply"] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)
    # The log entry that this message shows, so that a rescue or an undo can find it.
    shows_entry: int | None = None
    source: Source | None = None
    # Its copy in the outbox, which is struck off once it has been sent.
    queued: OutboxMessage | None = None
    # With closes: take away its card as well, and leave its text.
    wipes_card: bool = False
    # Sent in place of all the rest, if it can be.
    voice: Voice | None = None
    # A picture above the rest that the message can do without, and so doesn't wait for.
    banner: File | None = None
    # The card to show once the banner is there, where that would only repeat much of the other.
    card_under_banner: Card | None = None
    # The campaign that its controls are for, if not the one that the action began in.
    campaign: int | None = None

    @property
    def last(self) -> "Reply":
        """The last of its messages, whose edits are made after all of them."""
        return self.followups[-1] if self.followups else self

    def replacing(self) -> Self:
        """Take the place of the message that was pressed."""
        self.in_place = True
        return self

    def in_place_if(self, in_place: bool) -> Self:
        self.in_place = in_place
        return self

    def privately(self, private: bool = True) -> Self:
        self.private = private
        return self

    def with_files_apart(self, files: Sequence[File]) -> Self:
        """Each file in a message of its own, for those that are near Discord's limit."""
        self.files = files[:1]
        self.followups += [Reply(files=[file], private=self.private) for file in files[1:]]
        return self

    def then(self, followup: "Reply") -> Self:
        """Send another message after this one."""
        self.followups += [followup, *followup.followups]
        return self
