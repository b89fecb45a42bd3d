"""What people write in the journal, and how it reads."""

from typing import ClassVar, Literal

from cogs.common.sentences import sentence
from cogs.common.story import Line, Style, lines_of
from games.facts import Fact
from games.text import checked_text, clean, shorten

JOURNAL = "journal"
MAX_WORDS = 4_000


class Words(Fact):
    """Something that its author can change. Its text is empty once it has been deleted."""

    # Nobody puts words in another's mouth, so some can only be deleted.
    IS_EDITABLE: ClassVar[bool] = True

    by: str
    text: str

    @property
    def limit(self) -> int:
        return MAX_WORDS

    @property
    def is_sound(self) -> bool:
        return super().is_sound and len(self.text) <= self.limit

    def set_text(self, typed: str) -> None:
        self.text = checked_text(typed, self.limit)

    @property
    def gist(self) -> str:
        return shorten(clean(self.text), 200) or "(deleted)"


class Noted(Words):
    TAG, KIND = "noted", JOURNAL

    # A GM's or a solo player's words are the story itself. Anyone else's are signed.
    is_narration: bool


class Clipped(Words):
    """A message from the channel. Its entry's subject is whoever sent that."""

    TAG, KIND = "clipped", JOURNAL
    IS_EDITABLE = False

    # Empty for one of the bot's own.
    speaker: str


class Reworded(Fact):
    TAG, KIND = "reworded", "rewording"

    how: Literal["edited", "deleted"]
    by: str
    entry: int


@sentence.register
def _noted(fact: Noted) -> str:
    return f"{fact.by} wrote: {fact.gist}"


@sentence.register
def _clipped(fact: Clipped) -> str:
    return f"{fact.by} clipped: {fact.gist}"


@sentence.register
def _reworded(fact: Reworded) -> str:
    return f"{fact.by} {fact.how} entry {fact.entry}"


@lines_of.register
def _note_in_story(fact: Noted) -> list[Line]:
    writer = "" if fact.is_narration else fact.by
    return [Line(Style.PROSE, fact.text, speaker=writer)] if fact.text else []


@lines_of.register
def _clip_in_story(fact: Clipped) -> list[Line]:
    style = Style.SPEECH if fact.speaker else Style.PROSE
    return [Line(style, fact.text, speaker=fact.speaker)] if fact.text else []
