"""Codex pages, and what can happen to one."""

from typing import Literal, NamedTuple, Self

from pydantic import Field

from cogs.art.uploaded import is_our_picture
from cogs.common.sentences import sentence
from cogs.common.story import Line, Style, lines_of
from db.records import Record, Records
from games.facts import Fact
from games.references import Name, Words, has_others_words
from games.text import is_name

MAX_PAGES, MAX_TEXT, MAX_SECRET, MAX_SHOWN_TO = 500, 3_000, 1_500, 25
# In base64. It leaves room for the rest of a campaign in an export.
MAX_PICTURES = 8 * 2**20
LARGE_SIDE, SMALL_SIDE = 1_024, 320

PageKind = Literal["person", "place", "faction", "ship", "handout"]


class Look(NamedTuple):
    icon: str
    plural: str
    # Of its picture. A map or a letter must be legible, where a face is only a thumbnail.
    side: int


KINDS: dict[PageKind, Look] = {
    "person": Look("👤", "People", SMALL_SIDE),
    "place": Look("🪐", "Places", LARGE_SIDE),
    "faction": Look("🚩", "Factions", SMALL_SIDE),
    "ship": Look("🚀", "Ships", LARGE_SIDE),
    "handout": Look("📜", "Handouts", LARGE_SIDE),
}


class Page(Record):
    KIND = "codex page"
    MOST = MAX_PAGES
    IS_PERSONAL = True

    kind: PageKind
    name: str
    text: Words = ""
    # Until it is open, only its owner, the GMs and those that it was shown to know of it. A GM who hides
    # a page becomes its owner.
    is_open: bool
    shown_to: list[int] = Field(default_factory=list)

    async def left_by_owner(self, records: Records) -> Self | None:
        """It stays if anyone else has written in it, or given it a picture."""
        secret, picture = await records.get(Secret, self.id), await records.get(Picture, self.id)
        texts = [self.text, secret.text if secret else ""]
        has_others_picture = picture is not None and picture.owner != self.owner
        is_shared = has_others_picture or any(has_others_words(text, self.owner) for text in texts)
        return self if is_shared else None

    @property
    def is_sound(self) -> bool:
        has_real_readers = len(self.shown_to) <= MAX_SHOWN_TO and all(0 < id < 2**63 for id in self.shown_to)
        return is_name(self.name) and len(self.text) <= MAX_TEXT and has_real_readers


class Secret(Record):
    """The GM's part, under its page's id. It is apart, as a page's author may export that and not this."""

    KIND = "codex secret"
    MOST = 2 * MAX_PAGES
    IS_PERSONAL = True
    IS_NUMBERED = False

    text: Words

    async def left_by_owner(self, records: Records) -> Self | None:
        return self if has_others_words(self.text, self.owner) else None

    @property
    def is_sound(self) -> bool:
        return len(self.text) <= MAX_SECRET


class Picture(Record):
    """Under its page's id."""

    KIND = "codex picture"
    MOST = 2 * MAX_PAGES
    IS_PERSONAL = True
    IS_NUMBERED = False

    base64: str

    @property
    def is_sound(self) -> bool:
        return is_our_picture(self.base64, LARGE_SIDE)


class PageChanged(Fact):
    TAG, KIND = "page changed", "codex"

    how: Literal["added", "edited", "deleted", "hid", "revealed"]
    by: str
    name: str
    is_open: bool


class PageShown(Fact):
    """To one player. It is logged twice: for the GMs, and next for that player alone."""

    TAG, KIND = "page shown", "codex"

    name: str
    player: Name


@sentence.register
def _changed(fact: PageChanged) -> str:
    return f"{fact.by} {fact.how} the codex page {fact.name}"


@sentence.register
def _shown(fact: PageShown) -> str:
    return f"{fact.player} alone was shown {fact.name}"


@lines_of.register
def _change_in_story(fact: PageChanged) -> list[Line]:
    is_news = fact.is_open and fact.how in ("added", "revealed")
    return [Line(Style.EVENT, f"New in the codex: {fact.name}.", "📖")] if is_news else []


@lines_of.register
def _showing_in_story(fact: PageShown) -> list[Line]:
    return [Line(Style.EVENT, f"{sentence(fact)}.", "📖")]
